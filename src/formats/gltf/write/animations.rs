//! Clips, in seconds.

use std::collections::HashMap;

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use super::buffer::{Accessor, Buffer};
use super::nodes::{FrameNodes, Node, Nodes};
use super::{mirror, named};
use crate::diagnostic::{WarningCode, Warnings, quoted};
use crate::scene::{Channels, Clip, Keys, Model};

pub(super) fn write(model: &Model, nodes: &mut Nodes, buffer: &mut Buffer, losses: &mut Warnings) -> Vec<Value> {
    let mut timekeeper = None;
    let describe = |clip: &Clip| {
        let mut animation = Animation {
            clip,
            buffer,
            times: HashMap::new(),
            samplers: Vec::new(),
            channels: Vec::new(),
            end: None,
            merged: 0,
        };
        for track in &clip.tracks {
            animation.track(&track.channels, nodes.of(track.frame), model.frames()[track.frame.index()].rest);
        }
        // A glTF clip must have a channel, and ends with its latest key. An empty node carries what is missing.
        if animation.end != Some(clip.ticks) {
            let node = *timekeeper.get_or_insert_with(|| nodes.add(named("ClipLength"), None));
            animation.channel(node, "translation", &[clip.ticks], [[0.0; 3]]);
        }
        losses.add(WarningCode::NotExported, None, animation.merged, || {
            format!(
                "clip {} has keys closer in time than glTF can tell apart; the earlier are kept",
                quoted(&clip.name)
            )
        });
        json!({ "name": clip.name, "samplers": animation.samplers, "channels": animation.channels })
    };
    model.clips().iter().map(describe).collect()
}

struct Animation<'a> {
    clip: &'a Clip,
    buffer: &'a mut Buffer,
    /// Channels often share their times.
    times: HashMap<Vec<u32>, Accessor>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
    /// The latest key so far.
    end: Option<u32>,
    merged: usize,
}

impl Animation<'_> {
    fn track(&mut self, channels: &Channels, nodes: FrameNodes, rest: crate::scene::Transform) {
        let Channels { rotation, scale, position } = channels;
        self.channel(nodes.outer, "translation", &position.ticks, position.values.iter().copied().map(mirror::vector));
        self.rotations(nodes.outer, rotation);
        self.channel(nodes.outer, "scale", &scale.ticks, scale.values.iter().map(Vec3::to_array));
        // Keys take the shear out of a frame, so the two nodes that hold it must give up their rest values.
        if nodes.outer != nodes.inner && !(rotation.ticks.is_empty() && scale.ticks.is_empty()) {
            self.channel(nodes.inner, "rotation", &[0], [Quat::IDENTITY.to_array()]);
            if rotation.ticks.is_empty() {
                self.channel(nodes.outer, "rotation", &[0], [mirror::rotation(rest.rotation)]);
            }
            if scale.ticks.is_empty() {
                self.channel(nodes.outer, "scale", &[0], [rest.scale.to_array()]);
            }
        }
    }

    /// Neighbours get like signs, for viewers that would not take the shorter arc.
    fn rotations(&mut self, node: Node, keys: &Keys<Quat>) {
        let values = keys.values.iter().scan(Quat::IDENTITY, |before, &key| {
            *before = if before.dot(key) < 0.0 { -key } else { key };
            Some(mirror::rotation(*before))
        });
        self.channel(node, "rotation", &keys.ticks, values);
    }

    fn channel<const N: usize>(
        &mut self,
        node: Node,
        path: &str,
        ticks: &[u32],
        values: impl IntoIterator<Item = [f32; N]>,
    ) {
        let Some(&last) = ticks.last() else { return };
        self.end = self.end.max(Some(last));
        let seconds = |&tick: &u32| [((f64::from(tick) / self.clip.ticks_per_second) as f32).min(f32::MAX)];
        let mut keys: Vec<([f32; 1], [f32; N])> = ticks.iter().map(seconds).zip(values).collect();
        keys.dedup_by_key(|key| key.0);
        self.merged += ticks.len() - keys.len();
        let (times, values): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
        let input = *self.times.entry(ticks.to_vec()).or_insert_with(|| self.buffer.bounded(&times, None));
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers.push(json!({ "input": input, "output": self.buffer.accessor(values, None) }));
    }
}
