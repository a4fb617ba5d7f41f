//! Moves a camera as a user drags and zooms.

use glam::{DVec2, DVec3};

use super::{Camera, Extent};

/// Degrees for a drag over the picture's height.
const TURN: f64 = 240.0;
/// The least and greatest distance from the target, as shares of the model's radius.
const CLOSEST: f64 = 2e-4;
const FURTHEST: f64 = 100.0;

impl Camera {
    /// `drag` is a share of the picture's height, with y down.
    pub(crate) fn orbit(&mut self, drag: DVec2) {
        self.yaw = (self.yaw + drag.x * TURN) % 360.0;
        self.pitch = (self.pitch + drag.y * TURN).clamp(-90.0, 90.0);
    }

    pub(crate) fn pan(&mut self, drag: DVec2) {
        self.target += self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * self.span();
    }

    /// Slides the target along the line of sight to the depth of `point`. The picture stays the same.
    fn focus_at_depth_of(&mut self, point: DVec3) {
        let further = (point - self.target).dot(self.forward());
        if self.orthographic {
            self.target += self.forward() * further;
        } else if self.distance + further > 0.0 {
            self.target += self.forward() * further;
            self.distance += further;
        }
    }

    /// Magnifies by `factor`, and keeps `anchor` where it is in the picture.
    pub(crate) fn zoom_about(&mut self, anchor: DVec3, factor: f64, extent: &Extent) {
        self.focus_at_depth_of(anchor);
        // Vertices have seven digits, so far from the origin there is less to see.
        let closest = CLOSEST * extent.radius.max(anchor.length());
        let least = (self.distance / (FURTHEST * extent.radius)).min(1.0);
        let factor = factor.clamp(least, (self.distance / closest).max(1.0));
        self.target = anchor + (self.target - anchor) / factor;
        self.distance /= factor;
    }

    /// Brings `point` to the middle at its present size, to be turned about.
    pub(crate) fn pivot_on(&mut self, point: DVec3) {
        self.focus_at_depth_of(point);
        self.target = point;
    }
}
