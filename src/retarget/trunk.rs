//! Finds what lies between and beyond the limbs: hips, spine, neck, head, clavicles and toes.

use glam::{Affine3A, Vec3};

use super::body::{Body, Limb, Part, SIDES, Side};
use super::skeleton::{Skeleton, origin};
use super::words::Word;

/// Longer chains are thinned to so many bones.
const MOST_IN_A_CHAIN: usize = 32;

/// Adds those parts to a body that has its four limbs.
pub(super) fn complete(skeleton: &Skeleton, worlds: &[Affine3A], body: &mut Body) -> Option<()> {
    let tops = |limb| Some([body.limb(limb, Side::Left)[0]?, body.limb(limb, Side::Right)[0]?]);
    let (thighs, arms) = (tops(Limb::Leg)?, tops(Limb::Arm)?);
    let middle = |[left, right]: [usize; 2]| origin(&worlds[left]).midpoint(origin(&worlds[right]));
    let (base, span) = (middle(thighs), middle(arms) - middle(thighs));
    let trunk = Trunk { skeleton, worlds, thighs, arms, base, span };

    let (hips, head) = (trunk.hips(), trunk.head());
    body.bones.extend(hips.map(|bone| (Part::Hips, bone)));
    body.bones.extend(head.map(|bone| (Part::Head, bone)));
    let (spine, neck) = trunk.spine_and_neck(hips, head);
    body.set_chain(Part::Spine, &spine);
    body.set_chain(Part::Neck, &neck);
    for side in SIDES {
        let clavicle = trunk.clavicle(side, body);
        body.bones.extend(clavicle.map(|bone| (Part::Clavicle(side), bone)));
        let toe = body.limb(Limb::Leg, side)[2].and_then(|foot| trunk.toe(foot));
        body.bones.extend(toe.map(|bone| (Part::Toe(side), bone)));
    }
    Some(())
}

struct Trunk<'a> {
    skeleton: &'a Skeleton,
    worlds: &'a [Affine3A],
    thighs: [usize; 2],
    arms: [usize; 2],
    /// Between the thighs.
    base: Vec3,
    /// From there to between the shoulders.
    span: Vec3,
}

impl Trunk<'_> {
    fn place(&self, bone: usize) -> Vec3 {
        origin(&self.worlds[bone])
    }

    /// 0 at the thighs, and 1 at the shoulders.
    fn height(&self, bone: usize) -> f32 {
        (self.place(bone) - self.base).dot(self.span) / self.span.length_squared()
    }

    fn is_central(&self, bone: usize) -> bool {
        let across = self.place(self.arms[0]) - self.place(self.arms[1]);
        (self.place(bone) - self.base - self.span).dot(across).abs() < 0.2 * across.length_squared()
    }

    fn is_in_a_limb(&self, bone: usize) -> bool {
        self.thighs.iter().chain(&self.arms).any(|top| self.skeleton.holds(*top, bone))
    }

    fn holds_any(&self, bone: usize, tops: [usize; 2]) -> bool {
        tops.iter().any(|top| self.skeleton.holds(bone, *top))
    }

    fn hips(&self) -> Option<usize> {
        let is_named = |bone: &usize| matches!(self.skeleton.word(*bone), Some(Word::Pelvis | Word::Hip));
        let is_near = |bone: &usize| self.place(*bone).distance(self.base) < 0.6 * self.span.length();
        let fork = self.skeleton.fork(self.thighs);
        // A Biped's thighs hang on its first spine bone.
        let above = fork.into_iter().flat_map(|fork| self.skeleton.lineage(fork).take(2));
        let is_loose = |bone: &usize| !self.is_in_a_limb(*bone) && !self.holds_any(*bone, self.thighs);
        let elsewhere = (0..self.worlds.len()).filter(|bone| self.is_central(*bone)).filter(is_loose);
        let named = above.filter(is_near).find(is_named);
        // Where the limbs hang on a root, the pelvis is the bone between the thighs.
        let is_of_the_trunk = |bone: &usize| is_named(bone) || self.skeleton.word(*bone) <= Some(Word::Spine);
        let loose =
            elsewhere.filter(is_near).filter(is_of_the_trunk).map(|bone| (bone, self.place(bone).distance(self.base)));
        named.or(fork.filter(is_near)).or_else(|| least(loose)).or(fork)
    }

    /// The central bone above the shoulders that is called so, or else the bulkiest.
    fn head(&self) -> Option<usize> {
        let (skeleton, bones) = (self.skeleton, &self.skeleton.bones);
        let is_free = |bone: &usize| {
            !self.is_in_a_limb(*bone) && !self.holds_any(*bone, self.arms) && !self.holds_any(*bone, self.thighs)
        };
        let free = || (0..self.worlds.len()).filter(is_free);
        let named = free().filter(|bone| skeleton.word(*bone) == Some(Word::Head) && self.height(*bone) > 0.7);
        // Of equals, the first is the one that holds the others.
        let named = named.rev().max_by_key(|bone| (bones[*bone].is_skinned, bones[*bone].carries_flesh));
        let is_placed = |bone: &usize| {
            let is_suitable = matches!(skeleton.word(*bone), None | Some(Word::Spine | Word::Neck));
            is_suitable && self.is_central(*bone) && (0.9..2.5).contains(&self.height(*bone))
        };
        let placed = free().filter(is_placed);
        if !skeleton.has_flesh {
            // The topmost bone may only mark where the head ends, which is further from its joint than a neck is long.
            let top = least(placed.map(|bone| (bone, -self.height(bone))));
            let is_marked = |top: usize, head: usize| is_free(&head) && self.height(top) - self.height(head) > 0.28;
            return named.or(top.map(|top| bones[top].parent.filter(|head| is_marked(top, *head)).unwrap_or(top)));
        }
        let bulk = |bone: usize| bones[bone].flesh.volume * self.worlds[bone].matrix3.determinant().abs();
        let bulkiest = placed
            .filter(|bone| bones[*bone].flesh.count > 0)
            .max_by(|&a, &b| bones[a].is_skinned.cmp(&bones[b].is_skinned).then(bulk(a).total_cmp(&bulk(b))));
        // A bone that is called the head may only steer the one that has the skin, from another branch.
        let only_steers = |named: usize| {
            let is_elsewhere = |head: usize| !skeleton.holds(named, head) && !skeleton.holds(head, named);
            !bones[named].is_skinned && bulkiest.is_some_and(|head| bones[head].is_skinned && is_elsewhere(head))
        };
        named.filter(|named| !only_steers(*named)).or(bulkiest)
    }

    fn spine_and_neck(&self, hips: Option<usize>, head: Option<usize>) -> (Vec<usize>, Vec<usize>) {
        let skeleton = self.skeleton;
        let is_above_hips = |bone: &usize| hips.is_none_or(|hips| !skeleton.holds(*bone, hips));
        let path_from = |top: Option<usize>| {
            let path = top.into_iter().flat_map(|top| skeleton.lineage(top)).take_while(is_above_hips);
            let mut path: Vec<usize> = path.filter(|bone| skeleton.word(*bone) < Some(Word::Twist)).collect();
            path.reverse();
            path
        };
        let is_neck = |bone: &usize| match skeleton.word(*bone) {
            Some(Word::Neck | Word::Head) => true,
            _ => !self.holds_any(*bone, self.arms) && self.height(*bone) > 0.95,
        };
        let mut spine = path_from(head.and_then(|head| skeleton.bones[head].parent));
        let neck = spine.split_off(spine.iter().position(is_neck).unwrap_or(spine.len()));
        if spine.is_empty() {
            spine = path_from(skeleton.fork(self.arms));
            spine.retain(|bone| !neck.contains(bone));
        }
        // A bone that starts below the thighs belongs to the pelvis.
        let low = spine.iter().take_while(|bone| self.height(**bone) < 0.02).count();
        spine.drain(..low.min(spine.len().saturating_sub(1)));
        (thinned(&spine), thinned(&neck))
    }

    fn clavicle(&self, side: Side, body: &Body) -> Option<usize> {
        let (arm, other) = (self.arms[side as usize], self.arms[1 - side as usize]);
        let is_own = |bone: &usize| !self.skeleton.holds(*bone, other) && body.part_of(*bone).is_none();
        let is_apart = |bone: &usize| self.place(*bone).distance(self.place(arm)) > 0.05 * self.span.length();
        let is_suitable =
            |bone: &usize| matches!(self.skeleton.word(*bone), None | Some(Word::Clavicle | Word::Shoulder));
        let above = self.skeleton.ancestors(arm).take_while(is_own).filter(is_apart).find(is_suitable);
        let is_loose = |bone: &usize| {
            let own = &self.skeleton.bones[*bone];
            own.meaning.word.is_some() && own.parent == self.skeleton.bones[arm].parent && !self.is_in_a_limb(*bone)
        };
        let distances = |bone: usize| [arm, other].map(|arm| self.place(bone).distance(self.place(arm)));
        let mut loose = (0..self.worlds.len()).filter(is_suitable).filter(is_loose).filter(is_own).filter(is_apart);
        above.or_else(|| loose.find(|bone| distances(*bone)[0] < distances(*bone)[1]))
    }

    fn toe(&self, foot: usize) -> Option<usize> {
        let skeleton = self.skeleton;
        let named = skeleton.below(foot).find(|bone| skeleton.word(*bone) == Some(Word::Toe));
        let reach = |bone: &usize| (self.place(*bone) - self.place(foot)).reject_from(self.span).length();
        // A bone without vertices and children only marks the foot's end.
        let bends = |bone: &usize| skeleton.bones[*bone].is_skinned || skeleton.below(*bone).next().is_some();
        let unnamed = skeleton.children(foot).filter(|bone| skeleton.word(*bone).is_none()).filter(bends);
        named.or_else(|| unnamed.filter(|bone| reach(bone) > 0.0).max_by(|a, b| reach(a).total_cmp(&reach(b))))
    }
}

/// The bone with the least value.
fn least(bones: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
    bones.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(bone, _)| bone)
}

fn thinned(chain: &[usize]) -> Vec<usize> {
    let kept = chain.len().min(MOST_IN_A_CHAIN);
    (1..=kept).map(|number| chain[number * chain.len() / kept - 1]).collect()
}
