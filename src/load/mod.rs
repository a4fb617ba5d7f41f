//! Runs the steps from a file to a model.

mod textures;

use std::path::{Path, PathBuf};

use crate::asset::Document;
use crate::asset::repair::{self, Repaired};
use crate::asset::units;
use crate::diagnostic::{Error, Result, Warning, Warnings};
use crate::files::CodePage;
use crate::formats::x::read::ReadBuffer;
#[cfg(feature = "images")]
use crate::images::{Cache, Search};
use crate::scene::build::{self, Textures};
use crate::scene::{AddedClips, Model};

/// Options for loading. [`Model::load`] is `Loader::new().load(path)`.
///
/// ```
/// let model = xplay::Loader::new().ticks_per_second(60.0).load("data/knight.x")?;
/// assert_eq!(model.clips()[0].ticks_per_second(), 60.0);
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    pub(crate) animations: Vec<PathBuf>,
    code_page: Option<String>,
    pub(crate) ticks_per_second: Option<f64>,
    scale: Option<f32>,
    #[cfg(feature = "images")]
    pub(crate) texture: Option<PathBuf>,
    #[cfg(feature = "images")]
    pub(crate) texture_dirs: Vec<PathBuf>,
    /// Set for a batch, whose models share folders and images. Otherwise each load sees the disk afresh.
    #[cfg(feature = "images")]
    pub(crate) cache: Option<std::sync::Arc<Cache>>,
}

/// A file after repair, with its textures.
pub(crate) struct Source {
    pub repaired: Repaired,
    pub textures: Textures,
    pub path: Option<PathBuf>,
    pub warnings: Warnings,
    pub added_clips: Vec<AddedClips>,
    pub added_warnings: Vec<Warning>,
}

impl Loader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the clips of another .x file after the model's own, bound by frame name. Loading fails if none of its
    /// tracks can be bound.
    pub fn animation(mut self, path: impl Into<PathBuf>) -> Self {
        self.animations.push(path.into());
        self
    }

    /// Reads names in this code page, such as `shift_jis` or `1251`, instead of guessing.
    pub fn code_page(mut self, name: impl Into<String>) -> Self {
        self.code_page = Some(name.into());
        self
    }

    /// Plays every clip at this rate, which must be above 0, instead of the file's.
    pub fn ticks_per_second(mut self, rate: f64) -> Self {
        self.ticks_per_second = Some(rate);
        self
    }

    /// Multiplies every length by `factor`, which must be above 0, to change the model's units.
    pub fn scale(mut self, factor: f32) -> Self {
        self.scale = Some(factor);
        self
    }

    /// Gives every material this texture. Loading fails if it cannot be read.
    #[cfg(feature = "images")]
    pub fn texture(mut self, path: impl Into<PathBuf>) -> Self {
        self.texture = Some(path.into());
        self
    }

    /// Adds a folder in which to look for textures, after the model's own folder and its two parents.
    #[cfg(feature = "images")]
    pub fn texture_dir(mut self, path: impl Into<PathBuf>) -> Self {
        self.texture_dirs.push(path.into());
        self
    }

    /// Loads a file in any of the four encodings. What can be repaired is in [`Model::warnings`], and is no error.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model> {
        self.open(path.as_ref()).map(Source::into_model)
    }

    /// Loads a file that is in memory. Textures are sought only in the folders that were added.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Model> {
        self.prepare(ReadBuffer::of(bytes), None).map(Source::into_model)
    }

    /// These options without the ones that are meant for one model alone.
    #[cfg(feature = "images")]
    pub(crate) fn for_props(&self) -> Self {
        Self { animations: Vec::new(), texture: None, ..self.clone() }
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Source> {
        self.prepare(ReadBuffer::open(path)?, Some(path)).map_err(|error| error.in_file(path))
    }

    fn prepare(&self, file: ReadBuffer<'_>, path: Option<&Path>) -> Result<Source> {
        let (document, warnings) = self.parse(file)?;
        self.repair(document, warnings, path)
    }

    pub(crate) fn parse(&self, file: ReadBuffer<'_>) -> Result<(Document, Warnings)> {
        for (value, what) in [(self.ticks_per_second, "ticks per second"), (self.scale.map(f64::from), "scale")] {
            if value.is_some_and(|value| !(value.is_normal() && value > 0.0)) {
                return Err(Error::argument(format!("the {what} must be a finite number above 0")));
            }
        }
        let (mut document, warnings) = crate::formats::x::read::read(file)?;
        if let Some(factor) = self.scale {
            units::scale(&mut document, factor);
        }
        Ok((document, warnings))
    }

    pub(crate) fn repair(&self, mut document: Document, mut warnings: Warnings, path: Option<&Path>) -> Result<Source> {
        let (page, textures) = self.textures(&mut document, path, &mut warnings)?;
        let mut repaired = repair::repair(document, page, &mut warnings)?;
        let (mut added_clips, mut added_warnings) = (Vec::new(), Vec::new());
        for path in &self.animations {
            let mut add = || {
                let (other, mut warnings) = self.parse(ReadBuffer::open(path)?)?;
                let page = self.code_pages(&other)?[0];
                added_clips.push(repaired.add_clips(other, page, path, &mut warnings)?);
                added_warnings.extend(warnings.finish(Some(path)));
                Ok(())
            };
            add().map_err(|error: Error| error.in_file(path))?;
        }
        if let Some(rate) = self.ticks_per_second {
            repaired.sets.iter_mut().for_each(|set| set.rate = rate);
        }
        Ok(Source { repaired, textures, path: path.map(Path::to_owned), warnings, added_clips, added_warnings })
    }

    fn code_pages(&self, document: &Document) -> Result<Vec<CodePage>> {
        match &self.code_page {
            Some(name) => Ok(vec![CodePage::named(name)?]),
            None => Ok(CodePage::candidates(&document.text_sample)),
        }
    }

    #[cfg(feature = "images")]
    fn textures(
        &self,
        document: &mut Document,
        path: Option<&Path>,
        warnings: &mut Warnings,
    ) -> Result<(CodePage, Textures)> {
        if let Some(missing) = self.texture_dirs.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::argument("there is no such folder of textures").in_file(missing));
        }
        let cache = self.cache.clone().unwrap_or_default();
        let search = Search::new(path, &self.texture_dirs, &cache);
        let page = textures::best_code_page(document, &self.code_pages(document)?, &search);
        let found = match &self.texture {
            Some(image) => textures::replaced(document, image)?,
            None => {
                let mut named = textures::named(document, page);
                textures::find(&mut named, document, page, &search, warnings);
                named
            }
        };
        textures::lighten_black_materials(document, &found, warnings);
        Ok((page, found))
    }

    #[cfg(not(feature = "images"))]
    fn textures(&self, document: &mut Document, _: Option<&Path>, _: &mut Warnings) -> Result<(CodePage, Textures)> {
        let page = self.code_pages(document)?[0];
        Ok((page, textures::named(document, page)))
    }
}

impl Source {
    pub fn into_model(mut self) -> Model {
        let mut scene = build::build(self.repaired, self.textures, &mut self.warnings);
        scene.origin.warnings = self.warnings.finish(self.path.as_deref());
        scene.origin.warnings.extend(self.added_warnings);
        (scene.origin.path, scene.origin.added_clips) = (self.path, self.added_clips);
        Model::new(scene)
    }
}

impl Model {
    /// Loads a .x file with the default options of [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// Loads a .x file that is in memory, without its textures.
    ///
    /// ```
    /// let model = xplay::Model::from_bytes(b"xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; }")?;
    /// assert_eq!(model.meshes()[0].triangles(), [[0, 1, 2]]);
    /// # Ok::<(), xplay::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Loader::new().load_bytes(bytes)
    }
}
