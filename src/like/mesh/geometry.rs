//! A mesh in the form in which two are compared.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::asset::repair::agreement;
use crate::asset::{MaterialId, Mesh};
use crate::scene::Influence;
use crate::scene::build::skin;

/// In place of a bone, for a vertex that follows its mesh's frame.
pub(super) const OWN_FRAME: u32 = u32::MAX;
const SAME_UV: f32 = 2e-5;

/// The corners of a face that has an area, without those that repeat the one before.
pub(super) struct Outline {
    pub face: usize,
    pub corners: Vec<u32>,
}

impl Outline {
    pub fn triangles(&self) -> usize {
        self.corners.len() - 2
    }
}

pub(super) struct Geometry {
    pub positions: Vec<Vec3>,
    pub uv_sets: Vec<Vec<Vec2>>,
    pub colors: Vec<[f32; 4]>,
    /// For each vertex, in the order of the bones, with a sum of 1.
    pub weights: Vec<Vec<Influence>>,
    /// The vertex of each corner.
    pub corners: Vec<u32>,
    /// For each corner, of unit length and on the side from which its face runs clockwise.
    pub normals: Vec<Vec3>,
    /// 1 if the mesh's own normals are on that side, or else -1.
    pub side: f32,
    /// Otherwise they are computed.
    pub has_normals: bool,
    /// For each face.
    pub slots: Vec<u32>,
    pub materials: Vec<Option<MaterialId>>,
    pub outlines: Vec<Outline>,
}

impl Geometry {
    pub fn new(mesh: &Mesh, is_mirrored: bool) -> Self {
        let given = mesh.complete_normals();
        let normal_faces = given.faces.as_ref().unwrap_or(&mesh.faces);
        let faces = mesh.faces.iter().zip(normal_faces.iter());
        let agrees = agreement(&mesh.positions, &given.vectors, faces, mesh.faces.sizes.len());
        let side = if agrees.unwrap_or(!is_mirrored) { 1.0 } else { -1.0 };
        let normal = |&index: &u32| given.vectors[index as usize].normalize_or_zero() * side;
        let slots =
            mesh.materials.as_ref().map_or_else(|| vec![0; mesh.faces.sizes.len()], |list| list.face_slots.clone());
        let material = |&slot: &u32| mesh.materials.as_ref()?.slots[slot as usize];
        Self {
            positions: mesh.positions.clone(),
            uv_sets: mesh.uv_sets.clone(),
            colors: mesh.shown_colors(),
            weights: weights(mesh),
            corners: mesh.faces.corners.clone(),
            normals: normal_faces.corners.iter().map(normal).collect(),
            side,
            has_normals: mesh.normals.is_some() || !mesh.shader_normals().is_empty(),
            materials: slots.iter().map(material).collect(),
            slots,
            outlines: outlines(mesh),
        }
    }

    pub fn vertex(&self, corner: u32) -> usize {
        self.corners[corner as usize] as usize
    }

    pub fn position(&self, corner: u32) -> Vec3 {
        self.positions[self.vertex(corner)]
    }

    /// For each outline, an earlier one that has the same vertices and normals. Blender's glTF importer drops it.
    pub fn twins(&self) -> Vec<Option<usize>> {
        let mut firsts = HashMap::new();
        let twin = |(index, outline): (usize, &Outline)| {
            let corner =
                |&corner: &u32| (self.vertex(corner), self.normals[corner as usize].to_array().map(f32::to_bits));
            let mut corners: Vec<_> = outline.corners.iter().map(corner).collect();
            corners.sort_unstable();
            let first = *firsts.entry((corners, self.slots[outline.face])).or_insert(index);
            (first != index).then_some(first)
        };
        self.outlines.iter().enumerate().map(twin).collect()
    }

    /// In the sets that both have.
    pub fn has_uvs_of(&self, vertex: usize, other: &Self, its: usize) -> bool {
        let is_same = |a: Vec2, b: Vec2| a.abs_diff_eq(b, SAME_UV * a.abs().max_element().max(1.0));
        self.uv_sets.iter().zip(&other.uv_sets).all(|(own, others)| is_same(own[vertex], others[its]))
    }
}

pub(super) fn weights(mesh: &Mesh) -> Vec<Vec<Influence>> {
    let Some(skin) = skin::build(&mesh.bones, mesh.positions.len()) else {
        return vec![vec![Influence { bone: OWN_FRAME, weight: 1.0 }]; mesh.positions.len()];
    };
    let numbered = |own: &Influence| match own.bone as usize == mesh.bones.len() {
        true => Influence { bone: OWN_FRAME, ..*own },
        false => *own,
    };
    skin.iter().map(|own| own.iter().map(numbered).collect()).collect()
}

pub(super) fn outlines(mesh: &Mesh) -> Vec<Outline> {
    let position = |corner: u32| mesh.positions[mesh.faces.corners[corner as usize] as usize];
    let mut outlines = Vec::with_capacity(mesh.faces.sizes.len());
    let mut start = 0;
    for (face, &size) in mesh.faces.sizes.iter().enumerate() {
        let mut corners: Vec<u32> = (start..start + size).collect();
        corners.dedup_by_key(|corner| position(*corner));
        corners.pop_if(|last| position(*last) == position(start));
        if corners.len() > 2 {
            outlines.push(Outline { face, corners });
        }
        start += size;
    }
    outlines
}
