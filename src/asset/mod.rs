//! The editable model.

mod document;
mod encoding;
pub(crate) mod names;
pub(crate) mod packed;
pub(crate) mod repair;
pub(crate) mod units;

pub(crate) use document::*;
pub use document::{MaterialId, MeshId};
pub use encoding::Encoding;
