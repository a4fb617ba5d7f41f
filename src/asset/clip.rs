//! Clips, with their keys as written.

use std::sync::Arc;

use glam::{DVec4, Quat, Vec3};

use super::{FrameId, Label, Labelled, Matrix, Transform, affine};

#[derive(Clone, Debug, Default)]
pub(crate) struct Clip {
    /// After repair its name is unique, and not empty.
    pub label: Label,
    /// Ticks a second.
    pub rate: f64,
    /// The length. No key is later.
    pub ticks: u32,
    /// At most one for each frame.
    pub tracks: Vec<Track>,
    /// In a file that has no frames, the tracks with the frames that they wait for.
    pub free_tracks: Vec<(Label, Arc<Animation>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub frame: FrameId,
    /// Shared by the instances of a frame.
    pub animation: Arc<Animation>,
}

impl Track {
    pub fn new(frame: FrameId, channels: &Channels) -> Self {
        Self { frame, animation: Arc::new(Animation { lists: channels.to_lists(), ..Animation::default() }) }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Animation {
    pub label: Label,
    /// After repair, at most one of each kind, and none empty.
    pub lists: Vec<KeyList>,
    /// `AnimationOptions`, which have no effect.
    pub options: Option<Labelled<[u32; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyKind {
    Rotation,
    Scale,
    Position,
    Matrix,
}

impl KeyKind {
    /// The number of values in one key.
    pub fn width(self) -> usize {
        match self {
            Self::Rotation => 4,
            Self::Scale | Self::Position => 3,
            Self::Matrix => 16,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct KeyList {
    pub label: Label,
    pub kind: KeyKind,
    pub ticks: Vec<u32>,
    /// `kind.width()` for each tick, as a .x file has them.
    pub values: Vec<f32>,
}

/// Keys that can be sampled. A channel without keys keeps its rest value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Channels {
    pub rotation: Keys<Quat>,
    pub scale: Keys<Vec3>,
    pub position: Keys<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Keys<T> {
    /// Strictly rising.
    pub ticks: Vec<u32>,
    pub values: Vec<T>,
}

/// D3DX stores a key as w, x, y, z and applies its inverse.
pub(crate) fn key_rotation([w, x, y, z]: [f32; 4]) -> Quat {
    Quat::from_vec4(DVec4::from([x, y, z, w].map(f64::from)).normalize().as_vec4()).conjugate()
}

pub(crate) fn rotation_key(rotation: Quat) -> [f32; 4] {
    [rotation.w, -rotation.x, -rotation.y, -rotation.z]
}

impl KeyList {
    pub fn keys<T, const WIDTH: usize>(&self, convert: impl Fn([f32; WIDTH]) -> T) -> Keys<T> {
        Keys { ticks: self.ticks.clone(), values: self.values.as_chunks().0.iter().copied().map(convert).collect() }
    }
}

impl Channels {
    pub fn holding(Transform { scale, rotation, position }: Transform) -> Self {
        Self {
            rotation: Keys { ticks: vec![0], values: vec![rotation] },
            scale: Keys { ticks: vec![0], values: vec![scale] },
            position: Keys { ticks: vec![0], values: vec![position] },
        }
    }

    /// Where a track has both, a channel's own keys take the place of what its matrices say.
    pub fn of(lists: &[KeyList]) -> Self {
        let mut channels = Self::default();
        if let Some(list) = lists.iter().find(|list| list.kind == KeyKind::Matrix) {
            let Keys { ticks, values: parts } = list.keys(|matrix| Transform::decompose(&affine(&matrix)));
            channels = Self {
                rotation: Keys { ticks: ticks.clone(), values: parts.iter().map(|part| part.rotation).collect() },
                scale: Keys { ticks: ticks.clone(), values: parts.iter().map(|part| part.scale).collect() },
                position: Keys { ticks, values: parts.iter().map(|part| part.position).collect() },
            };
        }
        for list in lists {
            match list.kind {
                KeyKind::Rotation => channels.rotation = list.keys(key_rotation),
                KeyKind::Scale => channels.scale = list.keys(Vec3::from_array),
                KeyKind::Position => channels.position = list.keys(Vec3::from_array),
                KeyKind::Matrix => {}
            }
        }
        channels
    }

    /// Neighbouring rotations get like signs, so that Direct3D turns the short way too.
    pub fn to_lists(&self) -> Vec<KeyList> {
        let mut rotations = Vec::with_capacity(4 * self.rotation.values.len());
        let mut before = Quat::IDENTITY;
        for &rotation in &self.rotation.values {
            before = if before.dot(rotation) < 0.0 { -rotation } else { rotation };
            rotations.extend(rotation_key(before));
        }
        let lists = [
            (KeyKind::Rotation, &self.rotation.ticks, rotations),
            (KeyKind::Scale, &self.scale.ticks, bytemuck::cast_slice(&self.scale.values).to_vec()),
            (KeyKind::Position, &self.position.ticks, bytemuck::cast_slice(&self.position.values).to_vec()),
        ];
        let keyed = lists.into_iter().filter(|(_, ticks, _)| !ticks.is_empty());
        keyed
            .map(|(kind, ticks, values)| KeyList { label: Label::default(), kind, ticks: ticks.clone(), values })
            .collect()
    }
}

impl Animation {
    /// The channels that have no keys, each with the value that `rest` has as its one key.
    pub fn unkeyed_channels(&self, rest: &Matrix) -> Vec<KeyList> {
        let has = |kind| self.lists.iter().any(|list| list.kind == kind || list.kind == KeyKind::Matrix);
        if [KeyKind::Rotation, KeyKind::Scale, KeyKind::Position].into_iter().all(has) {
            return Vec::new();
        }
        let mut lists = Channels::holding(Transform::decompose(&affine(rest))).to_lists();
        lists.retain(|list| !has(list.kind));
        lists
    }

    /// Those of [`Self::unkeyed_channels`] that Direct3D gets wrong by taking them as the identity.
    pub fn missing_channels(&self, rest: &Matrix) -> impl Iterator<Item = KeyList> {
        self.unkeyed_channels(rest).into_iter().filter(|list| match list.kind {
            KeyKind::Rotation => Vec3::from_slice(&list.values[1..]).length() > 1e-4,
            KeyKind::Scale => !Vec3::from_slice(&list.values).abs_diff_eq(Vec3::ONE, 1e-4),
            _ => Vec3::from_slice(&list.values).abs().max_element() > 1e-5,
        })
    }
}
