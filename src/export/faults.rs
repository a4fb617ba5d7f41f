//! Gathers the facts about a model's file, by which an engine's rules judge it.

use std::path::Path;

use super::{Engine, Exporter};
use crate::asset::{Asset, Texture};
use crate::diagnostic::{Warning, Warnings};
use crate::engines::File;
use crate::files::{CodePage, Occupant, Store};
use crate::formats::package::{Part, Role};

impl Engine {
    /// What the engine would refuse or get wrong in the file that `asset` was loaded from, and how to fix that.
    pub fn faults(self, asset: &Asset) -> Vec<Warning> {
        let origin = &asset.origin;
        let (path, files) = (origin.path.as_deref(), origin.files.as_deref());
        let bytes = path.zip(files).and_then(|(path, files)| files.read(path).ok());
        let drawn = asset.textures.iter().filter(|texture| !texture.optional);
        let file = File {
            path,
            format: origin.format,
            encoding: origin.encoding,
            code_page: origin.code_page,
            bytes: bytes.as_deref(),
            images: drawn.filter_map(path_and_size).collect(),
            repairs: &origin.warnings,
            exists: &|other| files.is_some_and(|files| files.is_file(other)),
        };
        let mut warnings = Warnings::default();
        self.find_faults(asset, &file, &mut warnings);
        warnings.finish(path)
    }
}

fn path_and_size(texture: &Texture) -> Option<(&Path, usize)> {
    Some((texture.path()?, texture.encoded()?.0.len()))
}

impl Exporter {
    /// Says what the engine will not take in the files that `asset` has become.
    pub(super) fn warn_of_limits(&self, asset: &Asset, parts: &[Part], store: &Store, warnings: &mut Warnings) {
        let (Some(engine), Some(main)) = (self.engine, parts.last()) else { return };
        let images = parts.iter().filter(|part| matches!(part.role, Role::Image | Role::Repaint));
        let file = File {
            path: Some(&main.path),
            format: self.format.kind(),
            encoding: self.encoding(),
            code_page: CodePage::UTF_8,
            bytes: Some(&main.bytes),
            images: images.map(|part| (part.path.as_path(), part.bytes.len())).collect(),
            repairs: &[],
            exists: &|other| store.occupant(other) != Occupant::Nothing,
        };
        engine.find_broken_limits(asset, &file, warnings);
    }
}
