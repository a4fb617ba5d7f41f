//! Binds tracks to frames by name, and settles the names of clips.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::{check_track_count, keys};
use crate::asset::names::{Names, is_bone, is_stock_clip_name};
use crate::asset::{Animation, Asset, Clip, FrameId, KeyKind, Label, Order, Track};
use crate::diagnostic::{Location, Result, WarningCode, Warnings, quoted};
use crate::unique::UniqueNames;

/// A clip whose tracks name their frames.
pub(crate) struct LooseClip {
    pub label: Label,
    pub rate: f64,
    pub frame_rate: Option<f64>,
    /// It is as long as this or its latest key, whichever is later.
    pub ticks: u32,
    pub animations: Vec<(Option<Label>, Animation)>,
}

impl LooseClip {
    pub fn of_asset(asset: &Asset) -> Vec<Self> {
        let loose = |clip: &Clip| {
            // The instances of a frame share their keys, and their name.
            let once = clip.tracks.chunk_by(|a, b| Arc::ptr_eq(&a.animation, &b.animation)).map(|tracks| &tracks[0]);
            let bound = once.map(|track| (&asset.frames[track.frame.index()].label, &track.animation));
            let all = bound.chain(clip.free_tracks.iter().map(|(target, animation)| (target, animation)));
            let animations =
                all.map(|(target, animation)| (Some(target.clone()), Animation::clone(animation))).collect();
            Self {
                label: clip.label.clone(),
                rate: clip.rate,
                frame_rate: clip.frame_rate,
                ticks: clip.ticks,
                animations,
            }
        };
        asset.clips.iter().map(loose).collect()
    }
}

/// Whose clips are bound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binding<'a> {
    Own,
    /// The model's own, which are to be given to another: they keep their names, and the tracks that find no frame.
    ForAnother,
    /// Those of this other file.
    Added(&'a Path),
}

pub(super) fn mend_imported(clips: &mut [Clip], warnings: &mut Warnings) {
    name_clips(&[], clips.iter_mut().map(|clip| &mut clip.label).collect(), None);
    for clip in clips {
        for track in &mut clip.tracks {
            keys::repair(Arc::make_mut(&mut track.animation), None, warnings);
            clip.ticks = clip.ticks.max(track.animation.latest_tick());
        }
        clip.tracks.retain(|track| !track.animation.is_empty());
    }
}

/// Adds `clips` to the asset's. Returns how many tracks found their frame.
pub(crate) fn bind_clips(
    asset: &mut Asset,
    mut clips: Vec<LooseClip>,
    binding: Binding<'_>,
    warnings: &mut Warnings,
) -> Result<usize> {
    if clips.is_empty() {
        return Ok(0);
    }
    let labels = clips.iter_mut().map(|clip| &mut clip.label).collect();
    match binding {
        Binding::Own => name_clips(&asset.clips, labels, None),
        Binding::Added(path) => name_added_clips(&asset.clips, labels, path),
        Binding::ForAnother => {}
    }
    let instances = instances_by_nearness_to_a_mesh(asset);
    let labels = instances.iter().map(|frames| &asset.frames[frames[0].index()].label);
    let mut binder = Binder {
        names: Names::new(labels.enumerate()),
        instances: &instances,
        asset,
        binding,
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
    let is_bone = is_bone(asset);
    for frame in asset.placements.iter().filter_map(|placement| placement.frame) {
        steps[frame.index()] = 0;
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

/// A clip whose name says nothing takes that of its file, `path`.
pub(crate) fn name_added_clips(existing: &[Clip], mut labels: Vec<&mut Label>, path: &Path) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.is_empty() {
        return name_clips(existing, labels, None);
    }
    for label in labels.iter_mut().filter(|label| is_stock_clip_name(&label.name)) {
        label.name = "".into();
    }
    name_clips(existing, labels, Some(&stem));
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

struct Binder<'a> {
    /// Gives indices into `instances`.
    names: Names<'a, usize>,
    instances: &'a [Vec<FrameId>],
    asset: &'a Asset,
    binding: Binding<'a>,
    bound: usize,
    tracks: usize,
    warnings: &'a mut Warnings,
}

impl Binder<'_> {
    fn bind(&mut self, LooseClip { label, rate, frame_rate, ticks, animations }: LooseClip) -> Result<Clip> {
        let mut clip = Clip { label, rate, frame_rate, ticks, ..Clip::default() };
        let mut bound: Vec<(usize, Animation)> = Vec::new();
        let mut place_of = HashMap::new();
        for (target, mut animation) in animations {
            let at = animation.label.at;
            clip.ticks = clip.ticks.max(animation.latest_tick());
            if let Some(target) = target.as_ref().filter(|target| self.stays_free(target)) {
                self.warnings.add(WarningCode::TrackWithoutFrame, at, 1, || {
                    "the file has tracks but no frames; they are kept, and play on a model that takes this file with \
                     --anim, which check can try"
                        .into()
                });
                self.repair(&mut animation);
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
            earlier.append(animation);
            let name = &self.asset.frames[self.instances[source][0].index()].label.name;
            self.warnings.add(WarningCode::RepeatedAnimation, at, 1, || {
                format!("a set has a second Animation for frame {}; their keys are merged", quoted(name))
            });
        }
        for (source, mut animation) in bound {
            self.repair(&mut animation);
            if animation.is_empty() {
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

    fn stays_free(&self, target: &Label) -> bool {
        match self.binding {
            Binding::Own => self.instances.is_empty(),
            Binding::ForAnother => self.names.exactly(target).is_none(),
            Binding::Added(_) => false,
        }
    }

    fn repair(&mut self, animation: &mut Animation) {
        let details = self.asset.x.animations.get(&animation.label.order);
        keys::repair(animation, details, self.warnings);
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
        let early = self.binding == Binding::Own && target.order < frame.label.order;
        self.warnings.add(WarningCode::SetBeforeFrames, at, early.into(), || {
            format!("a track comes before its frame {}; bound all the same", quoted(&target.name))
        });
        Some(found[0])
    }

    fn check_channels(&mut self, frame: FrameId, animation: &Animation) {
        let frame = &self.asset.frames[frame.index()];
        let missing = animation.missing_channels(&frame.matrix);
        let is_from_x_file = animation.label.at.is_some();
        if missing.is_empty() || !is_from_x_file {
            return;
        }
        self.warnings.add(WarningCode::MissingChannel, animation.label.at, 1, || {
            let channel = match KeyKind::ALL.into_iter().find(|&kind| missing.has(kind)) {
                Some(KeyKind::Rotation) => "rotation",
                Some(KeyKind::Scale) => "scale",
                _ => "position",
            };
            format!("frame {} has no {channel} keys; it keeps its rest {channel}", quoted(&frame.label.name))
        });
    }
}
