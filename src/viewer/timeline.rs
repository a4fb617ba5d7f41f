//! Playing, pausing, seeking and choosing a clip.

use super::action::Step;
use crate::clock::Repeat;
use crate::scene::ClipId;
use crate::show::{Playback, Show};
use crate::stage::Extent;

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
    playback: Playback,
}

impl Timeline {
    pub fn new(playback: &Playback, show: &Show) -> Self {
        let (speed, reverse) = (playback.speed.abs(), playback.speed < 0.0);
        Self { playing: true, speed, reverse, rate: None, keys: show.key_ticks(), playback: playback.clone() }
    }

    pub fn loops(&self) -> bool {
        self.playback.repeat == Repeat::Loop
    }

    /// The ticks a second at which the current clip plays.
    pub fn ticks_per_second(&self, show: &Show) -> f64 {
        self.rate.unwrap_or_else(|| own_rate(show))
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self, show: &Show) -> bool {
        self.playing && self.speed > 0.0 && show.player.is_moving()
    }

    pub fn advance(&self, show: &mut Show, seconds: f64) {
        if self.is_moving(show) {
            show.player.advance(seconds);
        }
    }

    pub(super) fn apply(&mut self, step: Step, show: &mut Show) {
        let (span, tick) = (show.player.span(), show.player.tick());
        // In a loop the last tick is the first again.
        let keys = &self.keys[..self.keys.partition_point(|&key| key < span.end || !self.loops())];
        match step {
            Step::PlayOrPause if show.player.finished() => {
                show.player.seek(0.0);
                self.playing = true;
            }
            Step::PlayOrPause => self.playing ^= true,
            Step::NextClip => {
                let current = show.clips.iter().position(|&clip| Some(clip) == show.player.clip());
                if let Some(next) = current.map(|current| show.clips[(current + 1) % show.clips.len()]) {
                    self.choose(next, show);
                }
            }
            Step::Clip(clip) => self.choose(clip, show),
            Step::Seek(tick) => self.pause_at(Some(tick), show),
            Step::Rewind => show.player.seek(0.0),
            Step::NextKey => self.pause_at(keys.iter().find(|&&key| key > tick + HAIR).or(keys.first()).copied(), show),
            Step::PreviousKey => {
                self.pause_at(keys.iter().rfind(|&&key| key < tick - HAIR).or(keys.last()).copied(), show)
            }
            Step::Speed(speed) => self.speed = speed.max(0.0),
            Step::SpeedTimes(factor) => self.speed = (self.speed * factor).clamp(1.0 / 64.0, 64.0),
            Step::Reverse => self.reverse ^= true,
            Step::LoopOrOnce => self.playback.repeat = if self.loops() { Repeat::Once } else { Repeat::Loop },
            Step::Rate(rate) => self.rate = rate.filter(|rate| rate.is_normal() && *rate > 0.0),
        }
        self.tell(show);
    }

    /// Gives the player this speed and repeat.
    fn tell(&self, show: &mut Show) {
        let speed = self.speed * self.ticks_per_second(show) / own_rate(show);
        show.player.set_speed(if self.reverse { -speed } else { speed });
        show.player.set_repeat(self.playback.repeat);
    }

    fn pause_at(&mut self, tick: Option<f64>, show: &mut Show) {
        let (Some(tick), Some(clip)) = (tick, show.player.clip()) else { return };
        if show.player.is_fading() {
            show.player.play(self.playback.motion(clip));
        }
        let span = show.player.span();
        show.player.seek_tick(tick.min(if self.loops() { span.end - HAIR } else { span.end }).max(span.start));
        self.playing = false;
    }

    /// The camera moves only if the new clip would leave the picture.
    fn choose(&mut self, clip: ClipId, show: &mut Show) {
        if show.clips.len() < 2 {
            return;
        }
        self.playback.range = None;
        let (motion, mut alone) = (self.playback.motion(clip), show.player.clone());
        alone.play(motion);
        if let Some(extent) = show.extent.joined(&Extent::of(&alone)) {
            show.set_extent(extent);
        }
        let fades = self.playing && self.speed > 0.0;
        show.player.crossfade(motion, if fades { FADE_SECONDS * show.player.speed().abs() } else { 0.0 });
        self.keys = show.key_ticks();
    }

    /// Begins another subject, keeping the user's speed and repeat.
    pub(super) fn start(&mut self, show: &mut Show, playback: &Playback) {
        (self.playback.range, self.rate, self.keys) = (playback.range.clone(), None, show.key_ticks());
        self.tell(show);
    }

    /// Brings a reloaded show to the clip and moment of the old one, or to the first clip that was just added.
    pub(super) fn resume(&mut self, show: &mut Show, old: &Show) {
        let (model, before) = (show.model().clone(), old.model());
        let added = model.added_clips().get(before.added_clips().len()..).unwrap_or_default();
        let new = model.clips().len() - added.iter().map(|added| added.clips()).sum::<usize>();
        let same = old.player.clip().and_then(|clip| model.clip(before.clips()[clip.index()].name()).ok());
        if let Some(clip) = model.clip_at(new).ok().or(same) {
            show.player.play(self.playback.motion(clip));
            show.set_extent(Extent::of(&show.player));
        }
        self.tell(show);
        if added.is_empty() {
            show.player.seek_tick(old.player.tick());
        }
        self.keys = show.key_ticks();
    }
}

fn own_rate(show: &Show) -> f64 {
    show.player.clip().map_or(1.0, |clip| show.model().clips()[clip.index()].ticks_per_second())
}
