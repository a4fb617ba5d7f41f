//! From left-handed to right-handed, and from gamma space to linear.

use glam::{Affine3A, Quat, Vec3};

const FLIP: Vec3 = Vec3::new(1.0, 1.0, -1.0);

pub(super) fn vector(vector: Vec3) -> [f32; 3] {
    (vector * FLIP).into()
}

pub(super) fn rotation(rotation: Quat) -> [f32; 4] {
    [-rotation.x, -rotation.y, rotation.z, rotation.w]
}

pub(super) fn matrix(matrix: Affine3A) -> [f32; 16] {
    let flip = Affine3A::from_scale(FLIP);
    crate::scene::matrix_array(&(flip * matrix * flip))
}

/// sRGB to linear, within glTF's range. An alpha, the fourth value, is linear already.
pub(super) fn linear<const N: usize>(color: [f32; N]) -> [f32; N] {
    std::array::from_fn(|channel| match color[channel].clamp(0.0, 1.0) {
        alpha if channel == 3 => alpha,
        dark @ ..0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4).min(1.0),
    })
}
