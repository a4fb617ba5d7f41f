//! The one language of change: the command line, the viewer and the library make the same list of edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::asset::Asset;
use crate::asset::edit::{ClipRef, Offset, Section, Take, Up};

/// A change to an [`Asset`]. With the `serde` feature a list of them can be stored.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Edit {
    /// Keeps the whole objects before the place where a file is cut off or damaged. It counts only among the edits of
    /// a [`Loader`](crate::Loader), since an asset has been read already.
    Salvage,
    /// Looks for missing textures in and below this folder too.
    TextureFolder(PathBuf),
    /// Uses each image for the texture of that name. The folders and letter case of a name may be left out.
    Relink(Vec<(String, PathBuf)>),
    /// Gives every material this image.
    Texture(PathBuf),
    /// Gives each mesh that lacks a texture the image that has the model's name.
    GuessTextures,
    /// Puts on one of the skins in the game's [`Definition`](crate::Definition), by its name or its number from 0.
    Skin(String),
    /// Makes the pixels of textures clear where they have this red, green and blue.
    ColorKey([u8; 3]),
    /// Draws and exports textures without smoothing.
    Nearest,
    /// Takes the colour of each textured material as white.
    NoTint,
    /// Turns every face over, for a model that is inside-out.
    FlipFaces,
    /// Turns the model so that this axis becomes +y.
    Up(Up),
    /// Multiplies every length, so that no frame gains a scale.
    Scale(f32),
    /// Scales the model so that it is this tall at rest.
    Height(f32),
    /// Adds the clips of a model that has the same skeleton, or of each such model in a folder.
    AddClips(OtherModel),
    /// Adds the clips of another humanoid, or of each one in a folder, fitted to this one's skeleton.
    Retarget {
        /// Whose clips they are.
        source: OtherModel,
        /// Pairs of a bone of the source and a bone of this model, which correct the automatic match.
        bone_map: Vec<(String, String)>,
        /// A walk goes nowhere.
        in_place: bool,
    },
    /// Plays every clip at this rate. No key moves.
    TicksPerSecond(f64),
    /// Cuts a clip into parts, which take its place and start at 0.
    Split {
        /// `None` is the first.
        clip: Option<ClipRef>,
        /// They may overlap.
        parts: Vec<Section>,
    },
    /// As [`Edit::Split`], with the moves of an `.fpe` file, or the lines of `NAME=FIRST..LAST` in any other.
    SplitFrom {
        /// `None` is the first.
        clip: Option<ClipRef>,
        /// The file that lists the parts.
        file: PathBuf,
    },
    /// Copies a part of a clip into a new clip, after the others.
    AddClip {
        /// `None` is the first.
        clip: Option<ClipRef>,
        /// The new clip.
        part: Section,
    },
    /// Puts all clips on one timeline. [`Asset::sections`] then says where each lies.
    JoinClips,
    /// Keeps only these clips, in this order.
    KeepClips(Vec<ClipRef>),
    /// Deletes a clip.
    RemoveClip(ClipRef),
    /// Renames a clip.
    RenameClip {
        /// The clip.
        old: ClipRef,
        /// A name that no other clip has.
        new: String,
    },
    /// Builds another model in, at rest.
    Attach {
        /// The model.
        prop: OtherModel,
        /// The name of the frame that carries it.
        bone: String,
        /// Where it sits there.
        offset: Offset,
    },
    /// Builds in a skinned model, such as a garment, that moves with the bones of the same names.
    Wear(OtherModel),
    /// Leaves out the meshes and frames that have this name, in which `*` and `?` are wildcards.
    Drop(String),
    /// Leaves out a mesh, by its number from 0.
    DropMesh(usize),
    /// Leaves out the faces that have some of a mesh's materials, in one of its places. What stays is the last mesh.
    DropFaces {
        /// Its number from 0.
        mesh: usize,
        /// The number of the frame that holds it, or `None` for the top level.
        frame: Option<usize>,
        /// Places in the mesh's list of materials.
        slots: Vec<usize>,
    },
    /// Leaves the rest pose as plain meshes, with no frames, skins or clips.
    Flatten,
    /// Keeps this many of each vertex's weights, the strongest.
    MaxWeights(usize),
    /// Takes the asset for an edited copy of `original`, and makes it the original with those changes in it.
    Like {
        /// The model that the copy was made from.
        original: OtherModel,
        /// Which changes are wanted.
        take: Take,
    },
}

impl Edit {
    /// Every file and folder that it names.
    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::TextureFolder(path) | Self::Texture(path) | Self::SplitFrom { file: path, .. } => vec![path],
            Self::Relink(links) => links.iter_mut().map(|(_, image)| image).collect(),
            Self::AddClips(other)
            | Self::Wear(other)
            | Self::Retarget { source: other, .. }
            | Self::Attach { prop: other, .. }
            | Self::Like { original: other, .. } => {
                other.edits.iter_mut().flat_map(Self::paths_mut).chain([&mut other.path]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A second model that an [`Edit`] needs: an [`Asset`], or a path. A path is read from the files that the edited asset
/// came from, and only a path can be stored.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OtherModel {
    pub(crate) path: PathBuf,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub(crate) edits: Vec<Edit>,
    #[cfg_attr(
        feature = "serde",
        serde(skip_deserializing, skip_serializing_if = "Option::is_none", serialize_with = "refuse_to_store")
    )]
    pub(crate) asset: Option<Arc<Asset>>,
}

#[cfg(feature = "serde")]
fn refuse_to_store<S: serde::Serializer>(_: &Option<Arc<Asset>>, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom("an edit that holds an asset cannot be stored; give it the model's path"))
}

impl OtherModel {
    /// Makes this edit to it before it is used.
    #[must_use]
    pub fn edit(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }
}

impl PartialEq for OtherModel {
    fn eq(&self, other: &Self) -> bool {
        let address = |model: &Self| model.asset.as_ref().map(Arc::as_ptr);
        self.path == other.path && self.edits == other.edits && address(self) == address(other)
    }
}

impl From<Asset> for OtherModel {
    fn from(asset: Asset) -> Self {
        let path = asset.origin.path.clone().unwrap_or_default();
        Self { path, edits: Vec::new(), asset: Some(Arc::new(asset)) }
    }
}

impl From<PathBuf> for OtherModel {
    fn from(path: PathBuf) -> Self {
        Self { path, edits: Vec::new(), asset: None }
    }
}

impl From<&Path> for OtherModel {
    fn from(path: &Path) -> Self {
        path.to_owned().into()
    }
}

impl From<&str> for OtherModel {
    fn from(path: &str) -> Self {
        Path::new(path).into()
    }
}
