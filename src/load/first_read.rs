//! Files that arrive together are tried in several ways before one is shown. Its file is still read only once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Loader;
use crate::asset::Asset;
use crate::diagnostic::{Result, Warnings};
use crate::edit::Edit;
use crate::formats::table;

/// The first model with a mesh that was read, before its textures were sought.
#[derive(Default)]
pub(crate) struct FirstRead(OnceLock<(Reading, Asset, Warnings)>);

/// All on which a reader's result depends.
#[derive(PartialEq)]
struct Reading {
    path: PathBuf,
    code_page: Option<String>,
    edits: Vec<Edit>,
}

impl Loader {
    /// For as long as `first_read` lives, that model's file is taken not to change.
    pub(crate) fn share_first_read(&mut self, first_read: &Arc<FirstRead>) {
        self.first_read = Arc::downgrade(first_read);
    }

    pub(super) fn read_file(&self, path: &Path) -> Result<(Asset, Warnings)> {
        let read = || self.request(Some(path), false, |request| table::read(self.open(path)?, request));
        let Some(first_read) = self.first_read.upgrade() else { return read() };
        let edits = self.edits.iter().filter(|edit| matches!(edit, Edit::Salvage | Edit::TextureFolder(_)));
        let reading = Reading { path: path.into(), code_page: self.code_page.clone(), edits: edits.cloned().collect() };
        if let Some((_, asset, warnings)) = first_read.0.get().filter(|first| first.0 == reading) {
            return Ok((asset.clone(), warnings.clone()));
        }
        let (asset, warnings) = read()?;
        if asset.origin.triangles > 0 {
            first_read.0.get_or_init(|| (reading, asset.clone(), warnings.clone()));
        }
        Ok((asset, warnings))
    }
}
