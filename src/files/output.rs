//! An output is written under a temporary name beside its place, and renamed when it is whole.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use tempfile::TempPath;

use super::folder_of;
use crate::diagnostic::{Error, Result};

/// The temporary files that exist now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished output and ends the process. The lock is held, so that no other is begun.
#[cfg(feature = "cli")]
pub(crate) fn abandon_outputs(exit_code: i32) -> ! {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = std::fs::remove_file(path);
    }
    // An orderly exit would tear down the graphics driver while other threads are in it.
    signal_hook::low_level::exit(exit_code)
}

/// A file that is being written. Dropping it leaves nothing behind.
pub(crate) struct Output {
    path: PathBuf,
    temporary: PathBuf,
    guard: Option<TempPath>,
}

impl Output {
    pub fn create(path: &Path) -> Result<(Self, File)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".xplay-").suffix(".part");
        let mut paths = unfinished();
        // The builder's own way to create a file would make it private to its owner.
        let created = builder.make_in(folder_of(path), |temporary| File::create_new(temporary));
        let (file, guard) = created.map_err(|cause| write_error(path, &cause))?.into_parts();
        paths.push(guard.to_path_buf());
        Ok((Self { path: path.to_owned(), temporary: guard.to_path_buf(), guard: Some(guard) }, file))
    }

    /// Gives the file its name. Close it first.
    pub fn finish(mut self) -> Result<()> {
        let renamed = self.guard.take().map_or(Ok(()), |guard| guard.persist(&self.path));
        renamed.map_err(|failure| write_error(&self.path, &failure.error))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.guard = None;
        unfinished().retain(|path| *path != self.temporary);
    }
}

pub(crate) fn write_error(path: &Path, cause: &std::io::Error) -> Error {
    use std::io::ErrorKind::*;
    let advice = match cause.kind() {
        NotFound | NotADirectory => "its folder does not exist; create that, or choose another",
        PermissionDenied | ReadOnlyFilesystem => "permission is denied; choose a folder in which you may write",
        IsADirectory | DirectoryNotEmpty => "a folder has that name; choose another",
        _ => return Error::io("write the file", path, cause),
    };
    Error::new(crate::ErrorKind::Io, format!("cannot write the file: {advice}")).in_file(path)
}

/// Writes all of `files` before any of them gets its name.
pub(crate) fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    let mut outputs = Vec::new();
    for (path, bytes) in files {
        let (output, mut file) = Output::create(path)?;
        file.write_all(bytes).map_err(|cause| write_error(path, &cause))?;
        outputs.push(output);
    }
    outputs.into_iter().try_for_each(Output::finish)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all([(path, bytes)])
}

/// The files that a command reads, which it must never write over.
pub(crate) struct Inputs<'a> {
    paths: Vec<&'a Path>,
    /// Only an output that exists already needs these.
    canonical: OnceLock<HashSet<PathBuf>>,
}

impl<'a> Inputs<'a> {
    pub fn new(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { paths: paths.into_iter().collect(), canonical: OnceLock::new() }
    }

    pub fn spare(&self, output: &Path) -> Result<()> {
        let canonical =
            || self.canonical.get_or_init(|| self.paths.iter().filter_map(|path| path.canonicalize().ok()).collect());
        if output.canonicalize().is_ok_and(|path| canonical().contains(&path)) {
            return Err(
                Error::argument("this is an input, and is never written over; choose another output").in_file(output)
            );
        }
        Ok(())
    }
}

/// The first of `name.png`, `name-2.png` and so on that does not exist.
pub(crate) fn unused_png(folder: &Path, name: &str) -> PathBuf {
    let numbered =
        |number: u64| folder.join(if number == 1 { format!("{name}.png") } else { format!("{name}-{number}.png") });
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// With the folders above it.
#[cfg(feature = "export")]
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))
}

/// The one name of a file that exists.
#[cfg(feature = "cli")]
pub(crate) fn on_disk(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

#[cfg(feature = "cli")]
pub(crate) fn remove_file(path: &Path) -> Result<()> {
    std::fs::remove_file(path).map_err(|cause| Error::io("remove the file", path, &cause))
}
