//! The bones of a skin, numbered as the original has them.

use std::collections::HashMap;

use super::geometry::{Geometry, OWN_FRAME};
use crate::asset::{Asset, FrameId, Label, Mesh, Placement, SkinWeights, affine, matrix_array};
use crate::like::copy::{Comparison, is_near, stretch};
use crate::like::fit::SkinSpace;
use crate::like::frames::Homes;
use crate::scene::Influence;

/// Empty for a rigid mesh.
#[derive(Default)]
pub(super) struct Bones {
    /// Without weights: the original's, and then those that it lacks.
    list: Vec<SkinWeights>,
    pub frames: Vec<FrameId>,
    /// For each bone of the copy's mesh, one of `list` or [`OWN_FRAME`]. `None` if its weights mean nothing.
    slots: Vec<Option<u32>>,
}

impl Bones {
    pub fn new(
        comparison: &Comparison<'_>,
        homes: &Homes,
        copy: &Placement,
        space: &SkinSpace<'_>,
        result: &Asset,
    ) -> Self {
        let like = space.like.map(|like| &comparison.original.placements[like.placement]);
        let own = like.map_or(&[][..], |like| &result.meshes[like.mesh.index()].bones);
        let without_weights = |bone: &SkinWeights| SkinWeights {
            label: bone.label.clone(),
            bone: bone.bone.clone(),
            vertices: Vec::new(),
            weights: Vec::new(),
            offset: bone.offset,
        };
        let mut list: Vec<SkinWeights> = own.iter().map(without_weights).collect();
        let mut frames = like.map(|like| like.bones.clone()).unwrap_or_default();
        let shared: HashMap<usize, usize> = space.shared.iter().map(|bone| (bone.frame, bone.joint.slot)).collect();
        let mut by_frame: HashMap<FrameId, usize> =
            frames.iter().copied().enumerate().map(|(slot, own)| (own, slot)).rev().collect();
        let mut slots = Vec::new();
        for (bone, frame) in comparison.edited.meshes[copy.mesh.index()].bones.iter().zip(&copy.bones) {
            let home = homes.list[frame.index()];
            let offset = home.matrix * affine(&bone.offset) * space.outward;
            let slot = match (shared.get(&frame.index()), home.frame) {
                (Some(&slot), _) if slot >= own.len() => {
                    slots.push(Some(OWN_FRAME));
                    continue;
                }
                (Some(&slot), _) => slot,
                (None, Some(home)) if !bone.vertices.is_empty() && !comparison.is_neutral(frame.index()) => {
                    *by_frame.entry(home).or_insert_with(|| {
                        let (label, name) = (Label::default(), result.frames[home.index()].label.name.clone());
                        let (vertices, weights) = Default::default();
                        list.push(SkinWeights { label, bone: name, vertices, weights, offset: matrix_array(&offset) });
                        frames.push(home);
                        list.len() - 1
                    })
                }
                _ => {
                    slots.push(None);
                    continue;
                }
            };
            // The offset of a bone that moved nothing may be any.
            let was_idle = own.get(slot).is_some_and(|own| own.weights.iter().all(|&weight| weight <= 0.0));
            let tolerance = 4.0 * comparison.outward.tolerance() * stretch(&offset);
            if (was_idle || homes.is_rebound) && !is_near(&offset, &affine(&list[slot].offset), tolerance) {
                list[slot].offset = matrix_array(&offset);
            }
            slots.push(Some(slot as u32));
        }
        Self { list, frames, slots }
    }

    /// A vertex that follows no bone is left without weights.
    pub fn renumber(&self, edited: &mut Geometry) {
        for weights in &mut edited.weights {
            let renumbered = |own: &Influence| Some(Influence { bone: (*self.slots.get(own.bone as usize)?)?, ..*own });
            *weights = weights.iter().filter_map(renumbered).collect();
            weights.sort_by_key(|own| own.bone);
            weights.dedup_by(|later, first| {
                let is_same = later.bone == first.bone;
                if is_same {
                    first.weight += later.weight;
                }
                is_same
            });
            let sum: f32 = weights.iter().map(|own| own.weight).sum();
            for own in weights {
                own.weight /= sum;
            }
        }
    }

    /// The bones that it has keep their weights.
    pub fn give_to(&self, mesh: &mut Mesh) {
        mesh.bones.truncate(self.list.len());
        for (bone, wanted) in mesh.bones.iter_mut().zip(&self.list) {
            bone.offset = wanted.offset;
        }
        mesh.bones.extend_from_slice(&self.list[mesh.bones.len()..]);
    }

    /// Drops those that move nothing, but for the first `kept`.
    pub fn drop_idle(&mut self, mesh: &mut Mesh, kept: usize) {
        let bones = std::mem::take(&mut mesh.bones).into_iter().zip(std::mem::take(&mut self.frames)).enumerate();
        let needed = bones.filter(|(slot, (bone, _))| *slot < kept || !bone.vertices.is_empty());
        (mesh.bones, self.frames) = needed.map(|(_, bone)| bone).unzip();
    }
}
