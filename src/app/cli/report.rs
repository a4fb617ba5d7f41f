//! Results go to standard output; messages and progress go to standard error.

use std::fmt::{Display, Write as _};
use std::io::{ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::asset::Origin;
use crate::diagnostic::{Direct3d, Error, Location, Printable, Result, Warning, steers_terminal};
use crate::scene::Model;

/// A closed standard error is no reason to fail.
pub(super) fn message(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// A reader that has gone, as `head` does, is no failure.
pub(super) fn result(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write", Path::new("standard output"), &cause))
        }
        _ => Ok(()),
    }
}

pub(super) fn warning_lines<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> String {
    warnings.into_iter().map(|warning| format!("warning: {warning}\n")).collect()
}

pub(super) fn warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) {
    let _ = std::io::stderr().write_all(warning_lines(warnings).as_bytes());
}

/// Says how the clips of other files were bound.
pub(super) fn bindings(model: &Model) {
    for added in model.added_clips() {
        message(added.summary());
    }
}

pub(super) fn namesake_note(origin: &Origin) -> Option<String> {
    let image = shown(origin.namesake_image.as_ref()?);
    Some(format!("note: the model names no texture, and {image} has its name; --guess-textures takes that"))
}

pub(super) fn shown(path: &Path) -> String {
    Printable(&path.to_string_lossy()).to_string()
}

/// It shows only on a terminal, and leaves nothing behind.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    if length > 1 {
        ProgressBar::new(length as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
    } else {
        ProgressBar::hidden()
    }
}

/// One line of JSON. Characters that JSON allows but a terminal obeys are escaped too.
pub(super) fn json_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for letter in serde_json::to_string(value).unwrap_or_default().chars() {
        if steers_terminal(letter) {
            let _ = write!(line, "\\u{:04x}", u32::from(letter));
        } else {
            line.push(letter);
        }
    }
    line + "\n"
}

/// A place in a file: one of the two is set.
#[derive(Serialize)]
pub(super) struct JsonPlace {
    line: Option<u32>,
    offset: Option<u64>,
}

impl From<Option<Location>> for JsonPlace {
    fn from(location: Option<Location>) -> Self {
        match location {
            Some(Location::Line(line)) => Self { line: Some(line), offset: None },
            Some(Location::Offset(offset)) => Self { line: None, offset: Some(offset) },
            None => Self { line: None, offset: None },
        }
    }
}

#[derive(Serialize)]
pub(super) struct JsonWarning<'a> {
    code: &'static str,
    message: String,
    #[serde(flatten)]
    place: JsonPlace,
    count: usize,
    direct3d: Option<&'static str>,
    path: Option<std::borrow::Cow<'a, str>>,
}

impl<'a> From<&'a Warning> for JsonWarning<'a> {
    fn from(warning: &'a Warning) -> Self {
        Self {
            code: warning.code().as_str(),
            message: warning.explanation(),
            place: warning.location().into(),
            count: warning.count(),
            direct3d: warning
                .code()
                .direct3d()
                .map(|effect| if effect == Direct3d::Refuses { "refuses" } else { "differs" }),
            path: warning.path().map(Path::to_string_lossy),
        }
    }
}
