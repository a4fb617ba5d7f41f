//! `KEYS`, of which a node may have several.

use glam::{Quat, Vec3};

use super::chunks::{Chunk, floats_at};
use crate::asset::sample::Interpolate;
use crate::asset::{Channels, Keys, unit_rotation};
use crate::diagnostic::Result;
use crate::formats::b3d::{POSITION_KEYS, ROTATION_KEYS, SCALE_KEYS, rotation};

/// One node's keys, each with its frame.
#[derive(Default)]
pub(super) struct WrittenKeys {
    position: Vec<(i32, Vec3)>,
    scale: Vec<(i32, Vec3)>,
    rotation: Vec<(i32, Quat)>,
}

impl WrittenKeys {
    pub fn read(&mut self, mut chunk: Chunk<'_>) -> Result<()> {
        let flags = chunk.int()?;
        let width_of = |flag: i32, width: usize| if flags & flag == 0 { 0 } else { width };
        let scale_at = 1 + width_of(POSITION_KEYS, 3);
        let rotation_at = scale_at + width_of(SCALE_KEYS, 3);
        let width = rotation_at + width_of(ROTATION_KEYS, 4);
        let words = chunk.records(width)?;
        let keys = || words.chunks_exact(width).map(|key| (i32::from_le_bytes(key[0]), key));
        if flags & POSITION_KEYS != 0 {
            self.position.extend(keys().map(|(frame, key)| (frame, Vec3::from(floats_at(key, 1)))));
        }
        if flags & SCALE_KEYS != 0 {
            self.scale.extend(keys().map(|(frame, key)| (frame, Vec3::from(floats_at(key, scale_at)))));
        }
        if flags & ROTATION_KEYS != 0 {
            self.rotation.extend(keys().map(|(frame, key)| (frame, rotation(floats_at(key, rotation_at)))));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.position.is_empty() && self.scale.is_empty() && self.rotation.is_empty()
    }

    pub fn into_channels(self) -> Channels {
        let turn = |from: Quat, to: Quat, share| unit_rotation(from).interpolate(unit_rotation(to), share);
        Channels {
            rotation: in_ticks(self.rotation, turn),
            scale: in_ticks(self.scale, Vec3::interpolate),
            position: in_ticks(self.position, Vec3::interpolate),
        }
    }
}

/// Frame 1 is tick 0. Of the keys before that, only what they do to tick 0 is left.
fn in_ticks<T: Copy>(mut keys: Vec<(i32, T)>, blend: impl Fn(T, T, f32) -> T) -> Keys<T> {
    if !keys.is_sorted_by(|a, b| a.0 < b.0) {
        // Of two keys for one frame, the later one counts.
        keys.reverse();
        keys.sort_by_key(|key| key.0);
        keys.dedup_by_key(|key| key.0);
    }
    let (early, timely) = keys.split_at(keys.partition_point(|key| key.0 < 1));
    let opening = early.last().and_then(|&(before, from)| match timely.first() {
        Some((1, _)) => None,
        Some(&(after, to)) => Some(blend(from, to, (1.0 - before as f32) / (after as f32 - before as f32))),
        None => Some(from),
    });
    let all = opening.map(|value| (1, value)).into_iter().chain(timely.iter().copied());
    let (ticks, values) = all.map(|(frame, value)| (frame.cast_unsigned() - 1, value)).unzip();
    Keys { ticks, values }
}
