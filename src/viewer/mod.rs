//! The viewer's state and actions. It knows nothing of egui or winit, so it is tested without a window.

mod action;
mod files;
mod navigation;
mod outline;
#[cfg(test)]
mod tests;
mod timeline;

use std::path::PathBuf;

pub(crate) use action::{Action, BINDINGS, Key, Movement, Request, Side, Step};
pub(crate) use files::{Files, Loaded};
pub(crate) use outline::Outline;
pub(crate) use timeline::Timeline;

use crate::anim::Hit;
use crate::diagnostic::{Printable, Result};
use crate::gpu::Picture;
use crate::scene::{AddedClips, FrameId, InstanceId};
use crate::show::{Recipe, Show, Subject, View};
use crate::stage::Visible;

/// Something that only the window can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Exit,
    Screenshot,
    OpenDialog,
}

pub(crate) struct Viewer {
    pub show: Show,
    /// Rises each time `show` is replaced.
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
    /// `first` is the outcome of `recipe`. `listed` are the files to go through; if there are none or one, its folder's.
    pub fn new(recipe: Recipe, listed: Vec<PathBuf>, first: Result<Show>) -> Self {
        let error = first.as_ref().err().cloned();
        let show = first.unwrap_or_else(|_| Show::empty());
        let mut viewer = Self {
            generation: 0,
            timeline: Timeline::new(&recipe.playback, &show),
            outline: Outline::new(show.model()),
            hit: None,
            notice: None,
            panel: !matches!(recipe.subject, Subject::Demo(_)),
            help: false,
            viewport: show.picture.size,
            home: show.view,
            fit_sprite: false,
            files: Files::new(recipe, listed, error),
            show,
        };
        viewer.reset_view();
        viewer
    }

    pub fn default_picture(&self) -> Picture {
        self.show.picture
    }

    pub fn is_sprite(&self) -> bool {
        matches!(self.show.view, View::Flat(_))
    }

    pub fn title(&self) -> String {
        let Some(name) = self.files.name() else { return "xplay".into() };
        let state = match self.show.player.clip() {
            _ if self.files.error.is_some() => " (error)".into(),
            Some(clip) if self.show.clips.len() > 1 => format!(": {}", self.show.model().clips()[clip.index()].name()),
            _ => String::new(),
        };
        format!("{} - xplay", Printable(&format!("{name}{state}")))
    }

    pub fn apply(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Effect(effect) => return Some(effect),
            Action::TogglePanel => self.panel ^= true,
            Action::ToggleHelp => self.help ^= true,
            Action::Time(step) => self.timeline.apply(step, &mut self.show),
            Action::Move(movement) => self.navigate(movement),
            Action::File(request) => self.files.request(request),
            Action::Toggle(overlay) if !self.is_sprite() => *overlay.flag(&mut self.show.style.overlays) ^= true,
            Action::Pick(point) if !self.is_sprite() => self.pick(point),
            Action::Toggle(_) | Action::Pick(_) => {}
            Action::SelectFrame(frame) => self.select(Some(frame), None),
            Action::SelectSubset(instance, subset) => {
                self.select(self.show.model().instances()[instance.index()].frame(), Some((instance, subset)));
            }
            Action::Show { instance, subset, shown } => self.set_shown(instance, subset, shown),
        }
        None
    }

    fn select(&mut self, frame: Option<FrameId>, subset: Option<(InstanceId, usize)>) {
        (self.show.style.bone, self.show.style.subset, self.hit) = (frame, subset, None);
    }

    /// A click on a prop selects the bone that carries it.
    fn pick(&mut self, point: [f32; 2]) {
        let Some(camera) = self.show.camera(self.viewport) else { return };
        let (pose, style) = (self.show.player.pose(), &self.show.style);
        let shown = |instance, subset| style.visible.shows(instance, subset);
        let hit = pose.pick_where(camera.ray(point, self.viewport), style.overlays.two_sided, shown);
        let carrier = hit.and_then(|hit| pose.attachments().nth(hit.attachment?)).map(|(bone, _)| bone);
        let own = hit.filter(|hit| hit.attachment.is_none());
        self.select(carrier.or(own.and_then(|hit| hit.bone)), own.map(|hit| (hit.instance, hit.subset)));
        self.hit = own;
        if let Some(bone) = self.show.style.bone {
            self.outline.reveal(bone);
        }
    }

    /// `None` is every subset of the instance.
    fn set_shown(&mut self, instance: InstanceId, subset: Option<usize>, shown: bool) {
        let model = self.show.player.model();
        let all = 0..model.meshes()[model.instances()[instance.index()].mesh().index()].subsets().len();
        let Visible::AllBut(hidden) = &mut self.show.style.visible else { return };
        for subset in subset.map_or(all, |subset| subset..subset + 1) {
            if shown {
                hidden.remove(&(instance, subset));
            } else {
                hidden.insert((instance, subset));
            }
        }
    }

    /// Takes the outcome of a job from [`Files::next_job`]. After an error the last good show stays.
    pub fn finish(&mut self, loaded: Loaded) {
        let Some((show, same_subject)) = self.files.finish(loaded) else { return };
        // A model that is dropped on the demo gets the panel, like any other.
        self.panel |= !same_subject && self.generation == 0 && self.files.began_with_demo();
        let mut old = std::mem::replace(&mut self.show, show);
        self.generation += 1;
        self.hit = None;
        self.home = self.show.view;
        if !self.is_sprite() && !matches!(old.view, View::Flat(_)) {
            self.show.style.overlays = old.style.overlays;
        }
        if !same_subject {
            self.show.style.overlays.weights = false;
            self.outline = Outline::new(self.show.model());
            self.timeline.start(&mut self.show, &self.files.wanted.playback);
            return self.reset_view();
        }
        self.outline = self.outline.renewed(self.show.model());
        self.timeline.resume(&mut self.show, &old);
        let added = self.show.model().added_clips().get(old.model().added_clips().len());
        self.notice = added.map(AddedClips::summary);
        let view = match old.camera(self.viewport) {
            // New clips may take the model anywhere.
            Some(camera) if added.is_some() => View::Fitted(camera.aim()),
            Some(camera) => View::Placed(camera.holding(&self.show.extent)),
            None => old.view,
        };
        self.show.set_view(view);
        let bone = old.style.bone.map(|bone| old.model().frames()[bone.index()].name());
        self.show.style.bone = bone.and_then(|name| self.show.model().frame(name).ok());
        if old.model().instances().len() == self.show.model().instances().len() {
            self.show.style.visible = old.style.visible;
        }
    }
}
