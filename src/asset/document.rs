//! The objects of a .x file, in file order, before their references are followed.

use super::{Animation, Encoding, FileCodePage, Foreign, Frame, Label, Labelled, Material, Mesh};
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
    pub meshes: Vec<Mesh>,
    /// The frame in which each mesh is written.
    pub mesh_frames: Vec<Option<FrameIndex>>,
    pub materials: Vec<Material>,
    pub sets: Vec<AnimationSet>,
    /// The file's first `AnimTicksPerSecond`.
    pub first_rate: Option<Labelled<u32>>,
    pub foreign: Foreign,
    pub code_page: FileCodePage,
    /// Names, strings and comments that are not ASCII, from which to guess the code page.
    pub text_sample: Vec<u8>,
    /// Some braces are the second halves of letters, as only Big5 and GBK would have them.
    pub has_wide_letters: bool,
}

pub(crate) struct WrittenFrame {
    /// Without its parent.
    pub frame: Frame,
    pub parent: Option<FrameIndex>,
    pub references: Vec<Label>,
}

pub(crate) struct AnimationSet {
    pub label: Label,
    /// The nearest `AnimTicksPerSecond` before the set.
    pub rate: Option<u32>,
    /// Each with the frame that it names.
    pub animations: Vec<(Option<Label>, Animation)>,
}
