//! The one place that decides which files a model's names may lead to: images, buffers and material libraries alike.

use std::path::Path;
use std::sync::Arc;

use super::{Candidate, Search};
use crate::files::{ModelTree, folder_of};

impl Search<'_> {
    /// Whether the file lies in the model's tree, wherever its links lead.
    pub fn may_read(&self, path: &Path) -> bool {
        self.cache.real_file(self.files, path).is_some_and(|real| self.trees().iter().any(|tree| tree.holds(&real)))
    }

    /// A file that has nothing for it but its name must also lie in what the user gave as a whole.
    pub(super) fn may_take(&self, found: &Candidate) -> bool {
        (!found.is_stray || self.was_given(&found.path)) && self.may_read(&found.path)
    }

    fn was_given(&self, file: &Path) -> bool {
        let real = |folder: &Path| self.cache.real_path(self.files, folder);
        let holds = |named: &Path, folder: &Path| real(named).zip(real(folder)).is_some_and(|(a, b)| b.starts_with(a));
        let holds_both = |named: &Path| holds(named, folder_of(file)) && holds(named, &self.near()[0]);
        self.trees().iter().any(|tree| tree.is_one_package()) || self.collections.iter().any(|named| holds_both(named))
    }

    /// A model that is a link, as a mod manager makes them, also has the tree that it leads into.
    fn trees(&self) -> &[Arc<ModelTree>] {
        self.trees.get_or_init(|| {
            let Some(model) = self.model else { return Vec::new() };
            let (own, real) =
                (self.cache.real_path(self.files, folder_of(model)), self.cache.real_file(self.files, model));
            let mut folders: Vec<&Path> =
                own.as_deref().into_iter().chain(real.as_deref().and_then(Path::parent)).collect();
            folders.dedup();
            folders.into_iter().map(|folder| self.cache.model_tree(self.files, folder)).collect()
        })
    }
}
