//! One tree of nodes, each with a scale, a rotation and a position, and at most one mesh.

use std::collections::HashMap;

use glam::{Quat, Vec3};

use super::sink::Sink;
use crate::asset::{Asset, Channels, FrameId, MeshId, Text, Transform, affine};
use crate::diagnostic::{Budget, Result};
use crate::formats::b3d::{POSITION_KEYS, ROTATION_KEYS, SCALE_KEYS, rotation_floats};
use crate::formats::export::shear;

const UNMOVED: Transform = Transform { scale: Vec3::ONE, rotation: Quat::IDENTITY, position: Vec3::ZERO };
const NUMBERS_IN_A_KEY: usize = 11;

pub(super) struct Node {
    pub name: Text,
    /// 0 for the root.
    pub depth: usize,
    pub rest: Transform,
    /// With the values of the channels that have no keys.
    pub keys: Option<(Channels, Transform)>,
    pub mesh: Option<MeshId>,
    /// The frame whose world matrix it has.
    pub frame: Option<FrameId>,
}

impl Node {
    fn new(name: Text, depth: usize) -> Self {
        Self { name, depth, rest: UNMOVED, keys: None, mesh: None, frame: None }
    }

    pub fn write_head(&self, sink: &mut Sink) {
        sink.open(b"NODE");
        sink.text(&self.name);
        write_transform(self.rest, sink);
    }

    /// Every key has all three channels, which the most programs expect. Irrlicht drops a scale that has no key.
    pub fn write_keys(&self, sink: &mut Sink, budget: &Budget) -> Result<()> {
        let Some((channels, rest)) = &self.keys else { return Ok(()) };
        let mut ticks = [&channels.position.ticks[..], &channels.scale.ticks, &channels.rotation.ticks].concat();
        ticks.sort_unstable();
        ticks.dedup();
        budget.spend(ticks.len(), NUMBERS_IN_A_KEY)?;
        sink.open(b"KEYS");
        sink.int(POSITION_KEYS | SCALE_KEYS | ROTATION_KEYS);
        let mut before = Quat::IDENTITY;
        for tick in ticks {
            let mut key = channels.at(tick.into(), *rest);
            if before.dot(key.rotation) < 0.0 {
                key.rotation = -key.rotation;
            }
            before = key.rotation;
            sink.index(tick + 1);
            write_transform(key, sink);
        }
        sink.close();
        Ok(())
    }
}

fn write_transform(Transform { scale, rotation, position }: Transform, sink: &mut Sink) {
    sink.floats::<3>(position);
    sink.floats::<3>(scale);
    sink.floats(rotation_floats(rotation));
}

pub(super) fn only_root(asset: &Asset) -> Option<FrameId> {
    let roots = asset.frames.iter().filter(|frame| frame.parent.is_none()).count();
    (roots == 1).then_some(FrameId::new(0))
}

/// Depth first. Unless `has_root` says that the first frame can stand above all, a node is put there. `meshes` are those
/// that nodes hold, each with its frame, or with none for the root.
pub(super) fn nodes(asset: &Asset, has_root: bool, meshes: &[(Option<FrameId>, MeshId)]) -> Vec<Node> {
    let tracks = asset.clips.iter().flat_map(|clip| &clip.tracks);
    let tracks: HashMap<FrameId, _> = tracks.map(|track| (track.frame, &track.animation)).collect();
    let mut held: HashMap<Option<FrameId>, Vec<MeshId>> = HashMap::new();
    for &(frame, mesh) in meshes {
        held.entry(frame).or_default().push(mesh);
    }
    let mut nodes = Vec::new();
    let mut push = |nodes: &mut Vec<Node>, node: Node| {
        let own = held.remove(&node.frame).unwrap_or_default();
        let depth = node.depth + 1;
        nodes.push(Node { mesh: own.first().copied(), ..node });
        let holder = |&mesh: &MeshId| Node {
            mesh: Some(mesh),
            ..Node::new(asset.meshes[mesh.index()].label.name.clone(), depth)
        };
        nodes.extend(own.iter().skip(1).map(holder));
    };
    if !has_root {
        let is_taken = |name: &String| asset.frames.iter().any(|frame| frame.label.name.eq_ignore_ascii_case(name));
        let name = (1..).map(|marks| format!("Model{}", "_".repeat(marks - 1))).find(|name| !is_taken(name));
        push(&mut nodes, Node::new(name.unwrap_or_default().as_str().into(), 0));
    }
    let mut depths: Vec<usize> = Vec::with_capacity(asset.frames.len());
    for (index, frame) in asset.frames.iter().enumerate() {
        let (id, matrix) = (FrameId::new(index), affine(&frame.matrix));
        let depth = frame.parent.map_or(usize::from(!has_root), |parent| depths[parent.index()] + 1);
        let rest = Transform::decompose(&matrix);
        let keys = tracks.get(&id).map(|animation| (animation.channels(), rest));
        let mut node = Node { rest, keys, frame: Some(id), ..Node::new(frame.label.name.clone(), depth) };
        if !shear::parts_are_exact(&matrix, &rest) {
            // Keys take the shear out of a frame.
            let (outer, rotation) = shear::split(&matrix);
            let held_keys = node.keys.is_some().then(|| (Channels::holding(UNMOVED), UNMOVED));
            let keys = std::mem::replace(&mut node.keys, held_keys);
            let name = format!("{}_shear", &*frame.label.name).as_str().into();
            nodes.push(Node { rest: outer, keys, ..Node::new(name, depth) });
            node.rest = Transform { rotation, ..UNMOVED };
            node.depth += 1;
        }
        depths.push(node.depth);
        push(&mut nodes, node);
    }
    nodes
}
