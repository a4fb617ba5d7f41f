//! Polygons as their author wrote them.

use glam::{Vec2, Vec3};

use super::{Label, Labelled, MaterialId, Matrix, PackedData, Text};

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

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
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
    pub normals: Option<Labelled<Normals>>,
    /// One for each position, with v running down the image.
    pub uvs: Option<Labelled<Vec<Vec2>>>,
    /// In gamma space. They take the place of the diffuse colour.
    pub colors: Option<Labelled<Vec<VertexColor>>>,
    pub materials: Option<MaterialList>,
    pub packed: Vec<Labelled<PackedData>>,
    pub duplication: Option<Labelled<Duplication>>,
    /// The `XSkinMeshHeader`, whose values can be computed.
    pub skin_header: Option<Label>,
    pub bones: Vec<SkinWeights>,
}

impl Mesh {
    /// White where `MeshVertexColors` is silent. Its indices must have been repaired.
    pub fn color_of_each_vertex(&self) -> Option<Vec<[f32; 4]>> {
        let written = &self.colors.as_ref()?.value;
        let mut colors = vec![[1.0; 4]; self.positions.len()];
        for color in written {
            colors[color.vertex as usize] = color.rgba;
        }
        Some(colors)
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

#[derive(Clone, Debug)]
pub(crate) struct VertexColor {
    pub vertex: u32,
    pub rgba: [f32; 4],
}

/// `VertexDuplicationIndices`, which only the .x writer uses.
#[derive(Clone, Debug)]
pub(crate) struct Duplication {
    pub originals: u32,
    pub indices: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialList {
    pub label: Label,
    /// The number of slots that the file states.
    pub declared: usize,
    /// After repair, an index into `slots` for each face.
    pub face_slots: Vec<u32>,
    pub slots: Vec<MaterialSlot>,
}

#[cfg(feature = "images")]
impl MaterialList {
    pub fn new(face_slots: Vec<u32>, materials: impl IntoIterator<Item = MaterialId>) -> Self {
        let slots: Vec<_> = materials.into_iter().map(MaterialSlot::Known).collect();
        Self { label: Label::default(), declared: slots.len(), face_slots, slots }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum MaterialSlot {
    Known(MaterialId),
    /// After repair, only a reference that leads nowhere. It stands for plain white.
    Reference(Label),
}

impl MaterialSlot {
    pub fn material(&self) -> Option<MaterialId> {
        match self {
            Self::Known(id) => Some(*id),
            Self::Reference(_) => None,
        }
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
