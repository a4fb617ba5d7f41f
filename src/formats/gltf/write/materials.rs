//! Materials, textures and samplers.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::asset::Blend;
use crate::formats::export::{AlphaMode, ExportedMaterial, Map, linear};

const SPECULAR: &str = "KHR_materials_specular";
const UNLIT: &str = "KHR_materials_unlit";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Material<'a> {
    name: &'a str,
    pbr_metallic_roughness: Surface,
    alpha_mode: AlphaMode,
    #[serde(skip_serializing_if = "Option::is_none")]
    alpha_cutoff: Option<f32>,
    /// The nearest thing to a light map.
    #[serde(skip_serializing_if = "Option::is_none")]
    occlusion_texture: Option<TextureInfo>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    double_sided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal_texture: Option<TextureInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emissive_factor: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emissive_texture: Option<TextureInfo>,
    extensions: Extensions,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Surface {
    base_color_factor: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    base_color_texture: Option<TextureInfo>,
    metallic_factor: u8,
    roughness_factor: f32,
}

#[derive(Serialize)]
enum Extensions {
    #[serde(rename = "KHR_materials_specular")]
    Specular(Specular),
    #[serde(rename = "KHR_materials_unlit")]
    Unlit {},
}

#[derive(Serialize)]
enum Specular {
    #[serde(rename = "specularColorFactor")]
    Color([f32; 3]),
    #[serde(rename = "specularFactor")]
    Strength(u8),
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct TextureInfo {
    index: usize,
    #[serde(skip_serializing_if = "super::is_zero")]
    tex_coord: usize,
}

#[derive(Serialize)]
pub(super) struct Texture {
    source: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    sampler: Option<u8>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sampler {
    mag_filter: u16,
    min_filter: u16,
}

const NEAREST: Sampler = Sampler { mag_filter: 9728, min_filter: 9728 };

#[derive(Default, Serialize)]
pub(super) struct Materials<'a> {
    #[serde(rename = "extensionsUsed", skip_serializing_if = "BTreeSet::is_empty")]
    extensions: BTreeSet<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    materials: Vec<Material<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    textures: Vec<Texture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    samplers: Option<[Sampler; 1]>,
    #[serde(skip)]
    numbers: HashMap<Map, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(looks: &'a [ExportedMaterial<'_>]) -> Self {
        let mut all = Self::default();
        for look in looks {
            all.add(look);
        }
        all
    }

    fn add(&mut self, look: &'a ExportedMaterial<'_>) {
        let material = look.material;
        let color = look.color_map.map(|map| self.texture(map));
        let normal_texture = look.normal_map.map(|map| self.texture(map));
        let glow = (look.emissive != [0.0; 3]).then(|| linear(look.emissive));
        let occlusion_texture = look.light_map.map(|(map, tex_coord)| TextureInfo { tex_coord, ..self.texture(map) });
        let alpha_cutoff = match material.blend {
            Blend::Masked { cutoff } if material.blend != Blend::HALF_MASKED => {
                Some((f32::from(cutoff) - 0.5).max(0.0) / 255.0)
            }
            _ => None,
        };
        // An unlit material would not show its light map.
        let is_unlit = material.unlit && occlusion_texture.is_none();
        self.extensions.insert(if is_unlit { UNLIT } else { SPECULAR });
        let specular = if look.is_shiny() { Specular::Color(linear(material.specular)) } else { Specular::Strength(0) };
        self.materials.push(Material {
            name: &look.name,
            pbr_metallic_roughness: Surface {
                base_color_factor: linear(look.diffuse),
                base_color_texture: color,
                metallic_factor: 0,
                roughness_factor: look.roughness(),
            },
            alpha_mode: look.alpha_mode,
            alpha_cutoff,
            occlusion_texture,
            double_sided: material.two_sided,
            normal_texture,
            emissive_factor: glow,
            // Direct3D multiplies the emissive colour by the texture too.
            emissive_texture: glow.and(color),
            extensions: if is_unlit { Extensions::Unlit {} } else { Extensions::Specular(specular) },
        });
    }

    fn texture(&mut self, map: Map) -> TextureInfo {
        let index = *self.numbers.entry(map).or_insert(self.textures.len());
        if index == self.textures.len() {
            self.textures.push(Texture { source: map.picture, sampler: map.nearest.then_some(0) });
        }
        if map.nearest {
            self.samplers = Some([NEAREST]);
        }
        TextureInfo { index, tex_coord: 0 }
    }
}
