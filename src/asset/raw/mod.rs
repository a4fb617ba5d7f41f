//! An [`Asset`] as plain lists that anyone can read and fill.
//!
//! ```
//! use xplay::raw::{RawAsset, RawInstance, RawMesh};
//!
//! let triangle = RawMesh {
//!     positions: vec![[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]],
//!     faces: vec![vec![0, 1, 2]],
//!     ..RawMesh::default()
//! };
//! let raw = RawAsset { meshes: vec![triangle], instances: vec![RawInstance::default()], ..RawAsset::default() };
//! assert_eq!(raw.build()?.to_model().triangle_count(), 1);
//! # Ok::<(), xplay::Error>(())
//! ```
//!
//! Items refer to one another by their places in these lists. Coordinates are left-handed with y up, matrices are in
//! Direct3D's layout, and clockwise faces are front. Fill a struct with `..Default::default()`, since fields may be added.

mod build;
mod read;
mod validate;

use std::sync::Arc;

use super::{Asset, Blend, Clip, IDENTITY, Label, Material, Mesh, Texture};

/// A whole model. [`Asset::to_raw`] gives one, and [`RawAsset::build`] makes an asset of it.
#[derive(Clone, Debug, Default)]
pub struct RawAsset {
    /// Each parent comes before its children.
    pub frames: Vec<RawFrame>,
    /// Only those that have an instance are drawn.
    pub meshes: Vec<RawMesh>,
    /// The meshes in their places.
    pub instances: Vec<RawInstance>,
    /// What faces look like.
    pub materials: Vec<RawMaterial>,
    /// What materials wear.
    pub textures: Vec<Texture>,
    /// The animations.
    pub clips: Vec<RawClip>,
    /// The rest of the file that it was read from.
    pub kept: Kept,
}

/// What an item had in its file beyond these fields, such as a .x file's effects and unknown objects. An item that
/// keeps this gets all that back when it is built.
#[derive(Clone, Debug, Default)]
pub struct Kept(Original);

#[derive(Clone, Debug, Default)]
enum Original {
    #[default]
    Nothing,
    Label(Label),
    Mesh(Arc<Mesh>),
    Material(Box<Material>),
    /// Without its bound tracks.
    Clip(Box<Clip>),
    /// Without its lists.
    Asset(Box<Asset>),
}

/// A node of the hierarchy.
#[derive(Clone, Debug)]
pub struct RawFrame {
    /// May be empty.
    pub name: String,
    /// `None` is the top level.
    pub parent: Option<usize>,
    /// At rest, relative to the parent.
    pub matrix: [f32; 16],
    /// The rest of what its file had.
    pub kept: Kept,
}

impl Default for RawFrame {
    fn default() -> Self {
        Self { name: String::new(), parent: None, matrix: IDENTITY, kept: Kept::default() }
    }
}

/// Polygons. A list "for each vertex" may be empty instead.
#[derive(Clone, Debug, Default)]
pub struct RawMesh {
    /// May be empty.
    pub name: String,
    /// The vertices.
    pub positions: Vec<[f32; 3]>,
    /// The vertices of each face, three or more.
    pub faces: Vec<Vec<u32>>,
    /// For each vertex, unless there are `normal_faces`. Without any they are computed.
    pub normals: Vec<[f32; 3]>,
    /// The normal of each corner of each face, for a mesh with sharp edges.
    pub normal_faces: Vec<Vec<u32>>,
    /// Each has texture coordinates for every vertex, with v running down the image. Textures use the first.
    pub uv_sets: Vec<Vec<[f32; 2]>>,
    /// For each vertex: red, green, blue and alpha in gamma space.
    pub colors: Vec<[f32; 4]>,
    /// The material in each of its slots, where `None` is plain white.
    pub materials: Vec<Option<usize>>,
    /// The slot of each face. Without any, all faces have the first.
    pub face_slots: Vec<u32>,
    /// Its skin. Each instance says which frames these are.
    pub bones: Vec<RawBone>,
    /// The rest of what its file had.
    pub kept: Kept,
}

/// The vertices that one bone moves.
#[derive(Clone, Debug)]
pub struct RawBone {
    /// Each vertex with its weight. The weights of a vertex are scaled to a sum of 1.
    pub weights: Vec<(u32, f32)>,
    /// From the mesh's space to the bone's.
    pub offset: [f32; 16],
    /// The rest of what its file had.
    pub kept: Kept,
}

impl Default for RawBone {
    fn default() -> Self {
        Self { weights: Vec::new(), offset: IDENTITY, kept: Kept::default() }
    }
}

/// A mesh in a place.
#[derive(Clone, Debug, Default)]
pub struct RawInstance {
    /// The mesh.
    pub mesh: usize,
    /// The frame that holds it; `None` is the top level.
    pub frame: Option<usize>,
    /// The frame of each of the mesh's bones.
    pub bones: Vec<usize>,
}

/// A Direct3D 9 material, with colours in gamma space. The default is plain white.
#[derive(Clone, Debug)]
pub struct RawMaterial {
    /// May be empty.
    pub name: String,
    /// Red, green, blue and alpha.
    pub diffuse: [f32; 4],
    /// The colour of highlights.
    pub specular: [f32; 3],
    /// The sharpness of highlights; 0 means none.
    pub power: f32,
    /// The colour that shows without light.
    pub emissive: [f32; 3],
    /// The diffuse texture.
    pub texture: Option<usize>,
    /// The normal map.
    pub normal_map: Option<usize>,
    /// Whether the backs of its faces are drawn too.
    pub two_sided: bool,
    /// What its alpha means.
    pub blend: Blend,
    /// The rest of what its file had.
    pub kept: Kept,
}

impl Default for RawMaterial {
    fn default() -> Self {
        let white = read::material(&Material::white(Label::default()));
        Self { kept: Kept::default(), ..white }
    }
}

/// An animation.
#[derive(Clone, Debug)]
pub struct RawClip {
    /// One that is empty, or another clip's, gets a number.
    pub name: String,
    /// Above 0. The default is 30.
    pub ticks_per_second: f64,
    /// It is as long as this or its latest key, whichever is later.
    pub ticks: u32,
    /// At most one for each frame.
    pub tracks: Vec<RawTrack>,
    /// The rest of what its file had.
    pub kept: Kept,
}

impl Default for RawClip {
    fn default() -> Self {
        Self { name: String::new(), ticks_per_second: 30.0, ticks: 0, tracks: Vec::new(), kept: Kept::default() }
    }
}

/// The keys of one frame, each a tick and a value, at rising ticks. A channel without keys keeps its rest value.
#[derive(Clone, Debug, Default)]
pub struct RawTrack {
    /// The frame that it moves.
    pub frame: usize,
    /// Quaternions as x, y, z, w, which turn a vector `v` to `q v q⁻¹`.
    pub rotations: Vec<(u32, [f32; 4])>,
    /// Factors along x, y and z.
    pub scales: Vec<(u32, [f32; 3])>,
    /// Places in the parent's space.
    pub positions: Vec<(u32, [f32; 3])>,
    /// All three in one. A channel's own keys take the place of what these say.
    pub matrices: Vec<(u32, [f32; 16])>,
    /// The rest of what its file had.
    pub kept: Kept,
}
