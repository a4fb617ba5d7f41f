//! The parts of a humanoid, and which bone is which.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Limb {
    Arm,
    Leg,
}

/// A bone of a limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Joint {
    Upper,
    Lower,
    /// The hand or foot.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Digit {
    Thumb,
    Index,
    Middle,
    Ring,
    Little,
}

pub(super) const SIDES: [Side; 2] = [Side::Left, Side::Right];
pub(super) const JOINTS: [Joint; 3] = [Joint::Upper, Joint::Lower, Joint::End];
pub(super) const DIGITS: [Digit; 5] = [Digit::Thumb, Digit::Index, Digit::Middle, Digit::Ring, Digit::Little];

/// A part sorts after the one that carries it. Numbers count from the hips outwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Hips,
    Spine(usize),
    Neck(usize),
    Head,
    Clavicle(Side),
    Limb(Limb, Side, Joint),
    Toe(Side),
    Finger(Side, Digit, usize),
}

impl Part {
    /// Whether this part hangs on `other` in a living body, however a rig has joined them.
    pub fn hangs_on(self, other: Self) -> bool {
        use Part::{Clavicle, Finger, Head, Hips, Neck, Spine, Toe};
        other < self
            && match (self, other) {
                (_, Hips) => true,
                (Part::Limb(Limb::Leg, ..) | Toe(_), Spine(_)) => false,
                (_, Spine(_)) | (Neck(_) | Head, Neck(_)) => true,
                (Part::Limb(Limb::Arm, side, _) | Finger(side, ..), Clavicle(own) | Part::Limb(Limb::Arm, own, _))
                | (Part::Limb(Limb::Leg, side, _) | Toe(side), Part::Limb(Limb::Leg, own, _)) => side == own,
                (Finger(side, digit, _), Finger(own, own_digit, _)) => (side, digit) == (own, own_digit),
                _ => false,
            }
    }
}

/// The bone of each part that a skeleton has.
#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    pub bones: BTreeMap<Part, usize>,
}

impl Body {
    pub fn bone(&self, part: Part) -> Option<usize> {
        self.bones.get(&part).copied()
    }

    pub fn part_of(&self, bone: usize) -> Option<Part> {
        self.bones.iter().find(|(_, own)| **own == bone).map(|(part, _)| *part)
    }

    /// The nearest part that `part` hangs on.
    pub fn carrier(&self, part: Part) -> Option<Part> {
        self.bones.range(..part).rev().map(|(other, _)| *other).find(|other| part.hangs_on(*other))
    }

    pub fn limb(&self, limb: Limb, side: Side) -> [Option<usize>; 3] {
        JOINTS.map(|joint| self.bone(Part::Limb(limb, side, joint)))
    }

    /// The bones of a numbered part, such as [`Part::Spine`].
    pub fn chain(&self, part: impl Fn(usize) -> Part) -> Vec<usize> {
        (0..).map_while(|number| self.bone(part(number))).collect()
    }

    pub fn set_chain(&mut self, part: impl Fn(usize) -> Part, bones: &[usize]) {
        for number in 0..self.chain(&part).len() {
            self.bones.remove(&part(number));
        }
        self.bones.extend(bones.iter().enumerate().map(|(number, bone)| (part(number), *bone)));
    }

    /// Makes `bone` that part and no other.
    pub fn assign(&mut self, part: Part, bone: usize) {
        self.release(bone);
        self.bones.insert(part, bone);
    }

    pub fn release(&mut self, bone: usize) {
        self.bones.retain(|_, own| *own != bone);
    }
}
