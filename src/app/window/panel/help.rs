//! The list of keys and gestures. The keys work while it is shown.

use egui::{Align2, ScrollArea, Ui};

use super::widgets::{self, keycap};
use super::{Panel, icons};
use crate::app::viewer::{Action, GROUPS};

const COLUMN: f32 = 250.0;
const GESTURES: [(&str, &[(&str, &str)]); 2] = [
    (
        "Mouse",
        &[
            ("Drag", "Orbit"),
            ("Right drag", "Pan"),
            ("Wheel", "Zoom to the pointer"),
            ("Click", "Select"),
            ("2 clicks", "Set the pivot"),
        ],
    ),
    ("Touch", &[("1 finger", "Orbit"), ("2 fingers", "Pan and zoom"), ("Hold", "Show or hide the panel")]),
];

impl Panel<'_> {
    pub(super) fn help(&mut self, ui: &Ui) {
        if !self.viewer.panes.help {
            return;
        }
        let keys =
            GROUPS.iter().map(|(name, keys)| (*name, keys.iter().map(|key| (key.0.to_string(), key.2)).collect()));
        let gestures =
            GESTURES.map(|(name, all)| (name, all.iter().map(|(how, what)| (how.to_string(), *what)).collect()));
        let groups: Vec<(&str, Vec<(String, &str)>)> = keys.chain(gestures).collect();
        let room = self.window.shrink(28.0);
        let columns = ((room.width() / COLUMN) as usize).clamp(1, 4);
        let area = egui::Area::new(egui::Id::unique("keys")).order(egui::Order::Foreground);
        area.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).default_size(room.size()).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).show(ui, |ui| {
                ui.set_width((COLUMN * columns as f32).min(room.width()).max(60.0));
                let title = |ui: &mut Ui| ui.heading("Keys and gestures");
                let close = |ui: &mut Ui| self.tool(ui, icons::X, "Close", false, Action::ToggleHelp);
                egui::Sides::new().show(ui, title, close);
                let height = (room.height() - 40.0).max(40.0);
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    for line in groups.chunks(columns) {
                        ui.columns(columns, |columns| {
                            for (ui, (name, rows)) in columns.iter_mut().zip(line) {
                                group(ui, name, rows);
                            }
                        });
                    }
                });
            });
        });
    }
}

fn group(ui: &mut Ui, name: &str, rows: &[(String, &str)]) {
    widgets::heading(ui, name);
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (how, what) in rows {
        ui.horizontal(|ui| {
            let left = ui.cursor().left();
            keycap(ui, how);
            ui.add_space((left + 72.0 - ui.cursor().left()).max(0.0));
            ui.add(egui::Label::new(*what).truncate());
        });
    }
}
