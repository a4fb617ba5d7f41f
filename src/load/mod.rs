//! Runs the steps from a file to an asset: read, repair, find textures, edit.

mod apply;
mod first_read;
#[cfg(feature = "export")]
mod mends;
#[cfg(feature = "images")]
pub(crate) mod textures;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::asset::{Asset, guess};
use crate::diagnostic::{Result, Warnings};
use crate::edit::Edit;
use crate::files::{self, CodePage, Files, MemoryFiles};
use crate::formats::x::read::ReadBuffer;
use crate::formats::{ReadRequest, table};
use crate::scene::Model;
pub(crate) use first_read::FirstRead;

/// Where to load from, and a list of edits to make. [`Model::load`] is `Loader::new().load(path)`.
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
    pub(crate) code_page: Option<String>,
    pub(crate) edits: Vec<Edit>,
    pub(crate) first_read: Weak<FirstRead>,
    #[cfg(feature = "export")]
    pub(crate) mends: Option<Arc<crate::mends::Mends>>,
    #[cfg(feature = "images")]
    pub(crate) textures: textures::TextureOptions,
}

impl Default for Loader {
    fn default() -> Self {
        Self::reading(files::disk())
    }
}

/// The order of the edits that have a method of [`Loader`], whichever is called first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Reading,
    Textures,
    AddingClips,
    Rate,
    Later,
}

impl Stage {
    fn of(edit: &Edit) -> Self {
        use Edit::*;
        match edit {
            Salvage => Self::Reading,
            TextureFolder(_) | Relink(_) | Texture(_) | GuessTextures | Skin(_) | ColorKey(_) | Nearest => {
                Self::Textures
            }
            AddClips(_) | Retarget { .. } => Self::AddingClips,
            TicksPerSecond(_) => Self::Rate,
            _ => Self::Later,
        }
    }
}

impl Loader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn reading(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            code_page: None,
            edits: Vec::new(),
            first_read: Weak::new(),
            #[cfg(feature = "export")]
            mends: None,
            #[cfg(feature = "images")]
            textures: Default::default(),
        }
    }

    /// Takes every path to mean one of these files, and leaves the disk alone.
    pub fn files(mut self, files: &(impl Files + Clone + 'static)) -> Self {
        self.files = files::with_archives(files.clone());
        self
    }

    /// Adds the clips of another file after the model's own, bound by frame name. Loading fails if none of its
    /// tracks can be bound.
    pub fn animation(self, path: impl Into<PathBuf>) -> Self {
        self.edit_in_its_stage(Edit::AddClips(path.into().into()))
    }

    /// Reads names in this code page, such as `shift_jis` or `1251`, instead of guessing. A .x file is written in it too.
    pub fn code_page(mut self, name: impl Into<String>) -> Self {
        self.code_page = Some(name.into());
        self
    }

    /// Plays every clip at this rate, which must be above 0, instead of the file's.
    pub fn ticks_per_second(self, rate: f64) -> Self {
        self.edit_in_its_stage(Edit::TicksPerSecond(rate))
    }

    /// Keeps the whole objects before the place where a .x file is cut off or damaged, with a warning.
    pub fn salvage(self, salvage: bool) -> Self {
        self.switch(Edit::Salvage, salvage)
    }

    /// Makes this edit to what is loaded, after the edits that were given before it.
    pub fn edit(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    pub(crate) fn edit_in_its_stage(mut self, edit: Edit) -> Self {
        let place = self.edits.iter().position(|other| Stage::of(other) > Stage::of(&edit));
        self.edits.insert(place.unwrap_or(self.edits.len()), edit);
        self
    }

    pub(crate) fn edit_after_textures(mut self, edit: Edit) -> Self {
        let place = self.edits.iter().take_while(|other| Stage::of(other) <= Stage::Textures).count();
        self.edits.insert(place, edit);
        self
    }

    fn switch(mut self, edit: Edit, on: bool) -> Self {
        self.edits.retain(|other| *other != edit);
        if on { self.edit_in_its_stage(edit) } else { self }
    }

    /// Loads a model to play it. What can be repaired is in [`Model::warnings`], and is no error.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model> {
        self.load_asset(path).map(Asset::into_model)
    }

    /// Loads a file that is in memory. Textures are sought only in the folders that were added.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Model> {
        self.load_asset_bytes(bytes).map(Asset::into_model)
    }

    /// Loads a model to edit or save it.
    pub fn load_asset(&self, path: impl AsRef<Path>) -> Result<Asset> {
        let path = path.as_ref();
        #[cfg(feature = "export")]
        if let Some(mends) = &self.mends {
            return self.load_mended(mends, path);
        }
        self.read_file(path).and_then(|read| self.complete(read, Some(path))).map_err(|error| error.in_file(path))
    }

    /// As [`Loader::load_bytes`], to edit or save the model.
    pub fn load_asset_bytes(&self, bytes: &[u8]) -> Result<Asset> {
        self.read(ReadBuffer::of(bytes), None)
    }

    /// These options without the edits that are meant for one model alone.
    pub(crate) fn for_props(&self) -> Self {
        let mut loader = self.clone();
        loader.edits.retain(|edit| match Stage::of(edit) {
            Stage::Reading | Stage::Rate => true,
            Stage::Textures => !matches!(edit, Edit::Texture(_) | Edit::Skin(_)),
            Stage::AddingClips | Stage::Later => false,
        });
        #[cfg(feature = "images")]
        {
            loader.textures.is_one_of_many = true;
        }
        loader
    }

    pub(crate) fn open(&self, path: &Path) -> Result<ReadBuffer<'static>> {
        self.files.open(path).map(ReadBuffer::streaming)
    }

    pub(crate) fn read(&self, file: ReadBuffer<'_>, path: Option<&Path>) -> Result<Asset> {
        self.complete(self.request(path, false, |request| table::read(file, request))?, path)
    }

    fn complete(&self, (mut asset, mut warnings): (Asset, Warnings), path: Option<&Path>) -> Result<Asset> {
        self.find_textures(&mut asset, path, &mut warnings)?;
        asset.add_warnings(warnings);
        for edit in &self.edits[self.first_search().len()..] {
            self.apply_in_place(&mut asset, edit)?;
        }
        Ok(asset)
    }

    /// Gives `read` what a reader is told.
    pub(crate) fn request<T>(
        &self,
        path: Option<&Path>,
        only_clips: bool,
        read: impl FnOnce(&ReadRequest<'_>) -> Result<T>,
    ) -> Result<T> {
        read(&ReadRequest {
            files: &*self.files,
            path,
            code_page: self.code_page.as_deref().map(CodePage::named).transpose()?,
            salvage: self.edits.contains(&Edit::Salvage),
            only_clips,
            #[cfg(feature = "images")]
            best_code_page: &|names, pages| textures::best_code_page(self, path, names, pages),
            #[cfg(not(feature = "images"))]
            best_code_page: &|_, pages| pages[0],
        })
    }

    /// The edits at the start of the list that one search for textures can make together. An edit that chooses images
    /// may build on an earlier one, and so needs a search of its own.
    pub(crate) fn first_search(&self) -> &[Edit] {
        let mut choices = 0;
        let fits = |edit: &&Edit| {
            choices += usize::from(matches!(edit, Edit::Relink(_) | Edit::Texture(_) | Edit::Skin(_)));
            Stage::of(edit) <= Stage::Textures && choices <= 1
        };
        &self.edits[..self.edits.iter().take_while(fits).count()]
    }

    /// For an asset that has just been read from `path`. Also makes the guesses about looks.
    pub(crate) fn find_textures(&self, asset: &mut Asset, path: Option<&Path>, warnings: &mut Warnings) -> Result<()> {
        asset.origin.path = path.map(Path::to_owned);
        asset.origin.files = Some(self.files.clone());
        #[cfg(feature = "images")]
        textures::find(self, self.first_search(), asset, warnings)?;
        guess::guess_looks(asset, warnings);
        Ok(())
    }

    /// Whether a file has clips and nothing to draw.
    pub(crate) fn holds_only_clips(&self, path: &Path) -> bool {
        let is_kept = self.first_read.strong_count() > 0;
        if is_kept && self.read_file(path).is_ok_and(|(asset, _)| asset.origin.triangles > 0) {
            return false;
        }
        self.load_clips(path).is_ok_and(|asset| !asset.clips.is_empty() && asset.origin.triangles == 0)
    }

    /// A model whose clips are for another, without its textures.
    pub(crate) fn load_clips(&self, path: &Path) -> Result<Asset> {
        let read = self.request(Some(path), true, |request| table::read(self.open(path)?, request));
        let (mut asset, warnings) = read.map_err(|error| error.in_file(path))?;
        asset.origin.path = Some(path.to_owned());
        asset.add_warnings(warnings);
        Ok(asset)
    }
}

impl Asset {
    /// Loads a model with the default options of [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load_asset(path)
    }

    /// Loads a file that is in memory, without the textures that lie outside it. Its edits never read the disk.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Loader::new().files(&MemoryFiles::new()).load_asset_bytes(bytes)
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
