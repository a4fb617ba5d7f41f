//! The one place that decides which files a model's names may lead to: images, buffers and material libraries alike.

use std::path::Path;
use std::sync::Arc;

use super::{Candidate, Search};
use crate::files::ModelTree;

impl Search<'_> {
    /// Whether the file lies in the model's tree, wherever its links lead.
    pub fn may_read(&self, path: &Path) -> bool {
        self.cache.real_path(self.files, path).is_some_and(|real| self.trees().iter().any(|tree| tree.holds(&real)))
    }

    /// A file that has nothing for it but its name must also lie in what the user gave as a whole.
    pub(super) fn may_take(&self, found: &Candidate) -> bool {
        (!found.is_stray || self.was_given(&found.path)) && self.may_read(&found.path)
    }

    fn was_given(&self, path: &Path) -> bool {
        let real = |path: &Path| self.cache.real_path(self.files, path);
        let holds = |folder: &Path, path: &Path| real(folder).zip(real(path)).is_some_and(|(a, b)| b.starts_with(a));
        let holds_both = |folder: &Path| holds(folder, path) && holds(folder, &self.near()[0]);
        self.trees().iter().any(|tree| tree.is_one_package()) || self.collections.iter().any(|named| holds_both(named))
    }

    fn trees(&self) -> &[Arc<ModelTree>] {
        self.trees.get_or_init(|| {
            let folders = self.model.map_or(Vec::new(), |model| ModelTree::folders_of(self.files, model));
            folders.iter().map(|folder| self.cache.model_tree(self.files, folder)).collect()
        })
    }
}
