//! What a game's own files say about a model.

use std::path::PathBuf;

use super::edit::Section;

/// What a game's definition files say about a model: FPS Creator's `.fpe`, or Project Zomboid's XML and scripts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Definition {
    /// The images that the game may put on it. [`Edit::Skin`](crate::Edit::Skin) chooses one.
    pub skins: Vec<GameSkin>,
    /// The place in `skins` of the one that it wears.
    pub worn: Option<usize>,
    /// The stretches of the file's first clip that the game plays.
    pub moves: Vec<Section>,
    /// The file that gives the moves.
    pub moves_source: Option<PathBuf>,
}

/// An image that a game puts on a whole model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameSkin {
    /// The image's file name, with as many folders as tell it from the model's other skins.
    pub name: String,
    /// Where it was found.
    pub image: PathBuf,
    /// The first definition file that names it.
    pub source: PathBuf,
}
