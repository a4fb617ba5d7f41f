//! The files that the user has given to the page. They share one folder, so a texture may come after its model.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;

use wasm_bindgen::{JsCast, JsValue};

use super::page::{DeliveredFile, Delivery};
use crate::files::MemoryFiles;

/// Twice what the page takes at once. Past it, the oldest files are forgotten.
const MOST_BYTES: usize = 512 << 20;

#[derive(Default)]
struct Shelf {
    files: MemoryFiles,
    /// Paths and sizes, oldest first.
    arrivals: VecDeque<(String, usize)>,
}

thread_local! {
    static SHELF: RefCell<Shelf> = RefCell::default();
}

pub(super) fn files() -> MemoryFiles {
    SHELF.with_borrow(|shelf| shelf.files.clone())
}

/// Keeps the files of a `Delivery`, and returns its roots.
pub(super) fn keep(delivery: JsValue) -> Vec<PathBuf> {
    let delivery: Delivery = delivery.unchecked_into();
    SHELF.with_borrow_mut(|shelf| {
        for file in delivery.files() {
            let file: DeliveredFile = file.unchecked_into();
            let bytes = file.bytes().to_vec();
            shelf.arrivals.push_back((file.path(), bytes.len()));
            shelf.files.insert(file.path(), bytes);
        }
        shelf.forget_oldest();
    });
    delivery.roots().into_iter().map(PathBuf::from).collect()
}

impl Shelf {
    fn forget_oldest(&mut self) {
        let mut seen = std::collections::HashSet::new();
        let mut total = 0;
        for (path, size) in std::mem::take(&mut self.arrivals).into_iter().rev() {
            if !seen.insert(path.clone()) {
                continue;
            }
            total += size;
            if total > MOST_BYTES {
                self.files.remove(&path);
            } else {
                self.arrivals.push_front((path, size));
            }
        }
    }
}
