//! Objects and bones as frames.

use glam::{Affine3A, Quat, Vec3, Vec4};
use serde::Deserialize;

use crate::app::cli::blender::exchange::{Identity, SWAP, item};
use crate::asset::{Asset, Frame, FrameId, Label, Transform, affine, matrix_array};
use crate::diagnostic::Result;
use crate::formats::export::Axes;
use crate::unique::UniqueNames;

/// Its matrix is `fixed` times its pose. It comes after its parent.
#[derive(Deserialize)]
pub(super) struct Node {
    #[serde(flatten)]
    pub identity: Identity,
    pub parent: Option<usize>,
    fixed: [f32; 16],
    /// Where an object stands, if its pose does not tell.
    rest: Option<[f32; 16]>,
    /// A bone's matrix in its armature in edit mode, where it rests.
    pub bind: Option<[f32; 16]>,
    #[serde(default)]
    pub location: [f32; 3],
    #[serde(default)]
    pub rotation: Vec<f32>,
    #[serde(default)]
    pub rotation_mode: String,
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<usize>,
}

/// A node's frame, and how its pose becomes that frame's.
pub(super) struct Place {
    pub frame: FrameId,
    /// Between the node's axes and the frame's, either way. A bone keeps running along y.
    pub axes: Affine3A,
    fixed: Transform,
}

impl Place {
    pub fn position(&self, location: Vec3) -> Vec3 {
        self.fixed.compose().transform_point3(self.axes.transform_vector3(location))
    }

    pub fn rotation(&self, rotation: Quat) -> Quat {
        self.fixed.rotation * Quat::from_vec4((-self.axes.transform_vector3(rotation.xyz())).extend(rotation.w))
    }

    pub fn scale(&self, scale: Vec3) -> Vec3 {
        self.fixed.scale * (self.axes.matrix3.abs() * scale)
    }
}

/// From the values of one of Blender's rotation modes.
pub(super) fn rotation(mode: &str, values: [f32; 4]) -> Quat {
    let [first, x, y, z] = values;
    match mode {
        "QUATERNION" => Quat::from_vec4(Vec4::new(x, y, z, first).normalize_or(Vec4::W)),
        "AXIS_ANGLE" => Quat::from_scaled_axis(Vec3::new(x, y, z).normalize_or_zero() * first),
        order => order
            .chars()
            .filter_map(|letter| "XYZ".find(letter))
            .fold(Quat::IDENTITY, |before, axis| Quat::from_axis_angle(Vec3::AXES[axis], values[axis]) * before),
    }
}

pub(super) fn padded(values: &[f32]) -> [f32; 4] {
    std::array::from_fn(|index| values.get(index).copied().unwrap_or(0.0))
}

pub(super) fn read(nodes: &[Node], asset: &mut Asset) -> Result<Vec<Place>> {
    let mut names = UniqueNames::default();
    for id in nodes.iter().filter_map(|node| node.identity.id.as_ref()) {
        names.reserve(id);
    }
    let mut places: Vec<Place> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let above = node.parent.map(|parent| item(&places, parent)).transpose()?;
        let mut parent = above.map(|above| above.frame);
        let axes = if node.bind.is_some() { Axes::WORLD.matrix() } else { SWAP };
        let name = node.identity.id.clone().unwrap_or_else(|| names.invent(&node.identity.name));
        let mut fixed = above.map_or(SWAP, |above| above.axes) * affine(&node.fixed) * axes;
        let parts = Transform::decompose(&fixed);
        let even = Transform { scale: Vec3::splat(parts.scale.y), ..parts }.compose();
        // Keys cannot hold what stretches or shears them, so that takes a frame of its own.
        if node.scale.is_some() && !even.matrix3.abs_diff_eq(fixed.matrix3, 1e-4 * parts.scale.y) {
            let label = Label::named(&names.invent(&format!("{name}_place")));
            asset.frames.push(Frame::new(label, parent, matrix_array(&std::mem::take(&mut fixed))));
            parent = Some(FrameId::new(asset.frames.len() - 1));
        }
        let pose = match (node.bind, node.rest) {
            (Some(_), _) => Affine3A::IDENTITY,
            (None, Some(rest)) => affine(&rest),
            (None, None) => Affine3A::from_scale_rotation_translation(
                node.scale.map_or(Vec3::ONE, Vec3::from),
                rotation(&node.rotation_mode, padded(&node.rotation)),
                node.location.into(),
            ),
        };
        places.push(Place { frame: FrameId::new(asset.frames.len()), axes, fixed: Transform::decompose(&fixed) });
        asset.frames.push(Frame::new(Label::named(&name), parent, matrix_array(&(fixed * axes * pose * axes))));
    }
    Ok(places)
}
