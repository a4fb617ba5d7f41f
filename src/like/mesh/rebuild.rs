//! Writes merged faces into a mesh.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::geometry::Geometry;
use super::merge::{Corner, Merged, SAME_SHADING, number_vertices};
use super::weights;
use crate::asset::{Direction, Faces, MaterialList, Mesh, Normals};

pub(super) struct Rebuilder<'a> {
    pub original: &'a Geometry,
    pub edited: &'a Geometry,
    pub merged: &'a Merged,
    /// Otherwise the mesh is a new one.
    pub is_old: bool,
    /// 1 if its normals are to be on the side from which its faces run clockwise, or else -1.
    pub side: f32,
}

impl Rebuilder<'_> {
    /// `mesh` is the original's, or an empty one, and has all bones that the weights name.
    pub fn rebuild(&self, mesh: &mut Mesh) {
        let own_normals = mesh.complete_normals();
        let normal_corners = own_normals.faces.as_ref().map_or(&self.original.corners, |faces| &faces.corners);
        let normal = |corner: &Corner| match (corner.edited, corner.own) {
            (Some(edited), _) if corner.differences.normal => self.edited.normals[edited as usize] * self.side,
            (_, Some(own)) => own_normals.vectors[normal_corners[own as usize] as usize],
            _ => *own_normals.vectors.get(corner.vertex as usize).unwrap_or(&Vec3::Y),
        };
        // Some engines read only one normal for each vertex.
        let is_by_vertex = match &mesh.normals {
            Some(_) => *normal_corners == self.original.corners,
            None => !self.is_old || !mesh.shader_normals().is_empty(),
        };
        let values = |corner: &Corner| {
            let mut values = self.values(corner);
            if is_by_vertex {
                values.extend(normal(corner).to_array().map(f32::to_bits));
            }
            values
        };
        let (vertices, corners) = number_vertices(&self.merged.faces, self.original, self.is_old, values);
        let had_normals = mesh.normals.is_some() || !self.is_old;
        self.set_vertices(mesh, &vertices);
        mesh.faces = Faces { sizes: self.merged.faces.iter().map(|face| face.corners.len() as u32).collect(), corners };
        self.set_materials(mesh);

        let all_corners = || self.merged.faces.iter().flat_map(|face| &face.corners);
        for directions in mesh.directions.iter_mut().filter(|own| own.kind == Direction::Normal) {
            for (vector, vertex) in
                directions.vectors.iter_mut().zip(&vertices).filter(|(_, own)| own.differences.normal)
            {
                *vector = normal(vertex);
            }
        }
        if is_by_vertex {
            mesh.normals = had_normals.then(|| Normals { vectors: vertices.iter().map(normal).collect(), faces: None });
        } else if had_normals && self.merged.has_own_faces && !all_corners().any(|corner| corner.differences.normal) {
            mesh.normals = Some(own_normals.clone());
        } else if had_normals || self.is_shaded_otherwise(mesh) {
            mesh.normals = Some(indexed_normals(all_corners().map(normal), &mesh.faces));
        }
    }

    fn edited_vertex(&self, corner: &Corner, differs: bool) -> Option<usize> {
        corner.edited.filter(|_| differs).map(|edited| self.edited.vertex(edited))
    }

    /// The mesh and the vertex from which a corner takes something.
    fn source(&self, corner: &Corner, differs: bool) -> (&Geometry, usize) {
        self.edited_vertex(corner, differs)
            .map_or((self.original, corner.vertex as usize), |vertex| (self.edited, vertex))
    }

    fn values(&self, corner: &Corner) -> Vec<u32> {
        let (geometry, vertex) = self.source(corner, corner.differences.position);
        let mut values = geometry.positions[vertex].to_array().to_vec();
        let (geometry, vertex) = self.source(corner, corner.differences.uvs);
        values.extend(geometry.uv_sets.iter().flat_map(|set| set[vertex].to_array()));
        let (geometry, vertex) = self.source(corner, corner.differences.color);
        values.extend(geometry.colors.get(vertex).into_iter().flatten());
        let (geometry, vertex) = self.source(corner, corner.differences.weights);
        values.extend(geometry.weights[vertex].iter().flat_map(|own| [own.bone as f32, own.weight]));
        values.into_iter().map(f32::to_bits).collect()
    }

    fn set_vertices(&self, mesh: &mut Mesh, vertices: &[Corner]) {
        let sources: Vec<u32> = vertices.iter().map(|vertex| vertex.vertex).collect();
        if !self.is_old {
            mesh.positions = vec![Vec3::ZERO; vertices.len()];
        } else if !sources.iter().copied().eq(0..mesh.positions.len() as u32) {
            mesh.keep_vertices(&sources);
        }
        if mesh.uv_sets.len() < self.edited.uv_sets.len() {
            mesh.uv_sets.resize(self.edited.uv_sets.len(), vec![Vec2::ZERO; vertices.len()]);
        }
        if !self.edited.colors.is_empty() && (self.original.colors.is_empty() || !self.is_old) {
            mesh.colors = vec![[1.0; 4]; vertices.len()];
        }
        for bone in &mut mesh.bones {
            let weights = bone.vertices.iter().copied().zip(bone.weights.iter().copied());
            (bone.vertices, bone.weights) =
                weights.filter(|&(vertex, _)| !vertices[vertex as usize].differences.weights).unzip();
        }
        for (index, corner) in vertices.iter().enumerate() {
            let Some(vertex) = self.edited_vertex(corner, true) else { continue };
            if corner.differences.position {
                mesh.positions[index] = self.edited.positions[vertex];
            }
            if corner.differences.uvs {
                for (own, edited) in mesh.uv_sets.iter_mut().zip(&self.edited.uv_sets) {
                    own[index] = edited[vertex];
                }
            }
            if corner.differences.color && !self.edited.colors.is_empty() {
                mesh.colors[index] = self.edited.colors[vertex];
            }
            if corner.differences.weights {
                weights::add(&mut mesh.bones, index as u32, &self.edited.weights[vertex]);
            }
        }
    }

    /// Slots keep their numbers, also those that no face has any more: a game may give each its texture.
    fn set_materials(&self, mesh: &mut Mesh) {
        if mesh.materials.is_none() && self.merged.faces.iter().all(|face| face.material.is_none()) {
            return;
        }
        let mut slots = mesh.materials.take().map(|list| list.slots).unwrap_or_default();
        let mut firsts = HashMap::new();
        for (slot, &material) in (0..).zip(&slots) {
            firsts.entry(material).or_insert(slot);
        }
        let mut face_slots = Vec::with_capacity(self.merged.faces.len());
        for face in &self.merged.faces {
            face_slots.push(match face.own.map(|own| self.original.slots[own]) {
                Some(slot) if slots.get(slot as usize) == Some(&face.material) => slot,
                _ => *firsts.entry(face.material).or_insert_with(|| {
                    slots.push(face.material);
                    slots.len() as u32 - 1
                }),
            });
        }
        mesh.materials = Some(MaterialList { face_slots, slots });
    }

    /// Than an engine would shade it without normals.
    fn is_shaded_otherwise(&self, mesh: &Mesh) -> bool {
        let computed = mesh.complete_normals();
        let indices = &computed.faces.as_ref().unwrap_or(&mesh.faces).corners;
        let corners = self.merged.faces.iter().flat_map(|face| &face.corners).zip(indices);
        let strays = |&(corner, &index): &(&Corner, &u32)| {
            let edited = corner.edited.map(|edited| self.edited.normals[edited as usize]);
            corner.differences.normal
                && edited.is_some_and(|own| own.dot(computed.vectors[index as usize]) < SAME_SHADING)
        };
        corners.filter(strays).count() > indices.len() / 20
    }
}

/// `normals` has one for each corner of `faces`.
pub(crate) fn indexed_normals(normals: impl Iterator<Item = Vec3>, faces: &Faces) -> Normals {
    let mut vectors = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |normal: Vec3| {
        *numbers.entry(normal.to_array().map(f32::to_bits)).or_insert_with(|| {
            vectors.push(normal);
            vectors.len() as u32 - 1
        })
    };
    let corners = normals.map(&mut number).collect();
    Normals { vectors, faces: Some(Faces { sizes: faces.sizes.clone(), corners }) }
}
