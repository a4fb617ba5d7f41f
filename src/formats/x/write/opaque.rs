//! A .x material cannot say that its texture's alpha means nothing.

use std::collections::HashMap;
use std::sync::Arc;

use crate::asset::{Asset, Blend, Texture, TextureId};
use crate::diagnostic::Result;
use crate::images::{Alpha, Image, ImageFile};

/// Gives each opaque material a copy of its image without alpha, if that has any.
pub(super) fn drop_unused_alpha(asset: &mut Asset) -> Result<()> {
    let mut copies = HashMap::new();
    for material in asset.materials.iter_mut().filter(|material| material.surface.blend == Blend::Opaque) {
        let says_so_itself = asset.x.materials.contains_key(&material.label.order);
        if says_so_itself {
            continue;
        }
        let Some(id) = &mut material.surface.color_map else { continue };
        let texture = &asset.textures[id.index()];
        let Some(file) = texture.file.as_ref().filter(|file| file.alpha() != Alpha::Opaque) else { continue };
        let copy = *copies.entry(*id).or_insert(TextureId::new(asset.textures.len()));
        if copy.index() == asset.textures.len() {
            let image = file.pixels()?;
            let pixels = image.pixels().iter().map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]).collect();
            let file = Some(Arc::new(ImageFile::from_image(Image::new(image.width(), image.height(), pixels))));
            let stem = texture.name.rsplit_once('.').map_or(&*texture.name, |(stem, _)| stem);
            asset.textures.push(Texture { file, ..Texture::named(format!("{stem}_opaque.png")) });
        }
        *id = copy;
    }
    Ok(())
}
