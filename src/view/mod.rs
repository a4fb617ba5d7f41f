//! The camera, the light and what to draw, with no GPU types.

#[cfg(feature = "cli")]
mod bones;
mod camera;
#[cfg(feature = "cli")]
mod composition;
#[cfg(feature = "render")]
mod draw_list;
mod extent;
#[cfg(feature = "cli")]
mod floor;
mod framing;
#[cfg(feature = "render")]
mod light;
#[cfg(feature = "render")]
mod look;
#[cfg(feature = "cli")]
mod navigation;
#[cfg(feature = "render")]
mod parts;
#[cfg(feature = "cli")]
mod pointing;
#[cfg(feature = "cli")]
mod scenery;
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
pub(crate) use {
    draw_list::{Overlays, Visible},
    look::{Backdrop, weight_color},
    scenery::AXIS_COLORS,
};
