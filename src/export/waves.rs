//! Exports a tree on all cores, with the same result as on one.
//!
//! Models are begun in a fixed order. One that has a new image waits, as a draft that guesses the image's name. When
//! enough wait, their images are named in that order, and the drafts that guessed wrongly are written again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::places::Target;
use super::rest::{self, OtherFile};
use super::save::Draft;
use super::tree::{Layout, Planned, Tree, drop_earlier_outputs};
use super::{Exported, Format, Job, Outcome, Progress, Saved};
use crate::asset::Asset;
use crate::diagnostic::Result;
use crate::files::{Occupant, from_root, largest_first};

/// How many models may wait for each thread. They are held in memory.
const WAITING_EACH: usize = 4;

type Keep<'a, T> = &'a (dyn Fn(&Asset, Saved) -> T + Sync);

enum Begun<'a, T> {
    Done(Result<T>),
    Waiting(Box<(Asset, Draft<'a>)>),
}

struct Run<'a, T> {
    job: &'a Job<'a>,
    tree: &'a Tree,
    progress: &'a dyn Progress,
    keep: Keep<'a, T>,
    /// The inputs whose content is in the output, as [`from_root`] spells them.
    carried: Mutex<HashSet<PathBuf>>,
}

impl Job<'_> {
    pub(super) async fn export_tree<T: Send>(
        &self,
        progress: &dyn Progress,
        keep: Keep<'_, T>,
        mut pause: impl AsyncFnMut(),
    ) -> Outcome<T> {
        let layout = Layout { folder: &self.output, keeps_folder_names: self.keeps_folder_names };
        let mut plan = layout.plan(&self.sources, &self.exporter);
        if self.store.is_disk() {
            drop_earlier_outputs(&mut plan, &self.sources);
        }
        let mut tree = Tree::new(&self.output, &self.sources, &plan, &self.store, self.exporter.engine.is_some());
        let others = self.rest.as_ref().map(|files| rest::list(&**files, &self.sources, layout, &self.store));
        let is_copied = |other: &OtherFile| self.copies_rest && other.output.as_ref().is_some_and(|to| tree.claim(to));
        let (copies, left): (Vec<_>, Vec<_>) = others.into_iter().flatten().partition(is_copied);
        progress.expect(plan.len() + copies.len());

        let run = Run { job: self, tree: &tree, progress, keep, carried: Mutex::default() };
        // These keep their names, so they go first, and the models' images take what names are left.
        let copied: Vec<Result<()>> = copies.par_iter().filter_map(|other| run.copy(other)).collect();
        plan.par_sort_by_cached_key(|planned| largest_first(&self.sources[planned.source].path));
        let mut queue = plan.iter();
        let mut models = Vec::new();
        while queue.len() > 0 && !progress.is_cancelled() {
            models.extend(run.wave(&mut queue));
            pause().await;
        }
        models.sort_by_key(|model| model.source);

        let carried = run.carried.into_inner().unwrap_or_else(PoisonError::into_inner);
        Outcome {
            models,
            copied: copied.iter().flatten().count(),
            left_out: left
                .into_iter()
                .map(|other| other.path)
                .filter(|path| !carried.contains(&from_root(path)))
                .collect(),
            errors: copied.into_iter().filter_map(Result::err).collect(),
        }
    }
}

impl<'a, T: Send> Run<'a, T> {
    /// `None` after a cancel.
    fn copy(&self, other: &OtherFile) -> Option<Result<()>> {
        if self.progress.is_cancelled() {
            return None;
        }
        let Job { rest, store, overwrite, .. } = self.job;
        let copied = rest::copy(&**rest.as_ref()?, &other.path, other.output.as_ref()?, self.tree, store, *overwrite);
        self.progress.step();
        Some(copied)
    }

    /// Exports the next models of the queue: one on a single thread, which may have a window to draw.
    fn wave(&self, queue: &mut std::slice::Iter<'a, Planned>) -> Vec<Exported<T>> {
        let threads = rayon::current_num_threads();
        let waiting = AtomicUsize::new(0);
        let is_over = || waiting.load(Relaxed) >= WAITING_EACH * threads || self.progress.is_cancelled();
        let next = std::iter::from_fn(|| if is_over() { None } else { queue.next() });
        let begin = |(turn, planned): (usize, &'a Planned)| {
            let begun = self.begin(planned).unwrap_or_else(|error| Begun::Done(Err(error)));
            match begun {
                Begun::Done(_) => self.progress.step(),
                Begun::Waiting(_) => _ = waiting.fetch_add(1, Relaxed),
            }
            (turn, planned, begun)
        };
        let most = if threads == 1 { 1 } else { usize::MAX };
        let mut begun: Vec<_> = next.take(most).enumerate().par_bridge().map(begin).collect();
        begun.sort_by_key(|&(turn, ..)| turn);

        let settle = |(_, planned, begun): (usize, &'a Planned, Begun<'a, T>)| (planned, self.settle(&begun), begun);
        let settled: Vec<_> = begun.into_iter().map(settle).collect();
        settled.into_par_iter().map(|(planned, guessed, begun)| self.end(planned, begun, guessed)).collect()
    }

    fn draft(&self, asset: &Asset, planned: &'a Planned) -> Result<Draft<'a>> {
        self.job.exporter.draft(asset, Target { tree: Some(self.tree), ..self.job.target(&planned.path) })
    }

    fn begin(&self, planned: &'a Planned) -> Result<Begun<'a, T>> {
        let asset = (self.job.sources[planned.source].load)()?;
        let draft = self.draft(&asset, planned)?;
        if draft.places.unsettled.is_empty() {
            return Ok(Begun::Done(self.save(&asset, draft)));
        }
        Ok(Begun::Waiting(Box::new((asset, draft))))
    }

    /// Names a waiting model's images, and tells whether its draft guessed them all.
    fn settle(&self, begun: &Begun<'a, T>) -> bool {
        let Begun::Waiting(waiting) = begun else { return true };
        let (tree, store) = (self.tree, &self.job.store);
        // Among the inputs, an image may be the texture of a model that is not read yet.
        let may_replace = |path: &Path| {
            self.job.overwrite && tree.is_apart && !tree.plans(path) && store.occupant(path) != Occupant::Other
        };
        let mut has_guessed_all = true;
        for image in &waiting.1.places.unsettled {
            has_guessed_all &= tree.textures.settle(image, store, may_replace);
        }
        has_guessed_all
    }

    fn end(&self, planned: &'a Planned, begun: Begun<'a, T>, has_guessed_all: bool) -> Exported<T> {
        let result = match begun {
            Begun::Done(result) => result,
            Begun::Waiting(waiting) => {
                let (asset, draft) = *waiting;
                let draft = if has_guessed_all { Ok(draft) } else { self.draft(&asset, planned) };
                let saved = draft.and_then(|draft| self.save(&asset, draft));
                self.progress.step();
                saved
            }
        };
        let Planned { source, ref path, is_numbered } = *planned;
        Exported { source, input: self.job.sources[source].path.clone(), output: path.clone(), is_numbered, result }
    }

    fn save(&self, asset: &Asset, draft: Draft<'a>) -> Result<T> {
        let embeds_images = matches!(self.job.exporter.format, Format::Glb | Format::Fbx);
        if self.job.rest.is_some() && (embeds_images || draft.has_other_files()) {
            let inputs = asset.origin.inputs(&asset.textures).map(from_root);
            self.carried.lock().unwrap_or_else(PoisonError::into_inner).extend(inputs);
        }
        Ok((self.keep)(asset, draft.save()?))
    }
}
