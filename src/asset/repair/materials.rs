//! Materials, and the lists that give them to faces.

use super::replace_not_finite;
use crate::asset::names::Names;
use crate::asset::{Document, EffectValue, Material, MaterialId, MaterialSlot, Mesh};
use crate::diagnostic::{WarningCode, Warnings, counted, quoted};

/// Follows references.
pub(super) fn resolve(document: &mut Document, warnings: &mut Warnings) {
    let materials = &document.materials;
    let names = Names::new(materials.iter().enumerate().map(|(id, material)| (MaterialId::new(id), &material.label)));
    for mesh in &mut document.meshes {
        let Some(list) = &mut mesh.materials else { continue };
        for slot in &mut list.slots {
            let MaterialSlot::Reference(wanted) = slot else { continue };
            let Some(named) = names.find(wanted, warnings) else {
                warnings.add(WarningCode::MissingReference, wanted.at, 1, || {
                    format!("no material is called {}; white is used", quoted(&wanted.name))
                });
                continue;
            };
            // Files that were pasted together repeat their names; each part means the latest.
            let before = named.partition_point(|id| materials[id.index()].label.order < wanted.order);
            *slot = MaterialSlot::Known(named[before.saturating_sub(1)]);
        }
        warnings.add(WarningCode::MaterialCount, list.label.at, usize::from(list.declared != list.slots.len()), || {
            format!("a list counts {} materials and holds {}; those it holds are used", list.declared, list.slots.len())
        });
    }
}

/// Gives each face of a mesh with materials one index that is in range.
pub(super) fn index_each_face(mesh: &mut Mesh, warnings: &mut Warnings) {
    mesh.materials.take_if(|list| list.slots.is_empty());
    let Some(list) = &mut mesh.materials else { return };
    let faces = mesh.faces.sizes.len();
    let (given, held) = (list.face_slots.len(), list.slots.len());
    let outside = list.face_slots.iter_mut().filter(|slot| **slot as usize >= held).map(|slot| *slot = 0).count();
    warnings.add(WarningCode::MaterialIndexOutOfRange, list.label.at, outside, || {
        format!(
            "the list ({held} materials) lacks the material of {}; the first is used",
            counted(outside, "face", "faces")
        )
    });
    let last = list.face_slots.last().copied().unwrap_or(0);
    warnings.add(
        WarningCode::ShortMaterialList,
        list.label.at,
        if last == 0 { 0 } else { faces.saturating_sub(given) },
        || format!("{given} material indices are given for {faces} faces; the last is repeated"),
    );
    warnings.add(WarningCode::SurplusValues, list.label.at, given.saturating_sub(faces.max(1)), || {
        format!("{given} material indices are given for {faces} faces; the surplus is ignored")
    });
    list.face_slots.resize(faces, last);
}

pub(super) fn repair(materials: &mut [Material], warnings: &mut Warnings) {
    for material in materials {
        let mut spoiled = replace_not_finite(&mut material.diffuse, 1.0)
            + replace_not_finite(std::slice::from_mut(&mut material.power), 0.0)
            + replace_not_finite(&mut material.specular, 0.0)
            + replace_not_finite(&mut material.emissive, 0.0);
        for parameter in material.effects.iter_mut().flat_map(|effect| &mut effect.parameters) {
            if let EffectValue::Floats(values) = &mut parameter.value {
                spoiled += replace_not_finite(values, 0.0);
            }
        }
        warnings.add(WarningCode::NotFinite, material.label.at, spoiled, || {
            "NaN or infinity spoils a material; those values are a plain white material's".into()
        });
    }
}
