//! Keys as written, to keys that can be sampled.

use std::sync::Arc;

use glam::{DVec4, Quat, Vec3};

use crate::asset::repair::BoundSet;
use crate::asset::{KeyKind, KeyList};
use crate::scene::{Channels, Clip, FrameId, Keys, Track, Transform, affine};

/// `instances_of` gives the frames of the scene for each frame of the document.
pub(super) fn build(set: BoundSet, instances_of: &[Vec<FrameId>]) -> Clip {
    let mut tracks = Vec::with_capacity(set.tracks.len());
    for track in set.tracks {
        let channels = Arc::new(channels(track.keys));
        tracks
            .extend(instances_of[track.frame.index()].iter().map(|&frame| Track { frame, channels: channels.clone() }));
    }
    Clip { name: set.name, ticks: set.ticks, ticks_per_second: set.rate, tracks }
}

/// Where a track has both, a channel's own keys take the place of what its matrices say.
fn channels(mut lists: Vec<KeyList>) -> Channels {
    lists.sort_by_key(|list| list.kind != KeyKind::Matrix);
    let mut channels = Channels::default();
    for KeyList { kind, ticks, values, .. } in lists {
        let vectors = || values.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
        match kind {
            KeyKind::Rotation => {
                channels.rotation =
                    Keys { ticks, values: values.as_chunks().0.iter().copied().map(key_rotation).collect() };
            }
            KeyKind::Scale => channels.scale = Keys { ticks, values: vectors() },
            KeyKind::Position => channels.position = Keys { ticks, values: vectors() },
            KeyKind::Matrix => {
                let parts: Vec<_> = values.as_chunks().0.iter().map(|key| Transform::decompose(&affine(key))).collect();
                channels = Channels {
                    rotation: Keys { ticks: ticks.clone(), values: parts.iter().map(|part| part.rotation).collect() },
                    scale: Keys { ticks: ticks.clone(), values: parts.iter().map(|part| part.scale).collect() },
                    position: Keys { ticks, values: parts.iter().map(|part| part.position).collect() },
                };
            }
        }
    }
    channels
}

/// D3DX stores a key as w, x, y, z and applies its inverse.
fn key_rotation([w, x, y, z]: [f32; 4]) -> Quat {
    Quat::from_vec4(DVec4::from([x, y, z, w].map(f64::from)).normalize().as_vec4()).conjugate()
}
