//! Long work that ends in files: what is asked for, how far it is, and how it went.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{Mend, Viewer};
use crate::app::playback::PlaybackOptions;
use crate::diagnostic::{Error, Result};
use crate::edit::Edit;
use crate::export::{Engine, Exporter, Format};
use crate::files::has_extension;
use crate::load::Loader;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Export(ExportSettings),
    /// Every model that the browser lists. With `alike`, all get the current model's general mends.
    ExportFolder {
        settings: ExportSettings,
        alike: bool,
    },
    Picture(PictureSettings),
    /// A still that is saved without a question.
    Screenshot(PictureSettings),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExportSettings {
    pub format: Format,
    pub engine: Option<Engine>,
    pub copy_textures: bool,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self { format: Format::Glb, engine: None, copy_textures: true }
    }
}

impl ExportSettings {
    /// A name for the export of `model`, which is not the model's own.
    pub fn file_name(self, model: &Path) -> PathBuf {
        let extension = self.format.extension();
        let mut name = model.file_stem().unwrap_or_default().to_owned();
        name.push(if has_extension(model, &[extension]) { "-mended." } else { "." });
        name.push(extension);
        name.into()
    }

    pub fn exporter(self) -> Exporter {
        let mut exporter = Exporter::new(self.format);
        if let Some(engine) = self.engine {
            exporter = exporter.engine(engine);
        }
        if matches!(self.format, Format::X(_)) {
            exporter = exporter.copy_textures(self.copy_textures);
        }
        exporter
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PictureKind {
    Still,
    Gif,
    Sheet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PictureSettings {
    pub kind: PictureKind,
    /// For a sheet, of one cell.
    pub size: [u32; 2],
    pub transparent: bool,
    pub fps: f64,
    pub turntable: bool,
    pub frames: u32,
    pub directions: u32,
}

impl PictureSettings {
    pub fn new(kind: PictureKind, size: [u32; 2]) -> Self {
        let transparent = kind == PictureKind::Sheet;
        Self { kind, size, transparent, fps: 25.0, turntable: false, frames: 8, directions: 8 }
    }
}

/// One model of an export.
pub(crate) struct Source {
    pub path: PathBuf,
    pub loader: Loader,
    /// Its own mends, which count as saved once it is written.
    pub mends: Vec<Mend>,
}

impl Viewer {
    /// The model on the screen, with its mends and props.
    pub fn source(&self) -> Option<Source> {
        self.source_of(self.session.wanted.clone()).filter(|_| self.can_mend())
    }

    /// The models that the browser lists.
    pub fn sources(&self, alike: bool) -> Vec<Source> {
        let own = self.session.history().filter(|_| alike).map_or(&[][..], |history| &history.done);
        let source = |&row: &usize| {
            let path = self.browser.entries[row].path.as_path();
            if Some(path) == self.session.path() {
                return self.source_of(self.session.wanted.clone());
            }
            let mut options = self.session.options_for(path);
            for mend in own.iter().filter(|mend| mend.is_general() && !self.session.mends_of(path).contains(mend)) {
                mend.apply(&mut options);
            }
            self.source_of(options)
        };
        self.browser.rows().iter().filter_map(source).collect()
    }

    pub fn has_general_mends(&self) -> bool {
        self.session.history().is_some_and(|history| history.done.iter().any(Mend::is_general))
    }

    fn source_of(&self, options: PlaybackOptions) -> Option<Source> {
        let path = options.path()?.to_owned();
        let mut loader = options.loader;
        loader.edits.extend(options.attachments.into_iter().map(|(path, bone)| Edit::Attach {
            prop: path.into(),
            bone,
            offset: Default::default(),
        }));
        Some(Source { mends: self.session.mends_of(&path).to_vec(), path, loader })
    }
}

/// Shared between a task and the window.
#[derive(Default)]
pub(crate) struct Progress {
    pub label: &'static str,
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        Self { label, ..Self::default() }
    }

    pub fn expect(&self, steps: usize) {
        self.total.store(steps, Relaxed);
    }

    /// Counts a step. The error ends a task that was cancelled.
    pub fn step(&self) -> Result<()> {
        self.done.fetch_add(1, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::argument("cancelled")) } else { Ok(()) }
    }

    /// The steps that are done, and all.
    pub fn count(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Report {
    pub headline: String,
    pub errors: Vec<String>,
    /// What the format could not hold, or holds in another way.
    pub losses: Vec<String>,
    /// The models that were written, with their mends.
    pub saved: Vec<(PathBuf, Vec<Mend>)>,
}

impl Report {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    pub fn failed(error: &Error) -> Self {
        Self { errors: vec![error.to_string()], ..Self::new("Nothing was saved") }
    }
}
