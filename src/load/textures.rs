//! Gives a model's textures their images.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::asset::{Asset, MaterialId, Texture, TextureId};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, quoted};
use crate::files::CodePage;
use crate::images::{Cache, ImageFile, Search};

#[derive(Clone, Debug, Default)]
pub(crate) struct TextureOptions {
    /// One image for every material.
    pub replacement: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub guess: bool,
    /// Old and new names.
    pub relinks: Vec<(String, String)>,
    pub color_key: Option<[u8; 3]>,
    pub nearest: bool,
    /// Set for a batch, whose models share folders and images. Otherwise each load sees the files afresh.
    pub cache: Option<Arc<Cache>>,
}

impl TextureOptions {
    /// Without the options that are meant for one model alone.
    pub fn for_props(&self) -> Self {
        Self { replacement: None, ..self.clone() }
    }

    #[cfg(feature = "cli")]
    pub fn shared_by_batch(&self) -> Self {
        Self { cache: Some(Arc::default()), ..self.clone() }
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

    /// Gives a model that names no texture the image that has the model's own name.
    pub fn guess_textures(mut self, guess: bool) -> Self {
        self.textures.guess = guess;
        self
    }

    /// Changes a texture's name from `old` to `new` before it is sought.
    pub fn relink(mut self, old: impl Into<String>, new: impl Into<String>) -> Self {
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
    let search = Search::new(&*loader.files, model, &loader.textures.folders, &cache);
    let missing = |page: &&CodePage| {
        names.iter().filter(|name| !name.is_ascii() && search.find(&page.decode(name), **page).is_none()).count()
    };
    *pages.iter().min_by_key(missing).unwrap_or(&CodePage::UTF_8)
}

/// Finds the textures that have no image yet, and applies the options to all.
pub(super) fn find(loader: &Loader, asset: &mut Asset, warnings: &mut Warnings) -> Result<()> {
    let options = &loader.textures;
    if let Some(missing) = options.folders.iter().find(|folder| !loader.files.is_folder(folder)) {
        return Err(Error::argument("there is no such folder of textures").in_file(missing));
    }
    if let Some(path) = &options.replacement {
        let file = ImageFile::new(loader.files.read(path)?).map_err(|error| error.in_file(path))?;
        let texture = Texture::named(path.to_string_lossy());
        give_to_all(asset, Texture { path: Some(path.clone()), file: Some(Arc::new(file)), ..texture });
    }
    let cache = options.cache.clone().unwrap_or_default();
    let search = Search::new(&*loader.files, asset.origin.path.as_deref(), &options.folders, &cache);
    for texture in &mut asset.textures {
        let name = quoted(&texture.name);
        match texture.file.is_none().then(|| search.load(&texture.name, asset.origin.code_page)) {
            Some(Some(Ok((path, file)))) => {
                texture.path = Some(path);
                texture.file = Some(file);
            }
            Some(Some(Err(error))) => {
                let message = format!("texture {name} cannot be used: {error}; drawn without it");
                warnings.add_apart(WarningCode::TextureUnreadable, texture.at, 1, message);
            }
            Some(None) if !texture.optional => {
                let message = format!("texture {name} is not in {}; drawn without it", search.places());
                warnings.add_apart(WarningCode::TextureNotFound, texture.at, 1, message);
            }
            _ => {}
        }
        texture.nearest |= options.nearest;
        if let (Some(key), Some(file)) = (options.color_key, &mut texture.file) {
            *file = Arc::new(file.with_color_key(key));
        }
    }
    Ok(())
}

fn give_to_all(asset: &mut Asset, texture: Texture) {
    let id = TextureId::new(asset.textures.len());
    asset.textures.push(texture);
    asset.give_default_materials();
    for material in 0..asset.materials.len() {
        asset.set_color_map(MaterialId::new(material), id);
    }
    asset.drop_unused_textures();
}
