//! Gives a model's textures their images.

mod assign;
mod definitions;
mod locate;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::asset::{Asset, Origin, guess};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, quoted};
use crate::edit::Edit;
use crate::files::CodePage;
use crate::games::Definitions;
use crate::images::{Cache, Purpose, Search};
use crate::scene::Model;

/// How a loader's searches are run.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextureOptions {
    pub purpose: Purpose,
    /// A relink that fits no texture may be meant for another model.
    pub is_one_of_many: bool,
    pub ignores_definitions: bool,
    /// Set for a batch, whose models share folders and images. Otherwise each load sees the files afresh.
    pub cache: Option<Arc<Cache>>,
    /// Set likewise.
    pub definitions: Option<Arc<Definitions>>,
    /// The folders that the user gave as a whole.
    pub collections: Arc<Vec<PathBuf>>,
}

impl TextureOptions {
    pub fn shared_by_batch(&self, models: usize) -> Self {
        Self {
            cache: Some(self.cache.clone().unwrap_or_default()),
            definitions: Some(self.definitions.clone().unwrap_or_default()),
            is_one_of_many: models > 1,
            ..self.clone()
        }
    }
}

/// What some edits ask of one search.
#[derive(Default)]
pub(crate) struct Choices {
    /// One image for every material.
    pub replacement: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub guess: bool,
    pub skin: Option<String>,
    /// Each texture's name in the file, with the image that takes its place.
    pub relinks: Vec<(String, PathBuf)>,
    pub color_key: Option<[u8; 3]>,
    pub nearest: bool,
}

impl Choices {
    pub fn of(edits: &[Edit]) -> Self {
        let mut choices = Self::default();
        for edit in edits {
            match edit {
                Edit::TextureFolder(folder) => choices.folders.push(folder.clone()),
                Edit::Relink(links) => choices.relinks.extend_from_slice(links),
                Edit::Texture(image) => choices.replacement = Some(image.clone()),
                Edit::Skin(name) => choices.skin = Some(name.clone()),
                Edit::GuessTextures => choices.guess = true,
                Edit::ColorKey(color) => choices.color_key = Some(*color),
                Edit::Nearest => choices.nearest = true,
                _ => {}
            }
        }
        choices
    }

    pub fn search<'a>(
        &'a self,
        loader: &'a Loader,
        cache: &'a Cache,
        model: Option<&'a Path>,
        page: CodePage,
    ) -> Search<'a> {
        let mut search = Search::new(&*loader.files, model, &self.folders, cache);
        search.page = page;
        search.color_key = self.color_key;
        search.purpose = loader.textures.purpose;
        search.collections = &loader.textures.collections;
        search
    }
}

impl Loader {
    /// Gives every material this texture. Loading fails if it cannot be read.
    pub fn texture(self, path: impl Into<PathBuf>) -> Self {
        self.edit_in_its_stage(Edit::Texture(path.into()))
    }

    /// Adds a folder in and below which to look for textures.
    pub fn texture_dir(self, path: impl Into<PathBuf>) -> Self {
        self.edit_in_its_stage(Edit::TextureFolder(path.into()))
    }

    /// Says that all in this folder belongs together, as a game does. A model in it may then take a texture from any
    /// folder there, where it would otherwise need a reason besides the image's name.
    pub fn collection(mut self, folder: impl Into<PathBuf>) -> Self {
        Arc::make_mut(&mut self.textures.collections).push(folder.into());
        self
    }

    /// Whether a model wears what its game's definition files say. It does by default.
    pub fn definitions(mut self, read: bool) -> Self {
        self.textures.ignores_definitions = !read;
        self
    }

    /// Gives the image that has the model's own name to each mesh that has texture coordinates and shows no texture.
    pub fn guess_textures(self, guess: bool) -> Self {
        self.switch(Edit::GuessTextures, guess)
    }

    /// Uses the image `new` for the texture that the file calls `old`. The folders and letter case of `old` may be
    /// left out. Loading fails if the image cannot be read.
    pub fn relink(mut self, old: impl Into<String>, new: impl Into<PathBuf>) -> Self {
        let link = (old.into(), new.into());
        let searched = self.first_search().len();
        for edit in &mut self.edits[..searched] {
            if let Edit::Relink(links) = edit {
                links.push(link);
                return self;
            }
        }
        self.edit_in_its_stage(Edit::Relink(vec![link]))
    }

    /// Makes the pixels of textures clear where they have this red, green and blue.
    pub fn color_key(self, color: [u8; 3]) -> Self {
        self.edit_in_its_stage(Edit::ColorKey(color))
    }

    /// Draws and exports textures without smoothing.
    pub fn nearest(self, nearest: bool) -> Self {
        self.switch(Edit::Nearest, nearest)
    }

    /// A few images that the missing texture `name` of `model` may be a mistake for, the likeliest first.
    pub fn near_matches(&self, model: &Model, name: &str) -> Vec<PathBuf> {
        self.near_matches_of(&model.scene.origin, &[name]).concat()
    }

    /// A list for each of `names`.
    pub(crate) fn near_matches_of(&self, origin: &Origin, names: &[&str]) -> Vec<Vec<PathBuf>> {
        let cache = self.textures.cache.clone().unwrap_or_default();
        let choices = Choices { folders: origin.texture_folders.clone(), ..Choices::default() };
        let search = choices.search(self, &cache, origin.path.as_deref(), origin.code_page);
        let offers = |name: &&str| {
            let mut images = search.near_matches(name);
            images.extend(origin.namesake_image.clone().filter(|namesake| !images.contains(namesake)));
            images
        };
        names.iter().map(offers).collect()
    }
}

/// The first of `pages` under which the most of `names` are found.
pub(super) fn best_code_page(loader: &Loader, model: Option<&Path>, names: &[&[u8]], pages: &[CodePage]) -> CodePage {
    let cache = loader.textures.cache.clone().unwrap_or_default();
    let choices = Choices::of(&loader.edits);
    let mut best = (usize::MAX, CodePage::UTF_8);
    for &page in pages {
        let search = choices.search(loader, &cache, model, page);
        let is_missing = |name: &[u8]| !name.is_ascii() && search.each_candidate(&page.decode(name), Some).is_none();
        match names.iter().filter(|name| is_missing(name)).count() {
            0 => return page,
            missing if missing < best.0 => best = (missing, page),
            _ => {}
        }
    }
    best.1
}

/// Makes an edit to the textures of an asset that is loaded already, and says anew what is missing.
pub(super) fn find_again(loader: &Loader, edit: &Edit, asset: &mut Asset) -> Result<()> {
    let mut warnings = Warnings::default();
    search_with(loader, std::slice::from_ref(edit), None, asset, &mut warnings)?;
    guess::guess_looks(asset, &mut warnings);
    let subjects: Vec<String> = asset
        .textures
        .iter()
        .filter(|texture| !texture.optional)
        .map(|texture| format!("texture {} ", quoted(&texture.name)))
        .collect();
    asset.origin.warnings.retain(|warning| {
        use WarningCode::*;
        match warning.code() {
            TextureNotFound | InvisibleTexture | AnimatedImage | ZeroAlpha | BlackDiffuse => false,
            TextureUnreadable | OutOfReach => !warning.message().starts_with("texture "),
            TextureElsewhere => subjects.iter().any(|subject| warning.message().starts_with(subject)),
            ArchiveMember => false,
            _ => true,
        }
    });
    asset.add_warnings(warnings);
    Ok(())
}

/// For an asset that has just been read.
pub(super) fn find(loader: &Loader, edits: &[Edit], asset: &mut Asset, warnings: &mut Warnings) -> Result<()> {
    let options = &loader.textures;
    let definitions = (!options.ignores_definitions).then(|| options.definitions.clone().unwrap_or_default());
    search_with(loader, edits, definitions.as_deref(), asset, warnings)
}

/// Finds the textures that have no image yet, and makes `edits` to all.
fn search_with(
    loader: &Loader,
    edits: &[Edit],
    definitions: Option<&Definitions>,
    asset: &mut Asset,
    warnings: &mut Warnings,
) -> Result<()> {
    let mut options = Choices::of(edits);
    if let Some(missing) = options.folders.iter().find(|folder| !loader.files.is_folder(folder)) {
        return Err(Error::argument("there is no such folder of textures").in_file(missing));
    }
    let new_color_key = options.color_key;
    asset.origin.texture_folders.append(&mut options.folders);
    asset.origin.color_key = new_color_key.or(asset.origin.color_key);
    options.folders.clone_from(&asset.origin.texture_folders);
    options.color_key = asset.origin.color_key;
    let cache = loader.textures.cache.clone().unwrap_or_default();
    let model = asset.origin.path.clone();
    let search = options.search(loader, &cache, model.as_deref(), asset.origin.code_page);
    if let Some(name) = model.as_deref().and_then(|model| loader.files.unsafe_name(model)) {
        let message = format!("its name in the archive, {}, is unsafe for a file; read under this one", quoted(&name));
        warnings.add_apart(WarningCode::ArchiveMember, None, 1, message);
    }
    if let Some(key) = new_color_key {
        for file in asset.textures.iter_mut().filter_map(|texture| texture.file.as_mut()) {
            *file = Arc::new(file.with_color_key(key));
        }
    }
    if let Some(definitions) = definitions {
        definitions::give_game_textures(asset, definitions, &search, warnings);
    }
    let is_one_of_many = loader.textures.is_one_of_many;
    if let Some(skin) = &options.skin {
        definitions::wear_skin(asset, skin, is_one_of_many, &search)?;
    }
    assign::relink(asset, &options.relinks, is_one_of_many, &search, warnings)?;
    let is_in_batch = is_one_of_many && loader.textures.cache.is_some();
    match &options.replacement {
        Some(image) => assign::replace_all(asset, image, &search)?,
        None => assign::guess(asset, options.guess, options.guess || is_in_batch, &search),
    }
    locate::all(asset, &search, warnings)?;
    for texture in &mut asset.textures {
        texture.nearest |= options.nearest;
    }
    crate::asset::bake::bake_maps(asset, warnings);
    Ok(())
}
