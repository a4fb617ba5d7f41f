//! Polygons as their author wrote them.

use glam::{Vec2, Vec3};

use super::vertex_copies::gather;
use super::{Label, MaterialId, Matrix, Text};

#[derive(Clone, Debug, Default)]
pub(crate) struct Faces {
    /// The number of corners of each face.
    pub sizes: Vec<u32>,
    /// The indices of all faces, one face after another.
    pub corners: Vec<u32>,
}

impl Faces {
    /// So many are worth sharing among threads, and still fit in the processor's cache.
    pub const BATCH: usize = if cfg!(fuzzing) { 32 } else { 32_768 };

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let mut rest = self.corners.as_slice();
        self.sizes.iter().map(move |&size| {
            let face;
            (face, rest) = rest.split_at(size as usize);
            face
        })
    }

    pub fn push(&mut self, face: &[u32]) {
        self.sizes.push(face.len() as u32);
        self.corners.extend_from_slice(face);
    }

    pub fn triangle_count(&self) -> usize {
        self.sizes.iter().map(|size| size.saturating_sub(2) as usize).sum()
    }

    /// Turns each face over. It keeps its first corner, and so the triangles of its fan.
    pub fn reverse(&mut self) {
        let mut start = 0;
        for &size in &self.sizes {
            let end = start + size as usize;
            self.corners[(start + 1).min(end)..end].reverse();
            start = end;
        }
    }
}

/// Faces that run clockwise on the screen are front, under a mirroring matrix too. After repair every index is in
/// range, every number is finite, and every face has three corners or more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub label: Label,
    pub positions: Vec<Vec3>,
    pub faces: Faces,
    pub normals: Option<Normals>,
    /// Each has a value for every position, with v running down the image.
    pub uv_sets: Vec<Vec<Vec2>>,
    /// One for each position, or none at all. They are in gamma space, and take the place of the diffuse colour.
    pub colors: Vec<[f32; 4]>,
    pub directions: Vec<Directions>,
    pub materials: Option<MaterialList>,
    pub bones: Vec<SkinWeights>,
    /// For each vertex, the one of the file that it comes from. `None` while those are the same.
    pub source_vertices: Option<Vec<u32>>,
    /// It was attached, and is no part of the model's height.
    pub is_prop: bool,
}

impl Mesh {
    /// Makes vertex `n` a copy of vertex `sources[n]`, with all that it has. The caller renumbers the faces, and gives
    /// normals that have no faces of their own a vector for each vertex.
    pub fn keep_vertices(&mut self, sources: &[u32]) {
        if !self.bones.is_empty() {
            const NONE: u32 = u32::MAX;
            let mut first_copies = vec![NONE; self.positions.len()];
            let mut next_copies = vec![NONE; sources.len()];
            for (new, &old) in sources.iter().enumerate().rev() {
                next_copies[new] = std::mem::replace(&mut first_copies[old as usize], new as u32);
            }
            for bone in &mut self.bones {
                let mut vertices = Vec::with_capacity(bone.vertices.len());
                let mut weights = Vec::with_capacity(bone.vertices.len());
                for (&old, &weight) in bone.vertices.iter().zip(&bone.weights) {
                    let mut copy = first_copies[old as usize];
                    while copy != NONE {
                        vertices.push(copy);
                        weights.push(weight);
                        copy = next_copies[copy as usize];
                    }
                }
                (bone.vertices, bone.weights) = (vertices, weights);
            }
        }
        self.positions = gather(&self.positions, sources);
        self.colors = gather(&self.colors, sources);
        for set in &mut self.uv_sets {
            *set = gather(set, sources);
        }
        for directions in &mut self.directions {
            directions.vectors = gather(&directions.vectors, sources);
        }
        match &mut self.source_vertices {
            Some(earlier) => *earlier = gather(earlier, sources),
            None => self.source_vertices = Some(sources.to_vec()),
        }
    }

    /// How many bones move each vertex. Empty without a skin.
    pub fn bone_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; if self.bones.is_empty() { 0 } else { self.positions.len() }];
        for bone in &self.bones {
            for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights) {
                counts[vertex as usize] += u32::from(weight > 0.0);
            }
        }
        counts
    }

    /// A measure of what a copy costs.
    pub fn value_count(&self) -> usize {
        let weights: usize = self.bones.iter().map(|bone| bone.weights.len() + 16).sum();
        self.faces.corners.len().max(self.positions.len()) + weights
    }
}

/// They point outwards once the inverse transpose of the mesh's matrix has turned them, as Direct3D needs. So in a
/// mesh that is seen in a mirror they point against the winding.
#[derive(Clone, Debug, Default)]
pub(crate) struct Normals {
    pub vectors: Vec<Vec3>,
    /// `None` if they are the mesh's own.
    pub faces: Option<Faces>,
}

/// A vector for every position, which turns with the mesh.
#[derive(Clone, Debug)]
pub(crate) struct Directions {
    pub kind: Direction,
    pub vectors: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// For a shader. They light a mesh that has no [`Normals`], and may be zero.
    Normal,
    /// A tangent or a binormal.
    Tangent,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialList {
    /// After repair, an index into `slots` for each face.
    pub face_slots: Vec<u32>,
    /// `None` is plain white.
    pub slots: Vec<Option<MaterialId>>,
}

impl MaterialList {
    pub fn new(face_slots: Vec<u32>, materials: impl IntoIterator<Item = MaterialId>) -> Self {
        Self { face_slots, slots: materials.into_iter().map(Some).collect() }
    }
}

/// A vertex that no bone moves follows the frame in which its mesh is placed.
#[derive(Clone, Debug)]
pub(crate) struct SkinWeights {
    pub label: Label,
    /// The frame's name as the file gave it. [`Placement::bones`](super::Placement) says which frame that is.
    pub bone: Text,
    pub vertices: Vec<u32>,
    /// As many as `vertices`.
    pub weights: Vec<f32>,
    /// From the mesh's space to the bone's.
    pub offset: Matrix,
}
