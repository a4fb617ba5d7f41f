//! Finds the objects that a name or GUID refers to.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::asset::Label;
use crate::diagnostic::{WarningCode, Warnings, quoted};
use crate::files::CodePage;

pub(crate) struct Names<'a, Id> {
    exact: HashMap<&'a [u8], Vec<Id>>,
    guids: HashMap<u128, Id>,
    /// From the forgiving form of a name to the least name that has it.
    loose: OnceCell<HashMap<Vec<u8>, &'a [u8]>>,
}

impl<'a, Id: Copy> Names<'a, Id> {
    /// Objects of one name keep the order in which they are given.
    pub fn new(objects: impl IntoIterator<Item = (Id, &'a Label)>) -> Self {
        let mut names = Self { exact: HashMap::new(), guids: HashMap::new(), loose: OnceCell::new() };
        for (id, label) in objects {
            if !label.name.is_empty() {
                names.exact.entry(&label.name).or_default().push(id);
            }
            if let Some(guid) = label.guid {
                names.guids.entry(guid).or_insert(id);
            }
        }
        names
    }

    /// The objects with this very name, or else with this GUID.
    pub fn exactly(&self, wanted: &Label) -> Option<&[Id]> {
        let by_guid = || self.guids.get(&wanted.guid?).map(std::slice::from_ref);
        self.exact.get(&*wanted.name).map(Vec::as_slice).or_else(by_guid)
    }

    /// As [`Self::exactly`], or else, with a warning, those whose name differs only in case and punctuation.
    pub fn find(&self, wanted: &Label, page: CodePage, warnings: &mut Warnings) -> Option<&[Id]> {
        self.exactly(wanted).or_else(|| {
            let loose = self.loose.get_or_init(|| {
                let mut names: Vec<&[u8]> = self.exact.keys().copied().collect();
                names.sort_unstable();
                names.into_iter().rev().map(|name| (forgiving(name, page), name)).collect()
            });
            let name = *loose.get(&forgiving(&wanted.name, page))?;
            warnings.add(WarningCode::LooseNameMatch, wanted.at, 1, || {
                format!("nothing is called {}; taken to mean {}", shown(&wanted.name, page), shown(name, page))
            });
            self.exact.get(name).map(Vec::as_slice)
        })
    }
}

fn forgiving(name: &[u8], page: CodePage) -> Vec<u8> {
    let plain = |letter: char| if letter.is_ascii_punctuation() || letter == ' ' { '_' } else { letter };
    page.decode(name.trim_ascii()).to_lowercase().chars().map(plain).collect::<String>().into_bytes()
}

/// A name from the file, for a message.
pub(crate) fn shown(name: &[u8], page: CodePage) -> String {
    quoted(&page.decode(name))
}
