//! Images that a missing texture's name may be a mistake for, the likeliest first.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Search;
use super::name::{TextureName, fold_file, split};
use super::tree::{Tree, TreeBounds, TreeFile};
use crate::files::{CodePage, folder_of};

const MOST_OFFERED: usize = 6;
/// In a shorter stem, another letter makes another word.
const LEAST_LETTERS: usize = 4;
/// Of a longer stem, only so many letters at its end are compared.
const MOST_LETTERS: usize = 96;
/// The images that are judged for each way of spelling a name.
const MOST_PER_SPELLING: usize = 32;
/// So many images beside the model are judged whatever their names.
const MOST_BESIDE: usize = 300;

/// How alike two names must be, from 0 to 1.
const ALIKE_BESIDE_MODEL: f64 = 0.6;
const ALIKE_ELSEWHERE: f64 = 0.75;
/// What an image gains by lying beside the model, or in folders that are named like the model's.
const NEARNESS: f64 = 0.1;

/// Finds the few images of a tree that are worth judging. Two stems that are a slip of the hand apart become the same
/// when each loses one letter at most. The lists are sorted, and hold hashes of stems with the numbers of their images.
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
            let letters = stem_letters(&fold_file(&file.name, page));
            whole.push((hash(&letters), image));
            shortened.extend(hashes_without_one(&letters).map(|hash| (hash, image)));
        }
        whole.sort_unstable();
        shortened.sort_unstable();
        Self { whole, shortened }
    }

    /// The images whose stem is `letters`, is one slip from it, starts it or ends it.
    fn like(&self, letters: &[char]) -> impl Iterator<Item = usize> {
        let slips = std::iter::once(hash(letters)).chain(hashes_without_one(letters));
        let slipped = slips.flat_map(|hash| images_with(&self.whole, hash).chain(images_with(&self.shortened, hash)));
        let ends = (LEAST_LETTERS..letters.len())
            .flat_map(|length| [hash(&letters[..length]), hash(&letters[letters.len() - length..])]);
        slipped.chain(ends.flat_map(|hash| images_with(&self.whole, hash)))
    }
}

fn images_with(list: &[(u64, usize)], hash: u64) -> impl Iterator<Item = usize> {
    let from_first = &list[list.partition_point(|entry| entry.0 < hash)..];
    from_first.iter().take_while(move |entry| entry.0 == hash).take(MOST_PER_SPELLING).map(|entry| entry.1)
}

/// Without blanks and punctuation.
fn letters(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().filter(|letter| letter.is_alphanumeric()).collect();
    letters.drain(..letters.len().saturating_sub(MOST_LETTERS));
    letters
}

fn stem_letters(file: &str) -> Vec<char> {
    letters(split(file).0)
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

/// From 0 to 1, for the letters of two stems.
fn likeness(wanted: &[char], own: &[char]) -> f64 {
    let (short, long) = if wanted.len() <= own.len() { (wanted, own) } else { (own, wanted) };
    let share = short.len() as f64 / long.len() as f64;
    if short.is_empty() {
        0.0
    } else if short == long {
        1.0
    } else if short.len() >= LEAST_LETTERS && (long.starts_with(short) || long.ends_with(short)) {
        0.55 + 0.4 * share
    } else if long.len() < LEAST_LETTERS || share < ALIKE_BESIDE_MODEL {
        0.0
    } else {
        let slips = strsim::osa_distance(&String::from_iter(wanted), &String::from_iter(own));
        1.0 - slips as f64 / long.len() as f64
    }
}

/// A missing texture, and the model that wants it.
struct Wanted {
    letters: Vec<char>,
    /// The folders above the model and those in the texture's name.
    folders: HashSet<String>,
}

impl Search<'_> {
    /// A few images near the model or in an added folder that `name` may be a mistake for, the likeliest first.
    pub fn near_matches(&self, name: &str) -> Vec<PathBuf> {
        let (Some(name), Some(model)) = (TextureName::parse(name), self.model) else { return Vec::new() };
        let wanted = Wanted {
            letters: stem_letters(&name.file),
            folders: self.folded_folders(folder_of(model)).chain(name.folders).collect(),
        };
        let mut judged = HashSet::new();
        let mut ranked: Vec<(f64, PathBuf)> = Vec::new();
        for tree in self.trees_to_offer_from() {
            let similar = tree.similar.get_or_init(|| SimilarNames::of(&tree, self.page));
            let images = &tree.images.items;
            let beside = images.iter().take(MOST_BESIDE).take_while(|image| *image.folder == *folder_of(model));
            for image in similar.like(&wanted.letters).map(|number| &images[number]).chain(beside) {
                if judged.insert(image.path()) {
                    ranked.extend(self.score(&wanted, image, model).map(|score| (score, image.path())));
                }
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        ranked.into_iter().map(|found| found.1).take(MOST_OFFERED).collect()
    }

    fn trees_to_offer_from(&self) -> impl Iterator<Item = Arc<Tree>> {
        let added = self.added.iter().map(|root| self.cache.tree(self.files, root, TreeBounds::ASKED_FOR));
        let branches = self.near().iter().flat_map(|root| self.image_branches(root));
        self.neighbourhoods().map(|(_, tree)| tree).chain(branches).chain(added)
    }

    /// `None` if the image is not worth offering.
    fn score(&self, wanted: &Wanted, image: &TreeFile, model: &Path) -> Option<f64> {
        let own = stem_letters(&fold_file(&image.name, self.page));
        let folders: Vec<String> = self.folded_folders(&image.folder).collect();
        let is_beside = *image.folder == *folder_of(model);
        let alike = likeness(&wanted.letters, &own).max(run_together(&wanted.letters, &folders, &own));
        if alike < if is_beside { ALIKE_BESIDE_MODEL } else { ALIKE_ELSEWHERE } {
            return None;
        }
        let shared = folders.iter().filter(|&folder| wanted.folders.contains(folder)).count();
        let nearness = if is_beside { 1.0 } else { shared as f64 / (folders.len() + 1) as f64 };
        Some(alike + NEARNESS * nearness)
    }

    fn folded_folders(&self, folder: &Path) -> impl Iterator<Item = String> {
        folder.iter().map(|part| fold_file(part, self.page))
    }
}

/// How well a name that lost its backslashes, such as `wallsbrick_1`, fits the image `own` in `folders`.
fn run_together(wanted: &[char], folders: &[String], own: &[char]) -> f64 {
    let Some(mut rest) = wanted.strip_suffix(own).filter(|_| !own.is_empty()) else { return 0.0 };
    let mut matched = 0;
    for folder in folders.iter().rev().map(|folder| letters(folder)) {
        let Some(before) = rest.strip_suffix(folder.as_slice()) else { break };
        matched += folder.len();
        rest = before;
    }
    if matched == 0 { 0.0 } else { 1.0 - 0.1 * rest.len() as f64 / wanted.len() as f64 }
}
