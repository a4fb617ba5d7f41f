//! Writes one model, and saves its files.

use std::path::{Path, PathBuf};

use super::places::{ModelPlaces, Target};
use super::{Exporter, Ranges};
use crate::asset::Asset;
use crate::asset::edit::Section;
use crate::diagnostic::{Result, Warning};
use crate::files::{MemoryFiles, Store};
use crate::formats::package::{Package, Parts};

/// What an [`Exporter`] made of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Each file's path and bytes, but for those that were there already. The main file is the last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the format cannot hold, and each name that had to change.
    pub warnings: Vec<Warning>,
    /// Where the clips lie, if they are joined into one.
    pub sections: Vec<Section>,
    /// Those sections with their rate and the list of textures, for the game's code.
    pub ranges: Ranges,
}

/// What a [`Job`](super::Job) made of a model. A large file is never in memory as a whole, so this has no bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// What the format cannot hold, and each name that had to change.
    pub warnings: Vec<Warning>,
    /// Where the clips lie if they are joined into one, with their rate and the list of textures.
    pub ranges: Ranges,
}

/// A model's files, which are not saved yet.
pub(super) struct Draft<'a> {
    pub places: ModelPlaces<'a>,
    parts: Parts,
    saved: Saved,
}

impl Draft<'_> {
    pub fn has_other_files(&self) -> bool {
        self.parts.in_memory.len() > 1
    }

    pub fn save(mut self) -> Result<Saved> {
        self.places.save(&mut self.parts)?;
        Ok(self.saved)
    }

    fn into_written(self) -> Written {
        let Saved { warnings, ranges } = self.saved;
        let files = self.parts.in_memory.into_iter().map(|part| (part.path, part.bytes)).collect();
        Written { files, warnings, sections: ranges.sections.clone(), ranges }
    }
}

impl Exporter {
    /// The files that the model would be if its main file were at `path`. The disk is not touched.
    pub fn write(&self, asset: &Asset, path: impl AsRef<Path>) -> Result<Written> {
        let store = Store::Memory(MemoryFiles::new());
        let target = Target { path: path.as_ref(), store: &store, overwrite: false, tree: None, may_stream: false };
        Ok(self.draft(asset, target)?.into_written())
    }

    /// Writes the model to the disk, whole or not at all, and never over a file that it was read from. A file that
    /// goes with it takes a number if a file of the user's has its name. A [`Job`](super::Job) has more options.
    pub fn save(&self, asset: &Asset, path: impl AsRef<Path>) -> Result<Written> {
        let target =
            Target { path: path.as_ref(), store: &Store::Disk, overwrite: false, tree: None, may_stream: false };
        let mut draft = self.draft(asset, target)?;
        draft.places.save(&mut draft.parts)?;
        Ok(draft.into_written())
    }

    /// Does now what the first model would wait for.
    #[cfg(feature = "cli")]
    pub(crate) fn get_ready(&self) {
        if let super::Format::X(_) = self.format {
            crate::formats::x::write::templates::standard_templates();
        }
    }

    pub(super) fn draft<'a>(&self, asset: &Asset, target: Target<'a>) -> Result<Draft<'a>> {
        let mut places = ModelPlaces::new(asset, target);
        let mut package = Package::new(target.path, &mut places);
        let mut asset = asset.clone();
        let ranges = self.fill(&mut asset, &mut package).map_err(|error| asset.origin.blame(error))?;
        let (parts, mut losses) = package.finish();
        self.warn_of_limits(&asset, &parts.in_memory, target.store, &mut losses);
        let warnings = losses.finish(asset.origin.path.as_deref());
        Ok(Draft { places, parts, saved: Saved { warnings, ranges } })
    }
}
