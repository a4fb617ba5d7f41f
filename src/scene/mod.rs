//! The validated, immutable model. Every index in it is in range and every number is finite.

mod batches;
mod bounds;
pub(crate) mod build;
mod clip;
mod material;
mod mesh;

use std::path::Path;
use std::sync::Arc;

use glam::Affine3A;

pub(crate) use batches::{Batch, Batches, LANES, Lanes};
pub use bounds::Bounds;
pub use clip::{Clip, Track};
pub use material::Material;
pub use mesh::{Influence, Mesh, Skin, Subset};

pub use crate::asset::{AddedClips, Blend, ClipId, FrameId, MaterialId, MeshId, Texture, TextureId};
pub(crate) use crate::asset::{Channels, SphereMap, Transform, affine, matrix_array};
use crate::asset::{Encoding, Origin, SourceFormat, handedness, names, worlds_of};
use crate::diagnostic::{Error, Result, Warning};
use crate::id::index_type;
#[cfg(feature = "render")]
pub(crate) use crate::images::Alpha;
pub use crate::images::Image;

index_type!(
    /// One of [`Model::instances`].
    pub InstanceId
);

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

    /// The frame behind each of the [`Skin`]'s offsets, where `None` is the top level. Without a skin, the frame
    /// that holds the mesh.
    pub fn joints(&self) -> &[Option<FrameId>] {
        &self.joints
    }

    /// The frame that holds it; `None` for a mesh at the top level of the file.
    pub fn frame(&self) -> Option<FrameId> {
        self.frame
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
        for frame in &self.frames {
            depths.push(frame.parent.map_or(0, |parent| depths[parent.index()] + 1));
        }
        depths
    }

    /// The world matrix of each frame at rest.
    pub fn rest_worlds(&self) -> Vec<Affine3A> {
        worlds_of(self.frames.iter().map(|frame| (frame.parent, frame.matrix)))
    }

    /// Whether `instance` is seen in a mirror when the frames stand at `worlds`.
    pub fn is_mirrored(&self, instance: &Instance, worlds: &[Affine3A]) -> bool {
        let skin = self.meshes[instance.mesh.index()].skin.as_ref();
        let joint = skin.map_or(0, |skin| skin.main_bone);
        let world = instance.joints[joint].map_or(1.0, |frame| handedness(&worlds[frame.index()]));
        world * skin.map_or(1.0, |skin| handedness(&skin.offsets[joint])) < 0.0
    }
}

/// A loaded model, ready to play. It never changes, and a clone shares its data.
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

    /// The kind of file that it was read from.
    pub fn format(&self) -> SourceFormat {
        self.scene.origin.format
    }

    /// The form of a .x file. For another format, whether its file is text or binary.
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

    /// What its game's definition files say about it, if any name it.
    pub fn definition(&self) -> Option<&crate::asset::Definition> {
        self.scene.origin.definition.as_ref()
    }

    /// The first frame called `name`. The error lists the names there are.
    pub fn frame(&self, name: &str) -> Result<FrameId> {
        let found = names::position_of("frame", name, self.frames().iter().map(Frame::name));
        found.map(FrameId::new).map_err(|error| self.blame(error))
    }

    /// The clip called `name`. The error lists the names there are.
    pub fn clip(&self, name: &str) -> Result<ClipId> {
        let found = names::position_of("clip", name, self.clips().iter().map(Clip::name));
        found.map(ClipId::new).map_err(|error| self.blame(error))
    }

    /// The clip at `index`, counted from 0. The error lists the clips there are.
    pub fn clip_at(&self, index: usize) -> Result<ClipId> {
        let unknown = || self.blame(names::unknown("clip", &index.to_string(), self.clips().iter().map(Clip::name)));
        (index < self.clips().len()).then_some(ClipId::new(index)).ok_or_else(unknown)
    }

    /// Every file that belongs to this model, so that no output replaces one.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.scene.origin.inputs(self.textures())
    }

    /// Names this model's file in `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.scene.origin.blame(error)
    }
}
