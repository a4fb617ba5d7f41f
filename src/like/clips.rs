//! The original's clips with the keys that differ, and then the new clips.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Affine3A;

use super::account::Account;
use super::copy::{Comparison, stretch};
use super::frames::{Homes, Mover};
use super::keys::{Ends, Kinds, keyed_kinds};
use super::links::{Pairing, plain};
use super::motion::{Playing, TrackCompared, key_ticks, patch_animation};
use crate::asset::repair::check_track_count;
use crate::asset::{Asset, Channels, Clip, FrameId, Label, Track, Transform, affine};
use crate::diagnostic::{Error, Result, quoted};
use crate::unique::UniqueNames;

/// In seconds. Other programs end a clip on one of their frames.
const USUAL_FRAME: f64 = 1.0 / 24.0;
/// Blender's FBX exporter leaves out keys whose lack moves a bone by up to a degree.
const ROUGH_SLACK: f32 = 4.0;
/// Below this rate, a new clip keeps its own.
const LOWEST_RATE: f64 = 10.0;

pub(super) fn pair_clips(original: &Asset, edited: &Asset) -> Pairing {
    let mut clips = Pairing::new(edited.clips.len(), original.clips.len());
    clips.by(|copy| Some(&*edited.clips[copy].label.name), |own| Some(&*original.clips[own].label.name));
    clips.by(|copy| plain(&edited.clips[copy].label.name), |own| plain(&original.clips[own].label.name));
    clips
}

pub(super) fn restore(
    comparison: &Comparison<'_>,
    homes: &Homes,
    result: &mut Asset,
    account: &mut Account,
) -> Result<()> {
    let Comparison { original, edited, known, .. } = *comparison;
    if edited.clips.is_empty() && known.is_none() {
        if !original.clips.is_empty() {
            account.say("the copy has no clips, so the original's are kept".into());
        }
        return Ok(());
    }
    check_track_count(homes.movers.len() * edited.clips.len())?;
    let mut clips = std::mem::take(&mut result.clips);
    let mut keyed = keyed_kinds(original);
    keyed.resize(result.frames.len(), Kinds::default());
    let restorer = Restorer { comparison, homes, result, worlds: comparison.frame_worlds(result), keyed };
    let mut pairing = pair_clips(original, edited);
    let sections = known.map_or(&[][..], |known| &known.sections);
    if !sections.is_empty() && !clips.is_empty() {
        for (index, copy) in edited.clips.iter().enumerate() {
            if let Some(section) = sections.iter().find(|section| *section.name == *copy.label.name) {
                pairing.originals[index] = Some(0);
                restorer.restore_section(&mut clips[0], copy, *section.ticks.start(), *section.ticks.end(), account);
            }
        }
    }
    let mut kept = Vec::new();
    for (index, mut clip) in clips.into_iter().enumerate() {
        crate::turns::offer();
        match pairing.copies[index] {
            _ if index == 0 && !sections.is_empty() => {}
            Some(copy) => restorer.restore_clip(&mut clip, &edited.clips[copy], account),
            // Exporters leave out what does not move.
            None if known.is_none() && !moves_after(&clip, 0) => {}
            None => {
                account.note("removed clips", &clip.label.name);
                continue;
            }
        }
        kept.push(clip);
    }
    let mut names = UniqueNames::default();
    for clip in &kept {
        names.claim(&clip.label.name);
    }
    for (copy, _) in edited.clips.iter().zip(pairing.originals).filter(|(_, own)| own.is_none()) {
        let name = names.claim(copy.label.name.rsplit('|').find(|part| !part.is_empty()).unwrap_or("Clip"));
        account.note("new clips", &name);
        kept.push(restorer.new_clip(copy, &name)?);
    }
    result.clips = kept;
    Ok(())
}

impl Comparison<'_> {
    /// Near enough to tell how much each frame of the result is scaled.
    fn frame_worlds(&self, result: &Asset) -> Vec<Affine3A> {
        let mut worlds = self.original.rest_worlds();
        for frame in &result.frames[worlds.len()..] {
            let parent = frame.parent.and_then(|parent| worlds.get(parent.index()));
            worlds.push(parent.copied().unwrap_or_default() * affine(&frame.matrix));
        }
        worlds
    }
}

fn moves_after(clip: &Clip, tick: u32) -> bool {
    clip.tracks.iter().any(|track| {
        let later = track.animation.cut(&(tick..=clip.ticks.max(tick))).channels();
        later.differing_from(later.at(0.0, Transform::decompose(&Affine3A::IDENTITY)), 0.0) != Kinds::default()
    })
}

struct Restorer<'a> {
    comparison: &'a Comparison<'a>,
    homes: &'a Homes,
    result: &'a Asset,
    worlds: Vec<Affine3A>,
    /// For each frame of the result, the channels that the original keys.
    keyed: Vec<Kinds>,
}

impl Restorer<'_> {
    fn motion<'a>(&self, mover: &'a Mover, playing: &'a Playing, old: Channels) -> TrackCompared<'a> {
        let frame = &self.result.frames[mover.frame.index()];
        let scale = frame.parent.map_or(1.0, |parent| stretch(&self.worlds[parent.index()]));
        let tolerance = self.comparison.outward.tolerance() / scale;
        let keyed = self.keyed[mover.frame.index()];
        let mut chain = Vec::with_capacity(mover.chain.len());
        let mut is_moved = Kinds::default();
        for index in &mover.chain {
            let matrix = affine(&self.comparison.edited.frames[*index].matrix);
            let (rest, keys) = (Transform::decompose(&matrix), playing.tracks.get(index));
            chain.push((matrix, rest, keys));
            let Some(keys) = keys else { continue };
            // Exporters key every bone, also where it only rests.
            let own = keys.differing_from(rest, 0.2 * tolerance / stretch(&mover.before)).or(Kinds {
                rotation: keyed.rotation && !keys.rotation.is_empty(),
                scale: keyed.scale && !keys.scale.is_empty(),
                position: keyed.position && !keys.position.is_empty(),
            });
            let swings = own.rotation || own.scale;
            let is_last = mover.chain.last() == Some(index) && mover.after.translation == glam::Vec3A::ZERO;
            is_moved = is_moved.or(own).or(if swings && !is_last { Kinds::ALL } else { Kinds::default() });
        }
        let rest_matrix = affine(&frame.matrix);
        let rest = Transform::decompose(&rest_matrix);
        let moved_before = old.differing_from(old.at(0.0, rest), tolerance);
        TrackCompared { mover, playing, chain, old, rest, rest_matrix, is_moved, moved_before, tolerance }
    }

    fn new_clip(&self, copy: &Clip, name: &str) -> Result<Clip> {
        let Comparison { original, known, .. } = *self.comparison;
        let model = original.clips.first().filter(|first| first.rate >= LOWEST_RATE).unwrap_or(copy);
        let mut playing = Playing::new(copy, model.rate, 0.0, known.is_some());
        let first_key = key_ticks(playing.tracks.values()).first().map_or(0.0, |&tick| f64::from(tick) * playing.pace);
        playing.start = -first_key;
        let length = playing.tick_of(copy.ticks).round();
        if length > f64::from(i32::MAX) {
            return Err(Error::limit(i32::MAX, &format!("ticks in the clip {}", quoted(name))));
        }
        let ticks = length as u32;
        let mut tracks = Vec::new();
        for mover in &self.homes.movers {
            let motion = self.motion(mover, &playing, Channels::default());
            // An engine leaves a frame where the last clip had it.
            if motion.is_moved.or(self.keyed[mover.frame.index()]) != Kinds::default() {
                tracks.push(Track::new(mover.frame, &motion.all_keys(ticks)));
            }
        }
        tracks.sort_by_key(|track| track.frame);
        Ok(Clip {
            label: Label::named(name),
            rate: model.rate,
            frame_rate: model.frame_rate,
            ticks,
            tracks,
            ..Clip::default()
        })
    }

    fn is_untouched(&self, copy: &Clip) -> bool {
        let mut untouched = self.comparison.known.iter().flat_map(|known| &known.untouched_clips);
        !self.homes.has_moved_frames && untouched.any(|name| **name == *copy.label.name)
    }

    fn restore_clip(&self, clip: &mut Clip, copy: &Clip, account: &mut Account) {
        if self.is_untouched(copy) {
            return;
        }
        let is_exact = self.comparison.known.is_some();
        let playing = Playing::new(copy, clip.rate, 0.0, is_exact);
        let leeway = if is_exact { 0.5 } else { 1.01 * playing.sampling.max(USUAL_FRAME * clip.rate) };
        let length = playing.end.round().min(i32::MAX.into()) as u32;
        let is_longer = playing.end > f64::from(clip.ticks) + leeway;
        let is_shorter = playing.end < f64::from(clip.ticks) - leeway && (is_exact || moves_after(clip, length));
        if is_shorter {
            clip.change_animations(|animation| animation.cut(&(0..=length)));
        }
        if is_longer || is_shorter {
            clip.ticks = length;
            account.note("clips of another length", &clip.label.name);
        }
        if self.patch_tracks(clip, &playing, clip.ticks) {
            account.note("changed keys", &clip.label.name);
        }
    }

    fn restore_section(&self, clip: &mut Clip, copy: &Clip, first: u32, last: u32, account: &mut Account) {
        if self.is_untouched(copy) {
            return;
        }
        let playing = Playing::new(copy, clip.rate, first.into(), true);
        if playing.end > f64::from(last) + 0.5 {
            let name = quoted(&copy.label.name);
            account.warn(format!("clip {name} is longer than its range {first}..{last}, and is cut off there"));
        }
        if self.patch_tracks(clip, &playing, last) {
            account.note("changed keys", &copy.label.name);
        }
    }

    /// Up to the tick `last`. Returns whether any differ.
    fn patch_tracks(&self, clip: &mut Clip, playing: &Playing, last: u32) -> bool {
        let places: HashMap<FrameId, usize> = clip.tracks.iter().map(|track| track.frame).zip(0..).collect();
        let slack = if self.comparison.is_rough() { ROUGH_SLACK } else { 1.0 };
        let mut is_changed = false;
        for mover in &self.homes.movers {
            let place = places.get(&mover.frame).copied();
            let old = place.map(|place| clip.tracks[place].animation.channels()).unwrap_or_default();
            let motion = self.motion(mover, playing, old);
            let ticks = motion.ticks_to_compare(playing.end.min(last.into()));
            let differing: Vec<Kinds> = ticks.iter().map(|&tick| motion.differing(tick, slack)).collect();
            if differing.iter().all(|kinds| *kinds == Kinds::default()) {
                continue;
            }
            is_changed = true;
            let place = place.unwrap_or_else(|| {
                clip.tracks.push(Track::new(mover.frame, &Channels::holding(motion.rest)));
                clip.tracks.len() - 1
            });
            let ends = Ends { first: playing.start as u32, last, of_clip: clip.ticks, rate: clip.rate };
            let patches = |kind: fn(&Kinds) -> bool| ends.patches(&ticks, differing.iter().map(kind).collect());
            patch_animation(Arc::make_mut(&mut clip.tracks[place].animation), &motion, patches);
        }
        is_changed
    }
}
