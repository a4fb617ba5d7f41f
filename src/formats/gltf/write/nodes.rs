//! Nodes and skins.

use glam::{Affine3A, Quat, Vec3};
use serde::Serialize;

use super::buffer::{AccessorId, Buffer, Usage};
use crate::asset::matrix_array;
use crate::formats::export::{NodeId, Rig, Role, finite};

#[derive(Serialize)]
pub(super) struct Node<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skin: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<NodeId>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin<'a> {
    name: &'a str,
    skeleton: NodeId,
    joints: Vec<NodeId>,
    inverse_bind_matrices: AccessorId,
}

/// The nodes, and the scene's roots. A skinned mesh is a root, since viewers ignore where it stands.
pub(super) fn nodes(rig: &Rig) -> (Vec<Node<'_>>, Vec<NodeId>) {
    let mut nodes: Vec<Node<'_>> = Vec::with_capacity(rig.nodes.len());
    let mut roots = Vec::new();
    for (id, node) in rig.ids() {
        match node.parent.filter(|_| node.skin.is_none()) {
            Some(parent) => nodes[parent.index()].children.push(id),
            None => roots.push(id),
        }
        nodes.push(Node {
            name: &node.name,
            translation: (node.rest.position != Vec3::ZERO).then(|| node.rest.position.into()),
            rotation: (node.rest.rotation != Quat::IDENTITY).then(|| node.rest.rotation.into()),
            scale: (node.rest.scale != Vec3::ONE).then(|| node.rest.scale.into()),
            mesh: node.shape,
            skin: node.skin,
            children: Vec::new(),
        });
    }
    (nodes, roots)
}

/// Only a joint becomes a bone when the file is opened, so the first skin also lists the bones that move no vertex.
pub(super) fn skins<'a>(rig: &'a Rig, buffer: &mut Buffer) -> Vec<Skin<'a>> {
    let Some(skeleton) = rig.armature else { return Vec::new() };
    let mut is_joint = vec![false; rig.nodes.len()];
    for joint in rig.skins.iter().flat_map(|skin| &skin.joints) {
        is_joint[joint.bone.index()] = true;
    }
    let idle = rig.ids().filter(|(id, node)| node.role == Role::Bone && !is_joint[id.index()]);
    let mut idle = idle.map(|(id, _)| (id, rig.binds[id.index()].inverse()));
    let describe = |index: usize| {
        let own = rig.skins.get(index).into_iter().flat_map(|skin| &skin.joints);
        let (joints, matrices): (Vec<NodeId>, Vec<Affine3A>) =
            own.map(|joint| (joint.bone, joint.inverse_bind)).chain(&mut idle).unzip();
        let matrices = matrices.iter().map(|matrix| matrix_array(matrix).map(finite));
        Skin {
            name: &rig.nodes[skeleton.index()].name,
            skeleton,
            joints,
            inverse_bind_matrices: buffer.add(Usage::Binds, matrices),
        }
    };
    (0..rig.skins.len().max(1)).map(describe).collect()
}
