//! What to do when drawing fails: try again on a new device, then without the model, and only then give up.

use std::time::Duration;

use web_time::Instant;

use crate::app::viewer::{Notice, Viewer};
use crate::diagnostic::{Error, Result};

/// Failures further apart than this have nothing to do with each other.
const UNRELATED: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Recovery {
    /// The time of the latest failure, and the generation of the playback that was being drawn.
    latest: Option<(Instant, u64)>,
}

impl Recovery {
    pub fn has_happened(&self) -> bool {
        self.latest.is_some()
    }

    /// Returns the error if another try is of no use.
    pub fn after(&mut self, error: Error, viewer: &mut Viewer, now: Instant) -> Result<()> {
        let earlier = self.latest.replace((now, viewer.generation));
        if !earlier.is_some_and(|(then, generation)| now - then < UNRELATED && generation == viewer.generation) {
            viewer.notice = Some(Notice::Failed(format!("The graphics were restarted, because {error}")));
            return Ok(());
        }
        if viewer.give_up_on_playback(error.clone()) { Ok(()) } else { Err(error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::viewer::Key;
    use crate::app::viewer::tests::opened;

    #[test]
    fn a_failed_device_costs_first_nothing_then_the_model_and_last_the_window() {
        let (mut viewer, _folder) = opened();
        let mut recovery = Recovery::default();
        let start = Instant::now();
        let mut fail = |viewer: &mut Viewer, seconds| {
            recovery.after(Error::argument("lost"), viewer, start + Duration::from_secs(seconds)).is_ok()
        };
        assert!(fail(&mut viewer, 0) && fail(&mut viewer, 100));
        assert_eq!(viewer.title(), "m2.x: Slide - xplay");
        assert!(fail(&mut viewer, 101) && viewer.is_broken());
        viewer.press(&[Key::Left]);
        assert_eq!(viewer.title(), "m1.x: Slide - xplay");
        assert_eq!([102, 103, 104, 105].map(|seconds| fail(&mut viewer, seconds)), [true, true, true, false]);
    }
}
