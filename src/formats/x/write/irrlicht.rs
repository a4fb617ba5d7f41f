//! What Irrlicht, and so Luanti, would get wrong in a file that Direct3D shows rightly.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, Matrix, Mesh, Normals, affine, matrix_array};

/// Irrlicht takes numbers this close for equal.
const TOLERANCE: f32 = 1e-5;

/// The meshes must have their normals and materials.
pub(super) fn prepare(asset: &mut Asset) {
    for mesh in &mut asset.meshes {
        split_vertices(Arc::make_mut(mesh));
    }
    for details in asset.x_mut().meshes.values_mut() {
        details.uvs.get_or_insert_default();
        details.packed.clear();
    }
    give_each_offset_a_frame(asset);
}

/// Irrlicht keeps one normal for a vertex. One that two materials share it copies, but without its weights.
fn split_vertices(mesh: &mut Mesh) {
    let (Some(normals), Some(materials)) = (&mesh.normals, &mesh.materials) else { return };
    let normal_faces = normals.faces.as_ref().unwrap_or(&mesh.faces);
    let slots = mesh.faces.sizes.iter().zip(&materials.face_slots);
    let slots = slots.flat_map(|(&size, &slot)| std::iter::repeat_n(slot, size as usize));
    let mut sources = Vec::new();
    let mut vectors = Vec::new();
    let mut numbers = HashMap::new();
    let mut corners = Vec::with_capacity(mesh.faces.corners.len());
    for ((&vertex, &normal), slot) in mesh.faces.corners.iter().zip(&normal_faces.corners).zip(slots) {
        let normal = normals.vectors[normal as usize];
        corners.push(*numbers.entry((vertex, normal.to_array().map(f32::to_bits), slot)).or_insert_with(|| {
            sources.push(vertex);
            vectors.push(normal);
            sources.len() as u32 - 1
        }));
    }
    mesh.faces.corners = corners;
    mesh.normals = Some(Normals { vectors, faces: None });
    mesh.colors = mesh.shown_colors();
    mesh.keep_vertices(&sources);
}

/// Irrlicht keeps one offset for a frame, whichever mesh states it, and takes the identity to mean that the frame was
/// bound where it rests. A bone that disagrees gets a child of its frame instead.
fn give_each_offset_a_frame(asset: &mut Asset) {
    let worlds = asset.rest_worlds();
    let is_identity = |matrix: Affine3A| matrix.abs_diff_eq(Affine3A::IDENTITY, TOLERANCE);
    let nudge = Affine3A::from_translation(Vec3::X);
    let mut owners: HashMap<FrameId, Matrix> = HashMap::new();
    let mut children: HashMap<(FrameId, [u32; 16]), FrameId> = HashMap::new();
    for placements in asset.placements.chunk_by_mut(|a, b| a.mesh == b.mesh) {
        let mesh = Arc::make_mut(&mut asset.meshes[placements[0].mesh.index()]);
        for (number, bone) in mesh.bones.iter_mut().enumerate() {
            let rests_elsewhere = placements.iter().any(|own| !is_identity(worlds[own.bones[number].index()]));
            let nudged = is_identity(affine(&bone.offset)) && rests_elsewhere;
            if nudged {
                bone.offset = matrix_array(&nudge.inverse());
            }
            for frame in placements.iter_mut().map(|placement| &mut placement.bones[number]) {
                if !nudged
                    && affine(owners.entry(*frame).or_insert(bone.offset)).abs_diff_eq(affine(&bone.offset), TOLERANCE)
                {
                    continue;
                }
                let matrix = if nudged { matrix_array(&nudge) } else { IDENTITY };
                let key = if nudged { IDENTITY } else { bone.offset };
                *frame = *children.entry((*frame, key.map(f32::to_bits))).or_insert_with(|| {
                    let name = format!("{}_bind", &*asset.frames[frame.index()].label.name);
                    asset.frames.push(Frame::new(Label::named(&name), Some(*frame), matrix));
                    FrameId::new(asset.frames.len() - 1)
                });
            }
        }
    }
    asset.sort_frames();
}
