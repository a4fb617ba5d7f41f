//! Notices when a file of the playback is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::viewer::{Viewer, missing_textures};
use crate::files::has_extension;
use crate::images;

/// The files whose change should reload the model.
pub(super) struct Watched {
    files: Vec<PathBuf>,
    /// A texture is missing, so any image that turns up may be the one.
    any_image: bool,
}

impl Watched {
    pub fn of(viewer: &Viewer) -> Self {
        let mut files = viewer.playback.inputs.clone();
        files.extend(viewer.session.path().map(Path::to_owned));
        Self { files, any_image: missing_textures(viewer.playback.model()).next().is_some() }
    }
}

/// Folders are watched instead of files, because editors often save by putting a new file in the old one's place.
/// For a folder that has gone, the nearest one above it is watched, until the next `Watch` takes over.
pub(super) struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Where folders cannot be watched, the key for reloading still works.
    pub fn new(mut watched: Watched, changed: impl Fn() + Send + 'static) -> Option<Self> {
        watched.files = watched.files.iter().filter_map(|path| resolved(path)).collect();
        let nearest = |file: &PathBuf| file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned);
        let folders: HashSet<PathBuf> = watched.files.iter().filter_map(nearest).collect();
        if folders.is_empty() {
            return None;
        }
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.paths.iter().any(|path| concerns(&watched, event.kind, path))) {
                changed();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        for folder in &folders {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Some(Self { _watcher: watcher })
    }
}

/// The path as events will spell it: with the links resolved in as much of it as exists.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let (existing, real) = path.ancestors().find_map(|part| Some((part, part.canonicalize().ok()?)))?;
    Some(real.components().chain(path.strip_prefix(existing).ok()?.components()).collect())
}

fn concerns(watched: &Watched, kind: EventKind, path: &Path) -> bool {
    let leads_to_file = watched.files.iter().any(|file| file.starts_with(path));
    match kind {
        // Loading a file is an access, and must not cause another load.
        EventKind::Access(_) => false,
        EventKind::Modify(change) if !matches!(change, ModifyKind::Name(_)) && path.is_dir() => false,
        _ => leads_to_file || (watched.any_image && has_extension(path, images::EXTENSIONS)),
    }
}
