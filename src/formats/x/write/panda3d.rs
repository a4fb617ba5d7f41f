//! What Panda3D would get wrong in a file that Direct3D shows rightly.

use std::collections::{BTreeMap, BTreeSet};

use glam::Affine3A;

use crate::asset::repair::check_track_count;
use crate::asset::sample::{Interpolate, sample};
use crate::asset::{Asset, Channels, Clip, Frame, FrameId, IDENTITY, Keys, Label, Track, Transform};
use crate::asset::{affine, matrix_array};
use crate::diagnostic::{Error, Result, limits};
use crate::formats::x::engine::frame_rate;

/// In a key of each channel together.
const VALUES: usize = 10;

pub(super) fn prepare(asset: &mut Asset) -> Result<()> {
    frame_loose_meshes(asset);
    let moved = bind_pose(asset);
    let mut keyed: BTreeSet<FrameId> = moved.keys().copied().collect();
    // Without a clip, Panda3D ignores skins.
    if let (Some(&bone), []) = (asset.placements.iter().find_map(|placed| placed.bones.first()), &asset.clips[..]) {
        asset.clips.push(Clip { label: Label::named("Rest"), rate: 30.0, ..Clip::default() });
        keyed.insert(bone);
    }
    check_track_count(keyed.len().saturating_mul(asset.clips.len()))?;
    let mut values = 0_usize;
    for clip in &mut asset.clips {
        let own: BTreeSet<FrameId> = clip.tracks.iter().map(|track| track.frame).collect();
        clip.tracks.extend(keyed.difference(&own).map(|&frame| Track::new(frame, &Channels::default())));
        let rate = frame_rate(clip);
        // Panda3D finds the rate from the distance between keys, so a still pose needs two.
        let last = ((f64::from(clip.ticks) * rate / clip.rate).round() as u32).max(1);
        values = values.saturating_add((last as usize).saturating_mul(VALUES * clip.tracks.len()));
        if values > limits::JOINED_VALUES {
            return Err(Error::limit(limits::JOINED_VALUES, "key values, with a key on every frame for Panda3D"));
        }
        key_every_frame(clip, &asset.frames, rate, last);
    }
    for (frame, matrix) in moved {
        asset.frames[frame.index()].matrix = matrix_array(&matrix);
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

/// Panda3D binds a skin anew where its bones rest, which bends a vertex that several of them share. Returns the
/// matrices that frames need to rest as they were bound, where those differ from their own.
fn bind_pose(asset: &Asset) -> BTreeMap<FrameId, Affine3A> {
    let mut worlds = asset.rest_worlds();
    let mut bound: Vec<Option<Affine3A>> = vec![None; worlds.len()];
    for placement in &asset.placements {
        let offsets = asset.meshes[placement.mesh.index()].bones.iter().map(|bone| affine(&bone.offset));
        let bones: Vec<(usize, Affine3A)> = placement.bones.iter().map(|frame| frame.index()).zip(offsets).collect();
        let Some(&(anchor, offset)) = bones.iter().find(|bone| bound[bone.0].is_some()).or(bones.first()) else {
            continue;
        };
        let mesh_world = bound[anchor].unwrap_or(worlds[anchor]) * offset;
        for (frame, offset) in bones {
            bound[frame].get_or_insert(mesh_world * offset.inverse());
        }
    }
    let mut moved = BTreeMap::new();
    for (index, frame) in asset.frames.iter().enumerate() {
        let parent = frame.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.index()]);
        let mut local = affine(&frame.matrix);
        let needed = bound[index].map(|world| parent.inverse() * world).filter(Affine3A::is_finite);
        if let Some(needed) = needed.filter(|needed| !needed.abs_diff_eq(local, 1e-4)) {
            moved.insert(FrameId::new(index), needed);
            local = needed;
        }
        worlds[index] = parent * local;
    }
    moved
}

/// Panda3D ignores the times of keys, and takes the nth key of every list for the nth frame.
fn key_every_frame(clip: &mut Clip, frames: &[Frame], rate: f64, last: u32) {
    let step = clip.rate / rate;
    for track in &mut clip.tracks {
        let rest = Transform::decompose(&affine(&frames[track.frame.index()].matrix));
        let Channels { rotation, scale, position } = track.animation.channels();
        let channels = Channels {
            rotation: on_every_frame(&rotation, rest.rotation, step, last),
            scale: on_every_frame(&scale, rest.scale, step, last),
            position: on_every_frame(&position, rest.position, step, last),
        };
        *track = Track::new(track.frame, &channels);
    }
    clip.rate = rate;
    clip.ticks = last;
}

fn on_every_frame<T: Interpolate>(keys: &Keys<T>, rest: T, step: f64, last: u32) -> Keys<T> {
    let values = (0..=last).map(|frame| sample(keys, f64::from(frame) * step).unwrap_or(rest));
    Keys { ticks: (0..=last).collect(), values: values.collect() }
}
