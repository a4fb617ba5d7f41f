//! Decodes an image, telling its format by content.

mod bmp;
mod dds;
pub(super) mod jpeg;
mod masks;
pub(super) mod png;
pub(crate) mod stand_in;
mod tga;

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageFormat, ImageReader};

use super::limits;
use crate::diagnostic::{Error, ErrorKind, Result};

/// The extensions of the formats that can be read, the likeliest first.
pub(crate) const EXTENSIONS: &[&str] = &["png", "dds", "tga", "bmp", "jpg", "jpeg", "gif", "dib", "webp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Bmp,
    Dds,
    Gif,
    Jpeg,
    Png,
    Tga,
    Webp,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [b'D', b'D', b'S', b' ', ..] => Ok(Self::Dds),
            [b'B', b'M', ..] => Ok(Self::Bmp),
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            [0xff, 0xd8, ..] => Ok(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Ok(Self::Gif),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Ok(Self::Webp),
            // TGA has no signature, only a colour map flag and an image type.
            [_, 0 | 1, 1..=3 | 9..=11, ..] if bytes.len() > 18 => Ok(Self::Tga),
            _ => Err(Error::new(ErrorKind::Malformed, "not a BMP, TGA, DDS, PNG, JPEG, GIF or WebP image")),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Bmp => "bmp",
            Self::Dds => "dds",
            Self::Gif => "gif",
            Self::Jpeg => "jpg",
            Self::Png => "png",
            Self::Tga => "tga",
            Self::Webp => "webp",
        }
    }

    /// Width and height, within the limits. It reads only the header.
    pub fn size(self, bytes: &[u8]) -> Result<[u32; 2]> {
        let by_reader = |format| reader(bytes, format).into_dimensions().map(<[u32; 2]>::from).map_err(damaged);
        let size = match self {
            Self::Bmp => bmp::size(bytes),
            Self::Dds => [word(bytes, 16), word(bytes, 12)],
            Self::Tga => [word(bytes, 12) & 0xffff, word(bytes, 12) >> 16],
            Self::Gif => by_reader(ImageFormat::Gif)?,
            Self::Jpeg => by_reader(ImageFormat::Jpeg)?,
            Self::Png => by_reader(ImageFormat::Png)?,
            Self::Webp => by_reader(ImageFormat::WebP)?,
        };
        if size.contains(&0) {
            return Err(damaged("it has no pixels"));
        }
        limits::check_size(size)?;
        Ok(size)
    }

    /// The first frame. `size` is what [`Self::size`] gave.
    pub fn pixels(self, bytes: &[u8], size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
        let pixels = match self {
            Self::Bmp => bmp::decode(bytes, size)?,
            Self::Dds => dds::decode(bytes, size)?,
            Self::Tga => tga::decode(bytes)?,
            Self::Gif => by_image_crate(bytes, ImageFormat::Gif)?,
            Self::Jpeg => by_image_crate(bytes, ImageFormat::Jpeg)?,
            Self::Png => by_image_crate(bytes, ImageFormat::Png)?,
            Self::Webp => by_image_crate(bytes, ImageFormat::WebP)?,
        };
        if pixels.len() as u64 == limits::area(size) { Ok(pixels) } else { Err(damaged("it has two sizes")) }
    }

    pub fn is_animated(self, bytes: &[u8]) -> bool {
        match self {
            Self::Gif => GifDecoder::new(Cursor::new(bytes)).is_ok_and(|gif| gif.into_frames().nth(1).is_some()),
            Self::Png => png::is_animated(bytes),
            _ => false,
        }
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("the image is damaged or of an unknown kind ({cause})"))
}

fn cut_off() -> Error {
    damaged("it is cut off")
}

/// The little-endian number at `at`, or 0 past the end.
fn word(bytes: &[u8], at: usize) -> u32 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |word| u32::from_le_bytes(*word))
}

fn reader(bytes: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(8 * limits::IMAGE_PIXELS);
    reader.limits(allowed);
    reader
}

fn by_image_crate(bytes: &[u8], format: ImageFormat) -> Result<Vec<[u8; 4]>> {
    Ok(match reader(bytes, format).decode().map_err(damaged)? {
        DynamicImage::ImageRgb8(rgb) => {
            rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect()
        }
        other => into_pixels(other.into_rgba8()),
    })
}

pub(super) fn into_pixels(image: image::RgbaImage) -> Vec<[u8; 4]> {
    bytemuck::try_cast_vec(image.into_raw()).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec())
}
