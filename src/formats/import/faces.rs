//! Which way faces point.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::Budget;
use crate::asset::{Asset, Faces, Mesh, MeshId, Normals, affine, handedness};
use crate::diagnostic::Result;

/// A corner for which the file gives no normal.
pub(crate) const NO_NORMAL: u32 = u32::MAX;

/// Normals with an index for each corner of `mesh`. A corner that has none takes that of its face.
pub(crate) fn normals_by_corner(mesh: &Mesh, mut vectors: Vec<Vec3>, mut corners: Vec<u32>) -> Normals {
    let mut start = 0;
    for face in mesh.faces.iter() {
        let own = &mut corners[start..start + face.len()];
        start += face.len();
        if own.contains(&NO_NORMAL) {
            for corner in own.iter_mut().filter(|corner| **corner == NO_NORMAL) {
                *corner = vectors.len() as u32;
            }
            vectors.push(flat_normal(face, &mesh.positions));
        }
    }
    let faces = (corners != mesh.faces.corners).then(|| Faces { sizes: mesh.faces.sizes.clone(), corners });
    Normals { vectors, faces }
}

fn flat_normal(face: &[u32], positions: &[Vec3]) -> Vec3 {
    let from_first = |corner: u32| positions[corner as usize].as_dvec3() - positions[face[0] as usize].as_dvec3();
    let area: glam::DVec3 = face.windows(2).map(|edge| from_first(edge[0]).cross(from_first(edge[1]))).sum();
    area.normalize_or(glam::DVec3::Y).as_vec3()
}

/// Other programs keep the front of a mirrored mesh in front. Direct3D does not, so such a mesh is turned over, or a
/// copy of it if it is also placed without a mirror. Meshes that are placed nowhere are dropped.
pub(crate) fn allow_for_mirrors(asset: &mut Asset, budget: &Budget) -> Result<()> {
    let worlds = asset.rest_worlds();
    let mut meshes: Vec<Arc<Mesh>> = Vec::with_capacity(asset.meshes.len());
    let mut variants = HashMap::new();
    let mut placements = std::mem::take(&mut asset.placements);
    for placement in &mut placements {
        let source = &asset.meshes[placement.mesh.index()];
        // A skin does not follow its frame, so it is in the frame's mirror only if its bones are too.
        let in_mirror = placement.frame.is_some_and(|frame| handedness(&worlds[frame.index()]) < 0.0);
        let mut bones = source.bones.iter().zip(&placement.bones);
        let mirrored = in_mirror
            && bones
                .next()
                .is_none_or(|(bone, frame)| handedness(&(worlds[frame.index()] * affine(&bone.offset))) < 0.0);
        placement.mesh = *variants.entry((placement.mesh, mirrored)).or_insert(MeshId::new(meshes.len()));
        if placement.mesh.index() == meshes.len() {
            let mut mesh = source.clone();
            if mirrored {
                budget.spend(mesh.value_count(), 2)?;
                turn_over(Arc::make_mut(&mut mesh));
            }
            meshes.push(mesh);
        }
    }
    placements.sort_by_key(|placement| placement.mesh);
    asset.placements = placements;
    asset.meshes = meshes;
    Ok(())
}

/// Direct3D would show the inside of a mesh for as long as a clip mirrors it, so it is drawn from both sides.
pub(crate) fn allow_for_mirroring_clips(asset: &mut Asset) {
    let mirrored = asset.frames_that_clips_mirror();
    let mut rigid: Vec<MeshId> = (asset.placements.iter())
        .filter(|placed| placed.bones.is_empty() && placed.frame.is_some_and(|frame| mirrored[frame.index()]))
        .map(|placed| placed.mesh)
        .collect();
    rigid.dedup();
    let lists = rigid.into_iter().flat_map(|mesh| &asset.meshes[mesh.index()].materials);
    for id in lists.flat_map(|list| &list.slots).flatten() {
        asset.materials[id.index()].surface.two_sided = true;
    }
}

fn turn_over(mesh: &mut Mesh) {
    mesh.faces.reverse();
    if let Some(faces) = mesh.normals.as_mut().and_then(|normals| normals.faces.as_mut()) {
        faces.reverse();
    }
}
