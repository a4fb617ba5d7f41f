//! The camera, the light and what to draw, with no GPU types.

mod camera;
mod draw_list;
mod extent;
mod light;
mod lines;
mod parts;

pub use camera::Camera;
pub(crate) use camera::{Aim, Up};
pub(crate) use draw_list::{DrawList, Overlays, Style, Visible};
pub(crate) use extent::Extent;
pub(crate) use light::Light;
pub(crate) use lines::{LineVertex, Lines};
pub(crate) use parts::{Coverage, Part, Sorter};
