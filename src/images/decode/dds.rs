//! DDS. The `dds` crate knows only some masks, no palette, and gives some DXT3 and DXT5 blocks three colours.

use std::io::Cursor;

use dds::Format;

use super::masks::Masks;
use super::{cut_off, damaged, word};
use crate::diagnostic::Result;

const HEADER_BYTES: usize = 128;
const HAS_ALPHA: u32 = 0x1;
const ALPHA_ONLY: u32 = 0x2;
const FOUR_CC: u32 = 0x4;
const PALETTE: u32 = 0x20;
const RGB: u32 = 0x40;
const LUMINANCE: u32 = 0x2_0000;

pub(super) fn decode(bytes: &[u8], size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
    let count = size[0] as usize * size[1] as usize;
    let flags = word(bytes, 80);
    let depth = word(bytes, 88);
    let is_plain = flags & FOUR_CC == 0 && matches!(depth, 8 | 16 | 24 | 32);
    let pixel_bytes = depth as usize / 8;
    if is_plain && flags & PALETTE != 0 {
        by_palette(bytes, count, pixel_bytes)
    } else if is_plain && flags & (RGB | LUMINANCE | ALPHA_ONLY) != 0 {
        by_masks(bytes, count, pixel_bytes)
    } else {
        by_format(bytes, size)
    }
}

fn stored(bytes: &[u8], start: usize, length: usize) -> Result<&[u8]> {
    bytes.get(start..start + length).ok_or_else(cut_off)
}

fn by_palette(bytes: &[u8], count: usize, pixel_bytes: usize) -> Result<Vec<[u8; 4]>> {
    let palette = stored(bytes, HEADER_BYTES, 4 * 256)?;
    let indices = stored(bytes, HEADER_BYTES + palette.len(), count * pixel_bytes)?;
    let colors = palette.as_chunks::<4>().0;
    let uses_alpha = colors.iter().any(|color| color[3] != 0);
    let pixel = |stored: &[u8]| {
        let [red, green, blue, alpha] = colors[usize::from(stored[0])];
        [red, green, blue, stored.get(1).copied().unwrap_or(if uses_alpha { alpha } else { 255 })]
    };
    Ok(indices.chunks(pixel_bytes).map(pixel).collect())
}

fn by_masks(bytes: &[u8], count: usize, pixel_bytes: usize) -> Result<Vec<[u8; 4]>> {
    let stored = stored(bytes, HEADER_BYTES, count * pixel_bytes)?;
    let flags = word(bytes, 80);
    let [red, green, blue, alpha] = [92, 96, 100, 104].map(|at| word(bytes, at));
    let alpha = if flags & (HAS_ALPHA | ALPHA_ONLY) == 0 { 0 } else { alpha };
    let is_grey = flags & LUMINANCE != 0 || green | blue == 0;
    let mut pixels = Vec::with_capacity(count);
    let masks = if is_grey { [red, red, red, alpha] } else { [red, green, blue, alpha] };
    Masks::new(masks).unpack(stored, pixel_bytes, &mut pixels);
    Ok(pixels)
}

fn by_format(bytes: &[u8], size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
    let options = dds::header::ParseOptions::new_permissive(Some(bytes.len() as u64));
    let mut decoder = dds::Decoder::new_with_options(Cursor::new(bytes), &options).map_err(damaged)?;
    let start = 4 + decoder.header().byte_len();
    match decoder.format() {
        Format::BC2_UNORM => by_blocks(bytes, start, size, bcdec_rs::bc2),
        Format::BC3_UNORM => by_blocks(bytes, start, size, bcdec_rs::bc3),
        Format::BC2_UNORM_PREMULTIPLIED_ALPHA => by_blocks(bytes, start, size, bcdec_rs::bc2).map(divided_by_alpha),
        Format::BC3_UNORM_PREMULTIPLIED_ALPHA => by_blocks(bytes, start, size, bcdec_rs::bc3).map(divided_by_alpha),
        _ => {
            let size = decoder.main_size();
            if size.pixels() > 16 * bytes.len() as u64 {
                return Err(cut_off());
            }
            let mut pixels = vec![[0; 4]; size.pixels() as usize];
            let view = dds::ImageViewMut::new(pixels.as_flattened_mut(), size, dds::ColorFormat::RGBA_U8);
            decoder.read_surface(view.ok_or_else(|| damaged("its size is impossible"))?).map_err(damaged)?;
            Ok(pixels)
        }
    }
}

/// Each block of 16 bytes holds 4 by 4 pixels, of which those past the edge are unused.
fn by_blocks(bytes: &[u8], start: usize, size: [u32; 2], decode: fn(&[u8], &mut [u8], usize)) -> Result<Vec<[u8; 4]>> {
    let [width, height] = size.map(|side| side as usize);
    let across = width.div_ceil(4);
    let blocks = stored(bytes, start, 16 * across * height.div_ceil(4))?.as_chunks::<16>().0;
    let mut pixels = Vec::with_capacity(width * height);
    let mut four_rows = vec![[0; 4]; 16 * across];
    for (number, blocks) in blocks.chunks(across).enumerate() {
        for (column, block) in blocks.iter().enumerate() {
            decode(block, four_rows[4 * column..].as_flattened_mut(), 16 * across);
        }
        for row in four_rows.chunks(4 * across).take(height - 4 * number) {
            pixels.extend_from_slice(&row[..width]);
        }
    }
    Ok(pixels)
}

fn divided_by_alpha(mut pixels: Vec<[u8; 4]>) -> Vec<[u8; 4]> {
    for [color @ .., alpha] in &mut pixels {
        *color = color.map(|level| (u16::from(level) * 255 / u16::from(*alpha).max(1)).min(255) as u8);
    }
    pixels
}
