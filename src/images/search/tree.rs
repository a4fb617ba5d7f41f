//! The files in and below a folder, as far as a bounded walk gets.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Cache;
use super::stems::ByStem;
use crate::files::{Entry, Files, Kind, Reach, has_extension, join};
use crate::images::EXTENSIONS;

/// Images that can be read under other extensions than the usual, and ones that someone forgot to convert.
const OTHER_EXTENSIONS: &[&str] = &["sph", "spa", "ace", "pcx", "psd", "tif", "tiff", "webp", "xcf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TreeBounds {
    folders: usize,
    entries: usize,
}

impl TreeBounds {
    /// Around a model, where nobody asked for a search.
    pub const NEIGHBOURHOOD: Self = Self { folders: 5_000, entries: 100_000 };
    pub const ASKED_FOR: Self = Self { folders: 50_000, entries: 1_000_000 };
}

#[derive(Debug)]
pub(super) struct Tree {
    /// The shallowest first.
    pub images: ByStem<TreeFile>,
    /// The walk ended before its bounds.
    pub is_whole: bool,
    pub similar: std::sync::OnceLock<super::similar::SimilarNames>,
}

#[derive(Debug)]
pub(super) struct TreeFile {
    pub folder: Arc<Path>,
    pub name: OsString,
}

impl TreeFile {
    pub fn path(&self) -> PathBuf {
        join(&self.folder, &self.name)
    }
}

impl Tree {
    pub fn walk(files: &dyn Files, cache: &Cache, root: &Path, bounds: TreeBounds) -> Self {
        let mut images = Vec::new();
        let mut waiting: VecDeque<Arc<Path>> = [root.into()].into();
        let mut walked = TreeBounds { folders: 0, entries: 0 };
        while walked.folders < bounds.folders
            && walked.entries < bounds.entries
            && let Some(folder) = waiting.pop_front()
        {
            let listing = cache.listing(files, &folder);
            walked.folders += 1;
            walked.entries += listing.items.len();
            for entry in &listing.items {
                let name = Path::new(&entry.name);
                if entry.kind == Kind::File
                    && (has_extension(name, EXTENSIONS) || has_extension(name, OTHER_EXTENSIONS))
                {
                    images.push(TreeFile { folder: folder.clone(), name: entry.name.clone() });
                } else if is_walked(files, &folder, entry) {
                    waiting.push_back(join(&folder, name).into());
                }
            }
        }
        Self {
            images: ByStem::new(images, |file| &file.name),
            is_whole: waiting.is_empty(),
            similar: std::sync::OnceLock::new(),
        }
    }
}

/// Hidden folders, links to folders and archives are left out.
pub(super) fn is_walked(files: &dyn Files, folder: &Path, entry: &Entry) -> bool {
    let is_archive =
        || has_extension(entry.name.as_ref(), &["zip"]) && files.reach(&folder.join(&entry.name)) == Reach::Top;
    entry.kind == Kind::Folder && !entry.is_link && !entry.name.as_encoded_bytes().starts_with(b".") && !is_archive()
}
