//! Images whose names are nearly that of a missing texture.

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

/// Two stems that are a slip of the hand apart become the same when each loses one letter at most. The lists are
/// sorted, and hold hashes of stems with the numbers of their images.
#[derive(Debug)]
pub(super) struct SimilarNames {
    whole: Vec<(u64, usize)>,
    shortened: Vec<(u64, usize)>,
}

impl SimilarNames {
    fn of(tree: &Tree, page: CodePage) -> Self {
        let mut whole = Vec::new();
        let mut shortened = Vec::new();
        for (image, file) in tree.images.items.iter().enumerate() {
            let letters = letters(&fold_file(&file.name, page));
            whole.push((hash(&letters), image));
            shortened.extend(hashes_without_one(&letters).map(|hash| (hash, image)));
        }
        whole.sort_unstable();
        shortened.sort_unstable();
        Self { whole, shortened }
    }

    fn like(&self, file: &str) -> Vec<usize> {
        let letters = letters(file);
        let mut found: Vec<usize> = images_with(&self.whole, hash(&letters)).collect();
        if found.is_empty() {
            found.extend(images_with(&self.shortened, hash(&letters)));
            for hash in hashes_without_one(&letters) {
                found.extend(images_with(&self.whole, hash).chain(images_with(&self.shortened, hash)));
            }
        }
        found.sort_unstable();
        found.dedup();
        found.truncate(MOST_OFFERED);
        found
    }
}

fn images_with(list: &[(u64, usize)], hash: u64) -> impl Iterator<Item = usize> {
    let from_first = &list[list.partition_point(|entry| entry.0 < hash)..];
    from_first.iter().take_while(move |entry| entry.0 == hash).take(MOST_OFFERED).map(|entry| entry.1)
}

/// The stem without its blanks and punctuation.
fn letters(file: &str) -> Vec<char> {
    split(file).0.chars().filter(|letter| letter.is_alphanumeric()).take(MOST_LETTERS).collect()
}

fn hashes_without_one(letters: &[char]) -> impl Iterator<Item = u64> {
    let places = if letters.len() >= LEAST_LETTERS { letters.len() } else { 0 };
    (0..places).map(|lost| hash(letters[..lost].iter().chain(&letters[lost + 1..])))
}

/// The standard hasher would take longer than checking the models.
fn hash<'a>(letters: impl IntoIterator<Item = &'a char>) -> u64 {
    const ODD_AND_IRREGULAR: u64 = 0x9e37_79b9_7f4a_7c15;
    letters
        .into_iter()
        .fold(0, |hash: u64, &letter| (hash.rotate_left(5) ^ u64::from(letter)).wrapping_mul(ODD_AND_IRREGULAR))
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
