//! One load, which can run on any thread.

use std::path::PathBuf;
use std::sync::Arc;

use super::browser::Listing;
use super::history::Histories;
use super::intake::{self, Meaning};
use super::trial::try_mend;
use super::{Mend, Request};
use crate::app::playback::{KeptAssets, Playback, PlaybackOptions};
use crate::diagnostic::{Error, Result};
use crate::scene::Model;

/// What a load did.
#[derive(Clone)]
pub(super) enum Change {
    /// The user gave this file or folder.
    Opened(PathBuf),
    Reloaded,
    Mended(Mend),
    /// With words for what was undone.
    Undone(String),
    Redone(Mend),
}

/// What is on the screen when a job begins.
pub(super) struct Shown {
    pub model: Model,
    /// `None` unless it is the wanted file as it now is.
    pub kept: Option<KeptAssets>,
    /// The name of the selected surface's texture.
    pub texture: Option<String>,
}

pub(crate) struct Job {
    pub(super) request: Request,
    /// Of a request that only shows `wanted`.
    pub(super) change: Change,
    pub(super) wanted: PlaybackOptions,
    pub(super) histories: Histories,
    pub(super) shown: Shown,
    pub(super) turn: u64,
}

pub(crate) struct Loaded {
    pub playback: Result<Playback>,
    /// `None` after a failure that leaves what is on the screen as it was.
    pub(super) options: Option<PlaybackOptions>,
    /// With the folders that the user gave.
    pub(super) listing: Option<(Listing, Vec<PathBuf>)>,
    pub(super) change: Change,
    pub(super) turn: u64,
}

impl Job {
    /// Makes the outcome of this job, should it not come to its end.
    pub fn on_failure(&self) -> impl FnOnce(Error) -> Loaded + use<> {
        let keeps_the_screen = matches!(self.request, Request::Take(_) | Request::Mend(_));
        let options = (!keeps_the_screen).then(|| self.wanted.clone());
        let turn = self.turn;
        move |error| Loaded { playback: Err(error), options, listing: None, change: Change::Reloaded, turn }
    }

    pub fn run(self) -> Loaded {
        let wanted = self.wanted.clone();
        let outcome = match &self.request {
            Request::Take(paths) => self.take(paths),
            Request::Mend(mend) => self.mend(mend.clone()),
            Request::Reload => Ok(self.load(wanted, self.histories.nothing_kept(&self.wanted), Change::Reloaded)),
            _ => Ok(self.load(wanted, self.kept(), self.change.clone())),
        };
        outcome.unwrap_or_else(self.on_failure())
    }

    /// What is kept of the wanted model.
    fn kept(&self) -> KeptAssets {
        self.shown.kept.clone().unwrap_or_else(|| self.histories.nothing_kept(&self.wanted))
    }

    fn load(&self, options: PlaybackOptions, kept: KeptAssets, change: Change) -> Loaded {
        Loaded { playback: options.open_to_mend(kept), options: Some(options), listing: None, change, turn: self.turn }
    }

    fn take(&self, paths: &[PathBuf]) -> Result<Loaded> {
        let first_read = Arc::default();
        let mut wanted = self.wanted.clone();
        wanted.loader.share_first_read(&first_read);
        match intake::meaning(paths, &wanted, &self.shown.model, self.shown.texture.as_deref())? {
            Meaning::Mend(mend) => self.mend(mend),
            Meaning::Sprites(options) => {
                Ok(self.load(*options, KeptAssets::default(), Change::Opened(paths[0].clone())))
            }
            Meaning::Models(opening) => {
                let mut histories = self.histories.clone();
                let folders: Vec<_> =
                    paths.iter().filter(|path| self.wanted.loader.files.is_folder(path)).cloned().collect();
                histories.add_collections(&folders);
                histories.restore(&opening.first);
                let mut options = histories.options_for(&opening.first);
                options.loader.share_first_read(&first_read);
                opening.equip(&mut options);
                let kept = histories.nothing_kept(&options);
                let loaded = self.load(options, kept, Change::Opened(opening.given));
                Ok(Loaded { listing: Some((opening.listing, folders)), ..loaded })
            }
        }
    }

    fn mend(&self, mend: Mend) -> Result<Loaded> {
        let mut kept = self.kept();
        kept.forget_undone(&self.wanted.loader.edits, &mend.edits);
        let mend = try_mend(mend, &self.wanted, &mut kept)?;
        let mut options = self.wanted.clone();
        mend.apply(&mut options);
        let loaded = self.load(options, kept, Change::Mended(mend));
        loaded.playback.as_ref().map_err(Error::clone)?;
        Ok(loaded)
    }
}
