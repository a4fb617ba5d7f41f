//! The library's messages, as they are told to someone who has no command line.

use std::path::Path;

use super::file_name;
use crate::diagnostic::{Error, Place, Printable};

/// An error with its file's name in place of the whole path.
pub(crate) fn sentence(error: &Error) -> String {
    let name = error.path().map(file_name);
    let place = Place(name.as_deref().map(Path::new), error.location()).to_string();
    let cause = without_flags(&Printable(error.message()).to_string());
    if place.is_empty() { cause } else { format!("{place}: {cause}") }
}

/// Leaves out each later clause that advises a flag or a command.
pub(crate) fn without_flags(message: &str) -> String {
    let mut starts = vec![0];
    let mut is_quoted = false;
    for (at, letter) in message.char_indices() {
        is_quoted ^= letter == '"';
        if !is_quoted && (message[at..].starts_with("; ") || message[at..].starts_with(". ")) {
            starts.push(at);
        }
    }
    starts.push(message.len());
    let is_advice = |clause: &str| {
        let mut outside_quotes = clause.split('"').step_by(2);
        outside_quotes.any(|part| part.contains(" --") || part.contains("(--") || part.contains(": xplay "))
    };
    let mut clauses = starts.windows(2).map(|ends| &message[ends[0]..ends[1]]);
    let first = clauses.next().into_iter();
    first.chain(clauses.filter(|clause| !is_advice(clause))).collect()
}
