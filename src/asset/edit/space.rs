//! The size of a model, and which way is up.

use std::sync::Arc;

use glam::{Affine3A, DQuat, Mat3, Quat, Vec3};

use super::flatten::{transform, vertex_matrices};
use crate::asset::{Animation, Asset, Frame, FrameId, Label};
use crate::asset::{affine, matrix_array, unit_rotation};
use crate::diagnostic::{Error, Result};

/// The axis of a model that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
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
pub(crate) fn stand_up(asset: &mut Asset, up: Up) {
    if up == Up::Y {
        return;
    }
    let rotation = up.rotation().inverse().as_quat();
    let turn = Affine3A::from_mat3(Mat3::from_cols_array(&Mat3::from_quat(rotation).to_cols_array().map(f32::round)));
    for frame in asset.frames.iter_mut().filter(|frame| frame.parent.is_none()) {
        frame.matrix = matrix_array(&(turn * affine(&frame.matrix)));
    }
    for track in asset.clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
        if asset.frames[track.frame.index()].parent.is_none() {
            turn_keys(Arc::make_mut(&mut track.animation), rotation, &turn);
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

fn turn_keys(animation: &mut Animation, rotation: Quat, turn: &Affine3A) {
    for key in &mut animation.rotation.values {
        *key = rotation * unit_rotation(*key);
    }
    for key in &mut animation.position.values {
        *key = turn.transform_vector3(*key);
    }
    for key in &mut animation.matrix.values {
        *key = matrix_array(&(*turn * affine(key)));
    }
}

pub(crate) fn scale(asset: &mut Asset, factor: f32) -> Result<()> {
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
        scale_matrix(&mut frame.matrix);
    }
    for mesh in asset.meshes.iter_mut().map(Arc::make_mut) {
        scale(bytemuck::cast_slice_mut(&mut mesh.positions));
        for bone in &mut mesh.bones {
            scale_matrix(&mut bone.offset);
        }
    }
    let scaled = |animation: &Animation| {
        let mut animation = animation.clone();
        scale(bytemuck::cast_slice_mut(&mut animation.position.values));
        for matrix in &mut animation.matrix.values {
            scale_matrix(matrix);
        }
        animation
    };
    for clip in &mut asset.clips {
        clip.change_animations(scaled);
    }
    Ok(())
}

pub(crate) fn set_height(asset: &mut Asset, height: f32) -> Result<()> {
    if !(height.is_normal() && height > 0.0) {
        return Err(Error::argument("the height must be a finite number above 0"));
    }
    let size = size_at_rest(asset);
    if !(size.is_finite() && size.y > 1e-6 * size.max_element()) {
        return Err(Error::argument(
            "the model has no height to scale: it is flat or has no mesh; --up may stand it up",
        ));
    }
    scale(asset, height / size.y)
}

/// Without its props, unless it has no other mesh. Not finite without any.
pub(crate) fn size_at_rest(asset: &Asset) -> Vec3 {
    let has_only_props = asset.meshes.iter().all(|mesh| mesh.is_prop || mesh.faces.sizes.is_empty());
    let worlds = asset.rest_worlds();
    let mut low = Vec3::INFINITY;
    let mut high = Vec3::NEG_INFINITY;
    for placement in &asset.placements {
        let mesh = &asset.meshes[placement.mesh.index()];
        if mesh.is_prop && !has_only_props {
            continue;
        }
        let matrices = vertex_matrices(mesh, placement, &worlds);
        for vertex in mesh.faces.corners.iter().map(|&corner| corner as usize) {
            let point = matrices[vertex.min(matrices.len() - 1)].transform_point3(mesh.positions[vertex]);
            low = low.min(point);
            high = high.max(point);
        }
    }
    high - low
}
