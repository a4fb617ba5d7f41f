//! The camera, the light and what to draw, with no GPU types.

#[cfg(feature = "render")]
mod bones;
mod camera;
#[cfg(feature = "render")]
mod composition;
#[cfg(feature = "render")]
mod draw_list;
mod extent;
#[cfg(feature = "render")]
mod floor;
mod framing;
#[cfg(feature = "render")]
mod light;
#[cfg(feature = "render")]
mod look;
#[cfg(feature = "render")]
mod navigation;
#[cfg(feature = "render")]
mod parts;
#[cfg(feature = "render")]
mod pointing;
#[cfg(feature = "render")]
mod scenery;
#[cfg(feature = "render")]
mod shadow;
#[cfg(feature = "render")]
mod shapes;

pub use camera::Camera;
pub(crate) use camera::{Aim, Up};
pub(crate) use extent::Extent;
#[cfg(feature = "render")]
pub(crate) use {
    draw_list::{DrawList, Sight, Style},
    light::Light,
    look::{Look, Shading},
    parts::{Coverage, Part, Sorter},
    shapes::{Layer, SHADOW_SIDE, ShapeVertex, Shapes},
};
#[cfg(feature = "render")]
pub(crate) use {
    draw_list::{Overlays, Visible},
    look::{Backdrop, weight_color},
    scenery::AXIS_COLORS,
};
