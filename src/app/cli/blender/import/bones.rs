//! How long each bone is drawn, and the turn that points it at its children. Blender draws a bone along its y axis.

use glam::{Quat, Vec3};

use crate::formats::export::{Rig, Role, size_of};
use crate::scene::Model;

/// Shares of the model's size.
const SHORTEST: f32 = 0.004;
const USUAL: f32 = 0.05;
/// The cosine of 1°. A direction that is so near to an axis is that axis.
const ALONG_AXIS: f32 = 0.999_85;

pub(super) struct Bones {
    /// For each node. That of an object is how large it is drawn if it is empty.
    pub lengths: Vec<f32>,
    /// For each node, from Blender's bone to it.
    pub turns: Vec<Quat>,
}

impl Bones {
    pub fn new(model: &Model, rig: &Rig, points_at_children: bool) -> Self {
        let worlds = rig.rest_worlds(None);
        let size = size_of(model);
        let size_in =
            |node: usize| Some(size / worlds[node].x_axis.length()).filter(|size| size.is_normal()).unwrap_or(size);
        let bone_size = rig.armature.map_or(size, |armature| size_in(armature.index()));
        let shortest = SHORTEST * bone_size;
        let children = towards_children(rig, shortest);
        let skins = towards_skin(model, rig);
        let is_stretched = stretched_nodes(model, rig);
        let mut bones = Self { lengths: Vec::new(), turns: Vec::new() };
        for (index, node) in rig.nodes.iter().enumerate() {
            if node.role != Role::Bone {
                bones.lengths.push(USUAL * size_in(index));
                bones.turns.push(Quat::IDENTITY);
                continue;
            }
            let parent =
                node.parent.map(|parent| parent.index()).filter(|&parent| rig.nodes[parent].role == Role::Bone);
            let onwards = parent.map_or(Vec3::Y * USUAL * bone_size, |parent| {
                let tip = rig.binds[parent].transform_vector3(bones.turns[parent] * Vec3::Y * bones.lengths[parent]);
                rig.binds[index].inverse().transform_vector3(0.5 * tip)
            });
            let of_leaf = || along_axis(skins[index].filter(|tip| tip.length() > shortest).unwrap_or(onwards));
            let tip = children[index].unwrap_or_else(of_leaf);
            // A scale that differs along the axes survives only a turn that takes axes to axes.
            let is_straight = along_axis(tip).length() > ALONG_AXIS * tip.length();
            let direction =
                if is_straight || is_stretched[index] { along_axis(tip) } else { tip }.normalize_or(Vec3::Y);
            bones.lengths.push(Some(tip.length().max(shortest)).filter(|length| length.is_normal()).unwrap_or(1.0));
            bones.turns.push(if points_at_children {
                Quat::from_rotation_arc(Vec3::Y, direction)
            } else {
                Quat::IDENTITY
            });
        }
        bones
    }
}

fn along_axis(vector: Vec3) -> Vec3 {
    vector * Vec3::AXES[vector.abs().max_position()]
}

/// In each bone's space, the middle of the children that carry the most bones. It looks past one that stands in its place.
fn towards_children(rig: &Rig, shortest: f32) -> Vec<Option<Vec3>> {
    let mut carried = vec![1; rig.nodes.len()];
    let mut best: Vec<(usize, Vec3, f32)> = vec![(0, Vec3::ZERO, 0.0); rig.nodes.len()];
    let middle = |(_, sum, count): (usize, Vec3, f32)| (count > 0.0).then(|| sum / count);
    for (index, node) in rig.nodes.iter().enumerate().rev() {
        let Some(parent) = node.parent.map(|parent| parent.index()).filter(|_| node.role == Role::Bone) else {
            continue;
        };
        carried[parent] += carried[index];
        let head = Vec3::from(rig.binds[index].translation);
        let is_apart = head.distance(rig.binds[parent].translation.into()) > shortest;
        let Some(target) = (if is_apart { Some(head) } else { middle(best[index]) }) else { continue };
        if carried[index] > best[parent].0 {
            best[parent] = (carried[index], Vec3::ZERO, 0.0);
        }
        if carried[index] == best[parent].0 {
            best[parent].1 += target;
            best[parent].2 += 1.0;
        }
    }
    let own = |(best, bind): (_, &glam::Affine3A)| middle(best).map(|target| bind.inverse().transform_point3(target));
    best.into_iter().zip(&rig.binds).map(own).map(|tip| tip.filter(|tip| tip.length() > shortest)).collect()
}

/// In each bone's space, twice as far as the middle of what it moves.
fn towards_skin(model: &Model, rig: &Rig) -> Vec<Option<Vec3>> {
    let mut sums = vec![(Vec3::ZERO, 0.0); rig.nodes.len()];
    for (shape, skin) in rig.nodes.iter().filter_map(|node| Some((&rig.shapes[node.shape?], &rig.skins[node.skin?]))) {
        let mesh = &model.meshes()[shape.mesh.index()];
        for (vertex, &position) in mesh.positions.iter().enumerate() {
            for influence in mesh.influences(vertex) {
                let Some(joint) = shape.joints[influence.bone as usize] else { continue };
                let sum = &mut sums[skin.joints[joint as usize].bone.index()];
                sum.0 += shape.matrix.transform_point3(position) * influence.weight;
                sum.1 += influence.weight;
            }
        }
    }
    let own = |((sum, weight), bind): ((Vec3, f32), &glam::Affine3A)| {
        (weight > 0.0).then(|| 2.0 * bind.inverse().transform_point3(sum / weight))
    };
    sums.into_iter().zip(&rig.binds).map(own).collect()
}

fn stretched_nodes(model: &Model, rig: &Rig) -> Vec<bool> {
    let is_uneven = |scale: Vec3| scale.max_element() - scale.min_element() > 1e-3 * scale.abs().max_element();
    let mut is_stretched: Vec<bool> = rig.nodes.iter().map(|node| is_uneven(node.rest.scale)).collect();
    for track in model.clips().iter().flat_map(|clip| &clip.tracks) {
        if let Some(nodes) = rig.frames[track.frame.index()] {
            let signs = model.frames()[track.frame.index()].rest.scale.signum();
            is_stretched[nodes.outer.index()] |=
                track.channels.scale.values.iter().any(|&scale| is_uneven(scale * signs));
        }
    }
    is_stretched
}
