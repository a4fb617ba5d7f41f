//! Keys at moments that had none.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::asset::sample::{Interpolate, sample};
use crate::asset::{Animation, Asset, Channels, Clip, FrameId, Keys, Matrix, Track, Transform};
use crate::asset::{affine, matrix_array, unit_rotation};
use crate::diagnostic::{Error, Result, limits};

/// Above this, ticks are no frame numbers that a game's code could name.
const HIGHEST_FRAME_RATE: f64 = 120.0;
const USUAL_FRAME_RATE: f64 = 30.0;

impl Track {
    /// What one that is added weighs in a budget, with a key in each channel.
    pub const COST: usize = 64;

    pub fn shares_keys_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.animation, &other.animation)
    }
}

impl<T: Copy> Keys<T> {
    /// The value that a key at `tick` would have.
    fn value_at(&self, tick: u32, blend: impl Fn(T, T, f32) -> T) -> T {
        let next = self.ticks.partition_point(|&key| key <= tick);
        if next == 0 || next == self.ticks.len() || self.ticks[next - 1] == tick {
            return self.values[next.saturating_sub(1)];
        }
        let share = f64::from(tick - self.ticks[next - 1]) / f64::from(self.ticks[next] - self.ticks[next - 1]);
        blend(self.values[next - 1], self.values[next], share as f32)
    }

    /// The keys within `range`, counted from its start, with exact ones at both ends.
    fn cut(&self, range: &RangeInclusive<u32>, blend: impl Fn(T, T, f32) -> T) -> Self {
        if self.is_empty() {
            return self.clone();
        }
        let (first, last) = (*range.start(), *range.end());
        let inner = self.ticks.partition_point(|&tick| tick <= first)..self.ticks.partition_point(|&tick| tick < last);
        let mut keys = Self { ticks: vec![0], values: vec![self.value_at(first, &blend)] };
        for index in inner {
            keys.push(self.ticks[index] - first, self.values[index]);
        }
        if last > first {
            keys.push(last - first, self.value_at(last, &blend));
        }
        keys
    }
}

fn blend_rotations(from: Quat, to: Quat, share: f32) -> Quat {
    unit_rotation(from).interpolate(unit_rotation(to), share)
}

fn blend_matrices(from: Matrix, to: Matrix, share: f32) -> Matrix {
    let [from, to] = [from, to].map(|matrix| Transform::decompose(&affine(&matrix)));
    let between = Transform {
        scale: from.scale.interpolate(to.scale, share),
        rotation: from.rotation.interpolate(to.rotation, share),
        position: from.position.interpolate(to.position, share),
    };
    matrix_array(&between.compose())
}

impl Animation {
    pub fn cut(&self, range: &RangeInclusive<u32>) -> Self {
        Self {
            label: self.label.clone(),
            rotation: self.rotation.cut(range, blend_rotations),
            scale: self.scale.cut(range, Vec3::interpolate),
            position: self.position.cut(range, Vec3::interpolate),
            matrix: self.matrix.cut(range, blend_matrices),
        }
    }
}

impl Asset {
    /// For a format in which each instance of a frame has keys of its own.
    pub(crate) fn check_copied_keys(&self) -> Result<()> {
        let pairs = self.clips.iter().flat_map(|clip| clip.tracks.array_windows());
        let copies = pairs.filter(|[first, second]| first.shares_keys_with(second));
        if copies.map(|[_, copy]| copy.animation.value_count()).sum::<usize>() > limits::COPIED_VALUES {
            return Err(Error::limit(limits::COPIED_VALUES, "values in copies of the keys of instanced frames"));
        }
        Ok(())
    }

    /// Gives each track the channels that `lacking` makes from its keys and its frame's matrix. The instances of a
    /// frame go on sharing theirs.
    pub(crate) fn add_keys(&mut self, lacking: impl Fn(&Animation, &Matrix) -> Animation) {
        let tracks = self.clips.iter_mut().map(|clip| &mut clip.tracks);
        for shared in tracks.flat_map(|tracks| tracks.chunk_by_mut(Track::shares_keys_with)) {
            let added = lacking(&shared[0].animation, &self.frames[shared[0].frame.index()].matrix);
            if !added.is_empty() {
                Arc::make_mut(&mut shared[0].animation).append(added);
                let completed = shared[0].animation.clone();
                shared.iter_mut().for_each(|track| track.animation = completed.clone());
            }
        }
    }
}

impl Clip {
    /// For an engine that counts in frames.
    pub fn frames_per_second(&self) -> f64 {
        let own = self.frame_rate.unwrap_or(self.rate);
        if own <= HIGHEST_FRAME_RATE { own } else { USUAL_FRAME_RATE }
    }

    /// Adds a track without keys for each of `frames` that has none.
    pub fn give_tracks(&mut self, frames: impl Iterator<Item = FrameId>) {
        let own: HashSet<FrameId> = self.tracks.iter().map(|track| track.frame).collect();
        let resting = frames.filter(|frame| !own.contains(frame));
        self.tracks.extend(resting.map(|frame| Track { frame, animation: Arc::default() }));
    }

    /// Replaces each animation, once however many instances share it.
    pub fn change_animations(&mut self, mut change: impl FnMut(&Animation) -> Animation) {
        let mut latest: Option<(Arc<Animation>, Arc<Animation>)> = None;
        let own = self.tracks.iter_mut().map(|track| &mut track.animation);
        for animation in own.chain(self.free_tracks.iter_mut().map(|track| &mut track.1)) {
            latest.take_if(|(old, _)| !Arc::ptr_eq(old, animation));
            let (_, new) = latest.get_or_insert_with(|| (animation.clone(), Arc::new(change(animation))));
            *animation = new.clone();
        }
    }
}

/// Gives a clip another rate, with a key on each new tick next to which it had one.
pub(crate) fn resample(clip: &mut Clip, rate: f64) {
    let step = clip.rate / rate;
    let length = (f64::from(clip.ticks) / step).round() as u32;
    clip.change_animations(|animation| {
        let Channels { rotation, scale, position } = animation.channels();
        let channels = Channels {
            rotation: resampled(&rotation, step, length),
            scale: resampled(&scale, step, length),
            position: resampled(&position, step, length),
        };
        Animation { label: animation.label.clone(), ..channels.into() }
    });
    clip.rate = rate;
    clip.frame_rate = None;
    clip.ticks = length;
}

/// `step` is the old ticks in a new one.
fn resampled<T: Interpolate>(keys: &Keys<T>, step: f64, length: u32) -> Keys<T> {
    let exact = keys.ticks.iter().map(|&tick| f64::from(tick) / step);
    let around = exact.flat_map(|tick| [(tick + 1e-6).floor(), (tick - 1e-6).ceil()]);
    let mut ticks: Vec<u32> = around.map(|tick| (tick as u32).min(length)).collect();
    ticks.sort_unstable();
    ticks.dedup();
    let values = ticks.iter().filter_map(|&tick| sample(keys, f64::from(tick) * step)).collect();
    Keys { ticks, values }
}
