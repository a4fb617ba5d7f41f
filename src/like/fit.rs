//! The scale and the stance of the copy, and the spaces in which its skins are bound.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::{Affine3A, Vec3, Vec3A};

use super::copy::{Comparison, is_near, stretch};
use super::outward::{Joint, Shape, Stance};
use crate::asset::{Placement, affine};
use crate::formats::export::{Role, invert, size_of};

/// Two scales are the same within this share.
const SAME_SCALE: f32 = 2e-3;

#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The copy's lengths are this many times the original's.
    pub scale: f32,
    pub stance: Stance,
}

impl Fit {
    /// From the original's world to the copy's.
    pub fn outward(self) -> Affine3A {
        Affine3A::from_scale(Vec3::splat(self.scale))
    }
}

pub(super) fn of_links(comparison: &Comparison<'_>) -> Fit {
    let nodes = &comparison.outward.nodes;
    let linked = (0..comparison.worlds.len()).filter_map(|frame| Some((frame, comparison.node_of(frame)?)));
    let linked: Vec<(usize, usize)> = linked.filter(|&(_, node)| !nodes[node].is_skinned()).collect();
    let bones: Vec<(usize, usize)> =
        linked.iter().copied().filter(|&(_, node)| nodes[node].role == Role::Bone).collect();
    let measure = |stance: Stance| {
        let scale = comparison.known.map_or_else(|| scale(comparison, &linked, stance), |known| known.scale);
        // Distances among bones do not depend on where the armature stands.
        let strays = |a: &(usize, usize), b: &(usize, usize)| {
            let edited = comparison.worlds[a.0].translation.distance(comparison.worlds[b.0].translation);
            let own = nodes[a.1].world(stance).translation.distance(nodes[b.1].world(stance).translation);
            (edited / scale - own).abs() > comparison.outward.tolerance()
        };
        let across = bones.iter().zip(bones.iter().cycle().skip(bones.len() / 2));
        let misfits = across.filter(|(bone, other)| strays(bone, other) || strays(bone, &bones[0])).count();
        // A bone that is bound has lost its scale.
        let is_rescaled = |&&(frame, node): &&(usize, usize)| {
            let ratio = stretch(&comparison.worlds[frame]) / stretch(&nodes[node].world(stance));
            [1.0, scale].iter().all(|plain| (ratio / plain - 1.0).abs() > SAME_SCALE)
        };
        ((misfits, bones.iter().filter(is_rescaled).count(), scale != 1.0), Fit { scale, stance })
    };
    let [bound, resting] = [Stance::Bound, Stance::Resting].map(measure);
    let is_resting = comparison.known.is_none() && (resting.0 < bound.0 || bones.is_empty());
    if is_resting { resting.1 } else { bound.1 }
}

/// What most frames say by their distance from their parent, unless the meshes say otherwise.
fn scale(comparison: &Comparison<'_>, linked: &[(usize, usize)], stance: Stance) -> f32 {
    let outward = comparison.outward;
    let ratio = |&(frame, node): &(usize, usize)| {
        let parent = comparison.linked_parent(frame);
        let from = parent.map_or(Vec3A::ZERO, |parent| comparison.worlds[parent].translation);
        let above = parent.and_then(|parent| comparison.node_of(parent));
        let own_from = above.map_or(Vec3A::ZERO, |above| outward.nodes[above].world(stance).translation);
        let own = outward.nodes[node].world(stance).translation.distance(own_from);
        (own > 10.0 * outward.tolerance()).then(|| comparison.worlds[frame].translation.distance(from) / own)
    };
    let mut ratios: Vec<f32> = linked.iter().filter_map(ratio).collect();
    ratios.sort_by(f32::total_cmp);
    let Some(&middle) = ratios.get(ratios.len() / 2).filter(|middle| middle.is_normal()) else { return 1.0 };
    let agreeing = ratios.iter().filter(|&&ratio| (ratio / middle - 1.0).abs() < SAME_SCALE).count();
    if 2 * agreeing <= ratios.len() || (middle - 1.0).abs() < SAME_SCALE {
        return 1.0;
    }
    let by_meshes = size_of(&comparison.edited.to_model()) / outward.size;
    let is_doubtful = agreeing < 3 && by_meshes.is_normal() && (by_meshes / middle - 1.0).abs() > 10.0 * SAME_SCALE;
    if is_doubtful { 1.0 } else { middle }
}

/// Where a skin of the copy is bound.
pub(super) struct SkinSpace<'a> {
    /// The original's skin that it is, or else the one with which it shares the most bones.
    pub like: Option<&'a Shape>,
    /// From the space in which it will be written to the copy's.
    pub outward: Affine3A,
    /// The bones that it shares with `like`.
    pub shared: Vec<SharedBone<'a>>,
}

pub(super) struct SharedBone<'a> {
    /// Of the copy.
    pub frame: usize,
    pub offset: Affine3A,
    pub joint: &'a Joint,
    vertices: usize,
}

/// One for each placement of the copy that is a skin, or has to become one again.
pub(super) fn skin_spaces<'a>(comparison: &Comparison<'a>, fit: Fit) -> Vec<Option<SkinSpace<'a>>> {
    let (edited, outward) = (comparison.edited, comparison.outward);
    let has_lost_skins = comparison.known.is_none() && edited.placements.iter().all(|own| own.bones.is_empty());
    let skins: Vec<&Shape> =
        outward.nodes.iter().filter_map(|node| node.shape.as_ref()).filter(|own| !own.joints.is_empty()).collect();
    let space = |placement: &Placement| {
        let frame = placement.frame?.index();
        let node = comparison.node_of(frame).map(|node| &outward.nodes[node]);
        let own = node.and_then(|node| node.shape.as_ref());
        let mesh = &edited.meshes[placement.mesh.index()];
        let heaviest = mesh.bones.iter().zip(&placement.bones).max_by_key(|(bone, _)| bone.vertices.len());
        let Some((main, main_frame)) = heaviest else {
            let was_skinned = !comparison.original.placements[own?.placement].bones.is_empty();
            let joint = own?.joints.first().filter(|_| has_lost_skins && was_skinned)?;
            let in_world = fit.outward() * outward.nodes[joint.node].world(fit.stance) * joint.offset;
            return Some(SkinSpace {
                like: own,
                outward: invert(&comparison.worlds[frame]) * in_world,
                shared: Vec::new(),
            });
        };
        let from_world = invert(&(comparison.worlds[main_frame.index()] * affine(&main.offset))) * fit.outward();
        let most_shared =
            || skins.iter().copied().min_by_key(|skin| Reverse(shared_bones(comparison, placement, skin).len()));
        let like = own.or_else(most_shared);
        let shared = like.map(|like| shared_bones(comparison, placement, like)).unwrap_or_default();
        let by_place = match (like, node) {
            (Some(Shape { joints, .. }), _) if !joints.is_empty() => {
                outward.nodes[joints[0].node].world(fit.stance) * joints[0].offset
            }
            (Some(rigid), Some(node)) => node.world(fit.stance) * rigid.matrix,
            _ => Affine3A::IDENTITY,
        };
        let by_bones = like.and_then(|like| likeliest_space(comparison, fit, like, &shared));
        Some(SkinSpace { like, outward: by_bones.unwrap_or(from_world * by_place), shared })
    };
    edited.placements.iter().map(space).collect()
}

fn shared_bones<'a>(comparison: &Comparison<'_>, placement: &Placement, like: &'a Shape) -> Vec<SharedBone<'a>> {
    let joints: HashMap<usize, &Joint> = like.joints.iter().map(|joint| (joint.node, joint)).collect();
    let bones = comparison.edited.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones);
    let shared = bones.filter_map(|(bone, frame)| {
        let joint = *joints.get(&comparison.node_of(frame.index())?)?;
        Some(SharedBone { frame: frame.index(), offset: affine(&bone.offset), joint, vertices: bone.vertices.len() })
    });
    shared.collect()
}

/// Each program keeps something: the skin's place in the armature, in the world, in its own space or on its bones.
/// The right guess puts the most joints where the copy has them, and the most other guesses agree with it.
fn likeliest_space(comparison: &Comparison<'_>, fit: Fit, like: &Shape, shared: &[SharedBone<'_>]) -> Option<Affine3A> {
    let outward = comparison.outward;
    let main = shared.iter().max_by_key(|bone| bone.vertices)?;
    let from_world = invert(&(comparison.worlds[main.frame] * main.offset));
    let armature = outward.armature.and_then(|armature| comparison.links.nodes.copies[armature]);
    let mut scales = vec![fit.outward(), Affine3A::IDENTITY];
    scales.dedup();
    let in_world =
        |stance| from_world * fit.outward() * outward.nodes[main.joint.node].world(stance) * main.joint.offset;
    let mut guesses = Vec::new();
    if fit.stance == Stance::Bound {
        for &scale in &scales {
            guesses.extend(armature.map(|armature| from_world * comparison.worlds[armature] * scale * like.matrix));
        }
        guesses.push(in_world(Stance::Bound));
    }
    for &scale in &scales {
        guesses.extend([scale * like.matrix, invert(&main.offset) * scale * main.joint.offset]);
    }
    guesses.push(in_world(Stance::Resting));
    // An FBX file may rest in any pose, which misleads all guesses that go by the world.
    if comparison.is_rough() {
        guesses.extend([fit.outward() * like.matrix; 2]);
    }
    // A copy in the original's own format has kept its mirrors.
    let own = &comparison.original.meshes[comparison.original.placements[like.placement].mesh.index()].bones;
    if own.get(main.joint.slot).is_some_and(|own| affine(&own.offset) == main.offset) {
        return Some(Affine3A::IDENTITY);
    }
    guesses.retain(|guess| invert(guess).is_finite());

    let in_mesh =
        outward.tolerance() / stretch(&(outward.nodes[main.joint.node].world(fit.stance) * main.joint.offset));
    let origins = |bone: &SharedBone<'_>| (invert(&bone.joint.offset).translation, invert(&bone.offset).translation);
    let origins: Vec<(Vec3A, Vec3A)> = shared.iter().map(origins).collect();
    let score = |guess: &Affine3A| {
        let tolerance = 2.0 * in_mesh * stretch(guess);
        let in_place =
            origins.iter().filter(|(own, edited)| guess.transform_point3a(*own).distance(*edited) <= tolerance);
        // One joint is in place by chance, or because the guess was made from it.
        let in_place = in_place.count().saturating_sub(usize::from(origins.len() > 1));
        Reverse((in_place, guesses.iter().filter(|other| is_near(guess, other, tolerance)).count()))
    };
    let best = guesses.iter().copied().min_by_key(score)?;
    let error = |guess: &Affine3A| {
        origins.iter().map(|(own, edited)| guess.transform_point3a(*own).distance(*edited)).sum::<f32>()
    };
    let alike = guesses.iter().copied().filter(|guess| is_near(&best, guess, 2.0 * in_mesh * stretch(&best)));
    alike.min_by(|a, b| error(a).total_cmp(&error(b)))
}
