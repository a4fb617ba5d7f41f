//! Guesses about how an author meant a model to look. They are for viewing and for modern formats: a .x file keeps
//! the values that its game was made with.

use super::{Asset, Blankness, Blend, Material, MaterialId};
use crate::diagnostic::{WarningCode, Warnings};
use crate::images::Alpha;

pub(crate) fn guess_looks(asset: &mut Asset, warnings: &mut Warnings) {
    // A game that chooses the texture ignores the colour.
    for material in &mut asset.materials {
        material.guessed_diffuse = material.guessed_color_map.map(|_| [1.0; 4]);
    }
    let is_from_direct3d = asset.x.encoding.is_some();
    if !is_from_direct3d {
        return;
    }
    show_clear_materials(asset, warnings);
    lighten_black_materials(asset, warnings);
    for mesh in &asset.meshes {
        let Some(blankness) = Blankness::of(&mesh.colors) else { continue };
        let written = asset.x.meshes.get(&mesh.label.order).and_then(|details| details.colors.as_ref());
        let at = written.map_or(mesh.label.at, |colors| colors.label.at);
        warnings.add(WarningCode::ZeroAlpha, at, 1, || match blankness {
            Blankness::AllZero => "every vertex colour of the mesh is 0, 0, 0, 0; drawn without them".into(),
            Blankness::AlphaZero => "every vertex of the mesh has alpha 0; drawn opaque".into(),
        });
    }
}

fn show_clear_materials(asset: &mut Asset, warnings: &mut Warnings) {
    let lists = asset.meshes.iter().filter_map(|mesh| mesh.materials.as_ref());
    let mut used = lists.flat_map(|list| list.face_slots.iter().filter_map(|&slot| list.slots[slot as usize]));
    let is_clear = |id: &MaterialId| {
        let material = &asset.materials[id.index()];
        material.guessed_diffuse.unwrap_or(material.diffuse)[3] <= 0.0 && material.surface.blend == Blend::ByAlpha
    };
    let Some(first) = used.next().filter(|first| is_clear(first) && used.all(|id| is_clear(&id))) else { return };
    let is_blank = |material: &Material| material.diffuse == [0.0; 4] && material.emissive == [0.0; 3];
    let all_are_blank = asset.materials.iter().all(is_blank);
    let mut count = 0;
    for material in asset.materials.iter_mut().filter(|material| material.diffuse[3] <= 0.0) {
        let [red, green, blue, _] = material.diffuse;
        let never_filled_in = is_blank(material) && (all_are_blank || material.surface.color_map.is_some());
        material.guessed_diffuse = Some(if never_filled_in { [1.0; 4] } else { [red, green, blue, 1.0] });
        count += 1;
    }
    let at = asset.materials[first.index()].label.at;
    warnings.add(WarningCode::ZeroAlpha, at, count, || "every material has alpha 0; drawn opaque".into());
}

/// A black material hides its texture. Authors who drew without lighting never saw that. A texture with alpha is left
/// alone, because shadows are made that way.
fn lighten_black_materials(asset: &mut Asset, warnings: &mut Warnings) {
    for material in &mut asset.materials {
        let [color @ .., alpha] = material.guessed_diffuse.unwrap_or(material.diffuse);
        let black = color == [0.0; 3] && material.emissive == [0.0; 3] && alpha >= 1.0;
        let image = material.surface.color_map.and_then(|id| asset.textures[id.index()].file.as_ref());
        if black && image.is_some_and(|image| image.alpha() == Alpha::Opaque) {
            material.guessed_diffuse = Some([1.0; 4]);
            warnings.add(WarningCode::BlackDiffuse, material.label.at, 1, || {
                "a black material would hide its texture; drawn as white".into()
            });
        }
    }
}

/// For games that ignore the colour of a textured material.
pub(crate) fn remove_tint(asset: &mut Asset) {
    for material in &mut asset.materials {
        if material.shown_color_map().is_some() {
            for color in material.guessed_diffuse.iter_mut().chain([&mut material.diffuse]) {
                color[..3].fill(1.0);
            }
        }
    }
}
