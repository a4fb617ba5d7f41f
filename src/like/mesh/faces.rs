//! Which face of the original each edited face is, or is a part of.

use std::collections::HashMap;

use super::geometry::{Geometry, Outline};
use super::nearest::Nearest;

/// Bounds the search where very many faces meet in one place.
const MOST_CANDIDATES: usize = 256;

#[derive(Clone)]
pub(super) struct Source {
    /// One of the original's outlines.
    pub outline: usize,
    /// The original's corner for each corner of the edited outline.
    pub corners: Vec<u32>,
}

/// One for each edited outline. Faces that have not moved are known by their place, and others by their order.
pub(super) fn sources(
    original: &Geometry,
    edited: &Geometry,
    twins: &[Option<usize>],
    nearest: &Nearest,
    tolerance: f32,
) -> Vec<Option<Source>> {
    let comparison = Comparison { original, edited, tolerance };
    let by_place = comparison.by_place(nearest);
    if by_place.iter().all(Option::is_some) {
        return by_place;
    }
    let as_written: Vec<usize> = (0..original.outlines.len()).collect();
    let mut by_material = as_written.clone();
    by_material.sort_by_key(|&outline| original.slots[original.outlines[outline].face]);
    let least_in_place = comparison.corners_in_place(&by_place) * 9 / 10;
    let without_twins = by_material.iter().copied().filter(|&outline| twins[outline].is_none()).collect();
    let mut orders =
        [as_written, by_material, without_twins].into_iter().filter_map(|order| comparison.by_order(&order));
    let fitting =
        orders.find(|found| comparison.holds_together(found) && comparison.corners_in_place(found) >= least_in_place);
    fitting.unwrap_or(by_place)
}

struct Comparison<'a> {
    original: &'a Geometry,
    edited: &'a Geometry,
    tolerance: f32,
}

impl Comparison<'_> {
    fn is_in_place(&self, own: u32, edited: u32) -> bool {
        self.original.position(own).distance(self.edited.position(edited)) < self.tolerance
    }

    fn by_place(&self, nearest: &Nearest) -> Vec<Option<Source>> {
        let mut around = vec![Vec::new(); self.original.positions.len()];
        for (index, outline) in self.original.outlines.iter().enumerate() {
            for &corner in &outline.corners {
                around[self.original.vertex(corner)].push(index);
            }
        }
        let mut room: Vec<usize> = self.original.outlines.iter().map(Outline::triangles).collect();
        let mut latest = 0;
        let mut found = Vec::with_capacity(self.edited.outlines.len());
        for edited in &self.edited.outlines {
            let has_room = |outline: &usize| room.get(*outline).is_some_and(|&left| left >= edited.triangles());
            let as_part = |outline: usize| self.as_part_of(outline, edited);
            let mut in_turn = (latest..latest + 2).filter(has_room).filter_map(as_part);
            let source = in_turn.find(|source| self.looks_alike(source, edited)).or_else(|| {
                let fewest = |corner: &u32| {
                    let vertices = nearest.within(self.edited.position(*corner), self.tolerance, MOST_CANDIDATES);
                    let outlines = vertices.into_iter().flat_map(|vertex| &around[vertex as usize]);
                    outlines.copied().take(MOST_CANDIDATES).collect::<Vec<usize>>()
                };
                let candidates = edited.corners[..2].iter().map(fewest).min_by_key(Vec::len)?;
                let fitting = candidates.into_iter().filter(has_room).filter_map(as_part);
                fitting.min_by_key(|source| (!self.looks_alike(source, edited), source.outline))
            });
            if let Some(source) = &source {
                room[source.outline] -= edited.triangles();
                latest = source.outline;
            }
            found.push(source);
        }
        found
    }

    /// If all corners of `edited` are the outline's, and run the same way round.
    fn as_part_of(&self, outline: usize, edited: &Outline) -> Option<Source> {
        let own = &self.original.outlines[outline].corners;
        let from = |start: usize| {
            let mut round = own[start..].iter().chain(&own[..start]).copied();
            let corners = edited.corners.iter().map(|&corner| round.find(|&own| self.is_in_place(own, corner)));
            corners.collect::<Option<Vec<u32>>>()
        };
        let corners = (0..own.len()).filter(|&start| self.is_in_place(own[start], edited.corners[0])).find_map(from)?;
        Some(Source { outline, corners })
    }

    fn looks_alike(&self, source: &Source, edited: &Outline) -> bool {
        let face = self.original.outlines[source.outline].face;
        let same_uvs = |(&own, &corner): (&u32, &u32)| {
            self.original.has_uvs_of(self.original.vertex(own), self.edited, self.edited.vertex(corner))
        };
        self.original.materials[face] == self.edited.materials[edited.face]
            && source.corners.iter().zip(&edited.corners).all(same_uvs)
    }

    /// If the edited faces start with the original's in this order, each whole or as a fan.
    fn by_order(&self, order: &[usize]) -> Option<Vec<Option<Source>>> {
        let mut found = Vec::with_capacity(self.edited.outlines.len());
        for &outline in order {
            let own = &self.original.outlines[outline].corners;
            if self.edited.outlines.get(found.len())?.corners.len() == own.len() {
                found.push(Some(Source { outline, corners: own.clone() }));
                continue;
            }
            for &[second, third] in own[1..].array_windows() {
                if self.edited.outlines.get(found.len())?.corners.len() != 3 {
                    return None;
                }
                found.push(Some(Source { outline, corners: vec![own[0], second, third] }));
            }
        }
        found.resize(self.edited.outlines.len(), None);
        Some(found)
    }

    /// Each matched corner of the original, with the edited one.
    fn pairs(&self, sources: &[Option<Source>]) -> Vec<(u32, u32)> {
        let matched =
            sources.iter().zip(&self.edited.outlines).filter_map(|(own, edited)| Some((own.as_ref()?, edited)));
        matched.flat_map(|(own, edited)| own.corners.iter().copied().zip(edited.corners.iter().copied())).collect()
    }

    fn corners_in_place(&self, sources: &[Option<Source>]) -> usize {
        self.pairs(sources).into_iter().filter(|&(own, edited)| self.is_in_place(own, edited)).count()
    }

    /// Whether nearly all corners that shared a vertex still lie together.
    fn holds_together(&self, sources: &[Option<Source>]) -> bool {
        let pairs = self.pairs(sources);
        let mut places = HashMap::new();
        let mut torn = 0;
        for &(own, edited) in &pairs {
            let place = self.edited.position(edited);
            let first = places.entry(self.original.vertex(own)).or_insert(place);
            torn += usize::from(first.distance(place) >= self.tolerance);
        }
        torn <= pairs.len() / 10
    }
}
