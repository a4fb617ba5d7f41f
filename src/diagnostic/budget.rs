//! Bounds what a small file can expand to.

use std::cell::Cell;

use crate::diagnostic::{Error, Result};

const FOR_ANY_FILE: usize = if cfg!(fuzzing) { 100_000 } else { 20_000_000 };
const FOR_EACH_BYTE: usize = 16;
const AT_MOST: usize = 1_000_000_000;

/// How many more numbers may be made. A file can use its data any number of times, or state a count with no data.
pub(crate) struct Budget {
    left: Cell<usize>,
}

impl Budget {
    pub fn for_input(bytes: usize) -> Self {
        Self { left: Cell::new(bytes.saturating_mul(FOR_EACH_BYTE).saturating_add(FOR_ANY_FILE).min(AT_MOST)) }
    }

    /// Comes before the memory is asked for.
    pub fn spend(&self, items: usize, numbers_each: usize) -> Result<()> {
        let left = self.left.get().checked_sub(items.saturating_mul(numbers_each));
        self.left.set(left.ok_or_else(|| {
            let what = format!("numbers, and {FOR_EACH_BYTE} more for each byte of input, that a file may expand to");
            Error::limit(FOR_ANY_FILE, &what)
        })?);
        Ok(())
    }
}
