//! All access to files: input within the size limit, and output that is written whole or not at all.

mod code_page;
mod disk;
#[cfg(feature = "cli")]
mod listing;
mod memory;
mod names;
#[cfg(feature = "images")]
mod output;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

pub(crate) use code_page::CodePage;
pub(crate) use disk::{Disk, is_same};
#[cfg(feature = "cli")]
pub(crate) use listing::*;
pub use memory::MemoryFiles;
pub(crate) use names::*;
#[cfg(feature = "images")]
pub(crate) use output::*;

use crate::diagnostic::{Error, Result, limits};

/// A tree of files that can be read.
pub(crate) trait Files: Debug + Send + Sync {
    fn open(&self, path: &Path) -> Result<Input>;

    /// `None` if nothing has that path.
    fn kind(&self, path: &Path) -> Option<Kind>;

    /// In no particular order.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>>;

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let mut input = self.open(path)?;
        let mut bytes = vec![0; input.size];
        input.reader.read_exact(&mut bytes).map_err(|cause| Error::io("read the file", path, &cause))?;
        Ok(bytes)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::Folder)
    }
}

pub(crate) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// An open file that is within the size limit.
pub(crate) struct Input {
    pub reader: Box<dyn ReadSeek + Send>,
    pub size: usize,
}

impl Input {
    fn new(path: &Path, reader: impl ReadSeek + Send + 'static, size: u64) -> Result<Self> {
        Ok(Self { reader: Box::new(reader), size: within_limit(path, size)? })
    }
}

fn within_limit(path: &Path, size: u64) -> Result<usize> {
    if size > limits::FILE_BYTES { Err(Error::limit("1 GiB", "in a file").in_file(path)) } else { Ok(size as usize) }
}

/// For a link, the kind of what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A device, a pipe, or a link to nothing.
    Other,
}

/// Something in a folder.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: OsString,
    pub kind: Kind,
    pub is_link: bool,
}

/// The files of this computer.
pub(crate) fn disk() -> Arc<dyn Files> {
    Arc::new(Disk)
}

/// The files that `memory` holds now or later.
pub(crate) fn in_memory(memory: &MemoryFiles) -> Arc<dyn Files> {
    Arc::new(memory.clone())
}
