//! Objects and bones.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Affine3A, Mat3, Quat, Vec3};
use serde::Serialize;

use super::bones::Bones;
use crate::app::cli::blender::exchange::Identity;
use crate::asset::matrix_array;
use crate::formats::export::{Rig, Role};
use crate::scene::Model;

/// From y up to z up.
const UPRIGHT: Quat = Quat::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Object,
    Armature,
    Bone,
}

#[derive(Serialize)]
pub(super) struct Node {
    #[serde(flatten)]
    identity: Identity,
    kind: Kind,
    parent: Option<usize>,
    parent_inverse: [f32; 16],
    /// A bone's matrix in edit mode.
    bind: [f32; 16],
    length: f32,
    /// Location, rotation as w, x, y, z, and scale.
    pose: ([f32; 3], [f32; 4], [f32; 3]),
    pub mesh: Option<usize>,
    is_skinned: bool,
    /// A bone that no frame stands for, and that an artist need not see.
    is_helper: bool,
}

/// Turns the channels of a node into those of its object or pose bone.
pub(super) struct Basis {
    before: Quat,
    offset: Vec3,
    turn: Quat,
}

impl Basis {
    pub fn location(&self, position: Vec3) -> [f32; 3] {
        (self.before * position - self.offset).into()
    }

    pub fn rotation(&self, rotation: Quat) -> [f32; 4] {
        let [x, y, z, w] = (self.before * rotation * self.turn).to_array();
        [w, x, y, z]
    }

    pub fn scale(&self, scale: Vec3) -> [f32; 3] {
        let turn = Mat3::from_quat(self.turn);
        [0, 1, 2].map(|axis| scale[turn.col(axis).abs().max_position()])
    }
}

pub(super) fn describe(model: &Model, rig: &Rig, bones: &Bones) -> (Vec<Node>, Vec<Basis>) {
    let mut names: Vec<&str> = rig.nodes.iter().map(|node| node.name.as_str()).collect();
    let mut is_frame = vec![false; rig.nodes.len()];
    for nodes in rig.frames.iter().flatten() {
        is_frame[nodes.inner.index()] = true;
    }
    // A skin has the name of the frame that held it, as it had in the program that wrote the file.
    for (instance, holder) in model.instances().iter().zip(&rig.holders) {
        let spent = instance.frame.filter(|frame| rig.frames[frame.index()].is_none());
        let name = spent.map(|frame| model.frames()[frame.index()].name());
        if let (Some(shape), false) = (rig.nodes[holder.index()].shape, is_frame[holder.index()]) {
            names[holder.index()] = name.filter(|name| !name.is_empty()).unwrap_or(&rig.shapes[shape].name);
        }
    }
    let is_bone = |node: &usize| rig.nodes[*node].role == Role::Bone;
    let bind = |bone: usize| Affine3A::from_quat(UPRIGHT) * rig.binds[bone] * Affine3A::from_quat(bones.turns[bone]);
    let describe = |(index, node): (usize, &crate::formats::export::Node)| {
        let parent = node.parent.map(|parent| parent.index());
        let parent_bone = parent.filter(is_bone);
        let mut basis = Basis { before: UPRIGHT, offset: Vec3::ZERO, turn: UPRIGHT.inverse() };
        let mut parent_inverse = Affine3A::IDENTITY;
        if is_bone(&index) {
            let edited = parent_bone.map_or(Affine3A::IDENTITY, |parent| bind(parent).inverse()) * bind(index);
            let back = Quat::from_mat3a(&edited.matrix3).normalize().inverse();
            let from_parent = parent_bone.map_or(UPRIGHT, |parent| bones.turns[parent].inverse());
            basis = Basis {
                before: back * from_parent,
                offset: back * Vec3::from(edited.translation),
                turn: bones.turns[index],
            };
        } else if let Some(bone) = parent_bone {
            // Blender hangs an object on a bone's tip.
            let back = (UPRIGHT * bones.turns[bone]).inverse();
            parent_inverse = Affine3A::from_rotation_translation(back, Vec3::NEG_Y * bones.lengths[bone]);
        }
        let described = Node {
            identity: Identity::new(names[index], &node.name),
            kind: match node.role {
                Role::Object => Kind::Object,
                Role::Armature => Kind::Armature,
                Role::Bone => Kind::Bone,
            },
            parent,
            parent_inverse: matrix_array(&parent_inverse),
            bind: matrix_array(&bind(index)),
            length: bones.lengths[index],
            pose: (
                basis.location(node.rest.position),
                basis.rotation(node.rest.rotation),
                basis.scale(node.rest.scale),
            ),
            mesh: None,
            is_skinned: node.skin.is_some(),
            is_helper: is_bone(&index) && !is_frame[index],
        };
        (described, basis)
    };
    rig.nodes.iter().enumerate().map(describe).unzip()
}
