//! The plane under a model, and the grids on it.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{AXIS_COLORS, ShapeVertex, Shapes};
use super::{Camera, Extent, Up};

const PLAIN_GRID: [u8; 4] = [104, 104, 104, 255];
/// Of the extent's radius. It stays within the depth that a camera sees.
const FADING_REACH: f32 = 2.4;

/// Its own space has y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Floor {
    pub to_world: Quat,
    /// The extent's box in the floor's space.
    pub min: Vec3,
    pub max: Vec3,
    pub radius: f32,
}

impl Floor {
    pub fn under(extent: &Extent, up: Up) -> Self {
        let to_world = up.rotation().as_quat();
        let [a, b] = [extent.bounds.min, extent.bounds.max].map(|corner| to_world.inverse() * Vec3::from(corner));
        Self { to_world, min: a.min(b), max: a.max(b), radius: extent.radius as f32 }
    }

    /// The point of the world at this x and z, a hair below the model.
    pub fn point(&self, at: Vec2) -> Vec3 {
        self.to_world * Vec3::new(at.x, self.min.y - 0.002 * self.radius, at.y)
    }

    /// Whether the camera sees its upper side.
    pub fn faces(&self, camera: &Camera) -> bool {
        let eye = self.to_world.inverse() * camera.eye().as_vec3();
        if camera.orthographic { camera.pitch.to_radians().sin() > 0.0 } else { eye.y > self.min.y }
    }

    /// The greatest length up to `most` that is 1, 2 or 5 times a power of ten.
    fn round_step(most: f32) -> f32 {
        let power = 10_f32.powf(most.log10().floor());
        power * [5.0, 2.0].into_iter().find(|factor| power * factor <= most).unwrap_or(1.0)
    }

    pub fn plain_grid(&self, shapes: &mut Shapes) {
        let step = Self::round_step(self.radius / 4.0);
        let centre = (self.min.midpoint(self.max).xz() / step).round() * step;
        let squares = (1.25 * self.radius / step).ceil().min(32.0) as i32;
        for index in -squares..=squares {
            for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
                let middle = centre + across * index as f32 * step;
                let half = along * squares as f32 * step;
                shapes.add([self.point(middle - half), self.point(middle + half)], PLAIN_GRID);
            }
        }
    }

    /// Every fifth line is stronger, and those through the origin have the colours of their axes.
    pub fn fading_grid(&self, shapes: &mut Shapes, on_light: bool) {
        let step = Self::round_step(self.radius / 4.0);
        let centre = self.min.midpoint(self.max).xz();
        let reach = FADING_REACH * self.radius;
        let squares = (reach / step).ceil().min(32.0) as i32;
        let ink = if on_light { 0 } else { 255 };
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            let axis = (self.to_world * Vec3::new(along.x, 0.0, along.y)).abs().max_position();
            let [red, green, blue, _] = AXIS_COLORS[axis];
            for index in -squares..=squares {
                let number = (centre.dot(across) / step).round() + index as f32;
                let aside = (number * step - centre.dot(across)) / reach;
                let color = match number {
                    0.0 => [red, green, blue, 130],
                    _ if number % 5.0 == 0.0 => [ink, ink, ink, 58],
                    _ => [ink, ink, ink, 26],
                };
                if aside.abs() < 1.0 {
                    let half = along * (1.0 - aside * aside).sqrt();
                    let ends = [across * aside - half, across * aside + half];
                    shapes.vertices.extend(ends.map(|uv| ShapeVertex {
                        position: self.point(centre + uv * reach),
                        color,
                        uv,
                    }));
                }
            }
        }
    }
}
