//! Linear blend skinning of whole meshes, positions and normals, eight vertices at a time. `shaders/mesh.wgsl` does
//! the same sums on the GPU. The compiler turns each loop over lanes into vector instructions.

use std::ops::{Add, Mul, Sub};

use glam::Affine3A;

use crate::scene::{Batches, LANES, Lanes, Mesh};

#[derive(Clone, Copy)]
struct Wide(Lanes);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

#[derive(Clone, Copy)]
struct Vector(Wide, Wide, Wide);

impl Vector {
    #[inline(always)]
    fn splat(vector: glam::Vec3A) -> Self {
        Self(Wide([vector.x; LANES]), Wide([vector.y; LANES]), Wide([vector.z; LANES]))
    }

    #[inline(always)]
    fn times(self, factor: Wide) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }

    #[inline(always)]
    fn cross(self, other: Self) -> Self {
        Self(
            self.1 * other.2 - self.2 * other.1,
            self.2 * other.0 - self.0 * other.2,
            self.0 * other.1 - self.1 * other.0,
        )
    }

    /// Zero stays zero.
    #[inline(always)]
    fn unit(self) -> Self {
        let mut factor = self.0 * self.0 + self.1 * self.1 + self.2 * self.2;
        for lane in 0..LANES {
            factor.0[lane] = 1.0 / (factor.0[lane] + f32::MIN_POSITIVE).sqrt();
        }
        self.times(factor)
    }

    #[inline(always)]
    fn scatter(self, vertices: &[u32; LANES], out: &mut [[f32; 3]]) {
        for (lane, &vertex) in vertices.iter().enumerate() {
            out[vertex as usize] = [self.0.0[lane], self.1.0[lane], self.2.0[lane]];
        }
    }
}

#[inline(always)]
fn weighted(matrix: &Affine3A, weight: Lanes) -> [Vector; 4] {
    let column = |axis| Vector::splat(axis).times(Wide(weight));
    [column(matrix.x_axis), column(matrix.y_axis), column(matrix.z_axis), column(matrix.translation)]
}

#[inline(always)]
fn skin_batches(all: &Batches, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    for group in &all.groups {
        let weights = all.weights[group.weights.clone()].chunks_exact(group.bones.len());
        for (batch, weights) in all.batches[group.batches.clone()].iter().zip(weights) {
            let [mut x, mut y, mut z, mut origin] = weighted(&palette[group.bones[0] as usize], weights[0]);
            for (&bone, &weight) in group.bones.iter().zip(weights).skip(1) {
                let more = weighted(&palette[bone as usize], weight);
                (x, y, z, origin) = (x.plus(more[0]), y.plus(more[1]), z.plus(more[2]), origin.plus(more[3]));
            }
            let ([px, py, pz], [nx, ny, nz]) = (batch.position, batch.normal);
            x.times(Wide(px))
                .plus(y.times(Wide(py)))
                .plus(z.times(Wide(pz)).plus(origin))
                .scatter(&batch.vertices, positions);
            // The cofactor matrix is the inverse transpose times the determinant. It keeps a normal on the side from
            // which its faces run clockwise, under a mirror too, and needs no inverse.
            let normal = y.cross(z).times(Wide(nx)).plus(x.cross(y.times(Wide(nz)).minus(z.times(Wide(ny)))));
            normal.unit().scatter(&batch.vertices, normals);
        }
    }
}

/// Both outputs have an item for each vertex.
pub(super) fn skin(mesh: &Mesh, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    let batches = mesh.batches.get_or_init(|| Batches::new(mesh));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(batches: &Batches, palette: &[Affine3A], positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
            skin_batches(batches, palette, positions, normals);
        }
        // SAFETY: the function is safe code whose only need is AVX2, which the processor has just reported.
        #[expect(unsafe_code, reason = "docs/performance.md has the gain")]
        return unsafe { with_avx2(batches, palette, positions, normals) };
    }
    skin_batches(batches, palette, positions, normals);
}
