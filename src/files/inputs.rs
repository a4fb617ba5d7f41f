//! Keeps an output from taking the place of an input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::diagnostic::{Error, Result};

/// The files that a command reads, which it must never write over.
#[derive(Default)]
pub(crate) struct Inputs {
    paths: Vec<PathBuf>,
    /// Only an output that exists already needs these.
    canonical: OnceLock<HashSet<PathBuf>>,
}

impl Inputs {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { paths: paths.into_iter().map(Path::to_owned).collect(), canonical: OnceLock::new() }
    }

    pub fn contains(&self, output: &Path) -> bool {
        let canonical =
            || self.canonical.get_or_init(|| self.paths.iter().filter_map(|path| file_or_archive(path)).collect());
        output.canonicalize().is_ok_and(|path| canonical().contains(&path))
    }

    pub fn protect(&self, output: &Path) -> Result<()> {
        if self.contains(output) {
            let advice = "this is an input, and is never written over; choose another output";
            return Err(Error::argument(advice).in_file(output));
        }
        Ok(())
    }
}

/// The canonical path of a file, or of the archive that holds it.
fn file_or_archive(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|path| path.is_file())?.canonicalize().ok()
}
