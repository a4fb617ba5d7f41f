//! Keys at moments that had none.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use crate::asset::sample::{Interpolate, sample};
use crate::asset::{Animation, Channels, Clip, KeyKind, KeyList, Keys, Transform};
use crate::asset::{affine, key_rotation, matrix_array, rotation_key};

impl KeyList {
    fn key(&self, index: usize) -> &[f32] {
        &self.values[index * self.kind.width()..][..self.kind.width()]
    }

    /// Appends the values that a key at `tick` would have.
    fn push_value_at(&self, tick: u32, out: &mut Vec<f32>) {
        let next = self.ticks.partition_point(|&key| key <= tick);
        if next == 0 || next == self.ticks.len() || self.ticks[next - 1] == tick {
            return out.extend(self.key(next.saturating_sub(1)));
        }
        let [before, after] = [next - 1, next].map(|index| self.key(index));
        let share =
            (f64::from(tick - self.ticks[next - 1]) / f64::from(self.ticks[next] - self.ticks[next - 1])) as f32;
        match self.kind {
            KeyKind::Rotation => {
                let [from, to] = [before, after].map(|key| key_rotation(Vec4::from_slice(key).into()));
                out.extend(rotation_key(from.interpolate(to, share)));
            }
            KeyKind::Scale | KeyKind::Position => {
                out.extend(Vec3::from_slice(before).interpolate(Vec3::from_slice(after), share).to_array());
            }
            KeyKind::Matrix => {
                let [from, to] = [before, after].map(|key| Transform::decompose(&affine(&key.as_chunks().0[0])));
                let between = Transform {
                    scale: from.scale.interpolate(to.scale, share),
                    rotation: from.rotation.interpolate(to.rotation, share),
                    position: from.position.interpolate(to.position, share),
                };
                out.extend(matrix_array(&between.compose()));
            }
        }
    }

    /// The keys within `range`, counted from its start, with exact ones at both ends.
    fn cut(&self, range: &RangeInclusive<u32>) -> Self {
        let (first, last) = (*range.start(), *range.end());
        let inner = self.ticks.partition_point(|&tick| tick <= first)..self.ticks.partition_point(|&tick| tick < last);
        let mut ticks = vec![0];
        let mut values = Vec::new();
        self.push_value_at(first, &mut values);
        for index in inner {
            ticks.push(self.ticks[index] - first);
            values.extend(self.key(index));
        }
        if last > first {
            ticks.push(last - first);
            self.push_value_at(last, &mut values);
        }
        Self { label: self.label.clone(), kind: self.kind, ticks, values }
    }
}

impl Animation {
    pub fn cut(&self, range: &RangeInclusive<u32>) -> Self {
        let lists = self.lists.iter().map(|list| list.cut(range)).collect();
        Self { label: self.label.clone(), lists, options: self.options.clone() }
    }
}

impl Clip {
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
        let Channels { rotation, scale, position } = Channels::of(&animation.lists);
        let channels = Channels {
            rotation: resampled(&rotation, step, length),
            scale: resampled(&scale, step, length),
            position: resampled(&position, step, length),
        };
        Animation { label: animation.label.clone(), lists: channels.to_lists(), options: animation.options.clone() }
    });
    clip.rate = rate;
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
