//! What is selected, with its position, rotation and scale.

use egui::{Align2, Color32, Label, Sense, Ui, pos2, vec2};
use glam::{EulerRot, Mat4, Vec3};

use super::materials::material_label;
use super::widgets::{self, label, number};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, FileUse, Movement, Row};
use crate::edit::Edit;
use crate::scene::FrameId;
use crate::view::AXIS_COLORS;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Space {
    /// Now, relative to the parent.
    #[default]
    Local,
    World,
    /// In the file, relative to the parent.
    Rest,
}

impl Panel<'_> {
    pub(super) fn selection(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        let name = self.viewer.selected_row().map_or("Selection".into(), |row| label(&self.viewer.outline.name(row)));
        let title = Label::new(widgets::strong(name)).truncate();
        let height = ui.spacing().interact_size.y + 2.0;
        egui::Sides::new().height(height).shrink_left().show(ui, |ui| ui.add(title), |ui| self.selection_tools(ui));
        let model = self.viewer.playback.model();
        if let Some((instance, subset)) = self.viewer.playback.style.subset {
            let mesh = &model.meshes()[model.instances()[instance.index()].mesh().index()];
            let material = material_label(model, mesh.subsets()[subset].material());
            let triangle = self.viewer.hit.map_or(String::new(), |hit| format!(", triangle {}", hit.triangle));
            widgets::note(ui, format!("Mesh {}, subset {subset}{triangle}, material {material}", label(mesh.name())));
        }
        match self.viewer.selected_row() {
            Some(Row::Frame(frame)) => self.transform(ui, frame),
            Some(Row::Prop(prop)) => self.prop(ui, prop),
            None => {}
        }
    }

    fn selection_tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        self.tool(ui, icons::SCAN, "Frame the selection", false, Action::Move(Movement::FrameSelection));
        match (self.viewer.prop, self.selected_bone()) {
            _ if !self.viewer.can_mend() => {}
            (Some(prop), _) => {
                if let Some(prop) = self.viewer.attached(prop) {
                    self.tool(ui, icons::UNLINK, "Detach the prop", false, prop.detached().into());
                    self.tool(
                        ui,
                        icons::ARROW_LEFT_RIGHT,
                        "Flip the prop's faces",
                        false,
                        prop.mended(Edit::FlipFaces).into(),
                    );
                }
            }
            (None, Some(bone)) => self.tool(ui, icons::PAPERCLIP, "Attach a prop…", false, FileUse::Prop(bone).into()),
            (None, None) => {}
        }
    }

    fn transform(&mut self, ui: &mut Ui, id: FrameId) {
        ui.spacing_mut().interact_size.y -= 4.0;
        let spaces = [(Space::Local, "Local"), (Space::World, "World"), (Space::Rest, "Rest")];
        widgets::segments(ui, &mut self.state.space, &spaces);
        let pose = self.viewer.playback.player.pose();
        let frame = &pose.model().frames()[id.index()];
        let world = |id| Mat4::from_cols_array(&pose.world(id));
        let matrix = match (self.state.space, frame.parent()) {
            (Space::Rest, _) => Mat4::from_cols_array(&frame.matrix()),
            (Space::Local, Some(parent)) => world(parent).try_inverse().unwrap_or(Mat4::ZERO) * world(id),
            _ => world(id),
        };
        ui.spacing_mut().item_spacing.y = 3.0;
        let lines = ui.scope(|ui| {
            for (name, unit, values) in decomposed(matrix) {
                vector(ui, name, unit, values);
            }
        });
        lines.response.on_hover_ui(|ui| {
            widgets::heading(ui, "Matrix");
            egui::Grid::new("matrix").min_row_height(0.0).spacing([18.0, 3.0]).show(ui, |ui| {
                for row in matrix.to_cols_array_2d() {
                    for value in row {
                        ui.label(tidy(value));
                    }
                    ui.end_row();
                }
            });
        });
    }
}

/// Rotation is in Direct3D's order: about z, then x, then y.
fn decomposed(matrix: Mat4) -> [(&'static str, &'static str, Vec3); 3] {
    let (scale, rotation, position) = matrix.to_scale_rotation_translation();
    let (yaw, pitch, roll) =
        if rotation.is_finite() { rotation.normalize().to_euler(EulerRot::YXZ) } else { (0.0, 0.0, 0.0) };
    let degrees = Vec3::new(pitch, yaw, roll).map(|angle| (angle.to_degrees() * 10.0).round() / 10.0);
    [("Position", "", position), ("Rotation", "°", degrees), ("Scale", "", scale)]
}

/// Rounding errors show as 0.
fn tidy(value: f32) -> String {
    number(if value.abs() < 1e-5 { 0.0 } else { value })
}

fn vector(ui: &mut Ui, name: &str, unit: &str, values: Vec3) {
    const NAME_WIDTH: f32 = 56.0;
    let texts = values.to_array().map(|value| format!("{}{unit}", tidy(value)));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{name} {}", texts.join(" ")))
    });
    let painter = ui.painter();
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, theme::SMALL, theme::WEAK);
    let width = (rect.width() - NAME_WIDTH) / 3.0;
    for (axis, (text, [red, green, blue, _])) in texts.iter().zip(AXIS_COLORS).enumerate() {
        let left = rect.left() + NAME_WIDTH + width * axis as f32;
        let cell = egui::Rect::from_x_y_ranges(left + 3.0..=left + width, rect.y_range());
        painter.rect_filled(cell, 3.0, theme::SUNKEN);
        painter.rect_filled(cell.with_max_x(cell.left() + 2.0), 1.0, Color32::from_rgb(red, green, blue));
        painter.text(pos2(cell.right() - 5.0, cell.center().y), Align2::RIGHT_CENTER, text, theme::SMALL, theme::TEXT);
    }
}
