//! Bounds on images, far above any real texture. `docs/textures.md` lists them for users.

/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 32_768;
/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 1 << 28;
