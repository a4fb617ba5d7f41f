//! TGA. As in D3DX, the depth says how much alpha there is, whatever the header's count of alpha bits.

use image::ImageFormat;

use super::by_image_crate;
use super::masks::Masks;
use crate::diagnostic::Result;

const KIND: usize = 2;
const PALETTE_DEPTH: usize = 7;
const DEPTH: usize = 16;
/// Its low four bits count the alpha bits.
const DESCRIPTOR: usize = 17;

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<[u8; 4]>> {
    let mut bytes = bytes.to_vec();
    let is_16_bit_color = matches!((bytes[KIND], bytes[DEPTH]), (2 | 10, 16));
    if is_16_bit_color {
        // The decoder would drop the alpha bit. Declared as grey with alpha, both bytes come through.
        bytes[KIND] += 1;
    }
    let has_alpha = match bytes[KIND] {
        1 | 9 => bytes[PALETTE_DEPTH] == 32,
        2 | 10 => bytes[DEPTH] == 32,
        _ => bytes[DEPTH] == 16,
    };
    bytes[DESCRIPTOR] = bytes[DESCRIPTOR] & 0xf0 | if has_alpha { 8 } else { 0 };
    let mut pixels = by_image_crate(&bytes, ImageFormat::Tga)?;
    if is_16_bit_color {
        let uses_alpha = pixels.iter().any(|[.., high]| *high >= 0x80);
        let masks = Masks::new([0x7c00, 0x3e0, 0x1f, if uses_alpha { 0x8000 } else { 0 }]);
        for pixel in &mut pixels {
            *pixel = masks.pixel(u16::from_le_bytes([pixel[0], pixel[3]]).into());
        }
    }
    Ok(pixels)
}
