//! What files mean that were dropped or chosen together.

use std::path::{Path, PathBuf};

use super::browser::Listing;
use super::mend::{Mend, last_part, missing_textures};
use crate::app::playback::{PlaybackOptions, Sprites, Subject, TimeOptions};
use crate::diagnostic::{Error, Result};
use crate::edit::Edit;
use crate::files::{folder_of, has_extension, sort_naturally};
use crate::images;
use crate::scene::Model;

/// Files that belong to a model, and that it finds by itself.
const COMPANIONS: &[&str] = &["bin", "mtl", "txt", "json", "fx", "md"];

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
}

/// `model` is on the screen, and `selected` names the texture of its selected surface.
pub(super) fn meaning(
    paths: &[PathBuf],
    wanted: &PlaybackOptions,
    model: &Model,
    selected: Option<&str>,
) -> Result<Meaning> {
    let mut paths = paths.to_vec();
    sort_naturally(&mut paths);
    let mut take = |test: &dyn Fn(&Path) -> bool| paths.extract_if(.., |path| test(path)).collect::<Vec<_>>();
    let images = take(&|path| has_extension(path, images::EXTENSIONS));
    let companions = take(&|path| has_extension(path, COMPANIONS));
    let mut clips = take(&|path| Some(path) != wanted.path() && wanted.loader.holds_only_clips(path));
    let has_model = matches!(wanted.subject, Subject::Model(_)) && model.path().is_some();

    if paths.is_empty() {
        if let Some(sheet) = companions.iter().find(|path| has_extension(path, &["json"])) {
            return Ok(sprites(vec![sheet.clone()], wanted));
        }
        if clips.is_empty() && !images.is_empty() {
            let mend = if has_model { retexture(&images, model, selected)? } else { None };
            return Ok(mend.map_or_else(|| sprites(images, wanted), Meaning::Mend));
        }
        if has_model && !clips.is_empty() {
            return Ok(Meaning::Mend(Mend::AddClips(clips)));
        }
        paths = if clips.is_empty() { companions } else { std::mem::take(&mut clips) };
    }
    let (first, listing) = Listing::of(&paths, &wanted.loader)?;
    Ok(Meaning::Models(Opening { given: paths.swap_remove(0), first, listing, clips, images }))
}

impl Opening {
    /// Gives the first model the clips and images that came with it.
    pub fn equip(&self, options: &mut PlaybackOptions) {
        if !self.clips.is_empty() {
            Mend::AddClips(self.clips.clone()).apply(options);
        }
        let loader = &mut options.loader;
        for folder in self.images.iter().map(|image| folder_of(image)) {
            let edit = Edit::TextureFolder(folder.to_owned());
            if folder != folder_of(&self.first) && !loader.edits.contains(&edit) {
                loader.edits.push(edit);
            }
        }
        match &self.images[..] {
            [] => {}
            [only] if loader.load(&self.first).is_ok_and(|model| model.textures().is_empty()) => {
                loader.edits.push(Edit::Texture(only.clone()));
            }
            _ => loader.edits.push(Edit::GuessTextures),
        }
    }
}

fn sprites(paths: Vec<PathBuf>, wanted: &PlaybackOptions) -> Meaning {
    let mut options = PlaybackOptions::new(Subject::Sprites(match &wanted.subject {
        // A grid is for one sheet.
        Subject::Sprites(sprites) if paths.len() == sprites.paths.len() => Sprites { paths, ..sprites.clone() },
        _ => Sprites { paths, ..Sprites::default() },
    }));
    options.loader = wanted.loader.for_props();
    options.time = TimeOptions { speed: wanted.time.speed, repeat: wanted.time.repeat, ..TimeOptions::default() };
    Meaning::Sprites(Box::new(options))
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
        return Ok(Some(Mend::Relink(named)));
    }
    let [image] = images else { return Ok(None) };
    let missing: Vec<_> = missing_textures(model).collect();
    let name = match (selected, &missing[..], model.textures()) {
        (.., []) => return Ok(Some(Mend::Texture(image.clone()))),
        (Some(name), ..) => name,
        (None, &[only], _) | (None, _, [only]) => only.name(),
        _ => {
            let advice = "the model has no texture of this name; click the surface that it is for, and drop it again";
            return Err(Error::argument(advice).in_file(image));
        }
    };
    Ok(Some(Mend::Relink(vec![(name.to_owned(), image.clone())])))
}
