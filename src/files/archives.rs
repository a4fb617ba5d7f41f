//! Shows each zip archive among some files as a folder.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::archive::Archive;
use super::memory::{entries_in, kind_in};
use super::{Entry, Files, Input, Kind, Reach, from_root, has_extension};
use crate::diagnostic::{Error, ErrorKind, Result};

/// How many archives' lists of members are remembered.
const MOST_REMEMBERED: usize = 32;

#[derive(Debug)]
pub(super) struct WithArchives<F> {
    files: F,
    /// The one that was used last comes last.
    remembered: Mutex<Vec<Arc<Remembered>>>,
}

#[derive(Debug)]
struct Remembered {
    path: PathBuf,
    version: Option<u128>,
    archive: OnceLock<Result<Arc<Archive>>>,
}

/// A path that leads to or into an archive.
struct Inside<'a> {
    archive: &'a Path,
    /// Empty for the archive itself.
    member: PathBuf,
}

impl<F: Files> WithArchives<F> {
    pub fn new(files: F) -> Self {
        Self { files, remembered: Mutex::default() }
    }

    fn split<'a>(&self, path: &'a Path) -> Option<Inside<'a>> {
        // Without a trailing separator, with which no file is found.
        let path = path.components().as_path();
        let archive = path.ancestors().find(|above| has_extension(above, &["zip"]) && self.files.is_file(above))?;
        Some(Inside { archive, member: from_root(path.strip_prefix(archive).ok()?) })
    }

    fn archive(&self, path: &Path) -> Result<Arc<Archive>> {
        let known = self.remember(path);
        let open = || self.files.open(path).and_then(Archive::open).map(Arc::new).map_err(|error| error.in_file(path));
        known.archive.get_or_init(open).clone()
    }

    fn remember(&self, path: &Path) -> Arc<Remembered> {
        let version = self.files.version(path);
        let mut remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let known = match remembered.iter().rposition(|known| known.version == version && known.path == path) {
            Some(index) => remembered.remove(index),
            None => Arc::new(Remembered { path: path.to_owned(), version, archive: OnceLock::new() }),
        };
        if remembered.len() == MOST_REMEMBERED {
            remembered.remove(0);
        }
        remembered.push(known.clone());
        known
    }

    fn inflate(&self, path: &Path, inside: &Inside<'_>) -> Result<Vec<u8>> {
        let archive = self.archive(inside.archive)?;
        let read = match archive.members.get(&inside.member) {
            Some(member) => archive.read(self.files.open(inside.archive)?, member, path),
            None => Err(Error::new(ErrorKind::Io, absence(&archive, &inside.member))),
        };
        read.map_err(|error| error.in_file(path))
    }
}

fn absence(archive: &Archive, member: &Path) -> String {
    let cause = match kind_in(&archive.members, member) {
        Some(_) if member.as_os_str().is_empty() => "this is an archive, not a file; name a file in it",
        Some(_) => "this is a folder, not a file",
        None => "the archive has no such file",
    };
    let extensions = ["x", "glb", "gltf", "fbx", "obj", "b3d"];
    match archive.members.keys().find(|path| has_extension(path, &extensions)) {
        Some(model) if member.as_os_str().is_empty() => format!("{cause}, such as \"{}\"", model.display()),
        _ => cause.into(),
    }
}

impl<F: Files> Files for WithArchives<F> {
    fn open(&self, path: &Path) -> Result<Input> {
        let Some(inside) = self.split(path) else { return self.files.open(path) };
        let bytes = self.inflate(path, &inside)?;
        let size = bytes.len() as u64;
        Input::new(path, Cursor::new(bytes), size)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self.split(path) {
            Some(inside) => self.inflate(path, &inside),
            None => self.files.read(path).map_err(|error| error.in_file(path)),
        }
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        match self.split(path) {
            // Even a damaged one, whose fault is told when it is listed.
            Some(inside) if inside.member.as_os_str().is_empty() => Some(Kind::Folder),
            Some(inside) => kind_in(&self.archive(inside.archive).ok()?.members, &inside.member),
            None => self.files.kind(path),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>> {
        if let Some(inside) = self.split(folder) {
            let archive = self.archive(inside.archive)?;
            return match kind_in(&archive.members, &inside.member) {
                Some(Kind::Folder) => Ok(entries_in(&archive.members, &inside.member)),
                _ => Err(Error::io("read the folder", folder, &io::ErrorKind::NotFound.into())),
            };
        }
        let mut entries = self.files.list(folder).map_err(|error| error.in_file(folder))?;
        for entry in &mut entries {
            if entry.kind == Kind::File && has_extension(entry.name.as_ref(), &["zip"]) {
                entry.kind = Kind::Folder;
            }
        }
        Ok(entries)
    }

    fn version(&self, path: &Path) -> Option<u128> {
        self.files.version(self.split(path).map_or(path, |inside| inside.archive))
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        match self.split(path) {
            Some(inside) => Some(self.files.real_path(inside.archive)?.join(inside.member)),
            None => self.files.real_path(path),
        }
    }

    fn reach(&self, folder: &Path) -> Reach {
        match self.split(folder) {
            Some(inside) if inside.member.as_os_str().is_empty() => Reach::Top,
            Some(_) => Reach::Ordinary,
            None => self.files.reach(folder),
        }
    }

    fn other_spellings(&self, model: &Path, name: &str, bytes: Option<&[u8]>) -> Vec<String> {
        let archive = self.split(model).and_then(|inside| self.archive(inside.archive).ok());
        archive.and_then(|archive| archive.name_page).map_or(Vec::new(), |page| page.misreadings(name, bytes))
    }

    fn unsafe_name(&self, path: &Path) -> Option<String> {
        let inside = self.split(path)?;
        self.archive(inside.archive).ok()?.members.get(&inside.member)?.unsafe_name.clone()
    }
}
