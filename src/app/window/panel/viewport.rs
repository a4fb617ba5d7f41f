//! The mouse, the touchpad and fingers over the scene, and the tools that float on it.

use egui::containers::menu::MenuButton;
use egui::{Align2, Color32, Event, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::menus::{self, OVERLAYS};
use super::widgets::{self, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Movement};
use crate::view::weight_color;

impl Panel<'_> {
    /// Returns the room that the scene has.
    pub(super) fn viewport(&mut self, ui: &mut Ui) -> Rect {
        let room = ui.max_rect();
        let response = ui.allocate_rect(room, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, "Scene"));
        self.gestures(ui, &response);
        if self.viewer.is_sprite() || self.viewer.is_broken() {
            return room;
        }
        if self.viewer.panes.shown && room.width() > 200.0 && room.height() > 150.0 {
            self.gizmo(ui, room);
            self.overlay_tools(ui, room);
        }
        if self.viewer.playback.style.overlays.weights {
            self.legend(ui, room);
        }
        room
    }

    fn gestures(&mut self, ui: &Ui, response: &Response) {
        let scale = ui.pixels_per_point();
        let pixels = |points: Vec2| <[f32; 2]>::from(points * scale);
        let place = |point: Pos2| pixels(point - response.rect.min);
        let shift = ui.input(|input| input.modifiers.shift);
        let mut movements = Vec::new();
        if let Some(touch) = ui.ctx().multi_touch().filter(|touch| response.rect.contains(touch.start_pos)) {
            if self.viewer.dialog.is_none() {
                movements.push(Movement::Pan(pixels(touch.translation_delta)));
                movements.push(Movement::Zoom(touch.zoom_delta, place(touch.center_pos)));
            }
        } else if response.drag_delta() != Vec2::ZERO {
            let drag = pixels(response.drag_delta());
            let orbits = response.dragged_by(PointerButton::Primary) && !shift;
            movements.push(if orbits { Movement::Orbit(drag) } else { Movement::Pan(drag) });
        }
        if let Some(pointer) = response.hover_pos().map(place) {
            let movement = |event: &Event| match *event {
                Event::MouseWheel { unit, delta, .. } => {
                    let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
                    Some(if shift {
                        Movement::Pan(pixels(points))
                    } else {
                        Movement::Zoom((points.y / 300.0).exp(), pointer)
                    })
                }
                Event::Zoom(factor) if factor.is_normal() => Some(Movement::Zoom(factor.abs(), pointer)),
                _ => None,
            };
            ui.input(|input| movements.extend(input.events.iter().filter_map(movement)));
        }
        self.actions.extend(movements.into_iter().map(Action::Move));
        match response.interact_pointer_pos().map(place) {
            Some(point) if response.double_clicked() => self.perform(Action::Move(Movement::Pivot(point))),
            // A selection means nothing without the panel that shows it.
            Some(point) if response.clicked() && self.viewer.panes.shown => self.perform(Action::Pick(point)),
            // Without a keyboard there is no other way to bring the panel back.
            _ if response.long_touched() => self.perform(Action::TogglePanel),
            _ => {}
        }
    }

    /// A strip down the left edge, with as many tools as fit.
    fn overlay_tools(&mut self, ui: &mut Ui, room: Rect) {
        let side = ui.spacing().interact_size.y + 2.0;
        let fitting = ((room.height() - 110.0) / (side + 2.0)) as usize;
        let strip = Rect::from_min_size(room.min + vec2(10.0, 10.0), vec2(side + 8.0, room.height()));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(strip));
        theme::card().inner_margin(3).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().button_padding = Vec2::ZERO;
            let button = egui::Button::new("").frame_when_inactive(false).min_size(Vec2::splat(side));
            let add = |ui: &mut Ui| {
                widgets::heading(ui, "Shading");
                self.shadings(ui);
                widgets::heading(ui, "Background");
                self.backdrops(ui);
            };
            let look = MenuButton::from_button(button).ui(ui, |ui| menus::lines(ui, add)).0;
            widgets::glyph(ui, look.rect.center(), icons::SUN, 14.5, theme::TEXT);
            look.accessible_name("Look").on_hover_text("Shading and background");
            let mut overlays = self.viewer.playback.style.overlays;
            for (overlay, icon, name) in OVERLAYS.into_iter().take(fitting.saturating_sub(1).min(6)) {
                self.tool(ui, icon, name, *overlay.flag(&mut overlays), Action::Toggle(overlay));
            }
        });
    }

    fn legend(&mut self, ui: &Ui, room: Rect) {
        const STEPS: u16 = 16;
        let card = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(196.0, 62.0), room.shrink(10.0));
        let painter = ui.painter_at(room);
        painter.rect(card, 8.0, theme::FLOATING, (1.0, theme::LINE), egui::StrokeKind::Inside);
        let playback = &self.viewer.playback;
        let bone = playback.style.bone.map(|bone| label(playback.model().frames()[bone.index()].name()));
        let title = bone.map_or("Click a bone to see its weights".into(), |bone| format!("Weight of {bone}"));
        let title = widgets::elided(ui, &title, theme::SMALL, theme::TEXT, card.width() - 20.0);
        painter.galley(card.min + vec2(10.0, 8.0), title, theme::TEXT);
        let bar = Rect::from_min_size(card.min + vec2(10.0, 28.0), vec2(card.width() - 20.0, 10.0));
        let mut mesh = egui::Mesh::default();
        for step in 0..=STEPS {
            let weight = f32::from(step) / f32::from(STEPS);
            let [red, green, blue] = weight_color(weight);
            for y in [bar.top(), bar.bottom()] {
                mesh.colored_vertex(pos2(egui::lerp(bar.x_range(), weight), y), Color32::from_rgb(red, green, blue));
            }
        }
        for corner in 0..2 * u32::from(STEPS) {
            mesh.add_triangle(corner, corner + 1, corner + 2);
        }
        painter.add(mesh);
        for (text, align) in [("0", Align2::LEFT_TOP), ("0.5", Align2::CENTER_TOP), ("1", Align2::RIGHT_TOP)] {
            painter.text(align.pos_in_rect(&bar) + vec2(0.0, 13.0), align, text, theme::SMALL, theme::WEAK);
        }
    }
}
