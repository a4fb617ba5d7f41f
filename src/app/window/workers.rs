//! Work that would freeze the window runs on other threads, which report by message.

use std::path::{Path, PathBuf};

use winit::event_loop::EventLoopProxy;

use crate::app::viewer::{Files, Loaded};
use crate::diagnostic::Result;
use crate::files::unused_png;
use crate::images;
use crate::render::{Gpu, GpuModel};
use crate::scene::Image;

pub(super) enum Message {
    Loaded(Box<Loaded>, Vec<GpuModel>),
    Changed(Vec<PathBuf>),
    /// The open dialog has closed.
    Chosen(Option<PathBuf>),
    /// Something to tell the user.
    Notice(String),
}

/// A message for a window that has closed goes nowhere.
fn spawn(proxy: &EventLoopProxy<Message>, work: impl FnOnce() -> Message + Send + 'static) {
    let proxy = proxy.clone();
    std::thread::spawn(move || _ = proxy.send_event(work()));
}

/// Starts the next load, if one is waiting. It uploads the model too, since mipmaps take time.
pub(super) fn load(files: &mut Files, gpu: &Gpu, proxy: &EventLoopProxy<Message>) {
    let Some(job) = files.next_job() else { return };
    let gpu = gpu.clone();
    spawn(proxy, move || {
        let mut loaded = job.run();
        let poses = loaded.playback.iter_mut().flat_map(|playback| playback.player.pose().with_props());
        let uploads =
            poses.map(|pose| GpuModel::new(&gpu, pose.model())).collect::<Result<_>>().unwrap_or_else(|error| {
                loaded.playback = Err(error);
                Vec::new()
            });
        Message::Loaded(Box::new(loaded), uploads)
    });
}

pub(super) fn choose_file(near: Option<&Path>, proxy: &EventLoopProxy<Message>) {
    let all: Vec<String> =
        ["x"].iter().chain(images::EXTENSIONS).flat_map(|end| [end.to_string(), end.to_uppercase()]).collect();
    let mut dialog = rfd::AsyncFileDialog::new().set_title("Open a model, clips or a texture");
    dialog = dialog
        .add_filter("DirectX models", &all[..2])
        .add_filter("Textures", &all[2..])
        .add_filter("All files", &["*"]);
    if let Some(folder) = near.and_then(|path| std::path::absolute(crate::files::folder_of(path)).ok()) {
        dialog = dialog.set_directory(folder);
    }
    let chosen = dialog.pick_file();
    spawn(proxy, move || {
        let opened = std::time::Instant::now();
        match pollster::block_on(chosen) {
            // Nobody cancels this quickly: the desktop has no dialog to offer.
            None if opened.elapsed().as_millis() < 250 => Message::Notice(
                "There is no file dialog here. Install xdg-desktop-portal or zenity, or drop a file on the window."
                    .into(),
            ),
            file => Message::Chosen(file.map(|file| file.path().to_owned())),
        }
    });
}

/// Saves into the current folder, under a name that no file has, and says where.
pub(super) fn save_screenshot(image: Result<Image>, subject: Option<&Path>) -> String {
    let stem = subject.and_then(Path::file_stem).map_or("xplay".into(), |stem| stem.to_string_lossy());
    let path = unused_png(Path::new(""), &format!("{stem}-screenshot"));
    match image.and_then(|image| image.save_png(&path)) {
        Ok(()) => format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display()),
        Err(error) => error.to_string(),
    }
}
