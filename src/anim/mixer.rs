//! Blends clips into one local matrix for each frame. Weights are totalled for each frame and channel.

use glam::{Affine3A, Quat, Vec3};

use crate::asset::sample::{Interpolate, Sampler};
use crate::scene::{Clip, Frame};

/// The mean of the values that were mixed in, and their total weight.
#[derive(Clone, Copy, Debug, Default)]
struct Mean<T> {
    value: T,
    weight: f32,
}

/// How a clip joins what is there already.
#[derive(Clone, Copy)]
pub(super) enum Join {
    /// As one more term of the mean.
    Beside,
    /// By fading from what is there to the clip.
    Over,
}

impl<T: Interpolate> Mean<T> {
    #[inline(always)]
    fn add(&mut self, value: Option<T>, weight: f32, join: Join, rest: T) {
        let Some(value) = value else { return };
        *self = match join {
            Join::Beside if self.weight == 0.0 => Self { value, weight },
            Join::Beside => {
                let total = self.weight + weight;
                Self { value: self.value.interpolate(value, weight / total), weight: total }
            }
            Join::Over => Self { value: self.settled(rest).interpolate(value, weight), weight: 1.0 },
        };
    }

    /// The rest value makes up what the weights lack of 1.
    #[inline]
    fn settled(&self, rest: T) -> T {
        match self.weight {
            0.0 => rest,
            1.0.. => self.value,
            weight => rest.interpolate(self.value, weight),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mix {
    rotation: Mean<Quat>,
    scale: Mean<Vec3>,
    position: Mean<Vec3>,
}

#[derive(Clone, Debug)]
pub(super) struct Mixer(Vec<Mix>);

impl Mixer {
    pub fn new(frames: usize) -> Self {
        Self(vec![Mix::default(); frames])
    }

    pub fn clear(&mut self) {
        self.0.fill(Mix::default());
    }

    pub fn add(&mut self, frames: &[Frame], clip: &Clip, tick: f64, weight: f32, join: Join) {
        if weight <= 0.0 {
            return;
        }
        let mut sampler = Sampler::at(tick);
        for track in &clip.tracks {
            let (mix, rest) = (&mut self.0[track.frame.index()], &frames[track.frame.index()].rest);
            mix.rotation.add(sampler.sample(&track.channels.rotation), weight, join, rest.rotation);
            mix.scale.add(sampler.sample(&track.channels.scale), weight, join, rest.scale);
            mix.position.add(sampler.sample(&track.channels.position), weight, join, rest.position);
        }
    }

    /// A frame whose rotation and scale nothing moves keeps those of its matrix exactly, shear included.
    pub fn locals(&self, frames: &[Frame]) -> impl Iterator<Item = Affine3A> {
        self.0.iter().zip(frames).map(|(mix, Frame { matrix, rest, .. })| {
            let position = mix.position.settled(rest.position);
            if mix.rotation.weight == 0.0 && mix.scale.weight == 0.0 {
                return Affine3A { matrix3: matrix.matrix3, translation: position.into() };
            }
            let (scale, rotation) = (mix.scale.settled(rest.scale), mix.rotation.settled(rest.rotation));
            Affine3A::from_scale_rotation_translation(scale, rotation, position)
        })
    }
}
