//! Finds the fingers of a hand.

use glam::Affine3A;

use super::body::{Body, DIGITS, Digit, Limb, Part, Side};
use super::skeleton::{Skeleton, origin};
use super::words::Word;

const JOINTS: usize = 3;

pub(super) fn complete(skeleton: &Skeleton, worlds: &[Affine3A], side: Side, body: &mut Body) {
    let Some(hand) = body.limb(Limb::Arm, side)[2] else { return };
    let place = |bone: usize| origin(&worlds[bone]);
    let mut fingers = chains(skeleton, hand);
    let named = |finger: &[usize]| match skeleton.word(finger[0]) {
        Some(Word::Digit(digit)) => Some(digit),
        _ => None,
    };
    let mut digits: Vec<Option<Digit>> = fingers.iter().map(|finger| named(finger)).collect();
    if digits.iter().all(Option::is_none) {
        // The thumb starts nearest to the wrist, and the others lie ever further from it. A mitten counts as an index.
        let sort_from = |fingers: &mut [Vec<usize>], from: usize| {
            let distance = |finger: &Vec<usize>| place(finger[0]).distance(place(from));
            fingers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        };
        sort_from(&mut fingers, hand);
        if let [thumb, others @ ..] = &mut fingers[..] {
            sort_from(others, thumb[0]);
        }
        digits = DIGITS[usize::from(fingers.len() == 1)..].iter().copied().map(Some).collect();
    }
    for (finger, digit) in fingers.iter().zip(digits) {
        if let Some(digit) = digit
            && body.bone(Part::Finger(side, digit, 0)).is_none()
        {
            body.set_chain(|number| Part::Finger(side, digit, number), finger);
        }
    }
}

/// The unbranched chains below a hand, without the bones of its palm and the marks at their tips.
fn chains(skeleton: &Skeleton, hand: usize) -> Vec<Vec<usize>> {
    let is_named = |bone: usize| matches!(skeleton.word(bone), Some(Word::Finger | Word::Digit(_)));
    let is_palm = |bone: usize| matches!(skeleton.word(bone), Some(Word::Palm | Word::Hand));
    let is_skinned = (hand..skeleton.below(hand).end).any(|bone| skeleton.bones[bone].is_skinned);
    let has_skinned_fingers = skeleton.below(hand).any(|bone| is_named(bone) && skeleton.bones[bone].is_skinned);
    let bends = |bone: &usize| {
        let own = &skeleton.bones[*bone];
        let leads_on = skeleton.below(*bone).next().is_some();
        let is_joint =
            if is_skinned { own.is_skinned } else { !skeleton.has_flesh || (own.flesh.count == 0 && leads_on) };
        let is_control = has_skinned_fingers && !own.carries_flesh;
        ((is_named(*bone) || is_palm(*bone)) && !is_control) || (own.meaning.word.is_none() && is_joint)
    };
    let mut fingers = Vec::new();
    let mut starts: Vec<usize> = skeleton.children(hand).filter(bends).collect();
    while let Some(start) = starts.pop() {
        let mut chain = vec![start];
        let mut next: Vec<usize> = skeleton.children(start).filter(bends).collect();
        while let [only] = next[..] {
            chain.push(only);
            next = skeleton.children(only).filter(bends).collect();
        }
        if !next.is_empty() && !is_named(start) {
            starts.extend(next);
            continue;
        }
        chain.retain(|bone| !is_palm(*bone));
        // A fourth bone is in the palm if the last one still moves vertices, and else it marks the tip.
        if chain.len() > JOINTS && skeleton.bones[chain[JOINTS]].is_skinned {
            chain.remove(0);
        }
        chain.truncate(JOINTS);
        // A single bone without a name is more often a weapon's.
        if chain.len() > 1 || chain.first().is_some_and(|first| is_named(*first)) {
            fingers.push(chain);
        }
    }
    fingers
}
