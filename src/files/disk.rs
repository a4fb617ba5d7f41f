//! The files of this computer.

use std::fs::{DirEntry, File, FileType};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Entry, Files, Input, Kind, Reach};
use crate::diagnostic::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug)]
pub(super) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.open(path)?.into_bytes(path)
    }

    fn open(&self, path: &Path) -> Result<Input> {
        let failed = |cause| Error::io("read the file", path, &cause);
        let metadata = path.metadata().map_err(failed)?;
        // Opening a pipe can wait for ever, and a device may never end.
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(Error::new(ErrorKind::Io, format!("this is {what}, not a file")).in_file(path));
        }
        Input::new(path, File::open(path).map_err(failed)?, metadata.len())
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        path.metadata().ok().map(|metadata| kind_of(metadata.file_type()))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>> {
        let entries = folder.read_dir().map_err(|cause| Error::io("read the folder", folder, &cause))?;
        Ok(entries.flatten().filter_map(|entry| describe(&entry)).collect())
    }

    fn version(&self, path: &Path) -> Option<u128> {
        let metadata = path.metadata().ok()?;
        let changed = metadata.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        Some(changed.unwrap_or_default().as_nanos() << 32 ^ u128::from(metadata.len()))
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn reach(&self, folder: &Path) -> Reach {
        match folder.canonicalize() {
            Ok(folder) if !holds_unrelated_things(&folder) => Reach::Ordinary,
            _ => Reach::TooWide,
        }
    }
}

fn describe(entry: &DirEntry) -> Option<Entry> {
    let own = entry.file_type().ok()?;
    let kind = if own.is_symlink() { Disk.kind(&entry.path()).unwrap_or(Kind::Other) } else { kind_of(own) };
    Some(Entry { name: entry.file_name(), kind, is_link: own.is_symlink() })
}

fn kind_of(file_type: FileType) -> Kind {
    if file_type.is_file() {
        Kind::File
    } else if file_type.is_dir() {
        Kind::Folder
    } else {
        Kind::Other
    }
}

/// Whether two paths mean one file.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A drive, a home folder, or a place where downloads and programs gather. `folder` is canonical.
fn holds_unrelated_things(folder: &Path) -> bool {
    const GATHERING_PLACES: &[&str] =
        &["Downloads", "Desktop", "Documents", "Pictures", "OneDrive", "Program Files", "Program Files (x86)"];
    const ABOVE_HOMES_AND_DRIVES: &[&str] = &["/home", "/mnt", "/media", "/run/media", "/Volumes"];
    static OWN: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let folders = [std::env::home_dir(), Some(std::env::temp_dir()), Some("/tmp".into()), Some("/var/tmp".into())];
        folders.iter().flatten().filter_map(|folder| folder.canonicalize().ok()).collect()
    });

    let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else { return true };
    let holds_homes = |folder: &Path| folder.ends_with("Users") && folder.parent().is_some_and(holds_unrelated_things);
    OWN.iter().any(|own| own.starts_with(folder))
        || GATHERING_PLACES.iter().any(|place| name.eq_ignore_ascii_case(place))
        || ABOVE_HOMES_AND_DRIVES.iter().map(Path::new).any(|above| above == parent || above == folder)
        || holds_homes(folder)
        || holds_homes(parent)
}

/// 0 for what is no file of its own.
pub(crate) fn size_on_disk(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// The order in which to work on files, so that no core is left alone with a large one at the end.
pub(crate) fn largest_first(path: &Path) -> std::cmp::Reverse<u64> {
    std::cmp::Reverse(size_on_disk(path) >> 18)
}
