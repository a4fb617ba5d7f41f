//! The bar along the top: menus, the file's name and the side panes' switches.

use egui::{Align, Label, Layout, RichText, Ui};

use super::widgets::{self, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Dialog, Pane, Request};

impl Panel<'_> {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let width = ui.available_width();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if self.viewer.browser.entries.len() > 1 {
                let on = self.viewer.shows(Pane::Browser);
                self.tool(ui, icons::PANEL_LEFT, "Browser", on, Action::TogglePane(Pane::Browser));
            }
            self.menus(ui, width < 480.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !self.viewer.is_sprite() {
                    let on = self.viewer.shows(Pane::Inspector);
                    self.tool(ui, icons::PANEL_RIGHT, "Inspector", on, Action::TogglePane(Pane::Inspector));
                }
                if width > 640.0 {
                    self.edit_tools(ui);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.file_name(ui));
            });
        });
    }

    fn edit_tools(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        if !self.viewer.session.is_model() {
            return;
        }
        self.on_click(widgets::primary(ui, self.viewer.can_mend(), "Export"), Action::Open(Dialog::Export));
        ui.add_space(6.0);
        if self.viewer.session.history().is_some() {
            let [can_undo, can_redo] = self.can_undo_and_redo();
            ui.add_enabled_ui(can_redo, |ui| self.tool(ui, icons::REDO_2, "Redo", false, Action::File(Request::Redo)));
            ui.add_enabled_ui(can_undo, |ui| self.tool(ui, icons::UNDO_2, "Undo", false, Action::File(Request::Undo)));
        }
    }

    fn file_name(&mut self, ui: &mut Ui) {
        let count = self.viewer.browser.rows().len();
        ui.add_space(10.0);
        if self.viewer.browser.entries.len() > 1 && ui.available_width() > 2.0 * ui.spacing().interact_size.y + 12.0 {
            self.tool(ui, icons::CHEVRON_LEFT, "Previous file", false, Action::File(Request::Previous));
            self.tool(ui, icons::CHEVRON_RIGHT, "Next file", false, Action::File(Request::Next));
            if ui.available_width() > 170.0
                && let Some(place) = self.viewer.browser.position()
            {
                ui.add_space(4.0);
                ui.label(
                    RichText::new(format!("{} of {}", place + 1, widgets::grouped(count)))
                        .size(12.0)
                        .color(theme::WEAK),
                );
            }
            ui.add_space(8.0);
        }
        // The window's title has the name too.
        if ui.available_width() < 50.0 {
            return;
        }
        let session = &self.viewer.session;
        if session.loading {
            ui.add(egui::Spinner::new().size(14.0));
        }
        let name = label(&session.name().unwrap_or_else(|| "Demo".into()));
        let shown = ui.add(Label::new(widgets::strong(name)).truncate().show_tooltip_when_elided(false));
        if let Some(path) = session.path() {
            shown.on_hover_text(label(&path.to_string_lossy()));
        }
    }
}
