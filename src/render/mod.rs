//! Draws a `DrawList` into a texture. The window and the headless capture share this one path.

mod adapter;
mod attachments;
mod capture;
mod device;
mod mask;
mod model;
mod painter;
mod pipelines;
mod plan;
mod programs;
mod snapshot;
mod textures;

pub(crate) use capture::Capture;
pub(crate) use device::Gpu;
pub(crate) use model::GpuModel;
pub(crate) use painter::{Painter, Target};
pub use snapshot::{Picture, Renderer};
