//! The window: events, the wall clock and the panel. Nothing else reads a clock.

mod app;
mod canvas;
mod drops;
mod gui;
mod host;
mod jobs;
mod keys;
mod pacer;
mod panel;
mod recovery;
mod screen;
mod unanswered;
#[cfg(target_family = "wasm")]
pub(crate) mod web;

use winit::event_loop::EventLoop;

use crate::app::viewer::Viewer;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::render::Picture;
use host::Message;

pub(crate) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn no_window(cause: impl std::fmt::Display) -> Error {
    let advice =
        "run xplay on a desktop, or write a file instead with: xplay render FILE -o picture.png (for sprites, add -o)";
    Error::new(ErrorKind::Graphics, format!("cannot open a window: {cause}; {advice}"))
}

/// Runs until the user exits. `sized` says that the picture's size was asked for, and is the window's.
pub(crate) fn run(viewer: Viewer, picture: Picture, sized: bool) -> Result<()> {
    let event_loop = connect()?;
    let mut app = app::App::new(viewer, picture, sized, event_loop.create_proxy());
    event_loop.run_app(&mut app).map_err(|_| no_window("the connection to the display was lost"))?;
    app.outcome()
}

fn connect() -> Result<EventLoop<Message>> {
    if !has_display() {
        return Err(no_window("there is no display"));
    }
    // winit panics where a keyboard library is missing.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let built = std::panic::catch_unwind(|| EventLoop::with_user_event().build());
    std::panic::set_hook(hook);
    let packages = "on Debian or Ubuntu: sudo apt install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
    match built {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(_)) => {
            Err(no_window(format_args!("the display does not answer, or its libraries are missing ({packages})")))
        }
        Err(_) => Err(no_window(format_args!("a library is missing ({packages})"))),
    }
}
