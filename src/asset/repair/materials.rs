//! Materials, and the lists that give them to faces.

use super::replace_not_finite;
use crate::asset::names::{Names, shown};
use crate::asset::{Document, EffectValue, MaterialId, MaterialList, MaterialSlot};
use crate::diagnostic::{WarningCode, Warnings, counted};
use crate::files::CodePage;

/// Follows references, and gives each face of a mesh with materials one index that is in range.
pub(super) fn resolve(document: &mut Document, page: CodePage, warnings: &mut Warnings) {
    let materials = &document.materials;
    let names = Names::new(materials.iter().enumerate().map(|(id, material)| (MaterialId::new(id), &material.label)));
    for mesh in &mut document.meshes {
        let Some(list) = &mut mesh.materials else { continue };
        for slot in &mut list.slots {
            let MaterialSlot::Reference(wanted) = slot else { continue };
            let Some(named) = names.find(wanted, page, warnings) else {
                warnings.add(WarningCode::MissingReference, wanted.at, 1, || {
                    format!("no material is called {}; white is used", shown(&wanted.name, page))
                });
                continue;
            };
            // Files that were pasted together repeat their names; each part means the latest.
            let before = named.partition_point(|id| materials[id.index()].label.order < wanted.order);
            *slot = MaterialSlot::Known(named[before.saturating_sub(1)]);
        }
        warnings.add(WarningCode::MaterialCount, list.at, usize::from(list.declared != list.slots.len()), || {
            format!("a list counts {} materials and holds {}; those it holds are used", list.declared, list.slots.len())
        });
        if list.slots.is_empty() {
            mesh.materials = None;
        } else {
            index_each_face(list, mesh.faces.sizes.len(), warnings);
        }
    }
}

fn index_each_face(list: &mut MaterialList, faces: usize, warnings: &mut Warnings) {
    let (given, held) = (list.face_slots.len(), list.slots.len());
    let outside = list.face_slots.iter_mut().filter(|slot| **slot as usize >= held).map(|slot| *slot = 0).count();
    warnings.add(WarningCode::MaterialIndexOutOfRange, list.at, outside, || {
        format!(
            "the list ({held} materials) lacks the material of {}; the first is used",
            counted(outside, "face", "faces")
        )
    });
    let last = list.face_slots.last().copied().unwrap_or(0);
    warnings.add(
        WarningCode::ShortMaterialList,
        list.at,
        if last == 0 { 0 } else { faces.saturating_sub(given) },
        || format!("{given} material indices are given for {faces} faces; the last is repeated"),
    );
    warnings.add(WarningCode::SurplusValues, list.at, given.saturating_sub(faces.max(1)), || {
        format!("{given} material indices are given for {faces} faces; the surplus is ignored")
    });
    list.face_slots.resize(faces, last);
}

pub(super) fn repair(document: &mut Document, warnings: &mut Warnings) {
    for material in &mut document.materials {
        let mut spoiled = replace_not_finite(&mut material.diffuse, 1.0)
            + replace_not_finite(std::slice::from_mut(&mut material.power), 0.0)
            + replace_not_finite(&mut material.specular, 0.0)
            + replace_not_finite(&mut material.emissive, 0.0);
        for parameter in material.effect.iter_mut().flat_map(|effect| &mut effect.parameters) {
            if let EffectValue::Floats(values) = &mut parameter.value {
                spoiled += replace_not_finite(values, 0.0);
            }
        }
        warnings.add(WarningCode::NotFinite, material.label.at, spoiled, || {
            "NaN or infinity spoils a material; those values are a plain white material's".into()
        });
    }
    let lists = document.meshes.iter().filter_map(|mesh| mesh.materials.as_ref());
    let mut used =
        lists.flat_map(|list| list.face_slots.iter().filter_map(|&slot| list.slots[slot as usize].material()));
    let is_clear = |id: &MaterialId| document.materials[id.index()].diffuse[3] <= 0.0;
    if let Some(first) = used.next().filter(|first| is_clear(first) && used.all(|id| is_clear(&id))) {
        let at = document.materials[first.index()].label.at;
        let clear = document.materials.iter_mut().filter(|material| material.diffuse[3] <= 0.0);
        let mut count = 0;
        for material in clear {
            // A material of nothing but zeros was never filled in.
            let blank = material.diffuse == [0.0; 4] && material.emissive == [0.0; 3];
            material.diffuse[if blank { 0 } else { 3 }..].fill(1.0);
            count += 1;
        }
        warnings.add(WarningCode::ZeroAlpha, at, count, || "every material has alpha 0; drawn opaque".into());
    }
}
