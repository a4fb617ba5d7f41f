//! All access to files: input within the size limit, and output that is written whole or not at all.

#[cfg(feature = "zip")]
mod archive;
#[cfg(feature = "zip")]
mod archives;
mod code_page;
mod disk;
#[cfg(feature = "export")]
mod inputs;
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
pub(crate) use disk::is_same;
pub(crate) use disk::size_on_disk;
#[cfg(feature = "export")]
pub(crate) use inputs::Inputs;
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

    /// A number that changes when the file does.
    #[cfg(feature = "zip")]
    fn version(&self, path: &Path) -> Option<u128>;

    #[cfg(feature = "images")]
    fn reach(&self, folder: &Path) -> Reach;

    /// The code page from which the names at and below `path` were guessed, if they were.
    #[cfg(feature = "images")]
    fn guessed_code_page(&self, _path: &Path) -> Option<CodePage> {
        None
    }

    /// What an archive calls the member at `path`, if that name was unsafe and had to change.
    #[cfg(feature = "images")]
    fn unsafe_name(&self, _path: &Path) -> Option<String> {
        None
    }

    #[cfg(feature = "images")]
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

/// What a folder is to a search that spreads from a model.
#[cfg(feature = "images")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Ordinary,
    /// An archive, or the root of a set of files: nothing above it belongs with it.
    Top,
    /// It holds unrelated things, as a drive or a home folder does.
    TooWide,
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
    with_archives(disk::Disk)
}

/// The files that `memory` holds now or later.
pub(crate) fn in_memory(memory: &MemoryFiles) -> Arc<dyn Files> {
    with_archives(memory.clone())
}

fn with_archives(files: impl Files + 'static) -> Arc<dyn Files> {
    #[cfg(feature = "zip")]
    let files = archives::WithArchives::new(files);
    Arc::new(files)
}
