//! The desktop's file dialogs. They belong to the window, so that they stay in front of it.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::Duration;

use rfd::{AsyncFileDialog, FileHandle};
use web_time::Instant;
use winit::window::Window;

use crate::app::viewer::FileUse;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::folder_of;

/// Nobody cancels sooner than this: the desktop had no dialog to offer.
const TOO_SOON: Duration = Duration::from_millis(250);

type Answer = Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>>;

pub(super) fn choose(
    window: &Window,
    purpose: &FileUse,
    near: Option<&Path>,
) -> impl Future<Output = Result<Vec<PathBuf>>> + Send + use<> {
    let mut dialog = dialog(window, near).set_title(purpose.title());
    if purpose.is_folder() {
        return paths(one(dialog.pick_folder()));
    }
    let extensions: Vec<String> =
        purpose.extensions().iter().flat_map(|end| [end.to_string(), end.to_uppercase()]).collect();
    dialog = dialog.add_filter("Files that xplay reads", &extensions).add_filter("All files", &["*"]);
    paths(if *purpose == FileUse::Open { Box::pin(dialog.pick_files()) } else { one(dialog.pick_file()) })
}

pub(super) fn save_file(
    window: &Window,
    name: &Path,
    near: Option<&Path>,
) -> impl Future<Output = Result<Option<PathBuf>>> + Send + use<> {
    let extension = name.extension().unwrap_or_default().to_string_lossy();
    let dialog = dialog(window, near).set_title("Save as").set_file_name(name.to_string_lossy());
    let chosen = paths(one(dialog.add_filter(format!(".{extension} files"), &[&extension]).save_file()));
    async { Ok(chosen.await?.pop()) }
}

/// `near` may lie in a zip, or in a folder that has gone.
fn dialog(window: &Window, near: Option<&Path>) -> AsyncFileDialog {
    let dialog = AsyncFileDialog::new().set_parent(window);
    let start = near.and_then(|path| std::path::absolute(folder_of(path)).ok()).unwrap_or_default();
    match start.ancestors().find(|folder| folder.is_dir()) {
        Some(folder) => dialog.set_directory(folder),
        None => dialog,
    }
}

fn one(chosen: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Answer {
    Box::pin(async { chosen.await.map(|file| vec![file]) })
}

async fn paths(answer: Answer) -> Result<Vec<PathBuf>> {
    let opened = Instant::now();
    match answer.await {
        None if cfg!(target_os = "linux") && opened.elapsed() < TOO_SOON => {
            let advice = "there is no file dialog here; install xdg-desktop-portal or zenity";
            Err(Error::new(ErrorKind::Io, advice))
        }
        files => Ok(files.iter().flatten().map(|file| file.path().to_owned()).collect()),
    }
}
