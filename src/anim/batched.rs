//! Linear blend skinning of whole meshes, positions and normals, eight vertices at a time. `shaders/mesh.wgsl` does
//! the same sums on the GPU.
//!
//! Everything is inlined, so that it is compiled once for each set of vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8};
use glam::{Affine3A, Vec3A};

use crate::scene::{Batches, LANES, Lanes, Mesh};

/// One vector for each vertex of a batch.
#[derive(Clone, Copy)]
struct Vectors<S: Simd>(f32x8<S>, f32x8<S>, f32x8<S>);

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn splat(simd: S, vector: &Vec3A) -> Self {
        Self(f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z))
    }

    #[inline(always)]
    fn load(simd: S, [x, y, z]: &[Lanes; 3]) -> Self {
        Self(f32x8::from_slice(simd, x), f32x8::from_slice(simd, y), f32x8::from_slice(simd, z))
    }

    #[inline(always)]
    fn times(self, factor: f32x8<S>) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }

    #[inline(always)]
    fn plus(self, other: Self, factor: f32x8<S>) -> Self {
        Self(other.0.mul_add(factor, self.0), other.1.mul_add(factor, self.1), other.2.mul_add(factor, self.2))
    }

    #[inline(always)]
    fn cross(self, other: Self) -> Self {
        Self(
            self.1.mul_sub(other.2, self.2 * other.1),
            self.2.mul_sub(other.0, self.0 * other.2),
            self.0.mul_sub(other.1, self.1 * other.0),
        )
    }

    /// Zero stays zero.
    #[inline(always)]
    fn unit(self) -> Self {
        let squared = self.0.mul_add(self.0, self.1.mul_add(self.1, self.2.mul_add(self.2, f32::MIN_POSITIVE)));
        self.times(squared.sqrt().recip())
    }

    #[inline(always)]
    fn scatter(self, simd: S, vertices: &[u32; LANES], out: &mut [[f32; 3]]) {
        let (x, y, z) = (simd.split_f32x8(self.0), simd.split_f32x8(self.1), simd.split_f32x8(self.2));
        scatter_four(x.0, y.0, z.0, &vertices[..4], out);
        scatter_four(x.1, y.1, z.1, &vertices[4..], out);
    }
}

#[inline(always)]
fn scatter_four<S: Simd>(x: f32x4<S>, y: f32x4<S>, z: f32x4<S>, vertices: &[u32], out: &mut [[f32; 3]]) {
    let (pairs, z) = ([x.zip_low(y).to_array(), x.zip_high(y).to_array()], z.to_array());
    for (lane, &vertex) in vertices.iter().enumerate() {
        let slot = &mut out[vertex as usize];
        slot[..2].copy_from_slice(&pairs.as_flattened()[2 * lane..][..2]);
        slot[2] = z[lane];
    }
}

#[inline(always)]
fn columns<S: Simd>(simd: S, matrix: &Affine3A) -> [Vectors<S>; 4] {
    let Affine3A { matrix3: axes, translation } = matrix;
    [
        Vectors::splat(simd, &axes.x_axis),
        Vectors::splat(simd, &axes.y_axis),
        Vectors::splat(simd, &axes.z_axis),
        Vectors::splat(simd, translation),
    ]
}

#[inline(always)]
fn skin_batches<S: Simd>(
    simd: S,
    all: &Batches,
    palette: &[Affine3A],
    positions: &mut [[f32; 3]],
    normals: &mut [[f32; 3]],
) {
    // With one length for both, an index is checked once.
    let normals = &mut normals[..positions.len()];
    for group in &all.groups {
        let weights = all.weights[group.weights.clone()].chunks_exact(group.bones.len());
        for (batch, weights) in all.batches[group.batches.clone()].iter().zip(weights) {
            let [mut x, mut y, mut z, mut origin] = [Vectors::splat(simd, &Vec3A::ZERO); 4];
            for (&bone, weight) in group.bones.iter().zip(weights) {
                let (bone, weight) = (columns(simd, &palette[bone as usize]), f32x8::from_slice(simd, weight));
                (x, y) = (x.plus(bone[0], weight), y.plus(bone[1], weight));
                (z, origin) = (z.plus(bone[2], weight), origin.plus(bone[3], weight));
            }
            let (at, normal) = (Vectors::load(simd, &batch.position), Vectors::load(simd, &batch.normal));
            origin.plus(x, at.0).plus(y, at.1).plus(z, at.2).scatter(simd, &batch.vertices, positions);
            // The cofactor matrix is the inverse transpose times the determinant. It keeps a normal on the side from
            // which its faces run clockwise, under a mirror too, and needs no inverse.
            let turned = x.cross(y.times(normal.2).plus(z, -normal.1)).plus(y.cross(z), normal.0);
            turned.unit().scatter(simd, &batch.vertices, normals);
        }
    }
}

/// Both outputs have an item for each vertex.
pub(super) fn skin(mesh: &Mesh, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    let batches = mesh.batches.get_or_init(|| Batches::new(mesh));
    dispatch!(Level::new(), simd => skin_batches(simd, batches, palette, positions, normals));
}
