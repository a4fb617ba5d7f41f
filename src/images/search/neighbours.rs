//! The search through whole trees, where a name alone must tell which file is meant.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use super::name::{Likeness, TextureName, fold_file};
use super::tree::{Tree, TreeBounds, is_walked};
use super::{Candidate, Place, Search};
use crate::files::{Reach, join};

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

fn is_for_images(folded_folder: &str) -> bool {
    IMAGE_FOLDERS.iter().any(|start| folded_folder.starts_with(start))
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

    /// The best matches at the lowest level that has any. There are several only if they differ.
    pub(super) fn best_nearby(&self, name: &TextureName) -> Vec<Candidate> {
        let mut neighbourhoods = self.neighbourhoods();
        for (level, root) in self.narrow_folders().enumerate() {
            let mut matches = neighbourhoods.next().map_or(Vec::new(), |(_, tree)| self.matches(&tree, root, name));
            matches.retain(|(rank, _)| level <= MOST_LEVELS_IF_RENAMED || !rank.has_other_extension);
            if matches.is_empty() && level > MOST_LEVELS_IF_RENAMED {
                matches = self.in_likely_branches(root, name);
            }
            if let Some(best) = matches.iter().map(|found| found.0).min() {
                return self
                    .settle_tie(matches.into_iter().filter(|found| found.0 == best).map(|found| found.1).collect());
            }
        }
        Vec::new()
    }

    /// The matches below those folders in `root` that are for images.
    fn in_likely_branches(&self, root: &Path, name: &TextureName) -> Vec<(Rank, Candidate)> {
        let branches = self.cache.image_folders(root, || {
            let listing = self.cache.listing(self.files, root);
            let likely = listing.items.iter().filter(|entry| is_for_images(&fold_file(&entry.name, self.page)));
            let walked = likely.filter(|entry| is_walked(self.files, root, entry));
            walked.take(MOST_BRANCHES).map(|entry| join(root, &entry.name)).collect()
        });
        let trees = branches.iter().map(|branch| self.cache.tree(self.files, branch, TreeBounds::NEIGHBOURHOOD));
        trees.flat_map(|tree| self.matches(&tree, root, name)).collect()
    }

    fn settle_tie(&self, mut tied: Vec<Candidate>) -> Vec<Candidate> {
        let is_copy = |other: &Candidate| match (self.image(&tied[0].path), self.image(&other.path)) {
            (Ok(first), Ok(other)) => first.has_same_bytes(&other),
            _ => false,
        };
        if tied.len() <= MOST_COMPARED && tied[1..].iter().all(is_copy) {
            tied.truncate(1);
        } else {
            for candidate in &mut tied {
                candidate.place = Place::Ambiguous;
            }
        }
        tied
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
        let above_model = self.near().first().map(|own| folders_below_root(own)).unwrap_or_default();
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
            matches.push((rank, Candidate { path: file.path(), place: Place::Elsewhere, has_other_extension }));
        }
        matches
    }
}
