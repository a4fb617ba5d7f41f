//! A short account of what differs from the original.

use crate::diagnostic::{Printable, WarningCode, Warnings, listed, or_no_name};

pub(crate) const NO_CHANGES: &str = "nothing differs from the original";
const NAMES_LISTED: usize = 6;

#[derive(Default)]
pub(super) struct Account {
    lines: Vec<String>,
    /// Each kind of change, with the names of what has it.
    changes: Vec<(&'static str, Vec<String>)>,
    pub warnings: Warnings,
}

impl Account {
    pub fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    pub fn note(&mut self, change: &'static str, name: &str) {
        let name = Printable(or_no_name(name)).to_string();
        match self.changes.iter_mut().find(|(kind, _)| *kind == change) {
            Some((_, names)) if names.last() == Some(&name) => {}
            Some((_, names)) => names.push(name),
            None => self.changes.push((change, vec![name])),
        }
    }

    pub fn warn(&mut self, message: String) {
        self.warnings.add_apart(WarningCode::NotTakenBack, None, 1, message);
    }

    pub fn finish(mut self) -> (Vec<String>, Warnings) {
        if self.changes.is_empty() {
            self.say(NO_CHANGES.into());
        }
        self.lines.extend(self.changes.iter().map(|(kind, names)| format!("{kind}: {}", listed(names, NAMES_LISTED))));
        (self.lines, self.warnings)
    }
}
