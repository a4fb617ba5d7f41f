//! The frame tree, and the selection. Only the rows in sight are laid out.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::Panel;
use super::inspector::label;
use super::surfaces::material_label;
use crate::app::viewer::Action;
use crate::scene::FrameId;

pub(super) const ROW: f32 = 18.0;

impl Panel<'_> {
    pub(super) fn frames(&mut self, ui: &mut Ui) {
        let outline = &mut self.viewer.outline;
        let mut filter = outline.filter().to_owned();
        if ui.add(TextEdit::singleline(&mut filter).hint_text("Filter by name").desired_width(f32::INFINITY)).changed()
        {
            outline.set_filter(filter);
        }
        if outline.rows().is_empty() {
            ui.weak(if outline.filter().is_empty() {
                "This file has no frames."
            } else {
                "No frame has that in its name."
            });
        }
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        let mut area = ScrollArea::vertical().id_salt("frames").auto_shrink(false);
        if let Some(row) =
            outline.wanted.take().and_then(|wanted| outline.rows().iter().position(|&frame| frame == wanted))
        {
            area = area.vertical_scroll_offset((row as f32 * ROW - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW, outline.rows().len(), |ui, range| {
            let rows = self.viewer.outline.rows().get(range).unwrap_or_default().to_vec();
            rows.into_iter().for_each(|frame| _ = ui.horizontal(|ui| self.frame_row(ui, frame)));
        });
    }

    fn frame_row(&mut self, ui: &mut Ui, frame: FrameId) {
        let (outline, playback) = (&mut self.viewer.outline, &self.viewer.playback);
        if outline.filter().is_empty() {
            ui.add_space((8.0 * outline.depths[frame.index()] as f32).min(0.5 * ui.available_width()));
            let arrow = if outline.folded[frame.index()] { "⏵" } else { "⏷" };
            let fold = Button::new(arrow).frame(false).min_size(vec2(12.0, ROW));
            if ui.add_visible(outline.has_children(frame), fold).clicked() {
                outline.toggle(frame);
            }
        }
        let name = label(playback.model().frames()[frame.index()].name());
        if ui.add(Button::selectable(playback.style.bone == Some(frame), name).truncate()).clicked() {
            self.actions.push(Action::SelectFrame(frame));
        }
    }

    pub(super) fn selection(&mut self, ui: &mut Ui) {
        let (playback, hit) = (&mut self.viewer.playback, self.viewer.hit);
        let model = playback.model().clone();
        ui.add_space(4.0);
        if let Some((instance, subset)) = playback.style.subset {
            let mesh = &model.meshes()[model.instances()[instance.index()].mesh().index()];
            let material = material_label(&model, mesh.subsets()[subset].material());
            let triangle = hit.map_or(String::new(), |hit| format!(", triangle {}", hit.triangle));
            ui.label(format!("Mesh {}, subset {subset}{triangle}, material {}", label(mesh.name()), material));
        }
        let Some(frame) = playback.style.bone else { return };
        let id = egui::Id::unique("local matrix");
        let mut local = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        ui.horizontal_wrapped(|ui| {
            ui.strong(label(model.frames()[frame.index()].name()));
            ui.selectable_value(&mut local, false, "World").on_hover_text("The world matrix at this moment");
            ui.selectable_value(&mut local, true, "Rest")
                .on_hover_text("The matrix in the file, relative to the parent");
        });
        ui.data_mut(|data| data.insert_temp(id, local));
        let matrix = if local { model.frames()[frame.index()].matrix() } else { playback.player.pose().world(frame) };
        let number =
            |&value: &f32| if value.abs() < 1e4 { format!("{:9.3}", value + 0.0) } else { format!("{value:9.2e}") };
        let rows: Vec<String> = matrix.chunks(4).map(|row| row.iter().map(number).collect()).collect();
        ScrollArea::horizontal().id_salt("matrix").show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(rows.join("\n")).monospace().size(11.0)).extend().selectable(true));
        });
        ui.add_space(4.0);
    }
}
