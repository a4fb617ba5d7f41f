//! Normals that point away from the side that is drawn.

use std::sync::Arc;

use glam::Vec3;

use crate::asset::polygons::face_normal;
use crate::asset::{Asset, Direction, Faces, Mesh};
use crate::diagnostic::{WarningCode, Warnings, quoted};

/// The most faces of a mesh that are asked which way its normals point.
const FACES_POLLED: usize = 512;

/// In a mirrored frame normals rightly point against the winding. Anywhere else that is a fault.
pub(crate) fn turn_inward_normals(asset: &mut Asset, warnings: &mut Warnings) {
    let worlds = asset.rest_worlds();
    let mut mirrored = vec![None; asset.meshes.len()];
    for placement in &asset.placements {
        mirrored[placement.mesh.index()].get_or_insert_with(|| asset.is_mirrored(placement, &worlds));
    }
    for (mesh, mirrored) in asset.meshes.iter_mut().zip(mirrored) {
        let mirrored = mirrored.unwrap_or(false);
        let (follow_winding, at) = match &mesh.normals {
            Some(normals) => {
                let faces = normals.faces.as_ref().unwrap_or(&mesh.faces);
                let details = asset.x.meshes.get(&mesh.label.order);
                (poll(mesh, &normals.vectors, faces), details.and_then(|details| details.normals.at))
            }
            None => (poll(mesh, mesh.shader_normals(), &mesh.faces), mesh.label.at),
        };
        if follow_winding != Some(mirrored) {
            continue;
        }
        warnings.add(WarningCode::InwardNormals, at, 1, || {
            let name = quoted(&mesh.label.name);
            let advice = match enclosed_volume(mesh) {
                Some(volume) if (volume < 0.0) != mirrored => ", but the mesh is wound inside-out: try --flip-faces",
                _ => "",
            };
            format!("the normals of mesh {name} point away from the side that is drawn; reversed{advice}")
        });
        Arc::make_mut(mesh).reverse_normals();
    }
}

fn poll(mesh: &Mesh, normals: &[Vec3], normal_faces: &Faces) -> Option<bool> {
    let faces = mesh.faces.iter().zip(normal_faces.iter());
    (!normals.is_empty()).then(|| agreement(&mesh.positions, normals, faces, mesh.faces.sizes.len()))?
}

/// Whether normals point to the side from which faces run clockwise; `None` if that is unclear. Each of the `count`
/// faces is the indices of its positions and of its normals.
pub(crate) fn agreement<'a>(
    positions: &[Vec3],
    normals: &[Vec3],
    faces: impl Iterator<Item = (&'a [u32], &'a [u32])>,
    count: usize,
) -> Option<bool> {
    // An odd step takes both halves of quads, and both sides of doubled faces.
    let step = (count / FACES_POLLED) | 1;
    let votes = faces.step_by(step).map(|(face, indices)| {
        let normal: Vec3 = indices.iter().map(|&index| normals[index as usize].normalize_or_zero()).sum();
        face_normal(positions, face).dot(normal.normalize_or_zero())
    });
    let mean = votes.sum::<f32>() / count.div_ceil(step).max(1) as f32;
    (mean.abs() > 0.3).then_some(mean > 0.0)
}

/// Negative where the fronts of the faces look inwards. `None` unless the mesh is closed.
fn enclosed_volume(mesh: &Mesh) -> Option<f64> {
    let point = |corner: u32| mesh.positions[corner as usize].as_dvec3();
    let mut volume = 0.0;
    for face in mesh.faces.iter() {
        for &[second, third] in face[1..].array_windows() {
            volume += point(face[0]).dot(point(second).cross(point(third))) / 6.0;
        }
    }
    (!mesh.faces_in_open_parts().contains(&true)).then_some(volume)
}

impl Mesh {
    pub fn reverse_normals(&mut self) {
        let for_shaders = self.directions.iter_mut().filter(|directions| directions.kind == Direction::Normal);
        let own = self.normals.iter_mut().flat_map(|normals| &mut normals.vectors);
        for normal in own.chain(for_shaders.flat_map(|directions| &mut directions.vectors)) {
            *normal = -*normal;
        }
    }
}
