//! Where there is one thread, as on the page, long work must let the rest of the program have a turn.
//!
//! Work offers one between its steps. It must then hold no lock and be filling no `OnceLock` that others can reach.

use std::sync::OnceLock;

/// It is told how many bytes of a file are done with, and how many there are, where that is known.
pub(crate) type Taker = fn(Option<[usize; 2]>);

static TAKER: OnceLock<Taker> = OnceLock::new();

#[cfg(target_family = "wasm")]
pub(crate) fn offer_to(taker: Taker) {
    let _ = TAKER.set(taker);
}

#[inline]
pub(crate) fn offer() {
    offer_with(None);
}

#[inline]
pub(crate) fn offer_within_file(done: usize, size: usize) {
    offer_with(Some([done, size]));
}

#[inline]
fn offer_with(progress: Option<[usize; 2]>) {
    if cfg!(target_family = "wasm")
        && let Some(taker) = TAKER.get()
    {
        taker(progress);
    }
}
