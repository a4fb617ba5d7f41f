//! From a document to a scene, in two steps: `repair` makes the document consistent, which is all that the .x
//! writer needs, and `build` turns that into arrays that can be drawn.

pub(crate) mod build;
mod loader;
mod names;
mod packed;
pub(crate) mod repair;
mod textures;
mod units;

pub use loader::Loader;
#[cfg(feature = "export")]
pub(crate) use loader::Source;
