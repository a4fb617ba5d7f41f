//! Clips.

use std::collections::HashMap;

use glam::Vec3;
use serde::Serialize;

use super::buffer::{AccessorId, Buffer, Usage};
use crate::diagnostic::{WarningCode, Warnings, quoted};
use crate::formats::export::{NodeChannel, NodeClip, NodeCurve, NodeId};

#[derive(Serialize)]
pub(super) struct Animation<'a> {
    name: &'a str,
    samplers: Vec<Sampler>,
    channels: Vec<Channel>,
}

#[derive(Serialize)]
struct Sampler {
    input: AccessorId,
    output: AccessorId,
}

#[derive(Serialize)]
struct Channel {
    sampler: usize,
    target: Target,
}

#[derive(Serialize)]
struct Target {
    node: NodeId,
    path: &'static str,
}

pub(super) fn write<'a>(takes: Vec<NodeClip<'a>>, buffer: &mut Buffer, losses: &mut Warnings) -> Vec<Animation<'a>> {
    let mut samplers = Samplers { buffer, inputs: HashMap::new(), constants: HashMap::new(), merged: 0 };
    let describe = |take: NodeClip<'a>| {
        let channel = |(node, sampler): (NodeId, usize)| {
            let path = match take.motions[sampler] {
                NodeChannel::Position(_) => "translation",
                NodeChannel::Rotation(_) => "rotation",
                NodeChannel::Scale(_) => "scale",
            };
            Channel { sampler, target: Target { node, path } }
        };
        let sampler = |motion: &NodeChannel| match motion {
            NodeChannel::Position(curve) | NodeChannel::Scale(curve) => samplers.add(curve, Vec3::into),
            NodeChannel::Rotation(curve) => samplers.add(curve, |rotation| rotation.to_array()),
        };
        let name = take.clip.name();
        let animation = Animation {
            name,
            samplers: take.motions.iter().map(sampler).collect(),
            channels: take.channels().map(channel).collect(),
        };
        losses.add(WarningCode::NotExported, None, std::mem::take(&mut samplers.merged), || {
            format!("clip {} has keys closer in time than glTF can tell apart; the earlier are kept", quoted(name))
        });
        animation
    };
    takes.into_iter().map(describe).collect()
}

/// Channels often have the same times, and those at rest the same value. Both are known by their bits.
struct Samplers<'a> {
    buffer: &'a mut Buffer,
    inputs: HashMap<Vec<u32>, AccessorId>,
    constants: HashMap<Vec<u32>, AccessorId>,
    merged: usize,
}

impl Samplers<'_> {
    fn add<T: Copy, const N: usize>(&mut self, curve: &NodeCurve<T>, components: fn(T) -> [f32; N]) -> Sampler {
        let mut times: Vec<u32> = Vec::with_capacity(curve.seconds.len());
        let mut values = Vec::with_capacity(curve.seconds.len());
        for (&seconds, &value) in curve.seconds.iter().zip(&curve.values) {
            let time = (seconds as f32).min(f32::MAX).to_bits();
            if times.last() == Some(&time) {
                self.merged += 1;
            } else {
                times.push(time);
                values.push(components(value));
            }
        }
        let input = *self.inputs.entry(times).or_insert_with_key(|times| {
            self.buffer.add_bounded(Usage::Keys, times.iter().map(|&time| [f32::from_bits(time)]))
        });
        let output = match values[..] {
            [value] => *self
                .constants
                .entry(value.map(f32::to_bits).into())
                .or_insert_with(|| self.buffer.add(Usage::Keys, values)),
            _ => self.buffer.add(Usage::Keys, values),
        };
        Sampler { input, output }
    }
}
