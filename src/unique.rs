//! Names that differ from one another: `a`, `a_2`, `a_3` and so on.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;

#[derive(Debug, Default)]
pub(crate) struct UniqueNames {
    ignores_case: bool,
    taken: HashSet<Vec<u8>>,
    /// Names that their owners will claim later, so that no numbered name may take them.
    reserved: HashSet<Vec<u8>>,
    /// The latest number given to each name.
    numbers: HashMap<Vec<u8>, usize>,
}

impl UniqueNames {
    /// For files, whose names may not differ in letter case alone.
    pub fn ignoring_case() -> Self {
        Self { ignores_case: true, ..Self::default() }
    }

    fn key(&self, name: &OsStr) -> Vec<u8> {
        match name.to_str() {
            Some(text) if self.ignores_case => text.to_lowercase().into_bytes(),
            None if self.ignores_case => name.as_encoded_bytes().to_ascii_lowercase(),
            _ => name.as_encoded_bytes().to_vec(),
        }
    }

    pub fn reserve(&mut self, name: impl AsRef<OsStr>) {
        self.reserved.insert(self.key(name.as_ref()));
    }

    pub fn is_taken(&self, name: impl AsRef<OsStr>) -> bool {
        self.taken.contains(&self.key(name.as_ref()))
    }

    /// `wanted` if nobody has it yet, and else the next numbered form of it.
    pub fn claim(&mut self, wanted: &str) -> String {
        self.claim_spelled(|number| format!("{wanted}{number}"))
    }

    /// As [`Self::claim`], for a name that was made up and so must leave a reserved one to its owner.
    pub fn invent(&mut self, wanted: &str) -> String {
        if self.reserved.contains(&self.key(wanted.as_ref())) {
            self.numbered(|number| format!("{wanted}{number}"))
        } else {
            self.claim(wanted)
        }
    }

    /// As [`Self::claim`], where `spell` puts the number, such as `_2` or nothing, into the name.
    pub fn claim_spelled<Name: AsRef<OsStr>>(&mut self, spell: impl Fn(&str) -> Name) -> Name {
        let plain = spell("");
        if self.taken.insert(self.key(plain.as_ref())) { plain } else { self.numbered(spell) }
    }

    fn numbered<Name: AsRef<OsStr>>(&mut self, spell: impl Fn(&str) -> Name) -> Name {
        let plain = self.key(spell("").as_ref());
        let mut number = self.numbers.get(&plain).copied().unwrap_or(1);
        loop {
            number += 1;
            let name = spell(&format!("_{number}"));
            let key = self.key(name.as_ref());
            if !self.reserved.contains(&key) && self.taken.insert(key) {
                self.numbers.insert(plain, number);
                return name;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::UniqueNames;

    #[test]
    fn numbers_pass_over_reserved_names() {
        let mut names = UniqueNames::default();
        names.reserve("a_2");
        names.reserve("b");
        assert_eq!(["a", "a", "a_2", "a", "A"].map(|name| names.claim(name)), ["a", "a_3", "a_2", "a_4", "A"]);
        assert_eq!([names.invent("b"), names.claim("b")], ["b_2", "b"]);
    }
}
