//! Decodes an image, telling its format by content.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader};

use super::{Image, limits};
use crate::diagnostic::{Error, ErrorKind, Result};

/// The extensions of the formats that can be read.
pub(crate) const EXTENSIONS: &[&str] = &["png", "dds", "tga", "bmp", "jpg", "jpeg", "gif", "dib"];

struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<[u8; 4]>,
}

pub(crate) fn read(path: &Path) -> Result<Image> {
    let bytes = crate::files::disk().read(path)?;
    let Pixels { width, height, rgba } = decode(bytes).map_err(|error| error.in_file(path))?;
    Ok(Image::new(width, height, rgba))
}

/// An alpha channel that is 0 throughout counts as unused. Also tells whether it was.
pub(super) fn texture(bytes: &[u8]) -> Result<(Image, bool)> {
    let Pixels { width, height, mut rgba } = decode(bytes.to_vec())?;
    let repaired = fill_unused_alpha(&mut rgba);
    Ok((Image::new(width, height, rgba), repaired))
}

fn fill_unused_alpha(pixels: &mut [[u8; 4]]) -> bool {
    // All zeros is a deliberately invisible texture.
    let unused = pixels.iter().all(|pixel| pixel[3] == 0) && pixels.iter().any(|pixel| *pixel != pixels[0]);
    if unused {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    unused
}

fn decode(bytes: Vec<u8>) -> Result<Pixels> {
    match bytes[..] {
        [b'D', b'D', b'S', b' ', ..] => dds(&bytes),
        [b'B', b'M', ..] => bmp(bytes),
        [0x89, b'P', b'N', b'G', ..] => common(&bytes, ImageFormat::Png),
        [0xff, 0xd8, ..] => common(&bytes, ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', ..] => common(&bytes, ImageFormat::Gif),
        // TGA has no signature, only a colour map flag and an image type.
        [_, 0 | 1, 1..=3 | 9..=11, ..] if bytes.len() > 18 => tga(bytes),
        _ => Err(Error::new(ErrorKind::Malformed, "not a BMP, TGA, DDS, PNG, JPEG or GIF image")),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("the image is damaged or of an unknown kind ({cause})"))
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if width.max(height) > limits::IMAGE_SIDE || u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        let limit = format!("{} pixels, or {} along a side,", limits::IMAGE_PIXELS, limits::IMAGE_SIDE);
        return Err(Error::limit(limit, &format!("for an image of {width}x{height}")));
    }
    if width == 0 || height == 0 { Err(damaged("it has no pixels")) } else { Ok(()) }
}

fn common(bytes: &[u8], format: ImageFormat) -> Result<Pixels> {
    let reader = || {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut allowed = image::Limits::default();
        allowed.max_alloc = Some(8 * limits::IMAGE_PIXELS);
        reader.limits(allowed);
        reader
    };
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    check_size(width, height)?;
    let bytes = reader().decode().map_err(damaged)?.into_rgba8().into_raw();
    let rgba = bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
    Ok(Pixels { width, height, rgba })
}

fn dds(bytes: &[u8]) -> Result<Pixels> {
    let options = dds::header::ParseOptions::new_permissive(Some(bytes.len() as u64));
    let mut decoder = dds::Decoder::new_with_options(Cursor::new(bytes), &options).map_err(damaged)?;
    let size = decoder.main_size();
    check_size(size.width, size.height)?;
    if size.pixels() > 16 * bytes.len() as u64 {
        return Err(damaged("it is cut off"));
    }
    let mut rgba = vec![[0; 4]; size.pixels() as usize];
    let view = dds::ImageViewMut::new(rgba.as_flattened_mut(), size, dds::ColorFormat::RGBA_U8);
    decoder.read_surface(view.ok_or_else(|| damaged("its size is impossible"))?).map_err(damaged)?;
    Ok(Pixels { width: size.width, height: size.height, rgba })
}

/// Direct3D reads the fourth byte of a plain 32-bit BMP as alpha, unless it is 0 throughout.
fn bmp(mut bytes: Vec<u8>) -> Result<Pixels> {
    // Some writers leave out the padding of the last row.
    bytes.extend([0; 3]);
    let mut pixels = common(&bytes, ImageFormat::Bmp)?;
    let field = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |field| u32::from_le_bytes(*field));
    let (data, header_size, bottom_up, depth, compression) =
        (field(10), field(14), field(22) as i32 > 0, field(26) >> 16, field(30));
    let (stored, _) = bytes.get(data as usize..).unwrap_or_default().as_chunks::<4>();
    if let (40.., 32, 0, Some(stored)) = (header_size, depth, compression, stored.get(..pixels.rgba.len()))
        && stored.iter().any(|pixel| pixel[3] != 0)
    {
        let (width, height) = (pixels.width as usize, pixels.height as usize);
        for (y, row) in pixels.rgba.chunks_mut(width).enumerate() {
            let from = &stored[width * if bottom_up { height - 1 - y } else { y }..];
            row.iter_mut().zip(from).for_each(|(pixel, stored)| pixel[3] = stored[3]);
        }
    }
    Ok(pixels)
}

/// The decoder drops the alpha bit of 16-bit colour. Declared as grey with alpha, both bytes come through.
fn tga(mut bytes: Vec<u8>) -> Result<Pixels> {
    let (kind, depth, alpha_bits) = (bytes[2], bytes[16], bytes[17] & 0xf);
    if !matches!((kind, depth, alpha_bits), (2 | 10, 16, 1)) {
        return common(&bytes, ImageFormat::Tga);
    }
    (bytes[2], bytes[17]) = (kind + 1, bytes[17] & 0xf0 | 8);
    let mut pixels = common(&bytes, ImageFormat::Tga)?;
    for pixel in &mut pixels.rgba {
        let bits = u16::from_le_bytes([pixel[0], pixel[3]]);
        let channel = |shift: u16| ((bits >> shift & 31) * 255 / 31) as u8;
        *pixel = [channel(10), channel(5), channel(0), if bits >> 15 == 1 { 255 } else { 0 }];
    }
    fill_unused_alpha(&mut pixels.rgba);
    Ok(pixels)
}
