//! Which file is shown, each file's mends, and the loads that are waiting.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use super::action::Request;
use super::job::{Change, Job, Loaded, Wish};
use super::mend::{History, Mend, file_name};
use crate::app::playback::{PlaybackOptions, Subject, TimeOptions};
use crate::diagnostic::Error;
use crate::scene::Model;

const MOST_RECENT: usize = 10;

pub(crate) struct Session {
    /// What the command line asked for.
    pub(super) original: PlaybackOptions,
    /// What should be on the screen.
    pub wanted: PlaybackOptions,
    /// Why it is not.
    pub error: Option<Error>,
    pub loading: bool,
    /// Files and folders that were opened, latest first.
    pub recent: Vec<PathBuf>,
    /// Mends are kept while other files are shown.
    histories: HashMap<PathBuf, History>,
    waiting: VecDeque<Request>,
    /// Rises when the user moves on, so that a load that was overtaken is known.
    turn: u64,
}

impl Session {
    pub(super) fn new(options: PlaybackOptions, error: Option<Error>) -> Self {
        Self {
            original: options.clone(),
            wanted: options,
            error,
            loading: false,
            recent: Vec::new(),
            histories: HashMap::new(),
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
        let mut paths: Vec<&Path> = unsaved.map(|(path, _)| path.as_path()).collect();
        paths.sort();
        paths
    }

    pub(super) fn mark_saved(&mut self, path: &Path, mends: Vec<Mend>) {
        if let Some(history) = self.histories.get_mut(path) {
            history.saved = mends;
        }
    }

    /// How a model is loaded: with its mends, if it has any.
    pub fn options_for(&self, path: &Path) -> PlaybackOptions {
        self.histories.get(path).map_or_else(|| options_for(&self.original, path), History::options)
    }

    pub fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            // This moves on at once, so that quick steps skip files instead of loading each.
            Request::Show(path) => {
                self.wanted = self.options_for(&path);
                self.waiting = [Request::Reload].into();
                self.turn += 1;
            }
            Request::Reload if self.waiting.back() == Some(&request) => {}
            _ => self.waiting.push_back(request),
        }
    }

    /// `model` is what is on the screen, and `texture` the name of its selected surface's.
    pub(super) fn next_job(&mut self, model: &Model, texture: Option<String>) -> Option<Job> {
        while !self.loading {
            let wish = match self.waiting.pop_front()? {
                Request::Take(paths) => {
                    Wish::Take { paths, model: model.clone(), texture, mended: self.histories.clone() }
                }
                Request::Mend(mend) if self.is_model() => Wish::Mend(mend),
                Request::Reload => Wish::Load(Change::Reloaded),
                step @ (Request::Undo | Request::Redo) => match self.step_history(step == Request::Undo) {
                    Some(change) => Wish::Load(change),
                    None => continue,
                },
                _ => continue,
            };
            self.loading = true;
            return Some(Job { wish, original: self.original.clone(), wanted: self.wanted.clone(), turn: self.turn });
        }
        None
    }

    fn step_history(&mut self, back: bool) -> Option<Change> {
        let history = self.histories.get_mut(self.wanted.path()?)?;
        let mend = if back { history.done.pop() } else { history.undone.pop() }?;
        if back { &mut history.undone } else { &mut history.done }.push(mend.clone());
        self.wanted = history.options();
        Some(if back { Change::Undone(mend) } else { Change::Redone(mend) })
    }

    /// Notes the outcome of a job. Returns false if the user has moved on since it began.
    pub(super) fn finish(&mut self, loaded: &Loaded) -> bool {
        self.loading = false;
        let Some(options) = loaded.options.as_ref().filter(|_| loaded.turn == self.turn) else {
            return loaded.turn == self.turn;
        };
        if let (Change::Mended(mend), Some(path)) = (&loaded.change, options.path()) {
            let history = self.histories.entry(path.to_owned()).or_insert_with(|| History::new(self.wanted.clone()));
            history.done.push(mend.clone());
            history.undone.clear();
        }
        self.wanted = options.clone();
        self.error = loaded.playback.as_ref().err().cloned();
        true
    }
}

/// The original options, without the parts that name the clips, bones and textures of another file.
pub(super) fn options_for(original: &PlaybackOptions, path: &Path) -> PlaybackOptions {
    let mut options = original.clone();
    if !matches!(&original.subject, Subject::Model(own) if own == path) {
        options.subject = Subject::Model(path.to_owned());
        options.attachments.clear();
        options.bone = None;
        options.time = TimeOptions { clip: None, range: None, moment: None, ..options.time };
        use crate::edit::Edit::*;
        options.loader.edits.retain(|edit| !matches!(edit, AddClips(_) | Retarget { .. } | Wear(_) | Relink(_)));
    }
    options
}
