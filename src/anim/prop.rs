//! A prop's own clip, which loops while the prop is carried.

use super::mixer::{Join, Mixer};
use super::motion::{Motion, Playing};
use super::pose::Pose;
use crate::scene::Model;

#[derive(Clone, Debug)]
pub(super) struct PropMotion {
    pub playing: Playing,
    mixer: Mixer,
}

impl PropMotion {
    /// `None` if the prop's first clip has no length, or there is none.
    pub fn of(prop: &Model, speed: f64) -> Option<Self> {
        let playing = Playing::new(prop, Motion::new(prop.clip_at(0).ok()?), speed);
        (!playing.span().is_empty()).then(|| Self { playing, mixer: Mixer::new(prop.frames().len()) })
    }

    pub fn apply(&mut self, pose: &mut Pose) {
        let model = pose.model().clone();
        let clip = &model.clips()[self.playing.motion.clip.index()];
        self.mixer.clear();
        self.mixer.add(model.frames(), clip, self.playing.tick(), 1.0, Join::Beside);
        pose.update(self.mixer.locals(model.frames()));
    }
}
