//! The validated, immutable model. Every index in it is in range and every number is finite.

mod batches;
mod bounds;
pub(crate) mod build;
mod clip;
mod material;
mod mesh;
mod transform;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Affine3A;

pub(crate) use batches::{Batches, LANES, Lanes};
pub use bounds::Bounds;
pub use clip::{AddedClips, Clip};
pub(crate) use clip::{Channels, Keys, Track};
pub(crate) use material::Alpha;
pub use material::{Image, Material, Texture};
pub(crate) use mesh::{Influence, Skin};
pub use mesh::{Mesh, Subset};
pub(crate) use transform::{Transform, affine, is_sheared, matrix_array};

use crate::asset::Encoding;
pub use crate::asset::{MaterialId, MeshId};
use crate::diagnostic::{Error, ErrorKind, Result, Warning, listed, quoted};
use crate::files::CodePage;
use crate::id::index_type;

index_type!(
    /// One of [`Model::frames`].
    pub FrameId
);
index_type!(
    /// One of [`Model::clips`].
    pub ClipId
);
index_type!(
    /// One of [`Model::instances`].
    pub InstanceId
);
index_type!(
    /// One of [`Model::textures`].
    pub TextureId
);

/// The most names that an error lists.
const NAMES_LISTED: usize = 200;

/// A node of the hierarchy. A bone is a frame that some vertices follow.
#[derive(Debug)]
pub struct Frame {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<FrameId>,
    /// Exact, even if sheared or singular.
    pub(crate) matrix: Affine3A,
    /// `matrix` in parts, for the channels that a clip leaves alone.
    pub(crate) rest: Transform,
}

impl Frame {
    pub(crate) fn new(name: Arc<str>, parent: Option<FrameId>, matrix: Affine3A) -> Self {
        Self { name, parent, matrix, rest: Transform::decompose(&matrix) }
    }

    /// The name, which may be empty and need not be unique.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The parent, which comes earlier in [`Model::frames`].
    pub fn parent(&self) -> Option<FrameId> {
        self.parent
    }

    /// The rest matrix relative to the parent.
    pub fn matrix(&self) -> [f32; 16] {
        matrix_array(&self.matrix)
    }
}

/// A mesh in a place. A mesh that several frames refer to has an instance for each.
#[derive(Debug)]
pub struct Instance {
    pub(crate) mesh: MeshId,
    pub(crate) frame: Option<FrameId>,
    /// The frame behind each of the skin's offsets; for a mesh without a skin, just `frame`.
    pub(crate) joints: Vec<Option<FrameId>>,
    /// Where the matrices of `joints` start in a pose's palette.
    pub(crate) first_matrix: usize,
}

impl Instance {
    /// The mesh that is drawn.
    pub fn mesh(&self) -> MeshId {
        self.mesh
    }

    /// The frame that holds it; `None` for a mesh at the top level of the file.
    pub fn frame(&self) -> Option<FrameId> {
        self.frame
    }
}

/// Where a scene came from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub path: Option<PathBuf>,
    pub encoding: Encoding,
    pub code_page: CodePage,
    /// As written, before repairs and instancing.
    pub triangles: usize,
    /// The types of the file's objects that the scene does not hold.
    pub left_out: Vec<String>,
    pub added_clips: Vec<AddedClips>,
    pub warnings: Vec<Warning>,
}

impl Default for Origin {
    fn default() -> Self {
        let (encoding, code_page) = (Encoding::Text, CodePage::UTF_8);
        Self {
            path: None,
            encoding,
            code_page,
            triangles: 0,
            left_out: Vec::new(),
            added_clips: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub frames: Vec<Frame>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub instances: Vec<Instance>,
    pub clips: Vec<Clip>,
    pub origin: Origin,
}

impl Scene {
    pub fn matrix_count(&self) -> usize {
        self.instances.last().map_or(0, |last| last.first_matrix + last.joints.len())
    }

    /// Adds an instance. `joints` is as in [`Instance`].
    pub fn place(&mut self, mesh: MeshId, frame: Option<FrameId>, joints: Vec<Option<FrameId>>) {
        self.instances.push(Instance { mesh, frame, joints, first_matrix: self.matrix_count() });
    }

    /// How many frames stand above each frame.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths: Vec<usize> = Vec::with_capacity(self.frames.len());
        self.frames.iter().for_each(|frame| depths.push(frame.parent.map_or(0, |parent| depths[parent.index()] + 1)));
        depths
    }

    /// The world matrix of each frame at rest.
    pub fn rest_worlds(&self) -> Vec<Affine3A> {
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            worlds.push(frame.parent.map_or(frame.matrix, |parent| worlds[parent.index()] * frame.matrix));
        }
        worlds
    }

    /// Whether `instance` is seen in a mirror when the frames stand at `worlds`.
    pub fn is_mirrored(&self, instance: &Instance, worlds: &[Affine3A]) -> bool {
        let skin = self.meshes[instance.mesh.index()].skin.as_ref();
        let joint = skin.map_or(0, |skin| skin.main_bone);
        let world = instance.joints[joint].map_or(1.0, |frame| transform::handedness(&worlds[frame.index()]));
        world * skin.map_or(1.0, |skin| transform::handedness(&skin.offsets[joint])) < 0.0
    }
}

/// A loaded .x file. It never changes, and a clone shares its data.
///
/// Coordinates are the file's own: left-handed, with y up. Matrices are 16 floats in Direct3D's layout, with the
/// translation in elements 12 to 14. Clockwise faces are front.
///
/// An id belongs to the model that gave it. With an id that is out of range a method panics, as indexing does.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) scene: Arc<Scene>,
}

impl Model {
    pub(crate) fn new(scene: Scene) -> Self {
        Self { scene: Arc::new(scene) }
    }

    /// The file that was loaded; `None` for bytes.
    pub fn path(&self) -> Option<&Path> {
        self.scene.origin.path.as_deref()
    }

    /// The form of the file.
    pub fn encoding(&self) -> Encoding {
        self.scene.origin.encoding
    }

    /// The code page in which names were read, such as `Shift_JIS`.
    pub fn code_page(&self) -> &'static str {
        self.scene.origin.code_page.name()
    }

    /// The triangles written in the file, before repairs and instancing.
    pub fn triangle_count(&self) -> usize {
        self.scene.origin.triangles
    }

    /// Every fault that was repaired or passed over.
    pub fn warnings(&self) -> &[Warning] {
        &self.scene.origin.warnings
    }

    /// The hierarchy, depth first.
    pub fn frames(&self) -> &[Frame] {
        &self.scene.frames
    }

    /// One for each `Mesh` in the file, empty ones too.
    pub fn meshes(&self) -> &[Mesh] {
        &self.scene.meshes
    }

    /// What is drawn. Meshes without triangles have no instance.
    pub fn instances(&self) -> &[Instance] {
        &self.scene.instances
    }

    /// The file's materials, and after them a white one if some faces have none.
    pub fn materials(&self) -> &[Material] {
        &self.scene.materials
    }

    /// One for each different texture name.
    pub fn textures(&self) -> &[Texture] {
        &self.scene.textures
    }

    /// One for each `AnimationSet`, followed by those from other files.
    pub fn clips(&self) -> &[Clip] {
        &self.scene.clips
    }

    /// How each file given to [`Loader::animation`](crate::Loader::animation) was bound.
    pub fn added_clips(&self) -> &[AddedClips] {
        &self.scene.origin.added_clips
    }

    /// The first frame called `name`. The error lists the names there are.
    pub fn frame(&self, name: &str) -> Result<FrameId> {
        let names = || self.frames().iter().map(Frame::name);
        find(names(), name).map(FrameId::new).ok_or_else(|| self.unknown("frame", &quoted(name), names()))
    }

    /// The clip called `name`. The error lists the names there are.
    pub fn clip(&self, name: &str) -> Result<ClipId> {
        let names = || self.clips().iter().map(Clip::name);
        find(names(), name).map(ClipId::new).ok_or_else(|| self.unknown("clip", &quoted(name), names()))
    }

    /// The clip at `index`, counted from 0. The error lists the clips there are.
    pub fn clip_at(&self, index: usize) -> Result<ClipId> {
        let unknown = || self.unknown("clip", &index.to_string(), self.clips().iter().map(Clip::name));
        (index < self.clips().len()).then_some(ClipId::new(index)).ok_or_else(unknown)
    }

    fn unknown<'a>(&self, noun: &str, wanted: &str, names: impl Iterator<Item = &'a str>) -> Error {
        let message = match listed(names.filter(|name| !name.is_empty()), NAMES_LISTED) {
            names if names.is_empty() => format!("there is no {noun} {wanted}: the model has no named {noun}s"),
            names => format!("there is no {noun} {wanted}; the {noun}s are {names}"),
        };
        self.blame(Error::new(ErrorKind::NotFound, message))
    }

    /// The files that were read to make this model.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let textures = self.textures().iter().filter_map(Texture::path);
        self.path().into_iter().chain(self.added_clips().iter().map(AddedClips::path)).chain(textures)
    }

    /// Names this model's file in `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self.path() {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

/// An exact match, or else one in another letter case.
fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names
        .clone()
        .position(|name| name == wanted)
        .or_else(|| names.clone().position(|name| name.eq_ignore_ascii_case(wanted)))
}
