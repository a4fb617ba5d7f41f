//! Gives a model's textures their images.

mod assign;
mod locate;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::asset::Asset;
use crate::diagnostic::{Error, Result, WarningCode, Warnings, quoted};
use crate::files::{CodePage, Files};
use crate::images::{Cache, Purpose, Search};

#[derive(Clone, Debug, Default)]
pub(crate) struct TextureOptions {
    /// One image for every material.
    pub replacement: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub guess: bool,
    /// Each texture's name in the file, with the image that takes its place.
    pub relinks: Vec<(String, PathBuf)>,
    pub color_key: Option<[u8; 3]>,
    pub nearest: bool,
    pub purpose: Purpose,
    /// A relink that fits no texture may be meant for another model.
    pub is_one_of_many: bool,
    /// Set for a batch, whose models share folders and images. Otherwise each load sees the files afresh.
    pub cache: Option<Arc<Cache>>,
}

impl TextureOptions {
    /// Without the options that are meant for one model alone.
    pub fn for_props(&self) -> Self {
        Self { replacement: None, is_one_of_many: true, ..self.clone() }
    }

    pub fn shared_by_batch(&self, models: usize) -> Self {
        Self { cache: Some(self.cache.clone().unwrap_or_default()), is_one_of_many: models > 1, ..self.clone() }
    }

    pub fn search<'a>(
        &'a self,
        files: &'a dyn Files,
        cache: &'a Cache,
        model: Option<&'a Path>,
        page: CodePage,
    ) -> Search<'a> {
        let mut search = Search::new(files, model, &self.folders, cache);
        search.page = page;
        search.color_key = self.color_key;
        search.purpose = self.purpose;
        search
    }
}

impl Loader {
    /// Gives every material this texture. Loading fails if it cannot be read.
    pub fn texture(mut self, path: impl Into<PathBuf>) -> Self {
        self.textures.replacement = Some(path.into());
        self
    }

    /// Adds a folder in and below which to look for textures.
    pub fn texture_dir(mut self, path: impl Into<PathBuf>) -> Self {
        self.textures.folders.push(path.into());
        self
    }

    /// Gives each mesh that has texture coordinates and no texture the image that has the model's own name.
    pub fn guess_textures(mut self, guess: bool) -> Self {
        self.textures.guess = guess;
        self
    }

    /// Uses the image `new` for the texture that the file calls `old`. The folders and letter case of `old` may be
    /// left out. Loading fails if the image cannot be read.
    pub fn relink(mut self, old: impl Into<String>, new: impl Into<PathBuf>) -> Self {
        self.textures.relinks.push((old.into(), new.into()));
        self
    }

    /// Makes the pixels of textures clear where they have this red, green and blue.
    pub fn color_key(mut self, color: [u8; 3]) -> Self {
        self.textures.color_key = Some(color);
        self
    }

    /// Draws and exports textures without smoothing.
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.textures.nearest = nearest;
        self
    }
}

/// The first of `pages` under which the most of `names` are found.
pub(super) fn best_code_page(loader: &Loader, model: Option<&Path>, names: &[&[u8]], pages: &[CodePage]) -> CodePage {
    let cache = loader.textures.cache.clone().unwrap_or_default();
    let mut best = (usize::MAX, CodePage::UTF_8);
    for &page in pages {
        let search = loader.textures.search(&*loader.files, &cache, model, page);
        let is_missing = |name: &[u8]| !name.is_ascii() && search.each_candidate(&page.decode(name), Some).is_none();
        match names.iter().filter(|name| is_missing(name)).count() {
            0 => return page,
            missing if missing < best.0 => best = (missing, page),
            _ => {}
        }
    }
    best.1
}

/// Finds the textures that have no image yet, and applies the options to all.
pub(super) fn find(loader: &Loader, asset: &mut Asset, warnings: &mut Warnings) -> Result<()> {
    let options = &loader.textures;
    if let Some(missing) = options.folders.iter().find(|folder| !loader.files.is_folder(folder)) {
        return Err(Error::argument("there is no such folder of textures").in_file(missing));
    }
    let cache = options.cache.clone().unwrap_or_default();
    let model = asset.origin.path.clone();
    let search = options.search(&*loader.files, &cache, model.as_deref(), asset.origin.code_page);
    if let Some(name) = model.as_deref().and_then(|model| loader.files.unsafe_name(model)) {
        let message = format!("its name in the archive, {}, is unsafe for a file; read under this one", quoted(&name));
        warnings.add_apart(WarningCode::ArchiveMember, None, 1, message);
    }
    if let Some(key) = options.color_key {
        for file in asset.textures.iter_mut().filter_map(|texture| texture.file.as_mut()) {
            *file = Arc::new(file.with_color_key(key));
        }
    }
    assign::relink(asset, options, &search, warnings)?;
    match &options.replacement {
        Some(image) => assign::replace_all(asset, image, &search)?,
        None => assign::guess(asset, options.guess, &search),
    }
    locate::all(asset, &search, warnings)?;
    for texture in &mut asset.textures {
        texture.nearest |= options.nearest;
    }
    Ok(())
}
