//! Says each thing once: warnings and errors gathered by their cause.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;
use std::path::Path;

use super::advice::Detail;
use super::{Error, Printable, Urgency, Warning, WarningCode, counted, listed, shortened};

/// How many files or textures a line names.
const MOST_NAMED: usize = 3;
/// A file that failed has no other trace, so more of those are named.
const MOST_FAILURES_NAMED: usize = 8;
const LONGEST_NAME: usize = 40;

/// The warnings of one or many models that have one cause.
pub(crate) struct Cause<'a> {
    /// Never empty. Those of one model stand together.
    pub warnings: Vec<&'a Warning>,
    /// The models, each once. Empty for the warnings of [`Cause::within`].
    pub models: Vec<&'a Path>,
}

impl<'a> Cause<'a> {
    /// The causes in many models, the worst first.
    pub fn across(models: impl IntoIterator<Item = (&'a Path, &'a [Warning])>) -> Vec<Self> {
        let each = models.into_iter().flat_map(|(path, warnings)| warnings.iter().map(move |own| (Some(path), own)));
        Self::gather(each)
    }

    /// The causes in one model, the worst first.
    pub fn within(warnings: impl IntoIterator<Item = &'a Warning>) -> Vec<Self> {
        Self::gather(warnings.into_iter().map(|warning| (None, warning)))
    }

    fn gather(warnings: impl Iterator<Item = (Option<&'a Path>, &'a Warning)>) -> Vec<Self> {
        let key = |(_, warning): &(_, &Warning)| {
            let has_many_causes = warning.code().detail() == Detail::Message;
            (warning.code(), has_many_causes.then(|| wording(warning.message())))
        };
        let cause = |group: Vec<(Option<&'a Path>, &'a Warning)>| {
            let mut models: Vec<&Path> = group.iter().filter_map(|found| found.0).collect();
            models.dedup();
            Self { warnings: group.into_iter().map(|found| found.1).collect(), models }
        };
        let mut causes: Vec<Self> = grouped(warnings, key).into_iter().map(cause).collect();
        causes.sort_by_key(|cause| match cause.urgency() {
            Urgency::Handled => (Reverse(Urgency::Handled), 0, Reverse(cause.models.len())),
            urgency => (Reverse(urgency), cause.code().rank(), Reverse(cause.models.len())),
        });
        causes
    }

    pub fn code(&self) -> WarningCode {
        self.warnings[0].code()
    }

    pub fn urgency(&self) -> Urgency {
        self.warnings[0].urgency()
    }

    /// A few of the textures or names that it is about, the commonest first.
    fn subjects(&self) -> String {
        let names = self.warnings.iter().filter_map(|warning| warning.subject()).map(last_part);
        let mut groups = grouped(names, |name| name.to_lowercase());
        groups.sort_by_key(|group| Reverse(group.len()));
        listed(groups.iter().map(|group| shortened(group[0], LONGEST_NAME)), MOST_NAMED)
    }

    /// What it is, how often and where.
    fn statement(&self) -> String {
        let first = self.warnings[0];
        let code = self.code();
        let models = counted(self.models.len(), "model", "models");
        let mut text = match (code.detail(), &self.models[..]) {
            (Detail::Message, [] | [_]) => {
                format!("{}{} (and {} more like it)", self.model_prefix(), first.message(), self.warnings.len() - 1)
            }
            (Detail::Message, [example, ..]) => {
                format!("{models}, as in {}: {}", file_names(&[*example], 1), first.message())
            }
            (Detail::Subjects, []) => format!("{}: {}", code.headline(), self.subjects()),
            (Detail::Subjects, [model]) => {
                format!("{} in {}: {}", code.headline(), file_names(&[*model], 1), self.subjects())
            }
            (Detail::Models, [model]) => format!("{} in {}", code.headline(), file_names(&[*model], 1)),
            (Detail::Subjects, _) => format!("{} in {models}: {}", code.headline(), self.subjects()),
            (Detail::Models, []) => format!("{} ({} times)", code.headline(), self.warnings.len()),
            (Detail::Models, all) => format!("{} in {models}: {}", code.headline(), file_names(all, MOST_NAMED)),
        };
        if let Some(direct3d) = code.direct3d() {
            text += &format!("; {direct3d}");
        }
        text
    }

    fn model_prefix(&self) -> String {
        self.models.first().map(|model| format!("{}: ", model.display())).unwrap_or_default()
    }
}

/// One line: what it is, how often and where, what to do about it, and the code. A lone warning is told in full,
/// unless it was handled in one of many models.
impl fmt::Display for Cause<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_aside = !self.models.is_empty() && self.urgency() == Urgency::Handled;
        let mut text = match self.warnings[..] {
            [only] if !is_aside || self.code().detail() == Detail::Message => only.placed_explanation(),
            _ => self.statement(),
        };
        let names_flag = text.contains(" --");
        if let Some(advice) = self.code().advice()
            && !names_flag
        {
            text += &format!(". {advice}");
        }
        write!(out, "{} [{}]", Printable(&text), self.code())
    }
}

/// One line for each cause: its first error in full, and the other models that failed alike.
pub(crate) fn failure_lines<'a>(failures: impl IntoIterator<Item = (&'a Path, &'a Error)>) -> Vec<String> {
    let mut groups = grouped(failures.into_iter(), |(_, error)| wording(error.message()));
    groups.sort_by_key(|group| Reverse(group.len()));
    let line = |group: Vec<(&Path, &Error)>| {
        let first = failure_line(group[0].0, group[0].1);
        let others: Vec<&Path> = group[1..].iter().map(|failure| failure.0).collect();
        if others.is_empty() {
            return first;
        }
        let names = file_names(&others, MOST_FAILURES_NAMED);
        format!("{first}. Likewise in {}: {}", counted(others.len(), "more file", "more files"), Printable(&names))
    };
    groups.into_iter().map(line).collect()
}

/// The error, with the model's path if it names another file or none.
pub(crate) fn failure_line(model: &Path, error: &Error) -> String {
    if error.path().is_some_and(|path| model.starts_with(path)) {
        return error.to_string();
    }
    format!("{}: {error}", Printable(&model.to_string_lossy()))
}

/// The names of the first few, with their folders where that is all that tells them apart.
pub(crate) fn file_names(paths: &[&Path], most: usize) -> String {
    let shown = &paths[..paths.len().min(most)];
    let differ = shown.iter().map(|path| path.file_name()).collect::<HashSet<_>>().len() == shown.len();
    let names = if differ {
        let name = |path: &&Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        shown.iter().map(name).collect()
    } else {
        differing_parts(shown)
    };
    let list = names.iter().map(|name| shortened(name, LONGEST_NAME)).collect::<Vec<_>>().join(", ");
    match paths.len() - shown.len() {
        0 => list,
        rest => format!("{list} and {rest} more"),
    }
}

/// Each path from the first folder in which they differ. A lone path is its file's name.
pub(crate) fn differing_parts(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let Some(first) = paths.first().map(AsRef::as_ref) else { return Vec::new() };
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.as_ref().starts_with(folder));
    let shared = first.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
    let below = |path: &Path| path.strip_prefix(shared).unwrap_or(path).to_string_lossy().into_owned();
    paths.iter().map(|path| below(path.as_ref())).collect()
}

/// The file in a texture's name, which may be a path of any system.
pub(crate) fn last_part(name: &str) -> &str {
    crate::files::without_folders(name).trim()
}

/// The items that share a key, in the order in which each key first comes.
pub(crate) fn grouped<T, K: Eq + Hash>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(item);
    }
    groups
}

/// What messages of one cause share: their words, without names, numbers and the endings of plurals.
fn wording(message: &str) -> String {
    const VARYING: &[&str] = &["a", "an", "and", "more", "is", "are", "has", "have", "it", "them", "its", "their"];
    let outside_quotes = message.split('"').step_by(2);
    let words = outside_quotes.flat_map(|part| part.split(|letter: char| !letter.is_ascii_alphabetic()));
    words.filter(|word| !VARYING.contains(word)).map(|word| &word[..word.len().min(3)]).collect()
}
