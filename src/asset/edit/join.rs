//! All clips on one timeline, for engines whose games cut it by frame numbers.

use std::collections::{BTreeMap, HashMap};

use super::Section;
use super::clips::split;
use super::keys::resample;
use crate::asset::sample::Interpolate;
use crate::asset::{Asset, Channels, Clip, FrameId, Keys, Label, Track, Transform, affine};
use crate::diagnostic::{Error, Result};

/// A common rate above this would run out of ticks within hours.
const HIGHEST_COMMON_RATE: u64 = 96_000;
/// In the keys of three channels at both ends of a section, with their ticks.
const NUMBERS_AT_THE_ENDS: usize = 26;

/// Each clip starts one tick after the one before it ends. A frame that it leaves alone is keyed at rest.
pub(crate) fn join(asset: &mut Asset) -> Result<()> {
    if asset.clips.is_empty() {
        return Err(Error::argument("there are no clips to join"));
    }
    let mut joined = asset.clone();
    joined.give_frames_to_free_tracks();
    let rate = common_rate(&joined.clips);
    let is_in_parts_of_frames = joined.clips.iter().any(|clip| clip.frame_rate.is_some());
    let frame_rate =
        is_in_parts_of_frames.then(|| joined.clips.iter().map(Clip::frames_per_second).fold(0.0, f64::max));
    let mut sections = Vec::new();
    let mut next = 0_u32;
    for clip in &mut joined.clips {
        if clip.rate != rate {
            resample(clip, rate);
        }
        let last = next.checked_add(clip.ticks).filter(|&last| last < i32::MAX as u32);
        let last = last.ok_or_else(|| Error::limit(i32::MAX, "ticks in a clip"))?;
        sections.push(Section::new(&*clip.label.name, next..=last));
        next = last + 1;
    }
    if joined.clips.len() > 1 {
        let tracks = joined_tracks(&joined, &sections)?;
        let label = Label::named("All");
        joined.clips = vec![Clip { label, rate, frame_rate, ticks: next - 1, tracks, ..Clip::default() }];
    }
    joined.sections = sections;
    *asset = joined;
    Ok(())
}

/// As [`join`], for a game that names the ticks in its code. A clip whose ticks only divide its frames gets a tick for
/// each frame. Any other keeps its ticks, which a game may know already.
pub(crate) fn join_in_frames(asset: &mut Asset) -> Result<()> {
    let sections = asset.timeline().to_vec();
    if asset.clips.is_empty() || (!sections.is_empty() && asset.clips[0].frame_rate.is_none()) {
        return Ok(());
    }
    if sections.len() > 1 {
        split(asset, None, &sections)?;
    }
    for clip in asset.clips.iter_mut().filter(|clip| clip.frame_rate.is_some()) {
        resample(clip, clip.frames_per_second());
    }
    join(asset)
}

/// The least multiple of all rates where there is a fair one, so that no key moves; else the highest.
fn common_rate(clips: &[Clip]) -> f64 {
    let highest = clips.iter().map(|clip| clip.rate).fold(0.0, f64::max);
    let multiples = (1..=HIGHEST_COMMON_RATE).map(|factor| factor as f64 * highest);
    let mut fair = multiples.take_while(|&rate| rate <= HIGHEST_COMMON_RATE as f64);
    fair.find(|rate| clips.iter().all(|clip| rate % clip.rate == 0.0)).unwrap_or(highest)
}

fn joined_tracks(asset: &Asset, sections: &[Section]) -> Result<Vec<Track>> {
    let tracks = || asset.clips.iter().flat_map(|clip| &clip.tracks);
    let mut joined: BTreeMap<FrameId, Channels> = BTreeMap::new();
    for track in tracks() {
        joined.entry(track.frame).or_default();
    }
    let budget = asset.budget();
    budget.spend(tracks().map(|track| track.animation.value_count()).sum(), 1)?;
    budget.spend(joined.len().saturating_mul(sections.len()), NUMBERS_AT_THE_ENDS)?;
    for (clip, section) in asset.clips.iter().zip(sections) {
        let own: HashMap<FrameId, &Track> = clip.tracks.iter().map(|track| (track.frame, track)).collect();
        for (frame, all) in &mut joined {
            let rest = Transform::decompose(&affine(&asset.frames[frame.index()].matrix));
            let channels = own.get(frame).map(|track| track.animation.channels()).unwrap_or_default();
            append(&mut all.rotation, &channels.rotation, rest.rotation, section);
            append(&mut all.scale, &channels.scale, rest.scale, section);
            append(&mut all.position, &channels.position, rest.position, section);
        }
    }
    Ok(joined.iter().map(|(&frame, channels)| Track::new(frame, channels)).collect())
}

/// Keys both ends of the section, so that nothing of its neighbours blends into it.
fn append<T: Interpolate>(all: &mut Keys<T>, own: &Keys<T>, rest: T, section: &Section) {
    let (first, last) = (*section.ticks.start(), *section.ticks.end());
    let opening = (first, own.values.first().copied().unwrap_or(rest));
    let closing = (last, own.values.last().copied().unwrap_or(rest));
    let keys = own.ticks.iter().map(|tick| first + tick).zip(own.values.iter().copied());
    for (tick, value) in [opening].into_iter().chain(keys).chain([closing]) {
        if all.ticks.last() != Some(&tick) {
            all.push(tick, value);
        }
    }
}

impl Asset {
    /// Its sections, unless a later edit has changed the clip that they lie on.
    pub(crate) fn timeline(&self) -> &[Section] {
        match (&self.clips[..], self.sections.last()) {
            ([only], Some(last)) if *last.ticks.end() == only.ticks => &self.sections,
            _ => &[],
        }
    }

    /// A file of clips alone gets a frame for each name that its tracks wait for.
    pub(crate) fn give_frames_to_free_tracks(&mut self) {
        let mut frames: HashMap<Vec<u8>, FrameId> = HashMap::new();
        for clip in &mut self.clips {
            let mut keyed = std::collections::HashSet::new();
            for (target, animation) in clip.free_tracks.drain(..).filter(|track| !track.1.is_empty()) {
                let frame = *frames.entry(target.name.written().to_vec()).or_insert_with(|| {
                    let label = Label { name: target.name, guid: target.guid, ..Label::default() };
                    self.frames.push(crate::asset::Frame::new(label, None, crate::asset::IDENTITY));
                    FrameId::new(self.frames.len() - 1)
                });
                if keyed.insert(frame) {
                    clip.tracks.push(Track { frame, animation });
                }
            }
        }
    }
}
