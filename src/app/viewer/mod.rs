//! The viewer's state and actions. It knows nothing of egui or winit, so it is tested without a window.

mod action;
mod files;
mod navigation;
mod outline;
mod purpose;
#[cfg(test)]
mod tests;
mod timeline;

use std::path::PathBuf;

pub(crate) use action::{Action, BINDINGS, Key, Movement, Request, Side, Step};
pub(crate) use files::{Files, Job, Loaded};
pub(crate) use outline::Outline;
pub(crate) use purpose::Purpose;
pub(crate) use timeline::Timeline;

use crate::anim::Hit;
use crate::app::playback::{Playback, PlaybackOptions, Subject, View};
use crate::diagnostic::{Printable, Result};
use crate::render::Picture;
use crate::scene::{AddedClips, FrameId, InstanceId};
use crate::view::Visible;

/// Something that only the window can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Exit,
    Screenshot,
    OpenDialog,
}

pub(crate) struct Viewer {
    pub playback: Playback,
    /// Rises each time `playback` is replaced.
    pub generation: u64,
    pub files: Files,
    pub timeline: Timeline,
    pub outline: Outline,
    /// What the latest click hit.
    pub hit: Option<Hit>,
    /// Something to tell the user, once.
    pub notice: Option<String>,
    pub panel: bool,
    pub help: bool,
    /// The size in pixels of the part of the window that shows the scene.
    viewport: [u32; 2],
    /// The view that Enter brings back.
    home: View,
    /// A sprite fills the window until the user zooms.
    fit_sprite: bool,
}

impl Viewer {
    /// `first` is the outcome of `options`. `listed` are the files to go through; if there are none or one, its folder's.
    pub fn new(options: PlaybackOptions, listed: Vec<PathBuf>, first: Result<Playback>) -> Self {
        let error = first.as_ref().err().cloned();
        let playback = first.unwrap_or_else(|_| Playback::empty());
        let mut viewer = Self {
            generation: 0,
            timeline: Timeline::new(&options.time, &playback),
            outline: Outline::new(playback.model()),
            hit: None,
            notice: None,
            panel: !matches!(options.subject, Subject::Demo(_)),
            help: false,
            viewport: playback.picture.size,
            home: playback.view,
            fit_sprite: false,
            files: Files::new(options, listed, error),
            playback,
        };
        viewer.reset_view();
        viewer
    }

    pub fn default_picture(&self) -> Picture {
        self.playback.picture
    }

    pub fn is_sprite(&self) -> bool {
        matches!(self.playback.view, View::Flat(_))
    }

    pub fn title(&self) -> String {
        let Some(name) = self.files.name() else { return "xplay".into() };
        let state = match self.playback.player.clip() {
            _ if self.files.error.is_some() => " (error)".into(),
            Some(clip) if self.playback.clips.len() > 1 => {
                format!(": {}", self.playback.model().clips()[clip.index()].name())
            }
            _ => String::new(),
        };
        format!("{} - xplay", Printable(&format!("{name}{state}")))
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Effect(effect) => return Some(effect),
            Action::TogglePanel => self.panel ^= true,
            Action::ToggleHelp => self.help ^= true,
            Action::TimeArgs(step) => self.timeline.apply(step, &mut self.playback),
            Action::Move(movement) => self.navigate(movement),
            Action::File(request) => self.files.request(request),
            Action::Toggle(overlay) if !self.is_sprite() => *overlay.flag(&mut self.playback.style.overlays) ^= true,
            Action::Pick(point) if !self.is_sprite() => self.pick(point),
            Action::Toggle(_) | Action::Pick(_) => {}
            Action::SelectFrame(frame) => self.select(Some(frame), None),
            Action::SelectSubset(instance, subset) => {
                self.select(self.playback.model().instances()[instance.index()].frame(), Some((instance, subset)));
            }
            Action::Playback { instance, subset, shown } => self.set_shown(instance, subset, shown),
        }
        None
    }

    fn select(&mut self, frame: Option<FrameId>, subset: Option<(InstanceId, usize)>) {
        (self.playback.style.bone, self.playback.style.subset, self.hit) = (frame, subset, None);
    }

    /// A click on a prop selects the bone that carries it.
    fn pick(&mut self, point: [f32; 2]) {
        let Some(camera) = self.playback.camera(self.viewport) else { return };
        let (pose, style) = (self.playback.player.pose(), &self.playback.style);
        let shown = |instance, subset| style.visible.shows(instance, subset);
        let hit = pose.pick_where(camera.ray(point, self.viewport), style.overlays.two_sided, shown);
        let carrier = hit.and_then(|hit| pose.attachments().nth(hit.attachment?)).map(|(bone, _)| bone);
        let own = hit.filter(|hit| hit.attachment.is_none());
        self.select(carrier.or(own.and_then(|hit| hit.bone)), own.map(|hit| (hit.instance, hit.subset)));
        self.hit = own;
        if let Some(bone) = self.playback.style.bone {
            self.outline.reveal(bone);
        }
    }

    /// `None` is every subset of the instance.
    fn set_shown(&mut self, instance: InstanceId, subset: Option<usize>, shown: bool) {
        let model = self.playback.player.model();
        let all = 0..model.meshes()[model.instances()[instance.index()].mesh().index()].subsets().len();
        let Visible::AllBut(hidden) = &mut self.playback.style.visible else { return };
        for subset in subset.map_or(all, |subset| subset..subset + 1) {
            if shown {
                hidden.remove(&(instance, subset));
            } else {
                hidden.insert((instance, subset));
            }
        }
    }

    /// Takes the outcome of a job from [`Files::next_job`]. After an error the last good playback stays.
    pub fn finish(&mut self, loaded: Loaded) {
        let Some((playback, same_subject)) = self.files.finish(loaded) else { return };
        // A model that is dropped on the demo gets the panel, like any other.
        self.panel |= !same_subject && self.generation == 0 && self.files.began_with_demo();
        let mut old = std::mem::replace(&mut self.playback, playback);
        self.generation += 1;
        self.hit = None;
        self.home = self.playback.view;
        if !self.is_sprite() && !matches!(old.view, View::Flat(_)) {
            self.playback.style.overlays = old.style.overlays;
        }
        if !same_subject {
            self.playback.style.overlays.weights = false;
            self.outline = Outline::new(self.playback.model());
            self.timeline.start(&mut self.playback, &self.files.wanted.time);
            return self.reset_view();
        }
        self.outline = self.outline.renewed(self.playback.model());
        self.timeline.resume(&mut self.playback, &old);
        let added = self.playback.model().added_clips().get(old.model().added_clips().len());
        self.notice = added.map(AddedClips::summary);
        let view = match old.camera(self.viewport) {
            // New clips may take the model anywhere.
            Some(camera) if added.is_some() => View::Fitted(camera.aim()),
            Some(camera) => View::Placed(camera.holding(&self.playback.extent)),
            None => old.view,
        };
        self.playback.set_view(view);
        let bone = old.style.bone.map(|bone| old.model().frames()[bone.index()].name());
        self.playback.style.bone = bone.and_then(|name| self.playback.model().frame(name).ok());
        if old.model().instances().len() == self.playback.model().instances().len() {
            self.playback.style.visible = old.style.visible;
        }
    }
}
