//! A timer on a thread. While a title bar is held, Windows runs a loop of its own, in which winit's timer stands
//! still but messages still arrive.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use web_time::Instant;

pub(super) struct Alarm(Sender<Option<Instant>>);

impl Alarm {
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        let (sender, times) = channel();
        std::thread::spawn(move || {
            let mut due: Option<Instant> = None;
            loop {
                let wait = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
                match times.recv_timeout(wait) {
                    Ok(when) => due = when,
                    Err(RecvTimeoutError::Timeout) => {
                        due = None;
                        ring();
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    /// Replaces any earlier time.
    pub fn set(&self, when: Option<Instant>) {
        let _ = self.0.send(when);
    }
}
