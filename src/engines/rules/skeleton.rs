//! The rule for an engine whose skeletons have room for only so many frames.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moved_frames;
use crate::asset::{Asset, FrameId};
use crate::diagnostic::{Result, listed};
use crate::engines::rule::{Draft, File, Rule, fault_if};

/// The outermost frames that matter least are folded into their parents.
pub(in crate::engines) struct FewFrames {
    pub most: usize,
    /// A frame whose name starts with one of these stays.
    pub kept: &'static [&'static str],
}

/// What folding a frame would lose. The least comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    /// A clip moves it, and it moves vertices.
    is_seen_moving: bool,
    /// In hundredths of a vertex.
    weight: u64,
}

#[derive(Default)]
struct Plan {
    frames: usize,
    /// With whether the model moves differently without it.
    folded: Vec<(FrameId, bool)>,
}

impl FewFrames {
    /// For the engine's list of limits.
    pub fn unmendable(&self, asset: &Asset) -> Vec<String> {
        let Plan { frames, folded } = self.plan(asset);
        fault_if(frames - folded.len() > self.most, || format!("{}; delete some with --drop", self.fault(frames)))
    }

    fn fault(&self, frames: usize) -> String {
        format!("takes {} frames in a skeleton, and this has {frames}", self.most)
    }

    fn plan(&self, asset: &Asset) -> Plan {
        let counts = in_skeleton(asset);
        let frames = counts.iter().filter(|&&counts| counts).count();
        if frames <= self.most {
            return Plan { frames, folded: Vec::new() };
        }
        let mut holds = vec![0_usize; asset.frames.len()];
        let parents = asset.frames.iter().flat_map(|frame| frame.parent);
        for frame in parents.chain(asset.placements.iter().flat_map(|placement| placement.frame)) {
            holds[frame.index()] += 1;
        }
        let (mut weights, is_moved) = (weights(asset), moved_frames(asset));
        let candidate = |index: usize, weights: &[u64]| {
            let frame = &asset.frames[index];
            let is_kept = self.kept.iter().any(|start| frame.label.name.starts_with(start));
            let may_go = counts[index] && !is_kept && (frame.parent.is_some() || weights[index] == 0);
            let worth = Worth { is_seen_moving: is_moved[index] && weights[index] > 0, weight: weights[index] };
            may_go.then_some(Reverse((worth, index)))
        };
        let leaves = (0..holds.len()).filter(|&index| holds[index] == 0);
        let mut leaves: BinaryHeap<_> = leaves.filter_map(|index| candidate(index, &weights)).collect();
        let mut folded = Vec::new();
        while frames - folded.len() > self.most
            && let Some(Reverse((worth, index))) = leaves.pop()
        {
            folded.push((FrameId::new(index), worth.is_seen_moving));
            if let Some(parent) = asset.frames[index].parent.map(FrameId::index) {
                weights[parent] += worth.weight;
                holds[parent] -= 1;
                if holds[parent] == 0 {
                    leaves.extend(candidate(parent, &weights));
                }
            }
        }
        Plan { frames, folded }
    }
}

/// For each frame, whether it hangs together with a bone. One that holds a mesh counts only if it is a bone.
fn in_skeleton(asset: &Asset) -> Vec<bool> {
    let mut counts = asset.skeleton_of(&asset.placements);
    for (index, frame) in asset.frames.iter().enumerate() {
        counts[index] |= frame.parent.is_some_and(|parent| counts[parent.index()]);
    }
    for holder in asset.placements.iter().flat_map(|placement| placement.frame) {
        counts[holder.index()] = false;
    }
    for bone in asset.placements.iter().flat_map(|placement| &placement.bones) {
        counts[bone.index()] = true;
    }
    counts
}

fn weights(asset: &Asset) -> Vec<u64> {
    let mut weights = vec![0; asset.frames.len()];
    for placement in &asset.placements {
        for (bone, frame) in asset.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones) {
            weights[frame.index()] +=
                (bone.weights.iter().sum::<f32>() * 100.0) as u64 + bone.weights.len().min(1) as u64;
        }
    }
    weights
}

impl Rule for FewFrames {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let Plan { frames, folded } = self.plan(asset);
        fault_if(!folded.is_empty(), || self.fault(frames))
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        let Plan { frames, mut folded } = self.plan(draft.asset);
        folded.sort_by_key(|&(_, is_missed)| !is_missed);
        let names = listed(folded.iter().map(|(frame, _)| &*draft.asset.frames[frame.index()].label.name), 10);
        draft.lose(folded.len(), || format!("{}; {names} are joined to their parents", self.fault(frames)));
        let mut gone = vec![false; draft.asset.frames.len()];
        for (frame, _) in folded {
            gone[frame.index()] = true;
        }
        draft.asset.remove_frames(&gone)
    }
}
