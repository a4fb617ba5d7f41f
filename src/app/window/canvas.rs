//! The open window: draws its frames at the right times, and recovers from a device that fails.

use std::time::Duration;

use web_time::Instant;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Icon, Window};

use super::gui::Gui;
use super::host::Host;
use super::pacer::Pacer;
use super::recovery::Recovery;
use super::screen::Screen;
use crate::app::viewer::{Action, Viewer};
use crate::diagnostic::{Error, Result};
use crate::render::{GpuModel, Painter, Picture, Target};

/// How long to wait for a surface that is not ready.
const RETRY: Duration = Duration::from_millis(30);

pub(super) struct Canvas {
    pub gui: Gui,
    painter: Painter,
    pub screen: Screen,
    pub pacer: Pacer,
    recovery: Recovery,
    title: String,
    occluded: bool,
}

impl Canvas {
    /// Without a `size` in pixels, the window gets room for the panel.
    pub fn open(event_loop: &ActiveEventLoop, title: String, size: Option<[u32; 2]>) -> Result<Self> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size =
            size.map_or_else(|| roomy(monitor.as_ref()).into(), |size| Size::from(PhysicalSize::<u32>::from(size)));
        let attributes = Window::default_attributes().with_title(&title).with_inner_size(size).with_window_icon(icon());
        let screen = Screen::open(event_loop, attributes)?;
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).unwrap_or(60_000);
        Ok(Self {
            gui: Gui::new(&screen),
            painter: Painter::new(&screen.gpu, screen.format)?,
            screen,
            pacer: Pacer::new(f64::from(millihertz) / 1000.0),
            recovery: Recovery::default(),
            title,
            occluded: false,
        })
    }

    /// Makes room for the panel in a window that has less, and keeps it on its monitor.
    pub fn grow(&self) {
        let window = &self.screen.window;
        let monitor = window.current_monitor();
        let size: PhysicalSize<u32> = roomy(monitor.as_ref()).to_physical(window.scale_factor());
        if !Host::CAN_EXIT || window.is_maximized() || window.inner_size().width >= size.width {
            return;
        }
        let _ = window.request_inner_size(size);
        if let Some(monitor) = monitor {
            let middle = |start: i32, room: u32, side: u32| start + (room.saturating_sub(side) / 2) as i32;
            window.set_outer_position(PhysicalPosition::new(
                middle(monitor.position().x, monitor.size().width, size.width),
                middle(monitor.position().y, monitor.size().height, size.height),
            ));
        }
    }

    /// Whether anything that is drawn could be seen.
    pub fn is_visible(&self) -> bool {
        !self.occluded && self.screen.size().is_some()
    }

    pub fn want_frame(&mut self) {
        self.pacer.want(Instant::now());
    }

    pub fn adopt(&mut self, uploads: Vec<GpuModel>) {
        // They may be on a device that has since been replaced.
        if !self.recovery.has_happened() {
            for model in uploads {
                self.painter.adopt(model);
            }
        }
    }

    pub fn take_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Occluded(occluded) => {
                self.occluded = *occluded;
                self.pacer.stop();
            }
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => self.pacer.stop(),
            _ => {}
        }
        if self.gui.take_event(&self.screen, event) {
            self.want_frame();
        }
    }

    /// Keeps the title, and asks for a frame if one is due. Returns when the next one is.
    pub fn settle(&mut self, viewer: &Viewer, now: Instant) -> Option<Instant> {
        let title = viewer.title();
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
        if self.pacer.take_due(now) && !self.occluded {
            self.screen.window.request_redraw();
        }
        self.pacer.due()
    }

    /// Returns what the user did in the panel.
    pub fn draw(&mut self, viewer: &mut Viewer, picture: Picture, host: &mut Host) -> Result<Vec<Action>> {
        let Self { gui, painter, pacer, screen, .. } = self;
        let (Some(size), false) = (screen.size(), self.occluded) else {
            pacer.stop();
            return Ok(Vec::new());
        };
        let Some(frame) = screen.acquire(size)? else {
            pacer.want(Instant::now() + RETRY);
            return Ok(Vec::new());
        };
        // A window cannot be transparent.
        let background = if picture.background[3] == 0 { Picture::new(size).background } else { picture.background };
        viewer.advance(pacer.begin(Instant::now()));
        let laid_out = gui.lay_out(screen, viewer, size, background, host);
        let [.., width, height] = laid_out.viewport;
        viewer.set_viewport([width, height]);

        let view = &frame.texture.create_view(&Default::default());
        let mut encoder = screen.gpu.device.create_command_encoder(&Default::default());
        let target = Target { view, size, viewport: laid_out.viewport, samples: picture.samples };
        painter.paint(&viewer.playback.draw_list([width, height], background), &target, &mut encoder)?;
        gui.paint(&screen.gpu, &laid_out, &target, &mut encoder);
        screen.gpu.queue.submit([encoder.finish()]);
        gui.free_textures();
        screen.window.pre_present_notify();
        screen.gpu.queue.present(frame);
        screen.gpu.check()?;

        let now = Instant::now();
        pacer.end(now, viewer.timeline.is_moving(&viewer.playback));
        if let Some(when) = now.checked_add(laid_out.repaint_after) {
            pacer.want(when);
        }
        Ok(laid_out.actions)
    }

    /// Goes on with a new device. The error is that of a window that cannot.
    pub fn recover(&mut self, error: Error, viewer: &mut Viewer, event_loop: &ActiveEventLoop) -> Result<()> {
        self.recovery.after(error, viewer, Instant::now())?;
        self.screen.renew(event_loop)?;
        self.painter = Painter::new(&self.screen.gpu, self.screen.format)?;
        self.gui = Gui::new(&self.screen);
        self.want_frame();
        Ok(())
    }
}

/// A size with room for the panel, within the monitor's.
fn roomy(monitor: Option<&MonitorHandle>) -> LogicalSize<f64> {
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room = room.filter(|room| room.height > 0.0).unwrap_or(LogicalSize::new(f64::MAX, f64::MAX));
    LogicalSize::new((0.9 * room.width).min(1240.0), (0.85 * room.height).min(780.0))
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(super::panel::ICON_PNG).ok()?.into_rgba8();
    let (width, height) = image.dimensions();
    Icon::from_rgba(image.into_raw(), width, height).ok()
}
