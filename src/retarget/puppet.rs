//! Puts the target into one pose of the source.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::body::{JOINTS, Limb, Part, SIDES, Side};
use super::feet;
use super::figure::{FORWARD, Figure, Measure};
use super::links::{Anchor, Drive, Links, Partner};
use super::pairing::Pairing;
use super::skeleton::{origin, turn};
use super::turns::{aimed, swing, twist_of};

/// A wrist without twist bones turns by up to so many degrees alone. The forearm takes half of the rest.
const WRIST_DEGREES: f32 = 60.0;
/// A long foot is turned out of the floor by at most so many degrees.
const FOOT_DEGREES: f32 = 65.0;

pub(super) struct Puppet<'a> {
    pub source: Figure<'a>,
    pub target: Figure<'a>,
    pub links: Links,
    /// The source of each target bone that has one.
    pub pairs: BTreeMap<usize, usize>,
    /// The target's landmarks in its stance.
    stance: Option<Measure>,
    pelvis: Option<Partner>,
}

/// A pose of the target, as turns away from its stance.
pub(super) struct Posture {
    /// Between the thighs.
    pub hips: Vec3,
    pelvis: Quat,
    /// For each link that the source turns.
    turns: Vec<Quat>,
    /// How far the links without an anchor have gone, in their order.
    pub travels: Vec<Vec3>,
    /// Of each hand about its forearm.
    twists: [f32; 2],
}

impl<'a> Puppet<'a> {
    pub fn new(pairing: &Pairing, source: Figure<'a>, target: Figure<'a>) -> Self {
        let links = Links::new(pairing, &source, &target);
        let stance = target.landmarks.as_ref().map(|landmarks| landmarks.measure(&target.stance));
        let pelvis = pairing.partner(Part::Hips).or_else(|| pairing.partner(Part::Spine(0)));
        let pelvis = pelvis.map(|bone| Partner::new(&source, bone, Quat::IDENTITY));
        Self { source, target, links, pairs: pairing.pairs(), stance, pelvis }
    }

    /// The bones of the source that [`Self::posture`] reads, beside its landmarks.
    pub fn source_bones(&self) -> impl Iterator<Item = usize> {
        let partners = self.links.list.iter().filter_map(|link| match link.drive {
            Drive::Source(partner, _) => Some(partner),
            _ => None,
        });
        partners.chain(self.pelvis).map(|partner| partner.bone)
    }

    /// `worlds` and `measure` are the source's.
    pub fn posture(&self, worlds: &[Affine3A], measure: Option<&Measure>) -> Posture {
        let follow = |partner: Partner| turn(&worlds[partner.bone]) * partner.offset;
        let mut posture = Posture {
            hips: measure.map_or(Vec3::ZERO, Measure::hips),
            pelvis: self.pelvis.map_or(Quat::IDENTITY, follow),
            turns: Vec::with_capacity(self.links.list.len()),
            travels: Vec::new(),
            twists: [0.0; 2],
        };
        for link in &self.links.list {
            posture.turns.push(match (&link.drive, measure) {
                (Drive::Source(partner, Some(aim)), Some(measure)) => {
                    let [start, end] = aim.joints.map(|joint| measure.limb(aim.limb, aim.side)[joint]);
                    aimed(follow(*partner), aim.direction, end - start)
                }
                (Drive::Source(partner, _), _) => follow(*partner),
                _ => Quat::IDENTITY,
            });
            if let Anchor::Travel(bone) = link.anchor {
                posture.travels.push(origin(&worlds[bone]) - self.source.place(bone));
            }
        }
        if let (Some(stance), Some(measure)) = (&self.stance, measure) {
            posture.pelvis = aimed(posture.pelvis, stance.across(), measure.across());
            for side in SIDES {
                self.spread_twist(&mut posture, side);
            }
        }
        posture
    }

    /// The links of a limb that the source turns.
    fn driven(&self, limb: Limb, side: Side) -> [Option<usize>; 3] {
        let links = JOINTS.map(|joint| self.links.of_part.get(&Part::Limb(limb, side, joint)).copied());
        links.map(|link| link.filter(|link| matches!(self.links.list[*link].drive, Drive::Source(..))))
    }

    fn forearm_axis(&self, side: Side) -> Vec3 {
        let [_, elbow, wrist] = self.stance.as_ref().map_or([Vec3::ZERO; 3], |stance| stance.limb(Limb::Arm, side));
        (wrist - elbow).normalize_or(Vec3::X)
    }

    /// Skin wrings where one joint takes a wide twist.
    fn spread_twist(&self, posture: &mut Posture, side: Side) {
        let [_, Some(forearm), Some(hand)] = self.driven(Limb::Arm, side) else { return };
        let axis = self.forearm_axis(side);
        let twist = twist_of(posture.turns[forearm].inverse() * posture.turns[hand], axis);
        // Half a turn one way is half a turn the other, so the share fades there, or it would jump.
        let fade = ((PI - twist.abs()) * 1.5).min(1.0);
        if self.links.list.iter().any(|link| matches!(link.drive, Drive::Twist(own, _) if own == side)) {
            posture.twists[side as usize] = twist * fade;
        } else {
            let excess = (twist.abs() - WRIST_DEGREES.to_radians()).max(0.0).copysign(twist);
            posture.turns[forearm] *= Quat::from_axis_angle(axis, excess * fade / 2.0);
        }
    }

    /// Bends a leg, whose joints are at `joints`, to move its ankle.
    pub fn move_ankle(&self, posture: &mut Posture, side: Side, joints: [Vec3; 3], offset: Vec3) {
        if let [Some(thigh), Some(shin), _] = self.driven(Limb::Leg, side) {
            let [upper, lower] = feet::reach(joints, posture.turns[thigh] * FORWARD, offset);
            posture.turns[thigh] = upper * posture.turns[thigh];
            posture.turns[shin] = lower * posture.turns[shin];
        }
    }

    /// Turns a foot towards the level until its `height` is no longer below the floor, if it may turn so far.
    pub fn level_foot(&self, posture: &mut Posture, side: Side, mut height: impl FnMut(&Posture) -> f32) {
        let [.., Some(foot)] = self.driven(Limb::Leg, side) else { return };
        let toe = self.links.of_part.get(&Part::Toe(side)).copied().unwrap_or(foot);
        let before = [foot, toe].map(|link| (link, posture.turns[link]));
        let (axis, tilt) = swing(before[0].1 * Vec3::Y, Vec3::Y).to_axis_angle();
        let turn_by = |posture: &mut Posture, share: f32| {
            for (link, turn) in before {
                posture.turns[link] = Quat::from_axis_angle(axis, share * tilt.min(FOOT_DEGREES.to_radians())) * turn;
            }
        };
        let share = feet::greatest_share(|share| {
            turn_by(posture, share);
            height(posture) < 0.0
        });
        turn_by(posture, share);
    }

    /// Fills `motions` with how each link has moved from the stance.
    pub fn motions(&self, posture: &Posture, motions: &mut Vec<(Quat, Vec3)>) {
        let hips = self.stance.as_ref().map_or(Vec3::ZERO, Measure::hips);
        let mut travels = posture.travels.iter().copied();
        motions.clear();
        for (link, own) in self.links.list.iter().zip(&posture.turns) {
            let (carried, shift) = match link.anchor {
                Anchor::Pelvis => (posture.pelvis, posture.hips - posture.pelvis * hips),
                Anchor::Link(anchor) => motions[anchor],
                Anchor::Travel(_) => (Quat::IDENTITY, travels.next().unwrap_or_default()),
            };
            let turn = match link.drive {
                Drive::Source(..) => own.normalize(),
                Drive::Anchor => carried,
                Drive::Twist(side, share) => {
                    carried * Quat::from_axis_angle(self.forearm_axis(side), share * posture.twists[side as usize])
                }
            };
            let joint = self.target.place(link.bone);
            motions.push((turn, carried * joint + shift - turn * joint));
        }
    }
}
