//! The search through whole trees, where a name alone must tell which file is meant.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use super::name::{Likeness, TextureName, fold_file};
use super::tree::{Tree, TreeBounds};
use super::{Candidate, Place, Search};
use crate::files::Reach;

/// The highest tree that is searched starts so many folders above the model's.
const MOST_LEVELS: usize = 4;
/// Up to here a name is enough. Higher trees hold other people's files too, and there the folders must agree.
const TRUSTED_LEVELS: usize = 2;
/// A name that so many files have tells nothing.
const MOST_NAMESAKES: usize = 256;
/// Equally good matches are read, to see whether they are copies, if there are no more than these.
const MOST_COMPARED: usize = 8;
/// What the names of folders for images start with.
const IMAGE_FOLDERS: &[&str] = &["tex", "image", "img", "gfx", "material", "skin", "bitmap", "art", "テクスチャ"];

/// The less, the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_other_extension: bool,
    /// The folders at the end of the file's path that end the texture's name too.
    named_folders: Reverse<usize>,
    /// The folders above the file that are called as one above the model is.
    mirrored_folders: Reverse<usize>,
    among_images: Reverse<bool>,
    likeness: Likeness,
}

struct Match {
    rank: Rank,
    /// Its path agrees with the texture's name, or leaves the model's by a folder for images.
    is_plausible: bool,
    candidate: Candidate,
}

impl Search<'_> {
    /// The trees around the model from the smallest, each with its level and root.
    pub(super) fn neighbourhoods(&self) -> impl Iterator<Item = (usize, &Path, Arc<Tree>)> {
        let mut may_grow = true;
        self.near().iter().take(MOST_LEVELS + 1).enumerate().map_while(move |(level, root)| {
            if !may_grow || self.cache.reach(self.files, root) == Reach::TooWide {
                return None;
            }
            let tree = self.cache.tree(self.files, root, TreeBounds::NEIGHBOURHOOD);
            may_grow = tree.is_whole;
            Some((level, root.as_path(), tree))
        })
    }

    /// The matches below a folder that was added, the best and then the shallowest first.
    pub(super) fn below_added(&self, root: &Path, name: &TextureName) -> Vec<Candidate> {
        let tree = self.cache.tree(self.files, root, TreeBounds::ASKED_FOR);
        self.matches(&tree, root, name).into_iter().map(|found| found.candidate).collect()
    }

    /// The best matches in the smallest tree that has any. There are several only if they differ.
    pub(super) fn best_nearby(&self, name: &TextureName) -> Vec<Candidate> {
        for (level, root, tree) in self.neighbourhoods() {
            let mut matches = self.matches(&tree, root, name);
            matches.retain(|found| {
                let trusted_levels = if found.rank.has_other_extension { TRUSTED_LEVELS - 1 } else { TRUSTED_LEVELS };
                level <= trusted_levels || found.is_plausible
            });
            if let Some(best) = matches.first().map(|found| found.rank) {
                let mut tied: Vec<Candidate> =
                    matches.into_iter().take_while(|found| found.rank == best).map(|found| found.candidate).collect();
                if tied.len() == 1 || self.are_copies(&tied) {
                    tied.truncate(1);
                } else {
                    for candidate in &mut tied {
                        candidate.place = Place::Ambiguous;
                    }
                }
                return tied;
            }
        }
        Vec::new()
    }

    fn are_copies(&self, tied: &[Candidate]) -> bool {
        tied.len() <= MOST_COMPARED
            && self.image(&tied[0].path).is_ok_and(|first| {
                tied[1..].iter().all(|other| self.image(&other.path).is_ok_and(|other| other.has_same_bytes(&first)))
            })
    }

    fn matches(&self, tree: &Tree, root: &Path, name: &TextureName) -> Vec<Match> {
        let namesakes: Vec<_> = name.stems().flat_map(|stem| tree.images.get(stem, self.page)).collect();
        if namesakes.is_empty() || namesakes.len() > MOST_NAMESAKES {
            return Vec::new();
        }
        let folders_below_root = |folder: &Path| -> Vec<String> {
            folder.strip_prefix(root).unwrap_or(folder).iter().map(|part| fold_file(part, self.page)).collect()
        };
        let above_model = self.near().first().map(|own| folders_below_root(own)).unwrap_or_default();
        let is_for_images = |folder: &String| IMAGE_FOLDERS.iter().any(|start| folder.starts_with(start));
        let mut matches = Vec::new();
        for file in namesakes {
            let Some(likeness) = name.likeness(&fold_file(&file.name, self.page)) else { continue };
            let folders = folders_below_root(&file.folder);
            let named_folders = folders.iter().rev().zip(name.folders.iter().rev()).take_while(|(a, b)| a == b);
            let rank = Rank {
                has_other_extension: likeness != Likeness::Same,
                named_folders: Reverse(named_folders.clone().count()),
                mirrored_folders: Reverse(folders.iter().filter(|folder| above_model.contains(folder)).count()),
                among_images: Reverse(folders.iter().any(is_for_images)),
                likeness,
            };
            let is_plausible = named_folders.clone().any(|(folder, _)| !is_for_images(folder))
                || folders.first().is_some_and(is_for_images);
            let candidate =
                Candidate { path: file.path(), place: Place::Elsewhere, has_other_extension: rank.has_other_extension };
            matches.push(Match { rank, is_plausible, candidate });
        }
        matches.sort_by_key(|found| found.rank);
        matches
    }
}
