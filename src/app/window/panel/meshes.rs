//! The tab of meshes and their subsets. Only the rows in sight are laid out.

use egui::{RichText, ScrollArea, Ui};

use super::inspector::Facts;
use super::materials::material_label;
use super::widgets::{self, Line, grouped, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Mend, file_name};
use crate::asset::SourceFormat;
use crate::diagnostic::counted;
use crate::scene::{InstanceId, Model};

#[derive(Clone, Copy)]
pub(super) enum MeshRow {
    /// An instance, or one of its subsets.
    Own(InstanceId, Option<usize>),
    Prop(usize),
}

impl MeshRow {
    pub fn all(owners: &[Model]) -> Vec<Self> {
        let model = &owners[0];
        let mut rows = Vec::new();
        for (index, instance) in model.instances().iter().enumerate() {
            let id = InstanceId::new(index);
            let subsets = 0..model.meshes()[instance.mesh().index()].subsets().len();
            rows.push(Self::Own(id, None));
            rows.extend(subsets.map(|subset| Self::Own(id, Some(subset))));
        }
        rows.extend((0..owners.len() - 1).map(Self::Prop));
        rows
    }
}

impl Panel<'_> {
    pub(super) fn meshes(&mut self, ui: &mut Ui, facts: &Facts) {
        if facts.meshes.is_empty() {
            return widgets::empty(ui, RichText::new(icons::BOX).weak(), "This file has no mesh.");
        }
        let hidden = self.viewer.edits_for_hidden();
        if !hidden.is_empty() && self.viewer.can_mend() {
            let parts = counted(hidden.len(), "hidden part", "hidden parts");
            let mend = Mend::new(format!("Left out {parts}"), hidden);
            // At the bottom, so that the rows stay under the pointer.
            let bottom = egui::Panel::bottom("hidden").frame(egui::Frame::NONE);
            let entry = |ui: &mut Ui| self.entry(ui, icons::TRASH, &format!("Leave out {parts} for good"), true, mend);
            bottom.show(ui, |ui| super::mends::entries(ui, entry));
        }
        let height = widgets::row_height(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("meshes").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, height, facts.meshes.len(), |ui, range| {
            for &row in facts.meshes.get(range).unwrap_or_default() {
                match row {
                    MeshRow::Own(instance, subset) => self.mesh_row(ui, &facts.owners[0], instance, subset),
                    MeshRow::Prop(prop) => self.prop_row(ui, prop, &facts.owners[prop + 1]),
                }
            }
        });
    }

    fn prop_row(&mut self, ui: &mut Ui, prop: usize, model: &Model) {
        let name = &label(&model.path().map(file_name).unwrap_or_default());
        let detail = &grouped(model.triangle_count());
        let selected = self.viewer.prop == Some(prop);
        let line = Line { indent: 20.0, icon: icons::PAPERCLIP, tint: theme::GREEN, name, detail, selected };
        self.on_click(line.show(ui), Action::SelectProp(prop));
    }

    fn mesh_row(&mut self, ui: &mut Ui, model: &Model, instance: InstanceId, subset: Option<usize>) {
        let style = &self.viewer.playback.style;
        let placed = &model.instances()[instance.index()];
        let mesh = &model.meshes()[placed.mesh().index()];
        let mut subsets = subset.map_or(0..mesh.subsets().len(), |subset| subset..subset + 1);
        let shown = subsets.any(|subset| style.visible.shows(instance, subset));
        let (response, action) = match subset {
            Some(subset) => {
                let run = &mesh.subsets()[subset];
                let name = &format!("{subset}  {}", material_label(model, run.material()));
                let detail = &grouped(run.triangles().len());
                let selected = style.subset == Some((instance, subset));
                let line = Line { indent: 34.0, icon: icons::LAYERS, tint: theme::WEAK, name, detail, selected };
                (line.show(ui), Some(Action::SelectSubset(instance, subset)))
            }
            None => {
                let frame_name = placed.frame().map_or("", |frame| model.frames()[frame.index()].name());
                // In glTF and FBX the artist names the node, and its mesh stays Cube.125.
                let goes_by_frame =
                    matches!(model.format(), SourceFormat::Gltf | SourceFormat::Fbx) && !frame_name.is_empty();
                let name = &label(if goes_by_frame || mesh.name().is_empty() { frame_name } else { mesh.name() });
                let detail = &format!("{} triangles", grouped(mesh.triangles().len()));
                let line = Line { indent: 20.0, icon: icons::BOX, tint: theme::ACCENT, name, detail, selected: false };
                (line.show(ui), placed.frame().map(Action::SelectFrame))
            }
        };
        let area = response.rect.with_max_x(response.rect.left() + 22.0);
        let eye = ui
            .interact(area, response.id.with("eye"), egui::Sense::CLICK)
            .on_hover_text("Show or hide. An export leaves out what is hidden");
        let name = format!(
            "{} part {}{}",
            if shown { "Hide" } else { "Show" },
            instance.index(),
            subset.map_or(String::new(), |subset| format!(".{subset}"))
        );
        eye.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
        let color = if eye.hovered() { theme::TEXT } else { theme::WEAK };
        widgets::glyph(
            ui,
            area.center(),
            if shown { icons::EYE } else { icons::EYE_OFF },
            12.0,
            if shown { color } else { theme::AMBER },
        );
        self.on_click(eye, Action::Show { instance, subset, shown: !shown });
        if let Some(action) = action {
            self.on_click(response, action);
        }
    }
}
