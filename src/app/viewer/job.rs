//! One load, which can run on any thread.

use std::collections::HashMap;
use std::path::PathBuf;

use super::browser::Listing;
use super::intake::{self, Meaning};
use super::mend::{History, Mend};
use super::session::options_for;
use crate::app::playback::{Playback, PlaybackOptions};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::scene::Model;

pub(super) enum Wish {
    Load(Change),
    Mend(Mend),
    Take { paths: Vec<PathBuf>, model: Model, texture: Option<String>, mended: HashMap<PathBuf, History> },
}

/// What a load did.
#[derive(Clone)]
pub(super) enum Change {
    /// The user gave this file or folder.
    Opened(PathBuf),
    Reloaded,
    Mended(Mend),
    Undone(Mend),
    Redone(Mend),
}

pub(crate) struct Job {
    pub(super) wish: Wish,
    pub(super) original: PlaybackOptions,
    pub(super) wanted: PlaybackOptions,
    pub(super) turn: u64,
}

pub(crate) struct Loaded {
    pub playback: Result<Playback>,
    /// `None` after a failure that leaves what is on the screen as it was.
    pub(super) options: Option<PlaybackOptions>,
    pub(super) listing: Option<Listing>,
    pub(super) change: Change,
    pub(super) turn: u64,
}

impl Job {
    /// Makes the outcome of this job, should it not come to its end.
    pub fn on_failure(&self) -> impl FnOnce(Error) -> Loaded + use<> {
        let options = matches!(self.wish, Wish::Load(_)).then(|| self.wanted.clone());
        let turn = self.turn;
        move |error| Loaded { playback: Err(error), options, listing: None, change: Change::Reloaded, turn }
    }

    pub fn run(self) -> Loaded {
        match &self.wish {
            Wish::Load(change) => self.load(self.wanted.clone(), change.clone()),
            Wish::Mend(mend) => self.mend(mend.clone()),
            Wish::Take { paths, model, texture, mended } => {
                match intake::meaning(paths, &self.wanted, model, texture.as_deref()) {
                    Ok(Meaning::Mend(mend)) => self.mend(mend),
                    Ok(Meaning::Sprites(options)) => self.load(*options, Change::Opened(paths[0].clone())),
                    Ok(Meaning::Models(opening)) => {
                        let first = &opening.first;
                        let mut options =
                            mended.get(first).map_or_else(|| options_for(&self.original, first), History::options);
                        opening.equip(&mut options);
                        let loaded = self.load(options, Change::Opened(opening.given));
                        Loaded { listing: Some(opening.listing), ..loaded }
                    }
                    Err(error) => self.on_failure()(error),
                }
            }
        }
    }

    fn load(&self, options: PlaybackOptions, change: Change) -> Loaded {
        Loaded { playback: options.open(), options: Some(options), listing: None, change, turn: self.turn }
    }

    fn mend(&self, mend: Mend) -> Loaded {
        let mut options = self.wanted.clone();
        mend.apply(&mut options);
        let loaded = self.load(options, Change::Mended(mend.clone()));
        match &loaded.playback {
            Ok(playback) => match self.in_vain(&mend, playback.model()) {
                Some(why) => self.on_failure()(Error::new(ErrorKind::NotFound, why)),
                None => loaded,
            },
            Err(_) => Loaded { options: None, ..loaded },
        }
    }

    /// Why a mend of the textures is of no use, if it is of none.
    fn in_vain(&self, mend: &Mend, after: &Model) -> Option<&'static str> {
        let why = match mend {
            Mend::GuessTextures => "no image with the model's name was found for a mesh that lacks a texture",
            Mend::TextureFolder(_) => "that folder has none of the missing textures",
            _ => return None,
        };
        let found = |model: &Model| model.textures().iter().filter(|texture| texture.file.is_some()).count();
        let before = self.wanted.loader.load(self.wanted.path()?).ok()?;
        (found(after) <= found(&before)).then_some(why)
    }
}
