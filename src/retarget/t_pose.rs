//! How each part of a figure is turned away from a T pose with the palms down. Two rigs are compared through that pose.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::body::{Body, DIGITS, Digit, Joint, Limb, Part, SIDES, Side};
use super::figure::{FORWARD, Figure, Landmarks, Measure};
use super::skeleton::origin;
use super::turns::{aimed, ease, twist_between};

/// For each part, the turn from the T pose to the figure's stance.
pub(super) fn turns(figure: &Figure, landmarks: &Landmarks, body: &Body) -> BTreeMap<Part, Quat> {
    let stance = Stance { figure, body, measure: landmarks.measure(&figure.stance) };
    let is_neutral = stance.is_symmetrical();
    let chest = if is_neutral { Quat::IDENTITY } else { stance.chest() };
    let spine_bones = body.chain(Part::Spine).len().max(1);
    let mut turns = BTreeMap::new();
    for &part in body.bones.keys() {
        let carrier = body.carrier(part).map_or(Quat::IDENTITY, |carrier| turns[&carrier]);
        let turn = match part {
            Part::Hips => Quat::IDENTITY,
            Part::Spine(number) => Quat::IDENTITY.slerp(chest, ((number + 1) as f32 / spine_bones as f32).min(1.0)),
            Part::Neck(_) | Part::Head | Part::Clavicle(_) | Part::Toe(_) => carrier,
            Part::Limb(limb, side, Joint::Upper) => stance.upper(limb, side, carrier),
            Part::Limb(limb, side, Joint::Lower) => {
                let [_, middle, end] = stance.measure.limb(limb, side);
                aimed(carrier, outwards(limb, side), end - middle)
            }
            Part::Limb(Limb::Arm, side, Joint::End) => stance.hand(side, carrier),
            // A figure that stands has its soles flat, however its legs are spread.
            Part::Limb(Limb::Leg, _, Joint::End) if is_neutral => Quat::IDENTITY,
            Part::Limb(Limb::Leg, _, Joint::End) => carrier,
            Part::Finger(side, digit, number) => match stance.finger(side, digit, number) {
                Some(direction) => aimed(carrier, outwards(Limb::Arm, side), direction),
                None => carrier,
            },
        };
        turns.insert(part, turn);
    }
    turns
}

/// Where a limb points in the T pose.
fn outwards(limb: Limb, side: Side) -> Vec3 {
    match (limb, side) {
        (Limb::Leg, _) => Vec3::NEG_Y,
        (Limb::Arm, Side::Left) => Vec3::X,
        (Limb::Arm, Side::Right) => Vec3::NEG_X,
    }
}

struct Stance<'a> {
    figure: &'a Figure<'a>,
    body: &'a Body,
    measure: Measure,
}

impl Stance<'_> {
    fn place(&self, part: Part) -> Option<Vec3> {
        self.body.bone(part).map(|bone| origin(&self.figure.stance[bone]))
    }

    /// Not so a skeleton without a skin that was saved in the middle of a move.
    fn is_symmetrical(&self) -> bool {
        let [left, right] = SIDES.map(|side| self.measure.limb(Limb::Leg, side)[2]);
        left.with_x(0.0).distance(right.with_x(0.0)) < 0.1
    }

    fn chest(&self) -> Quat {
        let [left, right] = SIDES.map(|side| self.measure.limb(Limb::Arm, side)[0]);
        let leaning = aimed(Quat::IDENTITY, Vec3::Y, left.midpoint(right) - self.measure.hips());
        aimed(leaning, Vec3::X, left - right)
    }

    /// A limb that is bent shows which way its hinge lies: a forearm folds forwards, and a shin back.
    fn upper(&self, limb: Limb, side: Side, carrier: Quat) -> Quat {
        let [top, middle, end] = self.measure.limb(limb, side);
        let along = outwards(limb, side);
        let turn = aimed(carrier, along, middle - top);
        let lower = (turn.inverse() * (end - middle)).normalize_or(along);
        let (folds_to, most) = if limb == Limb::Arm { (FORWARD, 120.0_f32) } else { (-FORWARD, 60.0) };
        let twist = twist_between(along, folds_to, lower);
        if twist.abs() > most.to_radians() {
            return turn;
        }
        turn * Quat::from_axis_angle(along, twist * ease(20.0, 40.0, along.angle_between(lower).to_degrees()))
    }

    /// Hands differ in build, so only one that is plainly bent or rolled over is taken to be so.
    fn hand(&self, side: Side, forearm: Quat) -> Quat {
        let along = outwards(Limb::Arm, side);
        let wrist = self.measure.limb(Limb::Arm, side)[2];
        let knuckles: Vec<Vec3> =
            DIGITS[1..].iter().filter_map(|digit| self.place(Part::Finger(side, *digit, 0))).collect();
        let mut turn = forearm;
        let to_knuckles: Vec3 = knuckles.iter().map(|knuckle| *knuckle - wrist).sum();
        if (turn * along).angle_between(to_knuckles) > 25_f32.to_radians() {
            turn = aimed(turn, along, to_knuckles);
        }
        let thumb = self.body.chain(|number| Part::Finger(side, Digit::Thumb, number)).pop();
        let (edge, least) = match (&knuckles[..], thumb) {
            ([index, _, .., little], _) => (*index - *little, 30.0_f32),
            (_, Some(thumb)) => (origin(&self.figure.stance[thumb]) - wrist, 65.0),
            _ => return turn,
        };
        let twist = twist_between(along, FORWARD, turn.inverse() * edge);
        if twist.abs() > least.to_radians() { turn * Quat::from_axis_angle(along, twist) } else { turn }
    }

    fn finger(&self, side: Side, digit: Digit, number: usize) -> Option<Vec3> {
        let start = self.place(Part::Finger(side, digit, number))?;
        Some(self.place(Part::Finger(side, digit, number + 1))? - start)
    }
}
