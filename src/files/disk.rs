//! The files of this computer.

use std::fs::{DirEntry, File, FileType};
use std::path::Path;

use super::{Entry, Files, Input, Kind};
use crate::diagnostic::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disk;

impl Files for Disk {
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
