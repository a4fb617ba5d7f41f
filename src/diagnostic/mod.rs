//! Errors, warnings and limits.

mod advice;
mod budget;
mod code;
mod error;
pub(crate) mod limits;
mod summary;
mod warning;

use std::fmt::{self, Write};
use std::path::Path;

pub use advice::Urgency;
pub(crate) use budget::Budget;
pub use code::{Direct3d, WarningCode};
pub use error::{Error, ErrorKind, Result};
pub(crate) use summary::{Cause, differing_parts, failure_line, failure_lines, file_names, grouped, last_part};
pub use warning::Warning;
pub(crate) use warning::Warnings;

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// A line of a text file, from 1. In a compressed file, a line of the inflated text.
    Line(u32),
    /// A byte offset in a binary file. In a compressed file, an offset in the inflated data.
    Offset(u64),
}

/// Shows `path:line` or `path: byte N`, or whichever half is known.
pub(crate) struct Place<'a>(pub Option<&'a Path>, pub Option<Location>);

impl fmt::Display for Place<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.0 {
            write!(out, "{}", Printable(&path.to_string_lossy()))?;
        }
        match (self.0, self.1) {
            (Some(_), Some(Location::Line(line))) => write!(out, ":{line}"),
            (Some(_), Some(Location::Offset(offset))) => write!(out, ": byte {offset}"),
            (None, Some(Location::Line(line))) => write!(out, "line {line}"),
            (None, Some(Location::Offset(offset))) => write!(out, "byte {offset}"),
            (_, None) => Ok(()),
        }
    }
}

/// Shows text from a file with the characters that would steer a terminal spelled out.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| {
            if steers_terminal(letter) { write!(out, "{}", letter.escape_unicode()) } else { out.write_char(letter) }
        })
    }
}

/// Control characters, and those that reorder the text around them.
pub(crate) fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name in quotes for a message, cut short if it is very long.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", shortened(name, 120))
}

/// At most so many letters. It loses its middle, since the end of a path tells the most.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    let start: String = text.chars().take(most / 4).collect();
    let end = text.char_indices().nth_back((most - most / 4).saturating_sub(2)).map_or("", |(at, _)| &text[at..]);
    format!("{start}…{end}")
}

pub(crate) fn or_no_name(name: &str) -> &str {
    if name.is_empty() { "(no name)" } else { name }
}

/// "1 face" or "2 faces".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Names in quotes, separated by commas, with a count in place of those past `most`.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut names = names.into_iter();
    let list = names.by_ref().take(most).map(|name| quoted(name.as_ref())).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => list,
        rest => format!("{list} and {rest} more"),
    }
}
