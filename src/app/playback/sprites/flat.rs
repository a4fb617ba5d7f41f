//! The view of a sprite.

use glam::{DMat4, DVec2};

/// Where a sprite lies in the picture. Lengths are in pixels, and y runs down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flat {
    pub scale: DVec2,
    /// Degrees, clockwise.
    pub angle: f64,
    /// In the cell; by default its centre.
    pub pivot: Option<DVec2>,
    /// Where the pivot lies in the picture; by default its centre.
    pub position: Option<DVec2>,
    /// What the window adds: a scale about the picture's centre, and a move after it.
    pub zoom: f64,
    pub pan: DVec2,
}

impl Default for Flat {
    fn default() -> Self {
        Self { scale: DVec2::ONE, angle: 0.0, pivot: None, position: None, zoom: 1.0, pan: DVec2::ZERO }
    }
}

impl Flat {
    pub fn to_clip(self, [width, height]: [u32; 2]) -> DMat4 {
        // Keeps pixel centres off the borders between texels, where rounding would choose.
        const NUDGE: f64 = -1.0 / 64.0;
        let half = DVec2::new(width.into(), height.into()) / 2.0;
        let from_centre = self.position.map_or(DVec2::ZERO, |position| position - half) * self.zoom + self.pan + NUDGE;
        DMat4::from_scale(DVec2::new(1.0 / half.x, -1.0 / half.y).extend(1.0))
            * DMat4::from_translation(from_centre.extend(0.5))
            * DMat4::from_rotation_z(self.angle.to_radians())
            * DMat4::from_scale((self.scale * self.zoom).extend(1.0))
            * DMat4::from_translation(-self.pivot.unwrap_or_default().extend(0.0))
    }
}
