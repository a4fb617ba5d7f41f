//! The files that the user has given to the page. `web/page/places.js` gives each delivery a top folder of its own.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

use wasm_bindgen::{JsCast, JsValue};

use super::page::{self, DeliveredFile, Delivery};
use crate::files::MemoryFiles;

/// Twice what the page takes at once. Past it, the oldest deliveries are forgotten.
const MOST_BYTES: usize = 512 << 20;
/// How many files are copied before the page has its turn.
const FILES_AT_ONCE: usize = 500;

#[derive(PartialEq)]
struct Arrival {
    paths: Vec<String>,
    bytes: usize,
}

thread_local! {
    static FILES: MemoryFiles = MemoryFiles::of_separate_trees();
    /// Oldest first.
    static ARRIVALS: RefCell<VecDeque<Arrival>> = RefCell::default();
}

pub(super) fn files() -> MemoryFiles {
    FILES.with(MemoryFiles::clone)
}

/// Keeps the files of a `Delivery`, and returns its roots.
pub(super) async fn keep(delivery: JsValue) -> Vec<PathBuf> {
    let delivery: Delivery = delivery.unchecked_into();
    let files = files();
    let mut arrival = Arrival { paths: Vec::new(), bytes: 0 };
    for file in delivery.files() {
        let file: DeliveredFile = file.unchecked_into();
        let bytes = file.bytes().to_vec();
        arrival.bytes += bytes.len();
        arrival.paths.push(file.path());
        files.insert(file.path(), bytes);
        if arrival.paths.len().is_multiple_of(FILES_AT_ONCE) {
            page::yield_to_page().await;
        }
    }
    ARRIVALS.with_borrow_mut(|arrivals| {
        arrivals.retain(|earlier| *earlier != arrival);
        arrivals.push_back(arrival);
        forget_oldest(arrivals, &files);
    });
    delivery.roots().into_iter().map(PathBuf::from).collect()
}

fn forget_oldest(arrivals: &mut VecDeque<Arrival>, files: &MemoryFiles) {
    while arrivals.iter().map(|arrival| arrival.bytes).sum::<usize>() > MOST_BYTES
        && let Some(oldest) = arrivals.pop_front()
    {
        // What was kept over a reload may have been given again since.
        let later: HashSet<&String> = arrivals.iter().flat_map(|arrival| &arrival.paths).collect();
        for path in oldest.paths.iter().filter(|path| !later.contains(path)) {
            files.remove(path);
        }
    }
}
