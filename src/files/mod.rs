//! All access to files: input within the size limit, and output that is written whole or not at all.

#[cfg(feature = "zip")]
mod archive;
#[cfg(feature = "zip")]
mod archive_names;
#[cfg(feature = "zip")]
mod archives;
mod code_page;
mod disk;
mod inputs;
mod listing;
mod memory;
mod model_tree;
mod names;
#[cfg(feature = "images")]
mod output;
#[cfg(feature = "export")]
mod spool;
#[cfg(feature = "images")]
mod store;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use code_page::CodePage;
pub(crate) use disk::{is_same, largest_first, size_on_disk};
pub(crate) use inputs::Inputs;
pub(crate) use listing::*;
pub use memory::MemoryFiles;
pub(crate) use model_tree::{ModelTree, is_for_images};
pub(crate) use names::*;
#[cfg(feature = "images")]
pub(crate) use output::*;
#[cfg(feature = "export")]
pub(crate) use spool::{Spool, SpoolCursor, Spooled};
#[cfg(feature = "images")]
pub(crate) use store::*;

use crate::diagnostic::{Error, ErrorKind, Result, limits};

/// A tree of files from which a [`Loader`](crate::Loader) reads models with their textures and clips.
///
/// Three methods are enough for a game's own archive. The loader matches names in any letter case by itself, so a
/// path is spelled as you gave it, or as [`list`](Files::list) did. The root is `""` or `"."`. With the `zip` feature,
/// a zip among the files is a folder.
///
/// ```
/// use std::io;
/// use std::path::Path;
/// use xplay::{FileEntry, FileKind, Files, Loader};
///
/// #[derive(Clone, Debug)]
/// struct BuiltIn;
///
/// impl Files for BuiltIn {
///     fn read(&self, path: &Path) -> xplay::Result<Vec<u8>> {
///         match self.kind(path) {
///             Some(FileKind::File) => Ok(b"xof 0303txt 0032 Frame Root {}".to_vec()),
///             _ => Err(io::Error::from(io::ErrorKind::NotFound).into()),
///         }
///     }
///
///     fn kind(&self, path: &Path) -> Option<FileKind> {
///         (path == "hero.x").then_some(FileKind::File)
///     }
///
///     fn list(&self, _folder: &Path) -> xplay::Result<Vec<FileEntry>> {
///         Ok(vec![FileEntry::new("hero.x", FileKind::File)])
///     }
/// }
///
/// assert_eq!(Loader::new().files(&BuiltIn).load("hero.x")?.frames().len(), 1);
/// # Ok::<(), xplay::Error>(())
/// ```
pub trait Files: Debug + Send + Sync {
    /// The bytes of a file. A [`std::io::Error`] converts into the error.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// `None` if nothing has that path.
    fn kind(&self, path: &Path) -> Option<Kind>;

    /// What lies directly in `folder`, in any order.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>>;

    /// The file as a stream. Provide it if a large model or zip should not be held in memory at once.
    fn open(&self, path: &Path) -> Result<Input> {
        let bytes = self.read(path).map_err(|error| error.in_file(path))?;
        let size = bytes.len() as u64;
        Input::new(path, Cursor::new(bytes), size)
    }

    /// A number that changes when the file does. Provide it if a zip can change while a loader lives.
    fn version(&self, _path: &Path) -> Option<u128> {
        None
    }

    /// The one path of a file or folder, with no link, `.` or `..` in it. Provide it if there are links.
    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(from_root(path))
    }

    /// How far a model below `folder` may reach. By default a model reaches every file.
    fn reach(&self, folder: &Path) -> Reach {
        if from_root(folder).as_os_str().is_empty() { Reach::Top } else { Reach::Ordinary }
    }

    /// How else the archive that holds `model` may spell `name`, which the model's file has as `bytes`.
    #[doc(hidden)]
    fn other_spellings(&self, _model: &Path, _name: &str, _bytes: Option<&[u8]>) -> Vec<String> {
        Vec::new()
    }

    /// What an archive calls the member at `path`, if that name was unsafe and had to change.
    #[doc(hidden)]
    fn unsafe_name(&self, _path: &Path) -> Option<String> {
        None
    }

    /// Whether `path` is a file.
    fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::File)
    }

    /// Whether `path` is a folder.
    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::Folder)
    }
}

/// For implementations of [`Files`].
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read the file: {cause}")).caused_by(&cause)
    }
}

pub(crate) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// An open file that is within the size limit.
pub struct Input {
    pub(crate) reader: Box<dyn ReadSeek + Send>,
    pub(crate) size: usize,
}

impl Input {
    /// The file at `path`, which has `size` bytes. More than 1 GiB is an error.
    pub fn new(path: &Path, reader: impl Read + Seek + Send + 'static, size: u64) -> Result<Self> {
        Ok(Self { reader: Box::new(reader), size: within_limit(path, size)? })
    }

    /// Whether it has just these bytes.
    fn holds(mut self, bytes: &[u8]) -> bool {
        let mut buffer = [0; 16 << 10];
        self.size == bytes.len()
            && bytes.chunks(buffer.len()).all(|piece| {
                let own = &mut buffer[..piece.len()];
                self.reader.read_exact(own).is_ok() && own == piece
            })
    }

    pub(crate) fn into_bytes(mut self, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.size];
        self.reader.read_exact(&mut bytes).map_err(|cause| Error::io("read the file", path, &cause))?;
        Ok(bytes)
    }
}

fn within_limit(path: &Path, size: u64) -> Result<usize> {
    if size > limits::FILE_BYTES { Err(Error::limit("1 GiB", "in a file").in_file(path)) } else { Ok(size as usize) }
}

/// What a path is. For a link, what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It has bytes.
    File,
    /// It can be listed.
    Folder,
    /// A device, a pipe, or a link to nothing.
    Other,
}

/// What a folder is to a search that spreads from a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The search may go on above it.
    Ordinary,
    /// An archive, or the root of a set of files: all in it belongs together, and nothing above it does.
    Top,
    /// It holds unrelated things, as a drive or a home folder does.
    TooWide,
}

/// Something in a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Without the folder.
    pub name: OsString,
    /// What it is.
    pub kind: Kind,
    /// A search does not walk into a link to a folder.
    pub is_link: bool,
}

impl Entry {
    /// One that is no link.
    pub fn new(name: impl Into<OsString>, kind: Kind) -> Self {
        Self { name: name.into(), kind, is_link: false }
    }
}

/// The files of this computer.
pub(crate) fn disk() -> Arc<dyn Files> {
    with_archives(disk::Disk)
}

/// `files`, in which each zip is a folder.
pub(crate) fn with_archives(files: impl Files + 'static) -> Arc<dyn Files> {
    #[cfg(feature = "zip")]
    let files = archives::WithArchives::new(files);
    Arc::new(files)
}
