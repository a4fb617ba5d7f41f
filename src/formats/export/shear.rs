//! A node has only a scale, a rotation and a translation, so a sheared matrix takes two.

use glam::{Affine3A, DMat3, DQuat, DVec3, Mat3A, Quat};

use crate::asset::Transform;

/// Whether `parts` give back `matrix`, but for the rounding of a file's digits.
pub(in crate::formats) fn parts_are_exact(matrix: &Affine3A, parts: &Transform) -> bool {
    let rebuilt = parts.compose().matrix3;
    (0..3).all(|axis| rebuilt.col(axis).abs_diff_eq(matrix.matrix3.col(axis), 5e-4 * parts.scale[axis].abs()))
}

/// Any matrix is a rotation followed by a scale, a rotation and a translation; this returns the last three and the
/// first. It turns pairs of axes until all are at right angles (one-sided Jacobi).
pub(in crate::formats) fn split(matrix: &Affine3A) -> (Transform, Quat) {
    let mut axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis).as_dvec3());
    let mut turned = DVec3::AXES;
    for (a, b) in [(0, 1), (0, 2), (1, 2)].repeat(12) {
        let slope = 2.0 * axes[a].dot(axes[b]) / (axes[a].length_squared() - axes[b].length_squared());
        let (sine, cosine) = if slope.is_nan() { (0.0, 1.0) } else { (slope.atan() / 2.0).sin_cos() };
        for pair in [&mut axes, &mut turned] {
            (pair[a], pair[b]) = (pair[a] * cosine + pair[b] * sine, pair[b] * cosine - pair[a] * sine);
        }
    }
    // What is left of a flattened axis is rounding error, and points anywhere.
    let longest = axes.iter().map(|axis| axis.length()).fold(0.0, f64::max);
    let [x, y, z] = axes.map(|axis| if axis.length() < 1e-9 * longest { DVec3::ZERO } else { axis }.as_vec3a());
    let square = Affine3A { matrix3: Mat3A::from_cols(x, y, z), translation: matrix.translation };
    let first = DQuat::from_mat3(&DMat3::from_cols(turned[0], turned[1], turned[2]).transpose());
    (Transform::decompose(&square), first.normalize().as_quat())
}
