//! Leaves parts of a model out.

use super::parts::PlacedMesh;
use super::split::split_meshes;
use crate::asset::names::unknown;
use crate::asset::{Asset, Label, Placement};
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings, counted, quoted};

/// Letter case counts only if something has the very name. A pattern may match nothing, since a folder's models differ.
pub(crate) fn drop_named(asset: &mut Asset, pattern: &str) -> Result<()> {
    let labels = asset.meshes.iter().map(|mesh| &mesh.label).chain(asset.frames.iter().map(|frame| &frame.label));
    let names = labels.map(|label| &*label.name);
    let is_exact = names.clone().any(|name| name == pattern);
    let lower_pattern = lower_case(pattern);
    let is_meant = |label: &Label| match is_exact {
        true => &*label.name == pattern,
        false => matches(&lower_pattern, &lower_case(&label.name)),
    };
    let meshes: Vec<bool> = asset.meshes.iter().map(|mesh| is_meant(&mesh.label)).collect();
    let mut frames: Vec<bool> = asset.frames.iter().map(|frame| is_meant(&frame.label)).collect();
    if !meshes.contains(&true) && !frames.contains(&true) {
        let error = unknown("part", &quoted(pattern), names.collect::<std::collections::BTreeSet<_>>().into_iter());
        if !pattern.contains(['*', '?']) {
            return Err(error);
        }
        let mut warnings = Warnings::default();
        warnings.add_apart(WarningCode::UnusedMend, None, 1, error.message().into());
        asset.add_warnings(warnings);
        return Ok(());
    }
    // A mesh is often called after a bone, which the rest of the model still needs.
    if meshes.contains(&true) {
        let staying = asset.placements.iter().filter(|placement| !meshes[placement.mesh.index()]);
        for (frame, is_needed) in frames.iter_mut().zip(asset.skeleton_of(staying)) {
            *frame &= !is_needed;
        }
    }
    for (index, frame) in asset.frames.iter().enumerate() {
        frames[index] |= frame.parent.is_some_and(|parent| frames[parent.index()]);
    }
    drop_placements(asset, |placed| meshes[placed.mesh.index()] || placed.frame.is_some_and(|own| frames[own.index()]));
    asset.remove_frames(&frames)
}

pub(crate) fn drop_mesh(asset: &mut Asset, mesh: usize) -> Result<()> {
    if mesh >= asset.meshes.len() {
        let meshes = counted(asset.meshes.len(), "mesh", "meshes");
        return Err(Error::new(ErrorKind::NotFound, format!("there is no mesh {mesh}: the model has {meshes}")));
    }
    drop_placements(asset, |placement| placement.mesh.index() == mesh);
    Ok(())
}

pub(crate) fn drop_faces(asset: &mut Asset, mesh: usize, frame: Option<usize>, slots: &[usize]) -> Result<()> {
    let is_meant = |placed: &Placement| placed.mesh.index() == mesh && placed.frame.map(|own| own.index()) == frame;
    let Some(placement) = asset.placements.iter().find(|placed| is_meant(placed)).cloned() else {
        return Err(Error::new(ErrorKind::NotFound, format!("mesh {mesh} is not in that frame")));
    };
    let whole = asset.meshes[mesh].clone();
    let slot_of = |face: usize| whole.materials.as_ref().map_or(0, |list| list.face_slots[face] as usize);
    let goes: Vec<u32> = (0..whole.faces.sizes.len()).map(|face| slots.contains(&slot_of(face)).into()).collect();
    if goes.contains(&0) {
        let mut pieces = Asset::default();
        pieces.add_meshes([PlacedMesh { mesh: whole, placements: vec![placement] }]);
        split_meshes(&mut pieces, |_, _| Some(goes.clone()), &asset.budget())?;
        let staying = pieces.take_meshes().swap_remove(0);
        asset.origin.triangles += staying.mesh.faces.triangle_count();
        asset.add_meshes([staying]);
    }
    drop_placements(asset, is_meant);
    Ok(())
}

/// The meshes, materials and textures that only they used go too.
fn drop_placements(asset: &mut Asset, is_dropped: impl Fn(&Placement) -> bool) {
    let listed_before = asset.listed_materials();
    asset.placements.retain(|placement| !is_dropped(placement));
    let (kept, dropped): (Vec<_>, Vec<_>) = asset.take_meshes().into_iter().partition(|own| !own.placements.is_empty());
    asset.add_meshes(kept);
    let triangles: usize = dropped.iter().map(|placed| placed.mesh.faces.triangle_count()).sum();
    asset.origin.triangles = asset.origin.triangles.saturating_sub(triangles);
    let listed = asset.listed_materials().into_iter().zip(listed_before);
    asset.keep_materials(&listed.map(|(now, before)| now || !before).collect::<Vec<_>>());
}

fn lower_case(text: &str) -> Vec<char> {
    text.to_lowercase().chars().collect()
}

/// `*` stands for any letters, and `?` for one. Each stretch between stars is taken where it first fits.
fn matches(pattern: &[char], name: &[char]) -> bool {
    let fits = |stretch: &[char], letters: &[char]| {
        stretch.len() == letters.len()
            && stretch.iter().zip(letters).all(|(&wanted, &own)| wanted == '?' || wanted == own)
    };
    let stretches: Vec<&[char]> = pattern.split(|&letter| letter == '*').collect();
    let [first, between @ .., last] = &stretches[..] else { return fits(pattern, name) };
    let Some((start, mut rest)) = name.split_at_checked(first.len()) else { return false };
    for stretch in between.iter().filter(|stretch| !stretch.is_empty()) {
        let Some(at) = rest.windows(stretch.len()).position(|letters| fits(stretch, letters)) else { return false };
        rest = &rest[at + stretch.len()..];
    }
    fits(first, start) && fits(last, &rest[rest.len().saturating_sub(last.len())..])
}
