//! The search through whole trees, where a name alone must tell which file is meant.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use super::name::{Likeness, TextureName, fold_file};
use super::tree::{Tree, TreeBounds, is_walked};
use super::{Candidate, Place, Search};
use crate::files::{Reach, is_for_images, join};

/// The largest tree that is searched whole starts so many folders above the model's. Higher ones hold other
/// people's files too.
const MOST_LEVELS: usize = 2;
/// The same, for a file with another extension than the name's.
const MOST_LEVELS_IF_RENAMED: usize = 1;
/// A name that so many files have tells nothing.
const MOST_NAMESAKES: usize = 256;
/// Equally good matches are read, to see whether they are copies, if there are no more than these.
const MOST_COMPARED: usize = 8;
/// The folders for images that are searched at each higher level.
const MOST_BRANCHES: usize = 8;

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

impl Search<'_> {
    /// The trees around the model that are searched whole, from the smallest, each with its root.
    pub(super) fn neighbourhoods(&self) -> impl Iterator<Item = (&Path, Arc<Tree>)> {
        let mut may_grow = true;
        self.narrow_folders().take(MOST_LEVELS + 1).map_while(move |root| {
            let tree = may_grow.then(|| self.cache.tree(self.files, root, TreeBounds::NEIGHBOURHOOD))?;
            may_grow = tree.is_whole;
            Some((root, tree))
        })
    }

    fn narrow_folders(&self) -> impl Iterator<Item = &Path> {
        let near = self.near().iter().map(|folder| folder.as_path());
        near.take_while(|folder| self.cache.reach(self.files, folder) != Reach::TooWide)
    }

    /// The matches below a folder that was added, the best and then the shallowest first.
    pub(super) fn below_added(&self, root: &Path, name: &TextureName) -> Vec<Candidate> {
        let mut matches = self.matches(&self.cache.tree(self.files, root, TreeBounds::ASKED_FOR), root, name);
        matches.sort_by_key(|found| found.0);
        matches.into_iter().map(|found| found.1).collect()
    }

    /// Of the matches that are `wanted`, the best at the lowest level that has any.
    pub(super) fn best_nearby(&self, name: &TextureName, wanted: impl Fn(&Candidate) -> bool) -> Vec<Candidate> {
        let mut neighbourhoods = self.neighbourhoods();
        for (level, root) in self.near().iter().enumerate() {
            let tree = neighbourhoods.next().map(|(_, tree)| tree);
            let mut matches = tree.as_ref().map_or(Vec::new(), |tree| self.matches(tree, root, name));
            matches.retain(|(rank, _)| level <= MOST_LEVELS_IF_RENAMED || !rank.has_other_extension);
            matches.retain(|(_, found)| wanted(found));
            if matches.is_empty() && (level > MOST_LEVELS_IF_RENAMED || tree.is_none()) {
                matches = self.in_likely_branches(root, name);
                matches.retain(|(_, found)| wanted(found));
            }
            if let Some(best) = matches.iter().map(|found| found.0).min() {
                return matches.into_iter().filter(|found| found.0 == best).map(|found| found.1).collect();
            }
        }
        Vec::new()
    }

    /// The matches below those folders in `root` that are for images.
    fn in_likely_branches(&self, root: &Path, name: &TextureName) -> Vec<(Rank, Candidate)> {
        self.image_branches(root).iter().flat_map(|tree| self.matches(tree, root, name)).collect()
    }

    pub(super) fn image_branches(&self, root: &Path) -> Vec<Arc<Tree>> {
        let branches = self.cache.image_folders(root, || {
            let listing = self.listing(root);
            let likely = listing.items.iter().filter(|entry| is_for_images(&fold_file(&entry.name, self.page)));
            let walked = likely.filter(|entry| is_walked(self.files, root, entry));
            walked.take(MOST_BRANCHES).map(|entry| join(root, &entry.name)).collect()
        });
        branches.iter().map(|branch| self.cache.tree(self.files, branch, TreeBounds::NEIGHBOURHOOD)).collect()
    }

    /// Several stay only if they differ.
    pub(super) fn settle_tie(&self, mut tied: Vec<Candidate>) -> Vec<Candidate> {
        let is_copy = |other: &Candidate| match (self.image(&tied[0].path), self.image(&other.path)) {
            (Ok(first), Ok(other)) => first.has_same_bytes(&other),
            _ => false,
        };
        if tied.len() <= MOST_COMPARED && tied.iter().skip(1).all(is_copy) {
            tied.truncate(1);
        } else {
            for candidate in &mut tied {
                candidate.place = Place::Ambiguous;
            }
        }
        tied
    }

    /// The folded names of the folders from `root` down to the model's.
    fn way_to_model(&self, root: &Path) -> Option<Vec<String>> {
        let real = |path: &Path| self.cache.real_path(self.files, path);
        let own = real(self.near().first()?)?;
        let way = own.strip_prefix(&*real(root)?).unwrap_or(&own);
        Some(way.iter().map(|part| fold_file(part, self.page)).collect())
    }

    /// `tree` lies in `root`, and so does the model if the tree is a neighbour.
    fn matches(&self, tree: &Tree, root: &Path, name: &TextureName) -> Vec<(Rank, Candidate)> {
        let namesakes: Vec<_> = name.stems().flat_map(|stem| tree.images.get(stem, self.page)).collect();
        if namesakes.is_empty() || namesakes.len() > MOST_NAMESAKES {
            return Vec::new();
        }
        let folders_below_root = |folder: &Path| -> Vec<String> {
            folder.strip_prefix(root).unwrap_or(folder).iter().map(|part| fold_file(part, self.page)).collect()
        };
        let above_model = self.way_to_model(root).unwrap_or_default();
        let mut matches = Vec::new();
        for file in namesakes {
            let Some(likeness) = name.likeness(&fold_file(&file.name, self.page)) else { continue };
            let folders = folders_below_root(&file.folder);
            let named_folders = folders.iter().rev().zip(name.folders.iter().rev()).take_while(|(a, b)| a == b);
            let has_other_extension = likeness != Likeness::Same;
            let rank = Rank {
                has_other_extension,
                named_folders: Reverse(named_folders.count()),
                mirrored_folders: Reverse(folders.iter().filter(|folder| above_model.contains(folder)).count()),
                among_images: Reverse(folders.iter().any(|folder| is_for_images(folder))),
                likeness,
            };
            let is_below_model = folders.starts_with(&above_model);
            let branch = &folders[folders.iter().zip(&above_model).take_while(|(a, b)| a == b).count()..];
            let is_stray =
                !is_below_model && rank.named_folders.0 == 0 && !branch.iter().any(|name| is_for_images(name));
            let path = file.path();
            matches.push((rank, Candidate { path, place: Place::Elsewhere, has_other_extension, is_stray }));
        }
        matches
    }
}
