//! Finds the files that have the same bytes.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use rayon::prelude::*;

use crate::files::Files;

pub(crate) struct Content {
    /// `None` if the file cannot be opened.
    pub bytes: Option<usize>,
    /// The place in the list of the first file with the same bytes, if that is another.
    pub same_as: Option<usize>,
}

/// A file is read only if another has its size.
pub(crate) fn contents(files: &dyn Files, paths: &[&Path]) -> Vec<Content> {
    let sizes: Vec<Option<usize>> = paths.par_iter().map(|path| Some(files.open(path).ok()?.size)).collect();
    let mut of_size = HashMap::new();
    for size in &sizes {
        *of_size.entry(size).or_insert(0) += 1;
    }
    let hasher = RandomState::new();
    let hash = |(path, size): (&&Path, &Option<usize>)| {
        if of_size[size] > 1 { files.read(path).ok().map(|bytes| hasher.hash_one(bytes)) } else { None }
    };
    let hashes: Vec<Option<u64>> = paths.par_iter().zip(&sizes).map(hash).collect();
    let mut firsts = HashMap::new();
    let mut contents = Vec::new();
    for (index, (&bytes, hash)) in sizes.iter().zip(hashes).enumerate() {
        let first = hash.map(|hash| *firsts.entry((bytes, hash)).or_insert(index));
        contents.push(Content { bytes, same_as: first.filter(|&first| first != index) });
    }
    contents
}
