//! Actions as clips.

use std::collections::BTreeMap;

use glam::{FloatExt, Quat, Vec3};

use super::Scene;
use super::nodes::{Place, padded, rotation};
use crate::app::cli::blender::exchange::{Arrays, Clip, Property, item};
use crate::asset::{Asset, FrameId};
use crate::diagnostic::{Budget, Result};
use crate::formats::import::{ImportedClip, ImportedCurve, ImportedTrack, add_clips};
use crate::unique::UniqueNames;

/// Of half of 31°. Blender blends a quaternion by its components, which over a wider turn strays from the arc.
const LEAST_COSINE: f32 = 0.963;

/// The keys of each component of a property. Without any, it keeps its present value.
type Components<'a> = [&'a [[f32; 2]]; 4];

pub(super) fn read(scene: &Scene, arrays: &Arrays, places: &[Place], asset: &mut Asset, budget: &Budget) -> Result<()> {
    let mut unique = UniqueNames::default();
    for id in scene.clips.iter().filter_map(|clip| clip.identity.id.as_ref()) {
        unique.reserve(id);
    }
    let name = |clip: &Clip| clip.identity.id.clone().unwrap_or_else(|| unique.invent(&clip.identity.name));
    let names: Vec<String> = scene.clips.iter().map(name).collect();
    let takes = scene.clips.iter().zip(&names).map(|(clip, name)| take(clip, name, scene, arrays, places, budget));
    let mut takes = takes.collect::<Result<Vec<ImportedClip<'_>>>>()?;
    takes.retain(|take| !take.motions.is_empty());
    add_clips(asset, takes, scene.clips.first().map(|clip| clip.rate), "", budget)
}

fn take<'a>(
    clip: &Clip,
    name: &'a str,
    scene: &Scene,
    arrays: &Arrays,
    places: &[Place],
    budget: &Budget,
) -> Result<ImportedClip<'a>> {
    let mut channels: BTreeMap<(usize, Property), Components<'_>> = BTreeMap::new();
    for curve in clip.curves.iter().filter(|curve| curve.index < 4) {
        channels.entry((curve.node, curve.property)).or_default()[curve.index] = arrays.get(curve.keys)?;
    }
    let ends =
        || channels.values().flatten().flat_map(|keys| keys.first().into_iter().chain(keys.last())).map(|key| key[0]);
    let [first, last] = clip.range.unwrap_or([ends().fold(f32::MAX, f32::min), ends().fold(f32::MIN, f32::max)]);
    // A game's clip keeps its frame numbers.
    let first = if clip.identity.id.is_some() { 0.0 } else { first };
    let last = last.max(first);
    let seconds = |frame: f32| (f64::from(frame) - f64::from(first)) / clip.rate;
    let mut motions: BTreeMap<FrameId, ImportedTrack<'a>> = BTreeMap::new();
    for (&(node, property), components) in &channels {
        let (node, place) = (item(&scene.nodes, node)?, item(places, node)?);
        let motion = motions.entry(place.frame).or_default();
        let mut frames = key_frames(components, first, last);
        let vector = |frame: f32, present: [f32; 3]| Vec3::from_slice(&values(components, frame, padded(&present)));
        match property {
            Property::Location => {
                motion.position =
                    curve(frames.iter().map(|&at| (seconds(at), place.position(vector(at, node.location)))));
            }
            Property::Scale => {
                let present = node.scale.unwrap_or([1.0; 3]);
                motion.scale = curve(frames.iter().map(|&at| (seconds(at), place.scale(vector(at, present)))));
            }
            Property::Quaternion | Property::Rotation => {
                let mode = if property == Property::Quaternion { "QUATERNION" } else { &node.rotation_mode };
                let turned = |frame: f32| rotation(mode, values(components, frame, padded(&node.rotation)));
                frames = with_steps(&frames, property == Property::Quaternion, turned, budget)?;
                motion.rotation = curve(frames.iter().map(|&at| (seconds(at), place.rotation(turned(at)))));
            }
        }
    }
    Ok(ImportedClip { name, seconds: seconds(last), motions: motions.into_iter().collect() })
}

fn curve<'a, T>(keys: impl Iterator<Item = (f64, T)>) -> ImportedCurve<'a, T> {
    ImportedCurve { keys: keys.collect(), between: None }
}

fn key_frames(components: &Components<'_>, first: f32, last: f32) -> Vec<f32> {
    let mut frames: Vec<f32> = components.iter().copied().flatten().map(|key| key[0].max(first).min(last)).collect();
    frames.sort_by(f32::total_cmp);
    frames.dedup();
    frames
}

/// Adds the whole frames between keys that are not joined by the shortest arc.
fn with_steps(frames: &[f32], is_quaternion: bool, turned: impl Fn(f32) -> Quat, budget: &Budget) -> Result<Vec<f32>> {
    let mut all = frames[..frames.len().min(1)].to_vec();
    for &[start, end] in frames.array_windows() {
        let whole = start.floor() as i64 + 1..end.ceil() as i64;
        let is_still = || turned(start) == turned(end) && turned(start) == turned(FloatExt::lerp(start, end, 0.37));
        let strays = || if is_quaternion { turned(start).dot(turned(end)) < LEAST_COSINE } else { !is_still() };
        if !whole.is_empty() && strays() {
            budget.spend((whole.end - whole.start) as usize, 8)?;
            all.extend(whole.map(|frame| frame as f32));
        }
        all.push(end);
    }
    Ok(all)
}

fn values(components: &Components<'_>, frame: f32, present: [f32; 4]) -> [f32; 4] {
    std::array::from_fn(|index| {
        let keys = components[index];
        let next = keys.partition_point(|key| key[0] <= frame);
        match (next.checked_sub(1).map(|before| keys[before]), keys.get(next)) {
            (Some([start, from]), Some(&[end, to])) => from + (to - from) * ((frame - start) / (end - start)),
            (Some([_, value]), None) | (None, Some(&[_, value])) => value,
            (None, None) => present[index],
        }
    })
}
