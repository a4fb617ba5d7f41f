//! Looks that several formats have, and a fixed-function material has not.

use glam::Vec3;

use crate::asset::{Blend, Material, Opacity, OpacityMap, TextureId};
use crate::images::bake::bytes_of;

/// In gamma space. Under a glow, a darker base colour is not seen.
const NEARLY_BLACK: f32 = 0.2;
/// Clear glass keeps the rest, for want of the reflections by which it is seen.
const CLEAREST_GLASS: f32 = 0.8;

/// For a material whose only image is its emissive map. Direct3D has one image for both colours. `glow` is in gamma
/// space.
pub(crate) fn show_glow_map(material: &mut Material, map: TextureId, glow: Vec3) {
    material.surface.color_map = Some(map);
    material.emissive = [0.0; 3];
    if Vec3::from_slice(&material.diffuse).max_element() < NEARLY_BLACK {
        glow.write_to_slice(&mut material.diffuse);
        material.surface.unlit = true;
        if material.diffuse[3] >= 1.0 {
            material.surface.blend = Blend::Opaque;
        }
    } else {
        material.surface.unbaked.glow = Some(bytes_of(glow.to_array()));
    }
}

/// Lets `transmission` of the light through, where the red of `map` says. Dark glass hides more.
pub(crate) fn make_glass(material: &mut Material, transmission: f32, map: Option<TextureId>) {
    let brightness = Vec3::from_slice(&material.diffuse).element_sum() / 3.0;
    let clearness = transmission.clamp(0.0, 1.0) * CLEAREST_GLASS * (1.0 + brightness) / 2.0;
    if clearness <= 0.0 {
        return;
    }
    let replaces_alpha = material.surface.blend == Blend::Opaque;
    material.surface.blend = Blend::ByAlpha;
    match map {
        Some(texture) => {
            let meaning = Opacity::RedIsGlass { clearness: bytes_of([clearness])[0] };
            material.surface.unbaked.opacity_map = Some(OpacityMap { texture, meaning, replaces_alpha });
        }
        None => material.diffuse[3] *= 1.0 - clearness,
    }
}
