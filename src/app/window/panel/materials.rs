//! The tab of materials, the model's and its props'. Only the rows in sight are laid out.

use egui::{Color32, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::inspector::Facts;
use super::widgets::{self, label, number};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Dialog, FileUse, file_name};
use crate::diagnostic::last_part;
use crate::scene::{Material, MaterialId, Model};

const SWATCH: f32 = 60.0;

impl Panel<'_> {
    pub(super) fn materials(&mut self, ui: &mut Ui, facts: &mut Facts) {
        if facts.materials.is_empty() {
            return widgets::empty(ui, RichText::new(icons::PALETTE).weak(), "This file has no material.");
        }
        ui.spacing_mut().item_spacing = vec2(10.0, 10.0);
        let area = ScrollArea::vertical().id_salt("materials").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, SWATCH, facts.materials.len(), |ui, range| {
            for row in range {
                let (owner, material) = facts.materials[row];
                ui.horizontal(|ui| self.material_row(ui, facts, owner, material));
            }
        });
    }

    fn material_row(&mut self, ui: &mut Ui, facts: &mut Facts, owner: usize, id: MaterialId) {
        let model = &facts.owners[owner];
        let material = &model.materials()[id.index()];
        let texture = material.texture().map(|id| (id, &model.textures()[id.index()]));
        let name = texture.map_or(String::new(), |(_, texture)| label(texture.name()));
        let swatch = widgets::pressable(ui, vec2(SWATCH, SWATCH), &name, false);
        let square = swatch.rect;
        match texture.map(|(id, texture)| (id, texture, texture.image())) {
            Some((id, _, Some(image))) => {
                let upload = || widgets::upload(ui, image, 128, egui::TextureOptions::LINEAR);
                widgets::chequer(ui, square, 10.0);
                widgets::picture(ui, facts.swatches.entry((owner, id)).or_insert_with(upload), square);
                let swatch =
                    swatch.on_hover_text("Show it large, with its UVs").on_hover_cursor(egui::CursorIcon::ZoomIn);
                self.on_click(swatch, Action::Open(Dialog::Texture { owner, texture: id }));
            }
            Some((_, texture, None)) => {
                ui.painter().rect_stroke(square, 5.0, (1.0, theme::AMBER), egui::StrokeKind::Inside);
                widgets::glyph(ui, square.center() - vec2(0.0, 8.0), icons::IMAGE_OFF, 18.0, theme::AMBER);
                if self.viewer.can_mend() {
                    widgets::glyph(ui, square.center() + vec2(0.0, 15.0), "Locate…", 11.0, theme::TEXT);
                    self.on_click(swatch, FileUse::Image { owner, texture: Some(texture.name().to_owned()) });
                }
            }
            None => {
                ui.painter().rect_filled(square, 5.0, color(&material.diffuse()));
                if self.viewer.can_mend() && model.textures().is_empty() {
                    self.on_click(swatch.on_hover_text("Choose an image"), FileUse::Image { owner, texture: None });
                }
            }
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            ui.spacing_mut().interact_size.y = 16.0;
            let prop = match model.path() {
                Some(path) if owner > 0 => format!(" ({})", label(&file_name(path))),
                _ => String::new(),
            };
            ui.add(Label::new(widgets::strong(material_label(model, id) + &prop)).truncate());
            ui.horizontal(|ui| colors(ui, material));
            let Some((_, texture)) = texture else { return };
            let text = match texture.image() {
                Some(image) => RichText::new(format!("{}×{}  {name}", image.width(), image.height())).weak(),
                None => RichText::new(format!("Missing: {name}")).color(theme::AMBER),
            };
            ui.add(Label::new(text.size(12.0)).truncate());
        });
    }
}

fn colors(ui: &mut Ui, material: &Material) {
    let colors =
        [("Diffuse", &material.diffuse()[..]), ("Specular", &material.specular()), ("Emissive", &material.emissive())];
    for (name, values) in colors {
        let (swatch, response) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
        ui.painter().circle(swatch.center(), 6.0, color(values), (1.0, theme::WEAK.gamma_multiply(0.6)));
        response.on_hover_text(format!("{name} {}", values.iter().copied().map(number).collect::<Vec<_>>().join(", ")));
    }
    let text = format!(" alpha {}, power {}", number(material.diffuse()[3]), number(material.power()));
    ui.add(Label::new(RichText::new(text).size(12.0).weak()).truncate());
}

/// Many exporters name no material, and then its texture says most about it.
pub(super) fn material_label(model: &Model, id: MaterialId) -> String {
    let material = &model.materials()[id.index()];
    let texture = material.texture().map(|id| model.textures()[id.index()].name());
    match (material.name(), texture.map(last_part)) {
        ("", None) => format!("Material {}", id.index()),
        ("", Some(name)) | (name, _) => label(name),
    }
}

fn color(values: &[f32]) -> Color32 {
    let [red, green, blue] = [0, 1, 2].map(|channel| (values[channel] * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue)
}
