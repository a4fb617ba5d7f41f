//! Meshes that several frames share.

use std::collections::HashMap;

use crate::asset::{Asset, Mesh, MeshId};

pub(super) fn are_alike(a: &Mesh, b: &Mesh) -> bool {
    let materials = |mesh: &Mesh| mesh.materials.as_ref().map(|list| (list.face_slots.clone(), list.slots.clone()));
    let weights =
        |mesh: &Mesh| mesh.bones.iter().map(|own| (own.vertices.clone(), own.weights.clone())).collect::<Vec<_>>();
    a.faces.corners == b.faces.corners
        && a.positions.len() == b.positions.len()
        && a.positions.iter().zip(&b.positions).all(|(a, b)| a.abs_diff_eq(*b, 1e-5 * a.length()))
        && (a.uv_sets == b.uv_sets && a.colors == b.colors)
        && (materials(a) == materials(b) && weights(a) == weights(b))
}

/// A changed mesh takes the place of the one that it was made from. One that the original placed nowhere stays.
pub(super) fn drop_replaced_meshes(result: &mut Asset, original: &Asset, variants: &HashMap<MeshId, Vec<MeshId>>) {
    let mut is_kept = vec![true; result.meshes.len()];
    for placement in &original.placements {
        is_kept[placement.mesh.index()] = false;
    }
    for placement in &result.placements {
        is_kept[placement.mesh.index()] = true;
    }
    let ids = |range: std::ops::Range<usize>| range.map(MeshId::new);
    let with_variants = ids(0..original.meshes.len())
        .flat_map(|id| [id].into_iter().chain(variants.get(&id).into_iter().flatten().copied()));
    let mut new_ids = vec![None; result.meshes.len()];
    let mut meshes = Vec::new();
    for id in with_variants.chain(ids(original.meshes.len()..result.meshes.len())) {
        if is_kept[id.index()] && new_ids[id.index()].is_none() {
            new_ids[id.index()] = Some(MeshId::new(meshes.len()));
            meshes.push(result.meshes[id.index()].clone());
        }
    }
    for placement in &mut result.placements {
        placement.mesh = new_ids[placement.mesh.index()].unwrap_or(placement.mesh);
    }
    result.placements.sort_by_key(|placement| placement.mesh);
    result.meshes = meshes;
}
