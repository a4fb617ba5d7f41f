//! Where a model came from.

use std::path::{Path, PathBuf};

use super::Encoding;
use crate::diagnostic::{Error, Warning};
use crate::files::CodePage;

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
}

impl SourceFormat {
    pub(crate) const ALL: [Self; 4] = [Self::X, Self::Gltf, Self::Fbx, Self::Obj];

    /// `x`, `gltf`, `fbx` or `obj`.
    pub fn as_str(self) -> &'static str {
        self.extensions()[0]
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::X => &["x"],
            Self::Gltf => &["gltf", "glb"],
            Self::Fbx => &["fbx"],
            Self::Obj => &["obj"],
        }
    }

    /// By the extension, in any letter case.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let own = path.extension()?;
        Self::ALL.into_iter().find(|format| format.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)))
    }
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
    /// An image that has the name of a model without textures, and was not used.
    pub namesake_image: Option<PathBuf>,
    /// Other models are built in, whose textures may lie elsewhere.
    pub has_props: bool,
    pub warnings: Vec<Warning>,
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
            namesake_image: None,
            has_props: false,
            warnings: Vec::new(),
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

/// The outcome of adding another file's clips to a model.
#[derive(Clone, Debug)]
pub struct AddedClips {
    pub(crate) path: PathBuf,
    pub(crate) clips: usize,
    pub(crate) tracks: usize,
    pub(crate) bound: usize,
}

impl AddedClips {
    /// The file that held them.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many clips it added.
    pub fn clips(&self) -> usize {
        self.clips
    }

    /// How many tracks those clips have in the file.
    pub fn tracks(&self) -> usize {
        self.tracks
    }

    /// How many of the tracks found their frame in the model. At least 1.
    pub fn bound_tracks(&self) -> usize {
        self.bound
    }

    /// For a message.
    pub(crate) fn summary(&self) -> String {
        use crate::diagnostic::{Printable, counted};

        let (clips, tracks) = (counted(self.clips, "clip", "clips"), counted(self.tracks, "track", "tracks"));
        format!("{}: {clips} added; {} of {tracks} bound", Printable(&self.path.to_string_lossy()), self.bound)
    }
}
