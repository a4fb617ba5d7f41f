//! Which file is shown, each file's mends, and the loads that are waiting.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::action::Request;
use super::history::{Histories, History, without};
use super::job::{Change, Job, Loaded, Shown};
use super::mend::{Mend, file_name};
use crate::app::playback::{PlaybackOptions, Subject};
use crate::diagnostic::{Error, counted};

const MOST_RECENT: usize = 10;

pub(crate) struct Session {
    /// What should be on the screen.
    pub wanted: PlaybackOptions,
    /// Why it is not.
    pub error: Option<Error>,
    pub loading: bool,
    /// Files and folders that were opened, latest first.
    pub recent: Vec<PathBuf>,
    /// Mends are kept while other files are shown.
    pub(super) histories: Histories,
    waiting: VecDeque<Request>,
    /// Rises when the user moves on, so that a load that was overtaken is known.
    turn: u64,
}

impl Session {
    pub(super) fn new(options: PlaybackOptions, error: Option<Error>) -> Self {
        Self {
            histories: Histories::new(options.clone()),
            wanted: options,
            error,
            loading: false,
            recent: Vec::new(),
            waiting: VecDeque::new(),
            turn: 0,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.wanted.path()
    }

    pub fn name(&self) -> Option<String> {
        self.path().map(file_name)
    }

    pub fn is_model(&self) -> bool {
        matches!(self.wanted.subject, Subject::Model(_))
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.wanted.subject, Subject::Demo(_))
    }

    pub fn history(&self) -> Option<&History> {
        self.histories.get(self.path()?)
    }

    pub fn mends_of(&self, path: &Path) -> &[Mend] {
        self.histories.get(path).map_or(&[], |history| &history.done)
    }

    /// The files whose mends have not been exported.
    pub fn unsaved(&self) -> Vec<&Path> {
        let unsaved = self.histories.iter().filter(|(_, history)| history.is_unsaved());
        let mut paths: Vec<&Path> = unsaved.map(|(path, _)| path).collect();
        paths.sort();
        paths
    }

    pub(super) fn mark_exported(&mut self, path: &Path, mends: Vec<Mend>) {
        if let Some(history) = self.histories.get_mut(path) {
            history.exported = mends;
        }
    }

    /// How a model is loaded: with its mends, if it has any.
    pub fn options_for(&self, path: &Path) -> PlaybackOptions {
        self.histories.options_for(path)
    }

    pub fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    pub(super) fn request(&mut self, request: Request) {
        match (request, self.waiting.back_mut()) {
            // This moves on at once, so that quick steps skip files instead of loading each.
            (Request::Show(path), _) => {
                self.wanted = self.options_for(&path);
                self.waiting = [Request::Reload].into();
                self.turn += 1;
            }
            (Request::Reload, Some(Request::Reload)) => {}
            (Request::Mend(mend), Some(Request::Mend(earlier))) if mend.continues(earlier) => *earlier = mend,
            (request, _) => self.waiting.push_back(request),
        }
    }

    pub(super) fn is_due(&self) -> bool {
        !self.loading && !self.waiting.is_empty()
    }

    pub(super) fn next_job(&mut self, shown: Shown) -> Option<Job> {
        while !self.loading {
            let request = self.waiting.pop_front()?;
            let change = match &request {
                Request::Take(_) | Request::Reload => Some(Change::Reloaded),
                Request::Mend(mend) if self.is_model() => Some(Change::Mended(mend.clone())),
                Request::Undo | Request::UndoAll | Request::Redo => self.step_history(&request),
                _ => None,
            };
            let Some(change) = change else { continue };
            self.loading = true;
            let histories = self.histories.clone();
            return Some(Job { request, change, wanted: self.wanted.clone(), histories, shown, turn: self.turn });
        }
        None
    }

    fn step_history(&mut self, request: &Request) -> Option<Change> {
        let history = self.histories.get_mut(self.wanted.path()?)?;
        let change = match request {
            Request::Redo => Change::Redone(history.redo()?),
            Request::UndoAll if history.done.len() > 1 => {
                Change::Undone(counted(std::iter::from_fn(|| history.undo()).count(), "mend", "mends"))
            }
            _ => Change::Undone(history.undo()?.label),
        };
        self.wanted = history.options();
        Some(change)
    }

    /// Notes the outcome of a job. Returns false if the user has moved on since it began.
    pub(super) fn finish(&mut self, loaded: &Loaded) -> bool {
        self.loading = false;
        if loaded.turn != self.turn {
            return false;
        }
        if let Some((_, folders)) = &loaded.listing {
            self.histories.add_collections(folders);
        }
        let Some(options) = &loaded.options else { return true };
        if let Some(path) = options.path() {
            self.record(&loaded.change, path, options, loaded.playback.is_ok());
        }
        self.wanted = options.clone();
        self.error = loaded.playback.as_ref().err().cloned();
        true
    }

    fn record(&mut self, change: &Change, path: &Path, options: &PlaybackOptions, has_loaded: bool) {
        match change {
            Change::Mended(mend) => self.histories.begin(path, &self.wanted).push(mend.clone()),
            Change::Opened(_) if matches!(options.subject, Subject::Model(_)) => {
                self.histories.restore(path);
                let Some(history) = self.histories.get(path) else { return };
                let extras = without(options.loader.edits.clone(), &history.options().loader.edits);
                if !extras.is_empty() {
                    self.histories.begin(path, options).push(Mend::new("Took the files that came with it", extras));
                }
            }
            // The mends now belong to the file's new content.
            Change::Reloaded if has_loaded && self.histories.get(path).is_some_and(|history| !history.is_news) => {
                self.histories.unstored.insert(path.to_owned());
            }
            _ => {}
        }
    }
}
