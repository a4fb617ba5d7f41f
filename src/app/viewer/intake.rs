//! What files mean that were dropped or chosen together.

use std::path::{Path, PathBuf};

use super::browser::Listing;
use super::file_use::MODELS;
use super::mend::{Mend, last_part, missing_textures};
use super::trial::retarget_foreign_clips;
use crate::app::playback::{KeptAssets, PlaybackOptions, Sprites, Subject, TimeOptions};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::edit::Edit;
use crate::files::{Files, folder_of, has_extension, list_folder, list_tree, sort_naturally};
use crate::images;
use crate::load::Loader;
use crate::scene::Model;

const OTHER_ARCHIVES: &[&str] = &["rar", "7z", "lzh", "lha", "cab", "tar", "gz", "tgz", "xz", "bz2"];
/// How many models of a collection are loaded in search of one with a mesh.
const MOST_TRIED: usize = 200;

pub(super) enum Meaning {
    Models(Opening),
    Mend(Mend),
    Sprites(Box<PlaybackOptions>),
}

pub(super) struct Opening {
    /// The first model or folder that the user gave.
    pub given: PathBuf,
    pub first: PathBuf,
    pub listing: Listing,
    clips: Vec<PathBuf>,
    images: Vec<PathBuf>,
    image_folders: Vec<PathBuf>,
}

/// `model` is on the screen, and `selected` names the texture of its selected surface.
pub(super) fn meaning(
    paths: &[PathBuf],
    wanted: &PlaybackOptions,
    model: &Model,
    selected: Option<&str>,
) -> Result<Meaning> {
    let loader = &wanted.loader;
    let files = &*loader.files;
    let mut strays = paths.to_vec();
    sort_naturally(&mut strays);
    let mut take = |test: &dyn Fn(&Path) -> bool| strays.extract_if(.., |path| test(path)).collect::<Vec<_>>();
    let image_folders = take(&|path| holds_only_images(files, path));
    let mut models = take(&|path| files.is_folder(path) || has_extension(path, &MODELS));
    let images = take(&|path| has_extension(path, images::EXTENSIONS));
    let mut clips: Vec<PathBuf> =
        models.extract_if(.., |path| Some(path.as_path()) != wanted.path() && loader.holds_only_clips(path)).collect();
    let has_model = matches!(wanted.subject, Subject::Model(_)) && model.path().is_some();

    if models.is_empty() && clips.is_empty() {
        if let Some(sheet) = strays.iter().find(|path| has_extension(path, &["json"])) {
            return sprites(vec![sheet.clone()], wanted);
        }
        if !images.is_empty() {
            let mend = if has_model { retexture(&images, model, selected)? } else { None };
            return mend.map_or_else(|| sprites(images, wanted), |mend| Ok(Meaning::Mend(mend)));
        }
        if let Some(folder) = image_folders.first() {
            if !has_model {
                let advice = "this folder has only images; open their model first, and then add the folder";
                return Err(Error::argument(advice).in_file(folder));
            }
            return Ok(Meaning::Mend(Mend::texture_folder(folder.clone())));
        }
        models = models_by_content(strays, loader)?;
    }
    if models.is_empty() {
        if has_model {
            return Ok(Meaning::Mend(Mend::add_clips(clips)));
        }
        models = std::mem::take(&mut clips);
    }
    let (first, listing) = Listing::of(&models, loader)?;
    Ok(Meaning::Models(Opening { given: models.swap_remove(0), first, listing, clips, images, image_folders }))
}

fn holds_only_images(files: &dyn Files, path: &Path) -> bool {
    let holds = |extensions| !list_tree(files, path, extensions).0.is_empty();
    files.is_folder(path) && !holds(&MODELS[..]) && holds(images::EXTENSIONS)
}

/// Games give their models other extensions too. What is no model must not take the place of the one on the screen.
fn models_by_content(mut paths: Vec<PathBuf>, loader: &Loader) -> Result<Vec<PathBuf>> {
    refuse_other_archives(&paths)?;
    let first = paths.first().cloned().ok_or_else(|| Error::argument("no file was given"))?;
    paths.retain(|path| loader.load(path).is_ok());
    if paths.is_empty() {
        loader.load(&first)?;
    }
    Ok(paths)
}

fn refuse_other_archives(paths: &[PathBuf]) -> Result<()> {
    let Some(archive) = paths.iter().find(|path| has_extension(path, OTHER_ARCHIVES)) else { return Ok(()) };
    let advice = "xplay opens no other archive than a .zip; unpack this one, or pack its files as a .zip";
    Err(Error::argument(advice).in_file(archive))
}

impl Listing {
    /// The models among and below `given`, or for one model those beside it, with the one to show first.
    pub fn of(given: &[PathBuf], loader: &Loader) -> Result<(PathBuf, Self)> {
        let files = &*loader.files;
        if let [only] = given
            && !files.is_folder(only)
        {
            refuse_other_archives(given)?;
            let beside = list_folder(files, folder_of(only), &MODELS).unwrap_or_default();
            let mut paths: Vec<PathBuf> =
                beside.iter().filter_map(|other| Some(only.with_file_name(other.file_name()?))).collect();
            if !paths.contains(only) {
                paths.insert(0, only.clone());
            }
            return Ok((only.clone(), Self { paths, is_collection: false }));
        }
        let mut paths = Vec::new();
        let mut fault = None;
        for path in given {
            let (found, errors) =
                if files.is_folder(path) { list_tree(files, path, &MODELS) } else { (vec![path.clone()], Vec::new()) };
            paths.extend(found);
            fault = fault.or(errors.into_iter().next());
        }
        if let Some(first) = first_with_mesh(&paths, loader).or(paths.first()) {
            return Ok((first.clone(), Self { is_collection: paths.len() > 1, paths }));
        }
        let folder = given.first().ok_or_else(|| Error::argument("no file was given"))?;
        refuse_other_archives(&list_tree(files, folder, OTHER_ARCHIVES).0)?;
        let none = || Error::new(ErrorKind::NotFound, "there is no model in this folder or below it");
        Err(fault.unwrap_or_else(none).in_file(folder))
    }
}

/// A game may keep thousands of files of animations apart from its models, so each folder gets an early try.
fn first_with_mesh<'a>(paths: &'a [PathBuf], loader: &Loader) -> Option<&'a PathBuf> {
    const EARLY_TRIES: usize = 4;
    if paths.len() < 2 {
        return None;
    }
    let folders = || paths.chunk_by(|one, other| one.parent() == other.parent());
    let early = folders().flat_map(|folder| folder.iter().take(EARLY_TRIES));
    let late = folders().flat_map(|folder| folder.iter().skip(EARLY_TRIES));
    early
        .chain(late)
        .take(MOST_TRIED)
        .find(|path| loader.load_asset(path).is_ok_and(|asset| asset.origin.triangles > 0))
}

impl Opening {
    /// Gives the first model the clips and images that came with it. Those that do not suit it were strays.
    pub fn equip(&self, options: &mut PlaybackOptions) {
        let beside = folder_of(&self.first);
        let folders = self.images.iter().map(|image| folder_of(image)).filter(|&folder| folder != beside);
        for folder in folders.chain(self.image_folders.iter().map(PathBuf::as_path)) {
            let edit = Edit::TextureFolder(folder.to_owned());
            if !options.loader.edits.contains(&edit) {
                options.loader = options.loader.clone().edit_in_its_stage(edit);
            }
        }
        let is_bare = || options.loader.load(&self.first).is_ok_and(|model| model.textures().is_empty());
        let dressing = match &self.images[..] {
            [] => None,
            [only] if is_bare() => Some(Edit::Texture(only.clone())),
            _ => Some(Edit::GuessTextures),
        };
        self.try_edits(&mut options.loader, dressing.as_slice());
        let mut clips: Vec<Edit> = self.clips.iter().map(|path| Edit::AddClips(path.clone().into())).collect();
        retarget_foreign_clips(&mut clips, options, &mut KeptAssets::new(&options.loader));
        if !self.try_edits(&mut options.loader, &clips) && clips.len() > 1 {
            let Ok(asset) = options.loader.load_asset(&self.first) else { return };
            let binds = |edit: &Edit| options.loader.apply(&mut asset.clone(), edit).is_ok();
            let clips: Vec<Edit> = clips.into_iter().filter(binds).collect();
            self.try_edits(&mut options.loader, &clips);
        }
    }

    /// Adds the edits that `loader` lacks, if the first model loads with them.
    fn try_edits(&self, loader: &mut Loader, edits: &[Edit]) -> bool {
        let new = edits.iter().filter(|edit| !loader.edits.contains(edit)).cloned();
        let edited = new.fold(loader.clone(), Loader::edit_in_its_stage);
        let loads = edited.edits.len() == loader.edits.len() || edited.load_asset(&self.first).is_ok();
        if loads {
            *loader = edited;
        }
        loads
    }
}

/// Images that cannot be played leave the screen as it is.
fn sprites(paths: Vec<PathBuf>, wanted: &PlaybackOptions) -> Result<Meaning> {
    let mut options = PlaybackOptions::new(Subject::Sprites(match &wanted.subject {
        // A grid is for one sheet.
        Subject::Sprites(sprites) if paths.len() == sprites.paths.len() => Sprites { paths, ..sprites.clone() },
        _ => Sprites { paths, ..Sprites::default() },
    }));
    options.loader = wanted.loader.for_props();
    options.time = TimeOptions { speed: wanted.time.speed, repeat: wanted.time.repeat, ..TimeOptions::default() };
    options.open()?;
    Ok(Meaning::Sprites(Box::new(options)))
}

/// An image replaces the texture of its name. One with another name replaces the only texture that it can be meant
/// for. `None` if there are several images, and none is named like a texture.
fn retexture(images: &[PathBuf], model: &Model, selected: Option<&str>) -> Result<Option<Mend>> {
    let stem = |name: &str| Path::new(last_part(name)).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let named = model.textures().iter().filter_map(|texture| {
        let image = images.iter().find(|image| stem(&image.to_string_lossy()) == stem(texture.name()))?;
        Some((texture.name().to_owned(), image.clone()))
    });
    let named: Vec<_> = named.collect();
    if !named.is_empty() {
        return Ok(Some(Mend::relink(named)));
    }
    let [image] = images else { return Ok(None) };
    let missing: Vec<_> = missing_textures(model).collect();
    let name = match (selected, &missing[..], model.textures()) {
        (.., []) => return Ok(Some(Mend::texture(image.clone()))),
        (Some(name), ..) => name,
        (None, &[only], _) | (None, _, [only]) => only.name(),
        _ => {
            let advice = "the model has no texture of this name; click the surface that it is for, and drop it again";
            return Err(Error::argument(advice).in_file(image));
        }
    };
    Ok(Some(Mend::relink(vec![(name.to_owned(), image.clone())])))
}
