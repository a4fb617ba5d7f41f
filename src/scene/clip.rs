use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::FrameId;
use crate::diagnostic::{Printable, counted};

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

    /// The frames that it moves.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = FrameId> {
        self.tracks.iter().map(|track| track.frame)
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

#[derive(Debug)]
pub(crate) struct Track {
    pub frame: FrameId,
    /// Shared by the instances of a frame.
    pub channels: Arc<Channels>,
}

/// A channel without keys keeps its rest value.
#[derive(Debug, Default)]
pub(crate) struct Channels {
    pub rotation: Keys<Quat>,
    pub scale: Keys<Vec3>,
    pub position: Keys<Vec3>,
}

#[derive(Debug, Default)]
pub(crate) struct Keys<T> {
    /// Strictly rising.
    pub ticks: Vec<u32>,
    pub values: Vec<T>,
}

/// The outcome of adding another file's clips to a model.
#[derive(Clone, Debug)]
pub struct AddedClips {
    pub(crate) path: PathBuf,
    pub(crate) clips: usize,
    pub(crate) tracks: usize,
    pub(crate) bound: usize,
}

impl AddedClips {
    /// The file that held them.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many clips it added.
    pub fn clips(&self) -> usize {
        self.clips
    }

    /// How many tracks those clips have in the file.
    pub fn tracks(&self) -> usize {
        self.tracks
    }

    /// How many of the tracks found their frame in the model. At least 1.
    pub fn bound_tracks(&self) -> usize {
        self.bound
    }

    /// For a message.
    pub(crate) fn summary(&self) -> String {
        let (clips, tracks) = (counted(self.clips, "clip", "clips"), counted(self.tracks, "track", "tracks"));
        format!("{}: {clips} added; {} of {tracks} bound", Printable(&self.path.to_string_lossy()), self.bound)
    }
}
