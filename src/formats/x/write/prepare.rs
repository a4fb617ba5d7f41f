//! Spells out what xplay takes as understood, so that Direct3D shows what xplay does.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use glam::Quat;

use super::{irrlicht, panda3d};
use crate::asset::repair::{check_limits, check_track_count, turn_inward_normals};
use crate::asset::sample::Interpolate;
use crate::asset::{Animation, Asset, Clip, Frame, FrameId, IDENTITY, KeyKind, Keys, Label};
use crate::asset::{SkinWeights, Track, affine, is_sheared, unit_rotation};
use crate::diagnostic::{Result, Warnings};
use crate::formats::x::engine::Engine;

/// D3DX blends rotations along a chord. Within this angle that strays from the arc by under a twentieth of a degree.
const WIDEST_TURN: f32 = 30.0_f32.to_radians();
/// Irrlicht takes the chord too, and leaves the result short, which shrinks the frame by 0.03% at this angle.
const WIDEST_TURN_IN_IRRLICHT: f32 = 4.0_f32.to_radians();

pub(super) fn prepare(asset: &mut Asset, engine: Option<Engine>, spell_out: bool) -> Result<()> {
    for mesh in asset.meshes.iter_mut().filter(|mesh| mesh.concave_face_count() > 0) {
        Arc::make_mut(mesh).cut_concave_faces();
    }
    bind_unweighted_vertices(asset);
    if spell_out {
        give_normals(asset);
        key_every_moved_frame(asset)?;
    }
    asset.add_back_faces();
    match engine {
        Some(Engine::Luanti) => irrlicht::prepare(asset),
        Some(Engine::Panda3d) => panda3d::prepare(asset)?,
        _ => {}
    }
    let widest_turn = if engine == Some(Engine::Luanti) { WIDEST_TURN_IN_IRRLICHT } else { WIDEST_TURN };
    for clip in &mut asset.clips {
        spell_out_keys(clip, &asset.frames, spell_out, widest_turn);
        hold_to_the_end(clip);
    }
    check_limits(asset)
}

/// Direct3D would collapse them to the origin. A mesh at the top level gets a frame to follow.
fn bind_unweighted_vertices(asset: &mut Asset) {
    let mut top = None;
    for placements in asset.placements.chunk_by_mut(|a, b| a.mesh == b.mesh) {
        let mesh = &mut asset.meshes[placements[0].mesh.index()];
        let vertices: Vec<u32> =
            (0..).zip(mesh.bone_counts()).filter(|vertex| vertex.1 == 0).map(|vertex| vertex.0).collect();
        if vertices.is_empty() {
            continue;
        }
        let weights = vec![1.0; vertices.len()];
        let bone =
            SkinWeights { label: Label::default(), bone: Default::default(), vertices, weights, offset: IDENTITY };
        Arc::make_mut(mesh).bones.push(bone);
        for placement in placements {
            let new_frame = || {
                asset.frames.push(Frame::new(Label::default(), None, IDENTITY));
                FrameId::new(asset.frames.len() - 1)
            };
            placement.bones.push(placement.frame.unwrap_or_else(|| *top.get_or_insert_with(new_frame)));
        }
    }
}

fn give_normals(asset: &mut Asset) {
    for mesh in asset.meshes.iter_mut().filter(|mesh| mesh.normals.is_none() && !mesh.faces.sizes.is_empty()) {
        let normals = mesh.complete_normals();
        Arc::make_mut(mesh).normals = Some(normals);
    }
    turn_inward_normals(asset, &mut Warnings::default());
}

/// An engine leaves a frame where the last clip had it, if the next has no track for it.
fn key_every_moved_frame(asset: &mut Asset) -> Result<()> {
    let mut moved: BTreeSet<FrameId> =
        asset.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.frame).collect();
    moved.retain(|frame| !is_sheared(&affine(&asset.frames[frame.index()].matrix), 1e-3));
    check_track_count(moved.len() * asset.clips.len())?;
    for clip in &mut asset.clips {
        let own: HashSet<FrameId> = clip.tracks.iter().map(|track| track.frame).collect();
        let resting = moved.iter().filter(|frame| !own.contains(frame));
        clip.tracks.extend(resting.map(|&frame| Track { frame, animation: Arc::default() }));
    }
    Ok(())
}

/// Direct3D takes a missing channel as the identity, so its rest value is keyed, unless that would lose a shear.
/// `in_full` keys every channel, and wide turns in steps.
fn spell_out_keys(clip: &mut Clip, frames: &[Frame], in_full: bool, widest_turn: f32) {
    let mut before: Option<(*const Animation, Arc<Animation>)> = None;
    for Track { frame, animation } in &mut clip.tracks {
        let original = Arc::as_ptr(animation);
        if let Some((_, done)) = before.as_ref().filter(|before| before.0 == original) {
            *animation = done.clone();
            continue;
        }
        let rest = &frames[frame.index()].matrix;
        let added = match in_full {
            _ if is_sheared(&affine(rest), 1e-3) => Animation::default(),
            true => animation.unkeyed_channels(rest),
            false => animation.missing_channels(rest),
        };
        let stepped = if in_full { in_steps(&animation.rotation, widest_turn) } else { None };
        if !added.is_empty() || stepped.is_some() {
            let animation = Arc::make_mut(animation);
            animation.append(added);
            if let Some(stepped) = stepped {
                animation.rotation = stepped;
            }
        }
        before = Some((original, animation.clone()));
    }
}

/// The rotation keys with more between those that lie far apart; `None` if none do.
fn in_steps(keys: &Keys<Quat>, widest_turn: f32) -> Option<Keys<Quat>> {
    let least_dot = (widest_turn / 2.0).cos();
    let pairs = || keys.values.array_windows().zip(keys.ticks.array_windows());
    if !pairs().any(|([from, to], [start, end])| end - start > 1 && from.dot(*to) < least_dot) {
        return None;
    }
    let mut stepped = Keys { ticks: vec![keys.ticks[0]], values: vec![keys.values[0]] };
    for (&[from_key, to_key], &[start, end]) in pairs() {
        let [from, to] = [from_key, to_key].map(unit_rotation);
        let steps = ((from.angle_between(to) / widest_turn).ceil() as u32).min(end - start);
        for step in 1..steps {
            let ticks = u64::from(end - start) * u64::from(step) / u64::from(steps);
            stepped.push(start + ticks as u32, from.interpolate(to, ticks as f32 / (end - start) as f32));
        }
        stepped.push(end, to_key);
    }
    Some(stepped)
}

/// A set is as long as its latest key. If that is too early, a key that holds keeps the clip's length.
fn hold_to_the_end(clip: &mut Clip) {
    fn hold<T: Copy>(keys: &mut Keys<T>, tick: u32) {
        if let Some(&last) = keys.values.last() {
            keys.push(tick, last);
        }
    }
    if clip.tracks.iter().any(|track| !track.animation.is_empty() && track.animation.latest_tick() == clip.ticks) {
        return;
    }
    let Some(first) = clip.tracks.first_mut().map(|track| Arc::make_mut(&mut track.animation)) else { return };
    match KeyKind::ALL.into_iter().find(|&kind| first.has(kind)) {
        Some(KeyKind::Rotation) => hold(&mut first.rotation, clip.ticks),
        Some(KeyKind::Scale) => hold(&mut first.scale, clip.ticks),
        Some(KeyKind::Position) => hold(&mut first.position, clip.ticks),
        Some(KeyKind::Matrix) | None => hold(&mut first.matrix, clip.ticks),
    }
}
