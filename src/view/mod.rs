//! The camera, the light and what to draw, with no GPU types.

mod bones;
mod camera;
mod draw_list;
mod extent;
mod floor;
mod framing;
mod light;
mod look;
mod navigation;
mod parts;
mod pointing;
mod shadow;
mod shapes;

pub use camera::Camera;
pub(crate) use camera::{Aim, Up};
pub(crate) use draw_list::{DrawList, Overlays, Sight, Style, Visible};
pub(crate) use extent::Extent;
pub(crate) use light::Light;
pub(crate) use look::{Backdrop, Look, Shading, weight_color};
pub(crate) use parts::{Coverage, Part, Sorter};
pub(crate) use shadow::{SHADOW_SIDE, Shadow};
pub(crate) use shapes::{AXIS_COLORS, Layer, ShapeVertex, Shapes};
