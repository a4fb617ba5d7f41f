//! The images of textures, each once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::asset::{Texture, TextureId};
use crate::diagnostic::{Budget, Result};
use crate::images::bake::{NewAlpha, Retouch};
use crate::images::{Alpha, ImageFile, stand_in};
use crate::scene::Model;

/// The pixels of all tinted copies together. Further materials keep their colour beside the plain image.
const TINTED_PIXELS: u64 = 1 << 25;

/// A texture as it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    /// One of [`Looks::pictures`](super::Looks).
    pub picture: usize,
    pub nearest: bool,
}

/// A PNG or JPEG file.
pub(crate) struct ExportedImage<'a> {
    /// Any text.
    pub name: String,
    pub extension: &'static str,
    pub alpha: Alpha,
    pub bytes: Cow<'a, [u8]>,
    /// The texture that was not found, if this is its stand-in.
    pub missing: Option<&'a Texture>,
}

pub(super) struct Pictures<'a> {
    pub list: Vec<ExportedImage<'a>>,
    /// For each wanted texture, with what was done to it.
    pub maps: HashMap<(TextureId, Retouch), (Map, Retouch)>,
}

/// What makes one picture differ from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Found(*const ImageFile, Retouch),
    Missing(TextureId),
}

pub(super) fn pictures(model: &Model, wanted: impl Iterator<Item = (TextureId, Retouch)>) -> Result<Pictures<'_>> {
    let budget = Budget::for_input(0);
    let mut sources = Vec::new();
    let mut numbers = HashMap::new();
    let mut maps = HashMap::new();
    let mut tinted_pixels = 0;
    for (id, asked) in wanted {
        let texture = &model.textures()[id.index()];
        let mut retouch = texture.file.as_ref().map(|file| asked.as_needed_by(file)).unwrap_or_default();
        let source = |retouch| {
            texture.file.as_ref().map_or(Source::Missing(id), |file| Source::Found(Arc::as_ptr(file), retouch))
        };
        let size = texture.file.as_ref().map_or([1, 1], |file| file.size());
        if retouch.tint.is_some() && !numbers.contains_key(&source(retouch)) {
            tinted_pixels += size.map(u64::from).iter().product::<u64>();
            retouch.tint.take_if(|_| tinted_pixels > TINTED_PIXELS);
        }
        let picture = *numbers.entry(source(retouch)).or_insert(sources.len());
        if picture == sources.len() {
            if retouch != Retouch::default() {
                budget.spend_on_image(size)?;
            }
            sources.push((texture, retouch));
        }
        maps.insert((id, asked), (Map { picture, nearest: texture.nearest }, retouch));
    }
    let encoded = sources.into_par_iter().map(|(texture, retouch)| encode(texture, retouch));
    let (list, new_numbers) = without_repeats(encoded.collect::<Result<_>>()?);
    for (map, _) in maps.values_mut() {
        map.picture = new_numbers[map.picture];
    }
    Ok(Pictures { list, maps })
}

fn encode(texture: &Texture, retouch: Retouch) -> Result<ExportedImage<'_>> {
    crate::turns::offer();
    let Some(file) = &texture.file else {
        return Ok(ExportedImage {
            name: format!("{}{}", stand_in::PREFIX, stem(texture)),
            extension: "png",
            alpha: Alpha::Opaque,
            bytes: stand_in::encode_for(texture.name())?.into(),
            missing: Some(texture),
        });
    };
    let name = stem(texture) + &Retouch { alpha: NewAlpha::Same, ..retouch }.suffix();
    if retouch == Retouch::default() {
        let image = file.portable()?;
        return Ok(ExportedImage {
            name,
            extension: image.extension,
            alpha: file.alpha(),
            bytes: image.bytes,
            missing: None,
        });
    }
    let copy = retouch.apply_to(file)?;
    let bytes = copy.portable()?.bytes.into_owned().into();
    Ok(ExportedImage { name, extension: "png", alpha: copy.alpha(), bytes, missing: None })
}

/// Also gives the new number of each of `all`.
fn without_repeats(all: Vec<ExportedImage<'_>>) -> (Vec<ExportedImage<'_>>, Vec<usize>) {
    let mut kept: Vec<ExportedImage<'_>> = Vec::new();
    let mut numbers = Vec::new();
    let mut by_ending: HashMap<(usize, Vec<u8>), Vec<usize>> = HashMap::new();
    for picture in all {
        let ending = picture.bytes[picture.bytes.len().saturating_sub(64)..].to_vec();
        let alike = by_ending.entry((picture.bytes.len(), ending)).or_default();
        let same = alike.iter().copied().find(|&number| kept[number].bytes == picture.bytes);
        numbers.push(same.unwrap_or(kept.len()));
        if same.is_none() {
            alike.push(kept.len());
            kept.push(picture);
        }
    }
    (kept, numbers)
}

/// The name of the image's file, without its folder and extension.
fn stem(texture: &Texture) -> String {
    let found = texture.path().and_then(|path| path.file_name()?.to_str());
    let name = found.unwrap_or(texture.file_name());
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if stem.is_empty() { "Image" } else { stem }.to_owned()
}
