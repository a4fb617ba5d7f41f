//! Counts what a JSON text holds, so that a file is refused before its objects are made.

use gltf::json::Material;
use serde_json::Value;

use crate::diagnostic::{Budget, Error, Result, limits};

/// About what the crate takes for a node, an accessor, a primitive or a channel.
const OBJECT_BYTES: usize = 320;
/// A value that is kept as JSON, with its key.
const LOOSE_VALUE_BYTES: usize = size_of::<Value>() + 40;
/// A number or a string in one of the crate's own lists.
const VALUE_BYTES: usize = size_of::<String>();

#[derive(Default)]
pub(super) struct Census {
    objects: usize,
    nodes: usize,
    materials: usize,
    values: usize,
    /// Those that the crate keeps as JSON.
    loose_values: usize,
}

impl Census {
    /// The text need not be valid.
    pub fn of(text: &str) -> Self {
        let mut census = Self::default();
        let mut rest = text.as_bytes();
        let mut depth = 0_usize;
        let mut key: &[u8] = b"";
        let mut top_key: &[u8] = b"";
        let mut loose_from = None;
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            match byte {
                b'"' => (key, rest) = split_string(rest),
                b'{' | b'[' => {
                    depth += 1;
                    if depth == 2 {
                        top_key = key;
                    }
                    if matches!(key, b"min" | b"max" | b"extensions") {
                        loose_from.get_or_insert(depth);
                    }
                    if byte == b'{' {
                        census.add_object(if depth == 3 { top_key } else { b"" });
                    }
                    census.add_value(loose_from.is_some());
                    key = b"";
                }
                b'}' | b']' => {
                    loose_from.take_if(|from| *from == depth);
                    depth = depth.saturating_sub(1);
                }
                b',' => census.add_value(loose_from.is_some()),
                _ => {}
            }
        }
        census
    }

    fn add_object(&mut self, list: &[u8]) {
        self.objects += 1;
        self.nodes += usize::from(list == b"nodes");
        // A key with an escape may spell anything.
        self.materials += usize::from(list == b"materials" || list.contains(&b'\\'));
    }

    fn add_value(&mut self, is_loose: bool) {
        self.values += 1;
        self.loose_values += usize::from(is_loose);
    }

    /// For parsing the text into the crate's types.
    pub fn spend(&self, budget: &Budget) -> Result<()> {
        if self.nodes > limits::FRAMES {
            return Err(Error::limit(limits::FRAMES, "nodes"));
        }
        budget.spend_on_objects(self.objects, OBJECT_BYTES)?;
        budget.spend_on_objects(self.materials, 2 * size_of::<Material>())?;
        budget.spend_on_objects(self.values, VALUE_BYTES)?;
        budget.spend_on_objects(self.loose_values, LOOSE_VALUE_BYTES)
    }

    /// For holding all of it as JSON too.
    pub fn spend_on_tree(&self, budget: &Budget) -> Result<()> {
        budget.spend_on_objects(self.values, LOOSE_VALUE_BYTES)
    }
}

/// The string that `text` is inside of, and what follows its closing quote.
fn split_string(text: &[u8]) -> (&[u8], &[u8]) {
    let mut from = 0;
    while let Some(found) = text.get(from..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        let at = from + found;
        if text[at] == b'"' {
            return (&text[..at], &text[at + 1..]);
        }
        from = at + 2;
    }
    (text, &[])
}
