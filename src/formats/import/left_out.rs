//! Names what a .x model cannot hold.

use std::collections::BTreeSet;

use crate::diagnostic::{WarningCode, Warnings};

#[derive(Default)]
pub(crate) struct LeftOut {
    kinds: BTreeSet<String>,
}

impl LeftOut {
    pub fn add_if(&mut self, present: bool, kind: &str) {
        if present && !self.kinds.contains(kind) {
            self.kinds.insert(kind.to_owned());
        }
    }

    pub fn warn(self, warnings: &mut Warnings) {
        warnings.add(WarningCode::NotImported, None, self.kinds.len(), || {
            format!("left out, as a .x model cannot hold them: {}", Vec::from_iter(self.kinds).join(", "))
        });
    }
}
