//! The side panel: counts, the selection, and a tab for each kind of thing in the file.

use egui::{Color32, RichText, ScrollArea, Ui};

use super::Panel;
use super::surfaces::Surfaces;
use crate::app::viewer::Viewer;
use crate::diagnostic::{Place, Printable, counted, or_no_name};

/// In a narrower window the inspector starts closed.
const ROOMY: f32 = 620.0;
/// More warnings are left to `xplay check`.
const MOST_WARNINGS: usize = 300;
pub(super) const AMBER: Color32 = Color32::from_rgb(240, 190, 80);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Frames,
    Meshes,
    Materials,
    Warnings,
}

#[derive(Default)]
pub(super) struct Inspector {
    /// Whether the user wants it open, once they have said.
    pub chosen: Option<bool>,
    tab: Tab,
    /// With the generation of the playback that they are for.
    cached: Option<(u64, String, Surfaces)>,
}

/// Text from a file, for a label.
pub(super) fn label(name: &str) -> String {
    Printable(or_no_name(name)).to_string()
}

impl Inspector {
    pub fn is_open(&self, ui: &Ui, viewer: &Viewer) -> bool {
        !viewer.is_sprite() && self.chosen.unwrap_or(ui.available_width() >= ROOMY)
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut Panel<'_>) {
        let viewer = &*panel.viewer;
        if self.tab == Tab::Frames && viewer.playback.model().frames().is_empty() && self.cached.is_none() {
            self.tab = Tab::Meshes;
        }
        self.cached.take_if(|cached| cached.0 != viewer.generation);
        let (_, counts, surfaces) = self
            .cached
            .get_or_insert_with(|| (viewer.generation, counts(viewer), Surfaces::new(viewer.playback.model())));
        ui.add_space(4.0);
        ui.label(counts.as_str());
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.tab, Tab::Frames, "Frames");
            ui.selectable_value(&mut self.tab, Tab::Meshes, "Meshes");
            ui.selectable_value(&mut self.tab, Tab::Materials, "Materials");
            let text = match viewer.playback.warnings.len() {
                0 => RichText::new("Warnings"),
                count => RichText::new(counted(count, "warning", "warnings")).color(AMBER),
            };
            ui.selectable_value(&mut self.tab, Tab::Warnings, text);
        });
        ui.separator();
        if viewer.playback.style.bone.is_some() || viewer.playback.style.subset.is_some() {
            egui::Panel::bottom("selection").frame(egui::Frame::NONE).show(ui, |ui| panel.selection(ui));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Frames => panel.frames(ui),
            Tab::Meshes => surfaces.meshes(ui, panel),
            Tab::Materials => surfaces.materials(ui, panel.viewer.playback.model()),
            Tab::Warnings => warnings(ui, panel.viewer),
        });
    }
}

fn counts(viewer: &Viewer) -> String {
    let model = viewer.playback.model();
    let vertices = model.meshes().iter().map(|mesh| mesh.positions().len()).sum();
    format!(
        "{}, {}, {}\n{}, {}, {}\n{}, names in {}",
        counted(model.meshes().len(), "mesh", "meshes"),
        counted(model.triangle_count(), "triangle", "triangles"),
        counted(vertices, "vertex", "vertices"),
        counted(model.frames().len(), "frame", "frames"),
        counted(model.materials().len(), "material", "materials"),
        counted(model.clips().len(), "clip", "clips"),
        model.encoding().as_str(),
        model.code_page(),
    )
}

fn warnings(ui: &mut Ui, viewer: &Viewer) {
    let warnings = &viewer.playback.warnings;
    ScrollArea::vertical().id_salt("warnings").auto_shrink(false).show(ui, |ui| {
        for warning in warnings.iter().take(MOST_WARNINGS) {
            let other_file = warning.path().filter(|&path| Some(path) != viewer.playback.model().path());
            let place = Place(other_file.and_then(|path| path.file_name()).map(AsRef::as_ref), warning.location());
            ui.label(RichText::new(format!("{}  {place}", warning.code())).color(AMBER));
            ui.add(egui::Label::new(Printable(&warning.explanation()).to_string()).selectable(true));
            ui.add_space(6.0);
        }
        match warnings.len() {
            0 => _ = ui.label("Nothing is wrong with this file."),
            1..=MOST_WARNINGS => {}
            count => _ = ui.label(format!("xplay check lists all {count}.")),
        }
    });
}
