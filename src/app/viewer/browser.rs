//! The models of a folder or a zip: which are listed, and which need a look next.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::asset::Asset;
use crate::diagnostic::{Error, Urgency};
use crate::scene::Image;

/// Older thumbnails are dropped, and drawn again if they come back into sight.
const MOST_PICTURES: usize = 400;

#[derive(Default)]
pub(crate) struct Listing {
    pub(super) paths: Vec<PathBuf>,
    /// The user asked for several models, and not for one that has neighbours.
    pub is_collection: bool,
}

/// What loading a model showed.
#[derive(Clone)]
pub(crate) enum Finding {
    Model(Counts),
    Broken(Error),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub triangles: usize,
    pub clips: usize,
    pub missing_textures: usize,
    /// The other warnings that need the user.
    pub warnings: usize,
    pub handled: usize,
}

impl Finding {
    pub fn of(model: &Asset) -> Self {
        let count = |urgency| model.warnings().iter().filter(|warning| warning.urgency() == urgency).count();
        Self::Model(Counts {
            triangles: model.origin.triangles,
            clips: model.clips.iter().filter(|clip| clip.ticks > 0).count(),
            missing_textures: count(Urgency::MissingTexture),
            warnings: count(Urgency::NeedsUser),
            handled: count(Urgency::Handled),
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Filter {
    #[default]
    All,
    Animated,
    MissingTextures,
    Warnings,
    Broken,
}

impl Filter {
    fn keeps(self, finding: Option<&Finding>) -> bool {
        match (self, finding) {
            (Self::All, _) | (Self::Broken, Some(Finding::Broken(_))) => true,
            (Self::Animated, Some(Finding::Model(counts))) => counts.clips > 0,
            (Self::MissingTextures, Some(Finding::Model(counts))) => counts.missing_textures > 0,
            (Self::Warnings, Some(Finding::Model(counts))) => counts.warnings > 0,
            _ => false,
        }
    }
}

pub(crate) struct Entry {
    pub path: PathBuf,
    /// The path as a search reads it.
    key: String,
    /// It stays on show while a changed model waits for another look.
    pub finding: Option<Finding>,
    is_judged: bool,
    /// `Some(None)` if there is nothing to draw.
    pub picture: Option<Option<Image>>,
    /// Differs for each picture that was ever drawn.
    pub stamp: u64,
    /// Differs for each listing, and for each state of the model.
    revision: u64,
}

/// A look at one entry.
#[derive(Clone)]
pub(crate) struct Survey {
    pub index: usize,
    pub path: PathBuf,
    revision: u64,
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
    /// The panel should scroll to the first row, once.
    pub rewind: bool,
    search: String,
    filter: Filter,
    /// The entries that pass the search, in order.
    found: Vec<usize>,
    /// Those of them that pass the filter.
    rows: Vec<usize>,
    /// Those of them that the filter waits for.
    unjudged: Vec<usize>,
    pictured: VecDeque<usize>,
    stamps: u64,
}

impl Browser {
    pub(super) fn list(&mut self, Listing { paths, is_collection }: Listing) {
        let mut folder = paths.first().and_then(|first| first.parent()).unwrap_or(Path::new("")).to_owned();
        while !paths.iter().all(|path| path.starts_with(&folder)) && folder.pop() {}
        let revision = self.stamps + 1;
        let entry = |path: PathBuf| {
            let key = searchable(&path.to_string_lossy());
            Entry { path, key, finding: None, is_judged: false, picture: None, stamp: 0, revision }
        };
        let entries = paths.into_iter().map(entry).collect();
        *self = Self { folder, is_collection, entries, stamps: revision, ..Self::default() };
        self.narrow(String::new(), Filter::All);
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
        let text = searchable(&search);
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_found = |&index: &usize| words.iter().all(|word| self.entries[index].key.contains(word));
        self.found = (0..self.entries.len()).filter(is_found).collect();
        self.search = search;
        self.filter = filter;
        self.rewind = true;
        self.apply_filter();
    }

    fn apply_filter(&mut self) {
        let found = self.found.iter().copied();
        self.rows = found.clone().filter(|&index| self.filter.keeps(self.entries[index].finding.as_ref())).collect();
        self.unjudged = match self.filter {
            Filter::All => Vec::new(),
            _ => found.filter(|&index| !self.entries[index].is_judged).collect(),
        };
    }

    /// While a filter is still looking: how many models it has judged, and of how many.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (!self.unjudged.is_empty()).then(|| (self.found.len() - self.unjudged.len(), self.found.len()))
    }

    /// Models that are out of sight are loaded only for a filter.
    pub fn unjudged(&self) -> impl Iterator<Item = Survey> {
        self.unjudged.iter().map(|&index| self.survey(index))
    }

    /// The first row in sight that has no picture.
    pub fn next_picture(&self) -> Option<Survey> {
        let mut in_sight = self.rows.iter().take(self.in_sight.end).skip(self.in_sight.start).take(MOST_PICTURES);
        in_sight.find(|&&index| self.entries[index].picture.is_none()).map(|&index| self.survey(index))
    }

    fn survey(&self, index: usize) -> Survey {
        Survey { index, path: self.entries[index].path.clone(), revision: self.entries[index].revision }
    }

    /// `None` if the listing or the model has changed since the survey began.
    fn surveyed(&mut self, survey: &Survey) -> Option<&mut Entry> {
        self.entries.get_mut(survey.index).filter(|entry| entry.revision == survey.revision)
    }

    pub fn record(&mut self, findings: Vec<(Survey, Finding)>) {
        for (survey, finding) in findings {
            if let Some(entry) = self.surveyed(&survey) {
                entry.finding = Some(finding);
                entry.is_judged = true;
            }
        }
        self.apply_filter();
    }

    pub fn record_picture(&mut self, survey: Survey, finding: Finding, picture: Option<Image>) {
        self.stamps += 1;
        let stamp = self.stamps;
        let Some(entry) = self.surveyed(&survey) else { return };
        entry.stamp = stamp;
        entry.picture = Some(picture);
        self.pictured.retain(|&index| index != survey.index);
        self.pictured.push_back(survey.index);
        if self.pictured.len() > MOST_PICTURES
            && let Some(oldest) = self.pictured.pop_front()
        {
            self.entries[oldest].picture = None;
        }
        self.record(vec![(survey, finding)]);
    }

    /// The current entry has changed, and needs another look.
    pub(super) fn forget_current(&mut self) {
        self.forget(self.current);
    }

    pub(super) fn forget(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.stamps += 1;
        for index in indices {
            let entry = &mut self.entries[index];
            entry.picture = None;
            entry.is_judged = false;
            entry.revision = self.stamps;
        }
        self.apply_filter();
    }
}

fn searchable(text: &str) -> String {
    text.to_lowercase().replace('\\', "/")
}
