//! The selected prop, and where it sits on its bone.

use egui::{Grid, RichText, Ui};

use super::widgets::{self, label, live_number_field};
use super::{Panel, icons, mends, theme};
use crate::app::viewer::{FileUse, Prop};
use crate::asset::edit::Offset;
use crate::diagnostic::counted;

impl Panel<'_> {
    pub(super) fn prop(&mut self, ui: &mut Ui, index: usize) {
        let (bone, model) = &self.viewer.outline.props[index];
        let playing = model.clips().first().map_or(String::new(), |clip| format!(", playing {}", label(clip.name())));
        let triangles = counted(model.triangle_count(), "triangle", "triangles");
        let bone = label(self.viewer.playback.model().frames()[bone.index()].name());
        widgets::note(ui, format!("A prop of {triangles} on {bone}{playing}"));
        let Some(prop) = self.viewer.attached(index) else { return };
        self.offset(ui, &prop);
        mends::entries(ui, |ui| {
            let purpose = FileUse::Image { owner: index + 1, texture: None };
            self.entry(ui, icons::IMAGE_PLUS, "Choose an image for the prop…", true, purpose);
            let is_moved = prop.offset != Offset::default();
            self.entry(ui, icons::MOVE_3D, "Put it back on the bone", is_moved, prop.moved(Offset::default()));
        });
    }

    fn offset(&mut self, ui: &mut Ui, prop: &Prop) {
        let mut offset = prop.offset;
        let step = self.viewer.playback.extent.radius / 400.0;
        let field = |ui: &mut Ui, name: &str, value: &mut f32, speed: f64, least: f64, unit: &str| {
            let typed = live_number_field(ui, name, (*value).into(), |field| {
                field.range(least..=1e6).speed(speed).suffix(unit.to_owned())
            });
            *value = typed.map_or(*value, |typed| typed as f32);
        };
        Grid::new("offset").min_col_width(56.0).spacing([4.0, 3.0]).show(ui, |ui| {
            ui.spacing_mut().interact_size = egui::vec2(56.0, ui.spacing().interact_size.y - 4.0);
            let title = |ui: &mut Ui, text: &str| ui.label(RichText::new(text).font(theme::SMALL).weak());
            for (name, values, speed, unit) in
                [("Move", &mut offset.position, step, ""), ("Turn", &mut offset.degrees, 0.5, "°")]
            {
                title(ui, name);
                for (axis, value) in ["x", "y", "z"].into_iter().zip(values) {
                    field(ui, &format!("{name} {axis}"), value, speed, -1e6, unit);
                }
                ui.end_row();
            }
            title(ui, "Scale");
            let pace = f64::from(offset.scale) / 200.0;
            field(ui, "Scale the prop", &mut offset.scale, pace, 1e-4, "×");
            ui.end_row();
        });
        if offset != prop.offset {
            self.perform(prop.moved(offset));
        }
    }
}
