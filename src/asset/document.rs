//! The objects of a file, in file order, with their values as written.

use glam::{Vec2, Vec3};

use super::Encoding;
use crate::diagnostic::Location;
use crate::id::index_type;

index_type!(
    /// A `Frame` as written, before instancing.
    pub(crate) FrameIndex
);
index_type!(
    /// One of [`Model::meshes`](crate::Model::meshes).
    pub MeshId
);
index_type!(
    /// One of [`Model::materials`](crate::Model::materials).
    pub MaterialId
);

/// A name or string in the file's code page.
pub(crate) type Text = Box<[u8]>;
/// Row-major, for row vectors.
pub(crate) type Matrix = [f32; 16];
pub(crate) const IDENTITY: Matrix = glam::Mat4::IDENTITY.to_cols_array();

pub(crate) struct Document {
    pub encoding: Encoding,
    /// Parents come before their children.
    pub frames: Vec<Frame>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub sets: Vec<AnimationSet>,
    /// The file's first `AnimTicksPerSecond`.
    pub first_rate: Option<u32>,
    /// The types of the objects that were passed over.
    pub skipped: std::collections::BTreeSet<Text>,
    /// Names, strings and comments that are not ASCII, from which to guess the code page.
    pub text_sample: Vec<u8>,
}

/// What an object or a reference is called, and where it stands.
#[derive(Clone)]
pub(crate) struct Label {
    pub name: Text,
    pub guid: Option<u128>,
    pub at: Location,
    /// Rises through the file.
    pub order: usize,
}

/// A part of a mesh that has its own place in the file.
pub(crate) struct Located<T> {
    pub at: Location,
    pub value: T,
}

pub(crate) struct Frame {
    pub label: Label,
    pub parent: Option<FrameIndex>,
    pub matrix: Matrix,
    pub references: Vec<Label>,
}

#[derive(Clone, Default)]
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
}

pub(crate) struct Mesh {
    pub label: Label,
    /// The frame in which the mesh is written.
    pub frame: Option<FrameIndex>,
    pub positions: Vec<Vec3>,
    pub faces: Faces,
    pub normals: Option<Located<Normals>>,
    pub uvs: Option<Located<Vec<Vec2>>>,
    pub colors: Option<Located<Vec<VertexColor>>>,
    pub materials: Option<MaterialList>,
    pub packed: Vec<Located<PackedData>>,
    pub duplication: Option<Duplication>,
    pub has_skin_header: bool,
    pub bones: Vec<SkinWeights>,
}

impl Mesh {
    /// White where `MeshVertexColors` is silent. Its indices must have been repaired.
    pub fn color_of_each_vertex(&self) -> Option<Vec<[f32; 4]>> {
        let written = &self.colors.as_ref()?.value;
        let mut colors = vec![[1.0; 4]; self.positions.len()];
        written.iter().for_each(|color| colors[color.vertex as usize] = color.rgba);
        Some(colors)
    }
}

pub(crate) struct Normals {
    pub vectors: Vec<Vec3>,
    /// `None` if they are the mesh's own.
    pub faces: Option<Faces>,
}

pub(crate) struct VertexColor {
    pub vertex: u32,
    pub rgba: [f32; 4],
}

/// `DeclData` or `FVFData`: the attributes of each vertex, interleaved.
pub(crate) struct PackedData {
    pub layout: PackedLayout,
    pub words: Vec<u32>,
}

pub(crate) enum PackedLayout {
    /// Each element is its type, method, usage and usage index.
    Declaration(Vec<[u32; 4]>),
    Fvf(u32),
}

/// `VertexDuplicationIndices`, which only the .x writer uses.
pub(crate) struct Duplication {
    pub originals: u32,
    pub indices: Vec<u32>,
}

pub(crate) struct MaterialList {
    pub at: Location,
    pub declared: usize,
    pub face_slots: Vec<u32>,
    pub slots: Vec<MaterialSlot>,
}

pub(crate) enum MaterialSlot {
    Known(MaterialId),
    /// After repair, only a reference that leads nowhere.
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

pub(crate) struct Material {
    pub label: Label,
    pub diffuse: [f32; 4],
    pub power: f32,
    pub specular: [f32; 3],
    pub emissive: [f32; 3],
    pub texture: Option<Located<Text>>,
    pub effect: Option<Effect>,
}

pub(crate) struct Effect {
    pub file: Text,
    pub parameters: Vec<EffectParameter>,
}

pub(crate) struct EffectParameter {
    pub at: Location,
    pub name: Text,
    pub value: EffectValue,
}

pub(crate) enum EffectValue {
    String(Text),
    Floats(Vec<f32>),
    Word(u32),
}

pub(crate) struct SkinWeights {
    pub bone: Label,
    pub vertices: Vec<u32>,
    /// As many as `vertices`.
    pub weights: Vec<f32>,
    pub offset: Matrix,
}

pub(crate) struct AnimationSet {
    pub label: Label,
    /// The nearest `AnimTicksPerSecond` before the set.
    pub rate: Option<u32>,
    pub animations: Vec<Animation>,
}

pub(crate) struct Animation {
    pub at: Location,
    pub target: Option<Label>,
    pub keys: Vec<KeyList>,
    /// `AnimationOptions`, which have no effect.
    pub options: Option<[u32; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyKind {
    Rotation,
    Scale,
    Position,
    Matrix,
}

impl KeyKind {
    /// The number of values in one key.
    pub fn width(self) -> usize {
        match self {
            Self::Rotation => 4,
            Self::Scale | Self::Position => 3,
            Self::Matrix => 16,
        }
    }
}

#[derive(Clone)]
pub(crate) struct KeyList {
    pub at: Location,
    pub kind: KeyKind,
    pub ticks: Vec<u32>,
    /// `kind.width()` for each tick.
    pub values: Vec<f32>,
}
