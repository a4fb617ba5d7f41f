//! The tabs for meshes and materials. Only the rows in sight are laid out.

use std::collections::HashMap;

use egui::{Button, Color32, Label, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::Panel;
use super::frames::ROW;
use super::inspector::{AMBER, label};
use crate::app::viewer::Action;
use crate::diagnostic::{Printable, counted};
use crate::scene::{Image, InstanceId, Material, MaterialId, Model, TextureId};

const THUMBNAIL: f32 = 56.0;

pub(super) struct Surfaces {
    /// An instance, followed by its subsets.
    rows: Vec<(InstanceId, Option<usize>)>,
    thumbnails: HashMap<TextureId, TextureHandle>,
}

impl Surfaces {
    pub fn new(model: &Model) -> Self {
        let rows = model.instances().iter().enumerate().flat_map(|(id, instance)| {
            let subsets = (0..model.meshes()[instance.mesh().index()].subsets().len()).map(Some);
            std::iter::once(None).chain(subsets).map(move |subset| (InstanceId::new(id), subset))
        });
        Self { rows: rows.collect(), thumbnails: HashMap::new() }
    }

    pub fn meshes(&self, ui: &mut Ui, panel: &mut Panel<'_>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("meshes").auto_shrink(false).show_rows(ui, ROW, self.rows.len(), |ui, range| {
            for &(instance, subset) in self.rows.get(range).unwrap_or_default() {
                ui.horizontal(|ui| mesh_row(ui, panel, instance, subset));
            }
        });
    }

    pub fn materials(&mut self, ui: &mut Ui, model: &Model) {
        ScrollArea::vertical().id_salt("materials").auto_shrink(false).show_rows(
            ui,
            THUMBNAIL,
            model.materials().len(),
            |ui, range| {
                for material in model.materials().get(range).unwrap_or_default() {
                    ui.horizontal(|ui| self.material_row(ui, model, material));
                }
            },
        );
    }

    fn material_row(&mut self, ui: &mut Ui, model: &Model, material: &Material) {
        let texture = material.texture().map(|id| (id, &model.textures()[id.index()]));
        let (square, _) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::hover());
        match texture.and_then(|(id, texture)| Some((id, texture.image()?))) {
            Some((id, image)) => {
                let handle = self
                    .thumbnails
                    .entry(id)
                    .or_insert_with(|| ui.ctx().load_texture("thumbnail", thumbnail(image), Default::default()));
                ui.painter().rect_filled(square, 0.0, Color32::GRAY);
                egui::Image::new(&*handle).paint_at(ui, square);
            }
            None => _ = ui.painter().rect_filled(square, 0.0, color(&material.diffuse())),
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(RichText::new(label(material.name())).strong()).truncate());
            ui.horizontal(|ui| {
                for (name, values) in [
                    ("Diffuse", &material.diffuse()[..]),
                    ("Specular", &material.specular()),
                    ("Emissive", &material.emissive()),
                ] {
                    let (swatch, response) = ui.allocate_exact_size(vec2(22.0, 12.0), Sense::hover());
                    ui.painter().rect(swatch, 2.0, color(values), (1.0, Color32::DARK_GRAY), egui::StrokeKind::Inside);
                    response.on_hover_text(format!("{name} {values:?}"));
                }
                ui.add(
                    Label::new(format!("alpha {:.2}, power {:.0}", material.diffuse()[3], material.power())).truncate(),
                );
            });
            let Some((_, texture)) = texture else { return };
            let name = Printable(texture.name());
            let text = match texture.image() {
                Some(image) => RichText::new(format!("{}×{}  {name}", image.width(), image.height())),
                None => RichText::new(format!("Missing: {name}")).color(AMBER),
            };
            ui.add(Label::new(text).truncate());
        });
    }
}

fn mesh_row(ui: &mut Ui, panel: &mut Panel<'_>, instance: InstanceId, subset: Option<usize>) {
    let (model, style) = (panel.viewer.playback.model(), &panel.viewer.playback.style);
    let placed = &model.instances()[instance.index()];
    let mesh = &model.meshes()[placed.mesh().index()];
    ui.add_space(if subset.is_some() { 18.0 } else { 0.0 });
    let mut subsets = subset.map_or(0..mesh.subsets().len(), |subset| subset..subset + 1);
    let mut shown = subsets.any(|subset| style.visible.shows(instance, subset));
    if ui.checkbox(&mut shown, "").on_hover_text("Show or hide").changed() {
        panel.actions.push(Action::Playback { instance, subset, shown });
    }
    let triangles = |count| counted(count, "triangle", "triangles");
    let Some(subset) = subset else {
        let frame_name = placed.frame().map_or("", |frame| model.frames()[frame.index()].name());
        let name = label(if mesh.name().is_empty() { frame_name } else { mesh.name() });
        ui.add(Label::new(RichText::new(format!("{name}, {}", triangles(mesh.triangles().len()))).strong()).truncate());
        return;
    };
    let run = &mesh.subsets()[subset];
    let text = format!("{subset}: {}, {}", material_label(model, run.material()), triangles(run.triangles().len()));
    if ui.add(Button::selectable(style.subset == Some((instance, subset)), text).truncate()).clicked() {
        panel.actions.push(Action::SelectSubset(instance, subset));
    }
}

/// Many exporters name no material, and then its texture says most about it.
pub(super) fn material_label(model: &Model, material: MaterialId) -> String {
    let material = &model.materials()[material.index()];
    let texture =
        material.texture().filter(|_| material.name().is_empty()).map(|id| model.textures()[id.index()].name());
    label(texture.and_then(|path| path.rsplit(['\\', '/']).next()).unwrap_or(material.name()))
}

fn color(values: &[f32]) -> Color32 {
    let [red, green, blue] = [0, 1, 2].map(|channel| (values[channel] * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue)
}

fn thumbnail(image: &Image) -> egui::ColorImage {
    const SIDE: usize = 2 * THUMBNAIL as usize;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels: Vec<[u8; 4]> = (0..SIDE * SIDE)
        .map(|at| image.pixels()[at / SIDE * height / SIDE * width + at % SIDE * width / SIDE])
        .collect();
    egui::ColorImage::from_rgba_unmultiplied([SIDE, SIDE], pixels.as_flattened())
}
