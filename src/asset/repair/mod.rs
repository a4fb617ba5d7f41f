//! Makes a model consistent without changing any value that is right: indices are in range, and numbers are finite.
//! Every writer saves these repairs.

mod clips;
mod frames;
mod geometry;
mod keys;
mod materials;
mod normals;
mod size;
mod skin;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use clips::{Binding, LooseClip, bind_clips, name_added_clips};
pub(crate) use frames::check_matrix;
pub(crate) use geometry::all_below;
pub(crate) use keys::repair as repair_keys;
pub(crate) use materials::repair as repair_materials;
pub(crate) use normals::{agreement, turn_inward_normals};
pub(crate) use size::{Spent, check_limits, check_long_names, check_track_count};

use super::{Asset, IDENTITY, Matrix, Mesh};
use crate::diagnostic::{Location, Result, WarningCode, Warnings};

/// Below this many vertices in a file, starting threads costs more than it saves.
pub(crate) const VERTICES_WORTH_THREADS: usize = 50_000;

/// Where the parts of a mesh stand in its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct MeshPlaces {
    pub normals: Option<Location>,
    pub uvs: Option<Location>,
    pub colors: Option<Location>,
    pub materials: Option<Location>,
}

/// Repairs what a reader of another format has filled. Parents must come before their children, and every id must be
/// in range.
pub(crate) fn mend_imported(asset: &mut Asset, warnings: &mut Warnings) -> Result<()> {
    asset.origin.triangles = asset.meshes.iter().map(|mesh| mesh.faces.triangle_count()).sum();
    asset.sort_frames();
    asset.placements.sort_by_key(|placement| placement.mesh);
    check_limits(asset)?;
    repair_meshes(
        asset.meshes.iter_mut().map(|mesh| (Arc::make_mut(mesh), MeshPlaces::default())).collect(),
        warnings,
    )?;
    materials::repair(&mut asset.materials, warnings);
    for frame in &mut asset.frames {
        check_matrix(frame, warnings);
    }
    clips::mend_imported(&mut asset.clips, warnings);
    Ok(())
}

pub(crate) fn repair_meshes(meshes: Vec<(&mut Mesh, MeshPlaces)>, warnings: &mut Warnings) -> Result<()> {
    warnings.add(WarningCode::NoMesh, None, meshes.is_empty().into(), || {
        "the file holds no mesh, so there is no surface to draw".into()
    });
    let repair = |(mesh, places): (&mut Mesh, MeshPlaces)| {
        crate::turns::offer();
        let mut warnings = Warnings::default();
        materials::index_each_face(mesh, places.materials, &mut warnings);
        geometry::repair(mesh, places, &mut warnings);
        skin::repair_weights(mesh, &mut warnings);
        skin::check_split_weights(mesh).map(|()| warnings)
    };
    let outcomes: Vec<Result<Warnings>> = if worth_threads(meshes.iter().map(|mesh| &*mesh.0)) {
        meshes.into_par_iter().map(repair).collect()
    } else {
        meshes.into_iter().map(repair).collect()
    };
    for outcome in outcomes {
        warnings.merge(outcome?);
    }
    Ok(())
}

pub(crate) fn worth_threads<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> bool {
    meshes.map(|mesh| mesh.positions.len()).sum::<usize>() >= VERTICES_WORTH_THREADS
}

/// No early exit, so that it runs on vectors.
pub(super) fn all_finite(values: &[f32]) -> bool {
    values.iter().fold(true, |finite, value| finite & value.is_finite())
}

/// Replaces each value that is not finite, and counts them.
pub(crate) fn replace_not_finite(values: &mut [f32], replacement: f32) -> usize {
    if all_finite(values) {
        return 0;
    }
    values.iter_mut().filter(|value| !value.is_finite()).map(|value| *value = replacement).count()
}

/// Returns whether the matrix was spoiled.
fn replace_spoiled_matrix(matrix: &mut Matrix) -> bool {
    let spoiled = !all_finite(matrix);
    if spoiled {
        *matrix = IDENTITY;
    }
    spoiled
}
