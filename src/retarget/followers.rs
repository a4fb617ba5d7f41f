//! Bones that move skin, but that their rig did not hang on the part where that skin is: a Biped's twist bones, or the
//! loose bones of a rig whose constraints were lost on export. At rest they would tear the mesh.

use std::collections::BTreeMap;

use glam::Vec3;

use super::body::{Body, JOINTS, Joint, Limb, Part, SIDES};
use super::figure::{Figure, Measure};
use super::words::Word;

/// In lengths of a bone, how far aside a twist bone may start.
const ON_THE_BONE: f32 = 0.08;
/// In leg lengths, how far skin may be from the part that it belongs to.
const ON_THE_BODY: f32 = 0.35;

pub(super) struct Follower {
    pub bone: usize,
    pub part: Part,
    /// How much of the hand's twist a bone on the forearm takes.
    pub twist: f32,
}

pub(super) fn find(figure: &Figure, body: &Body, stance: &Measure) -> Vec<Follower> {
    let skeleton = figure.skeleton;
    let parts: BTreeMap<usize, Part> = body.bones.iter().map(|(part, bone)| (*bone, *part)).collect();
    let mut carriers: Vec<Option<Part>> = Vec::with_capacity(skeleton.bones.len());
    let mut followers = Vec::new();
    for (bone, own) in skeleton.bones.iter().enumerate() {
        let carrier = own.parent.and_then(|parent| carriers[parent]);
        let mut follower = None;
        if own.is_skinned && !parts.contains_key(&bone) {
            let is_of_a_limb =
                own.meaning.word.is_some_and(|word| word == Word::Twist || (Word::Leg..=Word::Foot).contains(&word));
            follower = on_a_limb(figure.place(bone), body, stance).and_then(|(part, along)| {
                let is_forearm = matches!(part, Part::Limb(Limb::Arm, _, Joint::Lower));
                let twist = if is_forearm && is_of_a_limb && along > 0.2 { along } else { 0.0 };
                let is_astray = carrier.is_none_or(|carrier| is_of_a_limb && part.hangs_on(carrier));
                (is_astray || (twist > 0.0 && carrier == Some(part))).then_some(Follower { bone, part, twist })
            });
            if follower.is_none() && carrier.is_none() {
                follower = nearest(figure, body, stance, bone).map(|part| Follower { bone, part, twist: 0.0 });
            }
        }
        carriers.push(parts.get(&bone).copied().or(follower.as_ref().map(|follower| follower.part)).or(carrier));
        followers.extend(follower);
    }
    followers
}

/// Each part of a limb that the body has, with where it starts and ends.
fn limb_bones(body: &Body, stance: &Measure) -> impl Iterator<Item = (Part, Vec3, Vec3)> {
    let limbs = [Limb::Arm, Limb::Leg].into_iter().flat_map(|limb| SIDES.map(|side| (limb, side)));
    let bones = limbs.flat_map(|(limb, side)| {
        let [top, middle, end] = stance.limb(limb, side);
        let places = [top, middle, end, end + (end - middle) * 0.3];
        JOINTS.map(|joint| (Part::Limb(limb, side, joint), places[joint as usize], places[joint as usize + 1]))
    });
    bones.filter(|(part, ..)| body.bone(*part).is_some())
}

/// How far along a bone the nearest place to `place` is, from 0 to 1, and how far away.
fn project(place: Vec3, start: Vec3, end: Vec3) -> (f32, f32) {
    let along = ((place - start).dot(end - start) / start.distance_squared(end).max(1e-12)).clamp(0.0, 1.0);
    (along, place.distance(start.lerp(end, along)))
}

fn on_a_limb(place: Vec3, body: &Body, stance: &Measure) -> Option<(Part, f32)> {
    let on = limb_bones(body, stance).filter_map(|(part, start, end)| {
        let (along, aside) = project(place, start, end);
        (aside < ON_THE_BONE * start.distance(end)).then_some((part, along))
    });
    on.last()
}

fn nearest(figure: &Figure, body: &Body, stance: &Measure, bone: usize) -> Option<Part> {
    let centre = figure.stance[bone].transform_point3(figure.skeleton.bones[bone].flesh.centre);
    let holds_hips = body.bone(Part::Hips).is_some_and(|hips| figure.skeleton.holds(bone, hips));
    if holds_hips && centre.distance(stance.hips()) < ON_THE_BODY {
        return Some(Part::Hips);
    }
    let limbs = limb_bones(body, stance).map(|(part, start, end)| (part, project(centre, start, end).1));
    let joints = body.bones.iter().map(|(part, bone)| (*part, centre.distance(figure.place(*bone))));
    let (part, distance) = limbs.chain(joints).min_by(|a, b| a.1.total_cmp(&b.1))?;
    (distance < ON_THE_BODY).then_some(part)
}
