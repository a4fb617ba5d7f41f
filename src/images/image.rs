//! Pixels in memory.

use std::fmt;

/// How much of an image's alpha matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alpha {
    Opaque,
    /// Every pixel is either clear or solid.
    Cutout,
    Translucent,
}

/// A picture in memory.
#[derive(Clone, Eq)]
pub struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: Vec<[u8; 4]>,
    pub(crate) alpha: Alpha,
    /// Otherwise xplay drew it.
    #[cfg(feature = "images")]
    pub(super) is_from_file: bool,
}

impl Image {
    /// Neither side may be 0.
    #[cfg(feature = "images")]
    pub(crate) fn new(width: u32, height: u32, pixels: Vec<[u8; 4]>) -> Self {
        let alpha = super::census::AlphaCensus::of(&pixels).alpha();
        Self { width, height, pixels, alpha, is_from_file: false }
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and straight alpha, in rows from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.pixels == other.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({}x{})", self.width, self.height)
    }
}
