//! Images whose names are nearly that of a missing texture.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Search;
use super::name::{TextureName, fold_file, split};
use super::tree::{Tree, TreeBounds};
use crate::files::CodePage;

const MOST_OFFERED: usize = 3;
/// In a shorter stem, another letter makes another word.
const LEAST_LETTERS: usize = 4;
/// The letters that are compared.
const MOST_LETTERS: usize = 40;

/// Two stems that are a slip of the hand apart become the same when each loses one letter at most.
#[derive(Debug)]
pub(super) struct SimilarNames {
    by_letters: HashMap<String, Vec<usize>>,
    by_letters_but_one: HashMap<String, usize>,
}

impl SimilarNames {
    fn of(tree: &Tree, page: CodePage) -> Self {
        let mut names = Self { by_letters: HashMap::new(), by_letters_but_one: HashMap::new() };
        for (index, file) in tree.images.items.iter().enumerate() {
            let letters = letters(&fold_file(&file.name, page));
            for shorter in without_one(&letters) {
                names.by_letters_but_one.entry(shorter).or_insert(index);
            }
            names.by_letters.entry(letters).or_default().push(index);
        }
        names
    }

    fn like(&self, file: &str) -> Vec<usize> {
        let letters = letters(file);
        if let Some(same) = self.by_letters.get(&letters) {
            return same.iter().copied().take(MOST_OFFERED).collect();
        }
        let mut found: Vec<usize> = self.by_letters_but_one.get(&letters).into_iter().copied().collect();
        for shorter in without_one(&letters) {
            found.extend(self.by_letters.get(&shorter).and_then(|same| same.first()));
            found.extend(self.by_letters_but_one.get(&shorter));
        }
        found.sort_unstable();
        found.dedup();
        found.truncate(MOST_OFFERED);
        found
    }
}

/// The stem without its blanks and punctuation.
fn letters(file: &str) -> String {
    split(file).0.chars().filter(|letter| letter.is_alphanumeric()).take(MOST_LETTERS).collect()
}

fn without_one(letters: &str) -> impl Iterator<Item = String> {
    let is_long_enough = letters.chars().count() >= LEAST_LETTERS;
    let places = letters.char_indices().filter(move |_| is_long_enough);
    places.map(|(at, letter)| [&letters[..at], &letters[at + letter.len_utf8()..]].concat())
}

impl Search<'_> {
    /// A few images near the model, or else in an added folder, that `name` may be a mistake for.
    pub fn near_matches(&self, name: &str) -> Vec<PathBuf> {
        let Some(name) = TextureName::parse(name) else { return Vec::new() };
        let nearby = self.neighbourhoods().map(|(_, tree)| tree).take(2).last();
        let added = self.added.iter().map(|root| self.cache.tree(self.files, root, TreeBounds::ASKED_FOR));
        for tree in nearby.into_iter().chain(added) {
            let found = tree.similar.get_or_init(|| SimilarNames::of(&tree, self.page)).like(&name.file);
            if !found.is_empty() {
                return found.into_iter().map(|index| tree.images.items[index].path()).collect();
            }
        }
        Vec::new()
    }
}
