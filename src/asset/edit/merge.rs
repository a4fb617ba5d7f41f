//! Makes one mesh of many, for engines and formats that have only one.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2};

use super::binds::same_offset;
use super::flatten::transform;
use super::parts::{PlacedMesh, sum_repeated_weights};
use super::weights::{bind_to_own_frames, bind_unweighted_vertices};
use crate::asset::{Asset, FrameId, Label, Mesh, MeshId, Normals, Placement, affine, matrix_array};
use crate::diagnostic::{Budget, Result};

/// Merges the chosen meshes, which move as before. If a bone or a clip may move any of them, the result is skinned,
/// and the first skin keeps its offsets. Every material slot is kept, in order. Where two skins were bound in
/// different poses, the result names a frame twice: see [`give_each_offset_a_frame`](super::binds).
pub(crate) fn merge_meshes(asset: &mut Asset, is_chosen: impl Fn(&Placement) -> bool, budget: &Budget) -> Result<()> {
    let chosen: Vec<bool> = asset.placements.iter().map(is_chosen).collect();
    let Some(first) = chosen.iter().position(|&chosen| chosen) else { return Ok(()) };
    let place = asset.placements[first].mesh.index();
    asset.give_normals();
    asset.give_default_materials();
    bind_unweighted_vertices(asset);

    let mut parts: Vec<(Mesh, Placement)> = Vec::new();
    for (placement, is_chosen) in std::mem::take(&mut asset.placements).into_iter().zip(chosen) {
        if !is_chosen {
            asset.placements.push(placement);
            continue;
        }
        let mesh = &asset.meshes[placement.mesh.index()];
        if parts.last().is_some_and(|(_, before)| before.mesh == placement.mesh) {
            budget.spend(mesh.value_count() + 4, 8)?;
        }
        parts.push((Mesh::clone(mesh), placement));
    }
    let anchor = parts.iter().position(|(mesh, _)| !mesh.bones.is_empty());
    let (own, placed) = &parts[anchor.unwrap_or(0)];
    let mut whole = Mesh { label: Label::named(&own.label.name), ..Mesh::default() };
    let mut placement = Placement { mesh: MeshId::new(0), frame: placed.frame, bones: Vec::new() };
    if anchor.is_some() || !asset.clips.is_empty() {
        bind_to_own_frames(&mut asset.frames, parts.iter_mut().map(|(mesh, placement)| (mesh, placement)));
        bring_into_one_space(&mut parts, anchor.unwrap_or(0), &asset.rest_worlds());
    } else {
        let worlds = asset.rest_worlds();
        for (mesh, placed) in &mut parts {
            transform(mesh, &[placed.frame.map_or(Affine3A::IDENTITY, |frame| worlds[frame.index()])]);
        }
        placement.frame = None;
    }

    let has_colors = parts.iter().any(|(mesh, _)| !mesh.shown_colors().is_empty());
    whole.uv_sets = vec![Vec::new(); parts.iter().map(|(mesh, _)| mesh.uv_sets.len()).max().unwrap_or(0)];
    let mut bones = Vec::new();
    for (mut mesh, placed) in parts {
        mesh.give_each_vertex_one_normal(budget)?;
        mesh.colors = mesh.shown_colors();
        if has_colors && mesh.colors.is_empty() {
            color_by_materials(&mut mesh, asset, budget)?;
        }
        append(&mut whole, mesh);
        bones.extend(placed.bones);
    }
    placement.bones = merge_like_bones(&mut whole, bones);

    let mut meshes = asset.take_meshes();
    meshes.insert(place, PlacedMesh { mesh: Arc::new(whole), placements: vec![placement] });
    asset.add_meshes(meshes.into_iter().filter(|placed| !placed.placements.is_empty()));
    Ok(())
}

/// Moves the vertices of each skin, and changes its offsets to make up for it, so that skins agree on a bone's offset.
fn bring_into_one_space(parts: &mut [(Mesh, Placement)], anchor: usize, worlds: &[Affine3A]) {
    let mut offsets: HashMap<FrameId, Affine3A> = HashMap::new();
    let mut from_world = None;
    for index in [anchor].into_iter().chain((0..parts.len()).filter(|&index| index != anchor)) {
        let (mesh, placement) = &mut parts[index];
        let mut bones = placement.bones.iter().zip(mesh.bones.iter().map(|bone| affine(&bone.offset)));
        let Some((frame, offset)) = bones.clone().next() else { continue };
        let to_world = worlds[frame.index()] * offset;
        let at_rest = *from_world.get_or_insert(to_world.inverse()) * to_world;
        let matrix = bones.find_map(|(frame, own)| Some(offsets.get(frame)?.inverse() * own)).unwrap_or(at_rest);
        let inverse = matrix.inverse();
        // A part that is flattened at rest may grow in a clip, and so stays in a space of its own.
        if index != anchor && matrix.is_finite() && inverse.is_finite() {
            transform(mesh, &[matrix]);
            for bone in &mut mesh.bones {
                bone.offset = matrix_array(&(affine(&bone.offset) * inverse));
            }
        }
        for (&frame, bone) in placement.bones.iter().zip(&mesh.bones) {
            offsets.entry(frame).or_insert(affine(&bone.offset));
        }
    }
}

/// Vertex colours take the place of the material's.
fn color_by_materials(mesh: &mut Mesh, asset: &Asset, budget: &Budget) -> Result<()> {
    let slots = mesh.corner_slots();
    let corners = mesh.separate_vertices(|corner| slots[corner], budget)?;
    let color = |corner: usize| {
        let material = &asset.materials[mesh.materials.as_ref()?.slots[slots[corner] as usize]?.index()];
        Some(material.guessed_diffuse.unwrap_or(material.diffuse))
    };
    mesh.colors = corners.into_iter().map(|corner| color(corner).unwrap_or([1.0; 4])).collect();
    Ok(())
}

fn append(whole: &mut Mesh, part: Mesh) {
    let first_vertex = whole.positions.len() as u32;
    whole.positions.extend(part.positions);
    let vertices = whole.positions.len();
    whole.colors.extend(part.colors);
    let Normals { vectors, .. } = whole.normals.get_or_insert_default();
    vectors.extend(part.normals.into_iter().flat_map(|normals| normals.vectors));
    vectors.resize(vertices, glam::Vec3::Y);
    for (set, uvs) in whole.uv_sets.iter_mut().enumerate() {
        uvs.extend(part.uv_sets.get(set).into_iter().flatten());
        uvs.resize(vertices, Vec2::ZERO);
    }
    whole.faces.sizes.extend(part.faces.sizes);
    whole.faces.corners.extend(part.faces.corners.into_iter().map(|vertex| first_vertex + vertex));
    if let Some(own) = part.materials {
        let list = whole.materials.get_or_insert_default();
        let first_slot = list.slots.len() as u32;
        list.face_slots.extend(own.face_slots.into_iter().map(|slot| first_slot + slot));
        list.slots.extend(own.slots);
    }
    for mut bone in part.bones {
        bone.vertices.iter_mut().for_each(|vertex| *vertex += first_vertex);
        whole.bones.push(bone);
    }
}

/// Makes one of the bones that have the same frame and offset. Returns the frames of those that are left.
fn merge_like_bones(mesh: &mut Mesh, frames: Vec<FrameId>) -> Vec<FrameId> {
    let mut places: HashMap<FrameId, usize> = HashMap::new();
    let mut kept = Vec::new();
    for (mut bone, frame) in std::mem::take(&mut mesh.bones).into_iter().zip(frames) {
        let place = *places.entry(frame).or_insert(kept.len());
        match mesh.bones.get_mut(place) {
            Some(first) if same_offset(&first.offset, &bone.offset) => {
                first.vertices.append(&mut bone.vertices);
                first.weights.append(&mut bone.weights);
            }
            _ => {
                mesh.bones.push(bone);
                kept.push(frame);
            }
        }
    }
    mesh.bones.iter_mut().for_each(sum_repeated_weights);
    kept
}
