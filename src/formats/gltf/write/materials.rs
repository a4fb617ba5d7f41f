//! Materials, textures and samplers.

use std::collections::HashMap;

use serde::Serialize;

use crate::formats::export::{AlphaMode, Look, Map, linear};

pub(super) const SPECULAR: &str = "KHR_materials_specular";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Material<'a> {
    name: &'a str,
    pbr_metallic_roughness: Surface,
    alpha_mode: AlphaMode,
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
struct Extensions {
    #[serde(rename = "KHR_materials_specular")]
    specular: Specular,
}

#[derive(Serialize)]
enum Specular {
    #[serde(rename = "specularColorFactor")]
    Color([f32; 3]),
    #[serde(rename = "specularFactor")]
    Strength(u8),
}

#[derive(Clone, Copy, Serialize)]
struct TextureInfo {
    index: usize,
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
    pub fn new(looks: &'a [Look<'_>]) -> Self {
        let mut all = Self::default();
        for look in looks {
            all.add(look);
        }
        all
    }

    fn add(&mut self, look: &'a Look<'_>) {
        let material = look.material;
        let color = look.color_map.map(|map| self.texture(map));
        let normal_texture = look.normal_map.map(|map| self.texture(map));
        let glow = (material.emissive != [0.0; 3]).then(|| linear(material.emissive));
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
            double_sided: material.two_sided,
            normal_texture,
            emissive_factor: glow,
            // Direct3D multiplies the emissive colour by the texture too.
            emissive_texture: glow.and(color),
            extensions: Extensions { specular },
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
        TextureInfo { index }
    }
}
