//! Positions, faces, normals, texture coordinates and colours of one mesh.

use glam::{Vec2, Vec3};

use super::{MeshPlaces, all_finite, replace_not_finite};
use crate::asset::polygons::{face_normal, smooth_normals};
use crate::asset::{Faces, Mesh, Normals};
use crate::diagnostic::{Location, WarningCode, Warnings, counted};

/// Stands for a normal that must be computed.
const ABSENT: u32 = u32::MAX;

pub(super) fn repair(mesh: &mut Mesh, places: MeshPlaces, warnings: &mut Warnings) {
    align_normal_faces(mesh, places.normals, warnings);
    drop_bad_faces(mesh, warnings);
    fill_normals(mesh, places.normals, warnings);
    uvs(mesh, places.uvs, warnings);
    let spoiled = replace_not_finite(mesh.colors.as_flattened_mut(), 1.0);
    warnings.add(WarningCode::NotFinite, places.colors, spoiled, || {
        "NaN or infinity spoils vertex colours; set to 1".into()
    });
    let concave = mesh.concave_face_count();
    warnings.add(WarningCode::ConcavePolygon, mesh.label.at, concave, || {
        format!("a fan would spill over the outline of {}; cut to fit", counted(concave, "polygon", "polygons"))
    });
}

pub(crate) fn all_below(indices: &[u32], count: usize) -> bool {
    indices.iter().copied().max().is_none_or(|highest| (highest as usize) < count)
}

/// Gives the normals exactly one index for each corner of the mesh.
fn align_normal_faces(mesh: &mut Mesh, at: Option<Location>, warnings: &mut Warnings) {
    let Some(Normals { vectors, faces: Some(faces) }) = &mut mesh.normals else {
        return;
    };
    if faces.sizes == mesh.faces.sizes {
        return;
    }
    let per_vertex = vectors.len() == mesh.positions.len();
    let mut written = faces.iter();
    let mut aligned = Faces { sizes: mesh.faces.sizes.clone(), corners: Vec::with_capacity(mesh.faces.corners.len()) };
    for face in mesh.faces.iter() {
        match written.next().filter(|indices| indices.len() == face.len()) {
            Some(indices) => aligned.corners.extend(indices),
            None if per_vertex => aligned.corners.extend(face),
            None => aligned.corners.extend(face.iter().map(|_| ABSENT)),
        }
    }
    drop(written);
    warnings.add(WarningCode::CountMismatch, at, 1, || {
        "the faces of MeshNormals do not match the mesh's; the normals that this leaves open are filled in".into()
    });
    *faces = aligned;
}

fn drop_bad_faces(mesh: &mut Mesh, warnings: &mut Warnings) {
    let (at, vertices) = (mesh.label.at, mesh.positions.len());
    let finite = all_finite(bytemuck::cast_slice(&mesh.positions));
    if finite && all_below(&mesh.faces.corners, vertices) && mesh.faces.sizes.iter().min().is_none_or(|&size| size >= 3)
    {
        return;
    }
    let (mut thin, mut outside) = (0, 0);
    let keep: Vec<bool> = (mesh.faces.iter())
        .map(|face| {
            thin += usize::from(face.len() < 3);
            let inside = all_below(face, vertices);
            outside += usize::from(!inside);
            face.len() >= 3 && inside && face.iter().all(|&corner| mesh.positions[corner as usize].is_finite())
        })
        .collect();
    let spoiled = mesh.positions.iter_mut().filter(|point| !point.is_finite()).map(|point| *point = Vec3::ZERO).count();
    warnings.add(WarningCode::PointOrLine, at, thin, || {
        format!("{} with under three corners cannot be drawn; dropped", counted(thin, "face", "faces"))
    });
    warnings.add(WarningCode::VertexIndexOutOfRange, at, outside, || {
        format!("the mesh ({vertices} vertices) lacks a vertex of {}; dropped", counted(outside, "face", "faces"))
    });
    warnings.add(WarningCode::NotFinite, at, spoiled, || {
        format!("NaN or infinity spoils {}; the faces there are dropped", counted(spoiled, "vertex", "vertices"))
    });
    retain_faces(&mut mesh.faces, &keep);
    if let Some(faces) = mesh.normals.as_mut().and_then(|normals| normals.faces.as_mut()) {
        retain_faces(faces, &keep);
    }
    if let Some(list) = &mut mesh.materials {
        let mut keep = keep.iter();
        list.face_slots.retain(|_| keep.next() == Some(&true));
    }
}

fn retain_faces(faces: &mut Faces, keep: &[bool]) {
    let mut kept = Faces::default();
    for (face, _) in faces.iter().zip(keep).filter(|(_, keep)| **keep) {
        kept.push(face);
    }
    *faces = kept;
}

/// Computes each normal that is absent, zero or not finite.
fn fill_normals(mesh: &mut Mesh, at: Option<Location>, warnings: &mut Warnings) {
    let Some(Normals { vectors, faces }) = &mut mesh.normals else {
        return;
    };
    let spoiled = vectors.iter_mut().filter(|vector| !vector.is_finite()).map(|vector| *vector = Vec3::ZERO).count();
    warnings.add(WarningCode::NotFinite, at, spoiled, || "NaN or infinity spoils some normals; computed".into());
    let written = vectors.len();
    if all_below(&faces.as_ref().unwrap_or(&mesh.faces).corners, written) && !vectors.contains(&Vec3::ZERO) {
        return;
    }
    let faces = faces.get_or_insert_with(|| mesh.faces.clone());
    let smooth = smooth_normals(&mesh.positions, &mesh.faces);
    let mut added = vec![ABSENT; smooth.len()];
    let (mut outside, mut zero) = (0, 0);
    let mut indices = faces.corners.iter_mut();
    for face in mesh.faces.iter() {
        let mut flat = None;
        for (&vertex, index) in face.iter().zip(&mut indices) {
            match vectors[..written].get(*index as usize) {
                Some(&Vec3::ZERO) => zero += 1,
                Some(_) => continue,
                None => outside += usize::from(*index != ABSENT),
            }
            let mut add = |normal: Vec3| {
                vectors.push(if normal == Vec3::ZERO { Vec3::Y } else { normal });
                vectors.len() as u32 - 1
            };
            let vertex = vertex as usize;
            if smooth[vertex] != Vec3::ZERO && added[vertex] == ABSENT {
                added[vertex] = add(smooth[vertex]);
            }
            *index = match added[vertex] {
                ABSENT => *flat.get_or_insert_with(|| add(face_normal(&mesh.positions, face))),
                index => index,
            };
        }
    }
    if zero + outside > 0 && written > 0 {
        orient_like_written(mesh, written);
    }
    warnings.add(WarningCode::NormalIndexOutOfRange, at, outside, || {
        format!(
            "MeshNormals ({written} normals) lacks the normal of {}; computed",
            counted(outside, "corner", "corners")
        )
    });
    warnings.add(WarningCode::ZeroNormal, at, if spoiled > 0 { 0 } else { zero }, || {
        format!("the normal of {} has no length; computed", counted(zero, "corner", "corners"))
    });
}

/// Exporters that mirror a mesh with its frame write normals against the winding. The computed ones, which follow
/// the first `written`, must then do the same.
fn orient_like_written(mesh: &mut Mesh, written: usize) {
    let Some(Normals { vectors, faces: Some(faces) }) = &mut mesh.normals else { return };
    let agreement = mesh.faces.iter().zip(faces.iter()).map(|(face, indices)| {
        let sum: Vec3 = indices.iter().filter_map(|&index| vectors[..written].get(index as usize)).sum();
        face_normal(&mesh.positions, face).dot(sum.normalize_or_zero())
    });
    if agreement.sum::<f32>() < 0.0 {
        for normal in &mut vectors[written..] {
            *normal = -*normal;
        }
    }
}

fn uvs(mesh: &mut Mesh, at: Option<Location>, warnings: &mut Warnings) {
    let vertices = mesh.positions.len();
    for uvs in &mut mesh.uv_sets {
        warnings.add(WarningCode::CountMismatch, at, usize::from(uvs.len() != vertices), || {
            format!("{} texture coordinates are given for {vertices} vertices; cut or filled with 0", uvs.len())
        });
        uvs.resize(vertices, Vec2::ZERO);
        let spoiled = replace_not_finite(bytemuck::cast_slice_mut(uvs), 0.0);
        warnings
            .add(WarningCode::NotFinite, at, spoiled, || "NaN or infinity spoils texture coordinates; set to 0".into());
    }
}
