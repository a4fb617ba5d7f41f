//! The viewer's state and actions. It knows nothing of egui or winit, so it is tested without a window.

mod action;
mod advice;
mod arrival;
mod bindings;
mod bone_match;
mod browser;
mod clips;
mod file_use;
mod framing;
mod history;
mod intake;
mod job;
mod keeping;
mod mend;
mod navigation;
mod outline;
mod panes;
mod props;
mod ranges;
mod selection;
mod session;
mod spread;
mod task;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod trial;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use action::*;
pub(crate) use advice::Advice;
pub(crate) use bindings::{GROUPS, Key};
pub(crate) use bone_match::BoneMatch;
pub(crate) use browser::{Browser, Counts, Entry, Filter, Finding, Listing, Survey};
pub(crate) use file_use::FileUse;
pub(crate) use job::Loaded;
pub(crate) use mend::{Mend, file_name, missing_textures};
pub(crate) use outline::{Outline, Row};
pub(crate) use panes::Panes;
pub(crate) use props::Prop;
pub(crate) use ranges::TypedRanges;
pub(crate) use session::Session;
pub(crate) use task::{ExportSettings, MENDS_FILE, PictureKind, PictureSettings, Progress, Report, Size, Source, Task};
pub(crate) use timeline::Timeline;
pub(crate) use words::{sentence, without_flags};

use crate::anim::Hit;
use crate::app::playback::{Playback, PlaybackOptions, View};
use crate::diagnostic::{Printable, Result};
use crate::render::Picture;
use crate::view::{Backdrop, Shading};

/// Something to tell the user.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Plain(String),
    /// Comes with a way to undo it.
    Mended(String),
    Failed(String),
}

pub(crate) struct Viewer {
    pub playback: Playback,
    /// Rises each time `playback` is replaced.
    pub generation: u64,
    pub session: Session,
    pub browser: Browser,
    /// The folders and zips that the user gave for the browser's models.
    pub opened_folders: Vec<PathBuf>,
    pub timeline: Timeline,
    pub outline: Outline,
    pub panes: Panes,
    pub dialog: Option<Dialog>,
    /// What the latest click hit.
    pub hit: Option<Hit>,
    /// The selected prop, by its place in the pose's attachments.
    pub prop: Option<usize>,
    /// It stays until its time is up, its file goes, or the user closes it.
    pub notice: Option<Notice>,
    /// The task that is running.
    pub work: Option<Arc<Progress>>,
    /// How the latest task went.
    pub report: Report,
    /// The mends could not be stored for the next run.
    pub is_forgetful: bool,
    /// The latest mend that was made to many models.
    pub spread: Option<spread::Spread>,
    /// What models are first shown against.
    backdrop: Backdrop,
    /// What `playback` was made from; `None` if it stands in for a file that failed.
    shown: Option<PlaybackOptions>,
    /// The size in pixels of the part of the window that shows the scene.
    viewport: [u32; 2],
    /// The view that Enter brings back.
    home: View,
    /// A sprite fills the window until the user zooms.
    fit_sprite: bool,
    framing: framing::Framing,
    /// The user has closed the advice about this file.
    is_advised: bool,
}

impl Viewer {
    /// `first` is the outcome of `options`.
    pub fn new(options: PlaybackOptions, listing: Listing, first: Result<Playback>) -> Self {
        let options = options.with_props_as_edits();
        let session = Session::new(options.clone(), first.as_ref().err().cloned());
        let shown = first.is_ok().then_some(options);
        let mut playback = first.unwrap_or_else(|_| Playback::empty());
        let backdrop = crate::view::Look::STUDIO.backdrop;
        if session.is_model() {
            arrival::give_studio_look(&mut playback, backdrop);
        }
        let mut viewer = Self {
            generation: 0,
            browser: Browser::default(),
            opened_folders: Vec::new(),
            timeline: Timeline::new(&session.wanted.time, &playback),
            outline: Outline::new(playback.player.pose()),
            panes: Panes::new(!session.is_demo()),
            dialog: None,
            hit: None,
            prop: None,
            notice: None,
            work: None,
            report: Report::default(),
            is_forgetful: false,
            spread: None,
            backdrop,
            shown,
            viewport: playback.picture.size,
            home: playback.view,
            fit_sprite: false,
            framing: framing::Framing::default(),
            is_advised: false,
            session,
            playback,
        };
        viewer.browser.list(listing);
        viewer.browser.set_current(viewer.session.path());
        viewer.start_framing();
        viewer.reset_view();
        viewer
    }

    /// Shows models against the picture's own colour.
    pub fn use_plain_background(&mut self) {
        self.backdrop = Backdrop::Plain;
        self.playback.style.look.backdrop = Backdrop::Plain;
    }

    pub fn default_picture(&self) -> Picture {
        self.playback.picture
    }

    pub fn is_sprite(&self) -> bool {
        matches!(self.playback.view, View::Flat(_))
    }

    /// Whether the wanted file has failed, with no earlier state of it on the screen.
    pub fn is_broken(&self) -> bool {
        self.shown.is_none()
    }

    pub fn can_mend(&self) -> bool {
        self.session.is_model() && self.session.error.is_none()
    }

    pub fn title(&self) -> String {
        let Some(name) = self.session.name() else { return "xplay".into() };
        let unsaved = if self.session.history().is_some_and(history::History::is_unsaved) { "*" } else { "" };
        let state = match self.playback.player.clip() {
            _ if self.session.error.is_some() => " (error)".into(),
            Some(clip) if self.playback.clips.len() > 1 => {
                format!(": {}", self.playback.model().clips()[clip.index()].name())
            }
            _ => String::new(),
        };
        format!("{} - xplay", Printable(&format!("{unsaved}{name}{state}")))
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Effect(effect) => return Some(effect),
            Action::Escape => return self.escape(),
            Action::Quit if self.session.unsaved().is_empty() => return Some(Effect::Exit),
            Action::Quit => self.dialog = Some(Dialog::Unsaved),
            Action::Screenshot => {
                return Some(Effect::Save(Task::Screenshot(PictureSettings::new(PictureKind::Still, self.viewport))));
            }
            Action::CancelWork => self.work.as_ref()?.cancel(),
            Action::UndoSpread => self.undo_spread(),
            Action::TogglePanel => self.panes.shown ^= true,
            Action::ToggleHelp => self.panes.help ^= true,
            Action::TogglePane(pane) => self.set_pane(pane, !self.shows(pane)),
            Action::Inspect(tab) => self.inspect(tab),
            Action::Search => {
                self.set_pane(Pane::Browser, true);
                self.browser.focus = self.browser.entries.len() > 1;
            }
            Action::Open(dialog) => self.open(dialog),
            Action::CloseDialog => self.dialog = None,
            Action::Time(Step::Range(_) | Step::ZoomInOrOut) if !self.session.is_model() => {}
            Action::Time(step) => {
                self.timeline.apply(step, &mut self.playback);
                self.keep_in_view();
            }
            Action::Clip(edit) => self.edit_clip(edit),
            Action::Move(movement) => self.navigate(movement),
            Action::File(request) => self.request(request),
            _ if self.is_sprite() => {}
            Action::Toggle(overlay) => *overlay.flag(&mut self.playback.style.overlays) ^= true,
            Action::Look(change) => self.change_look(change),
            Action::Pick(point) => self.pick(point),
            Action::SelectFrame(frame) => self.select_row(Row::Frame(frame)),
            Action::SelectProp(prop) => self.select_row(Row::Prop(prop)),
            Action::SelectSubset(instance, subset) => self.select_subset(instance, subset),
            Action::Walk(direction) => self.walk(direction),
            Action::Show { instance, subset, shown } => self.set_shown(instance, subset, shown),
        }
        None
    }

    pub fn has_something_to_close(&self) -> bool {
        let has_message = self.notice.is_some() || self.advice().is_some();
        self.dialog.is_some() || self.panes.help || self.work.is_some() || has_message
    }

    /// Closes the topmost thing, and exits only if there is none.
    fn escape(&mut self) -> Option<Effect> {
        if self.dialog.is_some() {
            self.dialog = None;
        } else if self.panes.help {
            self.panes.help = false;
        } else if self.work.as_ref().is_some_and(|work| !work.is_cancelled()) {
            return self.apply(Action::CancelWork);
        } else if self.notice.is_some() {
            self.notice = None;
        } else if self.advice().is_some() {
            self.is_advised = true;
        } else {
            return self.apply(Action::Quit);
        }
        None
    }

    fn open(&mut self, dialog: Dialog) {
        if matches!(dialog, Dialog::Export | Dialog::Command) && !self.can_mend() {
            self.notice = Some(Notice::Plain("Open a model first.".into()));
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn request(&mut self, mut request: Request) {
        if matches!(request, Request::Next | Request::Previous) {
            let Some(path) = self.browser.neighbour(request == Request::Next) else { return };
            request = Request::Show(path.to_owned());
        }
        self.session.request(request);
        self.browser.set_current(self.session.path());
    }

    fn change_look(&mut self, change: LookChange) {
        let look = &mut self.playback.style.look;
        match change {
            LookChange::Backdrop(backdrop) => look.backdrop = backdrop,
            LookChange::Shading(shading) => look.shading = shading,
            LookChange::NextShading => {
                let later = Shading::ALL.into_iter().skip_while(|&shading| shading != look.shading).nth(1);
                look.shading = later.unwrap_or(Shading::ALL[0]);
            }
            LookChange::Shadow => look.shadow ^= true,
        }
    }
}
