//! Playing, pausing, seeking and choosing a clip.

use super::action::Step;
use crate::anim::Repeat;
use crate::app::playback::{Playback, TimeOptions};
use crate::scene::ClipId;
use crate::view::Extent;

const FADE_SECONDS: f64 = 0.3;
/// Less than any two keys are apart.
const HAIR: f64 = 1e-3;

pub(crate) struct Timeline {
    pub playing: bool,
    /// Never negative; `reverse` has the sign.
    pub speed: f64,
    pub reverse: bool,
    /// Ticks a second, in place of the clip's.
    pub rate: Option<f64>,
    pub keys: Vec<f64>,
    /// The range, and looping or not.
    time: TimeOptions,
}

impl Timeline {
    pub fn new(time: &TimeOptions, playback: &Playback) -> Self {
        let (speed, reverse) = (time.speed.abs(), time.speed < 0.0);
        Self { playing: true, speed, reverse, rate: None, keys: playback.key_ticks(), time: time.clone() }
    }

    pub fn loops(&self) -> bool {
        self.time.repeat == Repeat::Loop
    }

    /// The ticks a second at which the current clip plays.
    pub fn ticks_per_second(&self, playback: &Playback) -> f64 {
        self.rate.unwrap_or_else(|| own_rate(playback))
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self, playback: &Playback) -> bool {
        self.playing && self.speed > 0.0 && playback.player.is_moving()
    }

    pub fn advance(&self, playback: &mut Playback, seconds: f64) {
        if self.is_moving(playback) {
            playback.player.advance(seconds);
        }
    }

    pub(super) fn apply(&mut self, step: Step, playback: &mut Playback) {
        let (span, tick) = (playback.player.span(), playback.player.tick());
        // In a loop the last tick is the first again.
        let keys = &self.keys[..self.keys.partition_point(|&key| key < span.end || !self.loops())];
        match step {
            Step::PlayOrPause if playback.player.finished() => {
                playback.player.seek(0.0);
                self.playing = true;
            }
            Step::PlayOrPause => self.playing ^= true,
            Step::NextClip => {
                let current = playback.clips.iter().position(|&clip| Some(clip) == playback.player.clip());
                if let Some(next) = current.map(|current| playback.clips[(current + 1) % playback.clips.len()]) {
                    self.choose(next, playback);
                }
            }
            Step::Clip(clip) => self.choose(clip, playback),
            Step::Seek(tick) => self.pause_at(Some(tick), playback),
            Step::Rewind => playback.player.seek(0.0),
            Step::NextKey => {
                self.pause_at(keys.iter().find(|&&key| key > tick + HAIR).or(keys.first()).copied(), playback)
            }
            Step::PreviousKey => {
                self.pause_at(keys.iter().rfind(|&&key| key < tick - HAIR).or(keys.last()).copied(), playback)
            }
            Step::Speed(speed) => self.speed = speed.max(0.0),
            Step::SpeedTimes(factor) => self.speed = (self.speed * factor).clamp(1.0 / 64.0, 64.0),
            Step::Reverse => self.reverse ^= true,
            Step::LoopOrOnce => self.time.repeat = if self.loops() { Repeat::Once } else { Repeat::Loop },
            Step::Rate(rate) => self.rate = rate.filter(|rate| rate.is_normal() && *rate > 0.0),
        }
        self.tell(playback);
    }

    /// Gives the player this speed and repeat.
    fn tell(&self, playback: &mut Playback) {
        let speed = self.speed * self.ticks_per_second(playback) / own_rate(playback);
        playback.player.set_speed(if self.reverse { -speed } else { speed });
        playback.player.set_repeat(self.time.repeat);
    }

    fn pause_at(&mut self, tick: Option<f64>, playback: &mut Playback) {
        let (Some(tick), Some(clip)) = (tick, playback.player.clip()) else { return };
        if playback.player.is_fading() {
            playback.player.play(self.time.motion(clip));
        }
        let span = playback.player.span();
        playback.player.seek_tick(tick.min(if self.loops() { span.end - HAIR } else { span.end }).max(span.start));
        self.playing = false;
    }

    /// The camera moves only if the new clip would leave the picture.
    fn choose(&mut self, clip: ClipId, playback: &mut Playback) {
        if playback.clips.len() < 2 {
            return;
        }
        self.time.range = None;
        let (motion, mut alone) = (self.time.motion(clip), playback.player.clone());
        alone.play(motion);
        if let Some(extent) = playback.extent.joined(&Extent::of(&alone)) {
            playback.set_extent(extent);
        }
        let fades = self.playing && self.speed > 0.0;
        playback.player.crossfade(motion, if fades { FADE_SECONDS * playback.player.speed().abs() } else { 0.0 });
        self.keys = playback.key_ticks();
    }

    /// Begins another subject, keeping the user's speed and repeat.
    pub(super) fn start(&mut self, playback: &mut Playback, time: &TimeOptions) {
        (self.time.range, self.rate, self.keys) = (time.range.clone(), None, playback.key_ticks());
        self.tell(playback);
    }

    /// Brings a reloaded playback to the clip and moment of the old one, or to the first clip that was just added.
    pub(super) fn resume(&mut self, playback: &mut Playback, old: &Playback) {
        let (model, before) = (playback.model().clone(), old.model());
        let added = model.added_clips().get(before.added_clips().len()..).unwrap_or_default();
        let new = model.clips().len() - added.iter().map(|added| added.clips()).sum::<usize>();
        let same = old.player.clip().and_then(|clip| model.clip(before.clips()[clip.index()].name()).ok());
        if let Some(clip) = model.clip_at(new).ok().or(same) {
            playback.player.play(self.time.motion(clip));
            playback.set_extent(Extent::of(&playback.player));
        }
        self.tell(playback);
        if added.is_empty() {
            playback.player.seek_tick(old.player.tick());
        }
        self.keys = playback.key_ticks();
    }
}

fn own_rate(playback: &Playback) -> f64 {
    playback.player.clip().map_or(1.0, |clip| playback.model().clips()[clip.index()].ticks_per_second())
}
