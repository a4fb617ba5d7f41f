//! The host in a browser. There is one thread, on which work takes turns with the page.

use std::path::{Path, PathBuf};

use wasm_bindgen_futures::spawn_local;
use web_time::Instant;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::Window;

use super::{Outbox, fonts, jobs, page, places};
use crate::app::viewer::{FileUse, Viewer};
use crate::app::window::host::{Message, Save, store_recent, stored_recent};
use crate::diagnostic::Error;
use crate::load::Loader;

pub(in crate::app::window) struct Host {
    proxy: EventLoopProxy<Message>,
}

impl Host {
    pub const CAN_EXIT: bool = false;

    pub fn new(proxy: EventLoopProxy<Message>) -> Self {
        let courier = proxy.clone();
        spawn_local(async move {
            loop {
                let paths = places::keep(page::next_delivery().await).await;
                if courier.send_event(Message::Dropped(paths)).is_err() {
                    return;
                }
            }
        });
        Self { proxy }
    }

    /// A panic cannot be caught here: the page reports it, and offers to start again.
    pub fn spawn(&self, work: impl AsyncFnOnce() -> Message + 'static, _failed: impl FnOnce(Error) -> Message) {
        let proxy = self.proxy.clone();
        jobs::spawn(async move {
            page::painted().await;
            let message = work().await;
            if let Message::Loaded(loaded, _) = &message {
                page::announce(&loaded.playback.as_ref().err().map(Error::to_string).unwrap_or_default());
            }
            // The window may handle it at once, and its code must not be paused.
            spawn_local(async move { _ = proxy.send_event(message) });
        });
    }

    /// Answers with `Message::Chosen`.
    pub fn choose(&self, _: &Window, purpose: FileUse, _near: Option<&Path>) {
        let proxy = self.proxy.clone();
        spawn_local(async move {
            let paths = places::keep(page::choose(purpose.is_folder(), purpose == FileUse::Open).await).await;
            let _ = proxy.send_event(Message::Chosen(purpose, paths));
        });
    }

    /// Answers with `Message::Outbox`. Where a download goes is the browser's business.
    pub fn ask_outbox(&self, _: &Window, save: Save, _near: Option<&Path>) {
        let _ = self.proxy.send_event(Message::Outbox(Some(Outbox::new(save))));
    }

    /// The page holds copies, which never change. A load may have added a mend, also in a tab that draws no frames.
    pub fn watch(&mut self, viewer: &Viewer) {
        super::follow_mends(viewer);
    }

    pub fn wake_at(&mut self, event_loop: &ActiveEventLoop, when: Option<Instant>) {
        event_loop.set_control_flow(when.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    pub fn set_busy(&mut self, label: Option<&str>) {
        page::set_busy(label);
    }

    pub fn stopped(&self, error: &Error) {
        page::stopped(&error.to_string());
    }

    pub fn copy(&mut self, text: String) {
        page::copy(&text);
    }

    pub fn paste(&mut self) -> Option<String> {
        page::pasted()
    }

    /// The text that `store` was last given under this name, also before a reload.
    pub fn stored(name: &str) -> Option<String> {
        page::stored(name)
    }

    /// Keeps a small text in the browser, and tells whether it could.
    pub fn store(name: &str, text: &str) -> bool {
        page::store(name, text)
    }

    /// Of what was opened before a reload, what the browser has kept.
    pub fn recent() -> Vec<PathBuf> {
        let files = Loader::new().files(&places::files()).files;
        let mut recent = stored_recent();
        recent.retain(|path| files.kind(path).is_some());
        recent
    }

    pub fn remember(recent: &[PathBuf]) -> Vec<PathBuf> {
        store_recent(recent);
        recent.to_vec()
    }

    pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
        Ok(work())
    }

    pub fn add_fonts(context: &egui::Context) {
        fonts::add_on_demand(context);
    }
}

/// Jobs await this between their steps.
pub(crate) async fn yield_to_page() {
    page::yield_to_page().await;
}
