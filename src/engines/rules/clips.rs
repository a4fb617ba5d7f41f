//! Rules for clips and their keys.

use std::collections::BTreeSet;

use glam::Quat;

use crate::asset::edit::join::join_in_frames;
use crate::asset::edit::{flatten, resample};
use crate::asset::sample::{Interpolate, sample};
use crate::asset::{Animation, Asset, Channels, Clip, FrameId, KeyKind, Keys, Label, Track, Transform};
use crate::asset::{IDENTITY, affine, is_sheared, unit_rotation};
use crate::diagnostic::{Error, Result, counted, quoted};
use crate::engines::rule::{Draft, File, Rule, fault_if, of_first};

/// In a rotation key, with its tick.
const NUMBERS_IN_A_TURN: usize = 5;
/// In a key of each channel, with their ticks.
const NUMBERS_IN_A_POSE: usize = 13;

fn clips_with(asset: &Asset, is_faulty: impl Fn(&Animation) -> bool) -> impl Iterator<Item = String> {
    let has_fault = move |clip: &&Clip| clip.tracks.iter().any(|track| is_faulty(&track.animation));
    asset.clips.iter().filter(has_fault).map(|clip| quoted(&clip.label.name))
}

/// The model is one pose, in plain meshes.
pub(in crate::engines) struct NoAnimation;

impl Rule for NoAnimation {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let clips = counted(asset.clips.len(), "clip", "clips");
        fault_if(!asset.clips.is_empty(), || format!("plays no animation, and the model has {clips}"))
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        draft.lose(draft.asset.clips.len(), || {
            "plays no animation; the rest pose is written, and --clip with --time chooses another".into()
        });
        flatten(draft.asset)
    }
}

pub(in crate::engines) struct OneTimeline;

impl Rule for OneTimeline {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let clips = asset.clips.len();
        fault_if(clips > 1, || format!("plays one timeline, and there are {clips} clips"))
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        join_in_frames(draft.asset)
    }
}

/// All clips have the rate that the game's own have, and the file states it.
pub(in crate::engines) struct OneRate(pub f64);

impl Rule for OneRate {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let rates_differ = asset.clips.array_windows().any(|[a, b]| a.rate != b.rate);
        fault_if(rates_differ, || "plays all clips at the last rate, and their rates differ".into())
    }

    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        asset.x_mut().unstated_rate = None;
        let is_joined = !asset.timeline().is_empty();
        for clip in asset.clips.iter_mut().filter(|clip| clip.rate != self.0 && !is_joined) {
            if f64::from(clip.ticks) * self.0 / clip.rate > f64::from(i32::MAX) {
                return Err(Error::limit(i32::MAX, &format!("ticks in clip {}", quoted(&clip.label.name))));
            }
            resample(clip, self.0);
        }
        Ok(())
    }
}

/// An engine leaves a frame where the last clip had it, and takes a missing channel as the identity. So every clip keys
/// all channels of each frame that any clip moves, unless keys would lose that frame's shear.
pub(in crate::engines) struct EveryKey;

impl Rule for EveryKey {
    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let tracks = || asset.clips.iter().flat_map(|clip| &clip.tracks);
        let mut moved: BTreeSet<FrameId> = tracks().map(|track| track.frame).collect();
        moved.retain(|frame| !is_sheared(&affine(&asset.frames[frame.index()].matrix), 1e-3));
        let added = moved.len().saturating_mul(asset.clips.len()).saturating_sub(tracks().count());
        options.budget.spend(added, Track::COST)?;
        for clip in &mut asset.clips {
            clip.give_tracks(moved.iter().copied());
        }
        asset.add_keys(|animation, rest| match is_sheared(&affine(rest), 1e-3) {
            true => Animation::default(),
            false => animation.unkeyed_channels(rest),
        });
        Ok(())
    }
}

/// Each track has scale, rotation and position keys, whatever that costs.
pub(in crate::engines) struct ThreeChannels;

impl Rule for ThreeChannels {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let lacks_channel = |keys: &Animation| !keys.unkeyed_channels(&IDENTITY).is_empty();
        of_first(clips_with(asset, lacks_channel), |clip| {
            format!("needs scale, rotation and position keys in each track, and clip {clip} lacks some")
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        draft.asset.add_keys(Animation::unkeyed_channels);
        Ok(())
    }
}

pub(in crate::engines) struct NoMatrixKeys {
    harm: &'static str,
}

impl NoMatrixKeys {
    pub const UNSCALED: Self = Self { harm: "loses the scale in" };
    pub const UNREAD: Self = Self { harm: "does not read" };
}

impl Rule for NoMatrixKeys {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(clips_with(asset, |keys| keys.has(KeyKind::Matrix)), |clip| {
            format!("{} matrix keys, and clip {clip} has such keys", self.harm)
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        for clip in &mut draft.asset.clips {
            clip.change_animations(|keys| match keys.has(KeyKind::Matrix) {
                true => Animation { label: keys.label.clone(), ..keys.channels().into() },
                false => keys.clone(),
            });
        }
        Ok(())
    }
}

/// An engine that blends rotations along the chord needs keys that lie close. The angles are in degrees.
pub(in crate::engines) struct SmallTurns {
    step: f32,
    /// Past this the error can be seen.
    faulty: f32,
}

impl SmallTurns {
    /// The chord strays from the arc by a thirtieth of a degree, and by a quarter.
    pub const FOR_D3DX: Self = Self { step: 30.0, faulty: 60.0 };
    /// Irrlicht also leaves the result short, which shrinks the frame by 0.03%, and by 0.8%.
    pub const FOR_IRRLICHT: Self = Self { step: 4.0, faulty: 20.0 };
}

/// For each two neighbouring keys, how many steps of at most `degrees` lead from one to the other, as far as there
/// are ticks for them.
fn steps(keys: &Keys<Quat>, degrees: f32) -> impl Iterator<Item = u32> {
    keys.values.array_windows().zip(keys.ticks.array_windows()).map(move |(&[from, to], &[start, end])| {
        let angle = if end - start > 1 { unit_rotation(from).angle_between(unit_rotation(to)) } else { 0.0 };
        ((angle.to_degrees() / degrees).ceil() as u32).clamp(1, (end - start).max(1))
    })
}

fn in_steps(keys: &Keys<Quat>, degrees: f32) -> Keys<Quat> {
    let mut stepped = Keys::default();
    let steps = steps(keys, degrees).chain([1]);
    for (index, steps) in steps.take(keys.ticks.len()).enumerate() {
        let (start, from) = (keys.ticks[index], keys.values[index]);
        stepped.push(start, from);
        for step in 1..steps {
            let span = keys.ticks[index + 1] - start;
            let ticks = u64::from(span) * u64::from(step) / u64::from(steps);
            let between =
                unit_rotation(from).interpolate(unit_rotation(keys.values[index + 1]), ticks as f32 / span as f32);
            stepped.push(start + ticks as u32, between);
        }
    }
    stepped
}

impl Rule for SmallTurns {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(clips_with(asset, |keys| steps(&keys.rotation, self.faulty).any(|steps| steps > 1)), |clip| {
            format!("blends a turn of over {}° between two keys badly, and clip {clip} has one", self.faulty)
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let mut added_to_clips = Vec::new();
        for clip in &asset.clips {
            let mut added = 0;
            for shared in clip.tracks.chunk_by(Track::shares_keys_with) {
                let own: usize = steps(&shared[0].animation.rotation, self.step).map(|steps| steps as usize - 1).sum();
                options.budget.spend(own, NUMBERS_IN_A_TURN * shared.len())?;
                added += own;
            }
            added_to_clips.push(added);
        }
        for (clip, _) in asset.clips.iter_mut().zip(added_to_clips).filter(|(_, added)| *added > 0) {
            clip.change_animations(|keys| Animation { rotation: in_steps(&keys.rotation, self.step), ..keys.clone() });
        }
        Ok(())
    }
}

/// Without a clip, Panda3D ignores skins.
pub(in crate::engines) struct ClipForSkin;

impl Rule for ClipForSkin {
    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        if let (Some(&bone), []) = (asset.placements.iter().find_map(|placed| placed.bones.first()), &asset.clips[..]) {
            let mut clip = Clip { label: Label::named("Rest"), rate: 30.0, ..Clip::default() };
            clip.give_tracks([bone].into_iter());
            asset.clips.push(clip);
        }
        Ok(())
    }
}

/// Panda3D ignores the times of keys, and takes the nth key of every list for the nth frame.
pub(in crate::engines) struct KeyOnEveryFrame;

impl Rule for KeyOnEveryFrame {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_uneven = |ticks: &[u32]| ticks.array_windows().any(|[a, b, c]| (b - a).abs_diff(c - b) > 1);
        of_first(clips_with(asset, |keys| KeyKind::ALL.into_iter().any(|kind| is_uneven(keys.ticks(kind)))), |clip| {
            format!("ignores the times of keys, and those of clip {clip} are not evenly spaced")
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        asset.x_mut().unstated_rate = None;
        // Its ranges must go on naming the ticks of the file.
        if !asset.timeline().is_empty() {
            join_at_frame_rate(asset)?;
        }
        for clip in &mut asset.clips {
            let rate = clip.frames_per_second();
            let step = clip.rate / rate;
            // Panda3D finds the rate from the distance between keys, so a still pose needs two.
            let last = ((f64::from(clip.ticks) / step).round() as u32).max(1);
            options.budget.spend(last as usize, NUMBERS_IN_A_POSE * clip.tracks.len())?;
            for track in &mut clip.tracks {
                let rest = Transform::decompose(&affine(&asset.frames[track.frame.index()].matrix));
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
        Ok(())
    }
}

fn join_at_frame_rate(asset: &mut Asset) -> Result<()> {
    asset.clips[0].frame_rate = Some(asset.clips[0].frames_per_second());
    join_in_frames(asset)
}

fn on_every_frame<T: Interpolate>(keys: &Keys<T>, rest: T, step: f64, last: u32) -> Keys<T> {
    let values = (0..=last).map(|frame| sample(keys, f64::from(frame) * step).unwrap_or(rest));
    Keys { ticks: (0..=last).collect(), values: values.collect() }
}
