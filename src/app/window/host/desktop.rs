//! The host on Windows, macOS and Linux.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use web_time::Instant;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::alarm::Alarm;
use super::watch::{Watch, Watched};
use super::{Message, Outbox, Save, dialogs, store_recent, stored_recent};
use crate::app::viewer::{FileUse, Viewer};
use crate::diagnostic::{Error, ErrorKind};
use crate::files;

pub(crate) struct Host {
    proxy: EventLoopProxy<Message>,
    alarm: Alarm,
    watch: Option<Watch>,
    /// On Linux, what was copied lasts as long as this does.
    clipboard: Option<arboard::Clipboard>,
}

impl Host {
    pub const CAN_EXIT: bool = true;

    pub fn new(proxy: EventLoopProxy<Message>) -> Self {
        let waker = proxy.clone();
        Self { proxy, alarm: Alarm::new(move || _ = waker.send_event(Message::Wake)), watch: None, clipboard: None }
    }

    /// Runs `work` on a thread of its own. If it panics, `failed` makes the message.
    pub fn spawn(
        &self,
        work: impl AsyncFnOnce() -> Message + Send + 'static,
        failed: impl FnOnce(Error) -> Message + Send + 'static,
    ) {
        let proxy = self.proxy.clone();
        // A message for a window that has closed goes nowhere.
        std::thread::spawn(move || _ = proxy.send_event(finish(work).unwrap_or_else(failed)));
    }

    /// Answers with `Message::Chosen`.
    pub fn choose(&self, window: &Window, purpose: FileUse, near: Option<&Path>) {
        let chosen = dialogs::choose(window, &purpose, near);
        self.spawn(
            async move || chosen.await.map_or_else(Message::Failed, |paths| Message::Chosen(purpose, paths)),
            Message::Failed,
        );
    }

    /// Answers with `Message::Outbox`.
    pub fn ask_outbox(&self, window: &Window, save: Save, near: Option<&Path>) {
        match &save {
            Save::File { name } => {
                let chosen = dialogs::save_file(window, name, near);
                self.send_outbox(async move { Ok(chosen.await?.map(|path| Outbox::at(save, path))) });
            }
            Save::Folder { .. } => {
                let chosen = dialogs::choose(window, &FileUse::Destination, near);
                self.send_outbox(async move { Ok(chosen.await?.pop().map(|path| Outbox::at(save, path))) });
            }
            Save::Screenshot { .. } => self.send_outbox(async move { Ok(Some(Outbox::at(save, PathBuf::new()))) }),
        }
    }

    fn send_outbox(&self, outbox: impl Future<Output = Result<Option<Outbox>, Error>> + Send + 'static) {
        self.spawn(async move || outbox.await.map_or_else(Message::Failed, Message::Outbox), Message::Failed);
    }

    /// Sends `Message::Changed` for the files that are shown, and no longer for earlier ones.
    pub fn watch(&mut self, viewer: &Viewer) {
        let proxy = self.proxy.clone();
        self.watch = Watch::new(Watched::of(viewer), move || _ = proxy.send_event(Message::Changed));
    }

    pub fn wake_at(&mut self, _: &ActiveEventLoop, when: Option<Instant>) {
        self.alarm.set(when);
    }

    /// Names the work that is running, for a platform on which work stops the window. Here the window shows it.
    pub fn set_busy(&mut self, _: Option<&str>) {}

    pub fn copy(&mut self, text: String) {
        if let Some(clipboard) = self.clipboard() {
            let _ = clipboard.set_text(text);
        }
    }

    pub fn paste(&mut self) -> Option<String> {
        self.clipboard()?.get_text().ok()
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            self.clipboard = arboard::Clipboard::new().ok();
        }
        self.clipboard.as_mut()
    }

    /// The text that `store` was last given under this name, in this run or an earlier one.
    pub fn stored(name: &str) -> Option<String> {
        String::from_utf8(files::disk().read(&own_folder()?.join(name)).ok()?).ok()
    }

    /// Keeps a small text for later runs, and tells whether it could. `name` is that of a file.
    pub fn store(name: &str, text: &str) -> bool {
        let Some(folder) = own_folder() else { return false };
        files::create_folder(&folder).and_then(|()| files::write(&folder.join(name), text.as_bytes())).is_ok()
    }

    /// What was opened in earlier runs, latest first.
    pub fn recent() -> Vec<PathBuf> {
        stored_recent()
    }

    /// Returns the list as it is kept.
    pub fn remember(recent: &[PathBuf]) -> Vec<PathBuf> {
        let whole = recent.iter().filter_map(|path| std::path::absolute(path).ok());
        let mut paths: Vec<PathBuf> = Vec::new();
        for path in whole.filter(|path| path.to_str().is_some()) {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        store_recent(&paths);
        paths
    }

    /// Makes an error of a panic in `work`.
    pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| fault(&*panic))
    }

    /// Fonts for the scripts that the built-in one lacks.
    pub fn add_fonts(context: &egui::Context) {
        context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    }
}

/// Jobs await this between their steps. On a thread there is nobody to make way for.
pub(crate) async fn yield_to_page() {}

fn own_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("xplay"))
}

fn finish<T>(work: impl AsyncFnOnce() -> T) -> Result<T, Error> {
    Host::guard(|| pollster::block_on(work()))
}

fn fault(panic: &dyn Any) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known");
    Error::new(ErrorKind::Malformed, format!("a fault in xplay stopped this work ({cause}); please report it"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn work_that_panics_ends_in_an_error_with_the_cause() {
        let error = super::finish::<()>(async || panic!("vertex {}", 7)).unwrap_err();
        assert!(error.message().contains("(vertex 7)"), "{error}");
        assert_eq!(super::finish(async || 3).unwrap(), 3);
    }
}
