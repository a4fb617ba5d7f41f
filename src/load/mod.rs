//! Runs the steps from a file to an asset: read, repair, find textures, add clips, edit.

mod foreign;
#[cfg(feature = "images")]
mod textures;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::asset::edit::{self, Edit};
use crate::asset::repair::{self, LooseClip};
use crate::asset::{Asset, Document, SourceFormat, guess, surfaces};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};
use crate::files::{self, CodePage, Files, MemoryFiles};
use crate::formats::x::read::{self as x, ReadBuffer, ReadOptions};
use crate::scene::Model;

/// Options for loading. [`Model::load`] is `Loader::new().load(path)`.
///
/// ```
/// let model = xplay::Loader::new().ticks_per_second(60.0).load("data/knight.x")?;
/// assert_eq!(model.clips()[0].ticks_per_second(), 60.0);
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) animations: Vec<PathBuf>,
    pub(crate) code_page: Option<String>,
    pub(crate) ticks_per_second: Option<f64>,
    pub(crate) scale: Option<f32>,
    pub(crate) salvage: bool,
    pub(crate) edits: Vec<Edit>,
    #[cfg(feature = "images")]
    pub(crate) textures: textures::TextureOptions,
}

impl Default for Loader {
    fn default() -> Self {
        Self {
            files: files::disk(),
            animations: Vec::new(),
            code_page: None,
            ticks_per_second: None,
            scale: None,
            salvage: false,
            edits: Vec::new(),
            #[cfg(feature = "images")]
            textures: Default::default(),
        }
    }
}

impl Loader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes every path to mean one of these files, and leaves the disk alone.
    pub fn files(mut self, files: &MemoryFiles) -> Self {
        self.files = files::in_memory(files);
        self
    }

    /// Adds the clips of another file after the model's own, bound by frame name. Loading fails if none of its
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

    /// Keeps the whole objects before the place where a .x file is cut off or damaged, with a warning.
    pub fn salvage(mut self, salvage: bool) -> Self {
        self.salvage = salvage;
        self
    }

    /// Makes this edit to what is loaded, after the edits that were given before it.
    pub fn edit(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// Loads a model to play it. What can be repaired is in [`Model::warnings`], and is no error.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model> {
        self.load_asset(path).map(Asset::into_model)
    }

    /// Loads a file that is in memory. Textures are sought only in the folders that were added.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Model> {
        self.read(ReadBuffer::of(bytes), None).map(Asset::into_model)
    }

    /// Loads a model to edit or save it.
    pub fn load_asset(&self, path: impl AsRef<Path>) -> Result<Asset> {
        let path = path.as_ref();
        self.read(self.open(path)?, Some(path)).map_err(|error| error.in_file(path))
    }

    /// Makes an edit to an asset that is loaded already. A prop is loaded with these options. After an error the
    /// asset is as it was.
    pub fn apply(&self, asset: &mut Asset, edit: &Edit) -> Result<()> {
        edit::apply(asset, edit, |path| self.for_props().load_asset(path))
    }

    /// These options without the ones that are meant for one model alone.
    pub(crate) fn for_props(&self) -> Self {
        Self {
            animations: Vec::new(),
            edits: Vec::new(),
            #[cfg(feature = "images")]
            textures: self.textures.for_props(),
            ..self.clone()
        }
    }

    pub(crate) fn open(&self, path: &Path) -> Result<ReadBuffer<'static>> {
        self.files.open(path).map(ReadBuffer::streaming)
    }

    pub(crate) fn read(&self, mut file: ReadBuffer<'_>, path: Option<&Path>) -> Result<Asset> {
        if self.ticks_per_second.is_some_and(|rate| !(rate.is_normal() && rate > 0.0)) {
            return Err(Error::argument("the ticks per second must be a finite number above 0"));
        }
        let (mut asset, mut warnings) = match foreign::format_of(&mut file, path) {
            SourceFormat::X => {
                let (document, mut warnings) = self.parse(file, path)?;
                let mut asset = resolve(document, &mut warnings)?;
                repair::turn_inward_normals(&mut asset, &mut warnings);
                (asset, warnings)
            }
            format => foreign::read(self, format, file, path)?,
        };
        self.dress(&mut asset, path, &mut warnings)?;
        asset.add_warnings(warnings);
        for path in &self.animations {
            self.add_clips_at(&mut asset, path).map_err(|error| error.in_file(path))?;
        }
        for clip in &mut asset.clips {
            clip.rate = self.ticks_per_second.unwrap_or(clip.rate);
        }
        for edit in self.scale.map(Edit::Scale).iter().chain(&self.edits) {
            self.apply(&mut asset, edit)?;
        }
        Ok(asset)
    }

    /// Reads a .x file, and chooses its code page.
    pub(crate) fn parse(&self, file: ReadBuffer<'_>, path: Option<&Path>) -> Result<(Document, Warnings)> {
        let code_page = self.code_page.as_deref().map(CodePage::named).transpose()?;
        let (document, warnings) = x::read(file, ReadOptions { code_page, salvage: self.salvage })?;
        document.code_page.get_or_init(|| code_page.unwrap_or_else(|| self.guess_code_page(&document, path)));
        Ok((document, warnings))
    }

    #[cfg_attr(not(feature = "images"), expect(unused_variables))]
    fn guess_code_page(&self, document: &Document, path: Option<&Path>) -> CodePage {
        let mut pages = CodePage::candidates(&document.text_sample);
        if document.has_wide_letters {
            pages.sort_by_key(|page| !(page.is_chinese() && page.reads(&document.text_sample)));
        }
        #[cfg(feature = "images")]
        if pages.len() > 1 {
            let names: Vec<&[u8]> = document.materials.iter().filter_map(surfaces::color_name).collect();
            return textures::best_code_page(self, path, &names, &pages);
        }
        pages[0]
    }

    /// Finds the textures, and makes the guesses about looks.
    pub(crate) fn dress(&self, asset: &mut Asset, path: Option<&Path>, warnings: &mut Warnings) -> Result<()> {
        asset.origin.path = path.map(Path::to_owned);
        #[cfg(feature = "images")]
        textures::find(self, asset, warnings)?;
        if asset.origin.format == SourceFormat::X {
            guess::guess_looks(asset, warnings);
        }
        Ok(())
    }

    /// In a folder, the files that have no clips or none that fit are passed over, and so is the model itself.
    fn add_clips_at(&self, asset: &mut Asset, path: &Path) -> Result<()> {
        if !self.files.is_folder(path) {
            return self.add_clips(asset, path);
        }
        let mut paths: Vec<PathBuf> = self.files.list(path)?.iter().map(|entry| path.join(&entry.name)).collect();
        paths.retain(|path| SourceFormat::of(path).is_some() && self.files.is_file(path));
        files::sort_naturally(&mut paths);
        let before = asset.origin.added_clips.len();
        for path in &paths {
            if asset.origin.path.as_deref().is_some_and(|own| files::is_same(own, path)) {
                continue;
            }
            match self.add_clips(asset, path) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.in_file(path)),
                _ => {}
            }
        }
        if asset.origin.added_clips.len() == before {
            return Err(Error::new(ErrorKind::NotFound, "no file in this folder has clips for the model's frames"));
        }
        Ok(())
    }

    fn add_clips(&self, asset: &mut Asset, path: &Path) -> Result<()> {
        let mut file = self.open(path)?;
        let (clips, mut warnings) = match foreign::format_of(&mut file, Some(path)) {
            SourceFormat::X => {
                let (document, mut warnings) = self.parse(file, None)?;
                let first_rate = document.first_rate.map(|rate| rate.value);
                (LooseClip::of_sets(document.sets, first_rate, &mut warnings), warnings)
            }
            format => (LooseClip::of_asset(foreign::read(self, format, file, Some(path))?.0), Warnings::default()),
        };
        repair::add_clips(asset, clips, path, &mut warnings)?;
        asset.origin.warnings.extend(warnings.finish(Some(path)));
        Ok(())
    }

    /// Whether a file has clips and nothing to draw.
    pub(crate) fn holds_only_clips(&self, path: &Path) -> bool {
        let plain = Self { files: self.files.clone(), ..Self::new() };
        plain.load_asset(path).is_ok_and(|asset| !asset.clips.is_empty() && asset.origin.triangles == 0)
    }
}

pub(crate) fn resolve(document: Document, warnings: &mut Warnings) -> Result<Asset> {
    let mut asset = repair::resolve(document, warnings)?;
    surfaces::read_surfaces(&mut asset);
    Ok(asset)
}

impl Asset {
    /// Makes an edit. A prop is loaded with the default options; [`Loader::apply`] takes others. After an error the
    /// asset is as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        Loader::new().apply(self, edit)
    }
}

impl Model {
    /// Loads a model with the default options of [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// Loads a file that is in memory, without the textures that lie outside it.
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
