//! Takes in the outcomes of loads and tasks.

use super::framing::is_lost;
use super::job::{Change, Job, Loaded, Shown};
use super::{Dialog, Notice, Outline, Report, Row, Viewer, file_name, sentence};
use crate::app::playback::{KeptAssets, Playback, PlaybackOptions, Subject, View};
use crate::diagnostic::{Error, counted};
use crate::edit::Edit;
use crate::scene::{AddedClips, FrameId, Model};
use crate::view::{Aim, Backdrop, Look};

/// Gives a model the viewer's look. The demo and sprites keep their own.
pub(super) fn give_studio_look(playback: &mut Playback, backdrop: Backdrop) {
    playback.style.look = Look { backdrop, shading: playback.style.look.shading, ..Look::STUDIO };
    playback.style.overlays.grid = true;
}

impl Viewer {
    /// The next load, unless one is running. Its outcome goes to `finish`.
    pub fn next_job(&mut self) -> Option<Job> {
        if !self.session.is_due() {
            return None;
        }
        let model = self.playback.model().clone();
        self.session.next_job(Shown { model, kept: self.kept(), texture: self.selected_texture() })
    }

    /// The assets of the wanted file, if it is on the screen.
    pub(super) fn kept(&self) -> Option<KeptAssets> {
        let is_shown = self.shown.as_ref().is_some_and(|shown| shown.path() == self.session.path());
        (is_shown && self.can_mend()).then(|| self.playback.kept.clone())
    }

    /// After an error the last good playback stays, if it is of the same file.
    pub fn finish(&mut self, loaded: Loaded) {
        if !self.session.finish(&loaded) {
            return;
        }
        let Loaded { playback, options, listing, change, .. } = loaded;
        if let Some((listing, folders)) = listing {
            self.opened_folders = folders;
            self.browser.list(listing);
            self.restore_listed();
        }
        self.browser.set_current(self.session.path());
        let Some(options) = options else {
            self.notice = playback.err().map(|error| Notice::Failed(sentence(&error)));
            return;
        };
        if let Change::Opened(path) = &change {
            self.session.remember(path.clone());
            self.timeline.playing = true;
            self.close_empty_browser();
            self.panes.shown |= self.shown.as_ref().is_some_and(|shown| matches!(shown.subject, Subject::Demo(_)));
        }
        let same_path = self.shown.as_ref().is_some_and(|shown| shown.path() == options.path());
        let restored = options.path().and_then(|path| self.session.histories.take_news(path));
        let same = same_path && !matches!(change, Change::Opened(_)) && restored.is_none();
        if same || !matches!(change, Change::Reloaded) {
            self.browser.forget_current();
        }
        match playback {
            Ok(playback) if same => self.renew(playback, options, &change),
            Ok(playback) => self.start(playback, Some(options)),
            Err(_) if same && matches!(change, Change::Reloaded) => return,
            Err(_) => self.start(Playback::empty(), None),
        }
        if let Some(count) = restored {
            self.notice =
                Some(Notice::Mended(format!("{} from earlier", counted(count, "mend is kept", "mends are kept"))));
        }
        match change {
            Change::Mended(mend) | Change::Redone(mend) if self.notice.is_none() => {
                self.notice = Some(Notice::Mended(mend.label));
            }
            Change::Undone(label) => self.notice = Some(Notice::Plain(format!("Undone: {label}"))),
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
            self.session.mark_exported(&path, mends);
        }
        if let Some(spread) = report.spread.take() {
            self.finish_spread(spread);
        }
        if report.is_brief() {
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
        self.home = self.playback.view;
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Texture { .. }));
        if self.session.is_model() && !old.style.look.studio {
            give_studio_look(&mut self.playback, self.backdrop);
        } else if !self.is_sprite() {
            self.playback.style.look = old.style.look;
            self.playback.style.overlays = old.style.overlays;
        }
        old
    }

    fn start(&mut self, playback: Playback, options: Option<PlaybackOptions>) {
        self.replace(playback, options);
        self.prop = None;
        self.notice = None;
        self.is_advised = false;
        self.dialog.take_if(|dialog| dialog.is_about_the_model());
        self.playback.style.overlays.weights = false;
        self.outline = Outline::new(self.playback.player.pose());
        self.timeline.start(&mut self.playback, &self.session.wanted.time);
        self.start_framing();
        self.reset_view();
    }

    /// Keeps the user's place in another state of the same file.
    fn renew(&mut self, playback: Playback, options: PlaybackOptions, change: &Change) {
        let up = options.aim.up;
        let mut old = self.replace(playback, Some(options));
        let edited = !matches!(change, Change::Reloaded);
        let props = self.outline.props.len();
        self.outline = self.outline.renewed(self.playback.player.pose());
        if self.outline.props.len() != props {
            self.prop = None;
        }
        let cuts = matches!(change, Change::Mended(mend) | Change::Redone(mend) if mend.cuts_clips());
        self.timeline.resume(&mut self.playback, &old, edited && !cuts);
        if cuts {
            self.timeline.clear_marks();
        }
        if edited {
            let added = self.playback.model().added_clips().get(old.model().added_clips().len()..);
            let changes = &self.playback.model().scene.origin.changes;
            let account = match change {
                Change::Mended(mend) if matches!(mend.edits[..], [Edit::Like { .. }]) => {
                    Some(format!("{}: {}", mend.label, changes.join("; ")))
                }
                _ => added.and_then(clips_added),
            };
            self.notice = account.map(Notice::Mended);
        }
        self.start_framing();
        let framed = self.playback.framed.as_ref().unwrap_or(&self.playback.extent);
        let is_steered = self.framing.is_steered;
        let old_clip = old.player.clip().map(|clip| old.model().clips()[clip.index()].name());
        let is_another_clip = old_clip != self.clip_name() && !is_steered;
        let view = match old.camera(self.viewport) {
            // An edit may take the model anywhere.
            Some(camera)
                if edited && (is_another_clip || is_lost(camera.share_in_view(framed, self.viewport), is_steered)) =>
            {
                self.framing.is_steered = false;
                View::Fitted(Aim { up, ..camera.aim() })
            }
            Some(camera) if edited && camera.up != up && stands_up(change) => View::Fitted(Aim { up, ..camera.aim() }),
            Some(camera) => View::Placed(camera.holding(&self.playback.extent)),
            None => old.view,
        };
        self.playback.set_view(view);
        let bone = old.style.bone.map(|bone| old.model().frames()[bone.index()].name());
        self.playback.style.bone = bone.and_then(|name| self.playback.model().frame(name).ok());
        if edited && self.outline.props.len() == props + 1 {
            self.select_row(Row::Prop(props));
            self.outline.reveal(Row::Prop(props));
        }
        if parts(old.model()).eq(parts(self.playback.model())) {
            self.playback.style.visible = old.style.visible;
        }
    }
}

/// What tells whether the same numbers mean the same parts in another state of a model.
fn parts(model: &Model) -> impl Iterator<Item = (Option<FrameId>, usize)> {
    model.instances().iter().map(|instance| (instance.frame(), model.meshes()[instance.mesh().index()].subsets().len()))
}

fn stands_up(change: &Change) -> bool {
    matches!(change, Change::Mended(mend) | Change::Redone(mend) if matches!(mend.edits[..], [Edit::Up(_)]))
}

fn clips_added(added: &[AddedClips]) -> Option<String> {
    match added {
        [] => None,
        [only] => {
            let mut only = only.clone();
            only.path = file_name(&only.path).into();
            Some(only.summary())
        }
        _ => Some(format!(
            "{} clips added from {} files",
            added.iter().map(AddedClips::clips).sum::<usize>(),
            added.len()
        )),
    }
}
