//! Keeps feet on the floor. Two bodies whose limbs point alike still stand differently, so the hips make up for that,
//! and the knees for the little that is left.

use std::ops::Range;

use glam::{Quat, Vec3};

use super::figure::{Foot, Measure};
use super::turns::{ease, swing};

/// In leg lengths, a distance that is not worth bending a leg for.
pub(super) const NEGLIGIBLE: f32 = 5e-4;
/// A thigh or shin is turned away from its direction by at most so many degrees.
const MOST_DEGREES: f32 = 13.0;
/// In leg lengths a second. A foot on the floor that is faster glides, or walks on the spot.
const STILL: f32 = 0.4;
/// In leg lengths, how far the ankle rises over a foot that still bears weight. Beyond that its toes only drag.
const ON_TIPTOE: f32 = 0.18;
/// A foot is let go over so many seconds.
const RELEASE: f32 = 0.25;
/// A dip of the hips that lasts less than so many seconds is a jolt.
const DIP: f32 = 0.15;
/// How far the hips may sway in a clip that is to stay in place.
const SWAY: f32 = 0.08;

/// One moment of a clip, with the target's limbs pointing as the source's do.
pub(super) struct FootPose {
    pub seconds: f32,
    pub source: Measure,
    pub target: Measure,
}

/// How the hips are to move, and each ankle beyond that.
pub(super) struct Correction {
    pub hips: Vec3,
    pub ankles: [Vec3; 2],
}

pub(super) fn corrections(moments: &[FootPose]) -> Vec<Correction> {
    let [lefts, rights] = [0, 1].map(|side| holds(moments, side));
    let each = standing_lifts(moments).into_iter().enumerate().map(|(index, standing)| {
        let (left, right) = (lefts[index], rights[index]);
        let shift = (left.offset * left.weight + right.offset * right.weight) / (left.weight + right.weight).max(1.0);
        let (lift, raised) = heights(&moments[index], standing, [left.weight, right.weight]);
        let ankle = |hold: Hold, raised: f32| ((hold.offset - shift) * hold.weight).with_y(raised);
        Correction { hips: shift.with_y(lift), ankles: [ankle(left, raised[0]), ankle(right, raised[1])] }
    });
    each.collect()
}

/// How far to lift the hips for the lower sole to be as high as the source's. Where the weight passes from one foot to
/// the other they would dip for a frame or two, and that is smoothed over.
fn standing_lifts(moments: &[FootPose]) -> Vec<f32> {
    let exact = |FootPose { source, target, .. }: &FootPose| {
        let [left, right] = errors(source, target);
        let on_the_lower_ankle = left + (right - left) * ease(-0.1, 0.1, source.feet[0].lift - source.feet[1].lift);
        let on_the_lower_sole = source.lowest_sole().max(0.0) - target.lowest_sole();
        // A foot that hangs down reaches as far as it is long, so the ankles are kept near their height too.
        let [least, most] = [0.75 * source.least_lift() - 0.1, 1.25 * source.least_lift().max(0.0) + 0.1];
        on_the_lower_sole.min(on_the_lower_ankle).min(most - target.least_lift()).max(least - target.least_lift())
    };
    let lifts: Vec<f32> = moments.iter().map(exact).collect();
    let smoothed = |index: usize| {
        let is_near = |step: &usize| moments[index + step].seconds - moments[index - step].seconds < DIP;
        let reach = (0..=index.min(moments.len() - 1 - index)).take_while(is_near).last().unwrap_or(0);
        let mean = lifts[index - reach..=index + reach].iter().sum::<f32>() / (2 * reach + 1) as f32;
        lifts[index].max(mean)
    };
    (0..moments.len()).map(smoothed).collect()
}

/// How far to lift the hips, and each ankle beyond that. Planted feet come down to the floor, and so does a body that
/// lies.
fn heights(FootPose { source, target, .. }: &FootPose, standing: f32, planted: [f32; 2]) -> (f32, [f32; 2]) {
    let planted = [0, 1].map(|side| planted[side] * (1.0 - ease(0.05, ON_TIPTOE, source.feet[side].lift)));
    let errors = errors(source, target);
    // Where both feet are planted and one is too high, each leg goes half the way.
    let sunk = [0, 1].map(|side| (errors[side] - standing).min(0.0) * planted[side]);
    let standing = standing + sunk[0].midpoint(sunk[1]);

    let trunk = target.trunk_height + standing;
    let down_to_floor = (source.trunk_height.max(0.0) - trunk) * (1.0 - ease(0.05, 0.45, source.trunk_height));
    let lying = down_to_floor.max(-trunk).clamp(-0.3, 0.2);
    let lift = standing + lying;
    (lift, [0, 1].map(|side| (errors[side] - lift) * planted[side] - lying.max(0.0) * (1.0 - planted[side])))
}

/// How much too low each sole is.
fn errors(source: &Measure, target: &Measure) -> [f32; 2] {
    [0, 1].map(|side| source.feet[side].height.max(0.0) - target.feet[side].height)
}

/// What keeps one foot in its place.
#[derive(Clone, Copy, Default)]
struct Hold {
    offset: Vec3,
    /// 1 while the foot is planted.
    weight: f32,
}

/// How far a foot moves along the floor, at its heel or its ball, whichever the source stands on.
fn step(from: &Foot, to: &Foot, source: &Foot) -> Vec3 {
    (to.heel - from.heel).lerp(to.ball - from.ball, ease(-0.02, 0.02, source.heel.y - source.ball.y)).with_y(0.0)
}

/// The runs of moments in which the source's foot is planted.
fn plants(moments: &[FootPose], side: usize) -> Vec<Range<usize>> {
    let mut plants: Vec<Range<usize>> = Vec::new();
    for (index, pair) in moments.windows(2).enumerate() {
        let (from, to) = (&pair[0].source.feet[side], &pair[1].source.feet[side]);
        let is_down =
            to.height < 0.12 && to.lift < ON_TIPTOE && to.height < pair[1].source.lowest_sole().max(0.0) + 0.05;
        if is_down && step(from, to, to).length() < STILL * (pair[1].seconds - pair[0].seconds) {
            match plants.last_mut() {
                Some(last) if pair[0].seconds - moments[last.end - 1].seconds < RELEASE => last.end = index + 2,
                _ => plants.push(index..index + 2),
            }
        }
    }
    plants
}

/// The offsets are zero at both ends of the clip where they can be, so that it loops and follows others as before.
fn holds(moments: &[FootPose], side: usize) -> Vec<Hold> {
    let mut holds = vec![Hold::default(); moments.len()];
    let plants = plants(moments, side);
    for plant in &plants {
        let mut offsets = vec![Vec3::ZERO];
        let mut offset = Vec3::ZERO;
        for pair in moments[plant.clone()].windows(2) {
            let source = &pair[1].source.feet[side];
            offset += step(&pair[0].source.feet[side], source, source);
            offset -= step(&pair[0].target.feet[side], &pair[1].target.feet[side], source);
            offsets.push(offset);
        }
        let mean = offsets.iter().sum::<Vec3>() / offsets.len() as f32;
        for (index, own) in plant.clone().zip(offsets) {
            let zero = match (plant.start == 0, plant.end == moments.len()) {
                (true, true) if offset.length() < 0.02 => offset * index as f32 / (moments.len() - 1) as f32,
                (true, _) => Vec3::ZERO,
                (false, true) => offset,
                (false, false) => mean,
            };
            holds[index] = Hold { offset: own - zero, weight: 1.0 };
        }
    }
    let starts = [0].into_iter().chain(plants.iter().map(|plant| plant.end - 1));
    let ends = plants.iter().map(|plant| plant.start).chain([moments.len().saturating_sub(1)]);
    for (start, end) in starts.zip(ends) {
        for index in start + 1..end {
            let (before, after) = (holds[start], holds[end]);
            let [from, now, to] = [start, index, end].map(|at| moments[at].seconds);
            let fade = RELEASE.min(to - from);
            let weights =
                [before.weight * (1.0 - ease(0.0, fade, now - from)), after.weight * (1.0 - ease(0.0, fade, to - now))];
            let weight = weights[0] + weights[1];
            let offset = (before.offset * weights[0] + after.offset * weights[1]) / weight.max(1e-6);
            holds[index] = Hold { offset, weight: weight.min(1.0) };
        }
    }
    holds
}

/// The swings of a thigh and a shin that move the ankle by as much of `offset` as they may. A straight knee bends
/// towards `front`.
pub(super) fn reach([hip, knee, ankle]: [Vec3; 3], front: Vec3, offset: Vec3) -> [Quat; 2] {
    let (thigh, shin) = (knee - hip, ankle - knee);
    let (upper, lower) = (thigh.length(), shin.length());
    let line = (ankle - hip).normalize_or_zero();
    let outwards = thigh.reject_from_normalized(line).normalize_or(front);
    let solve = |share: f32| {
        let goal = ankle + offset * share - hip;
        let distance = goal.length().min(upper + lower).max((upper - lower).abs() + 1e-4);
        let along = goal.normalize_or(line);
        let forward = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
        let bent =
            along * forward + swing(line, along) * outwards * (upper * upper - forward * forward).max(0.0).sqrt();
        [swing(thigh, bent), swing(shin, along * distance - bent)]
    };
    let least_w = (MOST_DEGREES.to_radians() / 2.0).cos();
    solve(greatest_share(|share| solve(share).iter().all(|turn| turn.w.abs() >= least_w)))
}

/// The greatest share from 0 to 1 for which `holds` is still true.
pub(super) fn greatest_share(mut holds: impl FnMut(f32) -> bool) -> f32 {
    if holds(1.0) {
        return 1.0;
    }
    let (mut low, mut high) = (0.0_f32, 1.0);
    for _ in 0..8 {
        let middle = low.midpoint(high);
        if holds(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// Takes the travel out of a path, and leaves it its sway.
pub(super) fn stay_in_place(path: Vec<&mut Vec3>, ticks: &[u32]) {
    let (Some(first), Some(last), Some(&end)) = (path.first(), path.last(), ticks.last()) else { return };
    let (first, last) = (**first, **last);
    for (place, &tick) in path.into_iter().zip(ticks) {
        let sway = (*place - first.lerp(last, tick as f32 / end.max(1) as f32)).with_y(0.0);
        *place = (sway.normalize_or_zero() * SWAY * (sway.length() / SWAY).tanh()).with_y(place.y);
    }
}
