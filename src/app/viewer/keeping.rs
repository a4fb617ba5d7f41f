//! Mends that outlive the viewer: those of earlier runs, and those in a file that the user chooses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notice, Request, Viewer, sentence};
use crate::diagnostic::{Result, counted};
use crate::files::folder_of;
use crate::mends::Mends;

impl Viewer {
    /// Models that have no mends yet get those that `mends` has for them, now and when they are opened.
    pub fn add_earlier_mends(&mut self, mends: Arc<Mends>) {
        if *mends == Mends::default() {
            return;
        }
        self.session.histories.earlier.push(mends);
        self.restore_listed();
        self.show_news();
    }

    pub(super) fn restore_listed(&mut self) {
        for entry in &self.browser.entries {
            self.session.histories.restore(&entry.path);
        }
    }

    fn show_news(&mut self) {
        if let Some(path) = self.session.path()
            && self.session.history().is_some_and(|history| history.is_news)
        {
            self.request(Request::Show(path.to_owned()));
        }
    }

    /// The file's mends take the place of those that the listed models have.
    pub(super) fn load_mends(&mut self, file: &Path) {
        let folder = folder_of(file);
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let bytes = self.session.wanted.loader.files.read(file);
        let mends = match bytes.and_then(|bytes| Mends::from_bytes(&bytes, Some(&folder))) {
            Ok(mends) => mends,
            Err(error) => return self.notice = Some(Notice::Failed(sentence(&error.in_file(file)))),
        };
        let mut mended = Vec::new();
        for (index, entry) in self.browser.entries.iter().enumerate() {
            if self.session.histories.take_from(&mends, &entry.path) {
                self.session.histories.unstored.insert(entry.path.clone());
                mended.push(index);
            }
        }
        self.notice = Some(match mended.len() {
            0 => {
                Notice::Failed("These mends are for other files, or for ones that have since moved or changed.".into())
            }
            count => Notice::Plain(format!("Mended {}", counted(count, "model", "models"))),
        });
        self.browser.forget(mended);
        self.show_news();
    }

    /// Whether there is a change for [`Self::update_mends`].
    pub fn has_unstored_mends(&self) -> bool {
        !self.session.loading && !self.session.histories.unstored.is_empty()
    }

    /// Brings the text that is kept between runs up to date. Another window may have added to it.
    pub fn update_mends(&mut self, stored: Option<&str>) -> Result<String> {
        let changed: Vec<PathBuf> = self.session.histories.unstored.drain().collect();
        let mut mends = stored.map_or(Ok(Mends::default()), |text| Mends::from_bytes(text.as_bytes(), None))?;
        for path in changed {
            let edits = self.session.histories.edits_to_store(&path);
            // A model that can no longer be read keeps what was stored for it.
            _ = mends.set(&*self.session.wanted.loader.files, &path, edits);
        }
        Ok(String::from_utf8_lossy(&mends.to_bytes(None)?).into_owned())
    }
}
