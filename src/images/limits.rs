//! Bounds on images, far above any real texture. `docs/textures.md` lists them for users.

use crate::diagnostic::{Error, Result};

/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 32_768;
/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Pixels in all the textures of a model, or all the cells of a sprite. They take 2 GiB.
pub const TOTAL_PIXELS: u64 = 1 << 29;

pub fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

pub fn check_size(size @ [width, height]: [u32; 2]) -> Result<()> {
    if width.max(height) > IMAGE_SIDE || area(size) > IMAGE_PIXELS {
        let limit = format!("{IMAGE_PIXELS} pixels, or {IMAGE_SIDE} along a side,");
        return Err(Error::limit(limit, &format!("for an image of {width}x{height}")));
    }
    Ok(())
}

/// `images` says which ones were summed.
pub fn check_total(pixels: u64, images: &str) -> Result<()> {
    if pixels > TOTAL_PIXELS {
        return Err(Error::limit(format!("{TOTAL_PIXELS} pixels (2 GiB)"), &format!("in all {images} together")));
    }
    Ok(())
}
