//! Materials, and the lists that give them to faces.

use super::replace_not_finite;
use crate::asset::{Material, Mesh};
use crate::diagnostic::{Location, WarningCode, Warnings, counted};

/// Gives each face of a mesh with materials one index that is in range.
pub(super) fn index_each_face(mesh: &mut Mesh, at: Option<Location>, warnings: &mut Warnings) {
    mesh.materials.take_if(|list| list.slots.is_empty());
    let Some(list) = &mut mesh.materials else { return };
    let faces = mesh.faces.sizes.len();
    let (given, held) = (list.face_slots.len(), list.slots.len());
    let outside = list.face_slots.iter_mut().filter(|slot| **slot as usize >= held).map(|slot| *slot = 0).count();
    warnings.add(WarningCode::MaterialIndexOutOfRange, at, outside, || {
        format!(
            "the list ({held} materials) lacks the material of {}; the first is used",
            counted(outside, "face", "faces")
        )
    });
    let last = list.face_slots.last().copied().unwrap_or(0);
    warnings.add(WarningCode::ShortMaterialList, at, if last == 0 { 0 } else { faces.saturating_sub(given) }, || {
        format!("{given} material indices are given for {faces} faces; the last is repeated")
    });
    warnings.add(WarningCode::SurplusValues, at, given.saturating_sub(faces.max(1)), || {
        format!("{given} material indices are given for {faces} faces; the surplus is ignored")
    });
    list.face_slots.resize(faces, last);
}

pub(crate) fn repair(materials: &mut [Material], warnings: &mut Warnings) {
    for material in materials {
        let spoiled = replace_not_finite(&mut material.diffuse, 1.0)
            + replace_not_finite(std::slice::from_mut(&mut material.power), 0.0)
            + replace_not_finite(&mut material.specular, 0.0)
            + replace_not_finite(&mut material.emissive, 0.0);
        warnings.add(WarningCode::NotFinite, material.label.at, spoiled, || {
            "NaN or infinity spoils a material; those values are a plain white material's".into()
        });
    }
}
