//! The matrices of frames.

use super::replace_spoiled_matrix;
use crate::asset::{Frame, affine, is_sheared};
use crate::diagnostic::{WarningCode, Warnings, quoted};

pub(crate) fn check_matrix(frame: &mut Frame, warnings: &mut Warnings) {
    let (at, name) = (frame.label.at, || quoted(&frame.label.name));
    warnings.add(WarningCode::NotFinite, at, replace_spoiled_matrix(&mut frame.matrix).into(), || {
        format!("NaN or infinity spoils the matrix of frame {}; the identity is used", name())
    });
    let matrix = affine(&frame.matrix);
    let last_column = glam::Mat4::from_cols_array(&frame.matrix).row(3);
    let fault = if glam::Mat3::from(matrix.matrix3).as_dmat3().determinant() == 0.0 {
        "is singular, which flattens what it holds; kept as it is"
    } else if is_sheared(&matrix, 0.01) {
        "is sheared; kept as it is"
    } else if !last_column.abs_diff_eq(glam::Vec4::W, 0.01) {
        "does not have 0, 0, 0, 1 as its last column; drawn as if it had"
    } else {
        return;
    };
    warnings.add(WarningCode::IrregularMatrix, at, 1, || format!("the matrix of frame {} {fault}", name()));
}
