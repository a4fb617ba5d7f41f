//! Finds, decodes and encodes images.

mod decode;
mod encode;
#[cfg(feature = "render")]
mod mipmap;
mod search;

pub(crate) use decode::{EXTENSIONS, read, read_texture};
#[cfg(feature = "render")]
pub(crate) use mipmap::{Level, premultiplied_levels};
pub(crate) use search::{Cache, Search};
