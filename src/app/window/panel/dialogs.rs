//! The frame around every dialog, and the small ones.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::widgets::{self, label, note};
use super::{ICON_PNG, Panel, icons, theme};
use crate::app::viewer::{Action, Dialog, Effect, file_name};
use crate::diagnostic::counted;

/// More lines of a report are counted, and can be copied.
const MOST_LINES: usize = 200;

impl Panel<'_> {
    pub(super) fn dialog(&mut self, ui: &Ui) {
        let Some(dialog) = self.viewer.dialog.clone() else {
            self.state.texture = None;
            self.state.picture.close();
            return;
        };
        let width = match dialog {
            Dialog::Texture { .. } => (self.window.height() - 190.0).max(360.0),
            Dialog::Cut { .. } | Dialog::Rename(_) | Dialog::Unsaved | Dialog::About => 340.0,
            _ => 460.0,
        };
        let id = egui::Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let modal = egui::Modal::new(id).frame(egui::Frame::window(ui.style()));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(width.min(self.window.width() - 48.0).max(80.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            let height = (self.window.height() - 48.0).max(40.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| match dialog {
                Dialog::Export => self.export_dialog(ui, false),
                Dialog::ExportFolder => self.export_dialog(ui, true),
                Dialog::Picture => self.picture_dialog(ui),
                Dialog::Command => self.command_dialog(ui),
                Dialog::About => self.about(ui),
                Dialog::Unsaved => self.unsaved(ui),
                Dialog::Report => self.report(ui),
                Dialog::Texture { owner, texture } => self.texture_view(ui, owner, texture),
                Dialog::Cut { name, ticks } => self.cut_dialog(ui, name, ticks),
                Dialog::Path(question) => self.path_dialog(ui, question),
                Dialog::Ranges { text, deletes_source } => self.ranges_dialog(ui, text, deletes_source),
                Dialog::Rename(name) => self.rename_dialog(ui, name),
            });
        });
        if shown.should_close() {
            self.perform(Action::CloseDialog);
        }
    }

    pub(super) fn title(&mut self, ui: &mut Ui, text: &str) {
        let title = Label::new(RichText::new(text).heading()).truncate();
        let close = |ui: &mut Ui| self.tool(ui, icons::X, "Close", false, Action::CloseDialog);
        egui::Sides::new().height(ui.spacing().interact_size.y + 2.0).shrink_left().show(ui, |ui| ui.add(title), close);
    }

    /// Cancel, and a button that closes the dialog and performs `action`, as Enter does outside a field.
    pub(super) fn confirm(&mut self, ui: &mut Ui, text: &str, action: Option<Action>) {
        let entered = ui.input(|input| input.key_pressed(egui::Key::Enter)) && !self.state.was_typing;
        buttons(ui, |ui| {
            let clicked = widgets::primary(ui, action.is_some(), text).clicked();
            if (clicked || entered)
                && let Some(action) = action
            {
                self.actions.extend([Action::CloseDialog, action]);
            }
            self.on_click(ui.button("Cancel"), Action::CloseDialog);
        });
    }

    /// As [`Self::confirm`], where Enter in a field is the way to finish.
    pub(super) fn confirm_from_field(&mut self, ui: &mut Ui, text: &str, action: Option<Action>) {
        self.state.was_typing = false;
        self.confirm(ui, text, action);
    }

    fn unsaved(&mut self, ui: &mut Ui) {
        self.title(ui, "Exit without exporting?");
        let paths = self.viewer.session.unsaved();
        let names = crate::diagnostic::listed(paths.iter().map(|path| file_name(path)), 4);
        let fate = if self.viewer.is_forgetful { "They would be lost." } else { "They will be here again next time." };
        ui.label(label(&format!("The mends to {names} have not been exported. {fate}")));
        let is_current = self.viewer.session.path().is_some_and(|path| paths.contains(&path));
        buttons(ui, |ui| {
            if is_current {
                self.on_click(widgets::primary(ui, true, "Export…"), Action::Open(Dialog::Export));
            }
            self.on_click(ui.button(RichText::new("Exit anyway").color(theme::RED)), Action::Effect(Effect::Exit));
            self.on_click(ui.button("Cancel"), Action::CloseDialog);
        });
    }

    fn report(&mut self, ui: &mut Ui) {
        let report = &self.viewer.report;
        let title = match (&report.errors[..], &report.missing[..], &report.losses[..]) {
            ([_, ..], ..) => "Not all was saved",
            (_, [_, ..], _) => "Saved, without some textures",
            (.., [_, ..]) => "Saved, with changes",
            _ => "Saved",
        };
        self.title(ui, title);
        let report = &self.viewer.report;
        ui.label(label(&report.headline));
        let parts = [
            (&report.errors, theme::RED, counted(report.errors.len(), "error", "errors")),
            (&report.missing, theme::AMBER, "Missing textures".into()),
            (&report.ranges, theme::GREEN, "For the game's code, and saved beside the model".into()),
            (&report.changes, theme::GREEN, "What differs from the original".into()),
            (&report.losses, theme::TEXT, "What the format changes or leaves out".into()),
        ];
        let area = ScrollArea::vertical().id_salt("report").max_height(0.45 * self.window.height());
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (lines, color, title) in parts.iter().filter(|part| !part.0.is_empty()) {
                ui.add_space(4.0);
                ui.label(widgets::strong(title).color(*color));
                for line in lines.iter().take(MOST_LINES) {
                    note(ui, line);
                }
                if lines.len() > MOST_LINES {
                    note(ui, format!("and {} more", lines.len() - MOST_LINES));
                }
            }
        });
        let all: Vec<String> = parts.iter().flat_map(|part| part.0).cloned().collect();
        let ranges = report.ranges.join("\n");
        buttons(ui, |ui| {
            self.on_click(widgets::primary(ui, true, "OK"), Action::CloseDialog);
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(all.join("\n"));
            }
            if !ranges.is_empty() && ui.button("Copy the ranges").clicked() {
                ui.ctx().copy_text(ranges);
            }
        });
    }

    fn about(&mut self, ui: &mut Ui) {
        self.title(ui, "About xplay");
        if self.state.icon.is_none()
            && let Ok(icon) = image::load_from_memory(ICON_PNG).map(image::DynamicImage::into_rgba8)
        {
            let pixels =
                egui::ColorImage::from_rgba_unmultiplied([icon.width() as usize, icon.height() as usize], &icon);
            self.state.icon = Some(ui.ctx().load_texture("icon", pixels, egui::TextureOptions::LINEAR));
        }
        ui.vertical_centered(|ui| {
            if let Some(icon) = &self.state.icon {
                ui.image((icon.id(), egui::vec2(128.0, 128.0)));
            }
            ui.label(widgets::strong(concat!("xplay ", env!("CARGO_PKG_VERSION"))));
            ui.label(env!("CARGO_PKG_DESCRIPTION"));
            note(ui, concat!("Licence: ", env!("CARGO_PKG_LICENSE"), ". The font is Inter, and the icons are Lucide."));
        });
    }
}

/// A dialog's last row, from right to left.
pub(super) fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add));
}

/// It takes the keyboard whenever nothing else has it, with its text selected.
pub(super) fn first_field(ui: &mut Ui, name: &str, text: &mut String) {
    let id = egui::Id::unique(("first field", name));
    if is_keyboard_free(ui) {
        let mut state = egui::text_edit::TextEditState::default();
        let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    ui.add(widgets::text_field(text).id(id).char_limit(1000)).accessible_name(name);
}

/// A click on a field takes the keyboard from another before it gives it to that one.
pub(super) fn is_keyboard_free(ui: &Ui) -> bool {
    let is_clicking = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    !is_clicking && ui.memory(|memory| memory.focused().is_none())
}
