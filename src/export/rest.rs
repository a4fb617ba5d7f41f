//! The files of a converted folder that are no models: a route's maps and lists, its sounds, its licence.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::Source;
use super::tree::{Layout, Tree};
use crate::diagnostic::Result;
use crate::files::{Files, Kind, NamedBy, Store, on_disk, sort_naturally, walk};

pub(super) struct OtherFile {
    pub path: PathBuf,
    /// `None` if it cannot be copied: it is no plain file, or a link that leads out of the folder.
    pub output: Option<PathBuf>,
}

/// In the order of their paths. What lies in the output folder is no part of the input.
pub(super) fn list(files: &dyn Files, sources: &[Source<'_>], layout: Layout<'_>, store: &Store) -> Vec<OtherFile> {
    let models: HashSet<&Path> = sources.iter().map(|source| source.path.as_path()).collect();
    let roots: BTreeSet<&Path> = sources.iter().filter_map(|source| source.root.as_deref()).collect();
    let output_folder = if store.is_disk() { on_disk(layout.folder) } else { None };
    let mut others = Vec::new();
    for root in roots {
        let real_root = files.real_path(root).unwrap_or_default();
        let inner_output = output_folder.as_deref().and_then(|output| output.strip_prefix(&real_root).ok());
        let mut paths = Vec::new();
        let mut uncopied = HashSet::new();
        // A folder that cannot be read was told of when the models were sought.
        walk(files, root, |folder, entry| {
            let path = folder.join(entry.name);
            if models.contains(path.as_path()) || inner_output.is_some_and(|inner| path.starts_with(root.join(inner))) {
                return;
            }
            let stays_inside = || files.real_path(&path).is_some_and(|real| real.starts_with(&real_root));
            if entry.kind != Kind::File || (entry.is_link && !stays_inside()) {
                uncopied.insert(path.clone());
            }
            paths.push(path);
        });
        sort_naturally(&mut paths);
        for path in paths {
            let output = (!uncopied.contains(&path)).then(|| layout.place(&path, Some(root)));
            others.push(OtherFile { path, output });
        }
    }
    others
}

pub(super) fn copy(
    files: &dyn Files,
    from: &Path,
    to: &Path,
    tree: &Tree,
    store: &Store,
    overwrite: bool,
) -> Result<()> {
    let bytes = files.read(from)?;
    tree.check(to, &bytes, store, overwrite)?;
    store.make_way(&tree.folder, to)?;
    store.put([(to, bytes.as_slice(), NamedBy::Program)])
}
