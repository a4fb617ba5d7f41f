//! The search along the folders that a texture's name spells out.

use std::path::{Component, Path, PathBuf};

use super::name::{Likeness, TextureName, fold_file, split};
use super::{Candidate, Place, Search};
use crate::files::{Kind, folder_of, join};

/// The folders at the end of a name that are matched.
const LONGEST_TAIL: usize = 16;

impl Search<'_> {
    /// The file that lies just where the name says comes first.
    pub(super) fn by_tails_near(&self, name: &TextureName) -> Vec<Candidate> {
        let mut candidates = self.by_tails(name, self.listed_folders(), Place::Elsewhere);
        if candidates.is_empty() {
            return candidates;
        }
        let start = self.listed_folders().get(name.ups);
        let named = start.and_then(|start| self.descend(start, &name.folders));
        let is_as_named = |found: &Candidate| match folder_of(&found.path) {
            folder if name.is_absolute => self.has_whole_path(folder, &name.folders),
            folder => named.as_deref() == Some(folder),
        };
        for found in &mut candidates {
            if is_as_named(found) || self.listed_folders()[0] == folder_of(&found.path) {
                found.place = Place::Expected;
            }
        }
        candidates.sort_by_cached_key(|found| found.has_other_extension || !is_as_named(found));
        candidates
    }

    /// Whether `parts` are the path of `folder` from its drive.
    fn has_whole_path(&self, folder: &Path, parts: &[String]) -> bool {
        let Ok(whole) = std::path::absolute(folder) else { return false };
        let mut own = Vec::new();
        for part in whole.components() {
            match part {
                Component::Normal(name) => own.push(fold_file(name, self.page)),
                Component::ParentDir => _ = own.pop(),
                _ => {}
            }
        }
        own == parts
    }

    /// Each tail of the name, the longest first, in each root; and then the same with other extensions.
    pub(super) fn by_tails(&self, name: &TextureName, roots: &[PathBuf], place: Place) -> Vec<Candidate> {
        let mut found = Vec::new();
        for skipped in name.folders.len().saturating_sub(LONGEST_TAIL)..=name.folders.len() {
            for root in roots {
                let Some(folder) = self.descend(root, &name.folders[skipped..]) else { continue };
                let listing = self.listing(&folder);
                let mut entries: Vec<_> = name.stems().flat_map(|stem| listing.get(stem, self.page)).collect();
                entries.sort_by_key(|entry| entry.name != *name.spelled);
                for entry in entries.into_iter().filter(|entry| entry.kind == Kind::File) {
                    if let Some(likeness) = name.likeness(&fold_file(&entry.name, self.page)) {
                        let path = join(&folder, &entry.name);
                        let has_other_extension = likeness != Likeness::Same;
                        found.push((likeness, Candidate { path, place, has_other_extension, is_stray: false }));
                    }
                }
            }
        }
        found.sort_by_key(|found| found.0);
        found.into_iter().map(|found| found.1).collect()
    }

    /// The folder that `folders`, which are in lower case, lead to.
    pub fn descend(&self, root: &Path, folders: &[impl AsRef<str>]) -> Option<PathBuf> {
        let mut at = root.to_owned();
        for folder in folders.iter().map(AsRef::<str>::as_ref) {
            let listing = self.listing(&at);
            let mut entries = listing.get(split(folder).0, self.page).into_iter();
            let entry =
                entries.find(|entry| entry.kind == Kind::Folder && fold_file(&entry.name, self.page) == *folder)?;
            at = join(&at, &entry.name);
        }
        Some(at)
    }
}
