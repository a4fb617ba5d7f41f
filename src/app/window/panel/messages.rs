//! What floats over the scene: errors, notices and the list of keys.

use egui::{Align2, Color32, Frame, Rect, RichText, Ui, vec2};

use super::Panel;
use crate::app::viewer::{Action, BINDINGS};
use crate::diagnostic::Printable;

const MOUSE: [(&str, &str); 4] =
    [("Drag", "Orbit"), ("Right or Shift drag", "Pan"), ("Wheel or pinch", "Zoom"), ("Click", "Select what is there")];

impl Panel<'_> {
    pub(super) fn messages(&mut self, ui: &Ui, room: Rect, notice: Option<&str>) {
        let banner = |id, align: Align2, fill, text: &str| {
            let area =
                egui::Area::new(egui::Id::unique(id)).pivot(align).fixed_pos(align.pos_in_rect(&room.shrink(10.0)));
            area.interactable(false).show(ui.ctx(), |ui| {
                Frame::new().fill(fill).corner_radius(4.0).inner_margin(8.0).show(ui, |ui| {
                    ui.set_max_width((room.width() - 36.0).max(60.0));
                    ui.label(RichText::new(text).color(Color32::WHITE));
                });
            });
        };
        let (grey, playback) = (Color32::from_black_alpha(200), &self.viewer.playback);
        if let Some(error) = &self.viewer.files.error {
            let stale =
                if playback.model().path().is_some() { "\nThe last good model stays on the screen." } else { "" };
            banner("error", Align2::LEFT_TOP, Color32::from_rgb(150, 30, 30), &format!("{error}{stale}"));
        } else if playback.model().instances().is_empty() {
            let text = match (playback.model().frames(), playback.model().clips()) {
                ([], []) => "This file holds no mesh and no frames.",
                ([], _) => "This file holds only clips. Open their model, then drop this file on it.",
                _ => "This file holds no mesh, so its frames are shown as bones.",
            };
            banner("empty", Align2::LEFT_TOP, grey, text);
        }
        let hint = (playback.style.overlays.weights && playback.style.bone.is_none())
            .then_some("Click the model or a frame to see that bone's weights.");
        if let Some(text) = notice.or(hint) {
            banner("notice", Align2::LEFT_BOTTOM, grey, &Printable(text).to_string());
        }
        if self.viewer.help {
            self.keys(ui, room);
        }
    }

    fn keys(&mut self, ui: &Ui, room: Rect) {
        let keys = BINDINGS.iter().map(|(key, _, text)| (key.to_string(), *text));
        let rows: Vec<(String, &str)> =
            MOUSE.map(|(how, what)| (how.to_owned(), what)).into_iter().chain(keys).collect();
        let (columns, mut open) = (if room.width() > 560.0 { 2 } else { 1 }, true);
        let window =
            egui::Window::new("Keys").open(&mut open).collapsible(false).resizable(false).default_height(room.height());
        window.fixed_pos(room.min + vec2(8.0, 8.0)).show(ui.ctx(), |ui| {
            egui::ScrollArea::vertical().max_height((room.height() - 70.0).max(60.0)).show(ui, |ui| {
                egui::Grid::new("keys").striped(true).spacing([14.0, 2.0]).show(ui, |ui| {
                    let height = rows.len().div_ceil(columns);
                    for row in 0..height {
                        for (how, what) in rows.iter().skip(row).step_by(height) {
                            ui.strong(how);
                            ui.label(*what);
                        }
                        ui.end_row();
                    }
                });
            });
        });
        if !open {
            self.actions.push(Action::ToggleHelp);
        }
    }
}
