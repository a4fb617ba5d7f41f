//! The images of textures, each once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::asset::{Texture, TextureId};
use crate::diagnostic::Result;
use crate::images::{Alpha, Image, ImageFile};
use crate::scene::Model;

/// A texture that was found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    /// One of [`Looks::pictures`](super::Looks).
    pub picture: usize,
    pub nearest: bool,
}

/// A PNG or JPEG file.
pub(crate) struct Picture<'a> {
    /// Any text.
    pub name: String,
    pub extension: &'static str,
    pub alpha: Alpha,
    pub bytes: Cow<'a, [u8]>,
}

/// A texture as one material needs it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    pub texture: TextureId,
    pub keeps_alpha: bool,
}

/// The pictures, and a map for each of `wanted` that was found.
pub(super) fn pictures(
    model: &Model,
    wanted: impl Iterator<Item = Wanted>,
) -> Result<(Vec<Picture<'_>>, HashMap<Wanted, Map>)> {
    let mut sources = Vec::new();
    let mut numbers = HashMap::new();
    let mut maps = HashMap::new();
    for wanted in wanted {
        let texture = &model.textures()[wanted.texture.index()];
        let Some(file) = &texture.file else { continue };
        let alpha = if wanted.keeps_alpha { file.alpha() } else { Alpha::Opaque };
        let picture = *numbers.entry((Arc::as_ptr(file), alpha == file.alpha())).or_insert_with(|| {
            sources.push((texture, file, alpha));
            sources.len() - 1
        });
        maps.insert(wanted, Map { picture, nearest: texture.nearest });
    }
    let encoded = sources.into_par_iter().map(|(texture, file, alpha)| encode(texture, file, alpha));
    let (pictures, new_numbers) = without_repeats(encoded.collect::<Result<_>>()?);
    for map in maps.values_mut() {
        map.picture = new_numbers[map.picture];
    }
    Ok((pictures, maps))
}

fn encode<'a>(texture: &Texture, file: &'a ImageFile, alpha: Alpha) -> Result<Picture<'a>> {
    let name = stem(texture);
    if alpha == file.alpha() {
        let image = file.portable()?;
        return Ok(Picture { name, extension: image.extension, alpha, bytes: image.bytes });
    }
    let image = file.pixels()?;
    let solid = image.pixels().iter().map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]).collect();
    Ok(Picture {
        name,
        extension: "png",
        alpha,
        bytes: Image::new(image.width(), image.height(), solid).to_png()?.into(),
    })
}

/// Also gives the new number of each of `all`.
fn without_repeats(all: Vec<Picture<'_>>) -> (Vec<Picture<'_>>, Vec<usize>) {
    let mut kept: Vec<Picture<'_>> = Vec::new();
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
    let name = found.or(texture.name().rsplit(['/', '\\']).next()).unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if stem.is_empty() { "Image" } else { stem }.to_owned()
}
