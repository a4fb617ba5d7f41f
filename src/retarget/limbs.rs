//! Finds two legs and two arms. Every chain of bones is rated by its shape and its names, and the best four that make
//! a body are taken.

use glam::{Affine3A, Vec3};

use super::body::{Body, JOINTS, Limb, Part, SIDES, Side};
use super::skeleton::{Skeleton, origin};
use super::words::Word;

/// A limb's bone may be followed by so many twist bones and helpers before the next.
const MOST_SKIPPED: usize = 4;
const MOST_CHAINS: usize = 192;
const MOST_PAIRS: usize = 48;

/// Bones that may be a limb. One without a hand or foot, or without a knee, ends where its mesh does.
#[derive(Clone, Copy)]
struct Chain {
    bones: [Option<usize>; 3],
    top: usize,
    joints: [Vec3; 3],
    rating: f32,
}

impl Chain {
    fn length(&self) -> f32 {
        self.joints[0].distance(self.joints[1]) + self.joints[1].distance(self.joints[2])
    }

    /// How far the knee or elbow stands out, in lengths of the limb.
    fn bend(&self) -> Vec3 {
        let [top, middle, end] = self.joints;
        (middle - top).reject_from_normalized((end - top).normalize_or_zero()) / self.length()
    }
}

#[derive(Clone, Copy)]
struct Pair {
    chains: [Chain; 2],
    rating: f32,
}

impl Pair {
    fn middle(&self) -> Vec3 {
        self.chains[0].joints[0].midpoint(self.chains[1].joints[0])
    }

    fn across(&self) -> Vec3 {
        (self.chains[0].joints[0] - self.chains[1].joints[0]).normalize_or_zero()
    }

    fn width(&self) -> f32 {
        self.chains[0].joints[0].distance(self.chains[1].joints[0])
    }

    fn ends(&self) -> Vec3 {
        self.chains[0].joints[2].midpoint(self.chains[1].joints[2])
    }

    fn length(&self) -> f32 {
        self.chains[0].length().midpoint(self.chains[1].length())
    }
}

/// The limbs of the humanoid that stands at `worlds`.
pub(super) fn find(skeleton: &Skeleton, worlds: &[Affine3A]) -> Option<Body> {
    let search = Search { skeleton, worlds };
    let (all_legs, all_arms) = (search.pairs(Limb::Leg), search.pairs(Limb::Arm));
    if search.stands_on_four(&all_legs) {
        return None;
    }
    let bodies = all_legs.iter().flat_map(|legs| all_arms.iter().map(move |arms| (legs, arms)));
    let rated = bodies.filter_map(|(legs, arms)| Some((search.rate_body(legs, arms)?, *legs, *arms)));
    let (_, mut legs, mut arms) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;

    if legs.across().dot(arms.across()) < 0.0 {
        arms.chains.reverse();
    }
    if !search.first_is_left(&legs, &arms) {
        legs.chains.reverse();
        arms.chains.reverse();
    }
    let mut body = Body::default();
    for (limb, pair) in [(Limb::Leg, legs), (Limb::Arm, arms)] {
        for (side, chain) in SIDES.into_iter().zip(pair.chains) {
            let parts = JOINTS.into_iter().zip(chain.bones);
            body.bones.extend(parts.filter_map(|(joint, bone)| Some((Part::Limb(limb, side, joint), bone?))));
        }
    }
    Some(body)
}

/// The words that suit each bone of a limb.
fn words(limb: Limb) -> [&'static [Word]; 3] {
    match limb {
        Limb::Leg => [&[Word::Thigh, Word::Leg, Word::Hip], &[Word::Shin, Word::Leg], &[Word::Foot]],
        Limb::Arm => [&[Word::UpperArm, Word::Arm, Word::Shoulder], &[Word::Forearm], &[Word::Hand, Word::Wrist]],
    }
}

fn keep_best(chains: &mut Vec<Chain>) {
    chains.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    chains.truncate(MOST_CHAINS);
}

fn ratio(a: f32, b: f32) -> f32 {
    a.min(b) / a.max(b)
}

struct Search<'a> {
    skeleton: &'a Skeleton,
    worlds: &'a [Affine3A],
}

impl Search<'_> {
    fn place(&self, bone: usize) -> Vec3 {
        origin(&self.worlds[bone])
    }

    fn chains(&self, limb: Limb) -> Vec<Chain> {
        let above = |bone| self.skeleton.ancestors(bone).take(MOST_SKIPPED + 1);
        let mut chains = Vec::new();
        for bone in 0..self.worlds.len() {
            let tip = self.skeleton.tip(bone, self.worlds);
            for middle in above(bone) {
                for top in above(middle) {
                    let joints = [top, middle, bone].map(|bone| self.place(bone));
                    chains.extend(self.rate(limb, top, [Some(middle), Some(bone)], joints));
                }
                if let Some(tip) = tip {
                    let joints = [self.place(middle), self.place(bone), tip];
                    chains.extend(self.rate(limb, middle, [Some(bone), None], joints));
                }
            }
            let is_named = self.skeleton.word(bone).is_some_and(|word| words(limb)[0].contains(&word));
            if is_named && let Some(tip) = tip {
                let joints = [self.place(bone), self.place(bone).midpoint(tip), tip];
                chains.extend(self.rate(limb, bone, [None, None], joints));
            }
            if chains.len() > 16 * MOST_CHAINS {
                keep_best(&mut chains);
            }
        }
        keep_best(&mut chains);
        chains
    }

    /// Long, even and straight chains rate highest.
    fn rate(&self, limb: Limb, top: usize, lower: [Option<usize>; 2], joints: [Vec3; 3]) -> Option<Chain> {
        let bones = [Some(top), lower[0], lower[1]];
        let (first, second) = (joints[1] - joints[0], joints[2] - joints[1]);
        let evenness = ratio(first.length(), second.length());
        if evenness.is_nan() || evenness < 0.3 {
            return None;
        }
        let mut rating = first.length().min(second.length()) * evenness.sqrt();
        rating *= 0.65 + 0.35 * first.normalize().dot(second.normalize());
        for (bone, suitable) in bones.into_iter().zip(words(limb)) {
            rating *= match bone.map(|bone| self.skeleton.word(bone)) {
                None => 0.4,
                Some(None | Some(Word::End)) => 1.0,
                Some(Some(word)) if suitable.contains(&word) => 2.0,
                Some(Some(_)) => 0.3,
            };
        }
        for ends in bones.windows(2) {
            if let [Some(upper), Some(lower)] = *ends {
                rating *= self.rate_skipped(upper, lower)?;
            }
        }
        if self.skeleton.has_flesh && !self.skeleton.bones[lower[0].unwrap_or(top)].carries_flesh {
            rating *= 0.1;
        }
        if lower[1].is_some_and(|end| !self.skeleton.bones[end].is_skinned) {
            rating *= 0.9;
        }
        if limb == Limb::Leg && self.continues_a_bone(top, first) {
            rating *= 0.6;
        }
        rating.is_finite().then_some(Chain { bones, top, joints, rating })
    }

    /// The bones between two joints of a limb must lie on the line between them, as twist bones do.
    fn rate_skipped(&self, upper: usize, lower: usize) -> Option<f32> {
        let (start, along) = (self.place(upper), self.place(lower) - self.place(upper));
        let mut rating = 1.0;
        for bone in self.skeleton.ancestors(lower).take_while(|bone| *bone != upper) {
            let aside = (self.place(bone) - start).reject_from(along).length() / along.length();
            rating *= match self.skeleton.word(bone) {
                Some(Word::Twist | Word::Helper) => 0.95,
                _ if aside > 0.12 => return None,
                None if aside < 0.03 => 0.8,
                None => 0.5,
                word if word == self.skeleton.word(upper) => 0.95,
                Some(_) => 0.4,
            };
        }
        Some(rating)
    }

    /// Whether `top` only carries on from a bone of its own size, as a shin does from a thigh.
    fn continues_a_bone(&self, top: usize, own: Vec3) -> bool {
        self.skeleton.bones[top].parent.is_some_and(|parent| {
            let before = self.place(top) - self.place(parent);
            before.length() > 0.75 * own.length() && before.normalize().dot(own.normalize()) > 0.85
        })
    }

    fn are_apart(&self, a: &Chain, b: &Chain) -> bool {
        !self.skeleton.holds(a.top, b.top) && !self.skeleton.holds(b.top, a.top)
    }

    fn pairs(&self, limb: Limb) -> Vec<Pair> {
        let chains = self.chains(limb);
        let mut pairs = Vec::new();
        for (number, a) in chains.iter().enumerate() {
            for b in chains[..number].iter().filter(|b| self.are_apart(a, b)) {
                let lengths = |at: usize| [a, b].map(|chain| chain.joints[at].distance(chain.joints[at + 1]));
                let likeness: f32 = [lengths(0), lengths(1)].into_iter().map(|[a, b]| ratio(a, b)).product();
                let [side_a, side_b] = [a, b].map(|chain| self.skeleton.bones[chain.top].meaning.side);
                let is_one_side = side_a.is_some() && side_a == side_b;
                if likeness > 0.6 && a.joints[0].distance(b.joints[0]) > 0.02 * a.length() {
                    let rating = a.rating.min(b.rating) * likeness.powi(2) * if is_one_side { 0.3 } else { 1.0 };
                    pairs.push(Pair { chains: [*a, *b], rating });
                }
            }
        }
        pairs.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        pairs.truncate(MOST_PAIRS);
        pairs
    }

    /// The legs must carry on from the trunk, which those of a horse or a spider do not.
    fn rate_body(&self, legs: &Pair, arms: &Pair) -> Option<f32> {
        let trunk = arms.middle() - legs.middle();
        let up = trunk.try_normalize()?;
        let downwards = legs.chains.map(|leg| (leg.joints[0] - leg.joints[2]).normalize_or_zero().dot(up));
        let parallel = legs.across().dot(arms.across()).abs();
        let level = 1.0 - legs.across().dot(up).abs().max(arms.across().dot(up).abs());
        let is_humanoid = (0.25..4.0).contains(&(trunk.length() / legs.length()))
            && (0.3..3.0).contains(&(arms.length() / legs.length()))
            && downwards[0].min(downwards[1]) > 0.3
            && (legs.middle() - legs.ends()).normalize_or_zero().dot(up) > 0.75
            && legs.width() < 1.5 * legs.length()
            && self.has_proof(legs, arms)
            && parallel > 0.5
            && level > 0.5
            && legs.chains.iter().all(|leg| arms.chains.iter().all(|arm| self.are_apart(leg, arm)));
        // A chain that starts beside the spine starts with a clavicle.
        let breadth = (arms.width() / (0.4 * arms.length())).min(1.0);
        is_humanoid.then(|| legs.rating * arms.rating * breadth * parallel * level * (downwards[0] + downwards[1]))
    }

    /// A limb of one bone has no shape to go by, so then all four need their names. Arms and legs never swap names.
    fn has_proof(&self, legs: &Pair, arms: &Pair) -> bool {
        let is_called =
            |chain: &Chain, limb| self.skeleton.word(chain.top).is_some_and(|word| words(limb)[0].contains(&word));
        let is_jointed = legs.chains.iter().chain(&arms.chains).all(|chain| chain.bones[1].is_some());
        let is_named = legs.chains.iter().all(|leg| is_called(leg, Limb::Leg))
            && arms.chains.iter().all(|arm| is_called(arm, Limb::Arm));
        (is_jointed || is_named)
            && !arms.chains.iter().any(|arm| is_called(arm, Limb::Leg))
            && !legs.chains.iter().any(|leg| is_called(leg, Limb::Arm))
    }

    /// Whether two of the best pairs reach the same floor, one behind the other. Parts of such a beast, like a deer's
    /// forelegs and antlers, can look like a person.
    fn stands_on_four(&self, legs: &[Pair]) -> bool {
        let best = &legs[..legs.partition_point(|pair| pair.rating > 0.4 * legs[0].rating)];
        let stand_together = |front: &Pair, hind: &Pair| {
            let [down, other_down] = [front, hind].map(|pair| (pair.ends() - pair.middle()).normalize_or_zero());
            let (along, leg) = ((down + other_down).normalize_or_zero(), front.length());
            let step = (hind.ends() - front.ends()).reject_from_normalized(front.across());
            let fork = self.skeleton.fork([front.chains[0].top, hind.chains[0].top]);
            down.dot(other_down) > 0.8
                && [front, hind].iter().all(|pair| pair.across().dot(along).abs() < 0.3)
                && step.dot(along).abs() < 0.35 * leg
                && step.reject_from_normalized(along).length() > 0.6 * leg
                && fork.is_some_and(|fork| !self.skeleton.has_flesh || self.skeleton.bones[fork].flesh.count > 0)
        };
        best.iter().any(|front| best.iter().any(|hind| stand_together(front, hind)))
    }

    /// Feet and knees point forwards, and elbows back. Names count for less, since a mirror swaps them.
    fn first_is_left(&self, legs: &Pair, arms: &Pair) -> bool {
        let forward = (arms.middle() - legs.middle()).cross(legs.across()).normalize_or_zero();
        let vote = |offset: Vec3, most: f32| (offset.dot(forward) * 15.0).clamp(-1.0, 1.0) * most;
        let mut votes = -0.1 * forward.z;
        for (side, (leg, arm)) in SIDES.into_iter().zip(legs.chains.iter().zip(&arms.chains)) {
            if let Some(foot) = leg.bones[2] {
                votes += vote((self.skeleton.centre(foot, self.worlds) - leg.joints[2]) / leg.length(), 2.5);
            }
            votes += vote(leg.bend(), 1.0) - vote(arm.bend(), 0.5);
            let named: Option<Side> = self.skeleton.bones[leg.top].meaning.side;
            votes += named.map_or(0.0, |named| if named == side { 0.6 } else { -0.6 });
        }
        votes >= 0.0
    }
}
