//! The pose in which skins were bound, for engines and formats that keep less of it than a .x file does.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, Matrix, Placement, Track, affine, matrix_array};
use crate::diagnostic::{Budget, Result};

/// Offsets that differ by this share of their size are the same but for rounding.
const ROUNDING: f32 = 1e-4;

pub(crate) fn same_offset(a: &Matrix, b: &Matrix) -> bool {
    let (a, b) = (affine(a), affine(b));
    let stretch = [a.x_axis, a.y_axis, a.z_axis].map(|axis| axis.length());
    let stretch = Vec3::from(stretch).max_element();
    a.matrix3.abs_diff_eq(b.matrix3, ROUNDING * stretch)
        && a.translation.abs_diff_eq(b.translation, ROUNDING * a.translation.length().max(stretch))
}

impl Asset {
    /// For each frame, whether it is a bone of these placements, or above one.
    pub(crate) fn skeleton_of<'a>(&self, placements: impl IntoIterator<Item = &'a Placement>) -> Vec<bool> {
        let mut needed = vec![false; self.frames.len()];
        for bone in placements.into_iter().flat_map(|placement| &placement.bones) {
            needed[bone.index()] = true;
        }
        for (index, frame) in self.frames.iter().enumerate().rev() {
            if let Some(parent) = frame.parent {
                needed[parent.index()] |= needed[index];
            }
        }
        needed
    }

    /// Adds a child that stands in for a bone. The frames must be sorted afterwards.
    pub(crate) fn add_bind_frame(&mut self, bone: FrameId, matrix: Matrix) -> FrameId {
        let name = format!("{}_bind", &*self.frames[bone.index()].label.name);
        self.frames.push(Frame::new(Label::named(&name), Some(bone), matrix));
        FrameId::new(self.frames.len() - 1)
    }

    /// Each bone whose frame has had another offset before, as its placement, its number there and its offset.
    pub(crate) fn second_offsets(&self) -> Vec<(usize, usize, Matrix)> {
        let mut first: HashMap<FrameId, &Matrix> = HashMap::new();
        let mut second = Vec::new();
        for (index, placement) in self.placements.iter().enumerate() {
            let bones = self.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones);
            for (number, (bone, &frame)) in bones.enumerate() {
                if !same_offset(first.entry(frame).or_insert(&bone.offset), &bone.offset) {
                    second.push((index, number, bone.offset));
                }
            }
        }
        second
    }
}

/// Where skins bind one frame differently, all but the first get a child of it instead.
pub(crate) fn give_each_offset_a_frame(asset: &mut Asset) {
    let mut children: HashMap<(FrameId, [u32; 16]), FrameId> = HashMap::new();
    for (placement, number, offset) in asset.second_offsets() {
        let frame = asset.placements[placement].bones[number];
        let key = (frame, offset.map(f32::to_bits));
        let child = *children.entry(key).or_insert_with(|| asset.add_bind_frame(frame, IDENTITY));
        asset.placements[placement].bones[number] = child;
    }
    asset.sort_frames();
}

/// Lets the bones rest as they were bound. Each clip shows what it did, since it gets keys for what they had.
pub(crate) fn rest_as_bound(asset: &mut Asset, budget: &Budget) -> Result<()> {
    let moved = bind_pose(asset);
    budget.spend(moved.len().saturating_mul(asset.clips.len()), Track::COST)?;
    for clip in &mut asset.clips {
        clip.give_tracks(moved.keys().copied());
        for track in clip.tracks.iter_mut().filter(|track| moved.contains_key(&track.frame)) {
            let resting = track.animation.unkeyed_channels(&asset.frames[track.frame.index()].matrix);
            if !resting.is_empty() {
                Arc::make_mut(&mut track.animation).append(resting);
            }
        }
    }
    for (frame, matrix) in moved {
        asset.frames[frame.index()].matrix = matrix_array(&matrix);
    }
    Ok(())
}

/// The matrices that frames need to rest as they were bound, where those differ from their own.
fn bind_pose(asset: &Asset) -> BTreeMap<FrameId, Affine3A> {
    let mut worlds = asset.rest_worlds();
    let mut bound: Vec<Option<Affine3A>> = vec![None; worlds.len()];
    for placement in &asset.placements {
        let offsets = asset.meshes[placement.mesh.index()].bones.iter().map(|bone| affine(&bone.offset));
        let bones: Vec<(usize, Affine3A)> = placement.bones.iter().map(|frame| frame.index()).zip(offsets).collect();
        let Some(&(anchor, offset)) = bones.iter().find(|bone| bound[bone.0].is_some()).or(bones.first()) else {
            continue;
        };
        let mesh_world = bound[anchor].unwrap_or(worlds[anchor]) * offset;
        for (frame, offset) in bones {
            bound[frame].get_or_insert(mesh_world * offset.inverse());
        }
    }
    let mut moved = BTreeMap::new();
    for (index, frame) in asset.frames.iter().enumerate() {
        let parent = frame.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.index()]);
        let mut local = affine(&frame.matrix);
        let needed = bound[index].map(|world| parent.inverse() * world).filter(Affine3A::is_finite);
        if let Some(needed) = needed.filter(|needed| !needed.abs_diff_eq(local, 1e-4)) {
            moved.insert(FrameId::new(index), needed);
            local = needed;
        }
        worlds[index] = parent * local;
    }
    moved
}
