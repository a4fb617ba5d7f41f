//! Images that a missing texture's name may be a mistake for, the likeliest first.

use std::collections::{BTreeSet, HashSet};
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
const MOST_BESIDE: usize = 200;

/// How alike two names must be, from 0 to 1.
const ALIKE_BESIDE_MODEL: f64 = 0.6;
const ALIKE_ELSEWHERE: f64 = 0.75;
/// What an image gains by lying beside the model, or in folders that are named like the model's.
const NEARNESS: f64 = 0.1;

/// Finds the few images of a tree that are worth judging. Two stems that are a slip of the hand apart become the same
/// when each loses one letter at most. The lists are sorted, and hold hashes of stems with the numbers of their images.
#[derive(Debug)]
pub(super) struct SimilarNames {
    /// Of each image's stem.
    letters: Vec<Vec<char>>,
    whole: Vec<(u64, usize)>,
    shortened: Vec<(u64, usize)>,
}

impl SimilarNames {
    fn of(tree: &Tree, page: CodePage) -> Self {
        let mut whole = Vec::new();
        let mut shortened = Vec::new();
        let letters: Vec<_> = tree.images.items.iter().map(|file| stem_letters(&fold_file(&file.name, page))).collect();
        for (image, own) in letters.iter().enumerate() {
            whole.push((hash(own), image));
            shortened.extend(hashes_without_one(own).map(|hash| (hash, image)));
        }
        whole.sort_unstable();
        shortened.sort_unstable();
        Self { letters, whole, shortened }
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
struct Wanted<'a> {
    letters: Vec<char>,
    model_folder: &'a Path,
    /// The folders above the model and those in the texture's name.
    folders: HashSet<String>,
}

impl Search<'_> {
    /// A few images near the model or in an added folder that `name` may be a mistake for, the likeliest first.
    pub fn near_matches(&self, name: &str) -> Vec<PathBuf> {
        let (Some(name), Some(model_folder)) = (TextureName::parse(name), self.model.map(folder_of)) else {
            return Vec::new();
        };
        let folders = self.folded_folders(model_folder).chain(name.folders).collect();
        let wanted = Wanted { letters: stem_letters(&name.file), model_folder, folders };
        let mut ranked: Vec<(f64, PathBuf)> = Vec::new();
        for tree in self.trees_to_offer_from() {
            let similar = tree.similar.get_or_init(|| SimilarNames::of(&tree, self.page));
            let images = &tree.images.items;
            let beside = images.iter().take(MOST_BESIDE).take_while(|image| *image.folder == *model_folder).count();
            let numbers: BTreeSet<usize> = similar.like(&wanted.letters).chain(0..beside).collect();
            for number in numbers {
                let score = self.score(&wanted, &images[number], &similar.letters[number]);
                ranked.extend(score.map(|score| (score, images[number].path())));
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        let mut offered = HashSet::new();
        let paths = ranked.into_iter().map(|found| found.1);
        paths.filter(|path| offered.insert(self.files.real_path(path))).take(MOST_OFFERED).collect()
    }

    fn trees_to_offer_from(&self) -> impl Iterator<Item = Arc<Tree>> {
        let added = self.added.iter().map(|root| self.cache.tree(self.files, root, TreeBounds::ASKED_FOR));
        let branches = self.near().iter().flat_map(|root| self.image_branches(root));
        self.neighbourhoods().map(|(_, tree)| tree).chain(branches).chain(added)
    }

    /// `None` if the image is not worth offering.
    fn score(&self, wanted: &Wanted, image: &TreeFile, own: &[char]) -> Option<f64> {
        let is_beside = *image.folder == *wanted.model_folder;
        let mut alike = likeness(&wanted.letters, own);
        if !own.is_empty()
            && let Some(before) = wanted.letters.strip_suffix(own)
        {
            alike = alike.max(run_together(before, self.folded_folders(&image.folder)));
        }
        if alike < if is_beside { ALIKE_BESIDE_MODEL } else { ALIKE_ELSEWHERE } {
            return None;
        }
        if is_beside {
            return Some(alike + NEARNESS);
        }
        let shared = self.folded_folders(&image.folder).filter(|folder| wanted.folders.contains(folder)).count();
        Some(alike + NEARNESS * shared as f64 / (image.folder.iter().count() + 1) as f64)
    }

    fn folded_folders(&self, folder: &Path) -> impl DoubleEndedIterator<Item = String> {
        folder.iter().map(|part| fold_file(part, self.page))
    }
}

/// How well the start of a name that lost its backslashes, such as `walls` in `wallsbrick`, spells the last `folders`.
fn run_together(start: &[char], folders: impl DoubleEndedIterator<Item = String>) -> f64 {
    let mut rest = start;
    for folder in folders.rev() {
        let Some(before) = rest.strip_suffix(letters(&folder).as_slice()) else { break };
        rest = before;
    }
    if rest.len() == start.len() { 0.0 } else { 1.0 - 0.1 * rest.len() as f64 / start.len() as f64 }
}
