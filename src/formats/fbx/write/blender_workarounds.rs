//! Changes, too small to see, without which Blender would pose the model wrongly.

use glam::Vec3;

use crate::formats::export::{NodeChannel, NodeClip, Rig, Role};

/// A matrix with an axis of no length has lost its rotation.
const LEAST_SCALE: f32 = 1e-5;
/// In metres. Blender joins a bone that rests within half of this of its parent's tip, and then ignores its position.
const GAP: f32 = 2e-4;

pub(super) fn apply(rig: &mut Rig, takes: &mut [NodeClip<'_>]) {
    for node in &mut rig.nodes {
        node.rest.scale = with_some_size(node.rest.scale);
    }
    for motion in takes.iter_mut().flat_map(|take| &mut take.motions) {
        if let NodeChannel::Scale(curve) = motion {
            for scale in &mut curve.values {
                *scale = with_some_size(*scale);
            }
        }
    }
    part_sliding_bones(rig, takes);
}

fn with_some_size(scale: Vec3) -> Vec3 {
    scale.abs().max(Vec3::splat(LEAST_SCALE)).copysign(scale)
}

/// Moves the rest position of a bone that clips move off its parent's y axis, where that bone's tip is.
fn part_sliding_bones(rig: &mut Rig, takes: &[NodeClip<'_>]) {
    let worlds = rig.rest_worlds(None);
    for take in takes {
        let ranges: Vec<_> = take.motions.iter().map(range_of_positions).collect();
        for (id, motion) in take.channels() {
            let node = &rig.nodes[id.index()];
            let (Some(parent), Some((least, most))) = (node.parent, ranges[motion]) else { continue };
            let rest = node.rest.position;
            let gap = GAP / worlds[parent.index()].x_axis.length();
            let is_on_axis = rig.nodes[parent.index()].role == Role::Bone && rest.x.hypot(rest.z) < 0.75 * gap;
            let slides = !(least.abs_diff_eq(rest, gap) && most.abs_diff_eq(rest, gap));
            if is_on_axis && rest.y > 0.0 && slides {
                rig.nodes[id.index()].rest.position.x = gap;
            }
        }
    }
}

fn range_of_positions(motion: &NodeChannel) -> Option<(Vec3, Vec3)> {
    let NodeChannel::Position(curve) = motion else { return None };
    Some(curve.values.iter().fold((Vec3::MAX, Vec3::MIN), |(least, most), &key| (least.min(key), most.max(key))))
}
