//! What moves each bone of the target. Bones hang together as in a body, whatever the order of the rig's own frames.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::body::{Joint, Limb, Part, Side};
use super::figure::{Figure, Landmarks};
use super::pairing::Pairing;
use super::skeleton::turn;
use super::turns::swing;
use super::words::Word;
use super::{followers, t_pose};

pub(super) struct Link {
    pub bone: usize,
    pub anchor: Anchor,
    pub drive: Drive,
}

/// What holds a bone's joint.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Pelvis,
    /// An earlier link.
    Link(usize),
    /// Nothing: it travels as this bone of the source does.
    Travel(usize),
}

/// What turns a bone.
pub(super) enum Drive {
    Source(Partner, Option<Aim>),
    Anchor,
    /// Its anchor, which is that side's forearm, and this share of the hand's twist.
    Twist(Side, f32),
}

#[derive(Clone, Copy)]
pub(super) struct Partner {
    pub bone: usize,
    /// Comes before the bone's own turn, to give the target's turn away from its stance.
    pub offset: Quat,
}

impl Partner {
    /// `alignment` turns the target's stance into the source's.
    pub fn new(source: &Figure, bone: usize, alignment: Quat) -> Self {
        Self { bone, offset: turn(&source.stance[bone]).inverse() * alignment }
    }
}

/// A bone of a limb points from one of the source's joints to another.
pub(super) struct Aim {
    pub limb: Limb,
    pub side: Side,
    pub joints: [usize; 2],
    /// In the target's stance.
    pub direction: Vec3,
}

#[derive(Default)]
pub(super) struct Links {
    pub list: Vec<Link>,
    pub of_part: BTreeMap<Part, usize>,
}

impl Links {
    pub fn new(pairing: &Pairing, source: &Figure, target: &Figure) -> Self {
        let mut links = Self::default();
        if let (Some(from), Some(to)) = (&source.landmarks, &target.landmarks) {
            links.add_parts(pairing, (source, from), (target, to));
        }
        links.add_others(pairing, source, target);
        links
    }

    fn add_parts(&mut self, pairing: &Pairing, source: (&Figure, &Landmarks), target: (&Figure, &Landmarks)) {
        let from = t_pose::turns(source.0, source.1, &pairing.source);
        let to = t_pose::turns(target.0, target.1, &pairing.target);
        let stance = target.1.measure(&target.0.stance);
        for (&part, &bone) in &pairing.target.bones {
            let aim = match part {
                Part::Limb(limb, side, joint @ (Joint::Upper | Joint::Lower)) => {
                    let is_stiff = pairing.target.limb(limb, side)[1].is_none();
                    let joints = [joint as usize, if is_stiff { 2 } else { joint as usize + 1 }];
                    let [start, end] = joints.map(|joint| stance.limb(limb, side)[joint]);
                    Some(Aim { limb, side, joints, direction: end - start })
                }
                _ => None,
            };
            let drive = match pairing.partner(part) {
                Some(partner) if part != Part::Hips => {
                    let alignment = from[&part] * to[&part].inverse();
                    Drive::Source(Partner::new(source.0, past_the_wrist(source.0, partner), alignment), aim)
                }
                _ => Drive::Anchor,
            };
            let anchor = pairing.target.carrier(part).map_or(Anchor::Pelvis, |part| Anchor::Link(self.of_part[&part]));
            self.of_part.insert(part, self.list.len());
            self.list.push(Link { bone, anchor, drive });
        }
        for follower in followers::find(target.0, &pairing.target, &stance) {
            let drive = match follower.part {
                Part::Limb(_, side, _) if follower.twist > 0.0 => Drive::Twist(side, follower.twist),
                _ => Drive::Anchor,
            };
            self.list.push(Link { bone: follower.bone, anchor: Anchor::Link(self.of_part[&follower.part]), drive });
        }
    }

    /// A bone that leads to one other pair points as its partner does. Any other is aligned as the bone above it is.
    fn add_others(&mut self, pairing: &Pairing, source: &Figure, target: &Figure) {
        let mut of_bone: BTreeMap<usize, usize> = self.list.iter().zip(0..).map(|(link, at)| (link.bone, at)).collect();
        let mut next: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        for (&bone, &partner) in &pairing.others {
            if let Some(above) = target.skeleton.ancestors(bone).find(|above| pairing.others.contains_key(above)) {
                next.entry(above).or_default().push((bone, partner));
            }
        }
        let mut alignments: BTreeMap<usize, Quat> = BTreeMap::new();
        for (&bone, &partner) in &pairing.others {
            let above = target.skeleton.ancestors(bone).find(|above| of_bone.contains_key(above));
            let mut alignment = above.and_then(|above| alignments.get(&above).copied()).unwrap_or(Quat::IDENTITY);
            if let Some(&[(child, its_partner)]) = next.get(&bone).map(Vec::as_slice) {
                let own = alignment * (target.place(child) - target.place(bone));
                alignment = swing(own, source.place(its_partner) - source.place(partner)) * alignment;
            }
            alignments.insert(bone, alignment);
            let drive = Drive::Source(Partner::new(source, partner, alignment), None);
            if let Some(&link) = of_bone.get(&bone) {
                self.list[link].drive = drive;
                continue;
            }
            let anchor = above.map_or(Anchor::Travel(partner), |above| Anchor::Link(of_bone[&above]));
            of_bone.insert(bone, self.list.len());
            self.list.push(Link { bone, anchor, drive });
        }
    }
}

/// Some rigs start the hand at a wrist bone, and turn it with the next.
fn past_the_wrist(figure: &Figure, bone: usize) -> usize {
    let skeleton = figure.skeleton;
    let hand = skeleton.children(bone).find(|child| skeleton.word(*child) == Some(Word::Hand));
    if skeleton.word(bone) == Some(Word::Wrist) { hand.unwrap_or(bone) } else { bone }
}
