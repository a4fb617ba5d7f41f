//! Finds, decodes and encodes images.

#[cfg(feature = "images")]
mod decode;
#[cfg(feature = "images")]
mod encode;
mod file;
mod image;
#[cfg(feature = "images")]
pub(crate) mod limits;
#[cfg(feature = "render")]
mod mipmap;
#[cfg(feature = "images")]
mod search;

#[cfg(feature = "images")]
pub(crate) use decode::EXTENSIONS;
#[cfg(feature = "cli")]
pub(crate) use decode::read;
pub(crate) use file::ImageFile;
#[cfg(feature = "render")]
pub(crate) use mipmap::{Level, premultiplied_levels};
#[cfg(feature = "images")]
pub(crate) use search::{Cache, Search};

pub(crate) use self::image::Alpha;
pub use self::image::Image;
