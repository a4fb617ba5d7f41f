//! What a game's own definition files say about its models: their textures and their moves.

mod around;
mod fps_creator;
mod index;
mod path;
mod ranges;
mod zomboid;

use std::path::PathBuf;
use std::sync::Arc;

use around::Around;
use index::Index;
use path::GamePath;
pub(crate) use ranges::{moves_within, ranges_for, split_from};

use crate::asset::edit::Section;
use crate::diagnostic::{Error, Result};
use crate::files::folder_of;
use crate::images::{Memo, Search};

/// The first that has a root around a model is its game.
const GAMES: &[Game] = &[fps_creator::GAME, zomboid::GAME, fps_creator::LOOSE_ENTITIES];

struct Game {
    /// How many folders above the model's the game's paths start, if this is such a game.
    root: fn(&Around) -> Option<usize>,
    sources: &'static [Source],
}

/// One kind of definition file.
struct Source {
    /// From the root, in lower case.
    folder: &'static [&'static str],
    extension: &'static str,
    /// The folders below count too.
    is_deep: bool,
    /// Takes a file's text and its folder.
    parse: fn(&str, &GamePath) -> Result<Vec<Statement>>,
}

/// What one file says about one model.
#[derive(Debug)]
struct Statement {
    model: GamePath,
    /// The game takes the model under any extension.
    fits_any_format: bool,
    /// The game picks one of these.
    textures: Vec<GamePath>,
    /// No texture is named, and the game falls back on these.
    is_implied: bool,
    moves: Vec<Section>,
}

/// The definitions of each tree, which are read when a model in it first asks.
#[derive(Debug, Default)]
pub(crate) struct Definitions {
    /// By the root and the game's place in [`GAMES`].
    trees: Memo<(PathBuf, usize), Arc<Index>>,
    /// By a model's folder.
    folders: Memo<PathBuf, Option<Located>>,
}

#[derive(Clone, Debug)]
struct Located {
    index: Arc<Index>,
    /// Of the models, from the root.
    folder: Arc<GamePath>,
}

/// What one definition file says about the model that asked.
pub(crate) struct Said {
    pub source: PathBuf,
    /// As a model would name them: from its own folder.
    pub textures: Vec<String>,
    /// The file does not name them, so it is no fault if they are absent.
    pub is_implied: bool,
    pub moves: Vec<Section>,
}

impl Definitions {
    /// What is said about the model of `search`, and the faults of files that may be about it.
    pub fn about(&self, search: &Search) -> (Vec<Said>, Vec<Error>) {
        let Some(model) = search.model else { return Default::default() };
        let Some(Located { index, folder }) = self.folders.get(folder_of(model), || self.locate(search)) else {
            return Default::default();
        };
        let model = folder.joined(&model.file_name().unwrap_or_default().to_string_lossy());
        let said = index.statements(&model).map(|(source, statement)| Said {
            source: source.into(),
            textures: statement.textures.iter().map(|texture| texture.seen_from(&folder)).collect(),
            is_implied: statement.is_implied,
            moves: statement.moves.clone(),
        });
        (said.collect(), index.faults(&model))
    }

    fn locate(&self, search: &Search) -> Option<Located> {
        let around = Around::new(search)?;
        GAMES.iter().enumerate().find_map(|(number, game)| {
            let level = (game.root)(&around)?;
            let root = around.folder(level)?;
            let index = self.trees.get(&(root.to_owned(), number), || Arc::new(Index::read(search, root, game)));
            Some(Located { index, folder: Arc::new(around.path_from(level)) })
        })
    }
}

/// Each line with its number from 1, whichever system ended it.
fn numbered_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}
