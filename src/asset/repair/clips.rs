//! Binds animation sets to frames, and settles their names and rates.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::Vec3;

use super::{Repaired, keys};
use crate::asset::names::{Names, shown};
use crate::asset::{Animation, AnimationSet, Document, FrameIndex, KeyKind, KeyList, Label, Text};
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings, limits, listed};
use crate::files::CodePage;
use crate::scene::{AddedClips, Transform, affine};

const DEFAULT_RATE: u32 = 4800;
/// Keys that are mostly closer than this, in a file without a rate, count frames and not ticks.
const FRAME_NUMBER_GAP: u32 = 40;
const FRAME_NUMBER_RATE: u32 = 25;

pub(crate) struct BoundSet {
    /// Unique, and not empty.
    pub name: String,
    pub rate: f64,
    /// The latest key, whether or not its track was bound.
    pub ticks: u32,
    /// At most one for each frame.
    pub tracks: Vec<BoundTrack>,
    /// In a file that has no frames, the tracks with the names that they wait for.
    pub free_tracks: Vec<(Text, Vec<KeyList>)>,
}

pub(crate) struct BoundTrack {
    pub frame: FrameIndex,
    at: Location,
    /// At most one list of each kind, and none empty.
    pub keys: Vec<KeyList>,
    pub options: Option<[u32; 2]>,
}

/// The sets of the model's own file, or of another.
pub(super) struct Incoming {
    pub sets: Vec<AnimationSet>,
    pub first_rate: Option<u32>,
    pub code_page: CodePage,
    /// For another file, its name without the extension.
    pub file_stem: Option<String>,
}

impl Repaired {
    /// Adds the clips of another file, bound by frame name.
    pub fn add_clips(
        &mut self,
        other: Document,
        page: CodePage,
        path: &Path,
        warnings: &mut Warnings,
    ) -> Result<AddedClips> {
        let targets = || other.sets.iter().flat_map(|set| &set.animations).filter_map(|track| track.target.as_ref());
        let (clips, tracks) = (other.sets.len(), targets().count());
        let wanted = listed(targets().map(|target| page.decode(&target.name)), 3);
        let file_stem = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let incoming = Incoming { sets: other.sets, first_rate: other.first_rate, code_page: page, file_stem };
        let bound = self.bind(incoming, warnings)?;
        if bound == 0 {
            let names = self.document.frames.iter().map(|frame| self.code_page.decode(&frame.label.name));
            let cause = match listed(names.filter(|name| !name.is_empty()), 40) {
                _ if tracks == 0 => "the file holds no animation tracks".into(),
                names if names.is_empty() => "no track can be bound: the model has no named frames".into(),
                names => format!("no track can be bound: they are for {wanted}, but the model's frames are {names}"),
            };
            return Err(Error::new(ErrorKind::NotFound, cause));
        }
        Ok(AddedClips { path: path.to_owned(), clips, tracks, bound })
    }

    /// Returns how many tracks found their frame.
    pub(super) fn bind(&mut self, incoming: Incoming, warnings: &mut Warnings) -> Result<usize> {
        if incoming.sets.is_empty() {
            return Ok(0);
        }
        let fallback_rate = incoming.first_rate.unwrap_or_else(|| guess_rate(&incoming.sets, warnings));
        let names = unique_names(&self.sets, &incoming);
        let frames = &self.document.frames;
        let by_nearness = self.frames_by_nearness_to_a_mesh();
        let mut binder = Binder {
            names: Names::new(by_nearness.into_iter().map(|index| (index, &frames[index.index()].label))),
            document: &self.document,
            model_page: self.code_page,
            track_page: incoming.code_page,
            same_file: incoming.file_stem.is_none(),
            bound: 0,
            warnings,
        };
        for (set, name) in incoming.sets.into_iter().zip(names) {
            let rate = set.rate.unwrap_or(fallback_rate).into();
            let mut bound = BoundSet { name, rate, ticks: 0, tracks: Vec::new(), free_tracks: Vec::new() };
            binder.bind_set(set.animations, &mut bound);
            self.sets.push(bound);
        }
        let bound = binder.bound;
        let mut instances = vec![0; frames.len()];
        self.nodes.iter().for_each(|node| instances[node.source.index()] += 1);
        let tracks = self.sets.iter().flat_map(|set| &set.tracks).map(|track| instances[track.frame.index()]);
        if tracks.sum::<usize>() > limits::TRACKS {
            return Err(Error::limit(limits::TRACKS, "tracks, with instances counted"));
        }
        Ok(bound)
    }

    /// Bones first, then by the steps to the nearest frame that holds a mesh.
    fn frames_by_nearness_to_a_mesh(&self) -> Vec<FrameIndex> {
        let frames = &self.document.frames;
        let (mut steps, mut is_bone) = (vec![usize::MAX; frames.len()], vec![false; frames.len()]);
        for placement in &self.placements {
            placement.node.iter().for_each(|node| steps[self.nodes[node.index()].source.index()] = 0);
            placement.bones.iter().for_each(|bone| is_bone[self.nodes[bone.index()].source.index()] = true);
        }
        let links = || frames.iter().enumerate().filter_map(|(child, frame)| Some((child, frame.parent?.index())));
        for (from, to) in links().rev().chain(links().map(|(child, parent)| (parent, child))) {
            steps[to] = steps[to].min(steps[from].saturating_add(1));
        }
        let mut order: Vec<FrameIndex> = (0..frames.len()).map(FrameIndex::new).collect();
        order.sort_by_key(|frame| (!is_bone[frame.index()], steps[frame.index()]));
        order
    }
}

fn guess_rate(sets: &[AnimationSet], warnings: &mut Warnings) -> u32 {
    let lists = sets.iter().flat_map(|set| &set.animations).flat_map(|animation| &animation.keys);
    let gaps = lists.flat_map(|list| list.ticks.array_windows()).filter(|[a, b]| a < b).map(|[a, b]| b - a);
    let (small, all) = gaps.fold((0, 0), |(small, all), gap| (small + usize::from(gap < FRAME_NUMBER_GAP), all + 1));
    let frame_numbers = 2 * small > all;
    warnings.add(WarningCode::FrameNumberKeys, sets[0].label.at, frame_numbers.into(), || {
        format!("there is no AnimTicksPerSecond, and key times look like frame numbers; played at {FRAME_NUMBER_RATE} a second")
    });
    if frame_numbers { FRAME_NUMBER_RATE } else { DEFAULT_RATE }
}

/// A name for each incoming set. The first set of each name keeps it.
fn unique_names(existing: &[BoundSet], incoming: &Incoming) -> Vec<String> {
    let written: Vec<String> = incoming.sets.iter().map(|set| incoming.code_page.decode(&set.label.name)).collect();
    let reserved: HashSet<&String> = written.iter().collect();
    let mut taken: HashSet<String> = existing.iter().map(|set| set.name.clone()).collect();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut unique = |(index, name): (usize, &String)| {
        let own = !name.is_empty() && !taken.contains(name);
        let base = match &incoming.file_stem {
            _ if own => name.clone(),
            Some(stem) => stem.clone(),
            None if name.is_empty() => format!("Clip{index}"),
            None => name.clone(),
        };
        let mut candidate = base.clone();
        while !own && (taken.contains(&candidate) || reserved.contains(&candidate)) {
            let repeat = repeats.entry(base.clone()).or_insert(1);
            *repeat += 1;
            candidate = format!("{base}_{repeat}");
        }
        taken.insert(candidate.clone());
        candidate
    };
    written.iter().enumerate().map(&mut unique).collect()
}

struct Binder<'a> {
    names: Names<'a, FrameIndex>,
    document: &'a Document,
    model_page: CodePage,
    track_page: CodePage,
    same_file: bool,
    bound: usize,
    warnings: &'a mut Warnings,
}

impl Binder<'_> {
    fn bind_set(&mut self, animations: Vec<Animation>, set: &mut BoundSet) {
        let mut track_of = HashMap::new();
        for Animation { at, target, keys, options } in animations {
            set.ticks = keys.iter().flat_map(|list| &list.ticks).fold(set.ticks, |latest, &tick| latest.max(tick));
            let Some(frame) = self.frame_of(target.as_ref(), at) else {
                if let (Some(target), []) = (target, &self.document.frames[..]) {
                    set.free_tracks.push((target.name, self.merge(keys)));
                }
                continue;
            };
            self.bound += 1;
            let index = *track_of.entry(frame).or_insert(set.tracks.len());
            let Some(earlier) = set.tracks.get_mut(index) else {
                set.tracks.push(BoundTrack { frame, at, keys, options });
                continue;
            };
            earlier.keys.extend(keys);
            self.warnings.add(WarningCode::RepeatedAnimation, at, 1, || {
                let name = shown(&self.document.frames[frame.index()].label.name, self.model_page);
                format!("a set has a second Animation for frame {name}; their keys are merged")
            });
        }
        set.tracks.retain_mut(|track| {
            track.keys = self.merge(std::mem::take(&mut track.keys));
            self.check_channels(track);
            !track.keys.is_empty()
        });
    }

    fn frame_of(&mut self, target: Option<&Label>, at: Location) -> Option<FrameIndex> {
        let found = target.and_then(|target| {
            let translated = (self.track_page != self.model_page && self.names.exactly(target).is_none())
                .then(|| self.model_page.encode(&self.track_page.decode(&target.name)))
                .flatten()
                .map(|name| Label { name: name.into(), ..target.clone() });
            Some((target, self.names.find(translated.as_ref().unwrap_or(target), self.model_page, self.warnings)?))
        });
        let Some((target, frames)) = found else {
            self.warnings.add(WarningCode::TrackWithoutFrame, at, 1, || match target {
                Some(target) => {
                    format!("a track is for {}, which is no frame; dropped", shown(&target.name, self.track_page))
                }
                None => "a track names no frame; dropped".into(),
            });
            return None;
        };
        let name = || shown(&target.name, self.track_page);
        self.warnings.add(WarningCode::DuplicateFrameName, at, usize::from(frames.len() > 1), || {
            format!("several frames are called {}; the one nearest the mesh is used", name())
        });
        let early = self.same_file && target.order < self.document.frames[frames[0].index()].label.order;
        self.warnings.add(WarningCode::SetBeforeFrames, at, early.into(), || {
            format!("a track comes before its frame {}; bound all the same", name())
        });
        Some(frames[0])
    }

    /// Joins the lists of each kind, and repairs them.
    fn merge(&mut self, lists: Vec<KeyList>) -> Vec<KeyList> {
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
        merged.iter_mut().for_each(|list| keys::repair(list, self.warnings));
        merged.retain(|list| !list.ticks.is_empty());
        merged
    }

    fn check_channels(&mut self, track: &BoundTrack) {
        let frame = &self.document.frames[track.frame.index()];
        if let Some((kind, _)) = track.missing_channels(&frame.matrix).next() {
            self.warnings.add(WarningCode::MissingChannel, track.at, 1, || {
                let channel = match kind {
                    KeyKind::Rotation => "rotation",
                    KeyKind::Scale => "scale",
                    _ => "position",
                };
                format!(
                    "frame {} has no {channel} keys; it keeps its rest {channel}",
                    shown(&frame.label.name, self.model_page)
                )
            });
        }
    }
}

impl BoundTrack {
    /// The channels without keys whose rest value in `matrix` is not the identity, each with that value as a key.
    pub fn missing_channels(&self, matrix: &crate::asset::Matrix) -> impl Iterator<Item = (KeyKind, Vec<f32>)> {
        let Transform { scale, rotation, position } = Transform::decompose(&affine(matrix));
        let channels = [
            (
                KeyKind::Rotation,
                rotation.xyz().length() > 1e-4,
                vec![rotation.w, -rotation.x, -rotation.y, -rotation.z],
            ),
            (KeyKind::Scale, !scale.abs_diff_eq(Vec3::ONE, 1e-4), scale.to_array().into()),
            (KeyKind::Position, position.abs().max_element() > 1e-5, position.to_array().into()),
        ];
        let has = |kind| {
            self.keys.is_empty() || self.keys.iter().any(|list| list.kind == kind || list.kind == KeyKind::Matrix)
        };
        channels.into_iter().filter(move |&(kind, matters, _)| matters && !has(kind)).map(|(kind, _, key)| (kind, key))
    }
}
