//! Polygons with separately indexed normals, to triangles over one list of vertices.

use glam::Vec3;

use super::skin;
use crate::asset::vertex_copies::{VertexCopies, gather};
use crate::asset::{self, Faces, MaterialList, Normals};
use crate::scene::{MaterialId, Mesh, Subset};

/// `white` is the material of faces that have none.
pub(super) fn build(mut written: asset::Mesh, white: MaterialId) -> Mesh {
    let name = written.label.name.to_string();
    if written.faces.sizes.is_empty() {
        return Mesh { name, ..Mesh::default() };
    }
    crate::turns::offer();
    written.cut_concave_faces();
    let colors = written.shown_colors();
    let Normals { vectors: normals, faces: normal_faces } =
        written.normals.take().unwrap_or_else(|| written.complete_normals());
    let asset::Mesh { positions, mut faces, uv_sets, materials, bones, .. } = written;
    let skin = skin::build(&bones, positions.len());
    drop(bones);

    crate::turns::offer();
    let mut mesh = Mesh { name, positions, normals, uv_sets, colors, skin, ..Mesh::default() };
    let normal_corners = normal_faces.map(|faces| faces.corners);
    let normal_corners = normal_corners.filter(|corners| *corners != faces.corners);
    if normal_corners.is_some() || mesh.normals.len() != mesh.positions.len() || !uses_all(&faces, mesh.positions.len())
    {
        split_vertices(&mut mesh, &mut faces.corners, normal_corners);
    }
    (mesh.triangles, mesh.subsets) = triangulate(faces, materials.as_ref(), white);
    mesh
}

fn uses_all(faces: &Faces, vertices: usize) -> bool {
    let mut used = vec![false; vertices];
    for &corner in &faces.corners {
        used[corner as usize] = true;
    }
    !used.contains(&false)
}

/// Makes one vertex for each pair of a position and a normal that some corner uses, and points the corners at them.
fn split_vertices(mesh: &mut Mesh, corners: &mut [u32], normal_corners: Option<Vec<u32>>) {
    let normal_corners = normal_corners.unwrap_or_else(|| corners.to_vec());
    let normal = |corner: u32| mesh.normals[normal_corners[corner as usize] as usize];
    // Adding zero makes -0.0 the same as 0.0.
    let key = |corner| (normal(corner) + Vec3::ZERO).to_array().map(f32::to_bits);
    let VertexCopies { sources, first_corners } = VertexCopies::by_key(corners, mesh.positions.len(), key);
    mesh.normals = first_corners.into_iter().map(normal).collect();
    mesh.positions = gather(&mesh.positions, &sources);
    mesh.colors = gather(&mesh.colors, &sources);
    for set in &mut mesh.uv_sets {
        *set = gather(set, &sources);
    }
    mesh.skin = mesh.skin.take().map(|skin| skin::gather(skin, &sources));
}

/// Fans each face from its first corner, and groups the triangles by material, keeping their order within each.
fn triangulate(faces: Faces, list: Option<&MaterialList>, white: MaterialId) -> (Vec<[u32; 3]>, Vec<Subset>) {
    let face_slots = list.map_or(&[][..], |list| &list.face_slots);
    let mut counts = vec![0; list.map_or(1, |list| list.slots.len())];
    match list {
        Some(_) => {
            for (&slot, &size) in face_slots.iter().zip(&faces.sizes) {
                counts[slot as usize] += size as usize - 2;
            }
        }
        None => counts[0] = faces.triangle_count(),
    }
    let (mut subsets, mut total) = (Vec::new(), 0);
    for (slot, count) in counts.iter_mut().enumerate() {
        let triangles = total..total + *count;
        (*count, total) = (triangles.start, triangles.end);
        if !triangles.is_empty() {
            let material = list.and_then(|list| list.slots[slot]).unwrap_or(white);
            subsets.push(Subset { material, slot, triangles });
        }
    }
    if total == faces.sizes.len() && face_slots.is_sorted() {
        let triangles =
            bytemuck::try_cast_vec(faces.corners).unwrap_or_else(|(_, corners)| corners.as_chunks().0.to_vec());
        return (triangles, subsets);
    }
    let (mut triangles, mut next) = (vec![[0; 3]; total], counts);
    for (index, face) in faces.iter().enumerate() {
        let next = &mut next[face_slots.get(index).map_or(0, |&slot| slot as usize)];
        for &[second, third] in face[1..].array_windows() {
            triangles[*next] = [face[0], second, third];
            *next += 1;
        }
    }
    (triangles, subsets)
}
