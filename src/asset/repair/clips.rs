//! Binds animation sets to frames, and settles their names and rates.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::keys;
use crate::asset::names::Names;
use crate::asset::{AddedClips, Animation, AnimationSet, Asset, Clip, FrameId, KeyKind, KeyList, Label, Order, Track};
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings, limits, listed, quoted};
use crate::unique::UniqueNames;

const DEFAULT_RATE: u32 = 4800;
/// Keys that are mostly closer than this, in a file without a rate, count frames and not ticks.
const FRAME_NUMBER_GAP: u32 = 40;
const FRAME_NUMBER_RATE: u32 = 25;

/// A clip whose tracks name their frames.
pub(crate) struct LooseClip {
    pub label: Label,
    pub rate: f64,
    /// It is as long as this or its latest key, whichever is later.
    pub ticks: u32,
    pub animations: Vec<(Option<Label>, Animation)>,
}

impl LooseClip {
    pub fn of_sets(sets: Vec<AnimationSet>, first_rate: Option<u32>, warnings: &mut Warnings) -> Vec<Self> {
        let fallback = first_rate.unwrap_or_else(|| guess_rate(&sets, warnings));
        let loose = |set: AnimationSet| {
            let rate = set.rate.unwrap_or(fallback).into();
            Self { label: set.label, rate, ticks: 0, animations: set.animations }
        };
        sets.into_iter().map(loose).collect()
    }

    pub fn of_asset(asset: Asset) -> Vec<Self> {
        let aimed = |track: Track| {
            (Some(asset.frames[track.frame.index()].label.clone()), Arc::unwrap_or_clone(track.animation))
        };
        let loose = |Clip { label, rate, ticks, tracks, .. }| Self {
            label,
            rate,
            ticks,
            animations: tracks.into_iter().map(aimed).collect(),
        };
        asset.clips.into_iter().map(loose).collect()
    }
}

pub(super) fn bind_own(asset: &mut Asset, sets: Vec<AnimationSet>, warnings: &mut Warnings) -> Result<()> {
    let clips = LooseClip::of_sets(sets, asset.stated_rate.as_ref().map(|rate| rate.value), warnings);
    bind(asset, clips, None, warnings).map(drop)
}

/// Adds the clips of another file, bound by frame name.
pub(crate) fn add_clips(asset: &mut Asset, clips: Vec<LooseClip>, path: &Path, warnings: &mut Warnings) -> Result<()> {
    let targets = || clips.iter().flat_map(|clip| &clip.animations).filter_map(|(target, _)| target.as_ref());
    let mut added = AddedClips { path: path.to_owned(), clips: clips.len(), tracks: targets().count(), bound: 0 };
    let wanted = listed(targets().map(|target| &*target.name), 3);
    added.bound = bind(asset, clips, Some(&path.file_stem().unwrap_or_default().to_string_lossy()), warnings)?;
    if added.bound == 0 {
        let names = asset.frames.iter().map(|frame| &*frame.label.name);
        let cause = match listed(names.filter(|name| !name.is_empty()), 40) {
            _ if added.tracks == 0 => "the file holds no animation tracks".into(),
            names if names.is_empty() => "no track can be bound: the model has no named frames".into(),
            names => format!("no track can be bound: they are for {wanted}, but the model's frames are {names}"),
        };
        return Err(Error::new(ErrorKind::NotFound, cause));
    }
    asset.origin.added_clips.push(added);
    Ok(())
}

#[cfg(any(feature = "gltf", feature = "fbx"))]
pub(super) fn mend_imported(clips: &mut [Clip], warnings: &mut Warnings) {
    name_clips(&[], clips.iter_mut().map(|clip| &mut clip.label).collect(), None);
    for clip in clips {
        for track in &mut clip.tracks {
            let lists = &mut Arc::make_mut(&mut track.animation).lists;
            *lists = merge(std::mem::take(lists), warnings);
            clip.ticks = clip.ticks.max(latest_key(lists));
        }
        clip.tracks.retain(|track| !track.animation.lists.is_empty());
    }
}

pub(crate) fn check_track_count(tracks: usize) -> Result<()> {
    if tracks > limits::TRACKS { Err(Error::limit(limits::TRACKS, "tracks, with instances counted")) } else { Ok(()) }
}

/// `file_stem` is given for the clips of another file. Returns how many tracks found their frame.
fn bind(
    asset: &mut Asset,
    mut clips: Vec<LooseClip>,
    file_stem: Option<&str>,
    warnings: &mut Warnings,
) -> Result<usize> {
    if clips.is_empty() {
        return Ok(0);
    }
    name_clips(&asset.clips, clips.iter_mut().map(|clip| &mut clip.label).collect(), file_stem);
    let instances = instances_by_nearness_to_a_mesh(asset);
    let labels = instances.iter().map(|frames| &asset.frames[frames[0].index()].label);
    let mut binder = Binder {
        names: Names::new(labels.enumerate()),
        instances: &instances,
        asset,
        same_file: file_stem.is_none(),
        bound: 0,
        tracks: asset.clips.iter().map(|clip| clip.tracks.len()).sum(),
        warnings,
    };
    let clips = clips.into_iter().map(|clip| binder.bind(clip)).collect::<Result<Vec<_>>>()?;
    let bound = binder.bound;
    asset.clips.extend(clips);
    Ok(bound)
}

/// The instances of each frame as it is written: bones first, then by the steps to the nearest frame with a mesh.
fn instances_by_nearness_to_a_mesh(asset: &Asset) -> Vec<Vec<FrameId>> {
    let frames = &asset.frames;
    let mut steps = vec![usize::MAX; frames.len()];
    let mut is_bone = vec![false; frames.len()];
    for placement in &asset.placements {
        if let Some(frame) = placement.frame {
            steps[frame.index()] = 0;
        }
        for bone in &placement.bones {
            is_bone[bone.index()] = true;
        }
    }
    let links = || frames.iter().enumerate().filter_map(|(child, frame)| Some((child, frame.parent?.index())));
    for (from, to) in links().rev().chain(links().map(|(child, parent)| (parent, child))) {
        steps[to] = steps[to].min(steps[from].saturating_add(1));
    }
    let order = |frame: &FrameId| frames[frame.index()].label.order;
    let mut ids: Vec<FrameId> = (0..frames.len()).map(FrameId::new).collect();
    ids.sort_by_key(order);
    let same_source = |a: &FrameId, b: &FrameId| order(a) == order(b) && order(a) != Order::default();
    let mut instances: Vec<Vec<FrameId>> = ids.chunk_by(same_source).map(<[_]>::to_vec).collect();
    instances.sort_by_cached_key(|ids| ids.iter().map(|id| (!is_bone[id.index()], steps[id.index()])).min());
    instances
}

fn guess_rate(sets: &[AnimationSet], warnings: &mut Warnings) -> u32 {
    let lists = sets.iter().flat_map(|set| &set.animations).flat_map(|(_, animation)| &animation.lists);
    let gaps = lists.flat_map(|list| list.ticks.array_windows()).filter(|[a, b]| a < b).map(|[a, b]| b - a);
    let (small, all) = gaps.fold((0, 0), |(small, all), gap| (small + usize::from(gap < FRAME_NUMBER_GAP), all + 1));
    if 2 * small <= all {
        return DEFAULT_RATE;
    }
    warnings.add(WarningCode::FrameNumberKeys, sets[0].label.at, 1, || {
        format!("there is no AnimTicksPerSecond, and key times look like frame numbers; played at {FRAME_NUMBER_RATE} a second")
    });
    FRAME_NUMBER_RATE
}

/// The first clip of each name keeps it. A later one is named after its file, or numbered.
fn name_clips(existing: &[Clip], labels: Vec<&mut Label>, file_stem: Option<&str>) {
    let mut names = UniqueNames::default();
    for clip in existing {
        names.claim(&clip.label.name);
    }
    for label in &labels {
        names.reserve(&*label.name);
    }
    for (index, label) in labels.into_iter().enumerate() {
        if !label.name.is_empty() && !names.is_taken(&*label.name) {
            names.claim(&label.name);
            continue;
        }
        let name = match file_stem {
            Some(stem) => names.invent(stem),
            None if label.name.is_empty() => names.invent(&format!("Clip{index}")),
            None => names.invent(&label.name),
        };
        label.name = name.as_str().into();
    }
}

fn latest_key(lists: &[KeyList]) -> u32 {
    lists.iter().flat_map(|list| &list.ticks).copied().max().unwrap_or(0)
}

/// Joins the lists of each kind, and repairs them.
fn merge(lists: Vec<KeyList>, warnings: &mut Warnings) -> Vec<KeyList> {
    let mut merged: Vec<KeyList> = Vec::new();
    for list in lists {
        match merged.iter_mut().find(|earlier| earlier.kind == list.kind) {
            Some(earlier) => {
                earlier.ticks.extend(list.ticks);
                earlier.values.extend(list.values);
            }
            None => merged.push(list),
        }
    }
    for list in &mut merged {
        keys::repair(list, warnings);
    }
    merged.retain(|list| !list.ticks.is_empty());
    merged
}

struct Binder<'a> {
    /// Gives indices into `instances`.
    names: Names<'a, usize>,
    instances: &'a [Vec<FrameId>],
    asset: &'a Asset,
    same_file: bool,
    bound: usize,
    tracks: usize,
    warnings: &'a mut Warnings,
}

impl Binder<'_> {
    fn bind(&mut self, LooseClip { label, rate, ticks, animations }: LooseClip) -> Result<Clip> {
        let mut clip = Clip { label, rate, ticks, ..Clip::default() };
        let mut bound: Vec<(usize, Animation)> = Vec::new();
        let mut place_of = HashMap::new();
        for (target, mut animation) in animations {
            let at = animation.label.at;
            clip.ticks = clip.ticks.max(latest_key(&animation.lists));
            if let (Some(target), []) = (&target, self.instances) {
                self.warnings.add(WarningCode::TrackWithoutFrame, at, 1, || {
                    "the file has tracks but no frames; they are kept, and play on a model that takes this file with \
                     --anim, which check can try"
                        .into()
                });
                animation.lists = merge(animation.lists, self.warnings);
                clip.free_tracks.push((target.clone(), Arc::new(animation)));
                continue;
            }
            let Some(source) = self.frame_of(target.as_ref(), at) else { continue };
            self.bound += 1;
            let place = *place_of.entry(source).or_insert(bound.len());
            let Some((_, earlier)) = bound.get_mut(place) else {
                bound.push((source, animation));
                continue;
            };
            earlier.lists.extend(animation.lists);
            let name = &self.asset.frames[self.instances[source][0].index()].label.name;
            self.warnings.add(WarningCode::RepeatedAnimation, at, 1, || {
                format!("a set has a second Animation for frame {}; their keys are merged", quoted(name))
            });
        }
        for (source, mut animation) in bound {
            animation.lists = merge(animation.lists, self.warnings);
            if animation.lists.is_empty() {
                continue;
            }
            let frames = &self.instances[source];
            self.check_channels(frames[0], &animation);
            self.tracks += frames.len();
            check_track_count(self.tracks)?;
            let animation = Arc::new(animation);
            clip.tracks.extend(frames.iter().map(|&frame| Track { frame, animation: animation.clone() }));
        }
        Ok(clip)
    }

    fn frame_of(&mut self, target: Option<&Label>, at: Option<Location>) -> Option<usize> {
        let Some((target, found)) = target.and_then(|target| Some((target, self.names.find(target, self.warnings)?)))
        else {
            self.warnings.add(WarningCode::TrackWithoutFrame, at, 1, || match target {
                Some(target) => format!("a track is for {}, which is no frame; dropped", quoted(&target.name)),
                None => "a track names no frame; dropped".into(),
            });
            return None;
        };
        self.warnings.add(WarningCode::DuplicateFrameName, at, usize::from(found.len() > 1), || {
            format!("several frames are called {}; the one nearest the mesh is used", quoted(&target.name))
        });
        let frame = &self.asset.frames[self.instances[found[0]][0].index()];
        let early = self.same_file && target.order < frame.label.order;
        self.warnings.add(WarningCode::SetBeforeFrames, at, early.into(), || {
            format!("a track comes before its frame {}; bound all the same", quoted(&target.name))
        });
        Some(found[0])
    }

    fn check_channels(&mut self, frame: FrameId, animation: &Animation) {
        let frame = &self.asset.frames[frame.index()];
        let from_x_file = animation.label.at.is_some();
        let Some(missing) = animation.missing_channels(&frame.matrix.value).next().filter(|_| from_x_file) else {
            return;
        };
        self.warnings.add(WarningCode::MissingChannel, animation.label.at, 1, || {
            let channel = match missing.kind {
                KeyKind::Rotation => "rotation",
                KeyKind::Scale => "scale",
                _ => "position",
            };
            format!("frame {} has no {channel} keys; it keeps its rest {channel}", quoted(&frame.label.name))
        });
    }
}
