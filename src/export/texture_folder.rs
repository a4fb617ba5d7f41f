//! The names of the images that a tree of models shares: each image once, and two of one name apart.
//!
//! Models are written on many threads, but names are settled in one fixed order, so that they never depend on which
//! thread was first.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::files::{Occupant, Store};
use crate::formats::package::{Place, Request};
use crate::unique::UniqueNames;

/// Two images that are alike in this are one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Content {
    folder: PathBuf,
    /// In lower case.
    extension: String,
    length: usize,
    hash: u64,
}

impl Content {
    pub fn of(folder: &Path, extension: &str, bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let extension = extension.to_ascii_lowercase();
        Self { folder: folder.to_owned(), extension, length: bytes.len(), hash: hasher.finish() }
    }
}

/// An image that has no name yet.
pub(super) struct Unsettled {
    content: Content,
    stem: String,
    extension: String,
}

impl Unsettled {
    fn path(&self, number: &str) -> PathBuf {
        self.content.folder.join(format!("{}{number}.{}", self.stem, self.extension))
    }

    /// Most images get the name that they ask for.
    pub fn guess(&self) -> Place {
        Place { path: self.path(""), kept: None }
    }
}

struct Settled {
    places: HashMap<Content, Place>,
    names: UniqueNames,
}

pub(super) struct TextureFolder(Mutex<Settled>);

impl TextureFolder {
    pub fn new() -> Self {
        Self(Mutex::new(Settled { places: HashMap::new(), names: UniqueNames::ignoring_case() }))
    }

    fn settled(&self) -> MutexGuard<'_, Settled> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, folder: &Path, request: &Request<'_>) -> Result<Place, Unsettled> {
        let content = Content::of(folder, request.extension, request.bytes);
        let place = self.settled().places.get(&content).cloned();
        place.ok_or_else(|| Unsettled { content, stem: request.stem.into(), extension: request.extension.into() })
    }

    /// Gives the image its name, and tells whether that is the guess.
    pub fn settle(&self, image: &Unsettled, store: &Store, may_replace: impl Fn(&Path) -> bool) -> bool {
        let Settled { places, names } = &mut *self.settled();
        let mut kept = None;
        while !places.contains_key(&image.content) {
            let path = names.claim_spelled(|number| image.path(number));
            let there = store.read(&path).map(|bytes| Content::of(&image.content.folder, &image.extension, &bytes));
            let is_free = store.occupant(&path) == Occupant::Nothing || may_replace(&path);
            if is_free || there.as_ref() == Some(&image.content) {
                places.insert(image.content.clone(), Place { path, kept: kept.take() });
                break;
            }
            // A later model may have just the image that lies here.
            if let Some(there) = there {
                places.entry(there).or_insert_with(|| Place { path: path.clone(), kept: None });
            }
            kept.get_or_insert(path);
        }
        places[&image.content].path == image.path("")
    }
}
