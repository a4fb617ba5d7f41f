//! The objects of a .x file that only its game understands, with their templates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::asset::{Guid, Label, Order, Text};

/// A token inside an object.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Word(Text),
    String(Text),
    Int(i64),
    Float(f64),
    Guid(Guid),
    Open,
    Close,
    /// Punctuation, such as `;`.
    Mark(u8),
}

/// An object with all that is inside its braces. One whose type is empty is a reference.
#[derive(Clone, Debug)]
pub(crate) struct UnknownObject {
    pub kind: Text,
    pub label: Label,
    pub items: Arc<[Item]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UnknownObjects {
    /// Each is an object of the type `template`.
    pub templates: Vec<UnknownObject>,
    pub top_level: Vec<UnknownObject>,
    /// By the object that holds them.
    pub inside: BTreeMap<Order, Vec<UnknownObject>>,
    /// The types of the objects that were not kept.
    pub dropped: BTreeSet<String>,
}

impl UnknownObjects {
    pub fn of(&self, owner: &Label) -> &[UnknownObject] {
        self.inside.get(&owner.order).map_or(&[], Vec::as_slice)
    }

    pub fn objects(&self) -> impl Iterator<Item = &UnknownObject> {
        self.top_level.iter().chain(self.inside.values().flatten())
    }
}
