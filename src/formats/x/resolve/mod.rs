//! The asset that a .x file means: references are followed, instances expanded, and packed values unpacked.

mod clips;
mod tree;
mod vertices;

use std::collections::HashMap;
use std::sync::Arc;

use super::document::{Document, FrameIndex, WrittenFrame, WrittenMaterial, WrittenMesh};
use super::{keywords, surfaces};
use crate::asset::names::Names;
use crate::asset::repair::{self, Binding, MeshPlaces, replace_not_finite};
use crate::asset::{Asset, EffectValue, Frame, Label, MaterialId, Origin, SkinWeights, XDetails};
use crate::diagnostic::{Result, WarningCode, Warnings, quoted};
use crate::files::CodePage;

/// The document's code page must have been chosen.
pub(crate) fn resolve(mut document: Document, binding: Binding<'_>, warnings: &mut Warnings) -> Result<Asset> {
    let code_page = *document.code_page.get_or_init(|| CodePage::UTF_8);
    let encoding = document.encoding;
    let triangles = document.meshes.iter().map(|written| written.mesh.faces.triangle_count()).sum();
    warn_of_refused_names(&document, warnings);
    follow_material_references(&mut document, warnings);
    let names = frame_names(&document.frames);
    for written in &mut document.meshes {
        name_bones(written, &names, &document.frames, warnings);
        vertices::unpack(written, warnings);
    }
    repair::repair_meshes(document.meshes.iter_mut().map(with_places).collect(), warnings)?;
    let (nodes, placements) = tree::expand(&mut document, warnings)?;
    let instance =
        |node: &tree::Node| Frame { parent: node.parent, ..document.frames[node.source.index()].frame.clone() };
    let mut asset = Asset {
        frames: nodes.iter().map(instance).collect(),
        placements,
        origin: Origin { encoding, code_page, triangles, ..Origin::default() },
        ..Asset::default()
    };
    let mut x = XDetails {
        encoding: Some(encoding),
        code_page,
        stated_rate: document.first_rate,
        unknown: document.unknown,
        ..XDetails::default()
    };
    for WrittenFrame { frame, matrix_label: label, .. } in document.frames {
        if !label.name.written().is_empty() || label.guid.is_some() || !x.unknown.of(&label).is_empty() {
            x.matrix_labels.insert(frame.label.order, label);
        }
    }
    for WrittenMesh { mesh, details, .. } in document.meshes {
        x.meshes.insert(mesh.label.order, details);
        asset.meshes.push(Arc::new(mesh));
    }
    asset.textures = surfaces::read_surfaces(&mut document.materials, &x.unknown);
    for mut written in document.materials {
        repair_effects(&mut written, warnings);
        x.materials.insert(written.material.label.order, written.details);
        asset.materials.push(written.material);
    }
    repair::repair_materials(&mut asset.materials, warnings);
    let clips = clips::loose_clips(document.sets, &mut x, warnings);
    let mut written: HashMap<_, _> = clips.iter().map(|clip| (clip.label.order, clip.label.name.clone())).collect();
    asset.x = Arc::new(x);
    repair::bind_clips(&mut asset, clips, binding, warnings)?;
    let x = Arc::make_mut(&mut asset.x);
    for label in asset.clips.iter().map(|clip| &clip.label) {
        if let Some(name) = written.remove(&label.order).filter(|name| **name != *label.name) {
            x.renamed_sets.insert(label.order, (label.name.clone(), name));
        }
    }
    Ok(asset)
}

fn with_places(WrittenMesh { mesh, details, .. }: &mut WrittenMesh) -> (&mut crate::asset::Mesh, MeshPlaces) {
    let places = MeshPlaces {
        normals: details.normals.at,
        uvs: details.uvs.as_ref().and_then(|label| label.at),
        colors: details.colors.as_ref().and_then(|colors| colors.label.at),
        materials: details.material_list.at,
    };
    (mesh, places)
}

fn warn_of_refused_names(document: &Document, warnings: &mut Warnings) {
    if document.encoding.is_binary() {
        return;
    }
    let frames = document.frames.iter().map(|written| &written.frame.label);
    let meshes = document.meshes.iter().map(|written| &written.mesh.label);
    let materials = document.materials.iter().map(|written| &written.material.label);
    let animations = document.sets.iter().flat_map(|set| &set.animations).map(|written| &written.animation.label);
    let sets = document.sets.iter().map(|set| &set.label);
    for label in frames.chain(meshes).chain(materials).chain(sets).chain(animations) {
        if let Some(cause) = keywords::refusal(&label.name) {
            warnings.add(WarningCode::RefusedName, label.at, 1, || {
                format!("the name {} {cause}; convert renames it", quoted(&label.name))
            });
        }
    }
}

fn follow_material_references(document: &mut Document, warnings: &mut Warnings) {
    let materials = &document.materials;
    let labels = materials.iter().enumerate().map(|(id, written)| (MaterialId::new(id), &written.material.label));
    let names = Names::new(labels);
    for WrittenMesh { mesh, details, declared_slots, references, .. } in &mut document.meshes {
        let Some(list) = &mut mesh.materials else { continue };
        for (slot, wanted) in references.iter() {
            let Some(named) = names.find(wanted, warnings) else {
                warnings.add(WarningCode::MissingReference, wanted.at, 1, || {
                    format!("no material is called {}; white is used", quoted(&wanted.name))
                });
                continue;
            };
            // Files that were pasted together repeat their names; each part means the latest.
            let before = named.partition_point(|id| materials[id.index()].material.label.order < wanted.order);
            list.slots[*slot] = Some(named[before.saturating_sub(1)]);
        }
        let held = list.slots.len();
        warnings.add(
            WarningCode::MaterialCount,
            details.material_list.at,
            usize::from(*declared_slots != held),
            || format!("a list counts {declared_slots} materials and holds {held}; those it holds are used"),
        );
    }
}

fn repair_effects(WrittenMaterial { material, details }: &mut WrittenMaterial, warnings: &mut Warnings) {
    for parameter in details.effects.iter_mut().flat_map(|effect| &mut effect.parameters) {
        if let EffectValue::Floats(values) = &mut parameter.value {
            warnings.add(WarningCode::NotFinite, material.label.at, replace_not_finite(values, 0.0), || {
                "NaN or infinity spoils a material's effect; set to 0".into()
            });
        }
    }
}

fn frame_names(frames: &[WrittenFrame]) -> Names<'_, FrameIndex> {
    Names::new(frames.iter().enumerate().map(|(index, written)| (FrameIndex::new(index), &written.frame.label)))
}

/// Gives each bone the exact name of a frame, and drops those that have none.
fn name_bones(
    WrittenMesh { mesh, details, .. }: &mut WrittenMesh,
    names: &Names<'_, FrameIndex>,
    frames: &[WrittenFrame],
    warnings: &mut Warnings,
) {
    if let (Some(first), None) = (mesh.bones.first(), &details.skin_header) {
        warnings.add(WarningCode::SkinWithoutHeader, first.label.at, 1, || {
            "a mesh has SkinWeights but no XSkinMeshHeader; the weights are used".into()
        });
    }
    mesh.bones.retain_mut(|SkinWeights { label, bone, .. }| {
        let found = names.find(&Label { name: bone.clone(), at: label.at, ..Label::default() }, warnings);
        match found {
            Some(found) => *bone = frames[found[0].index()].frame.label.name.clone(),
            None => warnings.add(WarningCode::BoneWithoutFrame, label.at, 1, || {
                format!("bone {} has no frame; its weights are dropped", quoted(bone))
            }),
        }
        found.is_some()
    });
}
