//! Finds the file that a texture name means.
//!
//! A name is never opened as written. Its parts are matched against folder listings, so a search cannot reach a
//! device or the network. Of what it finds, `reach` decides what may be read.

mod cache;
mod memo;
mod name;
mod neighbours;
mod reach;
mod similar;
mod stems;
mod tails;
mod tree;

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use cache::Cache;
pub(crate) use memo::Memo;
use name::{TextureName, fold_file, split};
use stems::ByStem;

use super::{EXTENSIONS, ImageFile, Purpose};
use crate::diagnostic::{Result, counted, listed};
use crate::files::{CodePage, Entry, Files, Kind, ModelTree, Reach, folder_of, has_extension, join};

/// How many folders above the model's are tried.
const MOST_ABOVE: usize = 6;
/// So many are listed even if they hold unrelated things, so that an image there can be named.
const LEAST_ABOVE: usize = 2;

/// The places in which one model's textures are sought.
pub(crate) struct Search<'a> {
    pub files: &'a dyn Files,
    cache: &'a Cache,
    pub model: Option<&'a Path>,
    added: &'a [PathBuf],
    /// Of the model, and so of file names that are not Unicode.
    pub page: CodePage,
    pub color_key: Option<[u8; 3]>,
    pub purpose: Purpose,
    /// The folders that the user named to find the model.
    pub collections: &'a [PathBuf],
    listed: OnceLock<Vec<PathBuf>>,
    trees: OnceLock<Vec<Arc<ModelTree>>>,
}

/// A file that a name may mean.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub path: PathBuf,
    pub place: Place,
    pub has_other_extension: bool,
    /// It lies in a branch beside the model's, and only its name speaks for it.
    is_stray: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Where the name says, beside the model, or in a folder that was added.
    Expected,
    Elsewhere,
    /// Elsewhere, and so is a different file that matches as well.
    Ambiguous,
}

impl<'a> Search<'a> {
    pub fn new(files: &'a dyn Files, model: Option<&'a Path>, added: &'a [PathBuf], cache: &'a Cache) -> Self {
        Self {
            files,
            cache,
            model,
            added,
            page: CodePage::UTF_8,
            color_key: None,
            purpose: Purpose::default(),
            collections: &[],
            listed: OnceLock::new(),
            trees: OnceLock::new(),
        }
    }

    /// The model's folder, and those above it that are in its reach.
    pub fn near(&self) -> &[PathBuf] {
        let listed = self.listed_folders();
        let is_narrow = |folder: &&PathBuf| self.cache.reach(self.files, folder) != Reach::TooWide;
        &listed[..listed.iter().take_while(is_narrow).count().max(1).min(listed.len())]
    }

    /// The model's folder and those above it, of which the last may be out of its reach.
    fn listed_folders(&self) -> &[PathBuf] {
        self.listed.get_or_init(|| {
            let mut near: Vec<PathBuf> = Vec::new();
            let mut next = self.model.map(|model| folder_of(model).to_owned());
            while let Some(folder) = next.filter(|_| near.len() <= MOST_ABOVE) {
                let reach = self.cache.reach(self.files, &folder);
                if reach == Reach::TooWide && near.len() > LEAST_ABOVE {
                    break;
                }
                next = above(&folder).filter(|_| reach != Reach::Top);
                near.push(folder);
            }
            near
        })
    }

    /// The folders, for a message.
    pub fn places(&self) -> String {
        let added = listed(self.added.iter().map(|folder| folder.to_string_lossy()), usize::MAX);
        let Some(own) = self.near().first() else {
            return if added.is_empty() { "reach, as the model has no folder".into() } else { added };
        };
        let mut places = vec![format!("\"{}\"", own.display())];
        if self.near().len() > 1 {
            places.push(format!("the {} above it", counted(self.near().len() - 1, "folder", "folders")));
        }
        if let Some((root, _)) = self.neighbourhoods().last() {
            places.push(format!("the tree of \"{}\"", root.display()));
        }
        places.extend(Some(added).filter(|added| !added.is_empty()));
        match places.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => places.concat(),
        }
    }

    /// What lies in `folder`, in the order of the names. Each folder is listed once for a batch.
    pub fn listing(&self, folder: &Path) -> Arc<ByStem<Entry>> {
        self.cache.listing(self.files, folder)
    }

    pub fn image(&self, path: &Path) -> Result<Arc<ImageFile>> {
        self.cache.image(self.files, path, self.color_key, self.purpose)
    }

    /// Offers the files in the model's reach that `name` could mean, the likeliest first, until one is taken.
    pub fn each_candidate<T>(&self, name: &str, mut take: impl FnMut(Candidate) -> Option<T>) -> Option<T> {
        let names = self.readings(name);
        let mut offer =
            |stage: &dyn Fn(&TextureName) -> Vec<Candidate>| names.iter().flat_map(stage).find_map(&mut take);
        let may_take = |found: &Candidate| self.may_take(found);
        offer(&|name| self.by_tails_near(name).into_iter().filter(may_take).collect())
            .or_else(|| offer(&|name| self.by_tails(name, self.added, Place::Expected)))
            .or_else(|| offer(&|name| self.added.iter().flat_map(|root| self.below_added(root, name)).collect()))
            .or_else(|| offer(&|name| self.settle_tie(self.best_nearby(name, may_take))))
    }

    /// The likeliest file that `name` could mean and that the model may not take by itself.
    pub fn out_of_reach(&self, name: &str) -> Option<PathBuf> {
        let is_refused = |found: &Candidate| !self.may_take(found);
        let refused = |name: &TextureName| {
            let by_tail = self.by_tails_near(name).into_iter().find(is_refused);
            by_tail.or_else(|| self.best_nearby(name, is_refused).into_iter().next())
        };
        self.readings(name).iter().find_map(refused).map(|found| found.path)
    }

    /// The images beside the model that have its name.
    pub fn namesakes_of_model(&self) -> Vec<PathBuf> {
        let Some((model, file)) = self.model.and_then(|model| Some((model, model.file_name()?))) else {
            return Vec::new();
        };
        let listing = self.listing(folder_of(model));
        let mut images = listing.get(split(&fold_file(file, self.page)).0, self.page);
        // Bytes that the code page cannot read all fold alike.
        let is_legible = !fold_file(file, self.page).contains(char::REPLACEMENT_CHARACTER);
        images.retain(|entry| {
            let name = Path::new(&entry.name);
            entry.kind == Kind::File
                && has_extension(name, EXTENSIONS)
                && (is_legible || name.file_stem() == model.file_stem())
        });
        images.sort_by_key(|entry| EXTENSIONS.iter().position(|known| has_extension(entry.name.as_ref(), &[known])));
        images.into_iter().map(|entry| join(folder_of(model), &entry.name)).filter(|path| self.may_read(path)).collect()
    }

    /// The name, and what it has become if the code page of the names in the model's archive was misjudged.
    fn readings(&self, name: &str) -> Vec<TextureName> {
        let others = match self.model {
            Some(model) if !name.is_ascii() => {
                self.files.other_spellings(model, name, self.page.encode(name).as_deref())
            }
            _ => Vec::new(),
        };
        std::iter::once(name).chain(others.iter().map(String::as_str)).filter_map(TextureName::parse).collect()
    }
}

fn above(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back()? {
        Component::Normal(_) => Some(folder_of(folder).to_owned()),
        Component::CurDir => Some("..".into()),
        Component::ParentDir => Some(folder.join("..")),
        Component::RootDir | Component::Prefix(_) => None,
    }
}
