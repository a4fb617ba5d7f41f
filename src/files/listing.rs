//! The files of a folder or a tree, in the order in which people number them.

use std::path::{Path, PathBuf};

use super::{Entry, Files, Kind, has_extension, sort_naturally};
use crate::diagnostic::{Error, Result};

/// The files directly in `folder` that have one of `extensions`.
pub(crate) fn list_folder(files: &dyn Files, folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = files.list(folder)?.into_iter().filter(|entry| entry.kind == Kind::File);
    let mut paths: Vec<PathBuf> =
        entries.map(|entry| folder.join(entry.name)).filter(|path| has_extension(path, extensions)).collect();
    sort_naturally(&mut paths);
    Ok(paths)
}

/// The files in `folder` and below it that have one of `extensions`, and an error for each folder there that cannot
/// be read. Links to folders are not followed.
pub(crate) fn list_tree(files: &dyn Files, folder: &Path, extensions: &[&str]) -> (Vec<PathBuf>, Vec<Error>) {
    let mut paths = Vec::new();
    let errors = walk(files, folder, |folder, entry| {
        if entry.kind != Kind::Folder && has_extension(entry.name.as_ref(), extensions) {
            paths.push(folder.join(entry.name));
        }
    });
    sort_naturally(&mut paths);
    (paths, errors)
}

/// Visits each file and each link in `folder` and below it, with the folder that holds it. Returns an error for each
/// folder that cannot be read.
pub(crate) fn walk(files: &dyn Files, folder: &Path, mut visit: impl FnMut(&Path, Entry)) -> Vec<Error> {
    let mut errors = Vec::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(folder) = waiting.pop() {
        let entries = files.list(&folder).unwrap_or_else(|error| {
            errors.push(error);
            Vec::new()
        });
        for entry in entries {
            if entry.kind == Kind::Folder && !entry.is_link {
                waiting.push(folder.join(entry.name));
            } else {
                visit(&folder, entry);
            }
        }
    }
    errors.sort_by(|a, b| a.path().cmp(&b.path()));
    errors
}
