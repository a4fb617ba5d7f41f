//! A large view of one texture, with the UVs of the faces that use it.

use std::collections::HashSet;

use egui::{Color32, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::widgets::{self, grouped, label};
use super::{Panel, theme};
use crate::app::viewer::{Action, FileUse};
use crate::scene::{Model, TextureId};

/// More lines than this would only be a solid colour, and a slow one.
const MOST_EDGES: usize = 30_000;

pub(super) struct Shown {
    image: TextureHandle,
    edges: Vec<[Pos2; 2]>,
    uvs: bool,
    zoom: f32,
    pan: Vec2,
}

impl Panel<'_> {
    pub(super) fn texture_view(&mut self, ui: &mut Ui, owner: usize, id: TextureId) {
        let prop = owner.checked_sub(1).map(|prop| &self.viewer.outline.props[prop].1);
        let model = prop.unwrap_or(self.viewer.playback.model()).clone();
        let texture = &model.textures()[id.index()];
        let Some(image) = texture.image() else { return self.perform(Action::CloseDialog) };
        self.title(ui, &label(texture.name()));
        let shown = self.state.texture.get_or_insert_with(|| {
            let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let image = widgets::upload(ui, image, 2048, options);
            Shown { image, edges: edges(&model, id), uvs: true, zoom: 1.0, pan: Vec2::ZERO }
        });
        let height = (self.window.height() - 190.0).min(ui.available_width()).max(60.0);
        shown.paint(ui, vec2(ui.available_width(), height));
        let replace = ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut shown.uvs, "UVs");
            let cut = if shown.edges.len() < MOST_EDGES { "" } else { "the first " };
            let edges = grouped(shown.edges.len());
            ui.weak(format!("{} × {} pixels, {cut}{edges} edges", image.width(), image.height()));
            self.viewer.can_mend() && ui.button("Replace…").clicked()
        });
        if replace.inner {
            self.perform(FileUse::Image { owner, texture: Some(texture.name().to_owned()) });
        }
    }
}

impl Shown {
    fn paint(&mut self, ui: &mut Ui, size: Vec2) {
        let (room, response) = ui.allocate_exact_size(size, Sense::DRAG);
        self.pan += response.drag_delta();
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            let zoom = (self.zoom * factor).clamp(1.0, 64.0);
            self.pan = (pointer - room.center()) + (self.pan - (pointer - room.center())) * zoom / self.zoom;
            self.zoom = zoom;
        }
        let pixels = self.image.resolution_vec2();
        let side = pixels * (room.size() / pixels).min_elem() * self.zoom;
        let slack = ((side - room.size()) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        let rect = Rect::from_center_size(room.center() + self.pan, side);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
        ui.shrink_clip_rect(room);
        ui.painter().rect_filled(room, 0.0, theme::SUNKEN);
        widgets::chequer(ui, rect, 16.0);
        widgets::picture(ui, &self.image, rect);
        if self.uvs {
            // Darkened, a texture of any colour shows the lines.
            ui.painter().rect_filled(rect, 0.0, Color32::from_black_alpha(70));
            let line = |edge: &[Pos2; 2]| {
                egui::Shape::line_segment(edge.map(|uv| rect.lerp_inside(uv.to_vec2())), (0.8, theme::AMBER))
            };
            ui.painter().extend(self.edges.iter().map(line));
        }
    }
}

/// Each edge once. A triangle outside the square is moved onto it, since the texture repeats.
fn edges(model: &Model, texture: TextureId) -> Vec<[Pos2; 2]> {
    let mut seen = HashSet::new();
    let mut edges = Vec::new();
    for mesh in model.meshes().iter().filter(|mesh| !mesh.uvs().is_empty()) {
        let subsets = mesh.subsets().iter();
        let subsets = subsets.filter(|subset| model.materials()[subset.material().index()].texture() == Some(texture));
        for triangle in subsets.flat_map(|subset| &mesh.triangles()[subset.triangles()]) {
            let corners = triangle.map(|vertex| Vec2::from(mesh.uvs()[vertex as usize]));
            let tile = ((corners[0] + corners[1] + corners[2]) / 3.0 - Vec2::splat(1e-4)).floor();
            let [a, b, c] = corners.map(|corner| (corner - tile).to_pos2());
            for edge in [[a, b], [b, c], [c, a]] {
                let mut key = edge.map(|end| [end.x.to_bits(), end.y.to_bits()]);
                key.sort_unstable();
                if seen.insert(key) {
                    edges.push(edge);
                }
                if edges.len() == MOST_EDGES {
                    return edges;
                }
            }
        }
    }
    edges
}
