//! The weights of each vertex: at least one, and no more than an engine blends.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, Mesh, Placement, SkinWeights};
use crate::diagnostic::{Error, Result};

pub(crate) fn keep_strongest(asset: &mut Asset, most: usize) -> Result<()> {
    if most == 0 {
        return Err(Error::argument("a vertex needs at least one weight"));
    }
    for mesh in &mut asset.meshes {
        if mesh.bone_counts().into_iter().any(|count| count as usize > most) {
            thin_out(Arc::make_mut(mesh), most);
        }
    }
    Ok(())
}

fn thin_out(mesh: &mut Mesh, most: usize) {
    let mut all: Vec<(u32, usize, f32)> = Vec::new();
    for (index, bone) in mesh.bones.iter_mut().enumerate() {
        let pairs = bone.vertices.drain(..).zip(bone.weights.drain(..)).filter(|pair| pair.1 > 0.0);
        all.extend(pairs.map(|(vertex, weight)| (vertex, index, weight)));
    }
    // The bits of positive floats sort as their values do.
    all.sort_by_key(|&(vertex, _, weight)| (vertex, Reverse(weight.to_bits())));
    for of_vertex in all.chunk_by(|a, b| a.0 == b.0) {
        let kept = &of_vertex[..most.min(of_vertex.len())];
        let sum: f32 = kept.iter().map(|influence| influence.2).sum();
        for &(vertex, bone, weight) in kept {
            mesh.bones[bone].vertices.push(vertex);
            mesh.bones[bone].weights.push(weight / sum);
        }
    }
}

/// Direct3D would collapse them to the origin.
pub(crate) fn bind_unweighted_vertices(asset: &mut Asset) {
    let mut top = None;
    for placements in asset.placements.chunk_by_mut(|a, b| a.mesh == b.mesh) {
        let mesh = &mut asset.meshes[placements[0].mesh.index()];
        let vertices: Vec<u32> =
            (0..).zip(mesh.bone_counts()).filter(|vertex| vertex.1 == 0).map(|vertex| vertex.0).collect();
        if !vertices.is_empty() {
            Arc::make_mut(mesh).bones.push(whole_weights(vertices));
            for placement in placements {
                add_own_frame_as_bone(placement, &mut asset.frames, &mut top);
            }
        }
    }
}

/// Gives each mesh without a skin the one bone that moves it as its frame does.
pub(super) fn bind_to_own_frames<'a>(
    frames: &mut Vec<Frame>,
    parts: impl Iterator<Item = (&'a mut Mesh, &'a mut Placement)>,
) {
    let mut top = None;
    for (mesh, placement) in parts.filter(|(mesh, _)| mesh.bones.is_empty()) {
        mesh.bones.push(whole_weights((0..mesh.positions.len() as u32).collect()));
        add_own_frame_as_bone(placement, frames, &mut top);
    }
}

fn whole_weights(vertices: Vec<u32>) -> SkinWeights {
    let weights = vec![1.0; vertices.len()];
    SkinWeights { label: Label::default(), bone: Default::default(), vertices, weights, offset: IDENTITY }
}

/// `top` is a new frame for the meshes at the top level to follow.
fn add_own_frame_as_bone(placement: &mut Placement, frames: &mut Vec<Frame>, top: &mut Option<FrameId>) {
    let new_frame = || {
        frames.push(Frame::new(Label::default(), None, IDENTITY));
        FrameId::new(frames.len() - 1)
    };
    placement.bones.push(placement.frame.unwrap_or_else(|| *top.get_or_insert_with(new_frame)));
}
