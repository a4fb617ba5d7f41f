//! Bounds on images, far above any real texture. `docs/safety.md` lists them for users.

use crate::diagnostic::{Error, Result};

/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 32_768;
/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Pixels in all the textures of a model, or all the cells of a sprite. They take 2 GiB.
pub const TOTAL_PIXELS: u64 = 1 << 29;
/// Pixels that are decoded from a file of any size: 8,192 by 8,192.
const PIXELS_OF_ANY_FILE: u64 = 1 << 26;
/// Further pixels for each byte of the file. A real texture has a few at most.
const PIXELS_FOR_EACH_BYTE: u64 = 32;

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

/// The pixels of an image beyond those that its file of so many `bytes` accounts for.
pub fn growth(size: [u32; 2], bytes: usize) -> u64 {
    area(size).saturating_sub(PIXELS_FOR_EACH_BYTE * bytes as u64)
}

/// Comes before an image is decoded.
pub fn check_growth(growth: u64) -> Result<()> {
    refuse_growth(growth, PIXELS_OF_ANY_FILE, "an image's file")
}

/// The same for all of a model's images together.
pub fn check_total_growth(growth: u64) -> Result<()> {
    refuse_growth(growth, 2 * PIXELS_OF_ANY_FILE, "a model's textures")
}

fn refuse_growth(growth: u64, most: u64, what: &str) -> Result<()> {
    if growth > most {
        let limit = format!("{most} pixels, and {PIXELS_FOR_EACH_BYTE} more for each byte,");
        return Err(Error::limit(limit, &format!("that {what} may expand to")));
    }
    Ok(())
}
