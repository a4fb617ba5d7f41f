//! Seeks each texture's file, examines it, and says what a user should know of the outcome.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use crate::asset::{Asset, Texture};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, listed, quoted};
use crate::files::folder_of;
use crate::images::{Alpha, Candidate, ImageFile, Place, Purpose, Search, limits};

/// Past so many in one model, pixels are decoded again when they are wanted, instead of being kept.
const MOST_KEPT_PIXELS: u64 = 64 << 20;

/// What a search for one name came upon.
#[derive(Default)]
pub(super) struct Outcome {
    pub found: Option<(Candidate, Arc<ImageFile>)>,
    /// The user's files that the name may mean, and that were not used.
    pub passed_over: Vec<PathBuf>,
    /// Of the first file that could not be read.
    fault: Option<Error>,
    ambiguous: Vec<PathBuf>,
    own_picture: Option<PathBuf>,
}

/// Takes the first file that can be read and that `examine` accepts.
pub(super) fn seek(search: &Search<'_>, name: &str, examine: impl Fn(&Arc<ImageFile>) -> Result<()>) -> Outcome {
    let mut outcome = Outcome::default();
    outcome.found = search.each_candidate(name, |candidate| {
        let file = search.image(&candidate.path);
        // A picture that xplay drew may be a billboard's texture, but only by its exact name, and not its subject's.
        let is_exact = candidate.place == Place::Expected && !candidate.has_other_extension;
        let subject = search.model.filter(|_| is_exact);
        if (subject.is_some() || !is_exact) && file.as_ref().is_ok_and(|file| file.is_picture_of(subject)) {
            outcome.own_picture.get_or_insert(candidate.path);
            return None;
        }
        if candidate.place == Place::Ambiguous {
            outcome.ambiguous.push(candidate.path.clone());
        } else {
            match file.and_then(|file| examine(&file).map(|()| file)) {
                Ok(file) => return Some((candidate, file)),
                Err(error) => _ = outcome.fault.get_or_insert(error.in_file(&candidate.path)),
            }
        }
        outcome.passed_over.push(candidate.path);
        None
    });
    outcome
}

/// The memory that a model's images would take together.
#[derive(Default)]
struct Total {
    pixels: u64,
    /// Of the images that may be decoded.
    growth: u64,
    /// The addresses of the images that are counted.
    counted: HashSet<usize>,
    /// Keeps those addresses from being used again.
    held: Vec<Arc<ImageFile>>,
}

impl Total {
    fn add(&mut self, file: &Arc<ImageFile>) {
        if self.counted.insert(Arc::as_ptr(file).addr()) {
            self.pixels += file.weight();
            self.growth += limits::check_growth(file.growth()).map_or(0, |()| file.growth());
            self.held.push(file.clone());
        }
    }

    fn check(&self) -> Result<()> {
        limits::check_total(self.pixels, "of a model's textures")?;
        limits::check_total_growth(self.growth)
    }
}

pub(super) fn all(asset: &mut Asset, search: &Search<'_>, warnings: &mut Warnings) -> Result<()> {
    share_repeated_images(&mut asset.textures);
    let total = Mutex::new(Total::default());
    let total = || total.lock().unwrap_or_else(PoisonError::into_inner);
    let examine = |file: &Arc<ImageFile>| {
        total().add(file);
        total().check()?;
        let pixels = total().pixels;
        file.examine(if pixels > MOST_KEPT_PIXELS { Purpose::Checking } else { search.purpose }).map(drop)
    };
    let locate = |texture: &Texture| {
        crate::turns::offer();
        match &texture.file {
            Some(file) => Outcome { fault: examine(file).err(), ..Outcome::default() },
            None if total().check().is_err() => Outcome::default(),
            None => seek(search, &texture.name, examine),
        }
    };
    let outcomes: Vec<Outcome> = match &asset.textures[..] {
        few @ ([] | [_]) => few.iter().map(locate).collect(),
        many => many.par_iter().map(locate).collect(),
    };
    total().check()?;

    let uses = uses(asset);
    for ((texture, outcome), uses) in asset.textures.iter_mut().zip(outcomes).zip(uses) {
        let at = texture.at;
        let name = quoted(&texture.name);
        settle(texture, outcome, search, |code, words| {
            warnings.add_apart(code, at, uses.max(1), format!("texture {name} {words}"));
        });
    }
    Ok(())
}

/// A file may hold one image many times, which is then decoded and encoded once.
fn share_repeated_images(textures: &mut [Texture]) {
    let files: Vec<Arc<ImageFile>> = textures.iter().filter_map(|texture| texture.file.clone()).collect();
    if files.len() < 2 {
        return;
    }
    let mut first_with = HashMap::new();
    for (shared, file) in textures.iter_mut().filter_map(|texture| texture.file.as_mut()).zip(&files) {
        if let Some((bytes, _)) = file.bytes() {
            *shared = Arc::clone(first_with.entry((bytes, file.color_key())).or_insert(file));
        }
    }
}

/// How many materials use each texture.
fn uses(asset: &Asset) -> Vec<usize> {
    let mut uses = vec![0; asset.textures.len()];
    for surface in asset.materials.iter().map(|material| material.surface) {
        let maps = [surface.color_map, surface.normal_map, surface.sphere.map(|sphere| sphere.texture)];
        for id in maps.into_iter().flatten() {
            uses[id.index()] += 1;
        }
    }
    uses
}

/// `warn` is given words that follow the texture's name.
fn settle(texture: &mut Texture, outcome: Outcome, search: &Search<'_>, mut warn: impl FnMut(WarningCode, String)) {
    texture.passed_over.extend(outcome.passed_over);
    if let Some((candidate, file)) = outcome.found {
        if let Some(how) = unexpected(&candidate).filter(|_| !texture.optional) {
            let words = format!("was found {how}, as {}; a game may not find it", shown(&candidate.path));
            warn(WarningCode::TextureElsewhere, words);
        }
        texture.path = Some(candidate.path);
        texture.file = Some(file);
    } else if let Some(error) = outcome.fault {
        warn(WarningCode::TextureUnreadable, format!("cannot be used: {error}; drawn without it"));
        texture.file = None;
        texture.passed_over.extend(texture.path.take());
    } else if texture.file.is_none() && !texture.optional {
        let (code, cause) = if !outcome.ambiguous.is_empty() {
            let paths = listed(outcome.ambiguous.iter().map(|path| path.to_string_lossy()), 3);
            (WarningCode::TextureNotFound, format!("could be any of {paths}; choose with --texture-dir or --relink"))
        } else if let Some(picture) = outcome.own_picture {
            let (places, picture) = (search.places(), shown(&picture));
            (WarningCode::TextureNotFound, format!("is not in {places}, and {picture} is a picture that xplay drew"))
        } else if let Some(image) = search.out_of_reach(&texture.name) {
            let (path, folder) = (shown(&image), shown(folder_of(&image)));
            texture.passed_over.push(image);
            let cause = format!("may be {path}, which is out of the model's reach; --texture-dir {folder} takes it");
            (WarningCode::OutOfReach, cause)
        } else {
            (WarningCode::TextureNotFound, format!("is not in {}", search.places()))
        };
        warn(code, format!("{cause}; drawn without it"));
    }

    let Some(facts) = texture.file.as_ref().and_then(|file| file.facts().ok()) else { return };
    if facts.is_blank {
        let effect = if facts.alpha == Alpha::Opaque { "drawn opaque" } else { "what wears it is invisible" };
        warn(WarningCode::InvisibleTexture, format!("has one colour and an alpha of 0 throughout; {effect}"));
    }
    if facts.is_animated {
        warn(WarningCode::AnimatedImage, "is animated; its first frame is used".into());
    }
}

fn unexpected(candidate: &Candidate) -> Option<&'static str> {
    match (candidate.has_other_extension, candidate.place) {
        (false, Place::Expected) => None,
        (true, Place::Expected) => Some("under another extension"),
        (false, _) => Some("in another folder"),
        (true, _) => Some("in another folder and under another extension"),
    }
}

fn shown(path: &Path) -> String {
    format!("\"{}\"", path.display())
}
