//! What a rule is, and what it is given.

use std::path::Path;

use crate::asset::{Asset, Encoding, SourceFormat};
use crate::diagnostic::{Result, Warning, WarningCode, Warnings};
use crate::files::CodePage;
use crate::formats::WriteOptions;

/// One thing that an engine needs.
pub(super) trait Rule {
    /// How `file` breaks the rule, in words that follow the engine's name. A mere precaution finds nothing.
    fn faults(&self, _asset: &Asset, _file: &File<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Afterwards, the file that is written has none of those faults.
    fn mend(&self, draft: &mut Draft<'_>) -> Result<()>;
}

pub(super) type Rules = &'static [&'static dyn Rule];

/// Finds what no rule can mend, in words that follow the engine's name and say what to do.
pub(super) type Limit = fn(&Asset, &File<'_>) -> Vec<String>;

/// The facts about a model's file that its asset does not have.
pub(crate) struct File<'a> {
    pub path: Option<&'a Path>,
    pub format: SourceFormat,
    pub encoding: Encoding,
    pub code_page: CodePage,
    /// `None` if they cannot be had.
    pub bytes: Option<&'a [u8]>,
    /// Each with its size in bytes.
    pub images: Vec<(&'a Path, usize)>,
    /// What had to be repaired to read it.
    pub repairs: &'a [Warning],
    /// Whether there is a file at a path.
    pub exists: &'a dyn Fn(&Path) -> bool,
}

/// A model on its way to a writer.
pub(crate) struct Draft<'a> {
    pub asset: &'a mut Asset,
    pub options: &'a mut WriteOptions,
    /// Of the file that will be written.
    pub path: &'a Path,
    pub losses: &'a mut Warnings,
    pub engine_name: &'static str,
}

impl Draft<'_> {
    /// Tells the user what a mend has cost, in words that follow the engine's name.
    pub(super) fn lose(&mut self, count: usize, what: impl FnOnce() -> String) {
        if count > 0 {
            self.losses.add_apart(WarningCode::NotExported, None, count, format!("{} {}", self.engine_name, what()));
        }
    }

    /// For an image that is made for this model alone.
    pub(super) fn image_name(&self, purpose: &str) -> String {
        format!("{}_{purpose}.png", self.path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

/// One fault for all of `culprits`, which names the first.
pub(super) fn of_first<T>(culprits: impl IntoIterator<Item = T>, words: impl FnOnce(T) -> String) -> Vec<String> {
    let mut culprits = culprits.into_iter();
    let Some(fault) = culprits.next().map(words) else { return Vec::new() };
    match culprits.count() {
        0 => vec![fault],
        more => vec![format!("{fault} (and {more} more)")],
    }
}

pub(super) fn fault_if(is_broken: bool, words: impl FnOnce() -> String) -> Vec<String> {
    if is_broken { vec![words()] } else { Vec::new() }
}
