//! Files that are held in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Entry, Files, Input, Kind, Reach, from_root};
use crate::diagnostic::{Error, Result};

/// Each file with its version.
type Tree = BTreeMap<PathBuf, (Arc<[u8]>, usize)>;

/// A set of files in memory, from which a [`Loader`](crate::Loader) can read a model with its textures and clips.
///
/// Paths are relative to one root, and a folder exists while a file lies in it. A zip among them is a folder too,
/// with the `zip` feature. Clones share their files.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    tree: Arc<Mutex<Tree>>,
    has_separate_trees: bool,
}

impl MemoryFiles {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty set, in which a model reaches only what lies in its own top folder.
    pub fn of_separate_trees() -> Self {
        Self { has_separate_trees: true, ..Self::default() }
    }

    /// Adds a file such as `models/hero.x`, in place of any that had that path.
    pub fn insert(&self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) {
        static INSERTED: AtomicUsize = AtomicUsize::new(0);
        self.tree().insert(from_root(path.as_ref()), (bytes.into(), INSERTED.fetch_add(1, Ordering::Relaxed)));
    }

    /// Removes a file, and tells whether it was there.
    pub fn remove(&self, path: impl AsRef<Path>) -> bool {
        self.tree().remove(&from_root(path.as_ref())).is_some()
    }

    /// Every file with its bytes, in the order of their paths.
    pub fn all(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        self.tree().iter().map(|(path, (bytes, _))| (path.clone(), bytes.clone())).collect()
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.open(path)?.into_bytes(path)
    }

    fn open(&self, path: &Path) -> Result<Input> {
        let bytes = self.tree().get(&from_root(path)).cloned();
        let (bytes, _) = bytes.ok_or_else(|| Error::io("read the file", path, &io::ErrorKind::NotFound.into()))?;
        let size = bytes.len() as u64;
        Input::new(path, Cursor::new(bytes), size)
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        kind_in(&self.tree(), &from_root(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>> {
        if !self.is_folder(folder) {
            return Err(Error::io("read the folder", folder, &io::ErrorKind::NotFound.into()));
        }
        Ok(entries_in(&self.tree(), &from_root(folder)))
    }

    fn version(&self, path: &Path) -> Option<u128> {
        self.tree().get(&from_root(path)).map(|&(_, version)| version as u128)
    }

    fn reach(&self, folder: &Path) -> Reach {
        let depth = from_root(folder).iter().count();
        if depth <= usize::from(self.has_separate_trees) { Reach::Top } else { Reach::Ordinary }
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(self.tree().keys()).finish()
    }
}

/// What `path` is in a tree that is known by its files' paths.
pub(super) fn kind_in<T>(tree: &BTreeMap<PathBuf, T>, path: &Path) -> Option<Kind> {
    match tree.range(path.to_owned()..).next() {
        _ if path.as_os_str().is_empty() => Some(Kind::Folder),
        Some((first, _)) if first == path => Some(Kind::File),
        Some((first, _)) if first.starts_with(path) => Some(Kind::Folder),
        _ => None,
    }
}

/// What lies directly in `folder` of such a tree.
pub(super) fn entries_in<T>(tree: &BTreeMap<PathBuf, T>, folder: &Path) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for below in tree.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder).ok()) {
        let mut parts = below.iter();
        if let Some(name) = parts.next()
            && entries.last().is_none_or(|last| last.name != name)
        {
            let kind = if parts.next().is_some() { Kind::Folder } else { Kind::File };
            entries.push(Entry::new(name, kind));
        }
    }
    entries
}
