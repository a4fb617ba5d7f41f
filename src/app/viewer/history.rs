//! Each model's mends, done and undone.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Mend;
use crate::app::playback::{KeptAssets, PlaybackOptions, Subject, TimeOptions};
use crate::edit::Edit;
use crate::load::Loader;
use crate::mends::{Fit, Mends};

#[derive(Clone)]
pub(crate) struct History {
    /// What the model was opened with.
    base: PlaybackOptions,
    pub done: Vec<Mend>,
    /// The latest is last.
    pub undone: Vec<Mend>,
    /// What `done` was at the latest export.
    pub(super) exported: Vec<Mend>,
    /// The mends are from an earlier run, and the user has not yet been told.
    pub(super) is_news: bool,
}

impl History {
    pub(super) fn new(base: PlaybackOptions) -> Self {
        Self { base, done: Vec::new(), undone: Vec::new(), exported: Vec::new(), is_news: false }
    }

    pub(super) fn options(&self) -> PlaybackOptions {
        let mut options = self.base.clone();
        for mend in &self.done {
            mend.apply(&mut options);
        }
        options
    }

    pub(super) fn push(&mut self, mend: Mend) {
        self.done.pop_if(|latest| mend.continues(latest));
        self.done.push(mend);
        self.undone.clear();
    }

    pub(super) fn undo(&mut self) -> Option<Mend> {
        self.undone.push(self.done.pop()?);
        self.undone.last().cloned()
    }

    pub(super) fn redo(&mut self) -> Option<Mend> {
        self.done.push(self.undone.pop()?);
        self.done.last().cloned()
    }

    pub fn is_unsaved(&self) -> bool {
        !self.done.is_empty() && self.done != self.exported
    }
}

/// `edits` without one of each of `others`.
pub(super) fn without(mut edits: Vec<Edit>, others: &[Edit]) -> Vec<Edit> {
    for other in others {
        if let Some(place) = edits.iter().position(|edit| edit == other) {
            edits.remove(place);
        }
    }
    edits
}

/// How every model is loaded. A clone is cheap, and goes with each job.
#[derive(Clone)]
pub(super) struct Histories {
    /// What the command line asked for.
    original: PlaybackOptions,
    by_path: Arc<HashMap<PathBuf, History>>,
    /// From earlier runs. Of those that fit a model, the first counts.
    pub earlier: Vec<Arc<Mends>>,
    /// The models whose mends have changed since they were stored.
    pub unstored: HashSet<PathBuf>,
}

impl Histories {
    pub fn new(original: PlaybackOptions) -> Self {
        Self { original, by_path: Arc::default(), earlier: Vec::new(), unstored: HashSet::new() }
    }

    /// A model in one of these may take its textures from anywhere in it.
    pub fn add_collections(&mut self, folders: &[PathBuf]) {
        self.original.loader = folders.iter().fold(self.original.loader.clone(), Loader::collection);
    }

    pub fn get(&self, path: &Path) -> Option<&History> {
        self.by_path.get(path)
    }

    pub fn get_mut(&mut self, path: &Path) -> Option<&mut History> {
        let history = Arc::make_mut(&mut self.by_path).get_mut(path)?;
        self.unstored.insert(path.to_owned());
        Some(history)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &History)> {
        self.by_path.iter().map(|(path, history)| (path.as_path(), history))
    }

    /// The history of `path`, which starts from `base` if it is new.
    pub fn begin(&mut self, path: &Path, base: &PlaybackOptions) -> &mut History {
        self.unstored.insert(path.to_owned());
        Arc::make_mut(&mut self.by_path).entry(path.to_owned()).or_insert_with(|| History::new(base.clone()))
    }

    /// Gives a model that has no history its mends from an earlier run.
    pub fn restore(&mut self, path: &Path) {
        if self.get(path).is_none() {
            _ = self.earlier.clone().iter().any(|mends| self.take_from(mends, path));
        }
    }

    /// Replaces a model's mends by those that `mends` has for it. Returns whether there are any.
    pub fn take_from(&mut self, mends: &Mends, path: &Path) -> bool {
        let Fit::Edits(edits) = mends.fit(&*self.original.loader.files, path) else { return false };
        let done: Vec<Mend> = edits.iter().cloned().map(Mend::from).collect();
        let history = History { exported: done.clone(), done, is_news: true, ..History::new(self.unmended(path)) };
        Arc::make_mut(&mut self.by_path).insert(path.to_owned(), history);
        true
    }

    /// Says once how many mends a model has from an earlier run.
    pub fn take_news(&mut self, path: &Path) -> Option<usize> {
        if !self.get(path)?.is_news {
            return None;
        }
        let history = Arc::make_mut(&mut self.by_path).get_mut(path)?;
        history.is_news = false;
        Some(history.done.len())
    }

    /// With the model's mends, if it has any.
    pub fn options_for(&self, path: &Path) -> PlaybackOptions {
        self.get(path).map_or_else(|| self.unmended(path), History::options)
    }

    /// What to store of a model that has mends: all its edits but the command line's. Files that were dropped with it
    /// count, since a mend may build on them.
    pub fn edits_to_store(&self, path: &Path) -> Vec<Edit> {
        match self.get(path) {
            Some(history) if !history.done.is_empty() => {
                without(history.options().loader.edits, &self.unmended(path).loader.edits)
            }
            _ => Vec::new(),
        }
    }

    /// For a model that is read anew. Its mends are made one by one, so that each can be undone.
    pub fn nothing_kept(&self, options: &PlaybackOptions) -> KeptAssets {
        let history = options.path().and_then(|path| self.get(path));
        KeptAssets::new(&history.map_or(options, |history| &history.base).loader)
    }

    /// The original options, without the parts that name the clips, bones and textures of another file.
    fn unmended(&self, path: &Path) -> PlaybackOptions {
        use Edit::*;
        let mut options = self.original.clone();
        if !matches!(&options.subject, Subject::Model(own) if own == path) {
            options.subject = Subject::Model(path.to_owned());
            options.attachments.clear();
            options.bone = None;
            options.time = TimeOptions { clip: None, range: None, moment: None, ..options.time };
            let is_own = |edit: &Edit| {
                matches!(edit, AddClips(_) | Retarget { .. } | Wear(_) | Relink(_) | Skin(_) | Attach { .. })
            };
            options.loader.edits.retain(|edit| !is_own(edit));
        }
        options
    }
}
