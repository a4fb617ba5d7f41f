//! The wall clock: when to draw, and how much time a frame stands for.

use std::time::Duration;

use web_time::Instant;

/// Wayland says nothing when a window is hidden; it only withholds the next frame. A wait this long is taken as that.
const HIDDEN_AFTER: Duration = Duration::from_millis(500);
const LONGEST_HOLD: Duration = Duration::from_millis(15);
const BETWEEN_PROGRESS: Duration = Duration::from_millis(250);

pub(super) struct Pacer {
    /// The least time between frames, for displays that have no vsync.
    shortest: Duration,
    /// When the latest frame began and ended, if time has been running since.
    running: Option<(Instant, Instant)>,
    began: Instant,
    /// When the next frame is wanted.
    due: Option<Instant>,
    /// No frame is drawn before then.
    held_until: Instant,
    /// The frames that were drawn while time ran, and the time that they took together.
    played: (u32, Duration),
}

impl Pacer {
    pub fn new(refresh_hertz: f64) -> Self {
        let now = Instant::now();
        Self {
            shortest: Duration::from_secs_f64(0.75 / refresh_hertz.max(30.0)),
            running: None,
            began: now,
            due: Some(now),
            held_until: now,
            played: (0, Duration::ZERO),
        }
    }

    /// Starts a frame, and returns the seconds that have been played since the one before.
    pub fn begin(&mut self, now: Instant) -> f64 {
        self.began = now;
        self.due = None;
        match self.running.take() {
            Some((began, ended)) if now - ended < HIDDEN_AFTER => {
                self.played = (self.played.0.saturating_add(1), self.played.1 + (now - began));
                (now - began).as_secs_f64()
            }
            _ => 0.0,
        }
    }

    /// Ends a frame. Time runs on only if something is `moving`.
    pub fn end(&mut self, now: Instant, moving: bool) {
        if moving {
            self.running = Some((self.began, now));
            self.want(now);
        }
    }

    /// Stops the clock until a frame is drawn again.
    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Asks for a frame at `when`, or as soon after as the display can show one.
    pub fn want(&mut self, when: Instant) {
        let when = when.max(self.began + self.shortest);
        self.due = Some(self.due.map_or(when, |due| due.min(when)));
    }

    /// Asks for a frame that only shows how far some work has come. Frames that are slow to draw would hold it up.
    pub fn want_progress(&mut self) {
        self.want(self.began + BETWEEN_PROGRESS);
    }

    /// Keeps the next frame back for a moment, so that a change that is made quickly is already in it.
    pub fn hold(&mut self, now: Instant) {
        if self.held_until <= self.began {
            self.held_until = now + LONGEST_HOLD;
        }
    }

    pub fn release(&mut self, now: Instant) {
        self.held_until = self.held_until.min(now);
    }

    /// Whether to draw now. It is true once for each frame that is wanted.
    pub fn take_due(&mut self, now: Instant) -> bool {
        now >= self.held_until && self.due.take_if(|due| *due <= now).is_some()
    }

    /// The mean time from one frame to the next while something moved.
    pub fn frame_time(&self) -> Option<Duration> {
        self.played.1.checked_div(self.played.0)
    }

    pub fn due(&self) -> Option<Instant> {
        self.due.map(|due| due.max(self.held_until))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_count_but_hidden_time_does_not() {
        let mut pacer = Pacer::new(60.0);
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs_f64(seconds);
        assert_eq!(pacer.begin(at(0.0)), 0.0);
        pacer.end(at(2.0), true);
        assert_eq!(pacer.begin(at(2.25)), 2.25);
        pacer.end(at(2.5), true);
        assert_eq!(pacer.begin(at(60.0)), 0.0, "a withheld frame");
        pacer.end(at(60.0), true);
        pacer.stop();
        assert_eq!(pacer.begin(at(60.25)), 0.0, "a minimized window");
        pacer.end(at(60.5), false);
        assert_eq!(pacer.due(), None, "nothing moves");
        assert_eq!(pacer.frame_time(), Some(Duration::from_millis(2250)));
    }

    #[test]
    fn a_held_frame_comes_with_the_change_or_soon_without_it() {
        let mut pacer = Pacer::new(60.0);
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        pacer.hold(at(100));
        assert!(!pacer.take_due(at(101)));
        pacer.release(at(104));
        pacer.hold(at(104));
        assert!(pacer.take_due(at(104)), "changes that follow each other still get frames");
        pacer.begin(at(105));
        pacer.want(at(200));
        pacer.hold(at(200));
        assert_eq!(pacer.due(), Some(at(215)));
        assert!(!pacer.take_due(at(214)) && pacer.take_due(at(215)));
    }

    #[test]
    fn progress_waits_but_holds_up_no_other_frame() {
        let mut pacer = Pacer::new(60.0);
        let start = Instant::now();
        pacer.begin(start);
        pacer.want_progress();
        assert_eq!(pacer.due(), Some(start + BETWEEN_PROGRESS));
        pacer.want(start + Duration::from_millis(20));
        assert_eq!(pacer.due(), Some(start + Duration::from_millis(20)));
    }
}
