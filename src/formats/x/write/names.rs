//! Makes names and strings safe to write, and the names that references use unique.

use std::collections::{HashMap, HashSet};

use crate::asset::repair::Repaired;
use crate::diagnostic::{WarningCode, Warnings, quoted};
use crate::files::CodePage;

pub(super) struct Speller<'a> {
    pub page: CodePage,
    /// Binary tokens have a length, so they can hold any byte.
    pub binary: bool,
    pub losses: &'a mut Warnings,
}

impl Speller<'_> {
    /// The text grammar has no escapes, so a byte that would end a name becomes `_`.
    pub fn name(&mut self, name: &[u8]) -> Vec<u8> {
        self.replacing(name, |byte| byte <= b' ' || b"{}<>[]()\";,#/\x7f".contains(&byte))
    }

    pub fn string(&mut self, text: &[u8]) -> Vec<u8> {
        self.replacing(text, |byte| byte < b' ' || byte == b'"')
    }

    fn replacing(&mut self, text: &[u8], breaks: impl Fn(u8) -> bool) -> Vec<u8> {
        let (mut safe, mut after_lead) = (text.to_vec(), false);
        for byte in safe.iter_mut().filter(|_| !self.binary) {
            if breaks(*byte) && !(after_lead && *byte >= b'@') {
                *byte = b'_';
            }
            after_lead = !after_lead && self.page.is_shift_jis() && matches!(*byte, 0x81..=0x9f | 0xe0..=0xfc);
        }
        self.renamed(text, &safe, "cannot be written as text");
        safe
    }

    /// Text that did not come from this file, in the file's code page.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        self.page.encode(text).unwrap_or_else(|| {
            let each = |letter: char| self.page.encode(letter.encode_utf8(&mut [0; 4])).unwrap_or_else(|| b"_".into());
            let bytes: Vec<u8> = text.chars().flat_map(each).collect();
            self.losses.add(WarningCode::Renamed, None, 1, || {
                format!(
                    "{} has letters that {} lacks; written as {}",
                    quoted(text),
                    self.page.name(),
                    quoted(&self.page.decode(&bytes))
                )
            });
            bytes
        })
    }

    fn renamed(&mut self, old: &[u8], new: &[u8], cause: &str) {
        self.losses.add(WarningCode::Renamed, None, usize::from(old != new && !old.is_empty()), || {
            format!("{} {cause}; written as {}", quoted(&self.page.decode(old)), quoted(&self.page.decode(new)))
        });
    }

    /// A name for each node. A node that a bone or track refers to has a name that no other has.
    pub fn node_names(&mut self, repaired: &Repaired) -> Vec<Vec<u8>> {
        let Repaired { document, nodes, placements, sets, .. } = repaired;
        let animated: HashSet<_> = sets.iter().flat_map(|set| &set.tracks).map(|track| track.frame).collect();
        let mut bound: Vec<bool> = nodes.iter().map(|node| animated.contains(&node.source)).collect();
        for placement in placements {
            let holder = placement
                .node
                .filter(|_| super::mesh::unweighted(&document.meshes[placement.mesh.index()]).next().is_some());
            placement.bones.iter().chain(&holder).for_each(|node| bound[node.index()] = true);
        }
        let mut names: Vec<Vec<u8>> =
            nodes.iter().map(|node| self.name(&document.frames[node.source.index()].label.name)).collect();
        let mut taken: HashSet<Vec<u8>> = names.iter().cloned().collect();
        // For each name that is referred to: the node that keeps it, and the latest number given to another.
        let mut owners: HashMap<Vec<u8>, (usize, usize)> = HashMap::new();
        for (index, name) in names.iter().enumerate().filter(|&(index, _)| bound[index]) {
            owners.entry(name.clone()).or_insert((index, 1));
        }
        for (index, name) in names.iter_mut().enumerate() {
            let Some((owner, number)) = owners.get_mut(name) else { continue };
            if if name.is_empty() { bound[index] } else { *owner != index } {
                let stem: &[u8] = if name.is_empty() { b"Frame" } else { name };
                let unique = loop {
                    *number += 1;
                    let candidate = [stem, format!("_{number}").as_bytes()].concat();
                    if taken.insert(candidate.clone()) {
                        break candidate;
                    }
                };
                self.renamed(name, &unique, "names several frames");
                *name = unique;
            }
        }
        names
    }
}
