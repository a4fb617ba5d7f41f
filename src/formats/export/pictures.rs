//! The images of textures, each once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::asset::{Texture, TextureId};
use crate::diagnostic::Result;
use crate::images::{Alpha, ImageFile};
use crate::scene::Model;

/// The pixels of all tinted copies together. Further materials keep their colour beside the plain image.
const TINTED_PIXELS: u64 = 1 << 25;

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

/// What is done to an image, for a format that cannot say it of the material.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Retouch {
    pub drops_alpha: bool,
    /// Multiplies each pixel.
    pub tint: Option<[u8; 3]>,
}

pub(super) struct Pictures<'a> {
    pub list: Vec<Picture<'a>>,
    /// For each wanted texture that was found, with what was done to it.
    pub maps: HashMap<(TextureId, Retouch), (Map, Retouch)>,
}

pub(super) fn pictures(model: &Model, wanted: impl Iterator<Item = (TextureId, Retouch)>) -> Result<Pictures<'_>> {
    let mut sources = Vec::new();
    let mut numbers = HashMap::new();
    let mut maps = HashMap::new();
    let mut tinted_pixels = 0;
    for (id, asked) in wanted {
        let texture = &model.textures()[id.index()];
        let Some(file) = &texture.file else { continue };
        let mut retouch = Retouch { drops_alpha: asked.drops_alpha && file.alpha() != Alpha::Opaque, ..asked };
        if retouch.tint.is_some() && !numbers.contains_key(&(Arc::as_ptr(file), retouch)) {
            tinted_pixels += file.size().map(u64::from).iter().product::<u64>();
            retouch.tint = retouch.tint.filter(|_| tinted_pixels <= TINTED_PIXELS);
        }
        let picture = *numbers.entry((Arc::as_ptr(file), retouch)).or_insert_with(|| {
            sources.push((texture, file, retouch));
            sources.len() - 1
        });
        maps.insert((id, asked), (Map { picture, nearest: texture.nearest }, retouch));
    }
    let encoded = sources.into_par_iter().map(|(texture, file, retouch)| encode(texture, file, retouch));
    let (list, new_numbers) = without_repeats(encoded.collect::<Result<_>>()?);
    for (map, _) in maps.values_mut() {
        map.picture = new_numbers[map.picture];
    }
    Ok(Pictures { list, maps })
}

fn encode<'a>(texture: &Texture, file: &'a ImageFile, retouch: Retouch) -> Result<Picture<'a>> {
    let name = stem(texture);
    if retouch == Retouch::default() {
        let image = file.portable()?;
        return Ok(Picture { name, extension: image.extension, alpha: file.alpha(), bytes: image.bytes });
    }
    let mut image = file.pixels()?.clone();
    for pixel in &mut image.pixels {
        for (channel, factor) in pixel.iter_mut().zip(retouch.tint.unwrap_or([u8::MAX; 3])) {
            *channel = ((u16::from(*channel) * u16::from(factor) + 127) / 255) as u8;
        }
        if retouch.drops_alpha {
            pixel[3] = u8::MAX;
        }
    }
    if retouch.drops_alpha {
        image.alpha = Alpha::Opaque;
    }
    let copy = ImageFile::from_image(image);
    let suffix = retouch.tint.map_or(String::new(), |[red, green, blue]| format!("_{red:02x}{green:02x}{blue:02x}"));
    Ok(Picture {
        name: name + &suffix,
        extension: "png",
        alpha: copy.alpha(),
        bytes: copy.portable()?.bytes.into_owned().into(),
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
