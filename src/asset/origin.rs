//! Where a model came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{AddedClips, Encoding};
use crate::diagnostic::{Error, Warning};
use crate::files::{CodePage, Files};

/// The kind of file that a model is read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceFormat {
    /// DirectX .x.
    #[default]
    X,
    /// glTF, as `.gltf` or `.glb`.
    Gltf,
    /// FBX.
    Fbx,
    /// Wavefront OBJ.
    Obj,
    /// Blitz3D's .b3d.
    B3d,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub path: Option<PathBuf>,
    pub format: SourceFormat,
    /// For another format than .x, whether its file is text or binary.
    pub encoding: Encoding,
    pub code_page: CodePage,
    /// As written, before repairs and instancing.
    pub triangles: usize,
    pub added_clips: Vec<AddedClips>,
    /// The files that were read or meant besides the model's, its textures and added clips: buffers, material
    /// libraries, props and replaced textures.
    pub other_inputs: Vec<PathBuf>,
    pub definition: Option<super::Definition>,
    /// An image that has the name of a model without textures, and was not used.
    pub namesake_image: Option<PathBuf>,
    /// What it was read from, and what later edits read from.
    pub files: Option<Arc<dyn Files>>,
    /// The folders in which the user has had textures looked for.
    pub texture_folders: Vec<PathBuf>,
    /// The colour that the user has made clear in textures.
    pub color_key: Option<[u8; 3]>,
    pub warnings: Vec<Warning>,
    /// What an edited copy has changed in it.
    pub changes: Vec<String>,
}

impl Default for Origin {
    fn default() -> Self {
        Self {
            path: None,
            format: SourceFormat::X,
            encoding: Encoding::Text,
            code_page: CodePage::UTF_8,
            triangles: 0,
            added_clips: Vec::new(),
            other_inputs: Vec::new(),
            definition: None,
            namesake_image: None,
            files: None,
            texture_folders: Vec::new(),
            color_key: None,
            warnings: Vec::new(),
            changes: Vec::new(),
        }
    }
}

impl Origin {
    /// Every file that belongs to the model, so that no output replaces one.
    pub fn inputs<'a>(&'a self, textures: &'a [super::Texture]) -> impl Iterator<Item = &'a Path> {
        let images = textures.iter().flat_map(|texture| texture.path.iter().chain(&texture.passed_over));
        let clips = self.added_clips.iter().map(|added| &added.path);
        self.path.iter().chain(clips).chain(images).chain(&self.other_inputs).map(PathBuf::as_path)
    }

    /// Names the model's file in `error`.
    pub fn blame(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}
