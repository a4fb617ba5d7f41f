//! Why the user is asked for a file or a folder, and what becomes of the answer.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::{Mend, Request, Viewer};
use crate::asset::SourceFormat;
use crate::edit::Edit;
use crate::like::Take;

pub(super) static MODELS: LazyLock<Vec<&str>> =
    LazyLock::new(|| SourceFormat::all().flat_map(SourceFormat::extensions).copied().collect());

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileUse {
    /// Any number of models, zips, clips and images.
    Open,
    OpenFolder,
    /// The image for a texture of the model, which is owner 0, or of a prop. Without a name it is for every surface.
    Image {
        owner: usize,
        texture: Option<String>,
    },
    TextureFolder,
    Clips,
    /// A model for the bone of this name to carry.
    Prop(String),
    Garment,
    /// A file of saved mends.
    Mends,
    /// The model of which this one is an edited copy.
    Original(Take),
    /// The folder in which an export's own folder is made.
    #[cfg(not(target_family = "wasm"))]
    Destination,
}

impl FileUse {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open models, a zip, clips or images",
            Self::OpenFolder => "Open a folder of models",
            Self::Image { .. } => "Choose an image",
            Self::TextureFolder => "Choose a folder of textures",
            Self::Clips => "Choose a file of clips",
            Self::Prop(_) => "Choose a prop",
            Self::Garment => "Choose a garment or hair",
            Self::Mends => "Choose a file of mends",
            Self::Original(_) => "Choose the original model",
            #[cfg(not(target_family = "wasm"))]
            Self::Destination => "Choose where the new folder goes",
        }
    }

    pub fn is_folder(&self) -> bool {
        use FileUse::*;
        !matches!(self, Open | Image { .. } | Clips | Prop(_) | Garment | Mends | Original(_))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [&MODELS[..], &["zip", "json"], crate::images::EXTENSIONS].concat(),
            Self::Image { .. } => crate::images::EXTENSIONS.to_vec(),
            Self::Mends => vec!["json"],
            _ => MODELS.to_vec(),
        }
    }
}

impl Viewer {
    /// Takes the answer of a file dialog.
    pub fn chosen(&mut self, purpose: FileUse, paths: Vec<PathBuf>) {
        let Some(path) = paths.first().cloned() else { return };
        let mend = match purpose {
            FileUse::Open | FileUse::OpenFolder => return self.request(Request::Take(paths)),
            #[cfg(not(target_family = "wasm"))]
            FileUse::Destination => return,
            FileUse::Image { owner, texture } => {
                let edit = match texture {
                    Some(name) => Edit::Relink(vec![(name, path)]),
                    None => Edit::Texture(path),
                };
                match owner.checked_sub(1).map(|prop| self.attached(prop)) {
                    None => edit.into(),
                    Some(Some(prop)) => prop.mended(edit),
                    Some(None) => return,
                }
            }
            FileUse::Mends => return self.load_mends(&path),
            FileUse::TextureFolder => Mend::texture_folder(path),
            FileUse::Clips => Mend::add_clips(paths),
            FileUse::Prop(bone) => Edit::Attach { prop: path.into(), bone, offset: Default::default() }.into(),
            FileUse::Garment => Mend::wear(path),
            FileUse::Original(take) => Edit::Like { original: path.into(), take }.into(),
        };
        self.request(Request::Mend(mend));
    }
}
