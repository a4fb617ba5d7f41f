//! Which file is shown, and the loads that are waiting. A load is a job that can run on any thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::action::Request;
use crate::app::playback::{Playback, PlaybackOptions, Subject, TimeOptions};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{folder_of, has_extension, list_folder, list_tree};
use crate::images;

pub(crate) struct Files {
    /// What the command line asked for.
    original: PlaybackOptions,
    /// What should be on the screen. While there is an error, an earlier playback is there instead.
    pub wanted: PlaybackOptions,
    pub error: Option<Error>,
    /// The files that ← and → go through.
    pub listed: Vec<PathBuf>,
    /// The file whose playback is on the screen.
    shown: Option<PathBuf>,
    waiting: VecDeque<Request>,
    pub loading: bool,
}

pub(crate) struct Job {
    request: Request,
    original: PlaybackOptions,
    wanted: PlaybackOptions,
}

pub(crate) struct Loaded {
    /// `None` if the failure leaves what is wanted as it was.
    options: Option<PlaybackOptions>,
    listed: Option<Vec<PathBuf>>,
    pub playback: Result<Playback>,
}

impl Files {
    pub fn new(options: PlaybackOptions, mut listed: Vec<PathBuf>, error: Option<Error>) -> Self {
        if let [only] = &listed[..] {
            listed = neighbours(only);
        }
        let shown = options.path().filter(|_| error.is_none()).map(Path::to_owned);
        Self {
            original: options.clone(),
            wanted: options,
            error,
            listed,
            shown,
            waiting: VecDeque::new(),
            loading: false,
        }
    }

    pub(super) fn began_with_demo(&self) -> bool {
        matches!(self.original.subject, Subject::Demo(_))
    }

    pub fn name(&self) -> Option<String> {
        self.wanted.path().map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned())
    }

    /// The place of the wanted file in `listed`.
    pub fn position(&self) -> Option<usize> {
        self.listed.iter().position(|path| Some(path.as_path()) == self.wanted.path())
    }

    pub fn request(&mut self, request: Request) {
        let count = self.listed.len();
        let step = match request {
            Request::Next => 1,
            Request::Previous => count.saturating_sub(1),
            _ if self.waiting.back() == Some(&request) => return,
            _ => return self.waiting.push_back(request),
        };
        // Steps move on at once, so that quick presses skip files instead of loading each.
        if let Some(next) = self.position().filter(|_| count > 1).map(|position| (position + step) % count) {
            self.wanted = recipe_for(&self.original, &self.listed[next]);
            self.waiting = [Request::Reload].into();
        }
    }

    /// The next load, unless one is running. Its outcome goes to `Viewer::finish`.
    pub fn next_job(&mut self) -> Option<Job> {
        let request = if self.loading { None } else { self.waiting.pop_front() }?;
        self.loading = true;
        Some(Job { request, original: self.original.clone(), wanted: self.wanted.clone() })
    }

    /// The new playback, and whether it is of the same file as the old one.
    pub(super) fn finish(&mut self, loaded: Loaded) -> Option<(Playback, bool)> {
        self.loading = false;
        let path = loaded.options.as_ref().and_then(PlaybackOptions::path);
        if self.waiting.front() == Some(&Request::Reload) && loaded.listed.is_none() && path != self.wanted.path() {
            return None;
        }
        if let Some(options) = loaded.options {
            self.wanted = options;
        }
        if let Some(listed) = loaded.listed {
            self.listed = listed;
        }
        self.error = loaded.playback.as_ref().err().cloned();
        let playback = loaded.playback.ok()?;
        let before = std::mem::replace(&mut self.shown, self.wanted.path().map(Path::to_owned));
        Some((playback, before == self.shown))
    }
}

impl Job {
    /// The outcome of a job that did not come to its end.
    pub fn failed(error: Error) -> Loaded {
        Loaded { options: None, listed: None, playback: Err(error) }
    }

    pub fn run(self) -> Loaded {
        let Request::Take(path) = &self.request else {
            return Loaded { playback: self.wanted.open(), options: Some(self.wanted), listed: None };
        };
        if let Some(options) = self.with_addition(path) {
            let playback = options.open();
            return Loaded { options: playback.is_ok().then_some(options), listed: None, playback };
        }
        let listed = if path.is_dir() { list_tree(&*crate::files::disk(), path, &["x"]).0 } else { neighbours(path) };
        let Some(first) = (if path.is_dir() { listed.first() } else { Some(path) }) else {
            let error = Error::new(ErrorKind::NotFound, "there is no .x file in this folder or below it").in_file(path);
            return Loaded { options: None, listed: None, playback: Err(error) };
        };
        let options = recipe_for(&self.original, first);
        Loaded { playback: options.open(), options: Some(options), listed: Some(listed) }
    }

    /// The wanted options with `path` as its texture or as more clips; `None` if `path` is a model of its own.
    fn with_addition(&self, path: &Path) -> Option<PlaybackOptions> {
        let mut options = self.wanted.clone();
        match &mut options.subject {
            Subject::Sprites(sprites) if has_extension(path, images::EXTENSIONS) || has_extension(path, &["json"]) => {
                sprites.paths = vec![path.to_owned()];
            }
            _ if has_extension(path, images::EXTENSIONS) => options.loader.textures.replacement = Some(path.to_owned()),
            Subject::Model(own) if own != path && self.wanted.loader.holds_only_clips(path) => {
                options.loader.animations.retain(|added| added != path);
                options.loader.animations.push(path.to_owned());
            }
            _ => return None,
        }
        Some(options)
    }
}

/// The original options, without the parts that name clips and bones of another file.
fn recipe_for(original: &PlaybackOptions, path: &Path) -> PlaybackOptions {
    if matches!(&original.subject, Subject::Model(own) if own == path) {
        return original.clone();
    }
    let mut options = PlaybackOptions {
        subject: Subject::Model(path.to_owned()),
        attachments: Vec::new(),
        bone: None,
        ..original.clone()
    };
    options.time = TimeOptions { clip: None, range: None, moment: None, ..options.time };
    options.loader.animations.clear();
    options
}

/// The .x files beside `path`, with `path` among them as it is spelled.
fn neighbours(path: &Path) -> Vec<PathBuf> {
    let listed = list_folder(&*crate::files::disk(), folder_of(path), &["x"]).unwrap_or_default();
    let mut paths: Vec<PathBuf> =
        listed.iter().filter_map(|other| Some(path.with_file_name(other.file_name()?))).collect();
    if !paths.iter().any(|other| other == path) {
        paths.insert(0, path.to_owned());
    }
    paths
}
