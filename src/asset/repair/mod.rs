//! Makes a document consistent without changing any value that is sound: indices are in range, numbers are finite,
//! references are resolved and instances are expanded.

mod clips;
mod geometry;
mod keys;
mod materials;
mod skin;
mod tree;

use rayon::prelude::*;

pub(crate) use clips::BoundSet;
pub(crate) use geometry::{Blankness, face_normal, smooth_normals};
pub(crate) use keys::repair as repair_keys;
pub(crate) use tree::{Node, Placement};

use crate::asset::{Document, Matrix};
use crate::diagnostic::{Result, WarningCode, Warnings};
use crate::files::CodePage;

/// Below this many vertices in a file, starting threads costs more than it saves.
const VERTICES_WORTH_THREADS: usize = 50_000;

pub(crate) struct Repaired {
    /// Its `sets` have moved to `sets` below.
    pub document: Document,
    pub code_page: CodePage,
    /// The frames after instancing, depth first.
    pub nodes: Vec<Node>,
    /// In the file order of their meshes.
    pub placements: Vec<Placement>,
    pub sets: Vec<BoundSet>,
    /// As written.
    pub triangles: usize,
}

pub(crate) fn repair(mut document: Document, code_page: CodePage, warnings: &mut Warnings) -> Result<Repaired> {
    let triangles = document.meshes.iter().map(|mesh| mesh.faces.triangle_count()).sum();
    warnings.add(WarningCode::NoMesh, None, document.meshes.is_empty().into(), || {
        "the file holds no mesh, so there is no surface to draw".into()
    });
    materials::resolve(&mut document, code_page, warnings);
    let frames = skin::frame_names(&document.frames);
    for mesh in &mut document.meshes {
        skin::name_bones(mesh, &frames, &document.frames, code_page, warnings);
    }
    let repair_mesh = |mesh: &mut _| {
        let mut warnings = Warnings::default();
        geometry::repair(mesh, &mut warnings);
        skin::repair_weights(mesh, code_page, &mut warnings);
        warnings
    };
    let of_meshes: Vec<Warnings> = if worth_threads(&document) {
        document.meshes.par_iter_mut().map(repair_mesh).collect()
    } else {
        document.meshes.iter_mut().map(repair_mesh).collect()
    };
    of_meshes.into_iter().for_each(|later| warnings.merge(later));
    materials::repair(&mut document, warnings);
    let (nodes, placements) = tree::expand(&mut document, code_page, warnings)?;
    let sets = std::mem::take(&mut document.sets);
    let first_rate = document.first_rate;
    let mut repaired = Repaired { document, code_page, nodes, placements, sets: Vec::new(), triangles };
    repaired.bind(clips::Incoming { sets, first_rate, code_page, file_stem: None }, warnings)?;
    Ok(repaired)
}

pub(crate) fn worth_threads(document: &Document) -> bool {
    let vertices = document.meshes.iter().map(|mesh| mesh.positions.len());
    vertices.sum::<usize>() >= VERTICES_WORTH_THREADS
}

/// No early exit, so that it runs on vectors.
fn all_finite(values: &[f32]) -> bool {
    values.iter().fold(true, |finite, value| finite & value.is_finite())
}

/// Replaces each value that is not finite, and counts them.
fn replace_not_finite(values: &mut [f32], replacement: f32) -> usize {
    if all_finite(values) {
        return 0;
    }
    values.iter_mut().filter(|value| !value.is_finite()).map(|value| *value = replacement).count()
}

/// Returns whether the matrix was spoiled.
fn replace_spoiled_matrix(matrix: &mut Matrix) -> bool {
    let spoiled = !all_finite(matrix);
    if spoiled {
        *matrix = crate::asset::IDENTITY;
    }
    spoiled
}
