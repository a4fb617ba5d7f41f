//! What floats over the scene: errors, notices, progress and the demo's hint.

use egui::{Align2, Color32, Label, Pos2, Rect, RichText, Ui, vec2};

use super::widgets::{self, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Advice, Effect, FileUse, Notice, Request, Tab, file_name, without_flags};
use crate::diagnostic::{Error, ErrorKind, Place, counted};
use crate::edit::Edit;

const NOTICE_SECONDS: f64 = 5.0;
const FAILURE_SECONDS: f64 = 12.0;
const HINT_SECONDS: f64 = 2.5;

#[derive(Default)]
pub(super) struct Messages {
    /// With the time at which it goes.
    notice: Option<(Notice, f64)>,
    pointer: Option<Pos2>,
    hint_until: f64,
}

/// A card in one place of `room`.
fn float(ui: &Ui, name: &str, place: Align2, room: Rect, add: impl FnOnce(&mut Ui)) -> egui::Response {
    let area = egui::Area::new(egui::Id::unique(name)).pivot(place).fixed_pos(place.pos_in_rect(&room.shrink(12.0)));
    let add = |ui: &mut Ui| {
        ui.set_max_width((room.width() - 48.0).clamp(60.0, 460.0));
        add(ui);
    };
    area.fade_in(false).show(ui.ctx(), |ui| theme::card().show(ui, add)).response
}

/// An icon, words that wrap, and perhaps a button. Returns whether that was clicked.
fn sentence(ui: &mut Ui, icon: &str, color: Color32, text: &str, button: Option<&str>) -> bool {
    let width = (ui.available_width() - if button.is_some() { 100.0 } else { 24.0 }).max(40.0);
    let words = ui.painter().layout(label(text), theme::BODY, theme::TEXT, width);
    let row = ui.horizontal(|ui| {
        ui.set_min_height(words.size().y);
        ui.colored_label(color, icon);
        ui.add(Label::new(words));
        button.is_some_and(|button| ui.button(button).clicked())
    });
    row.inner
}

impl Panel<'_> {
    pub(super) fn messages(&mut self, ui: &Ui, room: Rect) {
        let between_tools = if room.width() > 460.0 { room.shrink2(vec2(80.0, 0.0)) } else { room };
        if let Some(error) = self.viewer.session.error.clone() {
            let place = if self.viewer.is_broken() { Align2::CENTER_CENTER } else { Align2::CENTER_TOP };
            float(ui, "error", place, between_tools, |ui| self.error(ui, &error));
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            ui.painter().rect(
                room.shrink(6.0),
                10.0,
                theme::ACCENT.gamma_multiply(0.1),
                (2.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
        if self.progress(ui, room) || self.notice(ui, room) {
            return;
        }
        if self.viewer.session.is_demo() {
            self.hint(ui, room);
        } else if room.width() > 260.0 {
            self.advice(ui, room);
        }
    }

    fn error(&mut self, ui: &mut Ui, error: &Error) {
        let is_broken = self.viewer.is_broken();
        let title = match error.kind() {
            _ if !is_broken => "The file no longer loads",
            ErrorKind::CutOff => "This file is cut off",
            ErrorKind::Malformed => "This file is damaged",
            ErrorKind::Limit => "This file is too large",
            ErrorKind::Graphics => "This model cannot be drawn",
            _ => "This file cannot be opened",
        };
        ui.add_space(4.0);
        ui.label(widgets::strong(format!("{}  {title}", icons::CIRCLE_X)).size(15.0).color(theme::RED))
            .accessible_name(title);
        ui.add(Label::new(label(&without_flags(error.message()))).wrap().selectable(true));
        widgets::note(ui, Place(error.path(), error.location()).to_string());
        if !is_broken {
            widgets::note(ui, "The last good model stays on the screen.");
        }
        if self.can_undo_and_redo()[0] {
            self.on_click(ui.button("Open it without the mends"), Action::File(Request::UndoAll));
        }
        if !is_broken {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            if matches!(error.kind(), ErrorKind::CutOff | ErrorKind::Malformed) && self.viewer.session.is_model() {
                self.on_click(widgets::primary(ui, true, "Keep what is whole"), Edit::Salvage);
            }
            self.on_click(ui.button("Open another…"), FileUse::Open);
        });
        ui.add_space(4.0);
    }

    fn advice(&mut self, ui: &Ui, room: Rect) {
        let Some(advice) = self.viewer.advice() else { return };
        let info = |text: &str| (icons::INFO, theme::ACCENT, text.to_owned(), None);
        let (icon, color, text, button) = match advice {
            Advice::Empty => info("This file holds no mesh and no frames."),
            Advice::OnlyClips => {
                info("This file holds only clips. Open their model, then drop this file on it or press + on its card.")
            }
            Advice::OnlyBones => info("This file holds no mesh, so its frames are shown as bones."),
            Advice::MissingTextures(count) => {
                let text = format!("{} missing", counted(count, "texture is", "textures are"));
                (icons::IMAGE_OFF, theme::AMBER, text, Some(("Find", Action::Inspect(Tab::Mend))))
            }
            Advice::Skins(count) => {
                let text = format!("The game has {count} skins for this model");
                (icons::SHIRT, theme::ACCENT, text, Some(("Choose", Action::Inspect(Tab::Mend))))
            }
            Advice::Namesake(image) => {
                let text = format!("{} may be this model's texture", file_name(image));
                (icons::IMAGE, theme::ACCENT, text, Some(("Use it", Edit::GuessTextures.into())))
            }
        };
        float(ui, "advice", Align2::RIGHT_BOTTOM, room, |ui| {
            if sentence(ui, icon, color, &text, button.as_ref().map(|button| button.0)) {
                self.actions.extend(button.map(|button| button.1));
            }
        });
    }

    /// Returns whether there is any.
    fn progress(&mut self, ui: &Ui, room: Rect) -> bool {
        let Some(work) = self.viewer.work.clone() else { return false };
        let (done, total) = work.count();
        float(ui, "progress", Align2::CENTER_BOTTOM, room, |ui| {
            ui.horizontal(|ui| {
                ui.label(if work.is_cancelled() { "Cancelling" } else { work.label });
                let bar = egui::ProgressBar::new(done as f32 / total.max(1) as f32).fill(theme::ACCENT);
                ui.add(bar.desired_width((room.width() - 300.0).clamp(30.0, 180.0)).desired_height(6.0));
                ui.weak(format!("{} of {total}", done.min(total)));
                self.on_click(ui.button("Cancel"), Action::CancelWork);
            });
        });
        ui.ctx().request_repaint_after_secs(0.15);
        true
    }

    /// Returns whether there is one.
    fn notice(&mut self, ui: &Ui, room: Rect) -> bool {
        let now = ui.input(|input| input.time);
        let kept = &mut self.state.messages.notice;
        if kept.as_ref().map(|kept| &kept.0) != self.viewer.notice.as_ref() {
            let is_failure = matches!(self.viewer.notice, Some(Notice::Failed(_)));
            let seconds = if is_failure { FAILURE_SECONDS } else { NOTICE_SECONDS };
            *kept = self.viewer.notice.clone().map(|notice| (notice, now + seconds));
        }
        if kept.take_if(|notice| notice.1 <= now).is_some() {
            self.viewer.notice = None;
        }
        let Some((notice, until)) = kept.clone() else { return false };
        let (icon, color, text, button) = match &notice {
            Notice::Plain(text) => (icons::INFO, theme::ACCENT, text, None),
            Notice::Mended(text) => {
                (icons::CIRCLE_CHECK, theme::GREEN, text, self.can_undo_and_redo()[0].then_some("Undo"))
            }
            Notice::Failed(text) => (icons::CIRCLE_X, theme::RED, text, None),
        };
        float(ui, "notice", Align2::CENTER_BOTTOM, room, |ui| {
            if sentence(ui, icon, color, text, button) {
                self.perform(Action::File(Request::Undo));
            }
            if button.is_some()
                && self.viewer.browser.is_collection
                && let Some((mend, others)) = self.viewer.repeatable()
            {
                let text = format!("Do the same to the {}", counted(others, "other model", "other models"));
                self.on_click(ui.button(text), Action::Effect(Effect::Spread(mend)));
            }
        });
        ui.ctx().request_repaint_after_secs((until - now) as f32);
        true
    }

    /// It shows only after the pointer has moved, so the demo that is left alone stays bare.
    fn hint(&mut self, ui: &Ui, room: Rect) {
        let messages = &mut self.state.messages;
        let (now, pointer) = ui.input(|input| (input.time, input.pointer.latest_pos()));
        let moved = std::mem::replace(&mut messages.pointer, pointer).zip(pointer).is_some_and(|(was, is)| was != is);
        if moved || ui.input(|input| input.any_touches()) {
            messages.hint_until = now + HINT_SECONDS;
        }
        let left = messages.hint_until - now;
        if left <= 0.0 {
            return;
        }
        let card = float(ui, "hint", Align2::CENTER_BOTTOM, room, |ui| {
            ui.horizontal(|ui| {
                self.on_click(widgets::primary(ui, true, "Open a model…"), FileUse::Open);
                ui.label(RichText::new("or drop one here").color(theme::TEXT));
                if !self.viewer.panes.shown {
                    self.tool(ui, icons::MENU, "Show the panel", false, Action::TogglePanel);
                }
            });
        });
        if card.contains_pointer() {
            self.state.messages.hint_until = now + HINT_SECONDS;
        }
        ui.ctx().request_repaint_after_secs(left as f32);
    }
}
