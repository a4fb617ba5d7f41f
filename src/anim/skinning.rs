//! Linear blend skinning of single vertices, for bounds and picking.

use glam::Affine3A;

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
