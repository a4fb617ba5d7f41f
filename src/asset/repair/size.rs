//! Holds an asset to the limits.

use std::collections::HashSet;

use crate::asset::{Asset, FrameId, Mesh, MeshId};
use crate::diagnostic::{Budget, Error, Result, limits};

/// For an asset that has grown since it was read, or was not read from a .x file.
pub(crate) fn check_limits(asset: &Asset) -> Result<()> {
    if asset.frames.len() > limits::FRAMES {
        return Err(Error::limit(limits::FRAMES, "frames, with instances counted"));
    }
    let mut depths: Vec<usize> = Vec::with_capacity(asset.frames.len());
    for frame in &asset.frames {
        depths.push(frame.parent.map_or(1, |parent| depths[parent.index()] + 1));
    }
    if depths.into_iter().any(|depth| depth > limits::DEPTH) {
        return Err(Error::limit(limits::DEPTH, "frames above one another"));
    }
    let mut spent = Spent::default();
    for placement in &asset.placements {
        spent.place(placement.mesh, &asset.meshes[placement.mesh.index()])?;
    }
    check_track_count(asset.clips.iter().map(|clip| clip.tracks.len()).sum())?;
    check_long_names(asset)
}

/// A writer spells a name out for each instance, bone and track that has it.
pub(crate) fn check_long_names(asset: &Asset) -> Result<()> {
    let budget = Budget::for_input(0);
    let spend_on_frame = |frame: FrameId| budget.spend_on_name(&asset.frames[frame.index()].label.name);
    (0..asset.frames.len()).map(FrameId::new).try_for_each(spend_on_frame)?;
    asset.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.frame).try_for_each(spend_on_frame)?;
    for placement in &asset.placements {
        let mesh = &asset.meshes[placement.mesh.index()];
        budget.spend_on_name(&mesh.label.name)?;
        placement.bones.iter().copied().try_for_each(spend_on_frame)?;
        for id in mesh.materials.iter().flat_map(|list| &list.slots).flatten() {
            let material = &asset.materials[id.index()];
            budget.spend_on_name(&material.label.name)?;
            budget.spend_on_name(material.surface.color_map.map_or("", |id| asset.textures[id.index()].name()))?;
        }
    }
    Ok(())
}

pub(crate) fn check_track_count(tracks: usize) -> Result<()> {
    if tracks > limits::TRACKS { Err(Error::limit(limits::TRACKS, "tracks, with instances counted")) } else { Ok(()) }
}

/// What the placed meshes have used of each limit.
#[derive(Default)]
pub(crate) struct Spent {
    matrices: usize,
    subsets: usize,
    values: usize,
    placed: HashSet<MeshId>,
}

impl Spent {
    pub fn place(&mut self, id: MeshId, mesh: &Mesh) -> Result<()> {
        self.matrices += mesh.bones.len() + 1;
        self.subsets += mesh.materials.as_ref().map_or(1, |list| list.slots.len());
        if !self.placed.insert(id) {
            self.values += mesh.value_count();
        }
        for (used, limit, what) in [
            (self.matrices, limits::MATRICES, "placed meshes and their bones"),
            (self.subsets, limits::SUBSETS, "subsets, with instances counted"),
            (self.values, limits::INSTANCED_VALUES, "corners and weights added by instancing"),
        ] {
            if used > limit {
                return Err(Error::limit(limit, what).at(mesh.label.at));
            }
        }
        Ok(())
    }
}
