//! Vertices that are copies of others. `sources` has the old number of each new one.

use std::hash::Hash;

/// A list that is empty stays so.
pub(crate) fn gather<T: Copy>(values: &[T], sources: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { sources.iter().map(|&source| values[source as usize]).collect() }
}

#[derive(Default)]
pub(crate) struct VertexCopies {
    pub sources: Vec<u32>,
    /// Of each new vertex.
    pub first_corners: Vec<u32>,
}

impl VertexCopies {
    /// Makes a vertex for each `key` among an old one's corners, and points `corners` at the new ones.
    pub fn by_key<K: Hash + Eq>(corners: &mut [u32], vertices: usize, key: impl Fn(u32) -> K) -> Self {
        const NONE: u32 = u32::MAX;
        let mut copies = Self::default();
        // Most vertices have one key, so only further ones are hashed.
        let mut firsts = vec![NONE; vertices];
        let mut further = foldhash::HashMap::default();
        for (corner, vertex) in (0..).zip(corners) {
            let source = *vertex;
            let number = match &mut firsts[source as usize] {
                first if *first == NONE || key(copies.first_corners[*first as usize]) == key(corner) => first,
                _ => further.entry((source, key(corner))).or_insert(NONE),
            };
            if *number == NONE {
                *number = copies.sources.len() as u32;
                copies.sources.push(source);
                copies.first_corners.push(corner);
            }
            *vertex = *number;
        }
        copies
    }
}
