//! Which file is shown, and the loads that are waiting. A load is a job that can run on any thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::action::Request;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{folder_of, has_extension, list_folder, list_models};
use crate::images;
use crate::show::{Playback, Recipe, Show, Subject};
use crate::xfile::Window;

pub(crate) struct Files {
    /// What the command line asked for.
    original: Recipe,
    /// What should be on the screen. While there is an error, an earlier show is there instead.
    pub wanted: Recipe,
    pub error: Option<Error>,
    /// The files that ← and → go through.
    pub listed: Vec<PathBuf>,
    /// The file whose show is on the screen.
    shown: Option<PathBuf>,
    waiting: VecDeque<Request>,
    pub loading: bool,
}

pub(crate) struct Job {
    request: Request,
    original: Recipe,
    wanted: Recipe,
}

pub(crate) struct Loaded {
    /// `None` if the failure leaves what is wanted as it was.
    recipe: Option<Recipe>,
    listed: Option<Vec<PathBuf>>,
    pub show: Result<Show>,
}

impl Files {
    pub fn new(recipe: Recipe, mut listed: Vec<PathBuf>, error: Option<Error>) -> Self {
        if let [only] = &listed[..] {
            listed = neighbours(only);
        }
        let shown = recipe.path().filter(|_| error.is_none()).map(Path::to_owned);
        Self {
            original: recipe.clone(),
            wanted: recipe,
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

    /// The new show, and whether it is of the same file as the old one.
    pub(super) fn finish(&mut self, loaded: Loaded) -> Option<(Show, bool)> {
        self.loading = false;
        let path = loaded.recipe.as_ref().and_then(Recipe::path);
        if self.waiting.front() == Some(&Request::Reload) && loaded.listed.is_none() && path != self.wanted.path() {
            return None;
        }
        if let Some(recipe) = loaded.recipe {
            self.wanted = recipe;
        }
        if let Some(listed) = loaded.listed {
            self.listed = listed;
        }
        self.error = loaded.show.as_ref().err().cloned();
        let show = loaded.show.ok()?;
        let before = std::mem::replace(&mut self.shown, self.wanted.path().map(Path::to_owned));
        Some((show, before == self.shown))
    }
}

impl Job {
    pub fn run(self) -> Loaded {
        let Request::Take(path) = &self.request else {
            return Loaded { show: self.wanted.open(), recipe: Some(self.wanted), listed: None };
        };
        if let Some(recipe) = self.with_addition(path) {
            let show = recipe.open();
            return Loaded { recipe: show.is_ok().then_some(recipe), listed: None, show };
        }
        let listed = if path.is_dir() { list_models(path).0 } else { neighbours(path) };
        let Some(first) = (if path.is_dir() { listed.first() } else { Some(path) }) else {
            let error = Error::new(ErrorKind::NotFound, "there is no .x file in this folder or below it").in_file(path);
            return Loaded { recipe: None, listed: None, show: Err(error) };
        };
        let recipe = recipe_for(&self.original, first);
        Loaded { show: recipe.open(), recipe: Some(recipe), listed: Some(listed) }
    }

    /// The wanted recipe with `path` as its texture or as more clips; `None` if `path` is a model of its own.
    fn with_addition(&self, path: &Path) -> Option<Recipe> {
        let mut recipe = self.wanted.clone();
        match &mut recipe.subject {
            Subject::Sprites(sprites) if has_extension(path, images::EXTENSIONS) || has_extension(path, &["json"]) => {
                sprites.paths = vec![path.to_owned()];
            }
            _ if has_extension(path, images::EXTENSIONS) => recipe.loader.texture = Some(path.to_owned()),
            Subject::Model(own) if own != path && holds_only_clips(&self.wanted, path) => {
                recipe.loader.animations.retain(|added| added != path);
                recipe.loader.animations.push(path.to_owned());
            }
            _ => return None,
        }
        Some(recipe)
    }
}

fn holds_only_clips(recipe: &Recipe, path: &Path) -> bool {
    let parsed = Window::open(path).and_then(|file| recipe.loader.parse(file));
    parsed.is_ok_and(|(document, _)| {
        !document.sets.is_empty() && document.meshes.iter().all(|mesh| mesh.faces.sizes.is_empty())
    })
}

/// The original recipe, without the parts that name clips and bones of another file.
fn recipe_for(original: &Recipe, path: &Path) -> Recipe {
    if matches!(&original.subject, Subject::Model(own) if own == path) {
        return original.clone();
    }
    let mut recipe =
        Recipe { subject: Subject::Model(path.to_owned()), attachments: Vec::new(), bone: None, ..original.clone() };
    recipe.playback = Playback { clip: None, range: None, moment: None, ..recipe.playback };
    recipe.loader.animations.clear();
    recipe
}

/// The .x files beside `path`, with `path` among them as it is spelled.
fn neighbours(path: &Path) -> Vec<PathBuf> {
    let listed = list_folder(folder_of(path), &["x"]).unwrap_or_default();
    let mut paths: Vec<PathBuf> =
        listed.iter().filter_map(|other| Some(path.with_file_name(other.file_name()?))).collect();
    if !paths.iter().any(|other| other == path) {
        paths.insert(0, path.to_owned());
    }
    paths
}
