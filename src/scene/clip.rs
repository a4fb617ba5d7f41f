use std::sync::Arc;

use super::{Channels, FrameId};

/// An `AnimationSet`.
#[derive(Debug)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) ticks: u32,
    pub(crate) ticks_per_second: f64,
    /// At most one for each frame.
    pub(crate) tracks: Vec<Track>,
}

impl Clip {
    /// The name, unique in its model.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in ticks: the time of the latest key.
    pub fn ticks(&self) -> f64 {
        self.ticks.into()
    }

    /// The rate at which it plays.
    pub fn ticks_per_second(&self) -> f64 {
        self.ticks_per_second
    }

    /// The length in seconds.
    pub fn seconds(&self) -> f64 {
        self.ticks() / self.ticks_per_second
    }

    /// The keys, with at most one track for each frame.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Each tick at which some track has a key, in order.
    pub fn key_ticks(&self) -> Vec<f64> {
        let mut lists: Vec<&[u32]> = (self.tracks.iter().map(|track| &*track.channels))
            .flat_map(|channels| [&channels.rotation.ticks[..], &channels.scale.ticks, &channels.position.ticks])
            .collect();
        lists.sort_unstable();
        lists.dedup();
        let mut ticks = lists.concat();
        ticks.sort_unstable();
        ticks.dedup();
        ticks.into_iter().map(f64::from).collect()
    }
}

/// The keys of one frame. Each channel is its ticks, which rise, and a value for each. A channel without keys keeps
/// the value that the frame has at rest. They apply as scale, then rotation, then position.
#[derive(Debug)]
pub struct Track {
    pub(crate) frame: FrameId,
    /// Shared by the instances of a frame.
    pub(crate) channels: Arc<Channels>,
}

impl Track {
    /// The frame that it moves.
    pub fn frame(&self) -> FrameId {
        self.frame
    }

    /// Quaternions as x, y, z, w, which turn a vector `v` to `q v q⁻¹`. They blend by slerp on the shorter arc.
    pub fn rotations(&self) -> (&[u32], &[[f32; 4]]) {
        (&self.channels.rotation.ticks, bytemuck::cast_slice(&self.channels.rotation.values))
    }

    /// Factors along x, y and z. They blend linearly.
    pub fn scales(&self) -> (&[u32], &[[f32; 3]]) {
        (&self.channels.scale.ticks, bytemuck::cast_slice(&self.channels.scale.values))
    }

    /// Places in the parent's space. They blend linearly.
    pub fn positions(&self) -> (&[u32], &[[f32; 3]]) {
        (&self.channels.position.ticks, bytemuck::cast_slice(&self.channels.position.values))
    }
}
