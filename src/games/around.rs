//! The folders above a model, by which a game is known. Their names cost nothing, so a game asks for those first.

use std::path::{Component, Path};

use super::GamePath;
use crate::files::{Kind, folder_of, has_extension};
use crate::images::Search;

/// Level 0 is the model's folder, and level 1 holds that.
pub(super) struct Around<'a> {
    search: &'a Search<'a>,
    /// By level, in lower case.
    names: Vec<String>,
}

impl<'a> Around<'a> {
    pub fn new(search: &'a Search<'a>) -> Option<Self> {
        let folder = folder_of(search.model?);
        let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        let mut names = Vec::new();
        for part in whole.components() {
            match part {
                Component::Normal(name) => names.push(name.to_string_lossy().to_lowercase()),
                Component::ParentDir => _ = names.pop(),
                _ => {}
            }
        }
        names.reverse();
        Some(Self { search, names })
    }

    /// Those in the model's reach.
    pub fn levels(&self) -> impl Iterator<Item = usize> {
        0..self.search.near().len().min(self.names.len() + 1)
    }

    pub fn folder(&self, level: usize) -> Option<&'a Path> {
        self.search.near().get(level).map(AsRef::as_ref)
    }

    pub fn name(&self, level: usize) -> Option<&str> {
        self.names.get(level).map(String::as_str)
    }

    /// Of the folder in that one which leads to the model.
    pub fn name_below(&self, level: usize) -> Option<&str> {
        self.name(level.checked_sub(1)?)
    }

    /// It lists no folder, but some systems tell letter cases apart.
    pub fn has_folder_spelled(&self, level: usize, name: &str) -> bool {
        self.folder(level).is_some_and(|folder| self.search.files.is_folder(&folder.join(name)))
    }

    /// `name` is in lower case.
    pub fn has_folder(&self, level: usize, name: &str) -> bool {
        self.folder(level).is_some_and(|folder| self.search.descend(folder, &[name]).is_some())
    }

    pub fn has_files_beside(&self, extension: &str) -> bool {
        let Some(folder) = self.folder(0) else { return false };
        let listing = self.search.listing(folder);
        listing.items.iter().any(|entry| entry.kind == Kind::File && has_extension(entry.name.as_ref(), &[extension]))
    }

    /// The way down from that level to the model's folder.
    pub fn path_from(&self, level: usize) -> GamePath {
        self.names[..level].iter().rev().fold(GamePath::default(), |path, name| path.joined(name))
    }
}
