//! Handles the window's events and the host's messages.

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use super::canvas::Canvas;
use super::drops::Drops;
use super::host::{Host, Message};
use super::jobs::Jobs;
use super::keys;
use super::unanswered::Unanswered;
use crate::app::viewer::{Action, Effect, Key, Request, Viewer};
use crate::diagnostic::{Error, Result};
use crate::render::Picture;

/// How long a saved file must rest before it is read.
#[cfg(not(target_family = "wasm"))]
const SETTLE: std::time::Duration = std::time::Duration::from_millis(150);

pub(super) struct App {
    viewer: Viewer,
    picture: Picture,
    /// The window's size was asked for.
    sized: bool,
    host: Host,
    jobs: Jobs,
    canvas: Option<Canvas>,
    reload_at: Option<Instant>,
    drops: Drops,
    /// A file dialog is open.
    choosing: bool,
    /// What the latest one was asked.
    unanswered: Option<Unanswered>,
    /// The program ends once the cancelled task has cleared up.
    leaving: bool,
    modifiers: ModifiersState,
    failure: Option<Error>,
}

impl App {
    pub fn new(mut viewer: Viewer, picture: Picture, sized: bool, proxy: EventLoopProxy<Message>) -> Self {
        let mut host = Host::new(proxy);
        let jobs = Jobs::new(&mut viewer, &mut host);
        Self {
            viewer,
            picture,
            sized,
            host,
            jobs,
            canvas: None,
            reload_at: None,
            drops: Drops::default(),
            choosing: false,
            unanswered: None,
            leaving: false,
            modifiers: ModifiersState::empty(),
            failure: None,
        }
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn fail(&mut self, error: Error, event_loop: &ActiveEventLoop) {
        #[cfg(target_family = "wasm")]
        self.host.stopped(&error);
        self.failure.get_or_insert(error);
        event_loop.exit();
    }

    fn apply(&mut self, action: Action, event_loop: &ActiveEventLoop) {
        if action == Action::Escape && !Host::CAN_EXIT && !self.viewer.has_something_to_close() {
            return;
        }
        let effect = self.viewer.apply(action);
        let Some(canvas) = &mut self.canvas else { return };
        canvas.want_frame();
        match effect {
            Some(Effect::Exit) => match &self.viewer.work {
                Some(work) if !self.leaving => {
                    work.cancel();
                    self.leaving = true;
                }
                _ => event_loop.exit(),
            },
            Some(Effect::Choose(purpose)) if !self.choosing => {
                self.choosing = true;
                self.unanswered = Some(Unanswered::Choice(purpose.clone()));
                self.host.choose(&canvas.screen.window, purpose, self.viewer.session.path());
            }
            Some(Effect::Save(task)) if !self.choosing => {
                if let Some((save, near)) = self.jobs.prepare(task, &mut self.viewer, self.picture) {
                    self.choosing = true;
                    self.unanswered = Some(Unanswered::Save(save.clone(), near.clone()));
                    self.host.ask_outbox(&canvas.screen.window, save, near.as_deref());
                }
            }
            #[cfg(not(target_family = "wasm"))]
            Some(Effect::Typed(path)) => {
                if let Some(unanswered) = self.unanswered.take() {
                    self.receive(unanswered.answer(path), event_loop);
                }
            }
            Some(Effect::Spread(mend)) => super::jobs::start_spread(mend, &mut self.viewer, &self.host),
            _ => {}
        }
    }

    /// Returns whether the viewer took the key. Its keys never reach egui, which would claim Space after one Tab.
    fn press(&mut self, event: &KeyEvent, event_loop: &ActiveEventLoop) -> bool {
        let (Some(canvas), Some(key)) = (&mut self.canvas, keys::key(event, self.modifiers)) else { return false };
        let gui = &mut canvas.gui;
        if key == Key::Control('V') && gui.is_typing() {
            gui.paste(self.host.paste());
            canvas.want_frame();
            return true;
        }
        let is_typing = gui.is_typing() || self.viewer.browser.focus;
        let is_ours = match key {
            Key::F12 => true,
            Key::Escape => !is_typing && !gui.has_menu_open(),
            Key::Tab => self.viewer.dialog.is_none(),
            _ => !is_typing && self.viewer.dialog.is_none(),
        };
        if !is_ours {
            return false;
        }
        let Some(action) = key.action(self.viewer.is_in_tree()) else { return false };
        if !event.repeat || key.repeats() {
            gui.close_menus();
            self.apply(action, event_loop);
        }
        true
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) {
        let Some(canvas) = &mut self.canvas else { return };
        match canvas.draw(&mut self.viewer, self.picture, &mut self.host) {
            Ok(actions) => {
                for action in actions {
                    self.apply(action, event_loop);
                }
            }
            Err(error) => {
                log::warn!("{error}");
                self.jobs.forget_device();
                if let Err(error) = canvas.recover(error, &mut self.viewer, event_loop) {
                    self.fail(error, event_loop);
                }
            }
        }
    }

    fn receive(&mut self, message: Message, event_loop: &ActiveEventLoop) {
        let Some(canvas) = &mut self.canvas else { return };
        match message {
            #[cfg(not(target_family = "wasm"))]
            Message::Wake => return,
            #[cfg(not(target_family = "wasm"))]
            Message::Changed => return self.reload_at = Some(Instant::now() + SETTLE),
            Message::Dropped(paths) => _ = self.viewer.apply(Action::File(Request::Take(paths))),
            Message::Chosen(purpose, paths) => {
                self.choosing = false;
                self.viewer.chosen(purpose, paths);
            }
            Message::Outbox(outbox) => {
                self.choosing = false;
                self.jobs.start_task(outbox, &mut self.viewer, &self.host, &canvas.screen.gpu);
            }
            #[cfg(not(target_family = "wasm"))]
            Message::Failed(error) => {
                self.choosing = false;
                log::info!("{error}");
                self.viewer.dialog =
                    self.unanswered.as_ref().map(Unanswered::question).map(crate::app::viewer::Dialog::Path);
            }
            Message::Loaded(loaded, uploads) => {
                let old_default = self.viewer.default_picture();
                let was_demo = self.viewer.session.is_demo();
                self.jobs.finish_load(*loaded, &mut self.viewer, &mut self.host);
                canvas.adopt(uploads);
                canvas.pacer.release(Instant::now());
                // A model that is opened in the demo is antialiased like any other, and gets room.
                if self.picture.samples == old_default.samples {
                    self.picture.samples = self.viewer.default_picture().samples;
                }
                if was_demo && !self.viewer.session.is_demo() && !self.sized {
                    canvas.grow();
                }
            }
            Message::Surveyed(surveyed) => {
                self.jobs.finish_survey(*surveyed, &mut self.viewer);
                if self.viewer.browser.progress().is_some() {
                    return canvas.pacer.want_progress();
                }
            }
            Message::Finished(_) if self.leaving => event_loop.exit(),
            Message::Finished(report) => self.viewer.finish_work(report),
        }
        canvas.want_frame();
    }

    /// Starts what is due, and sets the timer for the rest. It follows each event, and not the end of a round of them,
    /// which on Windows never comes while the title bar is held.
    fn settle(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.reload_at.take_if(|when| *when <= now).is_some() {
            self.viewer.apply(Action::File(Request::Reload));
        }
        if let Some(paths) = self.drops.take_whole(now) {
            self.receive(Message::Dropped(paths), event_loop);
        }
        let Some(canvas) = &mut self.canvas else { return };
        self.jobs.start_next(&mut self.viewer, &mut self.host, canvas);
        let frame_due = canvas.settle(&self.viewer, now);
        let wake = [frame_due, self.reload_at, self.drops.due];
        self.host.wake_at(event_loop, wake.into_iter().flatten().min());
    }

    fn handle(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop) {
        match &event {
            WindowEvent::RedrawRequested => return self.draw(event_loop),
            WindowEvent::CloseRequested => return self.apply(Action::Quit, event_loop),
            WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::DroppedFile(path) => self.drops.add(path.clone(), Instant::now()),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && self.press(event, event_loop) =>
            {
                return;
            }
            _ => {}
        }
        if let Some(canvas) = &mut self.canvas {
            canvas.take_event(&event);
        }
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.canvas.is_none() {
            let size = (self.sized || !self.viewer.panes.shown).then_some(self.picture.size);
            match Canvas::open(event_loop, self.viewer.title(), size) {
                Ok(canvas) => self.canvas = Some(canvas),
                Err(error) => self.fail(error, event_loop),
            }
        }
        self.settle(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            self.settle(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        #[cfg(target_family = "wasm")]
        let event = super::web::on_one_touch_screen(event);
        self.handle(event, event_loop);
        self.settle(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        self.receive(message, event_loop);
        self.settle(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(time) = self.canvas.as_ref().and_then(|canvas| canvas.pacer.frame_time()) {
            log::info!("{time:.1?} a frame");
        }
        // The surface must go while the display is still connected.
        self.canvas = None;
    }
}
