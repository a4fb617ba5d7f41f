//! Finds the objects that a name or GUID refers to.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::{Guid, Label, Text};
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings, listed, quoted};

pub(crate) struct Names<'a, Id> {
    /// By the bytes as written, since malformed names may decode alike.
    exact: HashMap<&'a [u8], (&'a Text, Vec<Id>)>,
    guids: HashMap<Guid, Id>,
    /// For names from a file in another code page.
    decoded: OnceCell<HashMap<&'a str, &'a Text>>,
    /// From the forgiving form of a name to the least name that has it.
    loose: OnceCell<HashMap<String, &'a Text>>,
}

impl<'a, Id: Copy> Names<'a, Id> {
    /// Objects of one name keep the order in which they are given.
    pub fn new(objects: impl IntoIterator<Item = (Id, &'a Label)>) -> Self {
        let mut names =
            Self { exact: HashMap::new(), guids: HashMap::new(), decoded: OnceCell::new(), loose: OnceCell::new() };
        for (id, label) in objects {
            if !label.name.written().is_empty() {
                names.exact.entry(label.name.written()).or_insert((&label.name, Vec::new())).1.push(id);
            }
            if let Some(guid) = label.guid {
                names.guids.entry(guid).or_insert(id);
            }
        }
        names
    }

    pub fn called(&self, name: &Text) -> Option<&[Id]> {
        self.exact.get(name.written()).map(|(_, ids)| ids.as_slice())
    }

    /// The objects with this very name, or else with this GUID.
    pub fn exactly(&self, wanted: &Label) -> Option<&[Id]> {
        let by_guid = || self.guids.get(&wanted.guid?).map(std::slice::from_ref);
        let by_text = || {
            let decoded = self.decoded.get_or_init(|| self.descending().map(|name| (&**name, name)).collect());
            self.called(decoded.get(&*wanted.name)?)
        };
        self.called(&wanted.name).or_else(by_guid).or_else(by_text)
    }

    /// As [`Self::exactly`], or else, with a warning, those whose name differs only in case and punctuation.
    pub fn find(&self, wanted: &Label, warnings: &mut Warnings) -> Option<&[Id]> {
        self.exactly(wanted).or_else(|| {
            let loose = self.loose.get_or_init(|| self.descending().map(|name| (forgiving(name), name)).collect());
            let name = *loose.get(&forgiving(&wanted.name))?;
            warnings.add(WarningCode::LooseNameMatch, wanted.at, 1, || {
                format!("nothing is called {}; taken to mean {}", quoted(&wanted.name), quoted(name))
            });
            self.called(name)
        })
    }

    fn descending(&self) -> impl Iterator<Item = &'a Text> {
        let mut names: Vec<&Text> = self.exact.values().map(|&(name, _)| name).collect();
        names.sort_unstable_by_key(|name| name.written());
        names.into_iter().rev()
    }
}

/// A name that was made safe for Direct3D, such as `Sword_` or `_9lives`, still matches its original.
fn forgiving(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_punctuation() || letter.is_whitespace() { '_' } else { letter };
    let plain: String = name.trim().to_lowercase().chars().map(plain).collect();
    let unescaped = plain.strip_prefix('_').filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    let plain = unescaped.unwrap_or(&plain);
    plain.strip_suffix('_').filter(|rest| !rest.is_empty()).unwrap_or(plain).to_owned()
}

/// The most names that an error lists.
const NAMES_LISTED: usize = 200;

/// The place of the name that a user asks for: an exact match, or else one in another letter case.
pub(crate) fn position_of<'a>(noun: &str, wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    let exact = names.clone().position(|name| name == wanted);
    let found = exact.or_else(|| names.clone().position(|name| name.eq_ignore_ascii_case(wanted)));
    found.ok_or_else(|| unknown(noun, &quoted(wanted), names))
}

/// Lists the names there are.
pub(crate) fn unknown<'a>(noun: &str, wanted: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let message = match listed(names.filter(|name| !name.is_empty()), NAMES_LISTED) {
        names if names.is_empty() => format!("there is no {noun} {wanted}: the model has no named {noun}s"),
        names => format!("there is no {noun} {wanted}; the {noun}s are {names}"),
    };
    Error::new(ErrorKind::NotFound, message)
}
