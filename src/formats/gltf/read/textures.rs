//! Textures, with their images and samplers.

use std::borrow::Cow;
use std::collections::HashMap;

use gltf::json::texture::{MagFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::container::{Resource, resource};
use super::{Source, item, name_of, within};
use crate::asset::{Texture, TextureId, Wrap};
use crate::diagnostic::{Result, Warnings};
use crate::files::has_extension;
use crate::formats::import::{EmbeddedImages, malformed};

pub(super) type TextureIndex = Index<json::Texture>;

/// Makes each texture when a material first needs it.
pub(super) struct Textures<'a> {
    source: &'a Source<'a>,
    list: &'a mut Vec<Texture>,
    /// By image, and whether it is smoothed.
    made: HashMap<(usize, bool), Option<TextureId>>,
    embedded: EmbeddedImages,
    warnings: &'a mut Warnings,
}

impl<'a> Textures<'a> {
    pub fn new(source: &'a Source<'a>, list: &'a mut Vec<Texture>, warnings: &'a mut Warnings) -> Self {
        Self { source, list, made: HashMap::new(), embedded: EmbeddedImages::default(), warnings }
    }

    /// A WebP image is taken only where the texture has no other.
    pub fn image_of(&self, index: TextureIndex) -> Result<Option<Index<json::Image>>> {
        /// What the crate gives a texture whose image only an extension names.
        const NO_IMAGE: usize = u32::MAX as usize;

        let texture = item(&self.source.root.textures, index, "texture")?;
        if texture.source.value() != NO_IMAGE {
            return Ok(Some(texture.source));
        }
        let webp = texture.extensions.as_ref().and_then(|added| added.others.get("EXT_texture_webp"));
        Ok(webp.and_then(|webp| webp["source"].as_f64()).map(|image| Index::new(image as u32)))
    }

    fn sampler(&self, index: TextureIndex) -> Result<Option<&Sampler>> {
        let root = self.source.root;
        let sampler = item(&root.textures, index, "texture")?.sampler;
        sampler.map(|sampler| item(&root.samplers, sampler, "sampler")).transpose()
    }

    pub fn wrap(&self, index: TextureIndex) -> Result<[Wrap; 2]> {
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            _ => Wrap::Repeat,
        };
        Ok(self.sampler(index)?.map(|sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)).unwrap_or_default())
    }

    pub fn get(&mut self, index: TextureIndex) -> Result<Option<TextureId>> {
        let filter = self.sampler(index)?.and_then(|sampler| sampler.mag_filter);
        let nearest = filter == Some(Checked::Valid(MagFilter::Nearest));
        let Some(image) = self.image_of(index)? else { return Ok(None) };
        if let Some(&made) = self.made.get(&(image.value(), nearest)) {
            return Ok(made);
        }
        let root = self.source.root;
        let stated = item(&root.images, image, "image").map_err(within("texture", index.value()))?;
        let id = self.image(stated, image.value()).map_err(within("image", image.value()))?.map(|texture| {
            self.list.push(Texture { nearest, ..texture });
            TextureId::new(self.list.len() - 1)
        });
        self.made.insert((image.value(), nearest), id);
        Ok(id)
    }

    fn image(&mut self, stated: &json::Image, number: usize) -> Result<Option<Texture>> {
        let bytes: Cow<'_, [u8]> = match (stated.buffer_view, &stated.uri) {
            (Some(view), _) => self.source.view(view)?.into(),
            (None, Some(uri)) => match resource(uri)? {
                Resource::Data(bytes) => bytes.into(),
                Resource::File(name) => return Ok(Some(Texture::named(name))),
            },
            (None, None) => return Err(malformed("it has neither a uri nor a bufferView")),
        };
        let extension = match *bytes {
            [0xff, 0xd8, ..] => "jpg",
            [b'R', b'I', b'F', b'F', ..] => "webp",
            _ => "png",
        };
        let name = match name_of(&stated.name) {
            "" => format!("image{number}.{extension}"),
            name if has_extension(name.as_ref(), &["png", "jpg", "jpeg", "webp"]) => name.to_owned(),
            name => format!("{name}.{extension}"),
        };
        self.embedded.texture(&name, &bytes, &self.source.budget, self.warnings)
    }
}
