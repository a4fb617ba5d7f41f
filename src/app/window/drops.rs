//! Gathers the files of one drop, which the window is told of one by one.

use std::path::PathBuf;
use std::time::Duration;

use web_time::Instant;

/// A drop is whole once no file has come for this long.
const GAP: Duration = Duration::from_millis(80);

#[derive(Default)]
pub(super) struct Drops {
    paths: Vec<PathBuf>,
    pub due: Option<Instant>,
}

impl Drops {
    pub fn add(&mut self, path: PathBuf, now: Instant) {
        self.paths.push(path);
        self.due = Some(now + GAP);
    }

    pub fn take_whole(&mut self, now: Instant) -> Option<Vec<PathBuf>> {
        self.due.take_if(|due| *due <= now).map(|_| std::mem::take(&mut self.paths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_come_together_are_one_drop() {
        let start = Instant::now();
        let mut drops = Drops::default();
        drops.add("a.x".into(), start);
        assert_eq!(drops.take_whole(start + GAP / 2), None);
        drops.add("a.png".into(), start + GAP / 2);
        assert_eq!(drops.take_whole(start + GAP), None);
        assert_eq!(drops.take_whole(start + 2 * GAP), Some(vec!["a.x".into(), "a.png".into()]));
        assert_eq!(drops.take_whole(start + 9 * GAP), None);
    }
}
