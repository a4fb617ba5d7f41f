//! Rules for the colours of materials.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::Vec2;

use super::{called, meshes_of, used_materials, vertex_colors};
use crate::asset::{Asset, Blend, Material, Mesh, Texture, TextureId};
use crate::diagnostic::{Budget, Result, counted, listed};
use crate::engines::rule::{Draft, File, Rule, fault_if, of_first};
use crate::images::ImageFile;
use crate::images::bake::{Pixel, Retouch};

/// The least channel of the greys that exporters give a material when its author chose no colour.
const DEFAULT_GREY: u8 = 115;
/// How far the channels of a grey may differ.
const GREY_SPREAD: u8 = 24;

pub(super) fn to_pixel(color: [f32; 4]) -> Pixel {
    color.map(|channel| (channel * 255.0).round() as u8)
}

pub(super) fn is_grey([red, green, blue, _]: Pixel) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) <= GREY_SPREAD
}

fn is_default(color: Pixel) -> bool {
    is_grey(color) && color[0] >= DEFAULT_GREY
}

/// In full light.
pub(super) fn shown_color(material: &Material) -> Pixel {
    let [red, green, blue, alpha] = material.guessed_diffuse.unwrap_or(material.diffuse);
    let glow = material.emissive;
    let alpha = if material.surface.blend == Blend::Opaque { 1.0 } else { alpha };
    to_pixel([red + glow[0], green + glow[1], blue + glow[2], alpha])
}

/// Gives it a texture that holds all its colour.
pub(super) fn give_texture(material: &mut Material, texture: TextureId) {
    let alpha = material.guessed_diffuse.take().unwrap_or(material.diffuse)[3];
    let had_texture = material.surface.color_map.replace(texture).is_some();
    material.diffuse = [1.0, 1.0, 1.0, if had_texture { alpha } else { 1.0 }];
    material.emissive = [0.0; 3];
}

pub(super) fn add_texture(textures: &mut Vec<Texture>, name: String, image: ImageFile) -> TextureId {
    textures.push(Texture { file: Some(Arc::new(image)), ..Texture::named(name) });
    TextureId::new(textures.len() - 1)
}

/// The engine draws textures alone, without the colours of materials or vertices.
pub(in crate::engines) struct InTextures {
    /// Also a grey part with UVs and no texture, which is one that its game gives a texture to.
    includes_greys: bool,
}

impl InTextures {
    pub const OF_EVERY_PART: Self = Self { includes_greys: true };
    pub const WHERE_NEEDED: Self = Self { includes_greys: false };
}

/// Whether the engine would lose a colour that the author chose. That of a missing texture cannot be mended.
fn has_own_color(asset: &Asset, material: &Material) -> bool {
    let texture = material.guessed_color_map.or(material.surface.color_map);
    !is_default(shown_color(material)) && texture.is_none_or(|id| asset.textures[id.index()].file.is_some())
}

impl Rule for InTextures {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_colored = |mesh: &&Mesh| {
            vertex_colors::are_chosen(mesh)
                || used_materials(mesh).into_iter().any(|id| has_own_color(asset, &asset.materials[id.index()]))
        };
        of_first(meshes_of(asset).filter(is_colored), |mesh| {
            format!("draws only textures, and {} has its colour in materials or vertices", called(mesh))
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        for material in &mut draft.asset.materials {
            material.surface.color_map = material.guessed_color_map.take().or(material.surface.color_map);
        }
        let averaged = vertex_colors::move_into_materials(draft)?;
        draft.lose(averaged, || {
            format!(
                "draws no vertex colours; over the textures of {} their mean is used",
                counted(averaged, "mesh", "meshes")
            )
        });
        let Draft { asset, options, .. } = draft;
        let mut is_baked = vec![false; asset.materials.len()];
        for mesh in meshes_of(asset) {
            for id in used_materials(mesh) {
                let material = &asset.materials[id.index()];
                let is_bare = material.surface.color_map.is_none() && (self.includes_greys || mesh.uv_sets.is_empty());
                is_baked[id.index()] |= is_bare || has_own_color(asset, material);
            }
        }
        bake_materials(asset, &is_baked, &options.budget)?;
        for mesh in asset.meshes.iter_mut().filter(|mesh| mesh.uv_sets.is_empty() && !mesh.faces.sizes.is_empty()) {
            let uvs = vec![Vec2::splat(0.5); mesh.positions.len()];
            Arc::make_mut(mesh).uv_sets.push(uvs);
        }
        asset.keep_materials(&asset.listed_materials());
        Ok(())
    }
}

fn bake_materials(asset: &mut Asset, is_baked: &[bool], budget: &Budget) -> Result<()> {
    let look = |material: &Material| (material.surface.color_map, shown_color(material));
    let chosen = asset.materials.iter().zip(is_baked).filter(|material| *material.1);
    let looks: BTreeSet<_> = chosen.map(|(material, _)| look(material)).collect();
    for file in looks.iter().filter_map(|(id, _)| asset.textures[(*id)?.index()].file.as_ref()) {
        budget.spend_on_image(file.size())?;
    }
    let mut baked = HashMap::new();
    for look in looks {
        baked.insert(look, bake(&mut asset.textures, look)?);
    }
    for (material, _) in asset.materials.iter_mut().zip(is_baked).filter(|material| *material.1) {
        give_texture(material, baked[&look(material)]);
    }
    Ok(())
}

/// A tinted copy of a texture, or else one pixel.
fn bake(textures: &mut Vec<Texture>, (id, color): (Option<TextureId>, Pixel)) -> Result<TextureId> {
    let [red, green, blue, alpha] = color;
    let retouch = Retouch { tint: Some([red, green, blue]), ..Retouch::default() };
    let texture = id.map(|id| &textures[id.index()]);
    let Some((texture, file)) = texture.and_then(|texture| Some((texture, texture.file.as_ref()?))) else {
        let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
        let name = format!("color{}{alpha}.png", retouch.suffix());
        return Ok(add_texture(textures, name, ImageFile::painted([1, 1], |_| color)?));
    };
    let tinted = texture.changed_copy(&retouch.suffix(), retouch.apply_to(file)?);
    textures.push(tinted);
    Ok(TextureId::new(textures.len() - 1))
}

/// Only MikuMikuDance knows that `a.bmp*b.sph` is two files.
pub(in crate::engines) struct NoSphereMaps;

fn sphere_maps(asset: &Asset) -> Vec<&str> {
    let maps = asset.materials.iter().filter_map(|material| material.surface.sphere);
    let mut names: Vec<&str> = maps.map(|map| asset.textures[map.texture.index()].name()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

impl Rule for NoSphereMaps {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let maps = sphere_maps(asset);
        fault_if(!maps.is_empty(), || format!("takes the sphere maps {} for a part of a file name", listed(&maps, 10)))
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        let maps = sphere_maps(draft.asset);
        let (count, names) = (maps.len(), listed(&maps, 10));
        draft.lose(count, || format!("has no sphere maps; {names} are dropped"));
        for material in &mut draft.asset.materials {
            material.surface.sphere = None;
        }
        Ok(())
    }
}

/// BVE draws pure black as clear. A .x file's author may count on that, and the author of any other file does not.
pub(in crate::engines) struct BlackStaysSolid;

impl Rule for BlackStaysSolid {
    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        if asset.x.encoding.is_some() {
            return Ok(());
        }
        let is_solid_black = |pixel: &Pixel| pixel[..3] == [0; 3] && pixel[3] > 0;
        let mut drawn: Vec<TextureId> = asset.materials.iter().filter_map(|own| own.surface.color_map).collect();
        drawn.sort_unstable();
        drawn.dedup();
        for id in drawn {
            let Some(file) = &mut asset.textures[id.index()].file else { continue };
            options.budget.spend_on_image(file.size())?;
            if file.has_pixel(is_solid_black)? {
                let lifted = |_, pixel: Pixel| if is_solid_black(&pixel) { [1, 1, 1, pixel[3]] } else { pixel };
                *file = Arc::new(file.repainted(lifted)?);
            }
        }
        Ok(())
    }
}
