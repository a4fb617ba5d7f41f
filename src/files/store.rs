//! Where outputs go, and what is in their way.

use std::path::Path;

use super::disk::Disk;
use super::{Files, Kind, MemoryFiles, NamedBy, create_folder, folder_of, write_as};
use crate::diagnostic::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) enum Store {
    Disk,
    Memory(MemoryFiles),
}

/// What has a name. No link is followed to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    Nothing,
    File,
    Link,
    /// A folder, a pipe or a device.
    Other,
}

impl Store {
    pub fn is_disk(&self) -> bool {
        matches!(self, Self::Disk)
    }

    pub fn occupant(&self, path: &Path) -> Occupant {
        match self {
            Self::Disk => match path.symlink_metadata() {
                Err(_) => Occupant::Nothing,
                Ok(there) if there.is_file() => Occupant::File,
                Ok(there) if there.is_symlink() => Occupant::Link,
                Ok(_) => Occupant::Other,
            },
            Self::Memory(memory) => match memory.kind(path) {
                None => Occupant::Nothing,
                Some(Kind::File) => Occupant::File,
                Some(_) => Occupant::Other,
            },
        }
    }

    /// `None` for anything but a file that can be read.
    pub fn read(&self, path: &Path) -> Option<Vec<u8>> {
        match self {
            _ if self.occupant(path) != Occupant::File => None,
            Self::Disk => Disk.read(path).ok(),
            Self::Memory(memory) => memory.read(path).ok(),
        }
    }

    /// Whether the file is there with just these bytes.
    pub fn has(&self, path: &Path, bytes: &[u8]) -> bool {
        match self {
            _ if self.occupant(path) != Occupant::File => false,
            Self::Disk => Disk.open(path).is_ok_and(|there| there.holds(bytes)),
            Self::Memory(memory) => memory.open(path).is_ok_and(|there| there.holds(bytes)),
        }
    }

    /// Makes the folders from `top` down to the file `path`.
    pub fn make_way(&self, top: &Path, path: &Path) -> Result<()> {
        if self.is_disk() {
            refuse_linked_folders(top, path)?;
            create_folder(folder_of(path))?;
        }
        Ok(())
    }

    /// Writes all of `files` or none.
    pub fn put<'a>(&self, files: impl IntoIterator<Item = (&'a Path, &'a [u8], NamedBy)>) -> Result<()> {
        match self {
            Self::Disk => write_as(files),
            Self::Memory(memory) => {
                for (path, bytes, _) in files {
                    memory.insert(path, bytes);
                }
                Ok(())
            }
        }
    }

    /// For a name that xplay chose, and cannot change. `may_replace` is asked if a file has it.
    pub fn check_unnamed(&self, path: &Path, overwrite: bool, may_replace: impl FnOnce() -> bool) -> Result<()> {
        let what = match self.occupant(path) {
            _ if overwrite => return Ok(()),
            Occupant::Nothing => return Ok(()),
            Occupant::File if may_replace() => return Ok(()),
            Occupant::File => "a different file",
            Occupant::Link => "a link",
            Occupant::Other => "a folder or device",
        };
        let advice = "choose another output, or replace it with --overwrite";
        Err(Error::argument(format!("{what} has this name, and is kept; {advice}")).in_file(path))
    }
}

/// Fails if a folder between `top`, which the user named, and the file `path` is a link.
pub(crate) fn refuse_linked_folders(top: &Path, path: &Path) -> Result<()> {
    let mut between = path.ancestors().skip(1).take_while(|folder| *folder != top && folder.starts_with(top));
    match between.find(|folder| folder.is_symlink()) {
        Some(link) => {
            let advice =
                "this folder is a link, which would lead out of the output; remove it, or choose another output";
            Err(Error::argument(advice).in_file(link))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_compared_to_its_last_byte() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.png");
        let bytes: Vec<u8> = (0..50_000).map(|at| (at % 251) as u8).collect();
        for store in [Store::Disk, Store::Memory(MemoryFiles::new())] {
            store.put([(path.as_path(), bytes.as_slice(), NamedBy::User)]).unwrap();
            assert!(store.has(&path, &bytes));
            assert!(!store.has(&path, &bytes[..49_999]) && !store.has(&path, &[&bytes[..], &[0]].concat()));
            for at in [0, 16_384, 49_999] {
                let mut other = bytes.clone();
                other[at] ^= 1;
                assert!(!store.has(&path, &other), "{at}");
            }
        }
    }
}
