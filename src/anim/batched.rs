//! Linear blend skinning of whole meshes, positions and normals, eight vertices at a time. `shaders/mesh.wgsl` does
//! the same sums on the GPU.
//!
//! Everything is inlined, so that it is compiled once for each set of vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8};
use glam::{Affine3A, Vec3A};

use crate::scene::{Batch, Batches, LANES, Lanes, Mesh};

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

    /// Finite for a length of zero.
    #[inline(always)]
    fn length_recip(self) -> f32x8<S> {
        let squared = self.0.mul_add(self.0, self.1.mul_add(self.1, self.2.mul_add(self.2, f32::MIN_POSITIVE)));
        squared.sqrt().recip()
    }

    /// With y moved up one lane and z two, every value is in the lane that it has in the output.
    #[inline(always)]
    fn store(self, simd: S, out: &mut [[f32; 3]; LANES]) {
        let (x, y, z) = (self.0, self.1.slide::<7>(self.1), self.2.slide::<6>(self.2));
        let zero = mask32x8::from_slice(simd, &[-1, 0, 0, -1, 0, 0, -1, 0]);
        let one = mask32x8::from_slice(simd, &[0, -1, 0, 0, -1, 0, 0, -1]);
        let [first, second, third] = out.as_flattened_mut().as_chunks_mut::<LANES>().0 else { return };
        *first = zero.select(x, one.select(y, z)).to_array();
        *second = zero.select(z, one.select(x, y)).to_array();
        *third = zero.select(y, one.select(z, x)).to_array();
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

/// The positions of one batch, and its normals at any length.
#[inline(always)]
fn skin_batch<S: Simd>(
    simd: S,
    batch: &Batch,
    bones: &[u32],
    weights: &[Lanes],
    palette: &[Affine3A],
) -> [Vectors<S>; 2] {
    let [mut x, mut y, mut z, mut origin] = [Vectors::splat(simd, &Vec3A::ZERO); 4];
    for (&bone, weight) in bones.iter().zip(weights) {
        let bone = columns(simd, &palette[bone as usize]);
        let weight = f32x8::from_slice(simd, weight);
        x = x.plus(bone[0], weight);
        y = y.plus(bone[1], weight);
        z = z.plus(bone[2], weight);
        origin = origin.plus(bone[3], weight);
    }
    let (at, normal) = (Vectors::load(simd, &batch.position), Vectors::load(simd, &batch.normal));
    // The cofactor matrix is the inverse transpose times the determinant. It keeps a normal on the side from which its
    // faces run clockwise, under a mirror too, and needs no inverse.
    let turned = x.cross(y.times(normal.2).plus(z, -normal.1)).plus(y.cross(z), normal.0);
    [origin.plus(x, at.0).plus(y, at.1).plus(z, at.2), turned]
}

#[inline(always)]
fn skin_batches<S: Simd>(
    simd: S,
    all: &Batches,
    palette: &[Affine3A],
    positions: &mut [[f32; 3]],
    normals: &mut [[f32; 3]],
) {
    let (positions, last_positions) = positions.as_chunks_mut::<LANES>();
    let (normals, last_normals) = normals.as_chunks_mut::<LANES>();
    let mut last = [[[0.0; 3]; LANES]; 2];
    let [spare_positions, spare_normals] = &mut last;
    let mut start = 0;
    // The root and the division take long, so normals are scaled a batch late, and the processor need not wait.
    let mut waiting = (usize::MAX, Vectors::splat(simd, &Vec3A::ZERO));
    for (index, (batch, &count)) in all.batches.iter().zip(&all.bone_counts).enumerate() {
        let own = start..start + count as usize;
        start = own.end;
        let scale = waiting.1.length_recip();
        let [position, normal] = skin_batch(simd, batch, &all.bones[own.clone()], &all.weights[own], palette);
        position.store(simd, positions.get_mut(index).unwrap_or(spare_positions));
        waiting.1.times(scale).store(simd, normals.get_mut(waiting.0).unwrap_or(spare_normals));
        waiting = (index, normal);
    }
    waiting.1.times(waiting.1.length_recip()).store(simd, normals.get_mut(waiting.0).unwrap_or(spare_normals));
    last_positions.copy_from_slice(&spare_positions[..last_positions.len()]);
    last_normals.copy_from_slice(&spare_normals[..last_normals.len()]);
}

/// Both outputs have an item for each vertex.
pub(super) fn skin(mesh: &Mesh, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    let batches = mesh.batches.get_or_init(|| Batches::new(mesh));
    dispatch!(Level::new(), simd => skin_batches(simd, batches, palette, positions, normals));
}
