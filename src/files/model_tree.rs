//! The files that a model may name. A stranger's model must not pull the user's own files into an export.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::Reach;

/// What the names of folders for images start with, if no letter follows.
const SHORT_WORDS: &[&str] = &["tex", "texs", "img", "imgs", "gfx", "art", "arts", "artwork", "skin", "skins"];
/// What the names of folders for images start with.
const LONG_WORDS: &[&str] = &["image", "material", "bitmap"];
/// What the names of folders for images hold anywhere.
const SURE_WORDS: &[&str] = &["textur", "テクスチャ"];

/// Whether a folder's name, in lower case, says that it is for textures.
pub(crate) fn is_for_images(name: &str) -> bool {
    let first_word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    SHORT_WORDS.contains(&first_word)
        || LONG_WORDS.iter().any(|word| name.starts_with(word))
        || SURE_WORDS.iter().any(|word| name.contains(word))
}

/// The highest folder above a model that is still below every folder of unrelated things. Its paths are real ones.
#[derive(Debug)]
pub(crate) struct ModelTree {
    /// The model's.
    folder: PathBuf,
    top: PathBuf,
    /// Of `top`, which is too wide only for a model that lies directly in it.
    reach: Reach,
}

impl ModelTree {
    /// `folder` is real.
    pub fn around(folder: PathBuf, reach_of: impl Fn(&Path) -> Reach) -> Self {
        let mut top = folder.as_path();
        let mut reach = reach_of(top);
        while reach == Reach::Ordinary
            && let Some(above) = top.parent()
            && reach_of(above) != Reach::TooWide
        {
            top = above;
            reach = reach_of(top);
        }
        Self { top: top.to_owned(), folder, reach }
    }

    /// Whether all of it came together, as an archive does.
    pub fn is_one_package(&self) -> bool {
        self.reach == Reach::Top
    }

    /// `file` is real.
    pub fn holds(&self, file: &Path) -> bool {
        let Ok(below_top) = file.strip_prefix(&self.top) else { return false };
        let shared = file.iter().zip(&self.folder).take_while(|(a, b)| a == b).count();
        let mut branch = file.parent().into_iter().flatten().skip(shared);
        if file.file_name().is_some_and(is_private_file) || branch.any(is_hidden) {
            return false;
        }
        let first_folder = below_top.parent().and_then(|folders| folders.iter().next());
        self.reach != Reach::TooWide
            || first_folder.is_none_or(|name| is_for_images(&name.to_string_lossy().to_lowercase()))
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Such as `.netrc`. An exporter that is given no name writes `.mtl` or `.png`.
fn is_private_file(name: &OsStr) -> bool {
    const PARTS_OF_MODELS: &[&str] = &[".bin", ".mtl", ".bmp", ".dds", ".jpg", ".png", ".tga"];
    let lower = name.to_string_lossy().to_lowercase();
    is_hidden(name) && !PARTS_OF_MODELS.iter().any(|ending| lower.ends_with(ending))
}
