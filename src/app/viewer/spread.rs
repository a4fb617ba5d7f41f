//! Makes one model's mend to every model that the browser lists.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::history::Histories;
use super::trial::try_mend;
use super::{Mend, Notice, Progress, Report, Request, Viewer};
use crate::app::playback::{PlaybackOptions, is_prop};
use crate::diagnostic::{Result, counted};

/// So many models are tried between two pauses.
const BATCH: usize = 8;

pub(crate) struct Spreading {
    mend: Mend,
    paths: Vec<PathBuf>,
    histories: Histories,
}

/// The models that a mend has helped, each with the mend as it suits that model.
pub(crate) struct Spread {
    pub mend: Mend,
    pub helped: Vec<(PathBuf, Mend)>,
}

impl Spreading {
    /// A model that the mend does not help is left as it is.
    pub async fn run(self, progress: &Progress, mut pause: impl AsyncFnMut()) -> Report {
        let Some(first) = self.paths.first() else { return Report::new("Every listed model has this mend.") };
        let shared = self.histories.options_for(first).loader.textures.shared_by_batch(self.paths.len());
        let try_on = |path: &PathBuf| {
            let mut options = self.histories.options_for(path);
            options.loader.textures = shared.clone();
            let suited = self.suited_to(options);
            _ = progress.step();
            Some((path.clone(), suited.ok()?))
        };
        progress.expect(self.paths.len());
        let mut helped = Vec::new();
        for paths in self.paths.chunks(BATCH) {
            helped.par_extend(paths.par_iter().filter_map(try_on));
            if progress.is_cancelled() {
                return Report::new("Cancelled. No other model was mended.");
            }
            pause().await;
        }
        let others = counted(self.paths.len(), "other model", "other models");
        let headline = match self.paths.len() - helped.len() {
            0 => format!("Mended {others}"),
            _ if helped.is_empty() => format!("This mend is of no use to the {others}"),
            _ => format!("Mended {} of {others}. It is of no use to the rest.", helped.len()),
        };
        Report { spread: Some(Spread { mend: self.mend, helped }), ..Report::new(headline) }
    }

    fn suited_to(&self, mut options: PlaybackOptions) -> Result<Mend> {
        let mut kept = self.histories.nothing_kept(&options);
        let mend = try_mend(self.mend.clone(), &options, &mut kept)?;
        // A prop is no part of the asset, so only showing the model tells whether it has the bone.
        if mend.edits.iter().any(is_prop) {
            mend.apply(&mut options);
            options.open_to_mend(kept)?;
        }
        Ok(mend)
    }
}

impl Viewer {
    /// The models of the browser's rows, without the one on the screen.
    fn other_listed(&self) -> impl Iterator<Item = &Path> {
        let listed = self.browser.rows().iter().map(|&row| self.browser.entries[row].path.as_path());
        listed.filter(|&path| Some(path) != self.session.path())
    }

    /// The latest mend, if it can be repeated, and on how many models.
    pub fn repeatable(&self) -> Option<(Mend, usize)> {
        let mend = self.session.history()?.done.last()?;
        let others = self.other_listed().count();
        (mend.is_general() && others > 0).then(|| (mend.clone(), others))
    }

    pub fn spreading(&self, mend: Mend) -> Spreading {
        let lacks_it = |path: &&Path| self.session.mends_of(path).iter().all(|own| own.edits != mend.edits);
        let paths = self.other_listed().filter(lacks_it).map(Path::to_owned).collect();
        Spreading { mend, paths, histories: self.session.histories.clone() }
    }

    pub(super) fn finish_spread(&mut self, spread: Spread) {
        for (path, mend) in &spread.helped {
            let options = self.session.options_for(path);
            self.session.histories.begin(path, &options).push(mend.clone());
        }
        self.show_changes(&spread);
        self.spread = (!spread.helped.is_empty()).then_some(spread);
    }

    /// A model that has been mended further since then keeps the mend.
    pub(super) fn undo_spread(&mut self) {
        let Some(spread) = self.spread.take() else { return };
        let mut count = 0;
        for (path, mend) in &spread.helped {
            if let Some(history) = self.session.histories.get_mut(path)
                && history.done.last() == Some(mend)
            {
                history.undo();
                count += 1;
            }
        }
        self.show_changes(&spread);
        self.notice = Some(Notice::Plain(format!("Undone on {}", counted(count, "model", "models"))));
    }

    fn show_changes(&mut self, spread: &Spread) {
        let changed: HashSet<&Path> = spread.helped.iter().map(|(path, _)| path.as_path()).collect();
        let entries = self.browser.entries.iter().enumerate();
        let indices: Vec<usize> =
            entries.filter(|(_, entry)| changed.contains(&*entry.path)).map(|(index, _)| index).collect();
        self.browser.forget(indices);
        if let Some(path) = self.session.path().filter(|path| changed.contains(path)) {
            self.request(Request::Show(path.to_owned()));
        }
    }
}
