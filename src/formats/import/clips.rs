//! From seconds to ticks.

use std::cell::LazyCell;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::curve::{Clock, ImportedCurve, bake};
use super::{Budget, tolerance};
use crate::asset::{Asset, Channels, Clip, FrameId, Keys, Label, Track};
use crate::diagnostic::{Error, Result, quoted};

/// For keys that lie on no frames. It is what Direct3D assumes, and the common frame rates divide it.
const FINE_RATE: f64 = 4800.0;
/// For steps and curves that need keys between the frames. Frame 12 is then tick 1200.
const TICKS_PER_FRAME: u32 = 100;
const COMMON_FRAME_RATES: [f64; 6] = [30.0, 24.0, 25.0, 60.0, 50.0, 120.0];
/// A day has fewer ticks than a key can count at every rate that is used.
const LONGEST_SECONDS: f64 = 86_400.0;

/// About what a clip without keys takes, on its way to another format.
const CLIP_BYTES: usize = 1024;

/// A clip as its file has it.
pub(crate) struct ImportedClip<'a> {
    pub name: &'a str,
    /// No key is later.
    pub seconds: f64,
    pub motions: Vec<(FrameId, ImportedTrack<'a>)>,
}

#[derive(Default)]
pub(crate) struct ImportedTrack<'a> {
    pub rotation: ImportedCurve<'a, Quat>,
    pub scale: ImportedCurve<'a, Vec3>,
    pub position: ImportedCurve<'a, Vec3>,
}

impl ImportedClip<'_> {
    /// Each time at which there is a key, once and in order.
    fn times(&self) -> Vec<f64> {
        let mut times = vec![self.seconds];
        // Most curves have the times of the last that was taken.
        let mut latest = 0..0;
        let mut add = |own: Vec<f64>| {
            if own.len() <= 2 {
                times.extend(own);
            } else if times[latest.clone()] != own {
                latest = times.len()..times.len() + own.len();
                times.extend(own);
            }
        };
        for (_, ImportedTrack { rotation, scale, position }) in &self.motions {
            add(rotation.times());
            add(scale.times());
            add(position.times());
        }
        crate::turns::offer();
        times.sort_unstable_by(f64::total_cmp);
        times.dedup();
        times
    }
}

/// The frame rate on whose frames all `times` lie: the stated one, or else the one that the closest keys suggest.
fn frame_rate(times: &[Vec<f64>], stated: Option<f64>) -> Option<f64> {
    let gaps = times.iter().flat_map(|times| times.windows(2)).map(|pair| pair[1] - pair[0]);
    let suggested = (1.0 / gaps.filter(|&gap| gap > 1e-5).fold(f64::INFINITY, f64::min)).round();
    let stated = stated.filter(|rate| rate.fract() == 0.0 && (1.0..=240.0).contains(rate));
    let suggested = Some(suggested).filter(|rate| (12.0..=240.0).contains(rate));
    stated.into_iter().chain(suggested).chain(COMMON_FRAME_RATES).find(|rate| {
        let mut frames = times.iter().flatten().map(|time| time * rate);
        frames.all(|frame| (frame - frame.round()).abs() < 0.002 + frame * f64::from(f32::EPSILON))
    })
}

/// The keys of a timeline that xplay wrote at `rate`, without those that it put between the ticks for other programs.
fn on_ticks<T: Copy>(curve: &ImportedCurve<'_, T>, rate: f64) -> Keys<T> {
    let distance = |seconds: f64| (seconds * rate - (seconds * rate).round()).abs();
    let mut keys = Keys { ticks: Vec::new(), values: Vec::new() };
    for near in curve.keys.chunk_by(|a, b| (a.0 * rate).round() == (b.0 * rate).round()) {
        let Some(&(seconds, value)) = near.iter().min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))) else {
            continue;
        };
        if distance(seconds) < 0.002 + seconds * rate * f64::from(f32::EPSILON) {
            keys.push((seconds * rate).round() as u32, value);
        }
    }
    keys
}

fn timeline(take: &ImportedClip<'_>, rate: f64) -> Clip {
    let track = |(frame, ImportedTrack { rotation, scale, position }): &(FrameId, ImportedTrack<'_>)| {
        let channels = Channels {
            rotation: on_ticks(rotation, rate),
            scale: on_ticks(scale, rate),
            position: on_ticks(position, rate),
        };
        Track::new(*frame, &channels)
    };
    let ticks = (take.seconds * rate).round() as u32;
    Clip {
        label: Label::named(take.name),
        rate,
        ticks,
        tracks: take.motions.iter().map(track).collect(),
        ..Clip::default()
    }
}

/// Adds the takes to an asset that has its frames and meshes. `generator` is the program that the file names.
pub(crate) fn add_clips(
    asset: &mut Asset,
    takes: Vec<ImportedClip<'_>>,
    stated_rate: Option<f64>,
    generator: &str,
    budget: &Budget,
) -> Result<()> {
    if let ([take], Some(rate)) = (&takes[..], crate::formats::timeline::stated_rate(generator))
        && take.seconds * rate < f64::from(i32::MAX)
    {
        asset.clips = vec![timeline(take, rate)];
        return Ok(());
    }
    if let Some(long) = takes.iter().find(|take| take.seconds > LONGEST_SECONDS) {
        return Err(Error::limit("24 hours", &format!("for the clip {}", quoted(long.name))));
    }
    budget.spend_on_objects(takes.len(), CLIP_BYTES)?;
    let times: Vec<Vec<f64>> = takes.iter().map(ImportedClip::times).collect();
    let common_rate = frame_rate(&times, stated_rate);
    let tolerances = LazyCell::new(|| tolerance::of_each_frame(asset));
    let mut clips = Vec::with_capacity(takes.len());
    for (mut take, own_times) in takes.into_iter().zip(times.chunks(1)) {
        let clock = match common_rate.or_else(|| frame_rate(own_times, stated_rate)) {
            Some(rate) => Clock { rate: rate * f64::from(TICKS_PER_FRAME), ticks_per_frame: TICKS_PER_FRAME },
            None => Clock { rate: FINE_RATE, ticks_per_frame: 1 },
        };
        let mut tracks = Vec::with_capacity(take.motions.len());
        // Each motion is let go as soon as it has become keys.
        for (frame, motion) in std::mem::take(&mut take.motions) {
            crate::turns::offer();
            let tolerance = || tolerances[frame.index()];
            let usual_scale = motion.scale.keys.iter().map(|key| key.1.abs().max_element()).fold(0.0, f32::max);
            let channels = Channels {
                rotation: bake(&motion.rotation, clock, || tolerance().share, budget)?,
                scale: bake(&motion.scale, clock, || tolerance().share * usual_scale.clamp(1e-6, 1.0), budget)?,
                position: bake(&motion.position, clock, || tolerance().distance, budget)?,
            };
            tracks.push((frame, channels));
        }
        clips.push(in_frames_if_possible(&take, clock, tracks));
    }
    asset.clips = clips;
    Ok(())
}

fn in_frames_if_possible(take: &ImportedClip<'_>, clock: Clock, mut tracks: Vec<(FrameId, Channels)>) -> Clip {
    let mut lists: Vec<&mut Vec<u32>> = Vec::with_capacity(3 * tracks.len());
    for (_, Channels { rotation, scale, position }) in &mut tracks {
        lists.extend([&mut rotation.ticks, &mut scale.ticks, &mut position.ticks]);
    }
    let on_frames = lists.iter().flat_map(|ticks| ticks.iter()).all(|tick| tick % clock.ticks_per_frame == 0);
    let divisor = if on_frames { clock.ticks_per_frame } else { 1 };
    for tick in lists.into_iter().flatten() {
        *tick /= divisor;
    }
    Clip {
        label: Label::named(take.name),
        rate: clock.rate / f64::from(divisor),
        frame_rate: match clock.ticks_per_frame {
            1 => Some(COMMON_FRAME_RATES[0]),
            ticks => (!on_frames).then(|| clock.rate / f64::from(ticks)),
        },
        ticks: clock.tick(take.seconds) / divisor,
        tracks: tracks
            .into_iter()
            .map(|(frame, channels)| Track { frame, animation: Arc::new(channels.into()) })
            .collect(),
        ..Clip::default()
    }
}
