//! Takes in the outcomes of loads and tasks.

use super::job::{Change, Job, Loaded};
use super::{Dialog, Notice, Outline, Report, Viewer};
use crate::app::playback::{Playback, PlaybackOptions, Subject, View};
use crate::diagnostic::Error;
use crate::scene::AddedClips;
use crate::view::{Aim, Backdrop, Look};

/// Gives a model the viewer's look. The demo and sprites keep their own.
pub(super) fn dress(playback: &mut Playback, backdrop: Backdrop) {
    playback.style.look = Look { backdrop, shading: playback.style.look.shading, ..Look::STUDIO };
    playback.style.overlays.grid = true;
}

impl Viewer {
    /// The next load, unless one is running. Its outcome goes to `finish`.
    pub fn next_job(&mut self) -> Option<Job> {
        let texture = self.selected_texture();
        self.session.next_job(self.playback.model(), texture)
    }

    /// After an error the last good playback stays, if it is of the same file.
    pub fn finish(&mut self, loaded: Loaded) {
        if !self.session.finish(&loaded) {
            return;
        }
        let Loaded { playback, options, listing, change, .. } = loaded;
        if let Some(listing) = listing {
            self.browser.list(listing);
        }
        self.browser.set_current(self.session.path());
        let Some(options) = options else {
            self.notice = playback.err().map(|error| Notice::Failed(error.to_string()));
            return;
        };
        if let Change::Opened(path) = &change {
            self.session.remember(path.clone());
            self.timeline.playing = true;
            self.close_empty_browser();
            self.panes.shown |= self.shown.as_ref().is_some_and(|shown| matches!(shown.subject, Subject::Demo(_)));
        }
        let same_path = self.shown.as_ref().is_some_and(|shown| shown.path() == options.path());
        let same = same_path && !matches!(change, Change::Opened(_));
        if same || !matches!(change, Change::Reloaded) {
            self.browser.forget_current();
        }
        match playback {
            Ok(playback) if same => self.renew(playback, options, &change),
            Ok(playback) => self.start(playback, Some(options)),
            Err(_) if same && matches!(change, Change::Reloaded) => return,
            Err(_) => self.start(Playback::empty(), None),
        }
        match change {
            Change::Mended(mend) | Change::Redone(mend) if self.notice.is_none() => {
                self.notice = Some(Notice::Mended(mend.label()));
            }
            Change::Undone(mend) => self.notice = Some(Notice::Plain(format!("Undone: {}", mend.label()))),
            _ => {}
        }
    }

    /// Shows `error` in place of a playback that cannot be drawn. Returns false if there was none.
    pub fn give_up_on_playback(&mut self, error: Error) -> bool {
        let had_one = !self.is_broken();
        self.session.error = Some(error);
        self.start(Playback::empty(), None);
        had_one
    }

    pub fn finish_work(&mut self, mut report: Report) {
        self.work = None;
        for (path, mends) in report.saved.drain(..) {
            self.session.mark_saved(&path, mends);
        }
        if report.errors.is_empty() && report.losses.is_empty() {
            self.notice = Some(Notice::Plain(report.headline.clone()));
        } else {
            self.dialog.get_or_insert(Dialog::Report);
        }
        self.report = report;
    }

    /// Returns the old playback.
    fn replace(&mut self, playback: Playback, options: Option<PlaybackOptions>) -> Playback {
        let old = std::mem::replace(&mut self.playback, playback);
        self.shown = options;
        self.generation += 1;
        self.hit = None;
        self.prop = None;
        self.notice = None;
        self.home = self.playback.view;
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Texture { .. }));
        if self.session.is_model() && !old.style.look.studio {
            dress(&mut self.playback, self.backdrop);
        } else if !self.is_sprite() {
            self.playback.style.look = old.style.look;
            self.playback.style.overlays = old.style.overlays;
        }
        old
    }

    fn start(&mut self, playback: Playback, options: Option<PlaybackOptions>) {
        self.replace(playback, options);
        self.playback.style.overlays.weights = false;
        self.outline = Outline::new(self.playback.player.pose());
        self.timeline.start(&mut self.playback, &self.session.wanted.time);
        self.reset_view();
    }

    /// Keeps the user's place in another state of the same file.
    fn renew(&mut self, playback: Playback, options: PlaybackOptions, change: &Change) {
        let up = options.aim.up;
        let mut old = self.replace(playback, Some(options));
        let edited = !matches!(change, Change::Reloaded);
        self.outline = self.outline.renewed(self.playback.player.pose());
        self.timeline.resume(&mut self.playback, &old, edited);
        let added = self.playback.model().added_clips().get(old.model().added_clips().len());
        self.notice = added.map(AddedClips::summary).map(Notice::Mended);
        let view = match old.camera(self.viewport) {
            // An edit may take the model anywhere.
            Some(camera) if edited && old.extent.joined(&self.playback.extent).is_some() => {
                View::Fitted(Aim { up, ..camera.aim() })
            }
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
