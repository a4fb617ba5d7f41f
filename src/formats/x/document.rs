//! The objects of a .x file, in file order, before their references are followed.

use glam::Quat;

use crate::asset::{Animation, AnimationDetails, Encoding, FileCodePage, Frame, Label, Labelled, Material};
use crate::asset::{MaterialDetails, Mesh, MeshDetails, UnknownObjects};
use crate::id::index_type;

index_type!(
    /// A `Frame` as written, before instancing.
    pub(crate) FrameIndex
);

#[derive(Default)]
pub(crate) struct Document {
    pub encoding: Encoding,
    /// Parents come before their children.
    pub frames: Vec<WrittenFrame>,
    pub meshes: Vec<WrittenMesh>,
    pub materials: Vec<WrittenMaterial>,
    pub sets: Vec<AnimationSet>,
    /// The file's first `AnimTicksPerSecond`.
    pub first_rate: Option<Labelled<u32>>,
    pub unknown: UnknownObjects,
    pub code_page: FileCodePage,
    /// Names, strings and comments that are not ASCII, from which to guess the code page.
    pub text_sample: Vec<u8>,
    /// Some braces are the second halves of letters, as only Big5 and GBK would have them.
    pub has_wide_letters: bool,
}

pub(crate) struct WrittenFrame {
    /// Without its parent.
    pub frame: Frame,
    pub matrix_label: Label,
    pub parent: Option<FrameIndex>,
    pub references: Vec<Label>,
}

#[derive(Default)]
pub(crate) struct WrittenMesh {
    /// Its colours and packed values are still in `details`.
    pub mesh: Mesh,
    pub details: MeshDetails,
    pub frame: Option<FrameIndex>,
    /// The number of slots that its material list states.
    pub declared_slots: usize,
    /// The slots that refer to their material, by their numbers.
    pub references: Vec<(usize, Label)>,
}

pub(crate) struct WrittenMaterial {
    pub material: Material,
    pub details: MaterialDetails,
}

pub(crate) struct AnimationSet {
    pub label: Label,
    /// The nearest `AnimTicksPerSecond` before the set.
    pub rate: Option<u32>,
    pub animations: Vec<WrittenAnimation>,
}

#[derive(Default)]
pub(crate) struct WrittenAnimation {
    /// The frame that it names.
    pub target: Option<Label>,
    pub animation: Animation,
    pub details: AnimationDetails,
}

/// D3DX stores a key as w, x, y, z and applies its inverse. The length is kept, so [`rotation_key`] undoes this exactly.
pub(crate) fn key_rotation([w, x, y, z]: [f32; 4]) -> Quat {
    Quat::from_xyzw(-x, -y, -z, w)
}

pub(crate) fn rotation_key(rotation: Quat) -> [f32; 4] {
    [rotation.w, -rotation.x, -rotation.y, -rotation.z]
}
