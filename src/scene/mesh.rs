use std::ops::Range;
use std::sync::OnceLock;

use glam::{Affine3A, Vec2, Vec3};

use super::{Batches, MaterialId};

/// Triangles over one list of vertices. A vertex is split where its faces give it different normals, and vertices
/// that no face uses are gone, so vertex numbers need not be the file's.
#[derive(Debug, Default)]
pub struct Mesh {
    pub(crate) name: String,
    pub(crate) positions: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
    /// Textures use the first set.
    pub(crate) uv_sets: Vec<Vec<Vec2>>,
    pub(crate) colors: Vec<[f32; 4]>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) subsets: Vec<Subset>,
    pub(crate) skin: Option<Skin>,
    /// Made when the mesh is first skinned with its normals.
    pub(crate) batches: OnceLock<Batches>,
}

impl Mesh {
    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Vertex positions, before any frame or bone moves them.
    pub fn positions(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.positions)
    }

    /// One normal for each vertex, on the side from which its faces run clockwise. Not always of unit length.
    pub fn normals(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.normals)
    }

    /// Texture coordinates for each vertex, or none at all.
    pub fn uvs(&self) -> &[[f32; 2]] {
        self.uv_sets.first().map_or(&[], |set| bytemuck::cast_slice(set))
    }

    /// Every set of texture coordinates, the one of [`Mesh::uvs`] first. A light map uses the second.
    pub fn uv_sets(&self) -> impl ExactSizeIterator<Item = &[[f32; 2]]> {
        self.uv_sets.iter().map(|set| bytemuck::cast_slice(set))
    }

    /// Red, green, blue and alpha for each vertex, or none at all.
    pub fn colors(&self) -> &[[f32; 4]] {
        &self.colors
    }

    /// Vertex numbers, grouped by subset.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The runs of triangles that share a material. None is empty.
    pub fn subsets(&self) -> &[Subset] {
        &self.subsets
    }

    /// The bones of a vertex. Without a skin it has one, the mesh's frame.
    pub(crate) fn influences(&self, vertex: usize) -> &[Influence] {
        self.skin.as_ref().map_or(&[Influence { bone: 0, weight: 1.0 }], |skin| skin.of(vertex))
    }

    /// The bones and weights, if it has any.
    pub fn skin(&self) -> Option<&Skin> {
        self.skin.as_ref()
    }
}

/// The triangles of a mesh that have one material.
#[derive(Clone, Debug)]
pub struct Subset {
    pub(crate) material: MaterialId,
    /// The material's place in the mesh's own list.
    pub(crate) slot: usize,
    pub(crate) triangles: Range<usize>,
}

impl Subset {
    /// The material.
    pub fn material(&self) -> MaterialId {
        self.material
    }

    /// A range of [`Mesh::triangles`].
    pub fn triangles(&self) -> Range<usize> {
        self.triangles.clone()
    }
}

/// One bone's share in a vertex.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Influence {
    /// An index into [`Skin::offsets`], [`Instance::joints`](crate::Instance::joints) and
    /// [`Pose::palette`](crate::Pose::palette).
    pub bone: u32,
    /// Above 0.
    pub weight: f32,
}

/// Each vertex has at least one influence, no bone twice, and weights that are positive and sum to 1.
#[derive(Debug)]
pub struct Skin {
    pub(crate) offsets: Vec<Affine3A>,
    /// `offsets` in the layout that an engine uploads.
    pub(crate) offset_matrices: Vec<[f32; 16]>,
    pub(crate) starts: Vec<u32>,
    pub(crate) influences: Vec<Influence>,
    /// The bone that moves the most vertices.
    pub(crate) main_bone: usize,
}

impl Skin {
    /// For each bone, from the mesh's space to the bone's.
    pub fn offsets(&self) -> &[[f32; 16]] {
        &self.offset_matrices
    }

    /// The influences of all vertices, one vertex after another.
    pub fn influences(&self) -> &[Influence] {
        &self.influences
    }

    /// Vertex `v` has `influences()[starts()[v]..starts()[v + 1]]`.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The influences of one vertex.
    #[inline]
    pub fn of(&self, vertex: usize) -> &[Influence] {
        &self.influences[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    /// The influences of each vertex in turn.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Influence]> {
        self.starts.array_windows().map(|&[start, end]| &self.influences[start as usize..end as usize])
    }
}
