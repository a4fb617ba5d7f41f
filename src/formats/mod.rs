//! Readers fill an asset, and writers turn one into named bytes. Only these change handedness.

pub(crate) mod b3d;
#[cfg(feature = "export")]
pub(crate) mod export;
#[cfg(any(feature = "export", feature = "fbx"))]
pub(crate) mod fbx;
#[cfg(any(feature = "export", feature = "gltf"))]
pub(crate) mod gltf;
#[cfg(any(feature = "fbx", feature = "gltf"))]
pub(crate) mod import;
#[cfg(feature = "export")]
mod numerals;
#[cfg(any(feature = "export", feature = "fbx"))]
pub(crate) mod obj;
#[cfg(feature = "export")]
pub(crate) mod package;
pub(crate) mod table;
#[cfg(feature = "export")]
mod text_queue;
#[cfg(feature = "export")]
pub(crate) mod texture_copies;
#[cfg(any(feature = "export", feature = "fbx", feature = "gltf"))]
mod timeline;
pub(crate) mod x;

use std::path::Path;

use crate::files::{CodePage, Files};

/// What a reader is told besides the file's bytes.
pub(crate) struct ReadRequest<'a> {
    pub files: &'a dyn Files,
    pub path: Option<&'a Path>,
    /// The one that the user gave.
    pub code_page: Option<CodePage>,
    /// Keep what comes before the place where the file is cut off or damaged.
    pub salvage: bool,
    /// Its clips are for another model, so that faults in the rest are of no concern.
    pub only_clips: bool,
    /// Of the likely code pages, the first under which the most of these textures are found.
    pub best_code_page: &'a ChooseCodePage<'a>,
}

pub(crate) type ChooseCodePage<'a> = dyn Fn(&[&[u8]], &[CodePage]) -> CodePage + 'a;

/// All that a writer is told besides the asset.
#[cfg(feature = "export")]
pub(crate) struct WriteOptions {
    pub format: table::Format,
    pub x: x::write::WriteOptions,
    pub gltf: gltf::write::WriteOptions,
    pub b3d: b3d::write::Options,
    pub images: texture_copies::ImageOptions,
    /// For all that is made between the asset and its files.
    pub budget: crate::diagnostic::Budget,
    /// For a format that holds one pose.
    pub moment: Option<package::ClipTime>,
}
