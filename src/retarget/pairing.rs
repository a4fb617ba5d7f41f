//! Which bone of the source moves which bone of the target.

use std::collections::{BTreeMap, BTreeSet};

use super::body::{Body, Part};

#[derive(Default)]
pub(super) struct Pairing {
    pub source: Body,
    pub target: Body,
    /// Parts that a bone map has left without a partner.
    unpaired: BTreeSet<Part>,
    /// The source of each target bone that a bone map pairs although it is no part, such as a tail's.
    pub others: BTreeMap<usize, usize>,
}

impl Pairing {
    pub fn new(mut source: Body, mut target: Body) -> Self {
        for part in [Part::Spine, Part::Neck] {
            let (from, to) = (source.chain(part), target.chain(part));
            let count = from.len().min(to.len());
            if count > 0 {
                // A bone carries the unpaired ones that follow it, and the last pair turns the chest.
                let from: Vec<usize> = (1..=count).map(|number| from[number * from.len() / count - 1]).collect();
                let to: Vec<usize> = (0..count).map(|number| to[number * to.len() / count]).collect();
                source.set_chain(part, &from);
                target.set_chain(part, &to);
            }
        }
        Self { source, target, ..Self::default() }
    }

    /// Makes the corrections of a bone map. A line with one bone leaves it without a partner.
    pub fn correct(&mut self, lines: &[(Option<usize>, Option<usize>)]) {
        let mut used = BTreeSet::new();
        for &(source, target) in lines {
            let from = source.and_then(|bone| self.source.part_of(bone));
            let to = target.and_then(|bone| self.target.part_of(bone));
            if let Some(target) = target {
                self.others.remove(&target);
            } else {
                self.others.retain(|_, own| Some(*own) != source);
            }
            let (Some(source), Some(target)) = (source, target) else {
                self.unpaired.extend(from.or(to));
                continue;
            };
            let is_new = used.insert(source);
            match (from, to) {
                (Some(part), _) if is_new || from == to => {
                    self.target.assign(part, target);
                    self.unpaired.remove(&part);
                }
                (None, Some(part)) if is_new => {
                    self.source.assign(part, source);
                    self.unpaired.remove(&part);
                }
                _ => {
                    self.unpaired.extend(to);
                    self.others.insert(target, source);
                }
            }
        }
    }

    /// Pairs those of these bones of the source and the target that are no parts, nor lead to the hips.
    pub fn add_namesakes(&mut self, pairs: impl Iterator<Item = (usize, usize)>) {
        let hips = self.target.bone(Part::Hips).unwrap_or(0);
        for (source, target) in pairs {
            if target > hips && self.source.part_of(source).is_none() && self.target.part_of(target).is_none() {
                self.others.insert(target, source);
            }
        }
    }

    /// The source's bone for a part of the target.
    pub fn partner(&self, part: Part) -> Option<usize> {
        if self.unpaired.contains(&part) { None } else { self.source.bone(part) }
    }

    /// The source of each target bone that has one.
    pub fn pairs(&self) -> BTreeMap<usize, usize> {
        let parts = self.target.bones.iter().filter_map(|(part, bone)| Some((*bone, self.partner(*part)?)));
        parts.chain(self.others.clone()).collect()
    }

    /// The same pairs, as bones that are no parts of a humanoid.
    pub fn without_parts(&self) -> Self {
        Self { others: self.pairs(), ..Self::default() }
    }
}
