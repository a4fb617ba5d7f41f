//! An output is written under a temporary name beside its place, and renamed when it is whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{folder_of, has_extension};
use crate::diagnostic::{Error, ErrorKind, Result};

/// The temporary files that exist now.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished output. The lock is held during `exit`, so that no other is begun.
pub(crate) fn abandon_outputs(exit: impl FnOnce()) {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    exit();
}

/// Who chose an output's name. Only a name of the user's is written through a link or into a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedBy {
    User,
    Program,
}

/// A file that is being written. Dropping it leaves nothing behind.
pub(crate) struct Output {
    /// As the user gave it.
    path: PathBuf,
    /// Where its links lead.
    target: PathBuf,
    /// `None` for a pipe or device, which is written as it is.
    temporary: Option<PathBuf>,
}

impl Output {
    /// A file that is replaced keeps its permissions, and a link that the user named stays a link.
    pub fn create(path: &Path, named_by: NamedBy) -> Result<(Self, File)> {
        let failed = |cause| write_error(path, &cause);
        let existing = match named_by {
            NamedBy::User => path.metadata().ok(),
            NamedBy::Program => path.symlink_metadata().ok().filter(|old| old.is_file() || old.is_dir()),
        };
        match &existing {
            Some(old) if old.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
            Some(old) if !old.is_file() => {
                let file = File::options().write(true).open(path).map_err(failed)?;
                return Ok((Self { path: path.to_owned(), target: path.to_owned(), temporary: None }, file));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(refusal(path, "it is read-only; allow writing to it, or choose another name"));
            }
            _ => {}
        }
        let target = if named_by == NamedBy::User { follow_links(path)? } else { path.to_owned() };
        let (file, temporary) = create_temporary(folder_of(&target)).map_err(failed)?;
        if let Some(old) = existing {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        Ok((Self { path: path.to_owned(), target, temporary: Some(temporary) }, file))
    }

    /// Gives the file its name. Close it first.
    pub fn finish(mut self) -> Result<()> {
        let Some(temporary) = &self.temporary else { return Ok(()) };
        // Unlike the `persist` of tempfile, this takes paths of any length on Windows.
        match fs::rename(temporary, &self.target) {
            // The folder took a new file, so the old one is what resists.
            Err(cause) if cfg!(windows) && cause.kind() == io::ErrorKind::PermissionDenied => {
                return Err(refusal(&self.path, HELD_OPEN));
            }
            outcome => outcome.map_err(|cause| write_error(&self.path, &cause))?,
        }
        unfinished().remove(temporary);
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
            unfinished().remove(temporary);
        }
    }
}

fn create_temporary(folder: &Path) -> io::Result<(File, PathBuf)> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".xplay-").suffix(".part").disable_cleanup(true);
    let mut paths = unfinished();
    // The builder's own way to create a file would make it private to its owner.
    let (file, path) = builder.make_in(folder, |temporary| File::create_new(temporary))?.into_parts();
    paths.insert(path.to_path_buf());
    Ok((file, path.to_path_buf()))
}

/// The file at the end need not exist.
fn follow_links(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match target.read_link() {
            Ok(next) => target = folder_of(&target).join(next),
            Err(_) => return Ok(target),
        }
    }
    Err(refusal(path, "it is a link that leads in a circle; choose another name"))
}

const HELD_OPEN: &str = "another program has it open; close it there, or choose another name";

fn refusal(path: &Path, advice: &str) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the file: {advice}")).in_file(path)
}

pub(crate) fn write_error(path: &Path, cause: &io::Error) -> Error {
    use io::ErrorKind::*;
    const WINDOWS_SHARING_AND_LOCK_VIOLATIONS: [i32; 2] = [32, 33];

    let is_held = cause.raw_os_error().is_some_and(|code| WINDOWS_SHARING_AND_LOCK_VIOLATIONS.contains(&code));
    let in_archive = || path.ancestors().skip(1).any(|above| has_extension(above, &["zip"]) && above.is_file());
    let advice = match cause.kind() {
        _ if cfg!(windows) && is_held => HELD_OPEN,
        NotFound | NotADirectory if in_archive() => "an archive is only read; choose a folder outside it",
        NotFound | NotADirectory => "its folder does not exist; create that, or choose another",
        PermissionDenied | ReadOnlyFilesystem => "permission is denied; choose a folder in which you may write",
        IsADirectory | DirectoryNotEmpty => "a folder has that name; choose another",
        _ => return Error::io("write the file", path, cause),
    };
    refusal(path, advice)
}

/// Writes all of `files` before any of them gets its name.
pub(crate) fn write_as<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8], NamedBy)>) -> Result<()> {
    let mut outputs = Vec::new();
    for (path, bytes, named_by) in files {
        let (output, mut file) = Output::create(path, named_by)?;
        file.write_all(bytes).map_err(|cause| write_error(path, &cause))?;
        outputs.push(output);
    }
    outputs.into_iter().try_for_each(Output::finish)
}

/// For files that the user named.
pub(crate) fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    write_as(files.into_iter().map(|(path, bytes)| (path, bytes, NamedBy::User)))
}

/// For files whose names xplay chose. A link is replaced, not followed.
pub(crate) fn write_unnamed<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    write_as(files.into_iter().map(|(path, bytes)| (path, bytes, NamedBy::Program)))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all([(path, bytes)])
}

/// The first of `stem`, `stem-2` and so on that does not exist once it is `completed`.
pub(crate) fn unused(stem: &Path, completed: impl Fn(PathBuf) -> PathBuf) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = stem.as_os_str().to_owned();
        if number > 1 {
            name.push(format!("-{number}"));
        }
        completed(name.into())
    };
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// With the folders above it.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))
}

/// The one name of a file that exists.
pub(crate) fn on_disk(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

pub(crate) fn remove_file(path: &Path) -> Result<()> {
    std::fs::remove_file(path).map_err(|cause| Error::io("remove the file", path, &cause))
}
