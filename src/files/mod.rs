//! Reading input within the size limit, and writing output whole or not at all.

mod code_page;
#[cfg(feature = "cli")]
mod listing;
#[cfg(feature = "images")]
mod output;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use code_page::CodePage;
#[cfg(feature = "cli")]
pub(crate) use listing::*;
#[cfg(feature = "images")]
pub(crate) use output::*;

use crate::diagnostic::{Error, ErrorKind, Result, limits};

/// The file, and its size.
pub(crate) fn open(path: &Path) -> Result<(File, usize)> {
    let failed = |cause| Error::io("read the file", path, &cause);
    let metadata = path.metadata().map_err(failed)?;
    // Opening a pipe can wait for ever, and a device may never end.
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
        return Err(Error::new(ErrorKind::Io, format!("this is {what}, not a file")).in_file(path));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(Error::limit("1 GiB", "in a file").in_file(path));
    }
    Ok((File::open(path).map_err(failed)?, metadata.len() as usize))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let (mut file, size) = open(path)?;
    let mut bytes = vec![0; size];
    file.read_exact(&mut bytes).map_err(|cause| Error::io("read the file", path, &cause))?;
    Ok(bytes)
}

/// The folder that holds `path`, which is `.` for a bare name.
#[cfg(feature = "images")]
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
