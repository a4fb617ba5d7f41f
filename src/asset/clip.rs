//! Clips and their keys.

use std::sync::Arc;

use glam::{DVec4, Quat, Vec3};

use super::{FrameId, Label, Matrix, Transform, affine};

#[derive(Clone, Debug, Default)]
pub(crate) struct Clip {
    /// After repair its name is unique, and not empty.
    pub label: Label,
    /// Ticks a second.
    pub rate: f64,
    /// The frames a second that it was made in, where several ticks make a frame.
    pub frame_rate: Option<f64>,
    /// The length. No key is later.
    pub ticks: u32,
    /// At most one for each frame.
    pub tracks: Vec<Track>,
    /// In a file of clips, the tracks with the names of the frames that they wait for.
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
        Self { frame, animation: Arc::new(channels.clone().into()) }
    }
}

/// One frame's keys with the values that their file has, so that a rotation may be of any length. [`Self::channels`]
/// makes them fit for sampling.
#[derive(Clone, Debug, Default)]
pub(crate) struct Animation {
    pub label: Label,
    pub rotation: Keys<Quat>,
    pub scale: Keys<Vec3>,
    pub position: Keys<Vec3>,
    /// Where another channel has keys too, those take the place of what these say.
    pub matrix: Keys<Matrix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyKind {
    Rotation,
    Scale,
    Position,
    Matrix,
}

impl KeyKind {
    pub const ALL: [Self; 4] = [Self::Rotation, Self::Scale, Self::Position, Self::Matrix];

    /// The number of values in one key.
    pub fn width(self) -> usize {
        match self {
            Self::Rotation => 4,
            Self::Scale | Self::Position => 3,
            Self::Matrix => 16,
        }
    }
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
    /// After repair, strictly rising.
    pub ticks: Vec<u32>,
    pub values: Vec<T>,
}

impl<T> Keys<T> {
    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty()
    }

    pub fn push(&mut self, tick: u32, value: T) {
        self.ticks.push(tick);
        self.values.push(value);
    }

    pub fn append(&mut self, later: Self) {
        if self.is_empty() {
            *self = later;
        } else {
            self.ticks.extend(later.ticks);
            self.values.extend(later.values);
        }
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Keys<U> {
        Keys { ticks: self.ticks.clone(), values: self.values.iter().map(change).collect() }
    }
}

/// Of length 1, also where the square of its length is no float.
pub(crate) fn unit_rotation(rotation: Quat) -> Quat {
    Quat::from_vec4(DVec4::from(rotation.to_array().map(f64::from)).normalize().as_vec4())
}

impl Channels {
    pub fn holding(Transform { scale, rotation, position }: Transform) -> Self {
        Self {
            rotation: Keys { ticks: vec![0], values: vec![rotation] },
            scale: Keys { ticks: vec![0], values: vec![scale] },
            position: Keys { ticks: vec![0], values: vec![position] },
        }
    }
}

impl From<Channels> for Animation {
    /// Neighbouring rotations get like signs, so that Direct3D turns the short way too.
    fn from(Channels { mut rotation, scale, position }: Channels) -> Self {
        let mut before = Quat::IDENTITY;
        for value in &mut rotation.values {
            if before.dot(*value) < 0.0 {
                *value = -*value;
            }
            before = *value;
        }
        Self { rotation, scale, position, ..Self::default() }
    }
}

impl Animation {
    pub fn ticks(&self, kind: KeyKind) -> &[u32] {
        match kind {
            KeyKind::Rotation => &self.rotation.ticks,
            KeyKind::Scale => &self.scale.ticks,
            KeyKind::Position => &self.position.ticks,
            KeyKind::Matrix => &self.matrix.ticks,
        }
    }

    pub fn has(&self, kind: KeyKind) -> bool {
        !self.ticks(kind).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !KeyKind::ALL.into_iter().any(|kind| self.has(kind))
    }

    pub fn latest_tick(&self) -> u32 {
        KeyKind::ALL.into_iter().flat_map(|kind| self.ticks(kind)).copied().max().unwrap_or(0)
    }

    /// A measure of what a copy costs.
    pub fn value_count(&self) -> usize {
        KeyKind::ALL.into_iter().map(|kind| self.ticks(kind).len() * kind.width()).sum()
    }

    pub fn append(&mut self, later: Self) {
        self.rotation.append(later.rotation);
        self.scale.append(later.scale);
        self.position.append(later.position);
        self.matrix.append(later.matrix);
    }

    pub fn channels(&self) -> Channels {
        let parts = self.matrix.map(|matrix| Transform::decompose(&affine(matrix)));
        let mut channels = Channels {
            rotation: self.rotation.map(|&rotation| unit_rotation(rotation)),
            scale: self.scale.clone(),
            position: self.position.clone(),
        };
        if channels.rotation.is_empty() {
            channels.rotation = parts.map(|part| part.rotation);
        }
        if channels.scale.is_empty() {
            channels.scale = parts.map(|part| part.scale);
        }
        if channels.position.is_empty() {
            channels.position = parts.map(|part| part.position);
        }
        channels
    }

    /// The channels that have no keys, each with the value that `rest` has as its one key.
    pub fn unkeyed_channels(&self, rest: &Matrix) -> Self {
        let [rotation, scale, position] =
            [KeyKind::Rotation, KeyKind::Scale, KeyKind::Position].map(|kind| self.has(kind));
        if self.has(KeyKind::Matrix) || (rotation && scale && position) {
            return Self::default();
        }
        Self::from(Channels::holding(Transform::decompose(&affine(rest)))).without(rotation, scale, position)
    }

    /// Those of [`Self::unkeyed_channels`] that Direct3D gets wrong by taking them as the identity.
    pub fn missing_channels(&self, rest: &Matrix) -> Self {
        let unkeyed = self.unkeyed_channels(rest);
        let rotation = unkeyed.rotation.values.iter().all(|rotation| rotation.xyz().length() <= 1e-4);
        let scale = unkeyed.scale.values.iter().all(|scale| scale.abs_diff_eq(Vec3::ONE, 1e-4));
        let position = unkeyed.position.values.iter().all(|position| position.abs().max_element() <= 1e-5);
        unkeyed.without(rotation, scale, position)
    }

    fn without(mut self, rotation: bool, scale: bool, position: bool) -> Self {
        if rotation {
            self.rotation = Keys::default();
        }
        if scale {
            self.scale = Keys::default();
        }
        if position {
            self.position = Keys::default();
        }
        self
    }
}
