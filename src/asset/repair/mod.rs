//! Makes a model consistent without changing any value that is sound: indices are in range, numbers are finite,
//! references are resolved and instances are expanded. Every writer saves these repairs.

mod clips;
mod geometry;
mod keys;
mod materials;
mod normals;
mod skin;
mod tree;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use clips::{LooseClip, add_clips, check_track_count};
pub(crate) use keys::repair as repair_keys;
pub(crate) use normals::{agreement, turn_inward_normals};

use super::{Asset, Document, Frame, IDENTITY, Matrix, Mesh, Origin, names};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, limits, quoted};
use crate::files::CodePage;

/// Below this many vertices in a file, starting threads costs more than it saves.
const VERTICES_WORTH_THREADS: usize = 50_000;

/// The asset that a .x file means. Its code page must have been chosen.
pub(crate) fn resolve(mut document: Document, warnings: &mut Warnings) -> Result<Asset> {
    let code_page = *document.code_page.get_or_init(|| CodePage::UTF_8);
    let triangles = document.meshes.iter().map(|mesh| mesh.faces.triangle_count()).sum();
    warn_of_refused_names(&document, warnings);
    materials::resolve(&mut document, warnings);
    let frame_names = skin::frame_names(&document.frames);
    for mesh in &mut document.meshes {
        skin::name_bones(mesh, &frame_names, &document.frames, warnings);
    }
    repair_meshes(document.meshes.iter_mut().collect(), warnings)?;
    materials::repair(&mut document.materials, warnings);
    let (nodes, placements) = tree::expand(&mut document, warnings)?;
    let instance =
        |node: &tree::Node| Frame { parent: node.parent, ..document.frames[node.source.index()].frame.clone() };
    let mut asset = Asset {
        frames: nodes.iter().map(instance).collect(),
        meshes: document.meshes.into_iter().map(Arc::new).collect(),
        placements,
        materials: document.materials,
        stated_rate: document.first_rate,
        foreign: document.foreign,
        origin: Origin { encoding: document.encoding, code_page, triangles, ..Origin::default() },
        ..Asset::default()
    };
    clips::bind_own(&mut asset, document.sets, warnings)?;
    Ok(asset)
}

/// Repairs what a reader of another format has filled. Parents must come before their children, and every id must be
/// in range.
#[cfg(any(feature = "gltf", feature = "fbx"))]
pub(crate) fn mend_imported(asset: &mut Asset, warnings: &mut Warnings) -> Result<()> {
    asset.origin.triangles = asset.meshes.iter().map(|mesh| mesh.faces.triangle_count()).sum();
    asset.sort_frames();
    asset.placements.sort_by_key(|placement| placement.mesh);
    check_limits(asset)?;
    repair_meshes(asset.meshes.iter_mut().map(Arc::make_mut).collect(), warnings)?;
    materials::repair(&mut asset.materials, warnings);
    for frame in &mut asset.frames {
        tree::check_matrix(frame, warnings);
    }
    clips::mend_imported(&mut asset.clips, warnings);
    Ok(())
}

/// For an asset that has grown since it was read, or was not read from a .x file.
pub(crate) fn check_limits(asset: &Asset) -> Result<()> {
    if asset.frames.len() > limits::FRAMES {
        return Err(Error::limit(limits::FRAMES, "frames, with instances counted"));
    }
    let mut depths: Vec<usize> = Vec::with_capacity(asset.frames.len());
    for frame in &asset.frames {
        depths.push(frame.parent.map_or(1, |parent| depths[parent.index()] + 1));
    }
    if depths.into_iter().any(|depth| depth > limits::DEPTH) {
        return Err(Error::limit(limits::DEPTH, "frames above one another"));
    }
    let mut spent = tree::Spent::default();
    for placement in &asset.placements {
        spent.place(placement.mesh, &asset.meshes[placement.mesh.index()])?;
    }
    check_track_count(asset.clips.iter().map(|clip| clip.tracks.len()).sum())
}

fn repair_meshes(meshes: Vec<&mut Mesh>, warnings: &mut Warnings) -> Result<()> {
    warnings.add(WarningCode::NoMesh, None, meshes.is_empty().into(), || {
        "the file holds no mesh, so there is no surface to draw".into()
    });
    let repair = |mesh: &mut Mesh| {
        let mut warnings = Warnings::default();
        materials::index_each_face(mesh, &mut warnings);
        geometry::repair(mesh, &mut warnings);
        skin::repair_weights(mesh, &mut warnings);
        skin::check_split_weights(mesh).map(|()| warnings)
    };
    let outcomes: Vec<Result<Warnings>> = if worth_threads(meshes.iter().map(|mesh| &**mesh)) {
        meshes.into_par_iter().map(repair).collect()
    } else {
        meshes.into_iter().map(repair).collect()
    };
    for outcome in outcomes {
        warnings.merge(outcome?);
    }
    Ok(())
}

fn warn_of_refused_names(document: &Document, warnings: &mut Warnings) {
    if document.encoding.is_binary() {
        return;
    }
    let frames = document.frames.iter().map(|written| &written.frame.label);
    let meshes = document.meshes.iter().map(|mesh| &mesh.label);
    let materials = document.materials.iter().map(|material| &material.label);
    let animations = document.sets.iter().flat_map(|set| &set.animations).map(|(_, animation)| &animation.label);
    let sets = document.sets.iter().map(|set| &set.label);
    for label in frames.chain(meshes).chain(materials).chain(sets).chain(animations) {
        if let Some(cause) = names::refusal(&label.name) {
            warnings.add(WarningCode::RefusedName, label.at, 1, || {
                format!("the name {} {cause}; convert renames it", quoted(&label.name))
            });
        }
    }
}

pub(crate) fn worth_threads<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> bool {
    meshes.map(|mesh| mesh.positions.len()).sum::<usize>() >= VERTICES_WORTH_THREADS
}

/// No early exit, so that it runs on vectors.
pub(super) fn all_finite(values: &[f32]) -> bool {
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
        *matrix = IDENTITY;
    }
    spoiled
}
