//! Materials for an engine that takes each part's image from a list of its own, by the number of the part's texture.

use std::collections::HashMap;

use percent_encoding::utf8_percent_encode;
use serde_json::{Map, Value, json};

use super::ESCAPED;
use crate::asset::{Asset, Texture, TextureId};
use crate::diagnostic::Result;
use crate::formats::package::Package;
use crate::formats::texture_copies::plain_file_name;
use crate::images::{Alpha, stand_in};
use crate::scene::Model;

/// A material and a texture for each slot of each mesh, in order, as that engine counts them in a .x or .b3d file.
pub(super) struct Slots {
    /// For each mesh, the material of each subset.
    pub of_subsets: Vec<Vec<usize>>,
    /// The document's `materials`, `textures` and `images`.
    pub lists: Map<String, Value>,
}

impl Slots {
    /// The memory that the JSON of one takes.
    pub const BYTES_EACH: usize = 2048;

    /// The textures must have the names of their copies.
    pub fn new(asset: &Asset, model: &Model, package: &mut Package<'_>) -> Result<Self> {
        let mut of_subsets = Vec::new();
        let (mut materials, mut textures, mut images) = (Vec::new(), Vec::new(), Vec::new());
        let mut numbers: HashMap<TextureId, usize> = HashMap::new();
        for (mesh, shown) in asset.meshes.iter().zip(model.meshes()) {
            of_subsets.push(shown.subsets.iter().map(|subset| materials.len() + subset.slot).collect());
            for material in asset.slots_of(mesh) {
                let id = material.and_then(|material| material.surface.color_map);
                let file = id.and_then(|id| asset.textures[id.index()].file.as_ref());
                let alpha_mode = match file.map_or(Alpha::Opaque, |file| file.alpha()) {
                    Alpha::Opaque => "OPAQUE",
                    Alpha::Cutout => "MASK",
                    Alpha::Translucent => "BLEND",
                };
                materials.push(json!({
                    "name": material.map_or("", |material| &material.label.name),
                    "pbrMetallicRoughness": { "baseColorTexture": { "index": textures.len() }, "metallicFactor": 0 },
                    "alphaMode": alpha_mode,
                }));
                let Some(id) = id else {
                    textures.push(json!({}));
                    continue;
                };
                let source = *numbers.entry(id).or_insert(images.len());
                if source == images.len() {
                    images.push(json!({ "uri": uri_of(&asset.textures[id.index()], package)? }));
                }
                textures.push(json!({ "source": source }));
            }
        }
        let lists = [("materials", materials), ("textures", textures), ("images", images)];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        Ok(Self { of_subsets, lists: lists.map(|(name, list)| (name.into(), list.into())).collect() })
    }
}

/// A missing texture gets a stand-in under another name, so that the game's own image is not hidden by it.
fn uri_of(texture: &Texture, package: &mut Package<'_>) -> Result<String> {
    let mut name = texture.name().to_owned();
    if texture.file.is_none() {
        let plain = plain_file_name(texture.file_name());
        let stem = plain.rsplit_once('.').map_or(&*plain, |(stem, _)| stem);
        name = package.add_image(&[stand_in::PREFIX, stem].concat(), "png", &stand_in::encode_for(&name)?)?;
    }
    Ok(utf8_percent_encode(&name, ESCAPED).to_string())
}
