//! Builds into a material's image what no later step can hold apart from it: an opacity map, a glow, and wrapping
//! other than plain repeats.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::{Asset, Material, Mesh, Opacity, OpacityMap, Texture, TextureId, Unbaked, Wrap};
use crate::diagnostic::{Budget, Error, Result, WarningCode, Warnings, or_no_name, quoted};
use crate::images::bake::{Pixel, bytes_of, product};
use crate::images::{Alpha, ImageFile};

/// Coordinates that leave their image by less are an exporter's rounding.
const OVERSHOOT: f32 = 0.001;

/// What waits for a missing image is left as it is, for a later call.
pub(crate) fn bake_maps(asset: &mut Asset, warnings: &mut Warnings) {
    forget_stand_ins(asset, warnings);
    if asset.materials.iter().all(|material| material.surface.unbaked == Unbaked::default()) {
        return;
    }
    let extents = uv_extents(asset);
    let mut baker = Baker { textures: &mut asset.textures, made: HashMap::new(), budget: Budget::for_input(0) };
    let mut windows = vec![None; asset.materials.len()];
    for ((material, extent), window) in asset.materials.iter_mut().zip(extents).zip(&mut windows) {
        match baker.bake(material, extent) {
            Ok(shown) => *window = shown,
            Err(error) => {
                material.surface.unbaked = Unbaked::default();
                let name = quoted(or_no_name(&material.label.name));
                warnings.add(WarningCode::NotImported, None, 1, || {
                    format!("the material {name} is drawn with its texture as it is: {}", error.message())
                });
            }
        }
    }
    if !baker.made.is_empty() {
        asset.drop_unused_textures();
    }
    for mesh in &mut asset.meshes {
        let slots = mesh.materials.iter().flat_map(|list| &list.slots);
        let of_slots: Vec<Option<Window>> = slots.map(|slot| windows[slot.as_ref()?.index()]).collect();
        if of_slots.iter().any(Option::is_some) && !mesh.uv_sets.is_empty() {
            move_uvs(Arc::make_mut(mesh), &of_slots);
        }
    }
}

/// Another program may have saved the stand-in for a missing texture as a file.
fn forget_stand_ins(asset: &mut Asset, warnings: &mut Warnings) {
    for texture in &mut asset.textures {
        let Some(name) = texture.file.as_ref().and_then(|file| file.stands_in_for()) else { continue };
        let message = format!("texture {} was missing when the model was exported; drawn without it", quoted(&name));
        warnings.add_apart(WarningCode::TextureNotFound, texture.at, 1, message);
        texture.name = name;
        texture.file = None;
        texture.passed_over.extend(texture.path.take());
    }
}

/// A rectangle of texture coordinates.
#[derive(Clone, Copy)]
struct Window {
    min: Vec2,
    max: Vec2,
}

impl Window {
    const IMAGE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The part of the endlessly wrapped image that a copy must hold for plain repeats to show the same over this.
    fn to_hold(self, wrap: [Wrap; 2], size: Vec2) -> Option<Self> {
        let mut held = Self::IMAGE;
        for axis in (0..2).filter(|&axis| self.min[axis] < -OVERSHOOT || self.max[axis] > 1.0 + OVERSHOOT) {
            match wrap[axis] {
                Wrap::Repeat => {}
                Wrap::Mirror => held.max[axis] = 2.0,
                // One more pixel keeps the far edge from being smoothed in.
                Wrap::Clamp => {
                    held.min[axis] = ((self.min[axis] * size[axis]).floor() - 1.0) / size[axis];
                    held.max[axis] = ((self.max[axis] * size[axis]).ceil() + 1.0) / size[axis];
                }
            }
        }
        (held.max != Vec2::ONE).then_some(held)
    }
}

/// For each material, the image and all coordinates of its faces.
fn uv_extents(asset: &Asset) -> Vec<Window> {
    let mut extents = vec![Window::IMAGE; asset.materials.len()];
    for mesh in &asset.meshes {
        let (Some(list), Some(uvs)) = (&mesh.materials, mesh.uv_sets.first()) else { continue };
        for (face, &slot) in mesh.faces.iter().zip(&list.face_slots) {
            let Some(id) = list.slots[slot as usize] else { continue };
            let extent = &mut extents[id.index()];
            for uv in face.iter().map(|&vertex| uvs[vertex as usize]) {
                *extent = Window { min: extent.min.min(uv), max: extent.max.max(uv) };
            }
        }
    }
    extents
}

/// Makes the coordinates of each slot's faces run over its window. Those faces get vertices of their own.
fn move_uvs(mesh: &mut Mesh, windows: &[Option<Window>]) {
    let Some(list) = &mesh.materials else { return };
    if let Some(normals) = &mut mesh.normals {
        normals.faces.get_or_insert_with(|| mesh.faces.clone());
    }
    let slots = mesh.faces.sizes.iter().zip(&list.face_slots);
    let slots = slots.flat_map(|(&size, &slot)| std::iter::repeat_n(slot as usize, size as usize));
    let mut sources = Vec::new();
    let mut uvs = Vec::new();
    let mut numbers = HashMap::new();
    for (corner, slot) in mesh.faces.corners.iter_mut().zip(slots) {
        let uv = mesh.uv_sets[0][*corner as usize];
        let uv = windows[slot].map_or(uv, |window| (uv - window.min) / (window.max - window.min));
        let source = *corner;
        *corner = *numbers.entry((source, uv.to_array().map(f32::to_bits))).or_insert_with(|| {
            sources.push(source);
            uvs.push(uv);
            sources.len() as u32 - 1
        });
    }
    mesh.keep_vertices(&sources);
    mesh.uv_sets[0] = uvs;
}

/// What a copy is made of, so that materials can share it.
#[derive(PartialEq, Eq, Hash)]
enum Recipe {
    Opacity(Option<TextureId>, OpacityMap),
    Glow { map: TextureId, glow: [u8; 3], base: [u8; 3] },
    Wrapped { map: TextureId, wrap: [Wrap; 2], window: [u32; 4] },
}

struct Baker<'a> {
    textures: &'a mut Vec<Texture>,
    made: HashMap<Recipe, TextureId>,
    budget: Budget,
}

impl Baker<'_> {
    /// Returns what the material's new image shows of the wrapped old one, if that has changed.
    fn bake(&mut self, material: &mut Material, extent: Window) -> Result<Option<Window>> {
        let surface = &mut material.surface;
        if surface.color_map.is_some_and(|id| self.file(id).is_none()) {
            return Ok(None);
        }
        if let (true, Some(id)) = (std::mem::take(&mut surface.unbaked.black_is_clear), surface.color_map) {
            self.textures[id.index()].file = self.file(id).map(|file| Arc::new(file.with_color_key([0; 3])));
        }
        if let (Some(glow), Some(map)) = (surface.unbaked.glow.take(), surface.color_map) {
            let [base @ .., _] = bytes_of(material.diffuse);
            surface.color_map = Some(self.glow_over(map, glow, base)?);
            material.diffuse[..3].fill(1.0);
        }
        if let Some(opacity) = surface.unbaked.opacity_map.take_if(|map| self.file(map.texture).is_some()) {
            surface.color_map = Some(self.with_opacity(surface.color_map, opacity)?);
        }
        let Some(map) = surface.color_map.filter(|_| surface.unbaked.opacity_map.is_none()) else { return Ok(None) };
        let wrap = std::mem::take(&mut surface.unbaked.wrap);
        let Some(window) = extent.to_hold(wrap, pixels_across(&*self.found(map)?)) else { return Ok(None) };
        let color_map = self.wrapped(map, wrap, window)?;
        if let Some(normals) = surface.normal_map.filter(|&id| self.file(id).is_some()) {
            surface.normal_map = Some(self.wrapped(normals, wrap, window)?);
        }
        surface.color_map = Some(color_map);
        Ok(Some(window))
    }

    fn file(&self, id: TextureId) -> Option<Arc<ImageFile>> {
        self.textures[id.index()].file.clone()
    }

    fn found(&self, id: TextureId) -> Result<Arc<ImageFile>> {
        self.file(id).ok_or_else(|| Error::argument("its image is missing"))
    }

    /// The copy is named after `source`.
    fn make(
        &mut self,
        recipe: Recipe,
        (source, suffix): (TextureId, &str),
        size: [u32; 2],
        paint: impl FnOnce() -> Result<ImageFile>,
    ) -> Result<TextureId> {
        if let Some(&id) = self.made.get(&recipe) {
            return Ok(id);
        }
        self.budget.spend_on_image(size)?;
        let id = TextureId::new(self.textures.len());
        self.textures.push(self.textures[source.index()].changed_copy(suffix, paint()?));
        self.made.insert(recipe, id);
        Ok(id)
    }

    fn glow_over(&mut self, map: TextureId, glow: [u8; 3], base: [u8; 3]) -> Result<TextureId> {
        let file = self.found(map)?;
        let paint = |_: [u32; 2], pixel: Pixel| {
            let light = [0, 1, 2].map(|channel| product(pixel[channel], glow[channel]));
            let uncovered = u8::MAX - light.into_iter().fold(0, u8::max);
            let [red, green, blue] = [0, 1, 2].map(|channel| light[channel] + product(base[channel], uncovered));
            [red, green, blue, u8::MAX]
        };
        self.make(Recipe::Glow { map, glow, base }, (map, "_glow"), file.size(), || file.repainted(paint))
    }

    fn with_opacity(&mut self, color: Option<TextureId>, map: OpacityMap) -> Result<TextureId> {
        let mask = self.found(map.texture)?;
        let colors = color.and_then(|id| self.file(id));
        let has_alpha = mask.alpha() != Alpha::Opaque;
        let opacity = |[red, green, blue, alpha]: Pixel| {
            let grey = ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8;
            match map.meaning {
                Opacity::WhiteIsSolid | Opacity::WhiteIsClear if has_alpha => alpha,
                Opacity::WhiteIsSolid => grey,
                Opacity::WhiteIsClear => u8::MAX - grey,
                Opacity::RedIsGlass { clearness } => u8::MAX - product(red, clearness),
            }
        };
        let size = [0, 1].map(|axis| colors.iter().chain([&mask]).map(|file| file.size()[axis]).fold(1, u32::max));
        let paint = || {
            let mask = mask.pixels_once()?;
            let colors = colors.as_ref().map(|file| file.pixels_once()).transpose()?;
            ImageFile::painted(size, |place| {
                let mut pixel = colors.as_ref().map_or([u8::MAX; 4], |colors| colors.stretched_pixel(place, size));
                let own_alpha = if map.replaces_alpha { u8::MAX } else { pixel[3] };
                pixel[3] = product(own_alpha, opacity(mask.stretched_pixel(place, size)));
                pixel
            })
        };
        self.make(Recipe::Opacity(color, map), (color.unwrap_or(map.texture), "_alpha"), size, paint)
    }

    fn wrapped(&mut self, map: TextureId, wrap: [Wrap; 2], window: Window) -> Result<TextureId> {
        let file = self.found(map)?;
        let own = file.size();
        let first = (window.min * pixels_across(&file)).round().to_array().map(|pixel| i64::from(pixel as i32));
        let size = ((window.max - window.min) * pixels_across(&file)).round().to_array().map(|pixels| pixels as u32);
        let source = |place: [u32; 2], axis: usize| wrap[axis].pixel(first[axis] + i64::from(place[axis]), own[axis]);
        let paint = || {
            let image = file.pixels_once()?;
            ImageFile::painted(size, |place| image.stretched_pixel([source(place, 0), source(place, 1)], own))
        };
        let suffix = if wrap.contains(&Wrap::Mirror) { "_mirrored" } else { "_clamped" };
        let window = [window.min.x, window.min.y, window.max.x, window.max.y].map(f32::to_bits);
        self.make(Recipe::Wrapped { map, wrap, window }, (map, suffix), size, paint)
    }
}

impl Wrap {
    /// Which of an image's `length` pixels shows at a place along its endless axis.
    fn pixel(self, place: i64, length: u32) -> u32 {
        let length = i64::from(length);
        let in_pair = place.rem_euclid(2 * length);
        let pixel = match self {
            Self::Repeat => place.rem_euclid(length),
            Self::Mirror => in_pair.min(2 * length - 1 - in_pair),
            Self::Clamp => place.clamp(0, length - 1),
        };
        pixel as u32
    }
}

fn pixels_across(file: &ImageFile) -> Vec2 {
    file.size().map(|pixels| pixels as f32).into()
}
