//! The unlit lines and triangles that are drawn with a model.

use std::ops::Range;

use glam::{Vec2, Vec3};

/// The most cells on a side of a shadow's map.
pub(crate) const SHADOW_SIDE: usize = 80;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct ShapeVertex {
    pub(super) position: Vec3,
    /// Straight alpha.
    pub(super) color: [u8; 4],
    /// For the shadow, a place in its map. For the fading grid, a place in the unit circle within which it shows.
    pub(super) uv: Vec2,
}

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Layer {
    Backdrop,
    FadingGrid,
    Shadow,
    /// Lines that the model can hide.
    Lines,
    /// This and the next are drawn after the model.
    SolidBones,
    LinesOnTop,
}

/// The buffers are kept from picture to picture.
#[derive(Clone, Default)]
pub(crate) struct Shapes {
    pub vertices: Vec<ShapeVertex>,
    pub layers: Vec<(Layer, Range<u32>)>,
    pub shadow: ShadowMap,
    pub(super) caster: super::shadow::Caster,
}

#[derive(Clone, Default)]
pub(crate) struct ShadowMap {
    /// Rows of [`Self::size`], from 0 for no shadow to 255.
    pub darkness: Vec<u8>,
    pub size: [usize; 2],
}
