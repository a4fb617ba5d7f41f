//! Why the user is asked for a file or a folder.

pub(super) const MODELS: &[&str] = &["x", "glb", "gltf", "fbx", "obj"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// Any number of models, zips, clips and images.
    Open,
    OpenFolder,
    /// The image for the texture of this name.
    Relink(String),
    TextureFolder,
    Clips,
    /// A model for the bone of this name to carry.
    Prop(String),
    /// The folder in which an export's own folder is made.
    #[cfg(not(target_family = "wasm"))]
    Destination,
}

impl Purpose {
    #[cfg(not(target_family = "wasm"))]
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open models, a zip, clips or images",
            Self::OpenFolder => "Open a folder of models",
            Self::Relink(_) => "Choose the image for this texture",
            Self::TextureFolder => "Choose a folder of textures",
            Self::Clips => "Choose a file of clips",
            Self::Prop(_) => "Choose a prop",
            Self::Destination => "Choose where the new folder goes",
        }
    }

    pub fn is_folder(&self) -> bool {
        !matches!(self, Self::Open | Self::Relink(_) | Self::Clips | Self::Prop(_))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [MODELS, &["zip", "json"], crate::images::EXTENSIONS].concat(),
            Self::Relink(_) => crate::images::EXTENSIONS.to_vec(),
            _ => MODELS.to_vec(),
        }
    }
}
