//! The editable model. Readers fill it, repairs and edits change it, and writers and the scene are made from it.

mod attributes;
#[cfg(feature = "images")]
pub(crate) mod bake;
mod clip;
mod definition;
pub(crate) mod edit;
mod encoding;
pub(crate) mod guess;
mod material;
mod mesh;
pub(crate) mod names;
mod openness;
mod origin;
pub(crate) mod polygons;
mod pose;
pub mod raw;
pub(crate) mod repair;
mod retexture;
pub(crate) mod sample;
mod text;
mod transform;
pub(crate) mod vertex_copies;
mod x_details;

use std::sync::Arc;

pub(crate) use attributes::Blankness;
pub(crate) use clip::*;
pub use definition::{Definition, GameSkin};
pub use edit::add_clips::AddedClips;
pub use encoding::Encoding;
pub(crate) use material::*;
pub use material::{Blend, Texture};
pub(crate) use mesh::*;
pub(crate) use origin::Origin;
pub use origin::SourceFormat;
pub(crate) use pose::*;
pub(crate) use text::*;
pub(crate) use transform::*;
pub(crate) use x_details::*;

use crate::diagnostic::{Warning, Warnings};
use crate::id::index_type;

index_type!(
    /// One of [`Model::frames`](crate::Model::frames).
    pub FrameId
);
index_type!(
    /// One of [`Model::clips`](crate::Model::clips).
    pub ClipId
);
index_type!(
    /// One of [`Model::meshes`](crate::Model::meshes).
    pub MeshId
);
index_type!(
    /// One of [`Model::materials`](crate::Model::materials).
    pub MaterialId
);
index_type!(
    /// One of [`Model::textures`](crate::Model::textures).
    pub TextureId
);

/// A model that can be edited and saved: its polygons, names, effects and unknown objects as their author wrote them.
/// A clone shares the large arrays. [`Asset::to_model`] makes the form that plays, with the same ids.
#[derive(Clone, Debug, Default)]
pub struct Asset {
    /// Depth first, with a frame for each instance of one.
    pub(crate) frames: Vec<Frame>,
    pub(crate) meshes: Vec<Arc<Mesh>>,
    /// In the order of their meshes.
    pub(crate) placements: Vec<Placement>,
    pub(crate) materials: Vec<Material>,
    pub(crate) textures: Vec<Texture>,
    pub(crate) clips: Vec<Clip>,
    /// Where the clips lie that were joined into one.
    pub(crate) sections: Vec<edit::Section>,
    /// Other models are built in, so that its textures lie in several places.
    pub(crate) is_assembled: bool,
    /// It takes the place of a game's file, so that a writer keeps what that had, even where it would mend it.
    pub(crate) replaces_original: bool,
    pub(crate) x: Arc<XDetails>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub label: Label,
    pub parent: Option<FrameId>,
    pub matrix: Matrix,
}

impl Frame {
    pub fn new(label: Label, parent: Option<FrameId>, matrix: Matrix) -> Self {
        Self { label, parent, matrix }
    }
}

/// A mesh in a place.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub mesh: MeshId,
    /// `None` is the top level.
    pub frame: Option<FrameId>,
    /// The frame of each of the mesh's `SkinWeights`.
    pub bones: Vec<FrameId>,
}

impl Asset {
    /// Every fault that was repaired or passed over.
    pub fn warnings(&self) -> &[Warning] {
        &self.origin.warnings
    }

    /// After [`Edit::JoinClips`](crate::Edit::JoinClips), where each clip lies on the one timeline.
    pub fn sections(&self) -> &[edit::Section] {
        &self.sections
    }

    /// After [`Edit::Like`](crate::Edit::Like), what differs from the original, in a few lines.
    pub fn changes(&self) -> &[String] {
        &self.origin.changes
    }

    /// What its game's definition files say about it, if any name it.
    pub fn definition(&self) -> Option<&Definition> {
        self.origin.definition.as_ref()
    }

    pub(crate) fn add_warnings(&mut self, warnings: Warnings) {
        self.origin.warnings.extend(warnings.finish(self.origin.path.as_deref()));
    }

    pub(crate) fn x_mut(&mut self) -> &mut XDetails {
        Arc::make_mut(&mut self.x)
    }

    /// Corrects all that refers to a frame.
    pub(crate) fn renumber_frames(&mut self, new_id: impl Fn(FrameId) -> FrameId) {
        let parents = self.frames.iter_mut().flat_map(|frame| &mut frame.parent);
        let placed = self.placements.iter_mut().flat_map(|placed| placed.frame.iter_mut().chain(&mut placed.bones));
        let moved = self.clips.iter_mut().flat_map(|clip| &mut clip.tracks).map(|track| &mut track.frame);
        for id in parents.chain(placed).chain(moved) {
            *id = new_id(*id);
        }
    }

    /// Brings the frames into depth-first order, in which siblings keep theirs, and corrects what refers to them.
    pub(crate) fn sort_frames(&mut self) {
        let mut waiting = Vec::new();
        let mut children = vec![Vec::new(); self.frames.len()];
        for (index, frame) in self.frames.iter().enumerate().rev() {
            frame.parent.map_or(&mut waiting, |parent| &mut children[parent.index()]).push(index);
        }
        let mut new_ids = vec![FrameId::new(0); self.frames.len()];
        for place in 0.. {
            let Some(index) = waiting.pop() else { break };
            new_ids[index] = FrameId::new(place);
            waiting.append(&mut children[index]);
        }
        self.renumber_frames(|id| new_ids[id.index()]);
        let mut frames: Vec<_> = new_ids.into_iter().zip(self.frames.drain(..)).collect();
        frames.sort_by_key(|frame| frame.0);
        self.frames = frames.into_iter().map(|frame| frame.1).collect();
    }
}
