use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Location, Place, Printable, Urgency, WarningCode};

/// A fault that was repaired or passed over. Repeats are folded into the first.
#[derive(Clone, Debug)]
pub struct Warning {
    code: WarningCode,
    message: String,
    path: Option<PathBuf>,
    location: Option<Location>,
    count: usize,
    places: usize,
}

impl Warning {
    /// The kind of fault.
    pub fn code(&self) -> WarningCode {
        self.code
    }

    /// Whether the user has anything to do.
    pub fn urgency(&self) -> Urgency {
        self.code.urgency()
    }

    /// The cause and what was done about it, at the first place where it occurs.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file that holds the fault: the model, or a file of clips that was added to it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The first object that has the fault.
    pub fn location(&self) -> Option<Location> {
        self.location
    }

    /// How many values, faces or objects have the fault, in all places together.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The message with the number of repeats and what Direct3D does.
    pub(crate) fn explanation(&self) -> String {
        let mut text = self.message.clone();
        if self.places > 1 {
            text += &format!(" ({} in all, in {} places)", self.count, self.places);
        }
        if let Some(direct3d) = self.code.direct3d() {
            text += &format!("; {direct3d}");
        }
        text
    }

    pub(super) fn placed_explanation(&self) -> String {
        if self.path.is_none() && self.location.is_none() {
            return self.explanation();
        }
        format!("{}: {}", Place(self.path(), self.location), self.explanation())
    }

    /// The texture or object that it is about, which is the first name that its message quotes.
    pub(super) fn subject(&self) -> Option<&str> {
        self.message.split('"').nth(1)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} [{}]", Printable(&self.placed_explanation()), self.code)
    }
}

/// After so many warnings for one file, all further ones are folded.
const MOST_APART: usize = 10_000;

/// Collects the warnings of one file, folding those of one code.
#[derive(Clone, Default)]
pub(crate) struct Warnings {
    list: Vec<Warning>,
    first: HashMap<WarningCode, usize>,
}

impl Warnings {
    /// Records `count` faults in one object. Does nothing when `count` is 0.
    pub fn add(
        &mut self,
        code: WarningCode,
        at: impl Into<Option<Location>>,
        count: usize,
        message: impl FnOnce() -> String,
    ) {
        if count > 0 && !self.fold(code, count, 1) {
            self.list.push(Warning { code, message: message(), path: None, location: at.into(), count, places: 1 });
        }
    }

    /// Records a fault that is never folded, because each one needs its own action.
    pub fn add_apart(&mut self, code: WarningCode, at: impl Into<Option<Location>>, count: usize, message: String) {
        if self.list.len() >= MOST_APART {
            return self.add(code, at, count, || message);
        }
        self.list.push(Warning { code, message, path: None, location: at.into(), count, places: 1 });
    }

    /// Adds to the first warning of `code`. If there is none, returns false, and the caller must push it.
    fn fold(&mut self, code: WarningCode, count: usize, places: usize) -> bool {
        match self.first.entry(code) {
            Entry::Occupied(entry) => {
                let first = &mut self.list[*entry.get()];
                first.count += count;
                first.places += places;
                true
            }
            Entry::Vacant(entry) => {
                entry.insert(self.list.len());
                false
            }
        }
    }

    /// Takes in the warnings of a later part of the same file.
    pub fn merge(&mut self, later: Self) {
        for warning in later.list {
            if !self.fold(warning.code, warning.count, warning.places) {
                self.list.push(warning);
            }
        }
    }

    pub fn retain(&mut self, keep: impl Fn(WarningCode) -> bool) {
        self.list.retain(|warning| keep(warning.code));
        self.first = self.list.iter().enumerate().rev().map(|(place, warning)| (warning.code, place)).collect();
    }

    pub fn count(&self, code: WarningCode) -> usize {
        self.first.get(&code).map_or(0, |&first| self.list[first].count)
    }

    /// The warnings in file order, each naming the file.
    pub fn finish(mut self, path: Option<&Path>) -> Vec<Warning> {
        self.list.sort_by_key(|warning| match warning.location {
            Some(Location::Line(line)) => line.into(),
            Some(Location::Offset(offset)) => offset,
            None => u64::MAX,
        });
        for warning in &mut self.list {
            warning.path = path.map(Path::to_owned);
        }
        self.list
    }
}
