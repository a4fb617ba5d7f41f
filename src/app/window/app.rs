//! Handles the window's events, and draws its frames.

use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

use super::host::{Host, Message, Save, Watched};
use super::keys;
use super::pacer::Pacer;
use super::panel::Gui;
use super::screen::Screen;
use crate::app::viewer::{Action, Effect, Job, Key, Purpose, Request, Viewer};
use crate::diagnostic::{Error, Result};
use crate::render::{Capture, GpuModel, Painter, Picture, Target};

/// How long a saved file must rest before it is read.
const SETTLE: Duration = Duration::from_millis(150);
/// How long to wait for a surface that is not ready.
const RETRY: Duration = Duration::from_millis(30);

/// What exists once the window is open.
struct Open {
    gui: Gui,
    painter: Painter,
    pacer: Pacer,
    screen: Screen,
    title: String,
}

pub(super) struct App {
    viewer: Viewer,
    picture: Picture,
    sized: bool,
    host: Host,
    open: Option<Open>,
    reload_at: Option<Instant>,
    occluded: bool,
    choosing: bool,
    modifiers: ModifiersState,
    failure: Option<Error>,
}

impl App {
    pub fn new(viewer: Viewer, picture: Picture, sized: bool, proxy: EventLoopProxy<Message>) -> Self {
        let mut host = Host::new(proxy);
        host.watch(watched(&viewer));
        let modifiers = ModifiersState::empty();
        Self {
            viewer,
            picture,
            sized,
            host,
            open: None,
            reload_at: None,
            occluded: false,
            choosing: false,
            modifiers,
            failure: None,
        }
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn exit_on(&mut self, outcome: Result<()>, event_loop: &ActiveEventLoop) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }

    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size: Size = if self.sized || !self.viewer.panel {
            PhysicalSize::<u32>::from(self.picture.size).into()
        } else {
            let room = monitor.as_ref().map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
            let room = room.filter(|room| room.height > 0.0).unwrap_or(LogicalSize::new(f64::MAX, f64::MAX));
            LogicalSize::new((0.9 * room.width).min(1100.0), (0.85 * room.height).min(720.0)).into()
        };
        let title = self.viewer.title();
        let screen = Screen::open(event_loop, Window::default_attributes().with_title(&title).with_inner_size(size))?;
        let hertz =
            monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).map_or(60.0, |rate| f64::from(rate) / 1000.0);
        let (gui, painter) = (Gui::new(&screen), Painter::new(&screen.gpu, screen.format)?);
        self.open = Some(Open { gui, painter, pacer: Pacer::new(hertz), screen, title });
        Ok(())
    }

    fn apply(&mut self, action: Action, event_loop: &ActiveEventLoop) {
        let effect = self.viewer.apply(action);
        let Some(open) = &mut self.open else { return };
        open.pacer.want(Instant::now());
        match effect {
            Some(Effect::Exit) => event_loop.exit(),
            Some(Effect::OpenDialog) if !std::mem::replace(&mut self.choosing, true) => {
                self.host.choose(&open.screen.window, Purpose::Open, self.viewer.files.wanted.path());
            }
            Some(Effect::Screenshot) => {
                let stem =
                    self.viewer.files.wanted.path().and_then(|path| path.file_stem()).unwrap_or("xplay".as_ref());
                let name = format!("{}-screenshot.png", stem.display()).into();
                self.host.ask_outbox(&open.screen.window, Save::Screenshot { name });
            }
            Some(Effect::OpenDialog) | None => {}
        }
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(Open { gui, painter, pacer, screen, .. }) = &mut self.open else { return Ok(()) };
        let Some(size) = screen.size().filter(|_| !self.occluded) else {
            pacer.stop();
            return Ok(());
        };
        let Some(frame) = screen.acquire(size)? else {
            pacer.want(Instant::now() + RETRY);
            return Ok(());
        };
        let viewer = &mut self.viewer;
        viewer.timeline.advance(&mut viewer.playback, pacer.begin(Instant::now()));
        let laid_out = gui.lay_out(screen, viewer, size);
        let [.., width, height] = laid_out.viewport;
        viewer.set_viewport([width, height]);

        let view = &frame.texture.create_view(&Default::default());
        let mut encoder = screen.gpu.device.create_command_encoder(&Default::default());
        // A window cannot be transparent.
        let background =
            if self.picture.background[3] == 0 { Picture::new(size).background } else { self.picture.background };
        let target = Target { view, size, viewport: laid_out.viewport, samples: self.picture.samples };
        painter.paint(&viewer.playback.draw_list([width, height], background), &target, &mut encoder)?;
        gui.paint(&screen.gpu, &laid_out, &target, &mut encoder);
        screen.gpu.queue.submit([encoder.finish()]);
        gui.free_textures();
        screen.window.pre_present_notify();
        screen.gpu.queue.present(frame);
        screen.gpu.check()?;

        let now = Instant::now();
        pacer.end(now, viewer.timeline.is_moving(&viewer.playback));
        now.checked_add(laid_out.repaint_after).into_iter().for_each(|when| pacer.want(when));
        laid_out.actions.into_iter().for_each(|action| self.apply(action, event_loop));
        Ok(())
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open_window(event_loop);
            self.exit_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let mut action = None;
        match &event {
            WindowEvent::RedrawRequested => {
                let drawn = self.draw(event_loop);
                return self.exit_on(drawn, event_loop);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::Occluded(occluded) => {
                self.occluded = *occluded;
                open.pacer.stop();
            }
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => open.pacer.stop(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::DroppedFile(path) => action = Some(Action::File(Request::Take(path.clone()))),
            // The viewer's keys never reach egui, which would claim Space and Escape after one Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let key = keys::key(event, self.modifiers);
                let key = key.filter(|key| matches!(key, Key::Escape | Key::Tab | Key::F12) || !open.gui.is_typing());
                if let Some((key, action)) = key.and_then(|key| Some((key, key.action()?))) {
                    if !event.repeat || key.repeats() {
                        self.apply(action, event_loop);
                    }
                    return;
                }
            }
            _ => {}
        }
        if open.gui.take_event(&open.screen, &event) {
            open.pacer.want(Instant::now());
        }
        action.into_iter().for_each(|action| self.apply(action, event_loop));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        let Some(open) = &mut self.open else { return };
        match message {
            Message::Wake => return,
            Message::Changed => return self.reload_at = Some(Instant::now() + SETTLE),
            Message::Outbox(None) => {}
            Message::Outbox(Some(mut outbox)) => {
                let picture = Picture { size: self.viewer.viewport(), ..self.picture };
                let saved = Capture::new(open.screen.gpu.clone())
                    .and_then(|mut capture| self.viewer.playback.capture(&mut capture, picture)?.to_png())
                    .and_then(|bytes| outbox.put(&[(outbox.name().to_owned(), bytes)], &[]))
                    .and_then(|()| outbox.finish());
                open.gui.notify(saved.map_or_else(|error| error.to_string(), |place| format!("Saved {place}")));
            }
            Message::Loaded(loaded, uploads) => {
                let old_default = self.viewer.default_picture();
                self.viewer.finish(*loaded);
                uploads.into_iter().for_each(|model| open.painter.adopt(model));
                self.host.watch(watched(&self.viewer));
                self.viewer.notice.take().into_iter().for_each(|text| open.gui.notify(text));
                // A model that is dropped on the demo is antialiased like any other.
                if self.picture.samples == old_default.samples {
                    self.picture.samples = self.viewer.default_picture().samples;
                }
            }
            Message::Failed(error) => {
                self.choosing = false;
                open.gui.notify(error.to_string());
            }
            Message::Chosen(_, path) | Message::Dropped(path) => {
                self.choosing = false;
                return path.into_iter().for_each(|path| self.apply(Action::File(Request::Take(path)), event_loop));
            }
        }
        open.pacer.want(Instant::now());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(open), now) = (&mut self.open, Instant::now()) else { return };
        if self.reload_at.take_if(|when| *when <= now).is_some() {
            self.viewer.files.request(Request::Reload);
        }
        if let Some(job) = self.viewer.files.next_job() {
            let gpu = open.screen.gpu.clone();
            let load = async move || {
                let mut loaded = job.run();
                let poses = loaded.playback.iter_mut().flat_map(|playback| playback.player.pose().with_props());
                let uploads = poses.filter_map(|pose| GpuModel::new(&gpu, pose.model()).ok()).collect();
                Message::Loaded(Box::new(loaded), uploads)
            };
            self.host.spawn(load, |error| Message::Loaded(Box::new(Job::failed(error)), Vec::new()));
        }
        let title = self.viewer.title();
        if title != open.title {
            open.screen.window.set_title(&title);
            open.title = title;
        }
        if open.pacer.take_due(now) && !self.occluded {
            open.screen.window.request_redraw();
        }
        let wake = open.pacer.due().into_iter().chain(self.reload_at).min();
        self.host.wake_at(event_loop, wake);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(time) = self.open.as_ref().and_then(|open| open.pacer.frame_time()) {
            log::info!("{time:.1?} a frame");
        }
        // The surface must go while the display is still connected.
        self.open = None;
    }
}

fn watched(viewer: &Viewer) -> Watched {
    let mut files = viewer.playback.inputs.clone();
    files.extend(viewer.files.wanted.path().map(Into::into));
    Watched { files, any_image: viewer.playback.model().textures().iter().any(|texture| texture.path().is_none()) }
}
