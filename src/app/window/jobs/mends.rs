//! Keeps the mends between runs, and saves them as a file.

use std::path::Path;
use std::sync::Arc;

use crate::app::viewer::{Notice, Report, Source, Viewer};
use crate::app::window::host::{Host, Outbox};
use crate::diagnostic::{Error, Result, counted};
use crate::files;
use crate::mends::Mends;

const STORED: &str = "mends.json";

pub(super) fn restore(viewer: &mut Viewer) {
    if let Some(Ok(mends)) = Host::stored(STORED).map(|text| Mends::from_bytes(text.as_bytes(), None)) {
        viewer.add_earlier_mends(Arc::new(mends));
    }
}

/// A text that cannot be read, such as a later version's, is left alone.
pub(super) fn store(viewer: &mut Viewer) {
    if !viewer.has_unstored_mends() {
        return;
    }
    let cause = match viewer.update_mends(Host::stored(STORED).as_deref()) {
        Ok(text) if Host::store(STORED, &text) => return,
        Ok(_) => format!("xplay's own {STORED} cannot be written"),
        Err(error) => format!("in xplay's own {STORED}, {}", error.message()),
    };
    if !std::mem::replace(&mut viewer.is_forgetful, true) {
        viewer.notice = Some(Notice::Failed(format!("The mends will not be there next time: {cause}")));
    }
}

/// The paths in the file start from its own folder. A download has none, and is meant for `folder_of_models`.
pub(super) fn save(sources: Vec<Source>, folder_of_models: &Path, mut outbox: Outbox) -> Result<Report> {
    let mut mends = Mends::default();
    for source in &sources {
        mends.set(&*source.loader.files, &source.path, source.loader.edits.clone())?;
    }
    let folder = match outbox.folder() {
        Some(folder) => {
            files::create_folder(folder)?;
            folder.canonicalize().map_err(|cause| Error::io("find the folder", folder, &cause))?
        }
        None => folder_of_models.into(),
    };
    let bytes = mends.to_bytes(Some(&folder))?;
    let inputs: Vec<_> = sources.iter().map(|source| source.path.clone()).collect();
    outbox.put(&[(outbox.name().to_owned(), bytes)], &inputs)?;
    let headline = format!("Saved the mends of {} as {}", counted(sources.len(), "model", "models"), outbox.finish()?);
    let saved = sources.into_iter().map(|source| (source.path, source.mends)).collect();
    Ok(Report { saved, ..Report::new(headline) })
}
