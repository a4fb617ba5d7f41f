//! Single channels: whether they differ, and new keys among old ones.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::copy::stretch;
use crate::asset::{Asset, KeyKind, Keys, Transform, affine, handedness};

/// In radians. Other programs blend and round keys in their own ways, which stays below this.
const SAME_TURN: f32 = 4e-3;
const SAME_SCALE: f32 = 2e-3;
/// From this rate on, a tick is too short to be a frame.
const FINE_RATE: f64 = 400.0;

/// A yes or no for each channel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Kinds {
    pub rotation: bool,
    pub scale: bool,
    pub position: bool,
}

impl Kinds {
    pub const ALL: Self = Self { rotation: true, scale: true, position: true };

    pub fn or(self, other: Self) -> Self {
        Self {
            rotation: self.rotation || other.rotation,
            scale: self.scale || other.scale,
            position: self.position || other.position,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            rotation: self.rotation && other.rotation,
            scale: self.scale && other.scale,
            position: self.position && other.position,
        }
    }

    /// `slack` multiplies what counts as the same.
    pub fn differing(a: Transform, b: Transform, distance: f32, slack: f32) -> Self {
        let [from, to] = [a.rotation, b.rotation].map(Vec4::from);
        Self {
            rotation: 2.0 * from.distance(to).min(from.distance(-to)) > SAME_TURN * slack,
            scale: (a.scale - b.scale).abs().cmpgt(SAME_SCALE * slack * a.scale.abs() + 2e-5).any(),
            position: a.position.distance(b.position) > distance * slack + (slack - 1.0) * 1e-3 * a.position.length(),
        }
    }

    /// The channels of `yes` for which it is set, and otherwise those of `no`.
    pub fn choose(self, yes: Transform, no: Transform) -> Transform {
        Transform {
            rotation: if self.rotation { yes.rotation } else { no.rotation },
            scale: if self.scale { yes.scale } else { no.scale },
            position: if self.position { yes.position } else { no.position },
        }
    }
}

/// For each frame, the channels that some clip keys.
pub(super) fn keyed_kinds(asset: &Asset) -> Vec<Kinds> {
    let mut all = vec![Kinds::default(); asset.frames.len()];
    for track in asset.clips.iter().flat_map(|clip| &clip.tracks) {
        let has = |kind| track.animation.has(kind) || track.animation.has(KeyKind::Matrix);
        let own =
            Kinds { rotation: has(KeyKind::Rotation), scale: has(KeyKind::Scale), position: has(KeyKind::Position) };
        all[track.frame.index()] = all[track.frame.index()].or(own);
    }
    all
}

/// For each frame, the channels that some clip takes from their rest value.
pub(super) fn kinds_off_rest(asset: &Asset, size: f32) -> Vec<Kinds> {
    let worlds = asset.rest_worlds();
    let mut all = vec![Kinds::default(); asset.frames.len()];
    for track in asset.clips.iter().flat_map(|clip| &clip.tracks) {
        let frame = &asset.frames[track.frame.index()];
        let distance = 1e-4 * size / frame.parent.map_or(1.0, |parent| stretch(&worlds[parent.index()]));
        let own = track.animation.channels().differing_from(Transform::decompose(&affine(&frame.matrix)), distance);
        all[track.frame.index()] = all[track.frame.index()].or(own);
    }
    all
}

impl crate::asset::Channels {
    /// The channels of which some key is not `pose`.
    pub(super) fn differing_from(&self, pose: Transform, distance: f32) -> Kinds {
        let differing = |other: Transform| Kinds::differing(pose, other, distance, 1.0);
        Kinds {
            rotation: self.rotation.values.iter().any(|&rotation| differing(Transform { rotation, ..pose }).rotation),
            scale: self.scale.values.iter().any(|&scale| differing(Transform { scale, ..pose }).scale),
            position: self.position.values.iter().any(|&position| differing(Transform { position, ..pose }).position),
        }
    }
}

/// Of the ways to take a matrix apart, the one with the signs that `guide` has.
pub(super) fn decompose_like(matrix: &Affine3A, guide: Transform) -> Transform {
    let mut signs = guide.scale.map(|scale| if scale < 0.0 { -1.0 } else { 1.0 });
    if f64::from(signs.element_product()) != handedness(matrix) {
        signs.x = -signs.x;
    }
    let parts = Transform::decompose(&(*matrix * Affine3A::from_scale(signs)));
    // A flattened matrix does not tell how it is turned.
    let rotation: Quat = if parts.scale.abs().cmplt(Vec3::splat(1e-4)).any() { guide.rotation } else { parts.rotation };
    let rotation = if rotation.dot(guide.rotation) < 0.0 { -rotation } else { rotation };
    Transform { scale: parts.scale * signs, rotation, ..parts }
}

/// The ticks for keys that follow a curve with a corner at `tick`.
pub(super) fn ticks_around(tick: f64, rate: f64) -> [u32; 2] {
    if rate >= FINE_RATE { [tick.round() as u32; 2] } else { [tick.floor() as u32, tick.ceil() as u32] }
}

/// A stretch of a channel that differs.
pub(super) struct Patch {
    /// The ticks around it at which the old values hold, unless it reaches the clip's ends.
    pub before: Option<u32>,
    pub after: Option<u32>,
    /// Those between that get new keys.
    pub ticks: Vec<u32>,
}

/// Keys outside the patches stay as they are.
pub(super) fn patch<T: Copy>(keys: &mut Keys<T>, patches: &[Patch], old: impl Fn(u32) -> T, new: impl Fn(u32) -> T) {
    let mut all: BTreeMap<u32, T> = keys.ticks.iter().copied().zip(keys.values.iter().copied()).collect();
    for patch in patches {
        let inside = patch.before.map_or(0, |before| before + 1)..patch.after.unwrap_or(u32::MAX);
        let replaced = keys.ticks.partition_point(|&tick| tick < inside.start);
        for tick in keys.ticks[replaced..].iter().take_while(|tick| inside.contains(tick)) {
            all.remove(tick);
        }
    }
    for patch in patches {
        all.extend(patch.ticks.iter().map(|&tick| (tick, new(tick))));
        for tick in patch.before.into_iter().chain(patch.after) {
            all.entry(tick).or_insert_with(|| old(tick));
        }
    }
    (keys.ticks, keys.values) = all.into_iter().unzip();
}

/// The ticks of a clip that the copy speaks for.
pub(super) struct Ends {
    pub first: u32,
    pub last: u32,
    pub of_clip: u32,
    pub rate: f64,
}

impl Ends {
    /// One for each run of `ticks` at which a channel differs.
    pub fn patches(&self, ticks: &[f64], differs: Vec<bool>) -> Vec<Patch> {
        let mut patches = Vec::new();
        let mut end = 0;
        for run in differs.chunk_by(|a, b| a == b) {
            let start = end;
            end += run.len();
            if !run[0] {
                continue;
            }
            let before = if start == 0 { self.first.checked_sub(1) } else { Some(ticks[start - 1].floor() as u32) };
            let beyond = (self.last < self.of_clip).then(|| self.last + 1);
            let after = ticks.get(end).map(|tick| tick.ceil() as u32).or(beyond);
            let mut own: Vec<u32> = ticks[start..end].iter().flat_map(|&tick| ticks_around(tick, self.rate)).collect();
            own.extend((start == 0).then_some(self.first));
            own.extend((end == ticks.len()).then_some(self.last));
            own.retain(|&tick| before.is_none_or(|before| tick > before) && after.is_none_or(|after| tick < after));
            own.dedup();
            patches.push(Patch { before, after, ticks: own });
        }
        patches
    }
}
