//! An edit is a value: the command line, the viewer and the library make the same list of them.

mod attach;
mod clips;
mod flatten;
mod join;
mod keys;
mod space;
mod weights;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

pub use space::Up;

use super::Asset;
use crate::diagnostic::{Result, WarningCode};

/// A change to an [`Asset`]. Where one takes a clip, that is its name, or its number from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Turns every face over, for a model that is inside-out.
    FlipFaces,
    /// Turns the model so that this axis becomes +y.
    Up(Up),
    /// Multiplies every length, so that no frame gains a scale.
    Scale(f32),
    /// Scales the model so that it is this tall at rest.
    Height(f32),
    /// Cuts a clip into parts, which take its place and start at 0.
    Split {
        /// `None` is the first.
        clip: Option<String>,
        /// They may overlap.
        parts: Vec<Section>,
    },
    /// Copies a part of a clip into a new clip, after the others.
    AddClip {
        /// `None` is the first.
        clip: Option<String>,
        /// The new clip.
        part: Section,
    },
    /// Puts all clips on one timeline. [`Asset::sections`] then says where each lies.
    JoinClips,
    /// Keeps only these clips, in this order.
    KeepClips(Vec<String>),
    /// Renames a clip.
    RenameClip {
        /// The clip.
        old: String,
        /// A name that no other clip has.
        new: String,
    },
    /// Builds another model in, at rest.
    Attach {
        /// The prop's file.
        path: PathBuf,
        /// The name of the frame that carries it.
        bone: String,
    },
    /// Leaves the rest pose as plain meshes, with no frames, skins or clips.
    Flatten,
    /// Keeps this many of each vertex's weights, the strongest.
    MaxWeights(usize),
}

/// A named stretch of a timeline. It shows as `NAME=FIRST..LAST`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The name.
    pub name: String,
    /// The first and the last tick.
    pub ticks: RangeInclusive<u32>,
}

impl Section {
    /// The ticks from the first to the last, both included.
    pub fn new(name: impl Into<String>, ticks: RangeInclusive<u32>) -> Self {
        Self { name: name.into(), ticks }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}..{}", self.name, self.ticks.start(), self.ticks.end())
    }
}

/// Leaves `asset` as it was if the edit does not fit it. `load` gives the prop at a path.
pub(crate) fn apply(
    asset: &mut Asset,
    edit: &Edit,
    load: impl FnOnce(&std::path::Path) -> Result<Asset>,
) -> Result<()> {
    let outcome = match edit {
        Edit::FlipFaces => {
            flip_faces(asset);
            Ok(())
        }
        Edit::Up(up) => {
            space::stand_up(asset, *up);
            Ok(())
        }
        Edit::Scale(factor) => space::scale(asset, *factor),
        Edit::Height(height) => space::set_height(asset, *height),
        Edit::Split { clip, parts } => clips::split(asset, clip.as_deref(), parts),
        Edit::AddClip { clip, part } => clips::add(asset, clip.as_deref(), part),
        Edit::JoinClips => join::join(asset),
        Edit::KeepClips(clips) => clips::keep(asset, clips),
        Edit::RenameClip { old, new } => clips::rename(asset, old, new),
        Edit::Attach { path, bone } => load(path).and_then(|prop| attach::attach(asset, prop, bone)),
        Edit::Flatten => flatten::flatten(asset),
        Edit::MaxWeights(most) => weights::keep_strongest(asset, *most),
    };
    outcome.map_err(|error| asset.origin.blame(error))
}

#[cfg(feature = "export")]
pub(crate) use {flatten::flatten, join::join, keys::resample, weights::keep_strongest};

/// Normals that had been turned to fit the wrong winding are thereby as they were written, and no longer a fault.
fn flip_faces(asset: &mut Asset) {
    for mesh in asset.meshes.iter_mut().map(Arc::make_mut) {
        mesh.faces.reverse();
        if let Some(faces) = mesh.normals.as_mut().and_then(|normals| normals.value.faces.as_mut()) {
            faces.reverse();
        }
        mesh.reverse_normals();
    }
    asset.origin.warnings.retain(|warning| warning.code() != WarningCode::InwardNormals);
}
