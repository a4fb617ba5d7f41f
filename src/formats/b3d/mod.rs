//! Blitz3D's .b3d: chunks of a four-letter tag and a size, in the space of a .x file.

mod brush;
pub(super) mod read;
#[cfg(feature = "export")]
pub(crate) mod write;

use glam::Quat;

const VERTEX_NORMALS: i32 = 1;
const VERTEX_COLORS: i32 = 2;

const POSITION_KEYS: i32 = 1;
const SCALE_KEYS: i32 = 2;
const ROTATION_KEYS: i32 = 4;

/// For a brush or a layer that is absent.
const NONE: i32 = -1;

/// A file has w first, and applies the inverse.
fn rotation([w, x, y, z]: [f32; 4]) -> Quat {
    Quat::from_xyzw(-x, -y, -z, w)
}

#[cfg(feature = "export")]
fn rotation_floats(rotation: Quat) -> [f32; 4] {
    [rotation.w, -rotation.x, -rotation.y, -rotation.z]
}
