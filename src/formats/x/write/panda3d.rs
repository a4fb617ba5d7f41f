//! What Panda3D would get wrong in a file that Direct3D shows rightly.

use crate::asset::sample::{Interpolate, sample};
use crate::asset::{Asset, Channels, Clip, Frame, FrameId, IDENTITY, Keys, Label, Track, Transform, affine};
use crate::diagnostic::{Error, Result, limits};

/// Above this, ticks are no frames.
const HIGHEST_FRAME_RATE: f64 = 120.0;
const USUAL_FRAME_RATE: f64 = 30.0;
/// In a key of each channel together.
const VALUES: usize = 10;

pub(super) fn prepare(asset: &mut Asset) -> Result<()> {
    frame_loose_meshes(asset);
    let values =
        asset.clips.iter().map(|clip| (frame_count(clip) as usize + 1).saturating_mul(VALUES * clip.tracks.len()));
    if values.fold(0, usize::saturating_add) > limits::JOINED_VALUES {
        return Err(Error::limit(limits::JOINED_VALUES, "key values, with a key on every frame for Panda3D"));
    }
    for clip in &mut asset.clips {
        key_every_frame(clip, &asset.frames);
    }
    Ok(())
}

/// In a file that has frames, Panda3D draws no mesh that is outside them.
fn frame_loose_meshes(asset: &mut Asset) {
    if asset.frames.is_empty() || asset.placements.iter().all(|placement| placement.frame.is_some()) {
        return;
    }
    let top = FrameId::new(asset.frames.len());
    asset.frames.push(Frame::new(Label::named("Meshes"), None, IDENTITY));
    for placement in &mut asset.placements {
        placement.frame.get_or_insert(top);
    }
}

fn frame_rate(clip: &Clip) -> f64 {
    if clip.rate <= HIGHEST_FRAME_RATE { clip.rate } else { USUAL_FRAME_RATE }
}

fn frame_count(clip: &Clip) -> u32 {
    (f64::from(clip.ticks) * frame_rate(clip) / clip.rate).round() as u32
}

/// Panda3D ignores the times of keys, and takes the nth key of every list for the nth frame.
fn key_every_frame(clip: &mut Clip, frames: &[Frame]) {
    let last = frame_count(clip);
    let step = clip.rate / frame_rate(clip);
    for track in &mut clip.tracks {
        let rest = Transform::decompose(&affine(&frames[track.frame.index()].matrix.value));
        let Channels { rotation, scale, position } = Channels::of(&track.animation.lists);
        let channels = Channels {
            rotation: on_every_frame(&rotation, rest.rotation, step, last),
            scale: on_every_frame(&scale, rest.scale, step, last),
            position: on_every_frame(&position, rest.position, step, last),
        };
        *track = Track::new(track.frame, &channels);
    }
    clip.rate = frame_rate(clip);
    clip.ticks = last;
}

fn on_every_frame<T: Interpolate>(keys: &Keys<T>, rest: T, step: f64, last: u32) -> Keys<T> {
    let values = (0..=last).map(|frame| sample(keys, f64::from(frame) * step).unwrap_or(rest));
    Keys { ticks: (0..=last).collect(), values: values.collect() }
}
