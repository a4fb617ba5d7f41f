//! Plays motions over time, and blends them into a pose.

use std::ops::Range;

use super::mixer::{Join, Mixer};
use super::motion::{Motion, Playing, finite_or_zero};
use super::pose::Pose;
use super::prop::PropMotion;
use crate::anim::Repeat;
use crate::scene::{ClipId, FrameId, Model, affine};

/// A layer that [`Player::add_layer`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(u64);

/// A motion whose weight changes steadily.
#[derive(Clone, Debug)]
struct Fading {
    playing: Playing,
    weight: f64,
    /// Change of weight in a second.
    slope: f64,
}

impl Fading {
    fn fade_out(&mut self, seconds: f64) {
        self.slope = -self.weight / seconds;
    }

    /// Returns false once it has faded out.
    fn advance(&mut self, seconds: f64, speed: f64) -> bool {
        self.playing.advance(seconds, speed);
        self.weight = (self.weight + finite_or_zero(self.slope * (seconds * speed).abs())).clamp(0.0, 1.0);
        self.weight > 1e-9 || self.slope > 0.0
    }
}

/// Plays a model's clips. Calling [`advance`](Self::advance) and [`pose`](Self::pose) never allocates.
///
/// There is one current motion, which [`play`](Self::play) and [`crossfade`](Self::crossfade) change. Layers blend
/// with it by weight, and one-shots play over the result.
///
/// ```
/// use xplay::{Model, Player};
///
/// let knight = Model::load("data/knight.x")?;
/// let mut player = Player::new(&knight);
/// player.play(knight.clip("Idle")?);
/// player.crossfade(knight.clip("Walk")?, 0.25);
/// player.advance(1.0 / 60.0);
/// let hand = player.pose().world(knight.frame("R_Hand")?);
/// assert!(hand[13] > 0.0);
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    speed: f64,
    /// The current motion is last; those before it are fading out.
    base: Vec<Fading>,
    layers: Vec<(LayerId, Playing, f32)>,
    layers_made: u64,
    /// Each with the seconds in which it fades in and out.
    one_shots: Vec<(Fading, f64)>,
    /// One for each of the pose's attachments; `None` for a prop that rests.
    props: Vec<Option<PropMotion>>,
    mixer: Mixer,
    pose: Pose,
    stale: bool,
}

impl Player {
    /// A player that shows the rest pose.
    pub fn new(model: &Model) -> Self {
        Self {
            speed: 1.0,
            base: Vec::new(),
            layers: Vec::new(),
            layers_made: 0,
            one_shots: Vec::new(),
            props: Vec::new(),
            mixer: Mixer::new(model.frames().len()),
            pose: Pose::rest(model),
            stale: false,
        }
    }

    /// The model that it plays.
    pub fn model(&self) -> &Model {
        self.pose.model()
    }

    fn start(&mut self, motion: Motion) -> Playing {
        self.stale = true;
        Playing::new(self.pose.model(), motion, self.speed)
    }

    /// Cuts to `motion`, from its start, and ends any fade or one-shot.
    pub fn play(&mut self, motion: impl Into<Motion>) {
        self.stop();
        self.crossfade(motion, 0.0);
    }

    /// Ends the current motion and any fade or one-shot. Layers go on.
    pub fn stop(&mut self) {
        self.base.clear();
        self.one_shots.clear();
        self.stale = true;
    }

    /// Fades to `motion` over `seconds` of playing, from whatever is showing, even another fade.
    pub fn crossfade(&mut self, motion: impl Into<Motion>, seconds: f64) {
        let playing = self.start(motion.into());
        if seconds.is_normal() && seconds > 0.0 {
            for earlier in &mut self.base {
                earlier.fade_out(seconds);
            }
            self.base.push(Fading { playing, weight: 0.0, slope: 1.0 / seconds });
        } else {
            self.base.clear();
            self.base.push(Fading { playing, weight: 1.0, slope: 0.0 });
        }
    }

    /// Plays `motion` once over everything else, fading in and out within its length. Frames that it has no keys for
    /// go on as they were. An earlier one-shot fades out as this one fades in.
    pub fn one_shot(&mut self, motion: impl Into<Motion>, fade_seconds: f64) {
        let playing = self.start(motion.into().once());
        if fade_seconds.is_normal() && fade_seconds > 0.0 {
            for (earlier, _) in &mut self.one_shots {
                earlier.fade_out(fade_seconds);
            }
        } else {
            self.one_shots.clear();
        }
        self.one_shots.push((Fading { playing, weight: 1.0, slope: 0.0 }, finite_or_zero(fade_seconds)));
    }

    /// Whether a one-shot has yet to end.
    pub fn in_one_shot(&self) -> bool {
        !self.one_shots.is_empty()
    }

    /// Adds a motion that blends with the current one, whose weight is 1, and with other layers.
    ///
    /// Each channel of each frame is the weighted mean of the motions that have keys for it. Where their weights sum
    /// to less than 1, the rest pose makes up the difference.
    pub fn add_layer(&mut self, motion: impl Into<Motion>, weight: f32) -> LayerId {
        let (id, playing) = (LayerId(self.layers_made), self.start(motion.into()));
        self.layers_made += 1;
        self.layers.push((id, playing, 0.0));
        self.set_weight(id, weight);
        id
    }

    /// Changes a layer's weight. A layer that was removed is ignored.
    pub fn set_weight(&mut self, layer: LayerId, weight: f32) {
        if let Some((.., current)) = self.layers.iter_mut().find(|(id, ..)| *id == layer) {
            *current = finite_or_zero(weight.into()) as f32;
            self.stale = true;
        }
    }

    /// Removes a layer.
    pub fn remove_layer(&mut self, layer: LayerId) {
        self.layers.retain(|(id, ..)| *id != layer);
        self.stale = true;
    }

    /// The multiplier of time.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the multiplier of time: 0 freezes, and below 0 runs backwards.
    pub fn set_speed(&mut self, speed: f64) {
        let speed = finite_or_zero(speed);
        self.speed = speed;
        for playing in self.lasting() {
            playing.turn(speed);
        }
        for (shot, _) in &mut self.one_shots {
            shot.playing.turn(speed);
        }
    }

    /// Makes the current motion and the layers loop or play once, from where they are.
    pub fn set_repeat(&mut self, repeat: Repeat) {
        for playing in self.lasting() {
            playing.motion.repeat = repeat;
        }
    }

    /// Every motion but the one-shots, about to be changed.
    fn lasting(&mut self) -> impl Iterator<Item = &mut Playing> {
        self.stale = true;
        self.base.iter_mut().map(|fading| &mut fading.playing).chain(self.layers.iter_mut().map(|layer| &mut layer.1))
    }

    /// Lets `seconds` pass.
    pub fn advance(&mut self, seconds: f64) {
        let (seconds, speed) = (finite_or_zero(seconds), self.speed);
        self.base.retain_mut(|fading| fading.advance(seconds, speed));
        for (_, playing, _) in &mut self.layers {
            playing.advance(seconds, speed);
        }
        for prop in self.props.iter_mut().flatten() {
            prop.playing.advance(seconds, speed);
        }
        self.one_shots.retain_mut(|(shot, _)| shot.advance(seconds, speed) && !shot.playing.finished(speed));
        self.stale = true;
    }

    /// Moves the current motion and the layers to where they are after `seconds` of playing at the present speed.
    pub fn seek(&mut self, seconds: f64) {
        let speed = self.speed;
        for playing in self.lasting() {
            playing.seek(seconds, speed);
        }
        for prop in self.props.iter_mut().flatten() {
            prop.playing.seek(seconds, speed);
        }
    }

    /// Moves the current motion and the layers to a tick of their clips, wrapped or held as each plays.
    pub fn seek_tick(&mut self, tick: f64) {
        for playing in self.lasting() {
            playing.seek_tick(tick);
        }
        let Some(clip) = self.clip() else { return };
        let seconds = tick / self.model().clips()[clip.index()].ticks_per_second();
        for prop in self.props.iter_mut().flatten() {
            prop.playing.seek(seconds, 1.0);
        }
    }

    /// The clip of the current motion.
    pub fn clip(&self) -> Option<ClipId> {
        self.base.last().map(|current| current.playing.motion.clip)
    }

    /// The tick of its clip at which the current motion stands; 0 if there is none.
    pub fn tick(&self) -> f64 {
        self.base.last().map_or(0.0, |current| current.playing.tick())
    }

    /// The ticks of its clip that the current motion plays.
    pub(crate) fn span(&self) -> Range<f64> {
        self.base.last().map_or(0.0..0.0, |current| current.playing.span())
    }

    /// The length in seconds of the current motion, at a speed of 1.
    pub(crate) fn seconds(&self) -> f64 {
        let span = self.span();
        self.clip().map_or(0.0, |clip| (span.end - span.start) / self.model().clips()[clip.index()].ticks_per_second())
    }

    /// Whether the current motion plays once and has reached its end.
    pub fn finished(&self) -> bool {
        self.base.last().is_some_and(|current| current.playing.finished(self.speed))
    }

    /// Whether any motion has further to go, at a speed other than 0.
    pub(crate) fn is_moving(&self) -> bool {
        let mut lasting =
            self.base.iter().map(|fading| &fading.playing).chain(self.layers.iter().map(|layer| &layer.1));
        self.is_fading()
            || self.in_one_shot()
            || self.props.iter().any(Option::is_some)
            || lasting.any(|playing| !playing.span().is_empty() && !playing.finished(self.speed))
    }

    /// Whether a crossfade is under way.
    pub fn is_fading(&self) -> bool {
        self.base.len() > 1 || self.base.last().is_some_and(|current| current.weight < 1.0 - 1e-9)
    }

    /// Ends a crossfade at once, with the current motion where it is.
    pub(crate) fn finish_fade(&mut self) {
        if let Some(Fading { playing, .. }) = self.base.pop() {
            self.base.clear();
            self.base.push(Fading { playing, weight: 1.0, slope: 0.0 });
            self.stale = true;
        }
    }

    /// Places the whole model in the world.
    pub fn set_world(&mut self, matrix: [f32; 16]) {
        self.pose.placement = affine(&matrix);
        self.stale = true;
    }

    /// Carries `prop` on `bone`. It loops its own first clip, if it has one, and counts in the pose's bounds, picking
    /// and pictures.
    pub fn attach(&mut self, prop: &Model, bone: FrameId) {
        assert!(bone.index() < self.model().frames().len(), "{bone:?} is not a frame of this model");
        self.pose.attachments.push((bone, Pose::rest(prop)));
        self.props.push(PropMotion::of(prop, self.speed));
        self.stale = true;
    }

    /// Drops whatever `bone` carries.
    pub fn detach(&mut self, bone: FrameId) {
        while let Some(index) = self.pose.attachments.iter().position(|(carrier, _)| *carrier == bone) {
            self.pose.attachments.remove(index);
            self.props.remove(index);
        }
    }

    /// The pose at the current moment. It is computed once for each change.
    pub fn pose(&mut self) -> &Pose {
        if std::mem::take(&mut self.stale) {
            let model = self.pose.model().clone();
            self.mixer.clear();
            let mut add = |playing: &Playing, weight, join| {
                self.mixer.add(
                    model.frames(),
                    &model.clips()[playing.motion.clip.index()],
                    playing.tick(),
                    weight,
                    join,
                );
            };
            for fading in &self.base {
                add(&fading.playing, fading.weight as f32, Join::Beside);
            }
            for (_, playing, weight) in &self.layers {
                add(playing, *weight, Join::Beside);
            }
            for (shot, fade) in &self.one_shots {
                add(&shot.playing, shot.playing.envelope(*fade) * shot.weight as f32, Join::Over);
            }
            self.pose.update(self.mixer.locals(model.frames()));
            for (motion, (_, prop)) in self.props.iter_mut().zip(&mut self.pose.attachments) {
                if let Some(motion) = motion {
                    motion.apply(prop);
                }
            }
        }
        &self.pose
    }

    /// As [`pose`](Self::pose), for [`Pose::set_locals`]. What is set lasts until the player next changes.
    pub fn pose_mut(&mut self) -> &mut Pose {
        self.pose();
        &mut self.pose
    }
}
