//! Spells out what xplay takes as understood, so that Direct3D shows what xplay does.

use std::sync::Arc;

use super::WriteOptions;
use crate::asset::edit::weights::bind_unweighted_vertices;
use crate::asset::repair::check_limits;
use crate::asset::{Animation, Asset, Clip, KeyKind, Keys, affine, is_sheared};
use crate::diagnostic::{Budget, Result};

/// About how many letters take the room of a number in a text file.
const LETTERS_IN_A_NUMBER: usize = 8;

pub(super) fn prepare(asset: &mut Asset, options: WriteOptions, budget: &Budget) -> Result<()> {
    if options.spells_out_repairs {
        spell_out_repairs(asset);
    }
    asset.add_back_faces();
    asset.clips.iter_mut().for_each(hold_to_the_end);
    check_limits(asset)?;
    // Each track and each bone spells its frame's name again.
    let moved = asset.clips.iter().flat_map(|clip| &clip.tracks).map(|track| &track.frame);
    let named = moved.chain(asset.placements.iter().flat_map(|placement| &placement.bones));
    budget.spend(named.map(|frame| asset.frames[frame.index()].label.name.len() / LETTERS_IN_A_NUMBER).sum(), 1)
}

/// Direct3D takes a missing channel as the identity, so its rest value is keyed, unless that would lose a shear.
pub(crate) fn spell_out_repairs(asset: &mut Asset) {
    for mesh in asset.meshes.iter_mut().filter(|mesh| mesh.concave_face_count() > 0) {
        Arc::make_mut(mesh).cut_concave_faces();
    }
    bind_unweighted_vertices(asset);
    asset.add_keys(|animation, rest| match is_sheared(&affine(rest), 1e-3) {
        true => Animation::default(),
        false => animation.missing_channels(rest),
    });
}

/// A set is as long as its latest key. If that is too early, a key that holds keeps the clip's length.
fn hold_to_the_end(clip: &mut Clip) {
    fn hold<T: Copy>(keys: &mut Keys<T>, tick: u32) {
        if let Some(&last) = keys.values.last() {
            keys.push(tick, last);
        }
    }
    if clip.tracks.iter().any(|track| !track.animation.is_empty() && track.animation.latest_tick() == clip.ticks) {
        return;
    }
    let Some(first) = clip.tracks.first_mut().map(|track| Arc::make_mut(&mut track.animation)) else { return };
    match KeyKind::ALL.into_iter().find(|&kind| first.has(kind)) {
        Some(KeyKind::Rotation) => hold(&mut first.rotation, clip.ticks),
        Some(KeyKind::Scale) => hold(&mut first.scale, clip.ticks),
        Some(KeyKind::Position) => hold(&mut first.position, clip.ticks),
        Some(KeyKind::Matrix) | None => hold(&mut first.matrix, clip.ticks),
    }
}
