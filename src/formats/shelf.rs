//! Where the images go that written models name: each image once, and two of one name apart.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::files::{Files, folder_of, safe_name};
use crate::unique::UniqueNames;

/// The folder for the images that a tree of models shares.
const SHARED_FOLDER: &str = "textures";

#[derive(Debug)]
pub(crate) struct ImageShelf {
    /// The top of the tree that the models go into. Without one, images lie beside their model.
    root: Option<PathBuf>,
    is_shared: bool,
    /// What is at the outputs' place already. A different image there is never replaced.
    existing: Option<Arc<dyn Files>>,
    hasher: RandomState,
    placed: Mutex<Placed>,
}

#[derive(Debug)]
struct Placed {
    /// By the folder, the extension, and the length and hash of the bytes.
    paths: HashMap<(PathBuf, String, usize, u64), PathBuf>,
    names: UniqueNames,
}

pub(crate) struct Place {
    /// From the model's folder, with `/` between its parts.
    pub relative: String,
    /// The path, unless the image is there already.
    pub unwritten: Option<PathBuf>,
}

impl ImageShelf {
    pub fn for_one_model(existing: Option<Arc<dyn Files>>) -> Self {
        let placed = Mutex::new(Placed { paths: HashMap::new(), names: UniqueNames::ignoring_case() });
        Self { root: None, is_shared: false, existing, hasher: RandomState::new(), placed }
    }

    pub fn for_many(root: Option<&Path>, existing: Option<Arc<dyn Files>>) -> Self {
        Self { root: root.map(Path::to_owned), is_shared: true, ..Self::for_one_model(existing) }
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub fn place(&self, model: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Place {
        let depth = self.root.as_ref().and_then(|root| Some((root, folder_of(model).strip_prefix(root).ok()?)));
        let (folder, way) = match depth {
            Some((root, below)) => (root.join(SHARED_FOLDER), "../".repeat(below.iter().count()) + SHARED_FOLDER + "/"),
            None => (model.parent().unwrap_or(Path::new("")).to_owned(), String::new()),
        };
        let key = (folder.clone(), extension.to_ascii_lowercase(), bytes.len(), self.hasher.hash_one(bytes));
        let stem = safe_name(stem);
        let mut placed = self.placed.lock().unwrap_or_else(PoisonError::into_inner);
        let Placed { paths, names } = &mut *placed;
        let path = paths.entry(key).or_insert_with(|| {
            let mut candidates = std::iter::repeat_with(|| {
                names.claim_spelled(|number| folder.join(format!("{stem}{number}.{extension}")))
            });
            candidates.find(|path| self.is_free_for(path, bytes)).unwrap_or_default()
        });
        let is_written = self.existing.as_ref().is_some_and(|files| files.is_file(path));
        let relative = way + &path.file_name().unwrap_or_default().to_string_lossy();
        Place { relative, unwritten: (!is_written).then(|| path.clone()) }
    }

    fn is_free_for(&self, path: &Path, bytes: &[u8]) -> bool {
        let Some(files) = &self.existing else { return true };
        files.kind(path).is_none() || files.read(path).is_ok_and(|there| there == bytes)
    }
}
