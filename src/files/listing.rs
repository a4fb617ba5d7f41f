//! The files of a folder or a tree, in the order in which people number them.

use std::path::{Path, PathBuf};

use super::{has_extension, sort_naturally};
use crate::diagnostic::{Error, Result};

/// Windows shells leave `*` and `?` to the program. A path that exists, or that matches nothing, stays as it is.
pub(crate) fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let matches = |path: &PathBuf| {
        let text = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
        // Brackets are common in file names, and mean nothing to those shells.
        let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
        let mut found: Vec<PathBuf> = glob::glob_with(&text.replace('[', "[[]"), options).ok()?.flatten().collect();
        sort_naturally(&mut found);
        (!found.is_empty()).then_some(found)
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// The files directly in `folder` that have one of `extensions`.
pub(crate) fn list_folder(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|cause| Error::io("read the folder", folder, &cause))?;
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, extensions) && path.is_file())
        .collect();
    sort_naturally(&mut paths);
    Ok(paths)
}

/// The .x files in `folder` and below it, and an error for each folder there that cannot be read. Links to folders
/// are not followed.
pub(crate) fn list_models(folder: &Path) -> (Vec<PathBuf>, Vec<Error>) {
    let (mut paths, mut errors) = (Vec::new(), Vec::new());
    let is_folder = |entry: &walkdir::DirEntry| !entry.file_type().is_file() && entry.path().is_dir();
    for entry in walkdir::WalkDir::new(folder) {
        match entry {
            Ok(entry) if has_extension(entry.path(), &["x"]) && !is_folder(&entry) => paths.push(entry.into_path()),
            Ok(_) => {}
            Err(failure) => {
                let path = failure.path().unwrap_or(folder).to_owned();
                errors.extend(failure.io_error().map(|cause| Error::io("read the folder", &path, cause)));
            }
        }
    }
    sort_naturally(&mut paths);
    (paths, errors)
}
