//! Rules for weights and offsets.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{called, meshes_of, moved_frames};
use crate::asset::edit::binds::{give_each_offset_a_frame, rest_as_bound};
use crate::asset::edit::keep_strongest;
use crate::asset::edit::merge::merge_meshes;
use crate::asset::edit::parts::PlacedMesh;
use crate::asset::{Asset, Faces, FrameId, Label, Mesh, MeshId, Placement, affine, matrix_array};
use crate::diagnostic::{Result, counted, quoted};
use crate::engines::rule::{Draft, File, Rule, fault_if, of_first};

pub(in crate::engines) struct FourWeights;

fn vertices_with_more_weights(mesh: &Mesh) -> usize {
    mesh.bone_counts().into_iter().filter(|&count| count > 4).count()
}

impl Rule for FourWeights {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| vertices_with_more_weights(mesh) > 0), |mesh| {
            format!("blends four bones for a vertex, and {} has vertices with more", called(mesh))
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        let vertices = meshes_of(draft.asset).map(vertices_with_more_weights).sum();
        draft.lose(vertices, || {
            format!("blends four bones; the weaker ones of {} are dropped", counted(vertices, "vertex", "vertices"))
        });
        keep_strongest(draft.asset, 4)
    }
}

/// A frame has one offset, whichever mesh states it.
pub(in crate::engines) struct OneOffsetForFrame;

impl Rule for OneOffsetForFrame {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(asset.second_offsets(), |(placement, bone, _)| {
            let name = quoted(&asset.frames[asset.placements[placement].bones[bone].index()].label.name);
            format!("keeps one offset for a bone, and skins bind {name} differently")
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        give_each_offset_a_frame(draft.asset);
        Ok(())
    }
}

/// Irrlicht takes the identity to mean that the bone was bound where it rests. Such a bone gets a child that stands
/// aside, with an offset that leads back.
pub(in crate::engines) struct NoIdentityOffset;

/// Each as its mesh, and its number there.
fn misread_bones(asset: &Asset) -> Vec<(MeshId, usize)> {
    let is_identity = |matrix: Affine3A| matrix.abs_diff_eq(Affine3A::IDENTITY, 1e-5);
    let worlds = asset.rest_worlds();
    let mut misread = Vec::new();
    for placement in &asset.placements {
        for (number, bone) in asset.meshes[placement.mesh.index()].bones.iter().enumerate() {
            let is_weighted = !bone.vertices.is_empty();
            if is_weighted && is_identity(affine(&bone.offset)) && !is_identity(worlds[placement.bones[number].index()])
            {
                misread.push((placement.mesh, number));
            }
        }
    }
    misread.sort_unstable();
    misread.dedup();
    misread
}

impl Rule for NoIdentityOffset {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(misread_bones(asset), |(mesh, number)| {
            let name = quoted(&asset.meshes[mesh.index()].bones[number].bone);
            format!("takes an identity offset for none, and so misplaces what bone {name} moves")
        })
    }

    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        let aside = Affine3A::from_translation(Vec3::X);
        let mut children: HashMap<FrameId, FrameId> = HashMap::new();
        for (mesh, number) in misread_bones(asset) {
            Arc::make_mut(&mut asset.meshes[mesh.index()]).bones[number].offset = matrix_array(&aside.inverse());
            let first = asset.placements.partition_point(|placement| placement.mesh < mesh);
            for index in first..asset.placements.partition_point(|placement| placement.mesh <= mesh) {
                let frame = asset.placements[index].bones[number];
                let child = *children.entry(frame).or_insert_with(|| asset.add_bind_frame(frame, matrix_array(&aside)));
                asset.placements[index].bones[number] = child;
            }
        }
        asset.sort_frames();
        Ok(())
    }
}

/// Panda3D binds a skin anew where its bones rest, which bends a vertex that several of them share.
pub(in crate::engines) struct RestAsBound;

impl Rule for RestAsBound {
    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        give_each_offset_a_frame(asset);
        rest_as_bound(asset, &options.budget)
    }
}

/// Irrlicht animates only the skin of a .b3d file, and leaves any other mesh where it rests.
pub(in crate::engines) struct SkinForMovingParts;

impl Rule for SkinForMovingParts {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let mut is_moved = moved_frames(asset);
        for (index, frame) in asset.frames.iter().enumerate() {
            is_moved[index] |= frame.parent.is_some_and(|parent| is_moved[parent.index()]);
        }
        let rigid = asset.placements.iter().filter(|placed| placed.bones.is_empty());
        of_first(rigid.filter(|placed| placed.frame.is_some_and(|frame| is_moved[frame.index()])), |placed| {
            format!("animates only skins in a .b3d file, and {} has none", called(&asset.meshes[placed.mesh.index()]))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.b3d.skins_moving_parts = true;
        Ok(())
    }
}

/// A file with clips has a skinned mesh, from which the engine learns the skeleton.
pub(in crate::engines) struct SkinForClips;

fn lacks_skin(asset: &Asset) -> bool {
    !asset.clips.is_empty() && !asset.frames.is_empty() && asset.meshes.iter().all(|mesh| mesh.bones.is_empty())
}

impl Rule for SkinForClips {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        fault_if(lacks_skin(asset), || "finds no clips in a file without a skinned mesh".into())
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        if !lacks_skin(asset) {
            return Ok(());
        }
        if asset.placements.is_empty() {
            add_a_speck_to_each_frame(asset);
        }
        merge_meshes(asset, |_| true, &options.budget)
    }
}

fn add_a_speck_to_each_frame(asset: &mut Asset) {
    let mesh = Mesh {
        label: Label::named("Skin"),
        positions: vec![Vec3::ZERO, Vec3::Y * 0.001, Vec3::X * 0.001],
        faces: Faces { sizes: vec![3], corners: vec![0, 1, 2] },
        ..Mesh::default()
    };
    let place = |frame| Placement { mesh: MeshId::new(0), frame: Some(FrameId::new(frame)), bones: Vec::new() };
    let placements = (0..asset.frames.len()).map(place).collect();
    asset.add_meshes([PlacedMesh { mesh: Arc::new(mesh), placements }]);
}
