//! `TEXS` and `BRUS`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::sink::Sink;
use crate::asset::{Asset, Blend, Label, LightEffect, Material, MaterialId, TextureId};
use crate::formats::b3d::NONE;
use crate::formats::b3d::brush::{Brush, FULL_POWER, Layer, blend, effect, flag};
use crate::images::Alpha;
use crate::scene::Mesh;

/// What the vertices of a mesh have in place of its materials' colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum VertexColors {
    None,
    Solid,
    Translucent,
}

impl VertexColors {
    fn of(mesh: &Mesh) -> Self {
        match &mesh.colors[..] {
            [] => Self::None,
            colors if colors.iter().all(|color| color[3] >= 1.0) => Self::Solid,
            _ => Self::Translucent,
        }
    }
}

/// A brush for each way in which a material is used, in the order of the materials.
pub(super) struct Brushes {
    numbers: BTreeMap<(MaterialId, VertexColors), i32>,
    /// By the address of each mesh.
    colors: HashMap<*const Mesh, VertexColors>,
}

impl Brushes {
    pub fn for_meshes(meshes: &[Mesh], asset: &Asset) -> Self {
        let mut brushes = Self { numbers: BTreeMap::new(), colors: HashMap::new() };
        for mesh in meshes {
            let colors = VertexColors::of(mesh);
            brushes.colors.insert(mesh, colors);
            for subset in &mesh.subsets {
                if subset.material.index() < asset.materials.len() || colors != VertexColors::None {
                    brushes.numbers.insert((subset.material, colors), 0);
                }
            }
        }
        for (number, own) in (0..).zip(brushes.numbers.values_mut()) {
            *own = number;
        }
        brushes
    }

    pub fn number(&self, material: MaterialId, mesh: &Mesh) -> i32 {
        self.numbers.get(&(material, self.colors[&std::ptr::from_ref(mesh)])).copied().unwrap_or(NONE)
    }

    pub fn write(&self, asset: &Asset, sink: &mut Sink) {
        let white = Material::white(Label::default());
        let described = |&(id, colors): &(MaterialId, VertexColors)| {
            let material = asset.materials.get(id.index()).unwrap_or(&white);
            (material, brush(material, colors, asset))
        };
        let brushes: Vec<(&Material, Brush)> = self.numbers.keys().map(described).collect();
        let numbers = write_layers(brushes.iter().map(|own| &own.1), sink);
        if brushes.is_empty() {
            return;
        }
        let width = brushes.iter().map(|own| own.1.layers.len()).fold(1, usize::max);
        sink.open(b"BRUS");
        sink.int(width as i32);
        for ((material, brush), mut layers) in brushes.iter().zip(numbers) {
            sink.text(&material.label.name);
            sink.floats(color(material));
            sink.floats([shininess(material)]);
            sink.int(brush.blend);
            sink.int(brush.effects);
            layers.resize(width, NONE);
            for number in layers {
                sink.int(number);
            }
        }
        sink.close();
    }
}

/// Writes each different layer once, and returns the numbers of each brush's.
fn write_layers<'a>(brushes: impl Iterator<Item = &'a Brush>, sink: &mut Sink) -> Vec<Vec<i32>> {
    let mut layers: Vec<&Layer> = Vec::new();
    let mut known = HashMap::new();
    let mut number = |layer: &'a Layer| {
        *known.entry((&layer.name, layer.flags, layer.blend, layer.placing.map(f32::to_bits))).or_insert_with(|| {
            layers.push(layer);
            layers.len() as i32 - 1
        })
    };
    let of_brush = |brush: &'a Brush| brush.layers.iter().map(|own| own.as_deref().map_or(NONE, &mut number)).collect();
    let numbers = brushes.map(of_brush).collect();
    if !layers.is_empty() {
        sink.open(b"TEXS");
        for layer in layers {
            sink.text(&layer.name.as_str().into());
            sink.int(layer.flags);
            sink.int(layer.blend);
            sink.floats(layer.placing);
        }
        sink.close();
    }
    numbers
}

/// A brush cannot glow, so a material that glows more than it reflects is drawn at full brightness.
fn only_glows(material: &Material) -> bool {
    let strongest = |color: &[f32]| color.iter().copied().fold(0.0, f32::max);
    let (glow, diffuse) = (strongest(&material.emissive), material.guessed_diffuse.unwrap_or(material.diffuse));
    glow > 0.0 && glow >= strongest(&diffuse[..3])
}

fn color(material: &Material) -> [f32; 4] {
    let mut color = material.guessed_diffuse.unwrap_or(material.diffuse);
    if only_glows(material) && !material.surface.unlit {
        color[..3].copy_from_slice(&material.emissive);
    }
    if material.surface.blend == Blend::Opaque {
        color[3] = 1.0;
    }
    color.map(|channel| channel.clamp(0.0, 1.0))
}

/// One number is both the strength and the sharpness of a highlight.
fn shininess(material: &Material) -> f32 {
    let strength = material.specular.into_iter().fold(0.0, f32::max);
    strength.min(material.power / FULL_POWER).clamp(0.0, 1.0)
}

/// The brush that the material was read from, as far as that still holds, or else a new one.
fn brush(material: &Material, colors: VertexColors, asset: &Asset) -> Brush {
    let surface = material.surface;
    let maps =
        [surface.color_map, surface.light_map.map(|light| light.texture), surface.sphere.map(|sphere| sphere.texture)];
    let fits = |brush: &&Brush| {
        let roles = brush.roles();
        [roles.color, roles.light, roles.sphere].map(|role| role.is_some()) == maps.map(|map| map.is_some())
            && brush.shown_blend(roles) == surface.blend
    };
    let mut brush = material.native::<Brush>().filter(fits).cloned().unwrap_or_else(|| new_brush(material, asset));
    let roles = brush.roles();
    for (role, map) in [roles.color, roles.light, roles.sphere].into_iter().zip(maps) {
        if let Some((Some(layer), map)) = role.map(|number| &mut brush.layers[number]).zip(map) {
            let layer = Arc::make_mut(layer);
            layer.name.clone_from(&asset.textures[map.index()].name);
            // The vertices have it built in.
            layer.placing = Layer::UNMOVED;
            if role == roles.light {
                layer.flags |= flag::SECOND_UVS;
            }
        }
    }
    for (effect, is_on) in [
        (effect::FULL_BRIGHT, surface.unlit || only_glows(material)),
        (effect::TWO_SIDED, surface.two_sided),
        (effect::VERTEX_COLORS, colors != VertexColors::None),
    ] {
        brush.effects = if is_on { brush.effects | effect } else { brush.effects & !effect };
    }
    if colors == VertexColors::Translucent && material.native::<Brush>().is_none() && surface.blend != Blend::Opaque {
        brush.effects |= effect::VERTEX_ALPHA;
    }
    brush
}

fn new_brush(material: &Material, asset: &Asset) -> Brush {
    let surface = material.surface;
    let layer = |id: TextureId, flags: i32, blend: i32| {
        let name = asset.textures[id.index()].name.clone();
        Some(Arc::new(Layer { name, flags: flag::COLOR | flag::MIPMAPS | flags, blend, placing: Layer::UNMOVED }))
    };
    let mut layers = Vec::new();
    if let Some(id) = surface.color_map {
        // The flag for masks makes black clear whatever the alpha, so an image with holes gets the flag for alpha.
        let has_alpha = asset.textures[id.index()].file.as_ref().map(|file| file.alpha() != Alpha::Opaque);
        let flags = match (surface.blend, has_alpha) {
            (Blend::Opaque, _) => 0,
            (_, Some(true)) => flag::ALPHA,
            (Blend::Masked { .. }, None) => flag::MASKED,
            _ => 0,
        };
        layers.push(layer(id, flags, blend::MULTIPLY));
    }
    if let Some(light) = surface.light_map {
        let blend = match light.effect {
            LightEffect::Multiplies => blend::MULTIPLY,
            LightEffect::MultipliesTwice => blend::MULTIPLY_TWICE,
            LightEffect::Adds => blend::ADD,
        };
        layers.push(layer(light.texture, flag::SECOND_UVS, blend));
    }
    if let Some(sphere) = surface.sphere {
        layers.push(layer(sphere.texture, flag::SPHERE, if sphere.adds { blend::ADD } else { blend::MULTIPLY }));
    }
    Brush { blend: if surface.blend == Blend::Additive { blend::ADD } else { blend::ALPHA }, effects: 0, layers }
}
