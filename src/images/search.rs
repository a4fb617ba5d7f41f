//! Finds the file that a texture name means.
//!
//! A name is never opened as written. Its parts are matched against folder listings, so a search cannot leave the
//! folders it starts from, or reach a device or the network.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{EXTENSIONS, ImageFile};
use crate::diagnostic::{Result, listed};
use crate::files::{CodePage, Files, folder_of};

#[derive(Debug, Default)]
struct Listing {
    by_lowercase: HashMap<String, Vec<OsString>>,
    /// Names that an archive left in their old code page.
    not_unicode: Vec<OsString>,
}

/// Folder listings, so that each is read once.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    listings: Mutex<HashMap<PathBuf, Arc<OnceLock<Listing>>>>,
}

impl Cache {
    /// The entries of `folder` that are called `name` in any letter case, an exact match first.
    fn entries(&self, files: &dyn Files, folder: &Path, name: &str, page: CodePage) -> Vec<PathBuf> {
        let cell = {
            let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
            listings.get(folder).cloned().unwrap_or_else(|| listings.entry(folder.to_owned()).or_default().clone())
        };
        let listing = cell.get_or_init(|| {
            let mut listing = Listing::default();
            for name in files.list(folder).into_iter().flatten().map(|entry| entry.name) {
                match name.to_str() {
                    Some(text) => listing.by_lowercase.entry(text.to_lowercase()).or_default().push(name),
                    None => listing.not_unicode.push(name),
                }
            }
            listing
        });
        let lowercase = name.to_lowercase();
        let old = listing
            .not_unicode
            .iter()
            .filter(|entry| page.decode(entry.as_encoded_bytes()).to_lowercase() == lowercase);
        let mut matches: Vec<&OsString> =
            listing.by_lowercase.get(&lowercase).into_iter().flatten().chain(old).collect();
        matches.sort_by_key(|&entry| (entry != name, entry));
        matches
            .into_iter()
            .map(|entry| if folder == Path::new(".") { entry.into() } else { folder.join(entry) })
            .collect()
    }
}

/// The places in which one model's textures are sought.
pub(crate) struct Search<'a> {
    files: &'a dyn Files,
    near: Vec<PathBuf>,
    added: &'a [PathBuf],
    cache: &'a Cache,
}

impl<'a> Search<'a> {
    pub fn new(files: &'a dyn Files, model: Option<&Path>, added: &'a [PathBuf], cache: &'a Cache) -> Self {
        let above = |folder: &PathBuf| match folder.components().next_back()? {
            Component::Normal(_) => Some(folder_of(folder).to_owned()),
            Component::CurDir => Some("..".into()),
            Component::ParentDir => Some(folder.join("..")),
            Component::RootDir | Component::Prefix(_) => None,
        };
        let near = std::iter::successors(model.map(|model| folder_of(model).to_owned()), above).take(3).collect();
        Self { files, near, added, cache }
    }

    /// The folders, for a message.
    pub fn places(&self) -> String {
        let added = self.added.iter().map(|folder| folder.to_string_lossy());
        match (self.near.first(), listed(added, usize::MAX)) {
            (Some(own), added) if added.is_empty() => format!("\"{}\" or the two folders above it", own.display()),
            (Some(own), added) => format!("\"{}\", the two folders above it, or {added}", own.display()),
            (None, added) if added.is_empty() => "reach, as the model has no folder".into(),
            (None, added) => added,
        }
    }

    /// The first match, whether or not it decodes.
    pub fn find(&self, name: &str, page: CodePage) -> Option<PathBuf> {
        self.each_file(name, page, Some)
    }

    /// The first match that decodes; else the fault of the first that does not; `None` if nothing matches.
    pub fn load(&self, name: &str, page: CodePage) -> Option<Result<(PathBuf, Arc<ImageFile>)>> {
        let mut fault = None;
        let found = self.each_file(name, page, |path| match self.files.read(&path).and_then(ImageFile::new) {
            Ok(image) => Some((path, Arc::new(image))),
            Err(error) => {
                fault.get_or_insert(error.in_file(&path));
                None
            }
        });
        found.map(Ok).or(fault.map(Err))
    }

    /// Offers the files that `name` could mean, the likeliest first, until one is taken.
    fn each_file<T>(&self, name: &str, page: CodePage, mut take: impl FnMut(PathBuf) -> Option<T>) -> Option<T> {
        // MikuMikuDance appends a sphere map after a star.
        let name = name.split('*').next().unwrap_or(name);
        let mut folders: Vec<&str> = Vec::new();
        for part in name.split(['\\', '/']).map(str::trim) {
            match part {
                "" | "." => {}
                ".." => drop(folders.pop()),
                part => folders.push(part),
            }
        }
        let file = folders.pop()?;
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let renamed = EXTENSIONS.iter().map(|extension| format!("{stem}.{extension}"));
        let files: Vec<String> = std::iter::once(file.to_owned()).chain(renamed).collect();
        for roots in [&self.near[..], self.added] {
            let tails = (0..=folders.len()).flat_map(|skipped| roots.iter().map(move |root| (root, skipped)));
            let places: Vec<PathBuf> =
                tails.filter_map(|(root, skipped)| self.descend(root, &folders[skipped..], page)).collect();
            let matches = files.iter().flat_map(|file| {
                places.iter().flat_map(move |place| self.cache.entries(self.files, place, file, page))
            });
            if let Some(taken) = matches.filter(|path| self.files.is_file(path)).find_map(&mut take) {
                return Some(taken);
            }
        }
        None
    }

    fn descend(&self, root: &Path, folders: &[&str], page: CodePage) -> Option<PathBuf> {
        let step = |at: PathBuf, name: &&str| {
            self.cache.entries(self.files, &at, name, page).into_iter().find(|path| self.files.is_folder(path))
        };
        folders.iter().try_fold(root.to_owned(), step)
    }
}
