//! Long work that ends in files: what is asked for, how far it is, and how it went.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::spread::Spread;
use super::{Mend, Viewer, sentence};
use crate::app::playback::KeptAssets;
use crate::asset::Asset;
use crate::diagnostic::{Error, Result};
use crate::edit::Edit;
use crate::export::{Engine, Exporter, Format, TextureFormat};
use crate::files::has_extension;
use crate::load::Loader;
use crate::scene::ClipId;

/// The name that is suggested for a file of mends.
pub(crate) const MENDS_FILE: &str = "mends.json";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    /// Saves the edits of the browser's mended models. The one on the screen also gets this size.
    Mends(Size),
    Export(ExportSettings),
    /// Every model that the browser lists.
    ExportFolder(ExportSettings),
    Picture(PictureSettings),
    /// A still that is saved without a question.
    Screenshot(PictureSettings),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExportSettings {
    pub format: Format,
    pub engine: Option<Engine>,
    pub copy_textures: bool,
    /// For BVE, the copies of textures are DDS files.
    pub dds: bool,
    pub size: Size,
    /// A clip, and seconds into it.
    pub pose: Option<(ClipId, f64)>,
    /// A folder's export also has the files that are no models.
    pub copy_rest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Own,
    Height(f32),
    Scale(f32),
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self {
            format: Format::Glb,
            engine: None,
            copy_textures: true,
            dds: false,
            size: Size::Own,
            pose: None,
            copy_rest: false,
        }
    }
}

impl ExportSettings {
    pub fn exporter(self) -> Exporter {
        let mut exporter = Exporter::new(self.format).ranges_beside(true);
        if let Some(engine) = self.engine {
            exporter = exporter.engine(engine);
        }
        if matches!(self.format, Format::X(_)) {
            exporter = exporter.copy_textures(self.copy_textures);
        }
        if self.dds && self.engine == Some(Engine::Bve) {
            exporter = exporter.texture_format(TextureFormat::Dds);
        }
        if let Some((clip, seconds)) = self.pose {
            exporter = exporter.pose(clip, seconds);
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
    /// With its mends, its props and its size, and without what is hidden.
    pub loader: Loader,
    /// They count as exported once it is written.
    pub mends: Vec<Mend>,
    /// Of the model on the screen.
    kept: Option<KeptAssets>,
}

impl Source {
    pub fn load(&self) -> Result<Asset> {
        match self.kept.clone() {
            Some(mut kept) => kept.asset(&self.loader, &self.path).map(Arc::unwrap_or_clone),
            None => self.loader.load_asset(&self.path),
        }
    }
}

impl Viewer {
    /// For an edited copy that was put back into its original, the original's format.
    pub fn original_format(&self) -> Option<Format> {
        let asset = self.playback.kept.after(&self.session.wanted.loader.edits)?;
        if !asset.replaces_original {
            return None;
        }
        let by_name = || {
            Format::all().find(|format| {
                asset.origin.path.as_deref().is_some_and(|path| has_extension(path, &[format.extension()]))
            })
        };
        asset.x.encoding.map(Format::X).or_else(by_name)
    }

    /// A name for the export of the model on the screen, which is not that of its own file or its original's.
    pub fn export_name(&self, format: Format) -> PathBuf {
        let model = self.playback.model().path().or(self.session.path()).unwrap_or(Path::new("model"));
        let extension = format.extension();
        let is_taken =
            [Some(model), self.session.path()].into_iter().flatten().any(|own| has_extension(own, &[extension]));
        let mut name = model.file_stem().unwrap_or_default().to_owned();
        name.push(if is_taken { "-mended." } else { "." });
        name.push(extension);
        name.into()
    }

    /// The model on the screen.
    pub fn source(&self, size: Size) -> Option<Source> {
        let path = self.session.path()?;
        self.can_mend().then(|| self.source_of(path, size))
    }

    /// The models that the browser lists.
    pub fn sources(&self, size: Size) -> Vec<Source> {
        self.browser.rows().iter().map(|&row| self.source_of(&self.browser.entries[row].path, size)).collect()
    }

    /// The browser's models that have mends, and the one on the screen if it has any edit.
    pub fn mended_sources(&self, size: Size) -> Vec<Source> {
        let paths = self.browser.entries.iter().map(|entry| entry.path.as_path());
        let paths = paths.filter(|&path| !self.session.mends_of(path).is_empty() || Some(path) == self.session.path());
        let source = |path| self.source_of(path, if Some(path) == self.session.path() { size } else { Size::Own });
        paths.map(source).filter(|source| !source.loader.edits.is_empty()).collect()
    }

    pub fn has_any_mends(&self) -> bool {
        self.browser.entries.iter().any(|entry| !self.session.mends_of(&entry.path).is_empty())
    }

    fn source_of(&self, path: &Path, size: Size) -> Source {
        let is_current = self.session.path() == Some(path);
        let kept = if is_current { self.kept() } else { None };
        let mut options = if is_current { self.session.wanted.clone() } else { self.session.options_for(path) };
        if kept.is_some() {
            Mend::new("", self.edits_for_hidden()).apply(&mut options);
        }
        let mut loader = options.loader;
        match size {
            Size::Own => {}
            Size::Height(height) => loader.edits.push(Edit::Height(height)),
            Size::Scale(factor) => loader.edits.push(Edit::Scale(factor)),
        }
        Source { path: path.to_owned(), loader, mends: self.session.mends_of(path).to_vec(), kept }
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
    /// How a model differs from the original that it was put back into.
    pub changes: Vec<String>,
    /// The textures that the export is without.
    pub missing: Vec<String>,
    /// What a game must be told: where the clips lie on a joined timeline, and the textures.
    pub ranges: Vec<String>,
    /// What the format could not hold, or holds in another way.
    pub losses: Vec<String>,
    /// The models that were written, with their mends.
    pub saved: Vec<(PathBuf, Vec<Mend>)>,
    pub spread: Option<Spread>,
}

impl Report {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    /// Whether the headline says all.
    pub fn is_brief(&self) -> bool {
        [&self.errors, &self.missing, &self.ranges, &self.changes, &self.losses].iter().all(|lines| lines.is_empty())
    }

    pub fn failed(error: &Error) -> Self {
        Self { errors: vec![sentence(error)], ..Self::new("Nothing was saved") }
    }
}
