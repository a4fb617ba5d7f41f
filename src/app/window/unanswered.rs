//! What a file dialog was asked, so that a typed path can answer it where the desktop has none.

use std::path::PathBuf;

use super::host::Save;
use crate::app::viewer::FileUse;
#[cfg(not(target_family = "wasm"))]
use {
    super::host::{Message, Outbox},
    crate::app::viewer::{PathQuestion, PathUse},
    crate::files::folder_of,
    std::path::Path,
};

pub(super) enum Unanswered {
    Choice(FileUse),
    /// With a path near which to save.
    Save(Save, Option<PathBuf>),
}

#[cfg(not(target_family = "wasm"))]
impl Unanswered {
    pub fn question(&self) -> PathQuestion {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default().to_string_lossy().into_owned();
        let (title, usage, text) = match self {
            Self::Choice(purpose) if purpose.is_folder() => (purpose.title(), PathUse::Folder, String::new()),
            Self::Choice(purpose) => (purpose.title(), PathUse::Read, String::new()),
            Self::Save(save, near) => {
                // It may lie in a zip.
                let mut above = near.as_deref().map_or(Path::new("."), folder_of).ancestors();
                let folder = above.find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
                match save {
                    Save::File { name } => ("Save as", PathUse::Write, whole(&folder.join(name))),
                    _ => (FileUse::Destination.title(), PathUse::Folder, whole(folder)),
                }
            }
        };
        PathQuestion { title, usage, text }
    }

    pub fn answer(self, typed: PathBuf) -> Message {
        match self {
            Self::Choice(purpose) => Message::Chosen(purpose, vec![typed]),
            Self::Save(save, _) => Message::Outbox(Some(Outbox::at(save, typed))),
        }
    }
}
