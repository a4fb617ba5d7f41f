//! The lines of an OBJ or MTL file, and a copy of it in which some are replaced.

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostic::Location;
use crate::formats::fbx::read::NOT_A_COMMENT;

#[derive(Clone)]
pub(super) struct Line<'a> {
    pub location: Location,
    pub keyword: &'a str,
    /// What follows the keyword, with any comment.
    pub rest: &'a str,
    /// In the text, without the line's end.
    range: Range<usize>,
}

/// Those that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    (1..).zip(ends).filter_map(move |(number, end)| {
        let range = start..end;
        start = end + 1;
        let line = text[range.clone()].trim_ascii();
        let keyword_length = line.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(line.len());
        let (keyword, rest) = line.split_at(keyword_length);
        let line = Line { location: Location::Line(number), keyword, rest: rest.trim_ascii_start(), range };
        (!keyword.is_empty()).then_some(line)
    })
}

impl<'a> Line<'a> {
    /// The rest without a comment, for a statement that has only numbers.
    pub fn numbers(&self) -> &'a str {
        self.rest.split('#').next().unwrap_or_default().trim_ascii_end()
    }

    /// The rest as a name. 3ds Max writes `Material #25`, so only a `#` that stands alone begins a comment.
    pub fn name(&self) -> &'a str {
        self.before_comment(|after| after.chars().next().is_none_or(char::is_whitespace))
    }

    /// The rest as the name of a file, in which a `#` comes before the extension.
    pub fn file_name(&self) -> &'a str {
        let extension_start = self.name().rfind('.').unwrap_or(0);
        self.before_comment(|after| self.rest.len() - after.len() > extension_start)
    }

    /// `is_comment` is given what follows a `#` at the start of a word.
    fn before_comment(&self, is_comment: impl Fn(&str) -> bool) -> &'a str {
        let starts_word = |at: usize| at == 0 || self.rest.as_bytes()[at - 1].is_ascii_whitespace();
        let mut signs = memchr::memchr_iter(b'#', self.rest.as_bytes());
        let comment = signs.find(|&at| starts_word(at) && is_comment(&self.rest[at + 1..]));
        self.rest[..comment.unwrap_or(self.rest.len())].trim_ascii_end()
    }

    /// `ufbx` would join the next line to it, as it does for a statement.
    pub fn has_comment_that_ends_in_backslash(&self) -> bool {
        let last_part = if self.rest.is_empty() { self.keyword } else { self.rest };
        last_part.ends_with('\\') && (self.keyword.starts_with('#') || self.rest.contains('#'))
    }
}

/// A name in which `ufbx` sees no comment.
pub(super) fn protected(name: &str) -> String {
    name.replace('#', &format!("{NOT_A_COMMENT}#"))
}

/// Lines are replaced in their order.
pub(super) struct Rewrite<'a> {
    text: &'a str,
    copy: String,
    copied_to: usize,
}

impl<'a> Rewrite<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, copy: String::new(), copied_to: 0 }
    }

    pub fn replace(&mut self, line: &Line<'_>, keyword: &str, rest: &str) {
        if (keyword, rest) != (line.keyword, line.rest) {
            self.copy.extend([&self.text[self.copied_to..line.range.start], keyword, " ", rest]);
            self.copied_to = line.range.end;
        }
    }

    /// Makes a line that [`Line::has_comment_that_ends_in_backslash`] end in a blank.
    pub fn end_comment(&mut self, line: &Line<'_>) {
        self.replace(line, line.keyword, &format!("{} ", line.rest));
    }

    pub fn finish(self) -> Cow<'a, str> {
        if self.copied_to == 0 { self.text.into() } else { (self.copy + &self.text[self.copied_to..]).into() }
    }
}

/// Old Macs end a line with a carriage return alone.
pub(super) fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let has_lone_return = memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
