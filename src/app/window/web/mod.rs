//! The viewer in a browser's canvas. The rest of the page is in `web/page`.

mod fonts;
mod host;
mod jobs;
mod outbox;
mod page;
mod places;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use winit::event::{DeviceId, Touch, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

pub(super) use host::{Host, yield_to_page};
pub(super) use outbox::Outbox;

use super::app::App;
use super::screen::Connection;
use crate::app::playback::{PlaybackOptions, Subject};
use crate::app::viewer::{Listing, Viewer};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::load::Loader;
use crate::render::Gpu;

thread_local! {
    /// Made before the event loop starts, since a browser gives a device only to code that can wait.
    static CONNECTION: RefCell<Option<Connection>> = const { RefCell::new(None) };
    static WINDOW: OnceCell<Arc<Window>> = const { OnceCell::new() };
}

/// The whole program of the page. It is not part of the library's interface.
pub fn run(pause: fn()) {
    jobs::pause_with(pause);
    std::panic::set_hook(Box::new(|panic| page::stopped(&format!("a fault in xplay ({panic}); please report it"))));
    let to_console = |_: &mut _, record: &log::Record<'_>| {
        page::log(&format!("[{} {}] {}", record.level(), record.target(), record.args()));
        Ok(())
    };
    env_logger::Builder::new().parse_filters(&page::log_filter()).format(to_console).init();
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = start().await {
            page::stopped(&error.to_string());
        }
    });
}

async fn start() -> Result<()> {
    let (gpu, instance, surface) = Gpu::on_canvas(page::canvas(), page::allows_webgpu()).await?;
    let backend = if gpu.adapter.get_info().backend == wgpu::Backend::Gl { "WebGL 2" } else { "WebGPU" };
    CONNECTION.set(Some((gpu, instance, Some(surface))));

    places::keep(page::kept_files().await).await;
    let mut options = PlaybackOptions::new(Subject::Demo(None));
    options.loader = Loader::new().files(&places::files());
    let demo = options.open();
    let viewer = Viewer::new(options, Listing::default(), demo);
    let picture = viewer.default_picture();
    let event_loop = EventLoop::with_user_event().build().map_err(no_canvas)?;
    let app = App::new(viewer, picture, false, event_loop.create_proxy());
    event_loop.spawn_app(app);
    page::started(backend);
    Ok(())
}

fn no_canvas(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Graphics, format!("cannot draw on this page: {cause}"))
}

/// The page's style sheet decides the size.
pub(super) fn create_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Arc<Window>> {
    let attributes = Window::default_attributes().with_title(attributes.title).with_canvas(Some(page::canvas()));
    let window = Arc::new(event_loop.create_window(attributes).map_err(no_canvas)?);
    Ok(WINDOW.with(|own| own.get_or_init(|| window).clone()))
}

pub(super) fn connect(_: &ActiveEventLoop, _: &Arc<Window>) -> Result<Connection> {
    CONNECTION.take().ok_or_else(|| no_canvas("the browser's graphics device failed"))
}

/// winit gives each finger a device of its own, and egui pinches only with the fingers of one.
pub(super) fn on_one_touch_screen(event: WindowEvent) -> WindowEvent {
    match event {
        WindowEvent::Touch(touch) => WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), ..touch }),
        other => other,
    }
}

/// Tells the page what it must know of a frame, in order to share the keyboard and to ask before a reload.
pub(super) fn follow_frame(viewer: &Viewer, output: &egui::FullOutput) {
    let caret = output.platform_output.ime.map(|field| field.cursor_rect.min * output.pixels_per_point);
    page::set_caret(caret.map(|caret| vec![caret.x, caret.y]));
    page::set_dialog_open(viewer.dialog.is_some());
    follow_mends(viewer);
}

fn follow_mends(viewer: &Viewer) {
    page::set_unsaved(!viewer.session.unsaved().is_empty());
}

/// What an input method has typed since the last call.
pub(super) fn typed() -> Vec<egui::Event> {
    let event = |typed: page::Typed| match typed.is_final() {
        true => egui::ImeEvent::Commit(typed.text()),
        false => egui::ImeEvent::Preedit { text: typed.text(), active_range_chars: None },
    };
    page::take_typed().into_iter().map(event).map(egui::Event::Ime).collect()
}

fn redraw() {
    if let Some(window) = WINDOW.with(|window| window.get().cloned()) {
        window.request_redraw();
    }
}
