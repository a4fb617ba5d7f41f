//! The editable model. Readers fill it, repairs and edits change it, and writers and the scene are made from it.

mod attributes;
mod clip;
mod document;
pub(crate) mod edit;
mod encoding;
mod foreign;
pub(crate) mod guess;
mod material;
mod mesh;
pub(crate) mod names;
mod openness;
mod origin;
mod packed;
pub(crate) mod polygons;
pub(crate) mod repair;
#[cfg(feature = "images")]
mod retexture;
pub(crate) mod sample;
pub(crate) mod surfaces;
mod text;
mod transform;

use std::sync::Arc;

use glam::Affine3A;

pub(crate) use attributes::{Attributes, Blankness};
pub(crate) use clip::*;
pub(crate) use document::*;
pub use encoding::Encoding;
pub(crate) use foreign::*;
pub use material::Texture;
pub(crate) use material::*;
pub(crate) use mesh::*;
pub(crate) use origin::Origin;
pub use origin::{AddedClips, SourceFormat};
pub(crate) use packed::{PackedData, PackedLayout};
pub(crate) use text::*;
pub(crate) use transform::*;

use crate::diagnostic::{Warning, Warnings};
use crate::id::index_type;

index_type!(
    /// One of [`Model::frames`](crate::Model::frames).
    pub FrameId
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
    /// The file's first `AnimTicksPerSecond`.
    pub(crate) stated_rate: Option<Labelled<u32>>,
    /// Where the clips lie that were joined into one.
    pub(crate) sections: Vec<edit::Section>,
    pub(crate) foreign: Foreign,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub label: Label,
    pub parent: Option<FrameId>,
    pub matrix: Labelled<Matrix>,
}

impl Frame {
    pub fn new(label: Label, parent: Option<FrameId>, matrix: Matrix) -> Self {
        Self { label, parent, matrix: matrix.into() }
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

    pub(crate) fn add_warnings(&mut self, warnings: Warnings) {
        self.origin.warnings.extend(warnings.finish(self.origin.path.as_deref()));
    }

    /// The world matrix of each frame at rest.
    pub(crate) fn rest_worlds(&self) -> Vec<Affine3A> {
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            let local = affine(&frame.matrix.value);
            worlds.push(frame.parent.map_or(local, |parent| worlds[parent.index()] * local));
        }
        worlds
    }

    /// Whether a placed mesh is seen in a mirror when the frames stand at `worlds`. A skin goes by the bone that
    /// moves the most vertices.
    pub(crate) fn is_mirrored(&self, placement: &Placement, worlds: &[Affine3A]) -> bool {
        let bones = self.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones);
        let moved = |bone: &SkinWeights| bone.weights.iter().filter(|weight| weight.is_normal()).count();
        match bones.map(|(bone, frame)| (moved(bone), bone, frame)).max_by_key(|bone| bone.0) {
            Some((1.., bone, frame)) => handedness(&worlds[frame.index()]) != handedness(&affine(&bone.offset)),
            _ => placement.frame.is_some_and(|frame| handedness(&worlds[frame.index()]) < 0.0),
        }
    }

    /// Brings frames whose parents come before them into depth-first order, and corrects what refers to them.
    pub(crate) fn sort_frames(&mut self) {
        let mut sizes = vec![1; self.frames.len()];
        for (index, frame) in self.frames.iter().enumerate().rev() {
            if let Some(parent) = frame.parent {
                sizes[parent.index()] += sizes[index];
            }
        }
        let mut next_root = 0;
        let mut next_child = vec![0; self.frames.len()];
        let mut new_ids = Vec::with_capacity(self.frames.len());
        for (index, frame) in self.frames.iter().enumerate() {
            let next = frame.parent.map_or(&mut next_root, |parent| &mut next_child[parent.index()]);
            let place = *next;
            *next += sizes[index];
            next_child[index] = place + 1;
            new_ids.push(FrameId::new(place));
        }
        let parents = self.frames.iter_mut().flat_map(|frame| &mut frame.parent);
        let placed = self.placements.iter_mut().flat_map(|placed| placed.frame.iter_mut().chain(&mut placed.bones));
        let moved = self.clips.iter_mut().flat_map(|clip| &mut clip.tracks).map(|track| &mut track.frame);
        for id in parents.chain(placed).chain(moved) {
            *id = new_ids[id.index()];
        }
        let mut frames: Vec<_> = new_ids.into_iter().zip(self.frames.drain(..)).collect();
        frames.sort_by_key(|frame| frame.0);
        self.frames = frames.into_iter().map(|frame| frame.1).collect();
    }
}
