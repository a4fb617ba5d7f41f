//! Places the studio's camera.

use glam::{DVec2, Vec3};

use super::framing::best_angles;
use super::{Aim, Camera, Extent};

/// The tangent of half of 30°.
const STUDIO_HALF_FIELD: f64 = 0.267_949;
/// A model is flat if its height is less than this share of its shorter side.
const FLAT: f32 = 0.15;
const PITCH_FOR_FLAT: f64 = 38.0;

impl Camera {
    /// As [`Self::fit`], through a longer lens. A flat model is seen from higher up, and the picture has equal room
    /// on opposite sides even where perspective would push a deep model towards one edge.
    pub(crate) fn compose(extent: &Extent, mut aim: Aim, size: [u32; 2]) -> Self {
        if aim.yaw.is_none() && aim.pitch.is_none() {
            let (yaw, pitch) = best_angles(extent, aim.up);
            let sides = Vec3::from(extent.bounds.max) - Vec3::from(extent.bounds.min);
            let sides = (aim.up.rotation().as_quat().inverse() * sides).abs();
            let is_flat = pitch > 0.0 && sides.y < FLAT * sides.x.min(sides.z);
            aim.yaw = Some(yaw);
            aim.pitch = Some(if is_flat { pitch.max(PITCH_FOR_FLAT) } else { pitch });
        }
        let mut camera = Self::fit_through(STUDIO_HALF_FIELD, extent, Aim { zoom: None, ..aim }, size);
        if !aim.turning && !aim.orthographic {
            camera.target += camera.rotation() * camera.slide_to_middle(extent).extend(0.0);
        }
        camera.distance /= aim.zoom.unwrap_or(1.0);
        camera
    }

    /// The move across the view after which the extent's picture reaches equally far to opposite sides.
    fn slide_to_middle(self, extent: &Extent) -> DVec2 {
        let mut slide = DVec2::ZERO;
        // A slide changes which points are outermost, so it is found a second time.
        for _ in 0..2 {
            let mut ends = [[(f64::INFINITY, 1.0); 2]; 2];
            for point in self.in_view(extent) {
                let depth = point.z + self.distance;
                let seen = (point.truncate() - slide) / depth;
                for (ends, seen) in ends.iter_mut().zip(seen.to_array()) {
                    for (end, reach) in ends.iter_mut().zip([seen, -seen]) {
                        if reach < end.0 {
                            *end = (reach, depth);
                        }
                    }
                }
            }
            slide += DVec2::from(ends.map(|[low, high]| (low.0 - high.0) / (low.1.recip() + high.1.recip())));
        }
        if slide.is_finite() { slide } else { DVec2::ZERO }
    }
}
