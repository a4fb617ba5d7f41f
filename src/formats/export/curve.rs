//! Keys in seconds.

use glam::{Quat, Vec3};

use crate::asset::Keys;
use crate::asset::sample::Interpolate;

/// Blender blends rotations component by component, which over this angle strays by a thirtieth of a degree.
const WIDEST_TURN: f32 = std::f32::consts::FRAC_PI_6;

/// At least one key. It is linear between them, and holds outside.
#[derive(Clone)]
pub(crate) struct NodeCurve<T> {
    pub seconds: Vec<f64>,
    pub values: Vec<T>,
}

impl<T: Copy + PartialEq> NodeCurve<T> {
    pub(super) fn constant(value: T) -> Self {
        Self { seconds: vec![0.0], values: vec![value] }
    }

    pub(super) fn new(keys: &Keys<T>, ticks_per_second: f64, convert: impl Fn(T) -> T) -> Self {
        if keys.values.iter().all(|value| *value == keys.values[0]) {
            return Self::constant(convert(keys.values[0]));
        }
        Self {
            seconds: keys.ticks.iter().map(|&tick| f64::from(tick) / ticks_per_second).collect(),
            values: keys.values.iter().copied().map(convert).collect(),
        }
    }

    /// Repeats its first and last values, so that it has keys at 0 and at `end`.
    fn span(&mut self, end: f64) {
        if self.seconds[0] > 0.0 {
            self.seconds.insert(0, 0.0);
            self.values.insert(0, self.values[0]);
        }
        let last = self.values.len() - 1;
        if self.seconds[last] < end {
            self.seconds.push(end);
            self.values.push(self.values[last]);
        }
    }
}

impl NodeCurve<Quat> {
    /// The same motion in small turns between neighbours of like sign, which every way of blending follows.
    pub(super) fn in_small_turns(self) -> Self {
        let mut small = Self { seconds: vec![self.seconds[0]], values: vec![self.values[0]] };
        let mut from = self.values[0];
        for (&[start, end], &key) in self.seconds.array_windows().zip(&self.values[1..]) {
            let to = if from.dot(key) < 0.0 { -key } else { key };
            let steps = (from.angle_between(to) / WIDEST_TURN).ceil() as u8;
            for step in 1..steps {
                let share = f32::from(step) / f32::from(steps);
                small.seconds.push(start + (end - start) * f64::from(share));
                small.values.push(from.interpolate(to, share).normalize());
            }
            small.seconds.push(end);
            small.values.push(to);
            from = to;
        }
        small
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Property {
    Position,
    Rotation,
    Scale,
}

#[derive(Clone)]
pub(crate) enum NodeChannel {
    Position(NodeCurve<Vec3>),
    Rotation(NodeCurve<Quat>),
    Scale(NodeCurve<Vec3>),
}

impl NodeChannel {
    pub fn seconds(&self) -> &[f64] {
        match self {
            Self::Position(curve) | Self::Scale(curve) => &curve.seconds,
            Self::Rotation(curve) => &curve.seconds,
        }
    }

    pub(super) fn span(&mut self, end: f64) {
        match self {
            Self::Position(curve) | Self::Scale(curve) => curve.span(end),
            Self::Rotation(curve) => curve.span(end),
        }
    }
}
