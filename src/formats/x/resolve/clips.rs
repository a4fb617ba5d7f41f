//! The rate of each animation set.

use crate::asset::repair::LooseClip;
use crate::asset::{KeyKind, XDetails};
use crate::diagnostic::{WarningCode, Warnings};
use crate::formats::x::document::{AnimationSet, WrittenAnimation};

const DEFAULT_RATE: u32 = 4800;
/// Keys that are mostly closer than this, in a file without a rate, count frames and not ticks.
const FRAME_NUMBER_GAP: u32 = 40;
const FRAME_NUMBER_RATE: u32 = 25;

/// The details of their tracks go into `x`.
pub(super) fn loose_clips(sets: Vec<AnimationSet>, x: &mut XDetails, warnings: &mut Warnings) -> Vec<LooseClip> {
    let fallback = x.stated_rate.as_ref().map_or_else(|| guess_rate(&sets, warnings), |rate| rate.value);
    let mut clips = Vec::with_capacity(sets.len());
    for set in sets {
        let mut animations = Vec::with_capacity(set.animations.len());
        for WrittenAnimation { target, animation, details } in set.animations {
            x.animations.insert(animation.label.order, details);
            animations.push((target, animation));
        }
        let rate = set.rate.unwrap_or(fallback).into();
        clips.push(LooseClip { label: set.label, rate, frame_rate: None, ticks: 0, animations });
    }
    clips
}

fn guess_rate(sets: &[AnimationSet], warnings: &mut Warnings) -> u32 {
    let lists = sets
        .iter()
        .flat_map(|set| &set.animations)
        .flat_map(|written| KeyKind::ALL.map(|kind| written.animation.ticks(kind)));
    let gaps = lists.flat_map(|ticks| ticks.array_windows()).filter(|[a, b]| a < b).map(|[a, b]| b - a);
    let (small, all) = gaps.fold((0, 0), |(small, all), gap| (small + usize::from(gap < FRAME_NUMBER_GAP), all + 1));
    if 2 * small <= all {
        return DEFAULT_RATE;
    }
    warnings.add(WarningCode::FrameNumberKeys, sets[0].label.at, 1, || {
        format!("there is no AnimTicksPerSecond, and key times look like frame numbers; played at {FRAME_NUMBER_RATE} a second")
    });
    FRAME_NUMBER_RATE
}
