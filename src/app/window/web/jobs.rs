//! Runs jobs so that they can stop in the middle of a step. `web/page/turns.js` is the other half.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Wake, Waker};

use wasm_bindgen::prelude::*;

use super::page;

/// For a smaller file a bar would only flicker.
const LEAST_BYTES_FOR_A_BAR: usize = 4 << 20;

type Job = Pin<Box<dyn Future<Output = ()>>>;

thread_local! {
    static WAITING: RefCell<HashMap<u32, Job>> = RefCell::default();
    static LATEST_NUMBER: Cell<u32> = const { Cell::new(0) };
    /// Whether the code that runs now is a job's.
    static IS_IN_JOB: Cell<bool> = const { Cell::new(false) };
    static PAUSE: Cell<fn()> = const { Cell::new(|| {}) };
}

struct JobNumber(u32);

impl Wake for JobNumber {
    fn wake(self: Arc<Self>) {
        page::queue_step(self.0);
    }
}

/// `pause` returns once the page has had its turn.
pub(super) fn pause_with(pause: fn()) {
    PAUSE.set(pause);
    crate::turns::offer_to(take_turn);
}

pub(super) fn spawn(job: impl Future<Output = ()> + 'static) {
    let number = LATEST_NUMBER.get().wrapping_add(1);
    LATEST_NUMBER.set(number);
    WAITING.with_borrow_mut(|jobs| jobs.insert(number, Box::pin(job)));
    page::queue_step(number);
}

/// Runs a job until it next waits. The page never begins a step before the last has ended.
#[wasm_bindgen]
pub fn take_step(number: u32) {
    let Some(mut job) = WAITING.with_borrow_mut(|jobs| jobs.remove(&number)) else { return };
    IS_IN_JOB.set(true);
    let outcome = job.as_mut().poll(&mut Context::from_waker(&Waker::from(Arc::new(JobNumber(number)))));
    IS_IN_JOB.set(false);
    if outcome.is_pending() {
        WAITING.with_borrow_mut(|jobs| jobs.insert(number, job));
    }
}

fn take_turn(progress: Option<[usize; 2]>) {
    if !IS_IN_JOB.get() || !page::is_turn_over() {
        return;
    }
    let shown = progress.filter(|&[_, size]| size >= LEAST_BYTES_FOR_A_BAR);
    page::set_progress(shown.map(|[done, size]| done as f64 / size as f64));
    IS_IN_JOB.set(false);
    PAUSE.get()();
    IS_IN_JOB.set(true);
}
