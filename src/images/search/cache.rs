//! Folder listings and images, so that each is read once for a model or a batch of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Memo;
use super::stems::ByStem;
use super::tree::{Tree, TreeBounds};
use crate::diagnostic::Result;
use crate::files::{Entry, Files, ModelTree, Reach, folder_of};
use crate::images::{ImageFile, Purpose};

/// After images that take so much memory have been read, those that no model has wanted meanwhile are forgotten.
const BYTES_BETWEEN_SWEEPS: u64 = 32 << 20;
/// What the smallest image counts for, so that sweeps stay short.
const LEAST_BYTES: u64 = 4096;

/// It serves one set of files and one colour key.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    listings: Memo<PathBuf, Arc<ByStem<Entry>>>,
    reaches: Memo<PathBuf, Reach>,
    real_paths: Memo<PathBuf, Option<Arc<Path>>>,
    model_trees: Memo<PathBuf, Arc<ModelTree>>,
    image_folders: Memo<PathBuf, Arc<[PathBuf]>>,
    trees: Memo<(PathBuf, TreeBounds), Arc<Tree>>,
    images: Memo<PathBuf, Arc<CachedImage>>,
    bytes_since_sweep: AtomicU64,
}

#[derive(Debug)]
struct CachedImage {
    file: Result<Arc<ImageFile>>,
    wanted_since_sweep: AtomicBool,
}

impl Cache {
    /// In the order of the names. Empty for a folder that cannot be read.
    pub(super) fn listing(&self, files: &dyn Files, folder: &Path) -> Arc<ByStem<Entry>> {
        self.listings.get(folder, || {
            let mut entries = files.list(folder).unwrap_or_default();
            entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            Arc::new(ByStem::new(entries, |entry| &entry.name))
        })
    }

    pub(super) fn reach(&self, files: &dyn Files, folder: &Path) -> Reach {
        self.reaches.get(folder, || files.reach(folder))
    }

    pub(super) fn real_path(&self, files: &dyn Files, path: &Path) -> Option<Arc<Path>> {
        self.real_paths.get(path, || files.real_path(path).map(Arc::from))
    }

    /// The same for a file. Its folder has been listed, which mostly saves asking for each part of its path.
    pub(super) fn real_file(&self, files: &dyn Files, path: &Path) -> Option<PathBuf> {
        let (folder, name) = (folder_of(path), path.file_name()?);
        let entries = &self.listing(files, folder).items;
        match entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)) {
            Ok(place) if !entries[place].is_link => Some(self.real_path(files, folder)?.join(name)),
            _ => files.real_path(path),
        }
    }

    /// `folder` is real.
    pub(super) fn model_tree(&self, files: &dyn Files, folder: &Path) -> Arc<ModelTree> {
        self.model_trees.get(folder, || Arc::new(ModelTree::around(folder.into(), |above| self.reach(files, above))))
    }

    pub(super) fn image_folders(&self, folder: &Path, find: impl FnOnce() -> Arc<[PathBuf]>) -> Arc<[PathBuf]> {
        self.image_folders.get(folder, find)
    }

    pub(super) fn tree(&self, files: &dyn Files, root: &Path, bounds: TreeBounds) -> Arc<Tree> {
        self.trees.get(&(root.to_owned(), bounds), || Arc::new(Tree::walk(files, self, root, bounds)))
    }

    pub(super) fn image(
        &self,
        files: &dyn Files,
        path: &Path,
        color_key: Option<[u8; 3]>,
        purpose: Purpose,
    ) -> Result<Arc<ImageFile>> {
        let cached = self.images.get(path, || {
            let read = files.read(path).and_then(ImageFile::new).map_err(|error| error.in_file(path));
            let file = read.map(|file| Arc::new(color_key.map(|key| file.with_color_key(key)).unwrap_or(file)));
            self.make_room(file.as_ref().map_or(0, |file| file.bytes_held_for(purpose)).max(LEAST_BYTES));
            Arc::new(CachedImage { file, wanted_since_sweep: true.into() })
        });
        cached.wanted_since_sweep.store(true, Relaxed);
        cached.file.clone()
    }

    fn make_room(&self, bytes: u64) {
        if self.bytes_since_sweep.fetch_add(bytes, Relaxed) > BYTES_BETWEEN_SWEEPS {
            self.bytes_since_sweep.store(bytes, Relaxed);
            self.images.retain(|cached| {
                let is_in_use = cached.file.as_ref().is_ok_and(|file| Arc::strong_count(file) > 1);
                cached.wanted_since_sweep.swap(false, Relaxed) || is_in_use
            });
        }
    }
}
