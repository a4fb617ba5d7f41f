//! Reading input within the size limit, and writing output whole or not at all.

#[cfg(feature = "cli")]
mod listing;
#[cfg(feature = "images")]
mod output;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use rayon::prelude::*;

#[cfg(feature = "cli")]
pub(crate) use listing::*;
#[cfg(feature = "images")]
pub(crate) use output::*;

use crate::diagnostic::{Error, ErrorKind, Result, limits};

/// A large file is read by several threads, this many bytes at a time.
const SHARE: usize = 4 << 20;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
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
    if (metadata.len() as usize) < 2 * SHARE {
        return std::fs::read(path).map_err(failed);
    }
    let mut bytes = vec![0; metadata.len() as usize];
    let read_share = |(index, share): (usize, &mut [u8])| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((index * SHARE) as u64))?;
        file.read_exact(share)
    };
    bytes.par_chunks_mut(SHARE).enumerate().try_for_each(read_share).map_err(failed)?;
    Ok(bytes)
}

/// The folder that holds `path`, which is `.` for a bare name.
#[cfg(feature = "images")]
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
