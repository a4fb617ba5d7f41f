//! One export, of a model or a tree, to the disk or to memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::places::Target;
use super::{Exporter, Saved};
use crate::asset::Asset;
use crate::diagnostic::{Error, Result};
use crate::files::{Files, MemoryFiles, Store};
use crate::load::Loader;

/// A model that a [`Job`] is to export.
pub struct Source<'a> {
    pub(super) path: PathBuf,
    pub(super) root: Option<PathBuf>,
    pub(super) load: Box<dyn Fn() -> Result<Asset> + Send + Sync + 'a>,
}

impl<'a> Source<'a> {
    /// The model that `load` gives, on any thread. In a tree, its output is named after `path`.
    pub fn new(path: impl Into<PathBuf>, load: impl Fn() -> Result<Asset> + Send + Sync + 'a) -> Self {
        Self { path: path.into(), root: None, load: Box::new(load) }
    }

    /// The model in the file `path`.
    pub fn file(loader: &'a Loader, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.clone(), move || loader.load_asset(&path))
    }

    /// It was found in `folder` or below it, and its output lies as deep in a tree.
    pub fn below(mut self, folder: impl Into<PathBuf>) -> Self {
        self.root = Some(folder.into());
        self
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Source").field("path", &self.path).field("root", &self.root).finish_non_exhaustive()
    }
}

/// Follows a [`Job`] from any thread, and can end it. `()` does neither.
pub trait Progress: Sync {
    /// Is told first how many steps there will be.
    fn expect(&self, _steps: usize) {}

    /// A model or another file is done with.
    fn step(&self) {}

    /// Once this is true, nothing more is begun. What is saved stays, and is whole.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// How one model of a [`Job`] fared.
#[derive(Debug)]
#[non_exhaustive]
pub struct Exported<T> {
    /// Its place among the job's sources.
    pub source: usize,
    /// The source's path.
    pub input: PathBuf,
    /// Its main file.
    pub output: PathBuf,
    /// Another model has its plain name.
    pub is_numbered: bool,
    /// What was kept of it, or why it was not saved.
    pub result: Result<T>,
}

/// How a [`Job`] went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// In the order of the sources. After a cancel, those that were not saved are absent.
    pub models: Vec<Exported<T>>,
    /// How many other files were copied.
    pub copied: usize,
    /// The other files in the sources' folders that are not in the output, in any form.
    pub left_out: Vec<PathBuf>,
    /// Of other files that could not be copied.
    pub errors: Vec<Error>,
}

/// Exports a model or a tree of them, to the disk or to memory. The same job gives the same bytes on any number of
/// threads, and a second run adds no file.
///
/// ```
/// use xplay::export::{Exporter, Format, Job, Source};
/// use xplay::{Loader, MemoryFiles};
///
/// let (loader, memory) = (Loader::new(), MemoryFiles::new());
/// let sources = ["data/knight.x", "data/sword.x"].map(|path| Source::file(&loader, path).below("data"));
/// let job = Job::tree(Exporter::new(Format::Obj), sources, "out").in_memory(&memory);
/// for model in job.run(&(), |_, saved| saved.warnings).models {
///     println!("{}: {} warnings", model.output.display(), model.result?.len());
/// }
/// assert!(memory.all().iter().any(|(path, _)| path.ends_with("textures/knight.png")));
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Job<'a> {
    pub(super) exporter: Exporter,
    pub(super) sources: Vec<Source<'a>>,
    pub(super) output: PathBuf,
    is_tree: bool,
    pub(super) store: Store,
    pub(super) overwrite: bool,
    pub(super) keeps_folder_names: bool,
    /// Where the other files of the sources' folders are.
    pub(super) rest: Option<Arc<dyn Files>>,
    pub(super) copies_rest: bool,
}

impl<'a> Job<'a> {
    /// One model, whose main file is `path`. A file that has that name is replaced, unless it is an input.
    pub fn model(exporter: Exporter, source: Source<'a>, path: impl Into<PathBuf>) -> Self {
        Self { is_tree: false, ..Self::tree(exporter, [source], path) }
    }

    /// Many models, in `folder` and below it, which share their images. One that fails does not stop the others.
    pub fn tree(exporter: Exporter, sources: impl IntoIterator<Item = Source<'a>>, folder: impl Into<PathBuf>) -> Self {
        Self {
            exporter,
            sources: sources.into_iter().collect(),
            output: folder.into(),
            is_tree: true,
            store: Store::Disk,
            overwrite: false,
            keeps_folder_names: false,
            rest: None,
            copies_rest: false,
        }
    }

    /// Puts the files into `memory` instead of on the disk.
    pub fn in_memory(mut self, memory: &MemoryFiles) -> Self {
        self.store = Store::Memory(memory.clone());
        self
    }

    /// Allows replacing files that were not named. A model that is read is still never replaced.
    pub fn overwrite(mut self, overwrite: bool) -> Self {
        self.overwrite = overwrite;
        self
    }

    /// Gives each folder that sources lie [`below`](Source::below) a folder of its name in the tree.
    pub fn keep_folder_names(mut self, keep: bool) -> Self {
        self.keeps_folder_names = keep;
        self
    }

    /// Lists the other files in the sources' folders as `loader` sees them, and with `copy` puts them in the tree.
    pub fn rest(mut self, loader: &Loader, copy: bool) -> Self {
        self.rest = Some(loader.files.clone());
        self.copies_rest = copy;
        self
    }

    /// Does the work on all cores. `keep` takes what is wanted of each model once it is saved, and the rest is freed.
    pub fn run<T: Send>(self, progress: &dyn Progress, keep: impl Fn(&Asset, Saved) -> T + Sync) -> Outcome<T> {
        let mut work = std::pin::pin!(self.run_pausing(progress, keep, async || {}));
        loop {
            if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return outcome;
            }
        }
    }

    /// As [`Self::run`], for a program with one thread: it awaits `pause` between models.
    pub async fn run_pausing<T: Send>(
        self,
        progress: &dyn Progress,
        keep: impl Fn(&Asset, Saved) -> T + Sync,
        pause: impl AsyncFnMut(),
    ) -> Outcome<T> {
        if self.is_tree {
            return self.export_tree(progress, &keep, pause).await;
        }
        let result = self.export_model(progress, keep, pause).await;
        let (input, output) = (self.sources[0].path.clone(), self.output);
        let model = result.transpose().map(|result| Exported { source: 0, input, output, is_numbered: false, result });
        Outcome { models: model.into_iter().collect(), copied: 0, left_out: Vec::new(), errors: Vec::new() }
    }

    /// `None` if it was cancelled.
    async fn export_model<T>(
        &self,
        progress: &dyn Progress,
        keep: impl Fn(&Asset, Saved) -> T,
        mut pause: impl AsyncFnMut(),
    ) -> Result<Option<T>> {
        progress.expect(2);
        let asset = (self.sources[0].load)()?;
        progress.step();
        pause().await;
        let draft = self.exporter.draft(&asset, self.target(&self.output))?;
        if progress.is_cancelled() {
            return Ok(None);
        }
        let saved = draft.save()?;
        progress.step();
        Ok(Some(keep(&asset, saved)))
    }

    pub(super) fn target<'t>(&'t self, path: &'t Path) -> Target<'t> {
        // An engine's limits are judged by the file's bytes.
        let may_stream = self.exporter.engine.is_none();
        Target { path, store: &self.store, overwrite: self.overwrite, tree: None, may_stream }
    }
}
