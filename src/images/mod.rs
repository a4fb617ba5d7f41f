//! Finds, decodes and encodes images.

#[cfg(not(feature = "images"))]
mod absent;
#[cfg(feature = "images")]
pub(crate) mod bake;
#[cfg(feature = "images")]
mod census;
#[cfg(feature = "images")]
mod decode;
#[cfg(feature = "images")]
mod encode;
#[cfg(feature = "export")]
mod export;
#[cfg(feature = "images")]
mod file;
#[cfg(feature = "images")]
mod frames;
mod image;
#[cfg(feature = "images")]
pub(crate) mod limits;
#[cfg(feature = "images")]
pub(crate) mod mark;
#[cfg(feature = "render")]
mod mipmap;
#[cfg(feature = "images")]
mod search;

#[cfg(not(feature = "images"))]
pub(crate) use absent::ImageFile;
#[cfg(feature = "images")]
pub(crate) use decode::EXTENSIONS;
#[cfg(feature = "images")]
pub(crate) use decode::stand_in;
#[cfg(feature = "images")]
pub(crate) use file::{ImageFile, Purpose};
#[cfg(feature = "images")]
pub(crate) use frames::StoredImage;
#[cfg(feature = "render")]
pub(crate) use mipmap::{Level, premultiplied_levels};
#[cfg(feature = "images")]
pub(crate) use search::{Cache, Candidate, Memo, Place, Search};

pub(crate) use self::image::Alpha;
pub use self::image::Image;
