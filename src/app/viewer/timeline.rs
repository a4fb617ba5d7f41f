//! Playing, pausing, seeking, marking and choosing a clip.

use super::action::Step;
use crate::anim::Repeat;
use crate::app::playback::{Playback, TimeOptions};
use crate::scene::{Clip, ClipId};
use crate::view::Extent;

const FADE_SECONDS: f64 = 0.3;
/// Less than any two keys are apart.
const HAIR: f64 = 1e-3;
/// The share of a clip that a zoom without marks shows.
const FIRST_ZOOM: f64 = 0.1;

pub(crate) struct Timeline {
    pub playing: bool,
    /// Never negative; `reverse` has the sign.
    pub speed: f64,
    pub reverse: bool,
    /// Ticks a second, in place of the clip's.
    pub rate: Option<f64>,
    pub keys: Vec<f64>,
    mark_in: Option<u32>,
    mark_out: Option<u32>,
    /// The range, and looping or not.
    time: TimeOptions,
}

impl Timeline {
    pub(super) fn new(time: &TimeOptions, playback: &Playback) -> Self {
        Self {
            playing: true,
            speed: time.speed.abs(),
            reverse: time.speed < 0.0,
            rate: None,
            keys: playback.key_ticks(),
            mark_in: None,
            mark_out: None,
            time: time.clone(),
        }
    }

    pub fn loops(&self) -> bool {
        self.time.repeat == Repeat::Loop
    }

    fn repeat(&self, playback: &Playback) -> Repeat {
        if playback.ends_by_itself() { Repeat::Once } else { self.time.repeat }
    }

    /// How a movie of the current clip is timed.
    pub fn options(&self, playback: &Playback) -> TimeOptions {
        TimeOptions { speed: playback.player.speed(), moment: None, repeat: self.repeat(playback), ..self.time.clone() }
    }

    /// The ticks a second at which the current clip plays.
    pub fn ticks_per_second(&self, playback: &Playback) -> f64 {
        self.rate.unwrap_or_else(|| own_rate(playback))
    }

    /// The first and last tick between the marks. Where one is not set, the ruler's end stands in.
    pub fn marked(&self, playback: &Playback) -> Option<[u32; 2]> {
        let span = playback.player.span();
        self.mark_in.or(self.mark_out)?;
        let first = self.mark_in.unwrap_or(span.start.ceil() as u32);
        let last = self.mark_out.unwrap_or(span.end as u32);
        Some([first.min(last), first.max(last)])
    }

    pub fn is_zoomed(&self) -> bool {
        self.time.range.is_some()
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self, playback: &Playback) -> bool {
        self.is_running() && playback.player.is_moving()
    }

    fn is_running(&self) -> bool {
        self.playing && self.speed > 0.0
    }

    pub fn advance(&self, playback: &mut Playback, seconds: f64) {
        if self.is_moving(playback) {
            playback.player.advance(seconds);
        }
    }

    pub(super) fn apply(&mut self, step: Step, playback: &mut Playback) {
        let span = playback.player.span();
        let tick = playback.player.tick();
        // In a loop the last tick is the first again.
        let keys = &self.keys[..self.keys.partition_point(|&key| key < span.end || !self.loops())];
        let whole = |at: Option<f64>| at.unwrap_or(tick).clamp(span.start, span.end).round() as u32;
        match step {
            Step::PlayOrPause if playback.player.finished() => {
                playback.player.seek(0.0);
                self.playing = true;
            }
            Step::PlayOrPause if playback.player.clip().is_none() && !playback.clips.is_empty() => {
                self.playing = true;
                self.choose(Some(playback.clips[0]), playback);
            }
            Step::PlayOrPause => self.playing ^= true,
            Step::NextClip => {
                let mut later = playback.clips.iter().skip_while(|&&clip| Some(clip) != playback.player.clip());
                self.choose(later.nth(1).or(playback.clips.first()).copied(), playback);
            }
            Step::Clip(clip) => self.choose(Some(clip), playback),
            Step::RestPose if playback.style.look.studio => self.choose(None, playback),
            Step::RestPose => {}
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
            Step::Move(ticks) => {
                self.zoom(ticks.map(f64::from), playback);
                playback.player.seek(0.0);
                self.playing = true;
            }
            Step::Range(range) => self.zoom(range, playback),
            Step::ZoomInOrOut => {
                let marked = self.marked(playback).map(|marks| marks.map(f64::from));
                let reach = FIRST_ZOOM * span.end / 2.0;
                let range = match marked {
                    Some(marks) if marks != [span.start, span.end] && marks[0] < marks[1] => marks,
                    _ if self.is_zoomed() => [0.0, playback.clip_ticks()],
                    _ => [tick - reach, tick + reach],
                };
                self.zoom(range, playback);
            }
            Step::MarkIn(at) => {
                self.mark_in = Some(whole(at));
                self.mark_out.take_if(|last| *last < whole(at));
            }
            Step::MarkOut(at) => {
                self.mark_out = Some(whole(at));
                self.mark_in.take_if(|first| *first > whole(at));
            }
            Step::ClearMarks => self.clear_marks(),
        }
        // Half of a fade is a pose that no clip has.
        if !self.is_running() {
            playback.player.finish_fade();
        }
        self.tell(playback);
    }

    /// A range that reaches past an end of the clip slides back into it.
    fn zoom(&mut self, [first, last]: [f64; 2], playback: &mut Playback) {
        let Some(clip) = playback.player.clip() else { return };
        let ticks = playback.clip_ticks();
        let length = (last - first).max(1.0).min(ticks);
        let start = first.min(ticks - length).max(0.0);
        self.time.range = (length < ticks).then_some(start..start + length);
        let tick = playback.player.tick();
        playback.player.play(self.time.motion(clip));
        if playback.player.span().contains(&tick) {
            playback.player.seek_tick(tick);
        }
        self.keys = playback.key_ticks();
    }

    pub(super) fn clear_marks(&mut self) {
        self.mark_in = None;
        self.mark_out = None;
    }

    /// Gives the player this speed and repeat.
    fn tell(&self, playback: &mut Playback) {
        let speed = self.speed * self.ticks_per_second(playback) / own_rate(playback);
        playback.player.set_speed(if self.reverse { -speed } else { speed });
        playback.player.set_repeat(self.repeat(playback));
    }

    fn pause_at(&mut self, tick: Option<f64>, playback: &mut Playback) {
        let Some(tick) = tick else { return };
        let span = playback.player.span();
        playback.player.seek_tick(tick.min(if self.loops() { span.end - HAIR } else { span.end }).max(span.start));
        self.playing = false;
    }

    /// `None` is the rest pose.
    fn choose(&mut self, clip: Option<ClipId>, playback: &mut Playback) {
        if clip == playback.player.clip() {
            return;
        }
        self.time.range = None;
        self.clear_marks();
        match clip {
            Some(clip) => {
                playback.player.crossfade(self.time.motion(clip), FADE_SECONDS * playback.player.speed().abs());
            }
            None => playback.player.stop(),
        }
        self.keys = playback.key_ticks();
    }

    /// Begins another subject, keeping the user's speed and repeat.
    pub(super) fn start(&mut self, playback: &mut Playback, time: &TimeOptions) {
        self.time.range = time.range.clone();
        self.rate = None;
        self.keys = playback.key_ticks();
        self.clear_marks();
        self.tell(playback);
    }

    /// Brings a reloaded playback to the clip and moment of the old one, or with `shows_new` to a clip that is new.
    pub(super) fn resume(&mut self, playback: &mut Playback, old: &Playback, shows_new: bool) {
        let model = playback.model().clone();
        let before = old.model().clips();
        let is_new = |clip: &Clip| shows_new && before.iter().all(|other| other.name() != clip.name());
        let new = model.clips().iter().position(is_new).map(ClipId::new);
        let same = old.player.clip().and_then(|clip| {
            let name = before[clip.index()].name();
            let in_place = model.clips().get(clip.index()).is_some_and(|other| other.name() == name);
            if in_place { Some(clip) } else { model.clip(name).ok() }
        });
        if new.is_some() || same.is_none() {
            self.time.range = None;
            self.clear_marks();
        }
        match new.or(same) {
            Some(clip) if clip.index() > 0 || self.time.range.is_some() || playback.player.clip() != Some(clip) => {
                playback.player.play(self.time.motion(clip));
                playback.set_extent(Extent::of(&playback.player));
            }
            None if old.player.clip().is_none() && !before.is_empty() => playback.player.stop(),
            _ => {}
        }
        self.tell(playback);
        if new.is_none() && same.is_some() {
            playback.player.seek_tick(old.player.tick());
        }
        self.keys = playback.key_ticks();
    }
}

fn own_rate(playback: &Playback) -> f64 {
    playback.player.clip().map_or(1.0, |clip| playback.model().clips()[clip.index()].ticks_per_second())
}
