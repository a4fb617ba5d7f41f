//! The files of a folder or a tree, in the order in which people number them.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Result};

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// `a2` comes before `a10`, and `a09` between them.
pub(crate) fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by_cached_key(|path| {
        let (text, mut padded) = (path.to_string_lossy().to_lowercase(), Vec::new());
        for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let zeros = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
            padded.resize(padded.len() + zeros, b'0');
            padded.extend(run);
        }
        (padded, path.clone())
    });
}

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
