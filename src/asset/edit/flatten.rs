//! One pose as plain meshes.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::asset::repair::turn_inward_normals;
use crate::asset::{Asset, ClipId, Direction, Mesh, MeshId, Normals, Placement, Poser, affine};
use crate::diagnostic::{Error, Result, Warnings, limits};

pub(crate) fn flatten(asset: &mut Asset) -> Result<()> {
    flatten_at(asset, &asset.rest_worlds())
}

/// The clip loops, as it does when it is played.
pub(crate) fn flatten_pose(asset: &mut Asset, clip: ClipId, seconds: f64) -> Result<()> {
    let clip = &asset.clips[clip.index()];
    let tick = (seconds * clip.rate).rem_euclid(clip.ticks.into());
    let worlds = Poser::new(asset, clip).worlds(if tick.is_finite() { tick } else { 0.0 });
    flatten_at(asset, &worlds)
}

fn flatten_at(asset: &mut Asset, worlds: &[Affine3A]) -> Result<()> {
    if asset.copied_mesh_values() > limits::COPIED_VALUES {
        return Err(Error::limit(limits::COPIED_VALUES, "values in copies of instanced meshes"));
    }
    let flat = |placement: &Placement| {
        let mut mesh = Mesh::clone(&asset.meshes[placement.mesh.index()]);
        let matrices = vertex_matrices(&mesh, placement, worlds);
        if matrices != [Affine3A::IDENTITY] {
            transform(&mut mesh, &matrices);
        }
        if let (true, Some(frame)) = (mesh.label.name.is_empty(), placement.frame) {
            mesh.label.name = asset.frames[frame.index()].label.name.clone();
        }
        Arc::new(Mesh { bones: Vec::new(), ..mesh })
    };
    asset.meshes = asset.placements.iter().map(flat).collect();
    let at_top = |index| Placement { mesh: MeshId::new(index), frame: None, bones: Vec::new() };
    asset.placements = (0..asset.meshes.len()).map(at_top).collect();
    asset.frames.clear();
    asset.clips.clear();
    asset.sections.clear();
    asset.x_mut().stated_rate = None;
    Ok(())
}

impl Asset {
    /// Computes those of each mesh that has none.
    pub(crate) fn give_normals(&mut self) {
        for mesh in self.meshes.iter_mut().filter(|mesh| mesh.normals.is_none() && !mesh.faces.sizes.is_empty()) {
            let normals = mesh.complete_normals();
            Arc::make_mut(mesh).normals = Some(normals);
        }
        turn_inward_normals(self, &mut Warnings::default());
    }

    /// What it would add to give each instance a mesh of its own.
    pub(crate) fn copied_mesh_values(&self) -> usize {
        let repeats = self.placements.array_windows().filter(|[a, b]| a.mesh == b.mesh);
        repeats.map(|[_, placement]| self.meshes[placement.mesh.index()].value_count()).sum()
    }
}

/// The matrix of each vertex of a skinned mesh, or the one matrix of another.
pub(crate) fn vertex_matrices(mesh: &Mesh, placement: &Placement, worlds: &[Affine3A]) -> Vec<Affine3A> {
    let own = placement.frame.map_or(Affine3A::IDENTITY, |frame| worlds[frame.index()]);
    if mesh.bones.is_empty() || mesh.positions.is_empty() {
        return vec![own];
    }
    let mut sums = vec![(Affine3A::ZERO, 0.0); mesh.positions.len()];
    for (bone, frame) in mesh.bones.iter().zip(&placement.bones) {
        let matrix = worlds[frame.index()] * affine(&bone.offset);
        for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights) {
            let (sum, total) = &mut sums[vertex as usize];
            sum.matrix3 += matrix.matrix3 * weight;
            sum.translation += matrix.translation * weight;
            *total += weight;
        }
    }
    let mean = |(sum, total): (Affine3A, f32)| match total.is_normal() {
        true => Affine3A { matrix3: sum.matrix3 / total, translation: sum.translation / total },
        false => own,
    };
    sums.into_iter().map(mean).collect()
}

/// `matrices` are as [`vertex_matrices`] gives them. Faces keep their winding, as they do under any matrix.
pub(crate) fn transform(mesh: &mut Mesh, matrices: &[Affine3A]) {
    let place_of = |vertex: usize| vertex.min(matrices.len() - 1);
    let turn_normal = |vertex: usize, normal: Vec3| {
        let matrix = glam::Mat3::from(matrices[place_of(vertex)].matrix3).as_dmat3();
        let inverse = if matrix.determinant() == 0.0 { glam::DMat3::IDENTITY } else { matrix.inverse() };
        (inverse.transpose() * normal.as_dvec3()).try_normalize().map_or(normal, |turned| turned.as_vec3())
    };
    for (vertex, position) in mesh.positions.iter_mut().enumerate() {
        let moved = matrices[place_of(vertex)].transform_point3(*position);
        *position = if moved.is_finite() { moved } else { Vec3::ZERO };
    }
    for directions in &mut mesh.directions {
        for (vertex, vector) in directions.vectors.iter_mut().enumerate() {
            *vector = match directions.kind {
                Direction::Normal => turn_normal(vertex, *vector),
                Direction::Tangent => matrices[place_of(vertex)].transform_vector3(*vector).normalize_or(*vector),
            };
        }
    }
    let Some(Normals { vectors, faces }) = &mut mesh.normals else { return };
    match faces {
        // A normal that several vertices share may now differ among them.
        Some(faces) if matrices.len() > 1 => {
            let shared = std::mem::take(vectors);
            let mut numbers = HashMap::new();
            for (index, &vertex) in faces.corners.iter_mut().zip(&mesh.faces.corners) {
                *index = *numbers.entry((*index, vertex)).or_insert_with(|| {
                    vectors.push(turn_normal(vertex as usize, shared[*index as usize]));
                    vectors.len() as u32 - 1
                });
            }
        }
        _ => {
            for (vertex, normal) in vectors.iter_mut().enumerate() {
                *normal = turn_normal(vertex, *normal);
            }
        }
    }
}
