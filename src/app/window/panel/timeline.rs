//! The bar along the bottom: clips, the way of playing, marks and the ruler.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Align2, Button, Layout, Sense, Ui, vec2};

use super::widgets::{live_number_field, number_field, row_height};
use super::{Panel, icons, menus, theme};
use crate::app::viewer::{Action, ClipEdit, Step};
use crate::edit::Edit;

const CLIP_LIST: f32 = 228.0;

impl Panel<'_> {
    pub(super) fn step(&mut self, step: Step) {
        self.perform(Action::Time(step));
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let has_choice = self.viewer.session.is_model() || self.viewer.playback.clips.len() > 1;
        if !has_choice || self.window.width() < 760.0 || self.window.height() < 480.0 {
            self.transport(ui, has_choice);
            return self.ruler(ui, 30.0);
        }
        let most = (0.21 * self.window.height() / row_height(ui)).floor().max(4.0);
        let rows = (self.viewer.playback.clips.len() as f32 + 1.0).clamp(4.0, most);
        let height = rows * row_height(ui) + 8.0;
        ui.horizontal_top(|ui| {
            let list = |ui: &mut Ui| self.clip_list(ui, rows);
            ui.allocate_ui_with_layout(vec2(CLIP_LIST, height), Layout::top_down(Align::Min), list);
            ui.add_space(3.0);
            ui.vertical(|ui| {
                let top = ui.cursor().top();
                self.transport(ui, false);
                self.ruler(ui, top + height - ui.cursor().top());
            });
        });
    }

    /// What does not fit goes behind one button.
    fn transport(&mut self, ui: &mut Ui, with_clips: bool) {
        let button = ui.spacing().interact_size.y + 4.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let steps = ui.available_width() > 4.0 * button + 150.0;
            let running = self.viewer.timeline.playing
                && self.viewer.playback.player.clip().is_some()
                && !self.viewer.playback.player.finished();
            if steps {
                self.tool(ui, icons::SKIP_BACK, "Previous key", false, Action::Time(Step::PreviousKey));
            }
            let icon = if running { icons::PAUSE } else { icons::PLAY };
            self.tool(ui, icon, "Play or pause", true, Action::Time(Step::PlayOrPause));
            if steps {
                self.tool(ui, icons::SKIP_FORWARD, "Next key", false, Action::Time(Step::NextKey));
            }
            if with_clips && ui.available_width() > button + 70.0 {
                ui.add_space(4.0);
                self.clip_menu(ui, (ui.available_width() - button - 12.0).min(150.0));
            }
            if ui.available_width() > button + 190.0 {
                self.readout(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mark_width = if self.viewer.can_edit_clip() { 4.0 * button + 100.0 } else { 0.0 };
                let fits = ui.available_width() > mark_width + 2.0 * button + 180.0;
                if fits {
                    self.pace(ui);
                } else {
                    self.more(ui);
                }
                if self.viewer.can_edit_clip() && ui.available_width() > mark_width {
                    ui.add_space(10.0);
                    self.marks(ui);
                }
            });
        });
    }

    fn readout(&mut self, ui: &mut Ui) {
        let (timeline, playback) = (&self.viewer.timeline, &self.viewer.playback);
        let (tick, end) = (playback.player.tick(), playback.player.span().end);
        let rate = timeline.ticks_per_second(playback);
        let (rect, _) = ui.allocate_exact_size(vec2(180.0, 24.0), Sense::hover());
        if playback.player.clip().is_some() {
            let painter = ui.painter_at(rect);
            let text = |x, align, text: String, font, color| {
                painter.text(rect.left_center() + vec2(x, 0.0), align, text, font, color)
            };
            text(46.0, Align2::RIGHT_CENTER, format!("{:.2}", tick / rate), theme::bold(13.0), theme::TEXT);
            let whole = text(50.0, Align2::LEFT_CENTER, format!("/ {:.2} s", end / rate), theme::SMALL, theme::WEAK);
            text(
                whole.right() - rect.left() + 10.0,
                Align2::LEFT_CENTER,
                format!("tick {}", tick.round()),
                theme::SMALL,
                theme::WEAK,
            );
        }
    }

    /// From right to left.
    fn marks(&mut self, ui: &mut Ui) {
        let is_marked = self.viewer.timeline.marked(&self.viewer.playback).is_some();
        if is_marked {
            self.tool(ui, icons::X, "Clear the marks", false, Action::Time(Step::ClearMarks));
        }
        let cut = ui.add(Button::new((icons::SCISSORS, "Make clip"))).accessible_name("Make clip");
        self.on_click(cut.on_hover_text("Of the marks, or of ticks that you type (C)"), Action::Clip(ClipEdit::Cut));
        self.tool(ui, icons::ARROW_RIGHT_TO_LINE, "Mark out", false, Action::Time(Step::MarkOut(None)));
        self.tool(ui, icons::ARROW_RIGHT_FROM_LINE, "Mark in", false, Action::Time(Step::MarkIn(None)));
        let icon = if self.viewer.timeline.is_zoomed() { icons::ZOOM_OUT } else { icons::ZOOM_IN };
        self.tool(ui, icon, "Zoom the timeline", false, Action::Time(Step::ZoomInOrOut));
    }

    /// From right to left.
    fn pace(&mut self, ui: &mut Ui) {
        self.rates(ui);
        ui.add_space(4.0);
        self.tool(ui, icons::REWIND, "Reverse", self.viewer.timeline.reverse, Action::Time(Step::Reverse));
        self.tool(ui, icons::REPEAT, "Loop", self.viewer.timeline.loops(), Action::Time(Step::LoopOrOnce));
    }

    fn more(&mut self, ui: &mut Ui) {
        let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let button = MenuButton::from_button(Button::new(icons::SLIDERS_HORIZONTAL).frame_when_inactive(false));
        let add = |ui: &mut Ui| {
            self.switch(ui, "Loop", self.viewer.timeline.loops(), Action::Time(Step::LoopOrOnce));
            self.switch(ui, "Reverse", self.viewer.timeline.reverse, Action::Time(Step::Reverse));
            ui.horizontal(|ui| self.rates(ui));
            if self.viewer.can_edit_clip() {
                ui.separator();
                self.entry(ui, icons::ZOOM_IN, "Zoom in or out", true, Action::Time(Step::ZoomInOrOut));
                self.entry(ui, icons::ARROW_RIGHT_FROM_LINE, "Mark in", true, Action::Time(Step::MarkIn(None)));
                self.entry(ui, icons::ARROW_RIGHT_TO_LINE, "Mark out", true, Action::Time(Step::MarkOut(None)));
                self.entry(ui, icons::SCISSORS, "Make a clip…", true, Action::Clip(ClipEdit::Cut));
            }
        };
        button.config(config).ui(ui, |ui| menus::lines(ui, add)).0.accessible_name("Playing options");
    }

    fn rates(&mut self, ui: &mut Ui) {
        let timeline = &self.viewer.timeline;
        let speed = timeline.speed;
        let rate = timeline.ticks_per_second(&self.viewer.playback);
        if timeline.rate.is_some() {
            self.tool(ui, icons::ROTATE_CCW, "The file's own rate", false, Action::Time(Step::Rate(None)));
        }
        if self.viewer.playback.player.clip().is_some()
            && let Some(rate) = number_field(ui, "Tick rate", rate, |field| {
                field.range(0.01..=1e6).speed(rate / 200.0).max_decimals(2).suffix(" ticks/s")
            })
        {
            if self.viewer.can_mend() {
                self.perform(Edit::TicksPerSecond(rate));
            } else {
                self.step(Step::Rate(Some(rate)));
            }
        }
        ui.add_space(2.0);
        let typed = live_number_field(ui, "Speed", speed, |field| field.range(0.0..=64.0).speed(0.01).suffix("×"));
        if let Some(speed) = typed {
            self.step(Step::Speed(speed));
        }
    }
}
