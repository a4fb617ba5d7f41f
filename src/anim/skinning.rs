//! Linear blend skinning on the CPU. `shaders/mesh.wgsl` does the same sums on the GPU.

use glam::{Affine3A, Mat3A, Vec3A};

use crate::scene::{Influence, Mesh};

#[inline(always)]
pub(super) fn blend(influences: &[Influence], palette: &[Affine3A]) -> Affine3A {
    let [first, rest @ ..] = influences else { return Affine3A::ZERO };
    let scaled = |influence: &Influence| {
        let matrix = &palette[influence.bone as usize];
        (matrix.matrix3 * influence.weight, matrix.translation * influence.weight)
    };
    let (matrix3, translation) =
        rest.iter().map(scaled).fold(scaled(first), |sum, term| (sum.0 + term.0, sum.1 + term.1));
    Affine3A { matrix3, translation }
}

/// Calls `visit` with the number and the matrix of each vertex.
#[inline(always)]
pub(super) fn each_vertex(mesh: &Mesh, palette: &[Affine3A], mut visit: impl FnMut(usize, &Affine3A)) {
    match &mesh.skin {
        Some(skin) => {
            skin.iter().enumerate().for_each(|(vertex, influences)| visit(vertex, &blend(influences, palette)))
        }
        None => (0..mesh.positions.len()).for_each(|vertex| visit(vertex, &palette[0])),
    }
}

/// The normal through the cofactor matrix: the inverse transpose times the determinant. That keeps it on the side
/// from which its faces run clockwise, under a mirror too, and needs no inverse.
#[inline(always)]
fn turn_normal(matrix: &Mat3A, normal: Vec3A) -> Vec3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    (y.cross(z) * normal.x + x.cross(y * normal.z - z * normal.y)).normalize_or_zero()
}

pub(super) fn skin(mesh: &Mesh, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    each_vertex(mesh, palette, |vertex, matrix| {
        positions[vertex] = matrix.transform_point3a(mesh.positions[vertex].into()).into();
        normals[vertex] = turn_normal(&matrix.matrix3, mesh.normals[vertex].into()).into();
    });
}
