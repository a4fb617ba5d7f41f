//! Windows shells leave `*` and `?` to the program.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::files::{Entry, Files, Kind, disk, sort_naturally};

/// A path that exists, or that matches nothing, stays as it is.
pub(crate) fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files = disk();
    let mut expanded = Vec::new();
    for path in paths {
        let is_pattern = has_wildcard(path.as_os_str()) && files.kind(path).is_none();
        let found = if is_pattern { matches(&*files, path) } else { Vec::new() };
        if found.is_empty() {
            expanded.push(path.clone());
        }
        expanded.extend(found);
    }
    expanded
}

fn has_wildcard(text: &OsStr) -> bool {
    text.as_encoded_bytes().iter().any(|byte| matches!(byte, b'*' | b'?'))
}

fn matches(files: &dyn Files, pattern: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in pattern.components() {
        found = match part {
            Component::Normal(name) if name == "**" => with_folders_below(files, found),
            Component::Normal(name) if has_wildcard(name) => matching_entries(files, &found, name),
            _ => found.iter().map(|folder| folder.join(part)).collect(),
        };
    }
    found.retain(|path| files.kind(path).is_some());
    sort_naturally(&mut found);
    found.dedup();
    found
}

fn entries(files: &dyn Files, folder: &Path) -> Vec<Entry> {
    files.list(if folder.as_os_str().is_empty() { Path::new(".") } else { folder }).unwrap_or_default()
}

fn with_folders_below(files: &dyn Files, mut waiting: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    while let Some(folder) = waiting.pop() {
        let below = entries(files, &folder).into_iter().filter(|entry| entry.kind == Kind::Folder && !entry.is_link);
        waiting.extend(below.map(|entry| folder.join(entry.name)));
        folders.push(folder);
    }
    folders
}

fn matching_entries(files: &dyn Files, folders: &[PathBuf], pattern: &OsStr) -> Vec<PathBuf> {
    // Brackets are common in file names, and mean nothing to those shells.
    let Ok(pattern) = Pattern::new(&comparable(pattern).replace('[', "[[]")) else { return Vec::new() };
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let mut found = Vec::new();
    for folder in folders {
        let names = entries(files, folder).into_iter().map(|entry| entry.name);
        found.extend(
            names.filter(|name| pattern.matches_with(&comparable(name), options)).map(|name| folder.join(name)),
        );
    }
    found
}

/// Each byte that is not UTF-8 becomes a private character of its own, so that such names stay apart.
fn comparable(name: &OsStr) -> String {
    const PRIVATE_USE: u32 = 0xf_0000;
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(PRIVATE_USE + u32::from(byte))));
    }
    text
}
