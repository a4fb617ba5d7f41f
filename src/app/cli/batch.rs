//! Work on many files, on all cores.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::wildcards::expand_wildcards;
use super::{report, values};
use crate::asset::SourceFormat;
use crate::diagnostic::{Error, ErrorKind, Result, Urgency, Warning, counted};
use crate::files::{self, list_tree};
use crate::load::Loader;

#[derive(clap::Args)]
pub(super) struct Batch {
    /// Models, or folders and zip archives to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The formats that a folder yields
    #[arg(long, value_name = "FORMATS", value_delimiter = ',', default_value = "x")]
    #[arg(value_parser = values::source_format(), ignore_case = true)]
    from: Vec<SourceFormat>,
    /// How many files to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) struct Item {
    pub path: PathBuf,
    /// The folder that was named to find it.
    pub root: Option<PathBuf>,
    /// Why there is nothing to load.
    pub fault: Option<Error>,
}

impl Batch {
    /// What was named, with wildcards expanded.
    pub fn paths(&self) -> Vec<PathBuf> {
        expand_wildcards(&self.paths)
    }

    /// The file that was named, if that is all.
    pub fn only_file(&self) -> Option<&Path> {
        let [path] = &self.paths[..] else { return None };
        files::disk().is_file(path).then_some(path)
    }

    /// Call this before any other work. The calling thread is one of them, which spares it waking another and waiting.
    pub fn start_threads(&self) {
        let count = self.jobs.map_or(0, |jobs| jobs.get().min(1024));
        // If threads cannot be had, the work goes on with those there are.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().build_global();
    }

    /// The files at or below `paths`.
    pub fn items(&self, paths: &[PathBuf]) -> Vec<Item> {
        let files = files::disk();
        let extensions: Vec<&str> = self.from.iter().flat_map(|format| format.extensions()).copied().collect();
        let mut items = Vec::new();
        for path in paths {
            if !files.is_folder(path) {
                items.push(Item { path: path.clone(), root: None, fault: None });
                continue;
            }
            let (models, mut errors) = list_tree(&*files, path, &extensions);
            if models.is_empty() && errors.is_empty() {
                let wanted = extensions.join(" or .");
                let cause =
                    format!("there is no .{wanted} file in this folder or below it; --from names other formats");
                errors.push(Error::new(ErrorKind::NotFound, cause).in_file(path));
            }
            items.extend(models.into_iter().map(|file| Item { path: file, root: Some(path.clone()), fault: None }));
            items.extend(errors.into_iter().map(|error| Item {
                path: error.path().unwrap_or(path).into(),
                root: None,
                fault: Some(error),
            }));
        }
        items
    }

    /// Runs `work` on each item, given its number and a loader that shares what it reads from the disk. The outcomes
    /// are in the order of `items`.
    pub fn run<T: Send>(
        &self,
        items: &[Item],
        loader: Loader,
        work: impl Fn(usize, &Path, &Loader) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        let loader = shared_by(items, loader);
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.par_sort_by_cached_key(|&index| files::largest_first(&items[index].path));
        let bar = report::progress_bar(items.len());
        let one = |index: usize| {
            let outcome = items[index].fault.clone().map_or_else(|| work(index, &items[index].path, &loader), Err);
            bar.inc(1);
            (index, outcome)
        };
        let mut outcomes: Vec<_> = order.into_iter().par_bridge().map(one).collect();
        outcomes.sort_by_key(|outcome| outcome.0);
        outcomes.into_iter().map(|outcome| outcome.1).collect()
    }
}

/// A loader that reads each folder and image once for all `items`, and knows the folders that were named.
pub(super) fn shared_by(items: &[Item], mut loader: Loader) -> Loader {
    loader.textures = loader.textures.shared_by_batch(items.len());
    let roots: BTreeSet<&Path> = items.iter().filter_map(|item| item.root.as_deref()).collect();
    roots.into_iter().fold(loader, Loader::collection)
}

/// How a batch went.
pub(super) struct Tally {
    pub clean: usize,
    pub handled: usize,
    pub warned: usize,
    pub failed: usize,
}

impl Tally {
    pub fn of(outcomes: &[Result<Vec<Warning>>]) -> Self {
        Self::counting(outcomes.iter().map(|outcome| outcome.as_deref().ok()))
    }

    /// Each file's warnings, or `None` if it failed.
    pub fn counting<'a>(outcomes: impl Iterator<Item = Option<&'a [Warning]>>) -> Self {
        let mut tally = Self { clean: 0, handled: 0, warned: 0, failed: 0 };
        for outcome in outcomes {
            match outcome {
                Some([]) => tally.clean += 1,
                Some(warnings) if Urgency::worst(warnings) == Some(Urgency::Handled) => tally.handled += 1,
                Some(_) => tally.warned += 1,
                None => tally.failed += 1,
            }
        }
        tally
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { clean, handled, warned, failed } = self;
        let files = counted(clean + handled + warned + failed, "file", "files");
        let handled = if *handled > 0 { format!(" {handled} handled,") } else { String::new() };
        write!(out, "{files}: {clean} clean,{handled} {warned} with warnings, {failed} failed")
    }
}
