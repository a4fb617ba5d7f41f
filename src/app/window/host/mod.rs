//! What the viewer needs from an operating system or a browser: background work, dialogs, a place for exports, file
//! watching, a timer, stored texts and fonts. Each platform gives the same `Host`, `Outbox` and `yield_to_page`.

#[cfg(not(target_family = "wasm"))]
mod alarm;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod dialogs;
#[cfg(not(target_family = "wasm"))]
mod outbox;
#[cfg(not(target_family = "wasm"))]
mod watch;

use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
pub(super) use {
    desktop::{Host, yield_to_page},
    outbox::Outbox,
};

use super::jobs::Surveyed;
#[cfg(target_family = "wasm")]
pub(super) use super::web::{Host, Outbox, yield_to_page};
use crate::app::viewer::{FileUse, Loaded, Report};
use crate::render::GpuModel;

/// What reaches the window from outside its own events.
pub(super) enum Message {
    /// The time given to `Host::wake_at` has come.
    #[cfg(not(target_family = "wasm"))]
    Wake,
    /// A watched file was saved.
    #[cfg(not(target_family = "wasm"))]
    Changed,
    /// Files that arrived together, and that the loader can read.
    Dropped(Vec<PathBuf>),
    /// A dialog has closed; with no paths if it was cancelled.
    Chosen(FileUse, Vec<PathBuf>),
    /// `None` if the dialog was cancelled.
    Outbox(Option<Outbox>),
    /// A dialog could not be shown.
    #[cfg(not(target_family = "wasm"))]
    Failed(crate::diagnostic::Error),
    Loaded(Box<Loaded>, Vec<GpuModel>),
    Surveyed(Box<Surveyed>),
    /// A task has ended.
    Finished(Report),
}

/// What is about to be saved. The names are suggestions.
#[derive(Clone)]
pub(super) enum Save {
    /// One file, perhaps with others beside it.
    File { name: PathBuf },
    /// A new folder of files.
    Folder { name: PathBuf },
    /// One file, without a question.
    Screenshot { name: PathBuf },
}

const RECENT: &str = "recent.json";

pub(super) fn stored_recent() -> Vec<PathBuf> {
    Host::stored(RECENT).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// The list is a convenience, so a failure to keep it goes unsaid.
pub(super) fn store_recent(recent: &[PathBuf]) {
    if let Ok(text) = serde_json::to_string_pretty(recent) {
        Host::store(RECENT, &text);
    }
}
