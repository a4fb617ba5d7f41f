//! Where the models of a folder go when it is converted.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::texture_folder::TextureFolder;
use super::{Exporter, Source};
use crate::diagnostic::Result;
use crate::files::{self, Inputs, Store, folder_of, has_extension, on_disk};
use crate::unique::UniqueNames;

/// The folder for the images that a tree of models shares.
const SHARED_FOLDER: &str = "textures";

/// The output of one source.
pub(super) struct Planned {
    pub source: usize,
    pub path: PathBuf,
    /// Another model has its plain name.
    pub is_numbered: bool,
}

/// How the inputs' folders are repeated in the output.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub folder: &'a Path,
    pub keeps_folder_names: bool,
}

impl Layout<'_> {
    /// Of a file that was found in the folder `root`, or else named by itself.
    pub fn place(self, file: &Path, root: Option<&Path>) -> PathBuf {
        let stays_inside = |below: &&Path| below.components().all(|part| matches!(part, Component::Normal(_)));
        let below = root.and_then(|root| file.strip_prefix(root).ok().filter(stays_inside));
        match below.zip(root) {
            Some((below, root)) if self.keeps_folder_names => {
                let name = if has_extension(root, &["zip"]) { root.file_stem() } else { root.file_name() };
                self.folder.join(name.unwrap_or_default()).join(below)
            }
            Some((below, _)) => self.folder.join(below),
            None => self.folder.join(file.file_name().unwrap_or("model".as_ref())),
        }
    }

    /// A different output for each source, also where the file system ignores letter case.
    pub fn plan(self, sources: &[Source<'_>], exporter: &Exporter) -> Vec<Planned> {
        let extension = exporter.format.extension();
        let plain = |source: &Source<'_>| {
            let path = self.place(&source.path, source.root.as_deref());
            let path = if has_extension(&path, &[extension]) { path } else { path.with_extension(extension) };
            let name = path.file_name().unwrap_or_default();
            path.with_file_name(exporter.engine.map_or(name.into(), |engine| engine.file_name(name)))
        };
        let plain: Vec<PathBuf> = sources.iter().map(plain).collect();
        let mut names = UniqueNames::ignoring_case();
        for path in &plain {
            names.reserve(path);
        }
        let unique = |(source, plain): (usize, &PathBuf)| {
            let path = names.claim_spelled(|number| {
                let mut name = OsString::from(plain.file_stem().unwrap_or_default());
                name.push(format!("{number}."));
                name.push(plain.extension().unwrap_or_default());
                plain.with_file_name(name)
            });
            Planned { source, is_numbered: path != *plain, path }
        };
        plain.iter().enumerate().map(unique).collect()
    }
}

/// Where the output folder lies inside a folder that is converted, a model that stands in another's output place is
/// not converted itself. If it is an earlier run's output, the same bytes are written again. If not, writing is refused.
pub(super) fn drop_earlier_outputs(plan: &mut Vec<Planned>, sources: &[Source<'_>]) {
    let own = |planned: &Planned| on_disk(&sources[planned.source].path);
    let elsewhere = |planned: &Planned| on_disk(&planned.path).filter(|place| Some(place) != own(planned).as_ref());
    let places: HashSet<PathBuf> = plan.iter().filter_map(elsewhere).collect();
    if !places.is_empty() {
        plan.retain(|planned| {
            sources[planned.source].root.is_none() || !own(planned).is_some_and(|own| places.contains(&own))
        });
    }
}

/// What the models of one tree share while they are written.
pub(super) struct Tree {
    pub folder: PathBuf,
    /// The folder holds no input and lies in no folder of inputs, so what is in it are results.
    pub is_apart: bool,
    pub textures: TextureFolder,
    /// The engines look for a texture beside its model.
    has_images_beside: bool,
    inputs: Inputs,
    /// Of the models and the other files that are copied.
    planned: UniqueNames,
    numbered: HashSet<PathBuf>,
}

impl Tree {
    pub fn new(
        folder: &Path,
        sources: &[Source<'_>],
        plan: &[Planned],
        store: &Store,
        has_images_beside: bool,
    ) -> Self {
        let sources = if store.is_disk() { sources } else { &[] };
        let mut tree = Self {
            folder: folder.to_owned(),
            is_apart: is_apart(folder, sources),
            textures: TextureFolder::new(),
            has_images_beside,
            inputs: Inputs::new(sources.iter().map(|source| source.path.as_path())),
            planned: UniqueNames::ignoring_case(),
            numbered: plan.iter().filter(|planned| planned.is_numbered).map(|planned| planned.path.clone()).collect(),
        };
        for planned in plan {
            tree.claim(&planned.path);
        }
        tree
    }

    /// Tells whether the name was still free.
    pub fn claim(&mut self, path: &Path) -> bool {
        let is_free = !self.plans(path);
        if is_free {
            self.planned.claim_spelled(|_| path);
        }
        is_free
    }

    /// Whether a model or a copied file will have this name.
    pub fn plans(&self, path: &Path) -> bool {
        self.planned.is_taken(path)
    }

    pub fn image_folder(&self, model: &Path) -> PathBuf {
        if self.has_images_beside {
            model.parent().unwrap_or(&self.folder).into()
        } else {
            self.folder.join(SHARED_FOLDER)
        }
    }

    /// Fails unless a model or a copied file may be written at `path`.
    pub fn check(&self, path: &Path, bytes: &[u8], store: &Store, overwrite: bool) -> Result<()> {
        if !self.is_apart && store.has(path, bytes) {
            return Ok(());
        }
        self.inputs.protect(path)?;
        // A number says nothing of which model the file was made from.
        let is_result = self.is_apart && !self.numbered.contains(path);
        store.check_unnamed(path, overwrite, || is_result || store.has(path, bytes))
    }
}

fn is_apart(folder: &Path, sources: &[Source<'_>]) -> bool {
    let Some(output) = on_disk(folder) else { return true };
    let disk = files::disk();
    let roots: HashSet<&Path> = sources.iter().filter_map(|source| source.root.as_deref()).collect();
    let folders: HashSet<&Path> = sources.iter().map(|source| folder_of(&source.path)).collect();
    let lies_in_root = roots.iter().filter_map(|root| disk.real_path(root)).any(|root| output.starts_with(root));
    let holds_input = folders.iter().filter_map(|own| disk.real_path(own)).any(|own| own.starts_with(&output));
    !lies_in_root && !holds_input
}
