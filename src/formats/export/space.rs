//! From left-handed to right-handed, and from gamma space to linear.

use glam::{Affine3A, DMat3, DVec3, Quat, Vec3};

use crate::anim::Pose;
use crate::asset::{Transform, handedness};
use crate::scene::Model;

/// How a frame's axes become right-handed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Axes {
    NegateZ,
    /// A frame that is seen in a mirror is right-handed already.
    Keep,
}

impl Axes {
    pub const WORLD: Self = Self::NegateZ;

    pub fn of(world: &Affine3A) -> Self {
        if handedness(world) < 0.0 { Self::Keep } else { Self::NegateZ }
    }

    fn signs(self) -> Vec3 {
        match self {
            Self::NegateZ => Vec3::new(1.0, 1.0, -1.0),
            Self::Keep => Vec3::ONE,
        }
    }

    /// It is its own inverse.
    pub fn matrix(self) -> Affine3A {
        Affine3A::from_scale(self.signs())
    }
}

/// Turns a frame's local transform into its node's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Conversion {
    pub parent: Axes,
    pub own: Axes,
}

/// Two negative scales are the same as half a turn about the third axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct HalfTurn(Option<usize>);

impl Conversion {
    pub fn matrix(self, local: &Affine3A) -> Affine3A {
        self.parent.matrix() * *local * self.own.matrix()
    }

    /// The half turn that takes the negative signs out of all of `scales`, if there is one.
    pub fn half_turn(self, scales: &[Vec3]) -> HalfTurn {
        let scales = scales.iter().map(|&scale| self.scale(scale, HalfTurn(None)));
        let (least, most) =
            scales.fold((Vec3::MAX, Vec3::MIN), |(least, most), scale| (least.min(scale), most.max(scale)));
        let is_negative = |axis: usize| least[axis % 3] < 0.0 && most[axis % 3] <= 0.0;
        HalfTurn((0..3).find(|&axis| is_negative(axis + 1) && is_negative(axis + 2)))
    }

    pub fn position(self, position: Vec3) -> Vec3 {
        position * self.parent.signs()
    }

    pub fn rotation(self, rotation: Quat, HalfTurn(axis): HalfTurn) -> Quat {
        let rotation = match self.parent {
            Axes::NegateZ => Quat::from_xyzw(-rotation.x, -rotation.y, rotation.z, rotation.w),
            Axes::Keep => rotation,
        };
        axis.map_or(rotation, |axis| rotation * Quat::from_vec4(Vec3::AXES[axis].extend(0.0)))
    }

    pub fn scale(self, scale: Vec3, HalfTurn(axis): HalfTurn) -> Vec3 {
        let turned = axis.map_or(Vec3::ONE, |axis| 2.0 * Vec3::AXES[axis] - 1.0);
        scale * self.parent.signs() * self.own.signs() * turned
    }

    pub fn transform(self, parts: Transform) -> Transform {
        let turn = self.half_turn(&[parts.scale]);
        Transform {
            scale: self.scale(parts.scale, turn),
            rotation: self.rotation(parts.rotation, turn),
            position: self.position(parts.position),
        }
    }
}

/// Moves the vertices of a mesh whose faces are reversed.
pub(crate) struct Placing {
    matrix: Affine3A,
    normals: DMat3,
}

impl Placing {
    pub fn new(matrix: Affine3A) -> Self {
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.as_dvec3());
        // Cofactors keep a normal on its side of the winding, also under a mirror, and reversed faces negate them.
        Self { matrix, normals: DMat3::from_cols(z.cross(y), x.cross(z), y.cross(x)) }
    }

    pub fn position(&self, position: Vec3) -> Vec3 {
        self.matrix.transform_point3(position).map(finite)
    }

    /// Of unit length. `normal` is on the side from which the mesh's faces ran clockwise.
    pub fn normal(&self, normal: Vec3) -> Vec3 {
        (self.normals * normal.as_dvec3()).normalize_or(DVec3::Y).as_vec3()
    }
}

/// The diagonal of its box at rest, or without one how far its frames reach. It is above 0.
pub(crate) fn size_of(model: &Model) -> f32 {
    let diagonal = Pose::rest(model).bounds().map_or(0.0, |bounds| Vec3::from(bounds.min).distance(bounds.max.into()));
    let reach = model.scene.rest_worlds().iter().map(|world| world.translation.length()).fold(0.0, f32::max);
    [diagonal, reach].into_iter().find(|size| size.is_normal()).unwrap_or(1.0)
}

/// Finite matrices can overflow when multiplied.
pub(crate) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

/// sRGB to linear, from 0 to 1. An alpha, the fourth value, is linear already.
pub(crate) fn linear<const N: usize>(color: [f32; N]) -> [f32; N] {
    std::array::from_fn(|channel| match color[channel].clamp(0.0, 1.0) {
        alpha if channel == 3 => alpha,
        dark @ ..0.04045 => dark / 12.92,
        1.0 => 1.0,
        value => ((value + 0.055) / 1.055).powf(2.4).min(1.0),
    })
}
