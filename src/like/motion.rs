//! How one frame moves in a clip of the copy, beside how it did in the original's.

use std::collections::HashMap;

use glam::Affine3A;

use super::copy::have_same_axes;
use super::frames::Mover;
use super::keys::{Kinds, Patch, decompose_like, patch, ticks_around};
use crate::asset::{Animation, Channels, Clip, Transform, matrix_array};

/// In seconds. Keys that are no further apart may be another program's samples of the original's.
const WIDEST_SAMPLING: f64 = 1.0 / 11.0;

/// A clip of the copy, on the ticks of the result.
pub(super) struct Playing {
    pub tracks: HashMap<usize, Channels>,
    pub rate: f64,
    /// The tick of the result at which the copy's clip starts, and that at which it ends.
    pub start: f64,
    pub end: f64,
    /// Ticks of the result in one of the copy's.
    pub pace: f64,
    /// Ticks of the result between the copy's samples, or 0.
    pub sampling: f64,
}

impl Playing {
    pub fn new(copy: &Clip, rate: f64, start: f64, is_exact: bool) -> Self {
        let tracks: HashMap<usize, Channels> =
            copy.tracks.iter().map(|track| (track.frame.index(), track.animation.channels())).collect();
        let pace = rate / copy.rate;
        let ticks = key_ticks(tracks.values());
        let mut gaps: Vec<u32> = ticks.array_windows().map(|[a, b]| b - a).collect();
        gaps.sort_unstable();
        let usual = gaps.get(gaps.len() / 2).map_or(0.0, |&gap| f64::from(gap) * pace);
        let sampling = if is_exact || usual > WIDEST_SAMPLING * rate { 0.0 } else { usual };
        let mut playing = Self { tracks, rate, start, end: 0.0, pace, sampling };
        playing.end = playing.tick_of(copy.ticks);
        playing
    }

    /// A whole tick, where only rounding has taken it off one.
    pub fn tick_of(&self, own: u32) -> f64 {
        let tick = self.start + f64::from(own) * self.pace;
        if (tick - tick.round()).abs() < (self.rate / 9000.0).max(0.02) { tick.round() } else { tick }
    }
}

pub(super) fn key_ticks<'a>(tracks: impl Iterator<Item = &'a Channels>) -> Vec<u32> {
    let mut lists: Vec<&[u32]> = tracks.flat_map(|own| [&own.rotation.ticks[..], &own.scale.ticks, &own.position.ticks]).collect();
    lists.sort_unstable();
    lists.dedup();
    let mut ticks = lists.concat();
    ticks.sort_unstable();
    ticks.dedup();
    ticks
}

/// One frame in one clip, as the original has it and as the copy does.
pub(super) struct Motion<'a> {
    pub mover: &'a Mover,
    pub playing: &'a Playing,
    /// Each frame of the mover's chain, with its rest matrix, that in parts, and its keys.
    pub chain: Vec<(Affine3A, Transform, Option<&'a Channels>)>,
    pub old: Channels,
    pub rest: Transform,
    pub rest_matrix: Affine3A,
    /// The channels that the copy moves. The others are as in the original if they hold still there, or else at rest.
    pub is_moved: Kinds,
    pub moved_before: Kinds,
    pub tolerance: f32,
}

impl Motion<'_> {
    pub fn old(&self, tick: f64) -> Transform {
        self.old.at(tick, self.rest)
    }

    pub fn new_pose(&self, tick: f64) -> Transform {
        let own_tick = ((tick - self.playing.start) / self.playing.pace).max(0.0);
        let locals = self.chain.iter().map(|(matrix, rest, keys)| keys.map_or(*matrix, |keys| keys.at(own_tick, *rest).compose()));
        let matrix = locals.fold(self.mover.before, |above, local| above * local) * self.mover.after;
        let old = self.old(tick);
        let is_unkeyed = self.old.rotation.is_empty() && self.old.scale.is_empty();
        let edited = if is_unkeyed && have_same_axes(&matrix, &self.rest_matrix) {
            Transform { position: matrix.translation.into(), ..old }
        } else {
            decompose_like(&matrix, old)
        };
        self.is_moved.choose(edited, self.moved_before.choose(self.rest, old))
    }

    fn edited_ticks(&self) -> Vec<f64> {
        key_ticks(self.chain.iter().filter_map(|link| link.2)).into_iter().map(|tick| self.playing.tick_of(tick)).collect()
    }

    /// The copy's keys, and those of the original that it would not have passed over by sampling.
    pub fn ticks_to_compare(&self, end: f64) -> Vec<f64> {
        let mut ticks = self.edited_ticks();
        ticks.retain(|&tick| tick <= end);
        let is_sampled_over = |tick: f64| {
            let next = ticks.partition_point(|&own| own < tick);
            next > 0 && next < ticks.len() && ticks[next] - ticks[next - 1] < 1.5 * self.playing.sampling
        };
        let old = key_ticks([&self.old].into_iter()).into_iter().map(f64::from).chain([self.playing.start]);
        let seen: Vec<f64> = old.filter(|&tick| (self.playing.start..=end).contains(&tick) && !is_sampled_over(tick)).collect();
        ticks.extend(seen);
        ticks.sort_by(f64::total_cmp);
        ticks.dedup();
        ticks
    }

    /// All three channels, with one key for a channel that holds still.
    pub fn all_keys(&self, last: u32) -> Channels {
        let around = self.edited_ticks().into_iter().flat_map(|tick| ticks_around(tick.max(0.0), self.playing.rate));
        let mut ticks: Vec<u32> = around.map(|tick| tick.min(last)).chain([0]).collect();
        ticks.sort_unstable();
        ticks.dedup();
        let mut channels = Channels::default();
        for tick in ticks {
            let Transform { scale, rotation, position } = self.new_pose(tick.into());
            channels.rotation.push(tick, rotation);
            channels.scale.push(tick, scale);
            channels.position.push(tick, position);
        }
        let first = channels.at(0.0, self.rest);
        let (varies, held) = (channels.differing_from(first, 0.01 * self.tolerance), Channels::holding(first));
        Channels {
            rotation: if varies.rotation { channels.rotation } else { held.rotation },
            scale: if varies.scale { channels.scale } else { held.scale },
            position: if varies.position { channels.position } else { held.position },
        }
    }
}

pub(super) fn patch_animation(animation: &mut Animation, motion: &Motion<'_>, patches: impl Fn(fn(&Kinds) -> bool) -> Vec<Patch>) {
    let (old, new) = (|tick: u32| motion.old(tick.into()), |tick: u32| motion.new_pose(tick.into()));
    let has_matrices = !animation.matrix.is_empty();
    if has_matrices {
        let matrix = |pose: Transform| matrix_array(&pose.compose());
        let patches = patches(|kinds| *kinds != Kinds::default());
        patch(&mut animation.matrix, &patches, |tick| matrix(old(tick)), |tick| matrix(new(tick)));
    }
    let Animation { rotation, scale, position, .. } = animation;
    if !has_matrices || !rotation.is_empty() {
        patch(rotation, &patches(|kinds| kinds.rotation), |tick| old(tick).rotation, |tick| new(tick).rotation);
    }
    if !has_matrices || !scale.is_empty() {
        patch(scale, &patches(|kinds| kinds.scale), |tick| old(tick).scale, |tick| new(tick).scale);
    }
    if !has_matrices || !position.is_empty() {
        patch(position, &patches(|kinds| kinds.position), |tick| old(tick).position, |tick| new(tick).position);
    }
}

