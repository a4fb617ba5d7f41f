//! Gives a written model's files their places.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Exporter;
use crate::asset::Asset;
use crate::asset::edit::Section;
use crate::diagnostic::{Result, Warning, Warnings};
use crate::files::{self, Files, Inputs};
use crate::formats::package::Package;
use crate::formats::shelf::ImageShelf;

/// What an [`Exporter`] made of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Each file's path and bytes. The main file is the last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the format cannot hold, and each name that had to change.
    pub warnings: Vec<Warning>,
    /// Where the clips lie, if they are joined into one.
    pub sections: Vec<Section>,
}

impl Exporter {
    /// For many models that go into `folder` and below it, and share their images. `existing` is what is there.
    pub(crate) fn for_tree(mut self, folder: &Path, existing: Option<Arc<dyn Files>>) -> Self {
        // The engines look for a texture beside its model.
        let root = self.engine.is_none().then_some(folder);
        self.shelf = Some(Arc::new(ImageShelf::for_many(root, existing)));
        self
    }

    /// The files that the model would be if its main file were at `path`. The disk is not touched.
    pub fn write(&self, asset: &Asset, path: impl AsRef<Path>) -> Result<Written> {
        self.package(asset, path.as_ref(), None)
    }

    /// Writes the model to the disk, whole or not at all, and never over a file that it was read from.
    pub fn save(&self, asset: &Asset, path: impl AsRef<Path>) -> Result<Written> {
        self.save_sparing(asset, path.as_ref(), &Inputs::new([]))
    }

    /// As [`Exporter::save`], and never over one of `others`.
    pub(crate) fn save_sparing(&self, asset: &Asset, path: &Path, others: &Inputs<'_>) -> Result<Written> {
        let written = self.package(asset, path, Some(files::disk()))?;
        let inputs = Inputs::new(asset.origin.inputs(&asset.textures));
        for (path, bytes) in &written.files {
            inputs.spare(path)?;
            let is_there_already = || files::disk().read(path).is_ok_and(|there| there == *bytes);
            others.spare(path).or_else(|error| if is_there_already() { Ok(()) } else { Err(error) })?;
            if self.shelf.is_some() {
                files::create_folder(files::folder_of(path))?;
            }
        }
        files::write_all(written.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())))?;
        Ok(written)
    }

    fn package(&self, asset: &Asset, path: &Path, existing: Option<Arc<dyn Files>>) -> Result<Written> {
        let shelf = &self.shelf.clone().unwrap_or_else(|| Arc::new(ImageShelf::for_one_model(existing)));
        let mut package = Package { path, losses: Warnings::default(), shelf, files: Vec::new() };
        let mut asset = asset.clone();
        self.fill(&mut asset, &mut package).map_err(|error| asset.origin.blame(error))?;
        let warnings = package.losses.finish(asset.origin.path.as_deref());
        let mut paths = std::collections::HashSet::new();
        package.files.retain(|(path, _)| paths.insert(path.clone()));
        Ok(Written { files: package.files, warnings, sections: asset.sections })
    }
}
