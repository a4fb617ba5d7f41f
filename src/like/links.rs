//! Which node, and which clip, each one of the copy stands for.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::copy::Comparison;
use super::fit::Fit;
use super::outward::{Outward, Stance};
use crate::asset::{Asset, FrameId};
use crate::diagnostic::{Error, ErrorKind, Result, listed};
use crate::formats::export::Role;

/// Blender cuts longer names short.
const NAME_BYTES: usize = 63;
/// Bounds the search among the renamed children of one frame.
const MOST_SIBLINGS: usize = 64;
/// Blender's glTF exporter gives this bone the vertices that have no weights.
const NEUTRAL_BONE: &str = "neutral_bone";

/// Pairs things of the copy with things of the original, each at most once.
pub(super) struct Pairing {
    pub originals: Vec<Option<usize>>,
    pub copies: Vec<Option<usize>>,
}

impl Pairing {
    pub fn new(copies: usize, originals: usize) -> Self {
        Self { originals: vec![None; copies], copies: vec![None; originals] }
    }

    fn pair(&mut self, copy: usize, original: usize) {
        self.originals[copy] = Some(original);
        self.copies[original] = Some(copy);
    }

    /// Pairs those that are left and have equal keys, in their order.
    pub fn by<K: Hash + Eq>(&mut self, of_copy: impl Fn(usize) -> Option<K>, of_original: impl Fn(usize) -> Option<K>) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for original in (0..self.copies.len()).filter(|&original| self.copies[original].is_none()) {
            if let Some(key) = of_original(original) {
                waiting.entry(key).or_default().push_back(original);
            }
        }
        for copy in 0..self.originals.len() {
            if self.originals[copy].is_none()
                && let Some(original) = of_copy(copy).and_then(|key| waiting.get_mut(&key)?.pop_front())
            {
                self.pair(copy, original);
            }
        }
    }
}

/// Without a number such as `.001`, which Blender gives a name that is taken.
pub(super) fn unnumbered(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, number)) if number.len() == 3 && number.bytes().all(|digit| digit.is_ascii_digit()) => stem,
        _ => name,
    }
}

/// What is left of a name after any program. FBX files put an object's name and `|` before a clip's.
pub(super) fn plain(name: &str) -> Option<String> {
    let name = unnumbered(name.rsplit('|').next().unwrap_or(name));
    let letters = name[..name.floor_char_boundary(NAME_BYTES)].chars().filter(|letter| letter.is_alphanumeric());
    Some(letters.flat_map(char::to_lowercase).collect::<String>()).filter(|plain| !plain.is_empty())
}

pub(super) struct Links {
    /// The copy's frames with the nodes.
    pub nodes: Pairing,
    /// For each frame of the copy, the one of its placements that it holds.
    pub placements: Vec<Option<usize>>,
    /// For each frame of the copy, whether vertices follow it.
    pub is_weighted: Vec<bool>,
}

impl Links {
    pub fn by_name(edited: &Asset, original: &Asset, outward: &Outward) -> Self {
        let mut placements = vec![None; edited.frames.len()];
        let mut is_weighted = vec![false; edited.frames.len()];
        for (index, placement) in edited.placements.iter().enumerate() {
            if let Some(frame) = placement.frame {
                placements[frame.index()] = Some(index);
            }
            for (bone, frame) in edited.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones) {
                is_weighted[frame.index()] |= !bone.vertices.is_empty();
            }
        }
        let name = |frame: usize| &*edited.frames[frame].label.name;
        let mesh = |frame: usize| Some(&edited.meshes[edited.placements[placements[frame]?].mesh.index()]);
        let all = &outward.nodes;
        let holding_frame = |node: usize| original.placements[all[node].shape.as_ref()?.placement].frame;
        let mut nodes = Pairing::new(edited.frames.len(), all.len());
        nodes.by(
            |frame| Some((name(frame), mesh(frame).is_some())),
            |node| Some((all[node].name.as_str(), all[node].shape.is_some())),
        );
        nodes.by(|frame| Some(name(frame)), |node| Some(all[node].name.as_str()));
        nodes.by(|frame| plain(name(frame)), |node| plain(&all[node].name));
        nodes.by(
            |frame| mesh(frame).and(plain(name(frame))),
            |node| plain(&original.frames[holding_frame(node)?.index()].label.name),
        );
        nodes.by(|frame| plain(&mesh(frame)?.label.name), |node| plain(&all[node].shape.as_ref()?.name));
        Self { nodes, placements, is_weighted }
    }
}

impl Comparison<'_> {
    pub fn node_of(&self, frame: usize) -> Option<usize> {
        self.links.nodes.originals[frame]
    }

    pub fn is_skinned(&self, frame: usize) -> bool {
        self.links.placements[frame].is_some_and(|placement| !self.edited.placements[placement].bones.is_empty())
    }

    pub fn is_neutral(&self, frame: usize) -> bool {
        self.node_of(frame).is_none() && unnumbered(&self.edited.frames[frame].label.name) == NEUTRAL_BONE
    }

    /// The nearest frame above that stands for a node.
    pub fn linked_parent(&self, frame: usize) -> Option<usize> {
        let parent = |frame: &usize| self.edited.frames[*frame].parent.map(FrameId::index);
        std::iter::successors(parent(&frame), parent).find(|&above| self.node_of(above).is_some())
    }

    /// A frame with another name is the node that stood in its place, and a new skin takes that of a missing one.
    pub fn link_renamed(&mut self, fit: Fit) -> Result<()> {
        let outward = self.outward;
        let mut missing: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
        for (index, node) in outward.nodes.iter().enumerate() {
            if self.links.nodes.copies[index].is_none() && !node.is_skinned() {
                missing.entry(node.parent).or_default().push(index);
            }
        }
        for frame in 0..self.edited.frames.len() {
            if self.node_of(frame).is_some() || self.is_skinned(frame) || self.is_neutral(frame) {
                continue;
            }
            let place = self.worlds[frame].translation / fit.scale;
            let is_it = |&index: &usize| {
                let node = &outward.nodes[index];
                let is_there = |stance| node.world(stance).translation.distance(place) <= outward.tolerance();
                node.shape.is_some() == self.links.placements[frame].is_some()
                    && (is_there(Stance::Bound) || is_there(Stance::Resting))
            };
            let parent = self.linked_parent(frame).and_then(|parent| self.node_of(parent));
            if let Some(siblings) = missing.get_mut(&parent)
                && let Some(found) = siblings.iter().take(MOST_SIBLINGS).position(is_it)
            {
                self.links.nodes.pair(frame, siblings.remove(found));
            }
        }
        let skinned: Vec<bool> = (0..self.edited.frames.len()).map(|frame| self.is_skinned(frame)).collect();
        self.links
            .nodes
            .by(|frame| skinned[frame].then_some(()), |node| outward.nodes[node].is_skinned().then_some(()));
        self.refuse_another_skeleton()
    }

    fn refuse_another_skeleton(&self) -> Result<()> {
        let bones =
            (0..self.edited.frames.len()).filter(|&frame| self.links.is_weighted[frame] && !self.is_neutral(frame));
        let own = self.outward.nodes.iter().filter(|node| node.role == Role::Bone);
        if bones.clone().next().is_none()
            || own.clone().next().is_none()
            || bones.clone().any(|frame| self.node_of(frame).is_some())
        {
            return Ok(());
        }
        let bones = listed(bones.map(|frame| &*self.edited.frames[frame].label.name), 3);
        let own = listed(own.map(|node| &node.name), 3);
        let cause = format!("this is no copy of the original: its bones are {bones}, and the original's are {own}");
        Err(Error::new(ErrorKind::NotFound, cause))
    }
}
