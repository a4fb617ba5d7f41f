//! Puts a skinned model on a body that has the same bones.

use std::sync::Arc;

use glam::Affine3A;

use super::attach::build_in;
use super::same_skeleton::SameSkeleton;
use crate::asset::{Asset, Frame, FrameId, Label, affine, matrix_array};
use crate::diagnostic::{Error, ErrorKind, Result, listed};

/// The garment's frames give way to the body's of the same names. Those that the body lacks, such as a skirt's, join it.
pub(crate) fn wear(asset: &mut Asset, mut garment: Asset) -> Result<()> {
    let same = SameSkeleton::new(asset, &garment);
    refuse_if_unconnected(asset, &garment, &same)?;
    let into_body = |frame: FrameId| same.basis(frame).inverse();

    let mut is_needed = vec![false; garment.frames.len()];
    for frame in garment.placements.iter().flat_map(|placed| placed.frame.iter().chain(&placed.bones)) {
        is_needed[frame.index()] = true;
    }
    for (index, frame) in garment.frames.iter().enumerate().rev() {
        is_needed[index] &= same.partner(FrameId::new(index)).is_none();
        if let Some(parent) = frame.parent {
            is_needed[parent.index()] |= is_needed[index];
        }
    }
    let mut frames: Vec<Frame> = Vec::new();
    let mut new_ids: Vec<FrameId> = Vec::with_capacity(garment.frames.len());
    for (index, frame) in garment.frames.iter().enumerate() {
        new_ids.push(same.partner(FrameId::new(index)).unwrap_or(FrameId::new(asset.frames.len() + frames.len())));
        if is_needed[index] {
            let matrix = frame.parent.map_or(same.placing(), into_body) * affine(&frame.matrix);
            let parent = frame.parent.map(|parent| new_ids[parent.index()]);
            frames.push(Frame::new(frame.label.clone(), parent, matrix_array(&matrix)));
        }
    }

    let mut is_rebound = vec![false; garment.meshes.len()];
    for placement in &mut garment.placements {
        let mesh = &mut garment.meshes[placement.mesh.index()];
        if !std::mem::replace(&mut is_rebound[placement.mesh.index()], true) {
            for (skin, &bone) in Arc::make_mut(mesh).bones.iter_mut().zip(&placement.bones) {
                if let Some(partner) = same.partner(bone) {
                    skin.bone = asset.frames[partner.index()].label.name.clone();
                    skin.offset = matrix_array(&(into_body(bone) * affine(&skin.offset)));
                }
            }
        }
        let matrix = placement.frame.map_or(same.placing(), into_body);
        placement.frame = placement.frame.map(|frame| new_ids[frame.index()]);
        if placement.bones.is_empty() && !matrix.abs_diff_eq(Affine3A::IDENTITY, 1e-6) {
            frames.push(Frame::new(Label::default(), placement.frame, matrix_array(&matrix)));
            placement.frame = Some(FrameId::new(asset.frames.len() + frames.len() - 1));
        }
        for bone in &mut placement.bones {
            *bone = new_ids[bone.index()];
        }
    }
    garment.frames = frames;
    build_in(asset, garment)
}

fn refuse_if_unconnected(asset: &Asset, garment: &Asset, same: &SameSkeleton) -> Result<()> {
    let mut follows: Vec<bool> = Vec::with_capacity(garment.frames.len());
    for (index, frame) in garment.frames.iter().enumerate() {
        follows.push(same.partner(FrameId::new(index)).is_some() || frame.parent.is_some_and(|up| follows[up.index()]));
    }
    let bones = || garment.placements.iter().flat_map(|placed| &placed.bones);
    let names = |frames: &[Frame], most| {
        listed(frames.iter().map(|frame| &*frame.label.name).filter(|name| !name.is_empty()), most)
    };
    let cause = if garment.placements.is_empty() {
        "there is no mesh in it to wear".into()
    } else if bones().next().is_some() {
        if bones().any(|bone| follows[bone.index()]) {
            return Ok(());
        }
        let own = listed(bones().map(|bone| &*garment.frames[bone.index()].label.name), 5);
        format!("it cannot be worn: its bones are {own}, but the model's frames are {}", names(&asset.frames, 40))
    } else if garment.placements.iter().any(|placed| placed.frame.is_some_and(|frame| follows[frame.index()])) {
        return Ok(());
    } else {
        "it has no skin and none of the model's bones; --attach FILE@BONE carries it on one bone".into()
    };
    Err(garment.origin.blame(Error::new(ErrorKind::NotFound, cause)))
}
