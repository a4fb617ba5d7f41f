//! `TEXS` and `BRUS`, into textures and materials.

use std::collections::HashMap;
use std::sync::Arc;

use super::Names;
use super::chunks::Chunk;
use crate::asset::{Asset, Label, LightMap, Material, SphereMap, Surface, Texture, TextureId};
use crate::diagnostic::{Budget, Result, WarningCode, Warnings, or_no_name, quoted};
use crate::formats::b3d::NONE;
use crate::formats::b3d::brush::{Brush, FULL_POWER, Layer, blend, effect};

const MOST_LAYERS: usize = 8;
/// About what a brush or a texture takes in an asset and a scene.
const BYTES_EACH: usize = 1024;

struct WrittenBrush {
    label: Label,
    color: [f32; 4],
    shininess: f32,
    blend: i32,
    effects: i32,
    layers: Vec<i32>,
}

#[derive(Default)]
pub(super) struct Brushes {
    /// Each layer still lacks its name, which is the label's.
    layers: Vec<(Label, Layer)>,
    brushes: Vec<WrittenBrush>,
}

impl Brushes {
    pub fn len(&self) -> usize {
        self.brushes.len()
    }

    pub fn texture_names(&self) -> Vec<&[u8]> {
        self.layers.iter().map(|(label, _)| label.name.written()).collect()
    }

    pub fn read_layers(&mut self, mut chunk: Chunk<'_>, names: &mut Names, budget: &Budget) -> Result<()> {
        while !chunk.is_empty() {
            budget.spend_on_objects(1, BYTES_EACH).map_err(|error| error.at(chunk.at()))?;
            let label = names.label(&mut chunk)?;
            let layer =
                Layer { name: String::new(), flags: chunk.int()?, blend: chunk.int()?, placing: chunk.floats()? };
            self.layers.push((label, layer));
        }
        Ok(())
    }

    pub fn read_brushes(&mut self, mut chunk: Chunk<'_>, names: &mut Names, budget: &Budget) -> Result<()> {
        let layers = chunk.count(MOST_LAYERS, "texture layers")?;
        while !chunk.is_empty() {
            budget.spend_on_objects(1, BYTES_EACH).map_err(|error| error.at(chunk.at()))?;
            self.brushes.push(WrittenBrush {
                label: names.label(&mut chunk)?,
                color: chunk.floats()?,
                shininess: chunk.floats::<1>()?[0],
                blend: chunk.int()?,
                effects: chunk.int()?,
                layers: (0..layers).map(|_| chunk.int()).collect::<Result<_>>()?,
            });
        }
        Ok(())
    }

    /// A material for each brush, and a texture for each name that one shows. The code page must be chosen.
    pub fn add_materials(self, asset: &mut Asset, warnings: &mut Warnings) {
        let at = self.layers.first().and_then(|(label, _)| label.at);
        let named = |(label, layer): (Label, Layer)| Arc::new(Layer { name: label.name.trim().into(), ..layer });
        let layers: Vec<Arc<Layer>> = self.layers.into_iter().map(named).collect();
        let mut ids: HashMap<String, TextureId> = HashMap::new();
        let mut texture = |layer: &Layer| {
            *ids.entry(layer.name.clone()).or_insert_with(|| {
                asset.textures.push(Texture { at, ..Texture::named(&layer.name) });
                TextureId::new(asset.textures.len() - 1)
            })
        };
        for WrittenBrush { label, color, shininess, blend, effects, layers: numbers } in self.brushes {
            let layer = |&number: &i32| layers.get(usize::try_from(number).ok()?).cloned();
            let brush = Brush { blend, effects, layers: numbers.iter().map(layer).collect() };
            let name = || quoted(or_no_name(&label.name));
            let lacking = numbers.iter().filter(|&number| *number != NONE && layer(number).is_none()).count();
            warnings.add(WarningCode::MissingReference, label.at, lacking, || {
                format!("the brush {} has a texture that the file lacks; drawn without it", name())
            });
            if let Some(lost) = what_is_not_drawn(&brush) {
                warnings.add(WarningCode::NotImported, label.at, 1, || {
                    format!("the brush {} {lost}; that is not drawn, and is kept only in a .b3d output", name())
                });
            }
            let shininess = if shininess > 0.0 { shininess.min(1.0) } else { 0.0 };
            asset.materials.push(Material {
                diffuse: color,
                specular: [shininess; 3],
                power: shininess * FULL_POWER,
                surface: surface(&brush, &mut texture),
                native: Some(Arc::new(brush)),
                ..Material::white(label)
            });
        }
    }
}

fn surface(brush: &Brush, texture: &mut impl FnMut(&Layer) -> TextureId) -> Surface {
    let roles = brush.roles();
    let mut surface = Surface {
        color_map: brush.layer(roles.color).map(&mut *texture),
        normal_map: brush.layer(roles.bumps).map(&mut *texture),
        light_map: (brush.layer(roles.light))
            .map(|layer| LightMap { texture: texture(layer), effect: brush.light_effect(roles) }),
        sphere: (brush.layer(roles.sphere))
            .map(|layer| SphereMap { texture: texture(layer), adds: layer.blend == blend::ADD }),
        two_sided: brush.has(effect::TWO_SIDED),
        unlit: brush.has(effect::FULL_BRIGHT),
        blend: brush.shown_blend(roles),
        ..Surface::default()
    };
    surface.unbaked.black_is_clear = brush.is_masked(roles);
    surface
}

fn what_is_not_drawn(brush: &Brush) -> Option<&'static str> {
    let roles = brush.roles();
    let drawn = [roles.color, roles.light, roles.sphere, roles.bumps].iter().flatten().count();
    if brush.layers.iter().flatten().filter(|layer| !layer.name.is_empty() && layer.blend != blend::OFF).count() > drawn
    {
        Some("has further texture layers")
    } else if brush.blend == blend::MULTIPLY {
        Some("multiplies what lies behind it")
    } else {
        None
    }
}
