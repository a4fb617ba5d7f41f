//! Clips over nodes. Tools keep a node's last pose where the next clip has no keys for it, so every clip keys
//! whatever any clip keys.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use glam::Quat;

use super::curve::{NodeChannel, NodeCurve, Property};
use super::rig::{FrameNodes, NodeId, Rig};
use super::space::{Conversion, HalfTurn};
use crate::asset::{Channels, Transform};
use crate::diagnostic::{Error, Result};
use crate::scene::{Clip, Model};

/// A clip with at least one channel, and with keys at its start and its end.
pub(crate) struct NodeClip<'a> {
    pub clip: &'a Clip,
    /// The instances of a frame share them.
    pub motions: Vec<NodeChannel>,
    /// One of `motions` for each property of a node.
    channels: BTreeMap<(NodeId, Property), usize>,
}

type Shared = HashMap<(*const Channels, Property, Conversion, HalfTurn), usize>;

/// `most_channels` is the limit for all clips together.
pub(crate) fn takes<'a>(model: &'a Model, rig: &Rig, most_channels: usize) -> Result<Vec<NodeClip<'a>>> {
    let mut takes = Vec::new();
    let mut keyed = BTreeSet::new();
    for clip in model.clips() {
        let mut take = NodeClip { clip, motions: Vec::new(), channels: BTreeMap::new() };
        let mut shared = Shared::new();
        for track in &clip.tracks {
            crate::turns::offer();
            if let Some(nodes) = rig.frames[track.frame.index()] {
                take.add_track(&track.channels, nodes, model.frames()[track.frame.index()].rest, &mut shared);
            }
        }
        keyed.extend(take.channels.keys());
        if keyed.len().max(1) * model.clips().len() > most_channels {
            let what = "animation channels, counting in every clip each that any clip keys; keep fewer with --clip";
            return Err(Error::limit(most_channels, what));
        }
        takes.push(take);
    }
    if keyed.is_empty() {
        keyed.extend(rig.ids().next().map(|(node, _)| (node, Property::Position)));
    }
    for take in &mut takes {
        for &(node, property) in &keyed {
            if !take.channels.contains_key(&(node, property)) {
                take.hold(node, property, &rig.nodes[node.index()].rest);
            }
        }
        take.span_clip();
    }
    Ok(takes)
}

impl NodeClip<'_> {
    /// Each node with one of its motions, in the order of nodes.
    pub fn channels(&self) -> impl ExactSizeIterator<Item = (NodeId, usize)> {
        self.channels.iter().map(|(&(node, _), &motion)| (node, motion))
    }

    fn add_track(&mut self, channels: &Arc<Channels>, nodes: FrameNodes, rest: Transform, shared: &mut Shared) {
        let FrameNodes { outer, inner, conversion } = nodes;
        let Channels { rotation, scale, position } = &**channels;
        let rest_turn = conversion.half_turn(&[rest.scale]);
        let turn = if scale.values.is_empty() { rest_turn } else { conversion.half_turn(&scale.values) };

        // Keys take the shear out of a frame, and may need another half turn. Then its nodes' rest values do not serve.
        let is_reshaped = !(rotation.values.is_empty() && scale.values.is_empty());
        let restates = is_reshaped && (outer != inner || turn != rest_turn);
        let restated = Transform {
            scale: conversion.scale(rest.scale, turn),
            rotation: conversion.rotation(rest.rotation, turn),
            ..rest
        };
        if restates && outer != inner {
            self.hold(inner, Property::Rotation, &Transform { rotation: Quat::IDENTITY, ..rest });
        }
        let rate = self.clip.ticks_per_second();
        let convert = |property| match property {
            Property::Position => NodeChannel::Position(NodeCurve::new(position, rate, |key| conversion.position(key))),
            Property::Rotation => NodeChannel::Rotation(
                NodeCurve::new(rotation, rate, |key| conversion.rotation(key, turn)).in_small_turns(),
            ),
            Property::Scale => NodeChannel::Scale(NodeCurve::new(scale, rate, |key| conversion.scale(key, turn))),
        };
        let lists = [
            (Property::Position, &position.ticks),
            (Property::Rotation, &rotation.ticks),
            (Property::Scale, &scale.ticks),
        ];
        for (property, ticks) in lists {
            if !ticks.is_empty() {
                let motion = shared.entry((Arc::as_ptr(channels), property, conversion, turn)).or_insert_with(|| {
                    self.motions.push(convert(property));
                    self.motions.len() - 1
                });
                self.channels.insert((outer, property), *motion);
            } else if restates && property != Property::Position {
                self.hold(outer, property, &restated);
            }
        }
    }

    fn hold(&mut self, node: NodeId, property: Property, at: &Transform) {
        self.channels.insert((node, property), self.motions.len());
        self.motions.push(match property {
            Property::Position => NodeChannel::Position(NodeCurve::constant(at.position)),
            Property::Rotation => NodeChannel::Rotation(NodeCurve::constant(at.rotation)),
            Property::Scale => NodeChannel::Scale(NodeCurve::constant(at.scale)),
        });
    }

    /// Tools take a clip's length from its keys.
    fn span_clip(&mut self) {
        let end = self.clip.seconds();
        let spans =
            |motion: &NodeChannel| motion.seconds().first() == Some(&0.0) && motion.seconds().last() == Some(&end);
        if !self.motions.iter().any(spans) {
            self.motions[0].span(end);
        }
    }
}
