//! One skinned mesh, whose rest pose is its bind pose.
//!
//! Blitz3D and Irrlicht give a bone to the mesh that was read last, so a model with a skin can have no other mesh.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::asset::edit::binds::{give_each_offset_a_frame, rest_as_bound};
use crate::asset::edit::flatten::{transform, vertex_matrices};
use crate::asset::edit::merge::merge_meshes;
use crate::asset::{Asset, FrameId, Transform, affine, is_sheared, matrix_array};
use crate::diagnostic::{Budget, Result};

/// A bone that is smaller along some axis has no inverse to bind with.
const LEAST_SCALE: f32 = 1e-6;
const ROUNDING: f32 = 1e-5;

/// Leaves one mesh, with its vertices in the space of the frame that is returned, or else of the world. Its offsets
/// mean nothing after this.
pub(super) fn make_one(asset: &mut Asset, budget: &Budget) -> Result<Option<FrameId>> {
    // A polygon that is moved might be cut into other triangles.
    for mesh in asset.meshes.iter_mut().filter(|mesh| mesh.faces.triangle_count() > mesh.faces.sizes.len()) {
        let mesh = Arc::make_mut(mesh);
        mesh.cut_concave_faces();
        mesh.triangulate();
    }
    merge_meshes(asset, |_| true, budget)?;
    if !asset.clips.is_empty() {
        unflatten_frames(asset);
        give_each_offset_a_frame(asset);
        rest_as_bound(asset, budget)?;
    }
    let root = frame_for_mesh(asset);
    let worlds = asset.rest_worlds();
    let from_world = root.map_or(Affine3A::IDENTITY, |root| worlds[root.index()].inverse());
    for placement in &asset.placements {
        let mesh = &mut asset.meshes[placement.mesh.index()];
        let mut matrices = vertex_matrices(mesh, placement, &worlds);
        for matrix in &mut matrices {
            *matrix = from_world * *matrix;
        }
        if !matrices.iter().all(is_identity) {
            transform(Arc::make_mut(mesh), &matrices);
        }
    }
    unflatten_frames(asset);
    Ok(root)
}

fn is_identity(matrix: &Affine3A) -> bool {
    matrix.abs_diff_eq(Affine3A::IDENTITY, ROUNDING)
}

/// Lets each frame that is flattened rest at full size. The clips show what they did.
fn unflatten_frames(asset: &mut Asset) {
    for (index, frame) in asset.frames.iter_mut().enumerate() {
        let rest = Transform::decompose(&affine(&frame.matrix));
        if rest.scale.abs().min_element() >= LEAST_SCALE {
            continue;
        }
        for clip in &mut asset.clips {
            clip.give_tracks(std::iter::once(FrameId::new(index)));
            for track in clip.tracks.iter_mut().filter(|track| track.frame.index() == index) {
                let resting = track.animation.unkeyed_channels(&frame.matrix);
                Arc::make_mut(&mut track.animation).append(resting);
            }
        }
        frame.matrix = matrix_array(&Transform { scale: Vec3::ONE, ..rest }.compose());
    }
}

/// The one frame at the top, if it can hold the mesh. That node can be no bone, and vertices without weights stay put.
fn frame_for_mesh(asset: &Asset) -> Option<FrameId> {
    let root = super::nodes::only_root(asset)?;
    let matrix = affine(&asset.frames[root.index()].matrix);
    let is_keyed = asset.clips.iter().flat_map(|clip| &clip.tracks).any(|track| track.frame == root);
    let placement = asset.placements.first()?;
    let bones = asset.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones);
    let mut weights = bones.filter(|bone| *bone.1 == root).flat_map(|bone| &bone.0.weights);
    let needs_no_bone = weights.all(|&weight| weight == 0.0 || (weight > 1.0 - ROUNDING && !is_keyed));
    // Irrlicht moves the vertices by their node and Blitz3D does not, so only a model that was so already stays so.
    let held_it = placement.frame == Some(root) && asset.x.encoding.is_none() && !is_sheared(&matrix, 1e-4);
    let is_regular = matrix.inverse().is_finite();
    (needs_no_bone && is_regular && (held_it || (is_identity(&matrix) && !is_keyed))).then_some(root)
}
