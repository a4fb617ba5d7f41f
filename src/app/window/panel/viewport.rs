//! The mouse and the touchpad over the scene.

use egui::{Event, MouseWheelUnit, PointerButton, Rect, Sense, Ui, Vec2};

use super::Panel;
use crate::app::viewer::{Action, Movement};

impl Panel<'_> {
    /// Returns the room that the scene has.
    pub(super) fn viewport(&mut self, ui: &mut Ui) -> Rect {
        let room = ui.max_rect();
        let response = ui.allocate_rect(room, Sense::click_and_drag());
        let scale = ui.ctx().pixels_per_point();
        let pixels = |points: Vec2| <[f32; 2]>::from(points * scale);
        let mut perform = |movement| self.actions.push(Action::Move(movement));

        let (drag, shift) = (response.drag_delta(), ui.input(|input| input.modifiers.shift));
        if drag != Vec2::ZERO {
            let orbits = response.dragged_by(PointerButton::Primary) && !shift;
            perform(if orbits { Movement::Orbit(pixels(drag)) } else { Movement::Pan(pixels(drag)) });
        }
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| response.hovered()) {
            match event {
                Event::MouseWheel { unit, delta, .. } => {
                    let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
                    perform(if shift {
                        Movement::Pan(pixels(points))
                    } else {
                        Movement::Zoom((points.y / 300.0).exp())
                    });
                }
                Event::Zoom(factor) if factor.is_normal() => perform(Movement::Zoom(factor.abs())),
                _ => {}
            }
        }
        // A selection means nothing without the panel that shows it.
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked() && self.viewer.panel) {
            self.actions.push(Action::Pick(pixels(point - room.min)));
        }
        room
    }
}
