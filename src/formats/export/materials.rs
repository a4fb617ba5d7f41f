//! Materials as modern formats see them.

use std::collections::{HashMap, HashSet};

use super::pictures::{ExportedImage, Map, Pictures, pictures};
use crate::asset::{Blend, LightEffect, MaterialId, TextureId, as_glow};
use crate::diagnostic::Result;
use crate::images::Alpha;
use crate::images::bake::{NewAlpha, Retouch, bytes_of};
use crate::scene::{Material, Mesh, Model, Subset};
use crate::unique::UniqueNames;

/// The least alpha that rounds to 255.
const SOLID: f32 = 254.5 / 255.0;
/// How far the channels of a grey may differ, out of 255.
const GREY_SPREAD: u8 = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum AlphaMode {
    Opaque,
    Mask,
    Blend,
}

/// A material in one way of being used.
pub(crate) struct ExportedMaterial<'a> {
    /// No other look has it.
    pub name: String,
    pub material: &'a Material,
    /// In gamma space. White under vertex colours, which take its place in Direct3D and multiply it elsewhere.
    pub diffuse: [f32; 4],
    /// In gamma space. For FBX and OBJ, this is how an unlit material shows.
    pub emissive: [f32; 3],
    pub alpha_mode: AlphaMode,
    pub color_map: Option<Map>,
    pub normal_map: Option<Map>,
    /// With the UV set that it lies on.
    pub light_map: Option<(Map, usize)>,
}

impl ExportedMaterial<'_> {
    pub fn is_shiny(&self) -> bool {
        self.material.power > 0.0 && self.material.specular != [0.0; 3] && !self.material.unlit
    }

    /// The microfacet lobe as wide as this Blinn-Phong one has a width of sqrt(2 / (power + 2)): roughness squared.
    pub fn roughness(&self) -> f32 {
        if self.is_shiny() { (2.0 / (self.material.power + 2.0)).powf(0.25) } else { 1.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Use {
    material: MaterialId,
    vertex_colors: bool,
    /// The UV set of its light map.
    light_set: Option<usize>,
    alpha_mode: AlphaMode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Plain,
    Full,
}

pub(crate) struct Looks<'a> {
    pub list: Vec<ExportedMaterial<'a>>,
    /// For each mesh, the look of each subset.
    pub of_subsets: Vec<Vec<usize>>,
    /// No two have the same bytes.
    pub pictures: Vec<ExportedImage<'a>>,
}

impl<'a> Looks<'a> {
    /// For FBX and OBJ: the materials that faces have, with their opacity and tint put into their pictures.
    pub fn plain(model: &'a Model) -> Result<Self> {
        Self::new(model, Detail::Plain)
    }

    /// Every material, also those that no face has.
    pub fn all(model: &'a Model) -> Result<Self> {
        Self::new(model, Detail::Full)
    }

    fn new(model: &'a Model, detail: Detail) -> Result<Self> {
        let mut uses = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |used: Use| {
            *numbers.entry(used).or_insert_with(|| {
                uses.push(used);
                uses.len() - 1
            })
        };
        let of_mesh = |mesh: &Mesh| mesh.subsets.iter().map(|subset| number(Use::of(model, mesh, subset))).collect();
        let of_subsets = model.meshes().iter().map(of_mesh).collect();
        if detail == Detail::Full {
            let used: HashSet<MaterialId> = uses.iter().map(|used| used.material).collect();
            let unused = (0..model.materials().len()).map(MaterialId::new).filter(|id| !used.contains(id));
            uses.extend(unused.map(|id| Use::new(model, id, None)));
        }

        let wanted = |used: &Use| used.maps(model, detail);
        let Pictures { list: pictures, maps } = pictures(model, uses.iter().flat_map(wanted).flatten())?;
        let mut names = UniqueNames::default();
        for used in &uses {
            names.reserve(used.material_in(model).name());
        }
        let look = |used: &Use| {
            let material = used.material_in(model);
            let [color, normal, light] = wanted(used).map(|wanted| maps.get(&wanted?).copied());
            let color_map = color.map(|(map, _)| map);
            let mut diffuse = if used.vertex_colors { [1.0; 4] } else { material.diffuse };
            match color {
                Some((_, retouch)) if retouch.tint.is_some() => diffuse[..3].fill(1.0),
                Some(_) => {}
                None => diffuse = material.blend.plain_color(diffuse),
            }
            if used.alpha_mode == AlphaMode::Opaque {
                diffuse[3] = 1.0;
            }
            let mut emissive = if material.unlit { [0.0; 3] } else { material.emissive };
            if material.unlit && detail == Detail::Plain && !used.vertex_colors {
                (diffuse, emissive) = as_glow(diffuse);
            }
            let name = match material.name() {
                "" => {
                    let picture =
                        color_map.map(|map| &pictures[map.picture]).filter(|picture| picture.missing.is_none());
                    names.invent(picture.map_or("Material", |picture| &picture.name))
                }
                name => names.claim(name),
            };
            ExportedMaterial {
                name,
                material,
                diffuse,
                alpha_mode: used.alpha_mode,
                color_map,
                emissive,
                normal_map: normal.map(|(map, _)| map),
                light_map: light.map(|(map, _)| map).zip(used.light_set),
            }
        };
        Ok(Self { list: uses.iter().map(look).collect(), of_subsets, pictures })
    }
}

impl Use {
    fn material_in(self, model: &Model) -> &Material {
        &model.materials()[self.material.index()]
    }

    /// The colour map, the normal map and the light map. Only the first keeps its name when it is missing.
    fn maps(self, model: &Model, detail: Detail) -> [Option<(TextureId, Retouch)>; 3] {
        let material = self.material_in(model);
        let is_found = |id: &TextureId| model.textures()[id.index()].file.is_some();
        let color = match detail {
            Detail::Plain => Retouch { alpha: material.blend.as_alpha(), tint: self.tint(material), doubles: false },
            Detail::Full if material.blend == Blend::Additive => {
                Retouch { alpha: NewAlpha::Brightness, ..Retouch::default() }
            }
            Detail::Full => Retouch::default(),
        };
        let mut light = material.light_map.filter(|map| is_found(&map.texture) && map.effect != LightEffect::Adds);
        light.take_if(|_| detail == Detail::Plain || self.light_set.is_none());
        [
            material.texture.zip(Some(color)),
            material.normal_map.filter(is_found).zip(Some(Retouch::default())),
            light.map(|map| {
                (map.texture, Retouch { doubles: map.effect == LightEffect::MultipliesTwice, ..Retouch::default() })
            }),
        ]
    }

    /// Tools show a texture in place of the diffuse colour. That matters little for a grey, which only dims it.
    fn tint(self, material: &Material) -> Option<[u8; 3]> {
        let [red, green, blue, _] = bytes_of(material.diffuse);
        let is_grey = red.max(green).max(blue) - red.min(green).min(blue) <= GREY_SPREAD;
        let is_plain = if material.unlit { red.min(green).min(blue) == u8::MAX } else { is_grey };
        (!is_plain && !self.vertex_colors).then_some([red, green, blue])
    }

    fn of(model: &Model, mesh: &Mesh, subset: &Subset) -> Self {
        let corners = mesh.triangles[subset.triangles()].as_flattened();
        let alphas = corners.iter().map_while(|&vertex| Some(mesh.colors.get(vertex as usize)?[3]));
        let mut used = Self::new(model, subset.material, alphas.reduce(f32::min));
        if used.material_in(model).light_map.is_some() {
            used.light_set = mesh.uv_sets.len().min(2).checked_sub(1);
        }
        used
    }

    fn new(model: &Model, id: MaterialId, least_vertex_alpha: Option<f32>) -> Self {
        let material = &model.materials()[id.index()];
        let image = material.texture.and_then(|id| model.textures()[id.index()].file.as_ref());
        let alpha_mode = match image.map_or(Alpha::Opaque, |image| image.alpha()) {
            _ if material.blend == Blend::Opaque => AlphaMode::Opaque,
            _ if material.blend == Blend::Additive => AlphaMode::Blend,
            _ if matches!(material.blend, Blend::Masked { .. }) => AlphaMode::Mask,
            _ if least_vertex_alpha.unwrap_or(material.diffuse[3]) < SOLID => AlphaMode::Blend,
            Alpha::Opaque => AlphaMode::Opaque,
            Alpha::Cutout => AlphaMode::Mask,
            Alpha::Translucent => AlphaMode::Blend,
        };
        Self { material: id, vertex_colors: least_vertex_alpha.is_some(), light_set: None, alpha_mode }
    }
}
