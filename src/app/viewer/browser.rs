//! The models of a folder or a zip: which are listed, and which need a look next.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::purpose::MODELS;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{folder_of, list_folder, list_tree};
use crate::load::Loader;
use crate::scene::Image;

/// Older thumbnails are dropped, and drawn again if they come back into sight.
const MOST_PICTURES: usize = 400;

#[derive(Default)]
pub(crate) struct Listing {
    paths: Vec<PathBuf>,
    /// The user asked for several models, and not for one that has neighbours.
    pub is_collection: bool,
}

impl Listing {
    /// The models among and below `given`, or for one model those beside it, with the one to show first.
    pub fn of(given: &[PathBuf], loader: &Loader) -> Result<(PathBuf, Self)> {
        let files = &*loader.files;
        if let [only] = given
            && !files.is_folder(only)
        {
            let beside = list_folder(files, folder_of(only), MODELS).unwrap_or_default();
            let mut paths: Vec<PathBuf> =
                beside.iter().filter_map(|other| Some(only.with_file_name(other.file_name()?))).collect();
            if !paths.contains(only) {
                paths.insert(0, only.clone());
            }
            return Ok((only.clone(), Self { paths, is_collection: false }));
        }
        let mut paths = Vec::new();
        for path in given {
            if !files.is_folder(path) {
                paths.push(path.clone());
                continue;
            }
            let (found, errors) = list_tree(files, path, MODELS);
            if found.is_empty() {
                let none = || {
                    Error::new(
                        ErrorKind::NotFound,
                        "there is no model (.x, glTF, FBX or OBJ) in this folder or below it",
                    )
                };
                return Err(errors.into_iter().next().unwrap_or_else(none).in_file(path));
            }
            paths.extend(found);
        }
        let first = paths.first().cloned().ok_or_else(|| Error::argument("no file was given"))?;
        Ok((first, Self { is_collection: paths.len() > 1, paths }))
    }
}

/// What loading a model showed.
#[derive(Clone)]
pub(crate) enum Finding {
    Model { triangles: usize, clips: usize, warnings: usize },
    Broken(Error),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Filter {
    #[default]
    All,
    Animated,
    Warnings,
    Broken,
}

pub(crate) struct Entry {
    pub path: PathBuf,
    /// The path below the browser's folder, in lower case.
    key: String,
    pub finding: Option<Finding>,
    /// `Some(None)` if there is nothing to draw.
    pub picture: Option<Option<Image>>,
    /// Differs for each picture that was ever drawn.
    pub stamp: u64,
}

/// A look at one entry.
#[derive(Clone)]
pub(crate) struct Survey {
    pub index: usize,
    pub path: PathBuf,
    pub draws: bool,
}

#[derive(Default)]
pub(crate) struct Browser {
    /// The folder that holds all the entries.
    pub folder: PathBuf,
    pub is_collection: bool,
    pub entries: Vec<Entry>,
    /// The entry on the screen.
    pub current: Option<usize>,
    /// The rows that the panel shows now.
    pub in_sight: Range<usize>,
    /// The panel should scroll to the current entry, once.
    pub reveal: bool,
    /// The search field should take the keyboard, once.
    pub focus: bool,
    search: String,
    filter: Filter,
    /// The entries that pass the search and the filter, in order.
    rows: Vec<usize>,
    pictured: VecDeque<usize>,
    stamps: u64,
}

impl Browser {
    pub(super) fn list(&mut self, Listing { paths, is_collection }: Listing) {
        let mut folder = paths.first().and_then(|first| first.parent()).unwrap_or(Path::new("")).to_owned();
        while !paths.iter().all(|path| path.starts_with(&folder)) && folder.pop() {}
        let entry = |path: PathBuf| {
            let key = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().to_lowercase().replace('\\', "/");
            Entry { path, key, finding: None, picture: None, stamp: 0 }
        };
        let entries = paths.into_iter().map(entry).collect();
        *self = Self { folder, is_collection, entries, stamps: self.stamps, ..Self::default() };
        self.refresh();
    }

    pub(super) fn set_current(&mut self, path: Option<&Path>) {
        let current = self.entries.iter().position(|entry| Some(entry.path.as_path()) == path);
        self.reveal |= current != self.current;
        self.current = current;
    }

    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// The place of the current entry among the rows.
    pub fn position(&self) -> Option<usize> {
        self.rows.binary_search(&self.current?).ok()
    }

    /// The row after or before the current entry, going round.
    pub(super) fn neighbour(&self, forward: bool) -> Option<&Path> {
        let current = self.current?;
        let row = match forward {
            true => self.rows.iter().find(|&&row| row > current).or(self.rows.first()),
            false => self.rows.iter().rfind(|&&row| row < current).or(self.rows.last()),
        };
        row.filter(|&&row| row != current).map(|&row| self.entries[row].path.as_path())
    }

    pub fn search(&self) -> &str {
        &self.search
    }

    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// The rows are the paths that hold every word of `search`, in any letter case.
    pub fn narrow(&mut self, search: String, filter: Filter) {
        self.search = search;
        self.filter = filter;
        self.refresh();
    }

    fn refresh(&mut self) {
        let search = self.search.to_lowercase().replace('\\', "/");
        let words: Vec<&str> = search.split_whitespace().collect();
        let passes = |entry: &Entry| {
            let kept = matches!(
                (self.filter, &entry.finding),
                (Filter::All, _)
                    | (Filter::Animated, Some(Finding::Model { clips: 1.., .. }))
                    | (Filter::Warnings, Some(Finding::Model { warnings: 1.., .. }))
                    | (Filter::Broken, Some(Finding::Broken(_)))
            );
            kept && words.iter().all(|word| entry.key.contains(word))
        };
        self.rows = (0..self.entries.len()).filter(|&index| passes(&self.entries[index])).collect();
    }

    /// How many entries a filter cannot yet judge.
    pub fn unknown(&self) -> usize {
        self.entries.iter().filter(|entry| entry.finding.is_none()).count()
    }

    /// Pictures of what is in sight come first. The other entries are loaded only for a filter.
    pub fn next_survey(&self) -> Option<Survey> {
        let in_sight = self.rows.iter().take(self.in_sight.end).skip(self.in_sight.start).take(MOST_PICTURES);
        let unseen = in_sight.copied().find(|&index| self.entries[index].picture.is_none());
        let index = match unseen {
            None if self.filter != Filter::All => self.entries.iter().position(|entry| entry.finding.is_none())?,
            _ => unseen?,
        };
        Some(Survey { index, path: self.entries[index].path.clone(), draws: unseen.is_some() })
    }

    /// The outcome of a survey of an earlier listing is dropped.
    pub fn record(&mut self, survey: &Survey, finding: Finding, picture: Option<Image>) {
        let Some(entry) = self.entries.get_mut(survey.index).filter(|entry| entry.path == survey.path) else { return };
        entry.finding = Some(finding);
        if survey.draws {
            self.stamps += 1;
            entry.stamp = self.stamps;
            entry.picture = Some(picture);
            self.pictured.retain(|&index| index != survey.index);
            self.pictured.push_back(survey.index);
        }
        if self.pictured.len() > MOST_PICTURES
            && let Some(oldest) = self.pictured.pop_front()
        {
            self.entries[oldest].picture = None;
        }
        if self.filter != Filter::All {
            self.refresh();
        }
    }

    /// The current entry has changed, and needs another look.
    pub(super) fn forget_current(&mut self) {
        if let Some(current) = self.current {
            self.entries[current].picture = None;
        }
    }
}
