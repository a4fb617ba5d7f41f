//! Makes the target's keys for a clip of the source.

use glam::{Affine3A, Quat, Vec3};
use rayon::prelude::*;

use super::body::{Limb, SIDES};
use super::feet::{self, FootPose};
use super::figure::{Figure, Landmarks};
use super::puppet::{Posture, Puppet};
use crate::asset::{Asset, Channels, Clip, FrameId, KeyKind, Keys, Label, Poser, Track, Transform};
use crate::diagnostic::{Error, Result, limits};

/// For a clip that does not say in how many frames a second it was made.
const FRAME_RATE: f64 = 30.0;
/// Keys that are closer than this many seconds are one.
const CLOSEST_KEYS: f64 = 1.0 / 250.0;
/// Between two keys of the source there are at most so many of the target.
const MOST_STEPS: u64 = 128;
/// A scale, a rotation and a position.
const VALUES_IN_A_POSE: usize = 10;

pub(super) struct Baker<'a> {
    puppet: &'a Puppet<'a>,
    in_place: bool,
    /// The bones that must be posed, parents first.
    source_bones: Vec<usize>,
    /// Each with its link.
    target_bones: Vec<(usize, Option<usize>)>,
    /// The target's bones without a link that get one key, at rest.
    held: Vec<usize>,
}

fn leading_to(figure: &Figure, bones: impl Iterator<Item = usize>) -> Vec<usize> {
    let leads = figure.skeleton.leading_to(bones.chain(figure.landmarks.iter().flat_map(Landmarks::bones)));
    (0..leads.len()).filter(|bone| leads[*bone]).collect()
}

fn parent_world(figure: &Figure, worlds: &[Affine3A], bone: usize) -> Affine3A {
    figure.skeleton.bones[bone].parent.map_or(figure.space, |parent| worlds[parent])
}

impl<'a> Baker<'a> {
    pub fn new(puppet: &'a Puppet<'a>, target: &Asset, in_place: bool) -> Self {
        let mut link_of = vec![None; target.frames.len()];
        for (number, link) in puppet.links.list.iter().enumerate() {
            link_of[link.bone] = Some(number);
        }
        // An engine leaves a bone without a track as the clip before had it.
        let moved = target.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.frame.index());
        let mut held: Vec<usize> = moved.filter(|bone| link_of[*bone].is_none()).collect();
        held.sort_unstable();
        held.dedup();
        let target_bones = leading_to(&puppet.target, puppet.links.list.iter().map(|link| link.bone));
        Self {
            puppet,
            in_place,
            source_bones: leading_to(&puppet.source, puppet.source_bones()),
            target_bones: target_bones.into_iter().map(|bone| (bone, link_of[bone])).collect(),
            held,
        }
    }

    pub fn clips(&self, source: &Asset) -> Result<Vec<Clip>> {
        let per_tick = self.source_bones.len().max(self.target_bones.len()) * VALUES_IN_A_POSE;
        let mut values = 0_usize;
        let mut ticks = Vec::new();
        for clip in &source.clips {
            let own = key_ticks(clip);
            values = values.saturating_add(own.len().saturating_mul(per_tick) + self.held.len() * VALUES_IN_A_POSE);
            if values > limits::JOINED_VALUES {
                return Err(Error::limit(limits::JOINED_VALUES, "key values in the clips that are retargeted"));
            }
            ticks.push(own);
        }
        Ok(source.clips.par_iter().zip(ticks).map(|(clip, ticks)| self.clip(source, clip, &ticks)).collect())
    }

    fn clip(&self, source: &Asset, clip: &Clip, ticks: &[u32]) -> Clip {
        let Puppet { source: from, target: to, .. } = self.puppet;
        let poser = Poser::new(source, clip);
        let mut worlds = from.stance.clone();
        let mut stage = Stage { worlds: to.stance.clone(), motions: Vec::new() };
        let (mut postures, mut moments) = (Vec::new(), Vec::new());
        for &tick in ticks {
            for &bone in &self.source_bones {
                worlds[bone] = parent_world(from, &worlds, bone) * poser.local(FrameId::new(bone), tick.into());
            }
            let measure = from.landmarks.as_ref().map(|landmarks| landmarks.measure(&worlds));
            let posture = self.puppet.posture(&worlds, measure.as_ref());
            if let (Some(source), Some(landmarks)) = (measure, &to.landmarks) {
                self.pose(&posture, &mut stage, |_, _, world| world);
                let seconds = (f64::from(tick) / clip.rate) as f32;
                moments.push(FootPose { seconds, source, target: landmarks.measure(&stage.worlds) });
            }
            postures.push(posture);
        }
        if let Some(landmarks) = &to.landmarks {
            self.stand(&mut postures, &moments, landmarks, &mut stage);
        }
        if self.in_place {
            stay_in_place(&mut postures, ticks);
        }
        let tracks = self.tracks(&postures, ticks, &mut stage);
        let label = Label::named(&clip.label.name);
        Clip { label, rate: clip.rate, frame_rate: clip.frame_rate, ticks: clip.ticks, tracks, ..Clip::default() }
    }

    /// `settle` is given a link, its parent's world and the world that it should have, and gives the one that it gets.
    fn pose(
        &self,
        posture: &Posture,
        stage: &mut Stage,
        mut settle: impl FnMut(usize, Affine3A, Affine3A) -> Affine3A,
    ) {
        let figure = &self.puppet.target;
        self.puppet.motions(posture, &mut stage.motions);
        for &(bone, link) in &self.target_bones {
            let parent = parent_world(figure, &stage.worlds, bone);
            stage.worlds[bone] = match link {
                Some(link) => {
                    let (turn, shift) = stage.motions[link];
                    settle(link, parent, Affine3A::from_rotation_translation(turn, shift) * figure.stance[bone])
                }
                None => parent * figure.skeleton.bones[bone].local,
            };
        }
    }

    /// Toes that would sink are turned up first, then the knees give way, and at last the whole body rises.
    fn stand(&self, postures: &mut [Posture], moments: &[FootPose], landmarks: &Landmarks, stage: &mut Stage) {
        let mut sole_heights = |posture: &Posture| {
            self.pose(posture, stage, |_, _, world| world);
            landmarks.sole_heights(&stage.worlds)
        };
        for ((posture, moment), correction) in postures.iter_mut().zip(moments).zip(feet::corrections(moments)) {
            posture.hips += correction.hips;
            let mut heights = moment.target.feet.map(|foot| foot.height + correction.hips.y);
            let mut is_bent = false;
            for (side, offset) in SIDES.into_iter().zip(correction.ankles) {
                let foot = moment.target.feet[side as usize];
                if heights[side as usize] < -feet::NEGLIGIBLE && foot.ball.y < foot.heel.y {
                    self.puppet.level_foot(posture, side, |posture| sole_heights(posture)[side as usize]);
                    heights = sole_heights(posture);
                }
                let offset = offset.with_y(offset.y.max(-heights[side as usize]));
                if offset.length() > feet::NEGLIGIBLE {
                    self.puppet.move_ankle(posture, side, moment.target.limb(Limb::Leg, side), offset);
                    is_bent = true;
                }
            }
            if is_bent {
                heights = sole_heights(posture);
            }
            posture.hips.y -= heights[0].min(heights[1]).min(0.0);
        }
    }

    fn tracks(&self, postures: &[Posture], ticks: &[u32], stage: &mut Stage) -> Vec<Track> {
        let (links, figure) = (&self.puppet.links.list, &self.puppet.target);
        let rest = |bone: usize| Transform::decompose(&figure.skeleton.bones[bone].local);
        let rests: Vec<Transform> = links.iter().map(|link| rest(link.bone)).collect();
        let mut keys = vec![Channels::default(); links.len()];
        for (posture, &tick) in postures.iter().zip(ticks) {
            self.pose(posture, stage, |link, parent, world| {
                let local = parent.inverse() * world;
                let mut parts = rests[link];
                if local.is_finite() {
                    parts = Transform { scale: parts.scale, ..Transform::decompose(&local) };
                }
                keys[link].rotation.push(tick, parts.rotation);
                keys[link].position.push(tick, parts.position);
                parent * parts.compose()
            });
        }
        let mut tracks = Vec::new();
        for (number, (mut channels, link)) in keys.into_iter().zip(links).enumerate() {
            let rest = rests[number];
            let unit = parent_world(figure, &figure.stance, link.bone).x_axis.length().recip();
            channels.scale.push(0, rest.scale);
            hold(&mut channels.rotation, rest.rotation, |a: Quat, b| (a.inverse() * b).xyz().length() < 1e-5);
            // One channel keeps its last key, which gives a clip in a .x file its length.
            if number > 0 {
                hold(&mut channels.position, rest.position, |a: Vec3, b| a.distance(b) < 1e-4 * unit);
            }
            tracks.push(Track::new(FrameId::new(link.bone), &channels));
        }
        tracks.extend(self.held.iter().map(|&bone| Track::new(FrameId::new(bone), &Channels::holding(rest(bone)))));
        tracks.sort_by_key(|track| track.frame);
        tracks
    }
}

/// Room to pose the target in.
struct Stage {
    worlds: Vec<Affine3A>,
    motions: Vec<(Quat, Vec3)>,
}

/// Leaves one key of a channel that never changes, with the very value at rest if it is near that.
fn hold<T: Copy>(keys: &mut Keys<T>, rest: T, is_near: impl Fn(T, T) -> bool) {
    let mut choices = [rest].into_iter().chain(keys.values.first().copied());
    if let Some(value) = choices.find(|choice| keys.values.iter().all(|value| is_near(*choice, *value))) {
        *keys = Keys { ticks: vec![0], values: vec![value] };
    }
}

/// The source's keys, and one for each frame between them, since two rigs blend differently.
fn key_ticks(clip: &Clip) -> Vec<u32> {
    let lists = clip.tracks.iter().flat_map(|track| KeyKind::ALL.map(|kind| track.animation.ticks(kind)));
    let mut lists: Vec<&[u32]> = lists.collect();
    lists.dedup();
    let mut keys = lists.concat();
    keys.push(clip.ticks);
    keys.sort_unstable();
    keys.dedup();
    let mut ticks = vec![0];
    let mut last = 0;
    for key in keys {
        let gap = u64::from(key - last);
        let seconds = gap as f64 / clip.rate;
        if gap > 0 && (seconds >= CLOSEST_KEYS || key == clip.ticks) {
            let steps = ((seconds * clip.frame_rate.unwrap_or(FRAME_RATE) + 0.01) as u64).clamp(1, MOST_STEPS.min(gap));
            ticks.extend((1..=steps).map(|step| last + (gap * step / steps) as u32));
            last = key;
        }
    }
    ticks
}

/// Takes the travel out of the hips, and out of each bone that a bone map lets travel.
fn stay_in_place(postures: &mut [Posture], ticks: &[u32]) {
    feet::stay_in_place(postures.iter_mut().map(|posture| &mut posture.hips).collect(), ticks);
    for number in 0..postures[0].travels.len() {
        feet::stay_in_place(postures.iter_mut().map(|posture| &mut posture.travels[number]).collect(), ticks);
    }
}
