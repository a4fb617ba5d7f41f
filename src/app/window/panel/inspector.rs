//! The pane at the right: what the model holds, and a tab for each kind of thing in it.

use std::collections::HashMap;

use egui::{Align2, Color32, FontId, RichText, TextureHandle, Ui, pos2, vec2};

use super::choices::Choices;
use super::meshes::MeshRow;
use super::widgets::{self, grouped, number};
use super::{Panel, icons, theme};
use crate::anim::Pose;
use crate::app::viewer::{Action, Tab, Viewer};
use crate::diagnostic::{Cause, Urgency};
use crate::files::has_extension;
use crate::scene::{MaterialId, Model, TextureId};

/// What is worked out once for each playback.
pub(super) struct Facts {
    /// The model, and then its props.
    pub owners: Vec<Model>,
    pub meshes: Vec<MeshRow>,
    /// Each with its owner.
    pub materials: Vec<(usize, MaterialId)>,
    pub swatches: HashMap<(usize, TextureId), TextureHandle>,
    pub choices: Choices,
    /// How many causes of warnings ask something of the user.
    pressing: usize,
    /// Of the rest pose.
    size: Option<[f32; 3]>,
}

impl Facts {
    fn new(viewer: &Viewer) -> Self {
        let model = viewer.playback.model();
        let owners: Vec<Model> =
            std::iter::once(model).chain(viewer.outline.props.iter().map(|prop| &prop.1)).cloned().collect();
        let materials = owners.iter().enumerate().flat_map(|(owner, model)| {
            (0..model.materials().len()).map(move |material| (owner, MaterialId::new(material)))
        });
        Self {
            meshes: MeshRow::all(&owners),
            materials: materials.collect(),
            swatches: HashMap::new(),
            choices: Choices::default(),
            pressing: Cause::within(&viewer.playback.warnings)
                .iter()
                .filter(|cause| cause.urgency() > Urgency::Handled)
                .count(),
            size: Pose::rest(model).bounds().map(|bounds| [0, 1, 2].map(|axis| bounds.max[axis] - bounds.min[axis])),
            owners,
        }
    }
}

impl Panel<'_> {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        if self.viewer.is_broken() {
            return widgets::empty(
                ui,
                RichText::new(icons::FILE_X).color(theme::RED),
                "This file could not be opened.",
            );
        }
        let generation = self.viewer.generation;
        let kept = self.state.facts.take().filter(|facts| facts.0 == generation);
        let mut facts = kept.map_or_else(|| Facts::new(self.viewer), |facts| facts.1);
        if ui.available_height() > 300.0 {
            overview(ui, &facts);
        }
        self.tabs(ui, facts.pressing);
        let tab = self.viewer.tab();
        let style = &self.viewer.playback.style;
        let has_selection = style.bone.is_some() || style.subset.is_some();
        let suits_tab = matches!(tab, Tab::Frames | Tab::Meshes) || (tab == Tab::Mend && self.viewer.prop.is_some());
        if has_selection && suits_tab && ui.available_height() > 240.0 {
            egui::Panel::bottom("selection").frame(egui::Frame::NONE).show(ui, |ui| self.selection(ui));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| match tab {
            Tab::Frames => self.frames(ui),
            Tab::Clips => self.clips_tab(ui),
            Tab::Meshes => self.meshes(ui, &facts),
            Tab::Materials => self.materials(ui, &mut facts),
            Tab::Warnings => self.warnings(ui),
            Tab::Mend => self.mend_tab(ui, &mut facts.choices),
        });
        self.state.facts = Some((generation, facts));
    }

    fn tabs(&mut self, ui: &mut Ui, warnings: usize) {
        let tabs = [
            (Tab::Frames, icons::LIST_TREE, "Frames"),
            (Tab::Clips, icons::FILM, "Clips"),
            (Tab::Meshes, icons::BOX, "Meshes"),
            (Tab::Materials, icons::PALETTE, "Materials"),
            (Tab::Warnings, icons::TRIANGLE_ALERT, "Warnings"),
            (Tab::Mend, icons::WRENCH, "Mends"),
        ];
        let share = |name: &str| name.len() as f32 + 3.0;
        let unit = ui.available_width() / tabs.iter().map(|tab| share(tab.2)).sum::<f32>();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (tab, icon, name) in tabs {
                let on = self.viewer.tab() == tab;
                let width = unit * share(name);
                let response = widgets::pressable(ui, vec2(width, 44.0), name, false);
                let rect = response.rect;
                let color = if on { Color32::WHITE } else { theme::WEAK };
                let place = pos2(rect.center().x, rect.top() + 14.0);
                if tab == Tab::Warnings && warnings > 0 {
                    widgets::glyph(ui, place, &format!("{icon} {warnings}"), 13.0, theme::AMBER);
                } else {
                    widgets::glyph(ui, place, icon, 14.0, if on { theme::ACCENT } else { color });
                }
                let text = widgets::elided(ui, name, FontId::proportional(10.0), color, width);
                ui.painter().galley(pos2(place.x - text.size().x / 2.0, rect.top() + 25.0), text, color);
                ui.painter().hline(
                    rect.x_range(),
                    rect.bottom(),
                    if on { (2.0, theme::ACCENT) } else { (1.0, theme::LINE) },
                );
                if response.clicked() {
                    self.perform(Action::Inspect(tab));
                }
            }
        });
    }
}

fn overview(ui: &mut Ui, facts: &Facts) {
    let model = &facts.owners[0];
    let vertices = model.meshes().iter().map(|mesh| mesh.positions().len()).sum();
    let counts = [("triangles", model.triangle_count()), ("vertices", vertices), ("frames", model.frames().len())];
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    ui.horizontal(|ui| {
        for (name, count) in counts {
            let (rect, response) = ui.allocate_exact_size(vec2(width, 44.0), egui::Sense::hover());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{count} {name}"))
            });
            let painter = ui.painter();
            painter.rect_filled(rect, 6.0, theme::FLOATING);
            painter.text(
                rect.center() - vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                grouped(count),
                theme::bold(14.0),
                theme::TEXT,
            );
            painter.text(rect.center() + vec2(0.0, 10.0), Align2::CENTER_CENTER, name, theme::SMALL, theme::WEAK);
        }
    });
    let fact = |ui: &mut Ui, icon: &str, text: String| {
        let line = RichText::new(format!("{icon}  {text}")).size(12.0).color(theme::WEAK);
        ui.add(egui::Label::new(line).truncate())
    };
    if let Some(size) = facts.size {
        fact(ui, icons::RULER, size.map(number).join(" × ")).on_hover_text("The size at rest, along x, y and z");
    }
    let count = |count, one, many| crate::diagnostic::counted(count, one, many);
    let mut parts =
        vec![count(model.meshes().len(), "mesh", "meshes"), count(model.materials().len(), "material", "materials")];
    if model.path().is_none_or(|path| has_extension(path, &["x"])) {
        parts.push(format!("{}, {}", model.encoding().as_str(), model.code_page()));
    }
    fact(ui, icons::FILE, parts.join(" · "));
}
