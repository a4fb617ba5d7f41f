//! The bar along the top: files, views and overlays.

use egui::{Align, Button, Layout, RichText, Ui};

use super::Panel;
use super::inspector::Inspector;
use crate::app::viewer::{Action, BINDINGS, Effect, Movement, Request, Side};
use crate::diagnostic::Printable;
use crate::view::Up;

impl Panel<'_> {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, inspecting: bool, inspector: &mut Inspector) {
        ui.horizontal(|ui| {
            self.button(ui, "Open…", Action::Effect(Effect::OpenDialog));
            ui.menu_button("View", |ui| self.view_menu(ui));
            if !self.viewer.is_sprite() {
                ui.menu_button("Overlays", |ui| self.overlay_menu(ui));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !self.viewer.is_sprite() && ui.selectable_label(inspecting, "Inspector").clicked() {
                    inspector.chosen = Some(!inspecting);
                }
                self.bind(ui.selectable_label(self.viewer.help, "Keys"), Action::ToggleHelp);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.file_name(ui));
            });
        });
    }

    fn file_name(&mut self, ui: &mut Ui) {
        let files = &self.viewer.files;
        let (name, count) = (files.name().unwrap_or_else(|| "Demo".into()), files.listed.len());
        let path = files.wanted.path().map(|path| Printable(&path.to_string_lossy()).to_string());
        let place = files.position().filter(|_| count > 1);
        if place.is_some() {
            self.button(ui, "⏴", Action::File(Request::Previous));
            self.button(ui, "⏵", Action::File(Request::Next));
        }
        if let Some(place) = place.filter(|_| ui.available_width() > 140.0) {
            ui.label(format!("{} / {count}", place + 1));
        }
        if self.viewer.files.loading {
            ui.spinner();
        }
        // The window's title has the name too.
        if ui.available_width() < 40.0 {
            return;
        }
        let label = ui.add(egui::Label::new(RichText::new(Printable(&name).to_string()).strong()).truncate());
        path.into_iter().fold(label, egui::Response::on_hover_text);
    }

    /// A menu entry for an action that has a key, named as in the list of keys.
    fn entry(&mut self, ui: &mut Ui, action: Action, on: bool) {
        if let Some((key, _, text)) = BINDINGS.iter().find(|binding| binding.1 == action)
            && ui.add(Button::selectable(on, *text).shortcut_text(key.to_string())).clicked()
        {
            self.actions.push(action);
        }
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.entry(ui, Action::Move(Movement::Reset), false);
        if let Some(camera) = self.viewer.camera() {
            for side in [Side::Front, Side::Right, Side::Top] {
                self.entry(ui, Action::Move(Movement::From(side)), false);
            }
            self.entry(ui, Action::Move(Movement::Orthographic), camera.orthographic);
            ui.separator();
            ui.horizontal(|ui| {
                ui.label("Up is");
                for (up, label) in [(Up::Y, "Y"), (Up::Z, "Z"), (Up::MinusY, "-Y"), (Up::MinusZ, "-Z")] {
                    self.bind(ui.selectable_label(camera.up == up, label), Action::Move(Movement::Up(up)));
                }
            });
        }
        ui.separator();
        self.entry(ui, Action::File(Request::Reload), false);
        self.entry(ui, Action::Effect(Effect::Screenshot), false);
        self.entry(ui, Action::TogglePanel, false);
    }

    fn overlay_menu(&mut self, ui: &mut Ui) {
        let mut overlays = self.viewer.playback.style.overlays;
        for (_, action, _) in BINDINGS {
            if let Action::Toggle(overlay) = action {
                self.entry(ui, action.clone(), *overlay.flag(&mut overlays));
            }
        }
    }
}
