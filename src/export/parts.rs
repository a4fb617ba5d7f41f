//! Which files belong to an output that is about to be replaced.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::asset::SourceFormat;
use crate::files::{self, folder_of, on_disk};
use crate::images::Purpose;
use crate::load::Loader;

/// Nothing is read until a file is in the way.
pub(super) struct OldParts<'a> {
    output: &'a Path,
    named: OnceLock<HashSet<PathBuf>>,
    named_by_same_format: OnceLock<HashSet<PathBuf>>,
    named_by_any_format: OnceLock<HashSet<PathBuf>>,
}

/// The models beside an output that may share a file with it.
#[derive(Clone, Copy)]
pub(super) enum Sharers {
    None,
    SameFormat,
    AnyFormat,
}

impl<'a> OldParts<'a> {
    pub fn of(output: &'a Path) -> Self {
        let (named, named_by_same_format, named_by_any_format) = Default::default();
        Self { output, named, named_by_same_format, named_by_any_format }
    }

    /// Whether the old output names `file`, and none of `sharers` does.
    pub fn owns(&self, file: &Path, sharers: Sharers) -> bool {
        let Some(file) = on_disk(file) else { return false };
        if !self.named.get_or_init(|| named_by(&[self.output.to_owned()])).contains(&file) {
            return false;
        }
        let own_format = SourceFormat::of(self.output);
        let shared = match sharers {
            Sharers::None => return true,
            Sharers::SameFormat => {
                self.named_by_same_format.get_or_init(|| self.named_beside(|f| Some(f) == own_format))
            }
            Sharers::AnyFormat => self.named_by_any_format.get_or_init(|| self.named_beside(|_| true)),
        };
        !shared.contains(&file)
    }

    fn named_beside(&self, is_wanted: impl Fn(SourceFormat) -> bool) -> HashSet<PathBuf> {
        let folder = folder_of(self.output);
        let paths = files::disk().list(folder).unwrap_or_default().into_iter().map(|entry| folder.join(entry.name));
        let is_other_model =
            |path: &PathBuf| SourceFormat::of(path).is_some_and(&is_wanted) && !files::is_same(path, self.output);
        named_by(&paths.filter(is_other_model).collect::<Vec<_>>())
    }
}

/// The canonical paths of the files that these models need.
fn named_by(models: &[PathBuf]) -> HashSet<PathBuf> {
    let mut loader = Loader::new();
    loader.textures.purpose = Purpose::Exporting;
    loader.textures = loader.textures.shared_by_batch(models.len());
    let mut named = HashSet::new();
    for asset in models.iter().filter_map(|model| loader.load_asset(model).ok()) {
        let is_named = |path: &&Path| Some(*path) != asset.origin.namesake_image.as_deref();
        named.extend(asset.origin.inputs(&asset.textures).filter(is_named).filter_map(on_disk));
    }
    named
}
