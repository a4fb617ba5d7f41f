//! Matrices, and their parts.

use glam::{Affine3A, DMat3, DQuat, DVec3, Mat4, Quat, Vec3};

/// Scale first, then rotation, then position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub scale: Vec3,
    pub rotation: Quat,
    pub position: Vec3,
}

/// A row-major matrix for row vectors has the same 16 floats as glam's column-major one for column vectors.
pub(crate) fn affine(matrix: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(matrix))
}

pub(crate) fn matrix_array(matrix: &Affine3A) -> [f32; 16] {
    Mat4::from(*matrix).to_cols_array()
}

fn axes(matrix: &Affine3A) -> [DVec3; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.as_dvec3())
}

/// -1 for a mirror, else 1.
pub(crate) fn handedness(matrix: &Affine3A) -> f64 {
    let [x, y, z] = axes(matrix);
    if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 }
}

/// Whether two axes are further from a right angle than `tolerance`, as a cosine.
pub(crate) fn is_sheared(matrix: &Affine3A, tolerance: f64) -> bool {
    let [x, y, z] = axes(matrix).map(DVec3::normalize_or_zero);
    [x.dot(y), y.dot(z), z.dot(x)].iter().any(|cosine| cosine.abs() > tolerance)
}

impl Transform {
    pub fn compose(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// A mirror becomes a negative x scale. Shear is lost. An axis of zero length gets a direction from the others.
    pub fn decompose(matrix: &Affine3A) -> Self {
        let axes = axes(matrix);
        let scale = DVec3::from(axes.map(DVec3::length)) * DVec3::new(handedness(matrix), 1.0, 1.0);
        let mut units = [0, 1, 2].map(|axis| if scale[axis] == 0.0 { DVec3::ZERO } else { axes[axis] / scale[axis] });
        for axis in 0..3 {
            let (next, last) = (units[(axis + 1) % 3], units[(axis + 2) % 3]);
            if units[axis] == DVec3::ZERO {
                let known = (next + last).try_normalize();
                let fallback = known.map_or(DVec3::AXES[axis], |known| known.any_orthonormal_vector());
                units[axis] = next.cross(last).try_normalize().unwrap_or(fallback);
            }
        }
        let rotation = DQuat::from_mat3(&DMat3::from_cols(units[0], units[1], units[2])).normalize().as_quat();
        Self {
            scale: scale.as_vec3().clamp(Vec3::MIN, Vec3::MAX),
            rotation: if rotation.is_finite() { rotation } else { Quat::IDENTITY },
            position: matrix.translation.into(),
        }
    }
}

/// Row-major, for row vectors.
pub(crate) type Matrix = [f32; 16];
pub(crate) const IDENTITY: Matrix = Mat4::IDENTITY.to_cols_array();
