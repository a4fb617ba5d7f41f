//! Tells the window when a file of the playback is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use super::workers::Message;
use crate::app::viewer::Viewer;
use crate::files::{folder_of, has_extension};
use crate::images;

/// Folders are watched instead of files, because editors often save by putting a new file in the old one's place.
pub(super) struct Watch {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
    /// A texture is missing, so any image that turns up may be the one.
    any_image: bool,
}

impl Watch {
    pub fn new(proxy: EventLoopProxy<Message>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Loading a file is an access, and must not cause another load.
            if let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                let _ = proxy.send_event(Message::Changed(event.paths));
            }
        });
        Self { watcher: watcher.ok(), folders: HashSet::new(), files: HashSet::new(), any_image: false }
    }

    /// Where a folder cannot be watched, ↑ still reloads.
    pub fn follow(&mut self, viewer: &Viewer) {
        let paths = viewer.playback.inputs.iter().map(PathBuf::as_path).chain(viewer.files.wanted.path());
        let whole = |path: &Path| {
            path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
        };
        self.files = paths.filter_map(whole).collect();
        self.any_image = viewer.playback.model().textures().iter().any(|texture| texture.image().is_none());
        let folders: HashSet<PathBuf> = self.files.iter().map(|file| folder_of(file).to_owned()).collect();
        if let Some(watcher) = &mut self.watcher {
            self.folders.difference(&folders).for_each(|folder| _ = watcher.unwatch(folder));
            folders.difference(&self.folders).for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        self.folders = folders;
    }

    pub fn concerns(&self, path: &Path) -> bool {
        self.files.contains(path) || (self.any_image && has_extension(path, images::EXTENSIONS))
    }
}
