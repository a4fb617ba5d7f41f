//! From right-handed to left-handed by negating z, and from linear colours to gamma space.

use glam::{Mat4, Quat, Vec3, Vec4};

use crate::asset::Matrix;

pub(crate) fn vector(vector: Vec3) -> Vec3 {
    // Unlike negation, this makes no -0.
    vector.with_z(0.0 - vector.z)
}

pub(crate) fn rotation(rotation: Quat) -> Quat {
    let unit = Vec4::from(rotation).normalize_or(Vec4::W);
    Quat::from_xyzw(-unit.x, -unit.y, unit.z, unit.w)
}

pub(crate) fn matrix(matrix: Mat4) -> Matrix {
    let mut values = matrix.to_cols_array();
    for mixes_z in [2, 6, 8, 9, 11, 14] {
        values[mixes_z] = 0.0 - values[mixes_z];
    }
    values
}

/// Linear to sRGB, from 0 to 1.
pub(crate) fn gamma(color: Vec3) -> Vec3 {
    color.map(|channel| match channel {
        1.0.. => 1.0,
        0.003_130_8.. => 1.055 * channel.powf(1.0 / 2.4) - 0.055,
        dark => 12.92 * dark.max(0.0),
    })
}
