//! The three axes in a corner of the scene. A click on one looks along it.

use egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};
use glam::DVec3;

use super::{Panel, theme};
use crate::app::viewer::{Action, Movement, Side};
use crate::view::AXIS_COLORS;

const REACH: f32 = 29.0;
const BALL: f32 = 8.0;

/// Each with the direction in which its camera stands, when y is up.
const SIDES: [(Side, DVec3); 6] = [
    (Side::Right, DVec3::X),
    (Side::Left, DVec3::NEG_X),
    (Side::Top, DVec3::Y),
    (Side::Bottom, DVec3::NEG_Y),
    (Side::Back, DVec3::Z),
    (Side::Front, DVec3::NEG_Z),
];

impl Panel<'_> {
    pub(super) fn gizmo(&mut self, ui: &mut Ui, room: Rect) {
        let Some(camera) = self.viewer.camera() else { return };
        let centre = room.right_top() + vec2(-1.0, 1.0) * (REACH + BALL + 14.0);
        let is_light = self.viewer.playback.style.look.backdrop.is_light(self.background);
        let mut ends: Vec<_> = (0..6).map(|end| (end, camera.rotation().inverse() * SIDES[end].1)).collect();
        ends.sort_by(|a, b| b.1.z.total_cmp(&a.1.z));
        for (end, seen) in ends {
            let [red, green, blue, _] = AXIS_COLORS[end / 2];
            let color = Color32::from_rgb(red, green, blue);
            let tip = centre + REACH * vec2(seen.x as f32, -seen.y as f32);
            let ball = ui.interact(
                Rect::from_center_size(tip, Vec2::splat(2.0 * BALL)),
                ui.scope_id().with(("axis", end)),
                Sense::CLICK,
            );
            let painter = ui.painter();
            if end % 2 == 0 {
                painter.line_segment([centre, tip], (2.0, color));
                painter.circle_filled(tip, BALL, color);
                painter.text(tip, Align2::CENTER_CENTER, ["X", "Y", "Z"][end / 2], theme::bold(10.0), theme::SUNKEN);
            } else {
                painter.circle(tip, BALL - 2.5, color.gamma_multiply(0.2), (1.2, color.gamma_multiply(0.7)));
            }
            if ball.hovered() {
                painter.circle_stroke(tip, BALL + 1.0, (1.5, if is_light { Color32::BLACK } else { Color32::WHITE }));
            }
            let direction = camera.up.rotation().inverse() * SIDES[end].1;
            if let Some(&(side, _)) = SIDES.iter().find(|side| side.1.dot(direction) > 0.5) {
                self.on_click(ball, Action::Move(Movement::From(side)));
            }
        }
    }
}
