//! The list, by texture, of what the models of a tree lack.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use rayon::prelude::*;

use super::report::shown;
use crate::asset::Asset;
use crate::diagnostic::{Printable, counted};
use crate::files::CodePage;
use crate::load::Loader;

pub(super) struct MissingTexture {
    pub name: String,
    /// Of the model that wants it.
    page: CodePage,
}

impl MissingTexture {
    /// Models spell the folders of one image in many ways.
    fn file_name(&self) -> &str {
        self.name.rsplit(['\\', '/']).next().unwrap_or_default().trim()
    }
}

pub(super) fn of(asset: &Asset) -> Vec<MissingTexture> {
    let missing = asset.textures.iter().filter(|texture| texture.file.is_none() && !texture.optional);
    missing.map(|texture| MissingTexture { name: texture.name.clone(), page: asset.origin.code_page }).collect()
}

/// Empty if nothing is missing. Near matches are sought around the first model that wants each texture.
pub(super) fn list<'a>(models: impl Iterator<Item = (&'a Path, &'a [MissingTexture])>, loader: &Loader) -> String {
    let mut wanted: BTreeMap<String, (&MissingTexture, Vec<&Path>)> = BTreeMap::new();
    for (model, textures) in models {
        for texture in textures {
            let (_, models) = wanted.entry(texture.file_name().to_lowercase()).or_insert((texture, Vec::new()));
            if models.last() != Some(&model) {
                models.push(model);
            }
        }
    }
    if wanted.is_empty() {
        return String::new();
    }
    let cache = loader.textures.cache.clone().unwrap_or_default();
    let choices = crate::load::textures::Choices::of(&loader.edits);
    let describe = |(texture, models): &(&MissingTexture, Vec<&Path>)| {
        let count = counted(models.len(), "model", "models");
        let mut text = format!("  {}, wanted by {count}\n", Printable(texture.file_name()));
        for model in models {
            let _ = writeln!(text, "    {}", shown(model));
        }
        let search = choices.search(loader, &cache, Some(models[0]), texture.page);
        for image in search.near_matches(&texture.name) {
            let _ = writeln!(text, "    near match: {}", shown(&image));
        }
        text
    };
    let entries: String = wanted.par_iter().map(|(_, entry)| describe(entry)).collect();
    format!("\nMissing textures\n{entries}\n")
}
