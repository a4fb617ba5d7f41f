//! Work that would freeze the window runs on the host, and reports by message.

mod export;
mod mends;
mod picture;
mod survey;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use survey::Surveyed;
use web_time::Instant;

use super::canvas::Canvas;
use super::host::{Host, Message, Outbox, Save, yield_to_page};
use crate::app::viewer::{
    ExportSettings, Loaded, MENDS_FILE, Mend, Notice, Pane, Progress, Report, Source, Task, Viewer,
};
use crate::render::{Gpu, GpuModel, Picture};
use picture::Shoot;

/// A task with all that it needs from the viewer, as that was when the user asked.
enum Prepared {
    Export(Box<Source>, ExportSettings),
    ExportFolder(Vec<Source>, export::Folders, ExportSettings),
    Mends(Vec<Source>, PathBuf),
    Picture(Box<Shoot>),
}

#[derive(Default)]
pub(super) struct Jobs {
    /// It waits for its outbox.
    prepared: Option<Prepared>,
    surveyor: survey::Surveyor,
    busy: Option<&'static str>,
}

impl Jobs {
    pub fn new(viewer: &mut Viewer, host: &mut Host) -> Self {
        let given = std::mem::replace(&mut viewer.session.recent, Host::recent());
        for path in &given {
            viewer.session.remember(path.clone());
        }
        if !given.is_empty() {
            remember(viewer);
        }
        mends::restore(viewer);
        host.watch(viewer);
        Self::default()
    }

    /// Starts the next load and the next survey, where none is running.
    pub fn start_next(&mut self, viewer: &mut Viewer, host: &mut Host, canvas: &mut Canvas) {
        mends::store(viewer);
        if let Some(job) = viewer.next_job() {
            // A folder that has come back is watched from before it is read.
            host.watch(viewer);
            canvas.pacer.hold(Instant::now());
            let gpu = canvas.screen.gpu.clone();
            let on_failure = job.on_failure();
            let load = async move || {
                let mut loaded = job.run();
                let uploads = upload(&mut loaded, &gpu);
                Message::Loaded(Box::new(loaded), uploads)
            };
            host.spawn(load, move |error| Message::Loaded(Box::new(on_failure(error)), Vec::new()));
        }
        let is_idle = !viewer.session.loading && viewer.work.is_none();
        if is_idle && viewer.shows(Pane::Browser) && canvas.is_visible() {
            self.surveyor.start_next(viewer, host, canvas);
        }
        let busy = viewer.work.as_ref().map(|work| work.label).or(viewer.session.loading.then_some("Loading"));
        if std::mem::replace(&mut self.busy, busy) != busy {
            host.set_busy(busy);
        }
    }

    pub fn finish_load(&mut self, loaded: Loaded, viewer: &mut Viewer, host: &mut Host) {
        let latest = viewer.session.recent.first().cloned();
        viewer.finish(loaded);
        host.watch(viewer);
        if viewer.session.recent.first() != latest.as_ref() {
            remember(viewer);
        }
    }

    pub fn finish_survey(&mut self, surveyed: Surveyed, viewer: &mut Viewer) {
        self.surveyor.finish(surveyed, &mut viewer.browser);
    }

    /// Drops what was made on a device that has failed.
    pub fn forget_device(&mut self) {
        self.surveyor.forget_device();
    }

    /// Returns what to ask the host for, and a path near which to save it. Its answer goes to `start_task`.
    pub fn prepare(&mut self, task: Task, viewer: &mut Viewer, picture: Picture) -> Option<(Save, Option<PathBuf>)> {
        if must_wait(viewer) {
            return None;
        }
        let mut near = viewer.session.path().map(Path::to_owned);
        let stem = near.as_deref().and_then(Path::file_stem).map_or("xplay".into(), |stem| stem.to_string_lossy());
        let (prepared, save) = match task {
            Task::Export(settings) => {
                let name = viewer.export_name(settings.format);
                (Prepared::Export(Box::new(viewer.source(settings.size)?), settings), Save::File { name })
            }
            Task::ExportFolder(settings) => {
                let folders =
                    export::Folders { opened: viewer.opened_folders.clone(), common: viewer.browser.folder.clone() };
                let root = if let [only] = &folders.opened[..] { only } else { &folders.common };
                let stem = root.file_stem().map_or("models".into(), |stem| stem.to_string_lossy());
                let name = format!("{stem}-{}", settings.format.extension()).into();
                near = Some(root.clone());
                (Prepared::ExportFolder(viewer.sources(settings.size), folders, settings), Save::Folder { name })
            }
            Task::Mends(size) => {
                let folder = viewer.browser.folder.clone();
                near = Some(folder.join(MENDS_FILE));
                (Prepared::Mends(viewer.mended_sources(size), folder), Save::File { name: MENDS_FILE.into() })
            }
            Task::Picture(settings) => {
                let shoot = Shoot::new(viewer, settings, picture);
                let name = format!("{stem}{}", shoot.ending()).into();
                (Prepared::Picture(Box::new(shoot)), Save::File { name })
            }
            Task::Screenshot(settings) => {
                let name = format!("{stem}-screenshot.png").into();
                (Prepared::Picture(Box::new(Shoot::new(viewer, settings, picture))), Save::Screenshot { name })
            }
        };
        self.prepared = Some(prepared);
        Some((save, near))
    }

    pub fn start_task(&mut self, outbox: Option<Outbox>, viewer: &mut Viewer, host: &Host, gpu: &Gpu) {
        let (Some(prepared), Some(outbox)) = (self.prepared.take(), outbox) else { return };
        let label = if matches!(prepared, Prepared::Picture(_)) { "Drawing" } else { "Exporting" };
        let progress = Arc::new(Progress::new(label));
        viewer.work = Some(progress.clone());
        let gpu = gpu.clone();
        let work = async move || {
            let report = match prepared {
                Prepared::Export(source, settings) => export::one(*source, settings, outbox, &progress).await,
                Prepared::ExportFolder(sources, folders, settings) => {
                    export::all(sources, &folders, settings, outbox, &progress).await
                }
                Prepared::Mends(sources, folder) => mends::save(sources, &folder, outbox),
                Prepared::Picture(shoot) => shoot.save(gpu, outbox, &progress).await,
            };
            Message::Finished(match report {
                Ok(report) => report,
                Err(_) if progress.is_cancelled() => Report::new("Cancelled. Nothing was saved."),
                Err(error) => Report::failed(&error),
            })
        };
        host.spawn(work, |error| Message::Finished(Report::failed(&error)));
    }
}

fn must_wait(viewer: &mut Viewer) -> bool {
    if viewer.work.is_some() {
        viewer.notice = Some(Notice::Plain("Wait for the work that is running, or cancel it.".into()));
    }
    viewer.work.is_some()
}

pub(super) fn start_spread(mend: Mend, viewer: &mut Viewer, host: &Host) {
    if must_wait(viewer) {
        return;
    }
    let spreading = viewer.spreading(mend);
    let progress = Arc::new(Progress::new("Mending"));
    viewer.work = Some(progress.clone());
    let work = async move || Message::Finished(spreading.run(&progress, async || yield_to_page().await).await);
    host.spawn(work, |error| Message::Finished(Report::failed(&error)));
}

/// Models are uploaded with their load, since mipmaps take time.
fn upload(loaded: &mut Loaded, gpu: &Gpu) -> Vec<GpuModel> {
    let Ok(playback) = &mut loaded.playback else { return Vec::new() };
    let uploads: Result<Vec<_>, _> =
        playback.player.pose().with_props().map(|pose| GpuModel::new(gpu, pose.model())).collect();
    uploads.unwrap_or_else(|error| {
        loaded.playback = Err(error);
        Vec::new()
    })
}

/// The host may spell the paths in full, which shows what is listed twice.
fn remember(viewer: &mut Viewer) {
    viewer.session.recent = Host::remember(&viewer.session.recent);
}
