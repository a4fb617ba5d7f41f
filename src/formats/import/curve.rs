//! Turns steps and curves into keys with straight lines between them.

use std::cell::LazyCell;

use glam::{Quat, Vec3, Vec4};

use super::Budget;
use crate::asset::Keys;
use crate::asset::sample::Interpolate;
use crate::diagnostic::Result;

/// The true value at a time between the key of that number and the next, or `None` where a straight line is right.
type Between<'a, T> = Box<dyn Fn(usize, f64) -> Option<T> + 'a>;

/// One channel of one frame.
#[derive(Default)]
pub(crate) struct ImportedCurve<'a, T> {
    /// Seconds from 0, never falling, with values. Two keys at one time make a step.
    pub keys: Vec<(f64, T)>,
    pub between: Option<Between<'a, T>>,
}

impl<T> ImportedCurve<'_, T> {
    pub(super) fn times(&self) -> Vec<f64> {
        self.keys.iter().map(|key| key.0).collect()
    }
}

pub(super) trait Value: Interpolate + PartialEq {
    /// The distance or the angle to `other`, less what rounding may account for.
    fn gap(self, other: Self) -> f32;
}

impl Value for Vec3 {
    fn gap(self, other: Self) -> f32 {
        self.distance(other) - 4.0 * f32::EPSILON * self.length()
    }
}

impl Value for Quat {
    fn gap(self, other: Self) -> f32 {
        let (own, other) = (Vec4::from(self), Vec4::from(other));
        2.0 * own.distance(other).min(own.distance(-other)) - 8.0 * f32::EPSILON
    }
}

/// The ticks on which keys are placed.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub rate: f64,
    /// The file's own keys lie on multiples of this.
    pub ticks_per_frame: u32,
}

impl Clock {
    pub fn tick(self, seconds: f64) -> u32 {
        ((seconds * self.rate / f64::from(self.ticks_per_frame) + 0.5) as u32).saturating_mul(self.ticks_per_frame)
    }
}

struct Baker<'a, T> {
    curve: &'a ImportedCurve<'a, T>,
    clock: Clock,
    tolerance: f32,
    budget: &'a Budget,
    keys: Keys<T>,
}

/// `tolerance` is asked only of a curve that is not straight.
pub(super) fn bake<T: Value>(
    curve: &ImportedCurve<'_, T>,
    clock: Clock,
    tolerance: impl FnOnce() -> f32,
    budget: &Budget,
) -> Result<Keys<T>> {
    let count = curve.keys.len();
    let keys = Keys { ticks: Vec::with_capacity(count), values: Vec::with_capacity(count) };
    let tolerance = LazyCell::new(tolerance);
    let mut baker =
        Baker { curve, clock, tolerance: if curve.between.is_some() { *tolerance } else { 0.0 }, budget, keys };
    let mut first = 0;
    for together in curve.keys.chunk_by(|a, b| clock.tick(a.0) == clock.tick(b.0)) {
        let (tick, before, after) = (clock.tick(together[0].0), together[0].1, together[together.len() - 1].1);
        // A smaller step is the rounding of an exporter.
        let is_step = together.len() > 1 && before.gap(after) > *tolerance;
        if is_step && tick > baker.keys.ticks.last().map_or(0, |last| last + 1) {
            baker.go_to(tick - 1, before, first)?;
        }
        baker.go_to(tick, after, first)?;
        first += together.len();
    }
    Ok(baker.keys)
}

impl<T: Value> Baker<'_, T> {
    /// Adds a key, after as many others as it takes to follow the curve that leads to its key number `next`.
    fn go_to(&mut self, tick: u32, value: T, next: usize) -> Result<()> {
        if let Some((middle, on_curve)) = self.halfway_if_astray(tick, value, next) {
            self.budget.spend(1, 12)?;
            self.go_to(middle, on_curve, next)?;
            return self.go_to(tick, value, next);
        }
        self.keys.ticks.push(tick);
        self.keys.values.push(value);
        Ok(())
    }

    fn halfway_if_astray(&self, end: u32, to: T, next: usize) -> Option<(u32, T)> {
        let between = self.curve.between.as_ref()?;
        let (start, from) = (*self.keys.ticks.last()?, *self.keys.values.last()?);
        let span = Some(end - start).filter(|&span| span > 1)?;
        let at = |tick: f64| between(next.checked_sub(1)?, tick / self.clock.rate);
        let strays = |share: f32| {
            let on_curve = at(f64::from(start) + f64::from(share) * f64::from(span));
            on_curve.is_some_and(|on_curve| on_curve.gap(from.interpolate(to, share)) > self.tolerance)
        };
        if ![0.5, 0.2, 0.8].into_iter().any(strays) {
            return None;
        }
        let middle = start + span / 2;
        let on_frame = middle - middle % self.clock.ticks_per_frame;
        let middle = if on_frame > start { on_frame } else { middle };
        Some((middle, at(middle.into())?))
    }
}
