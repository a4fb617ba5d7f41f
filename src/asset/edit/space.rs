//! The size of a model, and which way is up.

use std::sync::Arc;

use glam::{Affine3A, DQuat, Mat3, Quat, Vec3};

use super::flatten::{transform, vertex_matrices};
use crate::asset::{Animation, Asset, Frame, FrameId, KeyKind, KeyList, Label};
use crate::asset::{affine, key_rotation, matrix_array, rotation_key};
use crate::diagnostic::{Error, Result};

/// The axis of a model that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// As in most .x files
    #[default]
    Y,
    /// As in 3ds Max and Blender
    Z,
    /// Upside down
    MinusY,
    /// As in 3ds Max files whose z was negated
    MinusZ,
}

impl Up {
    /// Turns +y onto this axis.
    pub(crate) fn rotation(self) -> DQuat {
        let degrees: f64 = match self {
            Self::Y => 0.0,
            Self::Z => 90.0,
            Self::MinusY => 180.0,
            Self::MinusZ => -90.0,
        };
        DQuat::from_rotation_x(degrees.to_radians())
    }
}

/// The turn goes into the top frames and their keys, so the hierarchy stays as it is.
pub(super) fn stand_up(asset: &mut Asset, up: Up) {
    if up == Up::Y {
        return;
    }
    let rotation = up.rotation().inverse().as_quat();
    let turn = Affine3A::from_mat3(Mat3::from_cols_array(&Mat3::from_quat(rotation).to_cols_array().map(f32::round)));
    for frame in asset.frames.iter_mut().filter(|frame| frame.parent.is_none()) {
        frame.matrix.value = matrix_array(&(turn * affine(&frame.matrix.value)));
    }
    for track in asset.clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
        if asset.frames[track.frame.index()].parent.is_none() {
            for list in &mut Arc::make_mut(&mut track.animation).lists {
                turn_keys(list, rotation, &turn);
            }
        }
    }
    let mut uses = vec![0; asset.meshes.len()];
    for placement in &asset.placements {
        uses[placement.mesh.index()] += 1;
    }
    let mut holder = None;
    for placement in asset.placements.iter_mut().filter(|placement| placement.frame.is_none()) {
        let mesh = &mut asset.meshes[placement.mesh.index()];
        if mesh.bones.is_empty() && uses[placement.mesh.index()] == 1 {
            transform(Arc::make_mut(mesh), &[turn]);
        } else if mesh.bones.is_empty() || mesh.bone_counts().contains(&0) {
            placement.frame = Some(*holder.get_or_insert_with(|| {
                asset.frames.push(Frame::new(Label::default(), None, matrix_array(&turn)));
                FrameId::new(asset.frames.len() - 1)
            }));
        }
    }
}

fn turn_keys(list: &mut KeyList, rotation: Quat, turn: &Affine3A) {
    match list.kind {
        KeyKind::Rotation => change_keys(list, |key| rotation_key(rotation * key_rotation(key))),
        KeyKind::Position => change_keys(list, |key| turn.transform_vector3(key.into()).into()),
        KeyKind::Matrix => change_keys(list, |key| matrix_array(&(*turn * affine(&key)))),
        KeyKind::Scale => {}
    }
}

fn change_keys<const WIDTH: usize>(list: &mut KeyList, change: impl Fn([f32; WIDTH]) -> [f32; WIDTH]) {
    for key in list.values.as_chunks_mut().0 {
        *key = change(*key);
    }
}

pub(super) fn scale(asset: &mut Asset, factor: f32) -> Result<()> {
    if !(factor.is_normal() && factor > 0.0) {
        return Err(Error::argument("the scale must be a finite number above 0"));
    }
    let scale = |values: &mut [f32]| {
        for value in values {
            *value = (*value * factor).clamp(f32::MIN, f32::MAX);
        }
    };
    let scale_matrix = |matrix: &mut [f32]| scale(&mut matrix[12..15]);
    for frame in &mut asset.frames {
        scale_matrix(&mut frame.matrix.value);
    }
    for mesh in asset.meshes.iter_mut().map(Arc::make_mut) {
        scale(bytemuck::cast_slice_mut(&mut mesh.positions));
        for bone in &mut mesh.bones {
            scale_matrix(&mut bone.offset);
        }
    }
    let scaled = |animation: &Animation| {
        let mut animation = animation.clone();
        for list in &mut animation.lists {
            match list.kind {
                KeyKind::Position => scale(&mut list.values),
                KeyKind::Matrix => list.values.chunks_mut(16).for_each(scale_matrix),
                KeyKind::Rotation | KeyKind::Scale => {}
            }
        }
        animation
    };
    for clip in &mut asset.clips {
        clip.change_animations(scaled);
    }
    Ok(())
}

pub(super) fn set_height(asset: &mut Asset, height: f32) -> Result<()> {
    if !(height.is_normal() && height > 0.0) {
        return Err(Error::argument("the height must be a finite number above 0"));
    }
    let worlds = asset.rest_worlds();
    let mut low = Vec3::INFINITY;
    let mut high = Vec3::NEG_INFINITY;
    for placement in &asset.placements {
        let mesh = &asset.meshes[placement.mesh.index()];
        let matrices = vertex_matrices(mesh, placement, &worlds);
        for vertex in mesh.faces.corners.iter().map(|&corner| corner as usize) {
            let point = matrices[vertex.min(matrices.len() - 1)].transform_point3(mesh.positions[vertex]);
            low = low.min(point);
            high = high.max(point);
        }
    }
    let size = high - low;
    if !(size.is_finite() && size.y > 1e-6 * size.max_element()) {
        return Err(Error::argument(
            "the model has no height to scale: it is flat or has no mesh; --up may stand it up",
        ));
    }
    scale(asset, height / size.y)
}
