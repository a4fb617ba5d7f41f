//! A clip, or part of one, and how far it has played.

use std::ops::Range;

use crate::anim::Repeat;
use crate::scene::{ClipId, Model};

/// A clip and the way to play it. A plain [`ClipId`] converts to one that loops.
///
/// ```
/// # let model = xplay::Model::load("data/knight.x")?;
/// let wind_up = xplay::Motion::new(model.clip("Attack")?).ticks(0.0..12.0).once();
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    pub(crate) clip: ClipId,
    pub(crate) repeat: Repeat,
    range: Option<(f64, f64)>,
    speed: f64,
}

impl Motion {
    /// The whole clip, looping.
    pub fn new(clip: ClipId) -> Self {
        Self { clip, repeat: Repeat::Loop, range: None, speed: 1.0 }
    }

    /// Plays once and holds the last pose.
    pub fn once(self) -> Self {
        self.repeat(Repeat::Once)
    }

    /// Loops or plays once.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Plays only these ticks, as if they were a clip. The range is cut to the clip.
    pub fn ticks(self, range: Range<f64>) -> Self {
        Self { range: Some((range.start, range.end)), ..self }
    }

    /// Multiplies the player's speed for this motion. Below 0 it runs backwards.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: finite_or_zero(speed), ..self }
    }
}

impl From<ClipId> for Motion {
    fn from(clip: ClipId) -> Self {
        Self::new(clip)
    }
}

pub(super) fn finite_or_zero(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// A motion under way. Methods that take `speed` mean the player's.
#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub motion: Motion,
    start: f64,
    length: f64,
    /// Ticks a second at a player's speed of 1.
    rate: f64,
    /// Ticks from `start`.
    position: f64,
    /// Nothing has played yet, so a change of direction changes the end from which it starts.
    fresh: bool,
}

impl Playing {
    pub fn new(model: &Model, motion: Motion, speed: f64) -> Self {
        let clip = &model.clips()[motion.clip.index()];
        let (start, end) = motion.range.unwrap_or((0.0, clip.ticks()));
        let start = start.max(0.0).min(clip.ticks());
        let length = end.min(clip.ticks()).max(start) - start;
        let rate = clip.ticks_per_second() * motion.speed;
        let mut playing = Self { motion, start, length, rate, position: 0.0, fresh: true };
        playing.turn(speed);
        playing
    }

    pub fn tick(&self) -> f64 {
        self.start + self.position
    }

    pub fn span(&self) -> Range<f64> {
        self.start..self.start + self.length
    }

    /// Tells it of a change of speed.
    pub fn turn(&mut self, speed: f64) {
        if self.fresh {
            self.position = self.motion.repeat.after(0.0, speed * self.rate < 0.0, self.length);
        }
    }

    pub fn advance(&mut self, seconds: f64, speed: f64) {
        if seconds * speed != 0.0 {
            self.move_to(self.position + seconds * speed * self.rate);
        }
    }

    pub fn seek(&mut self, seconds: f64, speed: f64) {
        self.position = self.motion.repeat.after(seconds * speed * self.rate, speed * self.rate < 0.0, self.length);
        self.fresh = seconds == 0.0;
    }

    pub fn seek_tick(&mut self, tick: f64) {
        self.move_to(tick - self.start);
    }

    fn move_to(&mut self, position: f64) {
        self.position = self.motion.repeat.confine(position, self.length);
        self.fresh = false;
    }

    pub fn finished(&self, speed: f64) -> bool {
        let end = if speed * self.rate < 0.0 { 0.0 } else { self.length };
        self.motion.repeat == Repeat::Once && self.position == end
    }

    /// Rises from 0 to 1 over the first `fade` seconds, and falls over the last. A short motion has shorter fades.
    pub fn envelope(&self, fade: f64) -> f32 {
        let fade = (fade * self.rate.abs()).min(self.length / 2.0);
        let from_an_end = self.position.min(self.length - self.position);
        if from_an_end >= fade { 1.0 } else { (from_an_end / fade) as f32 }
    }
}
