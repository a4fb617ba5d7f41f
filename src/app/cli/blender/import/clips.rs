//! Actions.

use super::nodes::Basis;
use crate::app::cli::blender::exchange::{self, Arrays, Identity, Property};
use crate::asset::{Clip, KeyKind};
use crate::diagnostic::Result;
use crate::formats::export::{NodeChannel, NodeCurve, Rig, takes};
use crate::scene::Model;

const CHANNELS: usize = 300_000;
/// Above this rate, ticks are no frames.
const HIGHEST_FRAME_RATE: f64 = 240.0;
const USUAL_FRAME_RATE: f64 = 30.0;

/// A frame of Blender is a tick, where the game counts in frames. Otherwise it is the step between the keys.
pub(super) fn frame_rate(clips: &[Clip]) -> f64 {
    let Some(first) = clips.first() else { return USUAL_FRAME_RATE };
    if let Some(rate) = first.frame_rate.into_iter().chain([first.rate]).find(|&rate| rate <= HIGHEST_FRAME_RATE) {
        return rate;
    }
    let tracks = clips.iter().filter(|clip| clip.rate == first.rate).flat_map(|clip| &clip.tracks);
    let ticks = tracks.flat_map(|track| KeyKind::ALL.map(|kind| track.animation.ticks(kind))).flatten();
    let step = ticks.fold(0, |step, &tick| common_divisor(step, tick));
    let has_keys_on_frames = |rate: &f64| (f64::from(step) * rate / first.rate).fract() == 0.0;
    let own = Some(first.rate / f64::from(step)).filter(|rate| (20.0..=120.0).contains(rate));
    own.or([USUAL_FRAME_RATE, 24.0, 25.0].into_iter().find(has_keys_on_frames)).unwrap_or(USUAL_FRAME_RATE)
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if a == 0 { b } else { common_divisor(b % a, a) }
}

pub(super) fn describe(
    model: &Model,
    rig: &Rig,
    bases: &[Basis],
    rate: f64,
    arrays: &mut Arrays,
) -> Result<Vec<exchange::Clip>> {
    let mut clips = Vec::new();
    for take in takes(model, rig, CHANNELS)? {
        let mut curves = Vec::new();
        for (node, motion) in take.channels() {
            let basis = &bases[node.index()];
            let (property, components) = match &take.motions[motion] {
                NodeChannel::Position(curve) => {
                    (Property::Location, components(curve, rate, |key| basis.location(key)))
                }
                NodeChannel::Rotation(curve) => {
                    (Property::Quaternion, components(curve, rate, |key| basis.rotation(key)))
                }
                NodeChannel::Scale(curve) => (Property::Scale, components(curve, rate, |key| basis.scale(key))),
            };
            for (index, keys) in components.into_iter().enumerate() {
                curves.push(exchange::FCurve { node: node.index(), property, index, keys: arrays.add(keys) });
            }
        }
        let identity = Identity::new(take.clip.name(), take.clip.name());
        let frames = on_frame(take.clip.seconds() * rate);
        clips.push(exchange::Clip { identity, rate, frames, curves, ..Default::default() });
    }
    Ok(clips)
}

fn on_frame(frame: f64) -> f64 {
    if (frame - frame.round()).abs() < 1e-6 { frame.round() } else { frame }
}

/// The frames and values of each.
fn components<T: Copy, const N: usize>(
    curve: &NodeCurve<T>,
    rate: f64,
    convert: impl Fn(T) -> [f32; N],
) -> Vec<Vec<[f32; 2]>> {
    let mut all = vec![Vec::with_capacity(curve.seconds.len()); N];
    for (&seconds, &value) in curve.seconds.iter().zip(&curve.values) {
        for (keys, component) in all.iter_mut().zip(convert(value)) {
            keys.push([on_frame(seconds * rate) as f32, component]);
        }
    }
    all
}
