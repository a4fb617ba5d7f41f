//! Results go to standard output; messages and progress go to standard error.

use std::fmt::{Display, Write as _};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::asset::{Asset, Origin};
use crate::diagnostic::{
    Cause, Direct3d, Error, Location, Printable, Result, Urgency, Warning, counted, failure_line, failure_lines,
    file_names, steers_terminal,
};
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
    messages(&warning_lines(warnings));
}

/// Whole lines.
pub(super) fn messages(lines: &str) {
    let _ = std::io::stderr().write_all(lines.as_bytes());
}

/// What there is to say about a model that loaded.
pub(super) struct Findings {
    pub warnings: Vec<Warning>,
    /// The image that `--guess-textures` would take.
    pub namesake: Option<PathBuf>,
}

impl Findings {
    /// `more` are the warnings of a writer or an engine.
    pub fn of(asset: &Asset, more: &[Warning]) -> Self {
        Self { warnings: [asset.warnings(), more].concat(), namesake: asset.origin.namesake_image.clone() }
    }
}

/// A model, and how it went.
pub(super) type Told<'a> = (&'a Path, Result<&'a Findings, &'a Error>);

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Verbosity {
    /// One line for each warning of each file, and not one for each cause
    #[arg(long)]
    pub verbose: bool,
}

impl Verbosity {
    /// The errors, warnings and notes of one model or many.
    pub fn lines<'a>(self, models: impl IntoIterator<Item = Told<'a>>) -> String {
        let models: Vec<Told> = models.into_iter().collect();
        if self.verbose { models.into_iter().map(model_lines).collect() } else { cause_lines(&models) }
    }
}

fn model_lines((model, outcome): Told) -> String {
    match outcome {
        Ok(findings) => {
            let note = findings.namesake.iter().map(|image| namesake_line(model, image));
            warning_lines(&findings.warnings) + &note.collect::<String>()
        }
        Err(error) => format!("error: {}\n", failure_line(model, error)),
    }
}

/// The worst first.
fn cause_lines(models: &[Told]) -> String {
    let loaded = || models.iter().filter_map(|&(model, outcome)| Some((model, outcome.ok()?)));
    let failures = failure_lines(models.iter().filter_map(|&(model, outcome)| Some((model, outcome.err()?))));
    let causes = match models {
        [(_, Ok(findings))] => Cause::within(&findings.warnings),
        _ => Cause::across(loaded().map(|(model, findings)| (model, findings.warnings.as_slice()))),
    };
    let (handled, pressing): (Vec<_>, Vec<_>) = causes.iter().partition(|cause| cause.urgency() == Urgency::Handled);
    let namesakes: Vec<(&Path, &Path)> =
        loaded().filter_map(|(model, findings)| Some((model, findings.namesake.as_deref()?))).collect();

    let mut text = String::new();
    text.extend(failures.iter().map(|line| format!("error: {line}\n")));
    text.extend(pressing.iter().map(|cause| format!("warning: {cause}\n")));
    text += &namesakes_line(&namesakes);
    text.extend(handled.iter().map(|cause| format!("handled: {cause}\n")));
    text
}

fn namesakes_line(namesakes: &[(&Path, &Path)]) -> String {
    match namesakes {
        [] => String::new(),
        [(model, image)] => namesake_line(model, image),
        _ => {
            let models: Vec<&Path> = namesakes.iter().map(|namesake| namesake.0).collect();
            let (count, names) = (counted(models.len(), "model", "models"), file_names(&models, 3));
            format!("note: --guess-textures would give {count} the image of their own name: {}\n", Printable(&names))
        }
    }
}

fn namesake_line(model: &Path, image: &Path) -> String {
    format!("note: {}: {}\n", shown(model), namesake_words(image))
}

fn namesake_words(image: &Path) -> String {
    format!("the model lacks a texture, and {} has its name; --guess-textures takes that", shown(image))
}

/// Says how the clips of other files were bound.
pub(super) fn bindings(model: &Model) {
    for added in model.added_clips() {
        message(added.summary());
    }
}

pub(super) fn namesake_note(origin: &Origin) -> Option<String> {
    Some(format!("note: {}", namesake_words(origin.namesake_image.as_ref()?)))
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
    urgency: &'static str,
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
            urgency: warning.urgency().as_str(),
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
