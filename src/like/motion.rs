//! How one frame moves in a clip of the copy, beside how it did in the original's.

use std::collections::HashMap;

use glam::Affine3A;

use super::copy::have_same_axes;
use super::frames::Mover;
use super::keys::{Kinds, Patch, decompose_like, patch, ticks_around};
use crate::asset::{Animation, Channels, Clip, Transform, matrix_array};

/// In seconds. Keys that are no further apart may be another program's samples of the original's.
const WIDEST_SAMPLING: f64 = 1.0 / 11.0;

/// In seconds. A reader puts keys that lie on no frames on ticks of 1/4800 s.
const ROUNDED_TIME: f64 = 7e-5;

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
    /// Its reader has put keys between the samples, to follow curves.
    has_curves: bool,
}

impl Playing {
    pub fn new(copy: &Clip, rate: f64, start: f64, is_exact: bool) -> Self {
        let tracks: HashMap<usize, Channels> =
            copy.tracks.iter().map(|track| (track.frame.index(), track.animation.channels())).collect();
        let pace = rate / copy.rate;
        let ticks = key_ticks(tracks.values());
        let mut gaps: Vec<u32> = ticks.array_windows().map(|[a, b]| b - a).collect();
        gaps.sort_unstable();
        let frame = copy.frame_rate.filter(|&frame_rate| frame_rate < copy.rate).map(|frame_rate| rate / frame_rate);
        let usual = frame.or(gaps.get(gaps.len() / 2).map(|&gap| f64::from(gap) * pace)).unwrap_or(0.0);
        let sampling = if is_exact || usual > WIDEST_SAMPLING * rate { 0.0 } else { usual };
        let mut playing = Self { tracks, rate, start, end: 0.0, pace, sampling, has_curves: frame.is_some() };
        playing.end = playing.tick_of(copy.ticks);
        playing
    }

    pub fn tick_of(&self, own: u32) -> f64 {
        self.whole(self.start + f64::from(own) * self.pace)
    }

    /// A whole tick, where only rounding has taken it off one.
    fn whole(&self, tick: f64) -> f64 {
        if (tick - tick.round()).abs() < (self.rate / 9000.0).max(0.02) { tick.round() } else { tick }
    }
}

pub(super) fn key_ticks<'a>(tracks: impl Iterator<Item = &'a Channels>) -> Vec<u32> {
    let mut lists: Vec<&[u32]> =
        tracks.flat_map(|own| [&own.rotation.ticks[..], &own.scale.ticks, &own.position.ticks]).collect();
    lists.sort_unstable();
    lists.dedup();
    let mut ticks = lists.concat();
    ticks.sort_unstable();
    ticks.dedup();
    ticks
}

/// One frame in one clip, as the original has it and as the copy does.
pub(super) struct TrackCompared<'a> {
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

impl TrackCompared<'_> {
    pub fn old(&self, tick: f64) -> Transform {
        self.old.at(tick, self.rest)
    }

    pub fn new_pose(&self, tick: f64) -> Transform {
        let own_tick = ((tick - self.playing.start) / self.playing.pace).max(0.0);
        let locals = self
            .chain
            .iter()
            .map(|(matrix, rest, keys)| keys.map_or(*matrix, |keys| keys.at(own_tick, *rest).compose()));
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

    /// In a fast motion, the rounding of a key's time is enough to make it another.
    pub fn differing(&self, tick: f64, slack: f32) -> Kinds {
        let new = self.new_pose(tick);
        let mut kinds = Kinds::ALL;
        for lag in [0.0, -ROUNDED_TIME, ROUNDED_TIME] {
            if kinds != Kinds::default() {
                let old = self.old((tick + lag * self.playing.rate).max(0.0));
                kinds = kinds.and(Kinds::differing(old, new, self.tolerance, slack));
            }
        }
        kinds
    }

    fn edited_ticks(&self) -> Vec<f64> {
        key_ticks(self.chain.iter().filter_map(|link| link.2))
            .into_iter()
            .map(|tick| self.playing.tick_of(tick))
            .collect()
    }

    /// A copy that was sampled tells nothing of the moments between its samples.
    pub fn ticks_to_compare(&self, mut end: f64) -> Vec<f64> {
        let Playing { start, sampling, .. } = *self.playing;
        let mut ticks = self.edited_ticks();
        let old = key_ticks([&self.old].into_iter()).into_iter().map(f64::from).chain([start]);
        if sampling > 0.0 {
            // A clip may end between two samples, and then holds the last.
            end = end.min(self.playing.whole((self.playing.end / sampling + 1e-3).floor() * sampling));
            let on_sample = |tick: f64| self.playing.whole((tick / sampling).round() * sampling);
            ticks.retain(|&tick| !self.playing.has_curves || (tick - on_sample(tick)).abs() < 0.02);
            ticks.extend(old.map(on_sample));
        } else {
            ticks.extend(old);
        }
        ticks.retain(|tick| (start..=end).contains(tick));
        ticks.sort_by(f64::total_cmp);
        ticks.dedup_by(|later, first| *later - *first < 0.02);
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

pub(super) fn patch_animation(
    animation: &mut Animation,
    motion: &TrackCompared<'_>,
    patches: impl Fn(fn(&Kinds) -> bool) -> Vec<Patch>,
) {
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
