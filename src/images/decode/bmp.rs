//! BMP. The `image` crate drops the alpha of a plain 32-bit file, and refuses bit fields at 24 bits.

use image::ImageFormat;

use super::masks::Masks;
use super::{by_image_crate, cut_off, word};
use crate::diagnostic::Result;

const OS2_HEADER: u32 = 12;
const PLAIN: u32 = 0;
const BIT_FIELDS: u32 = 3;

pub(super) fn size(bytes: &[u8]) -> [u32; 2] {
    if word(bytes, 14) == OS2_HEADER {
        [word(bytes, 18) & 0xffff, word(bytes, 18) >> 16]
    } else {
        [word(bytes, 18), word(bytes, 22).cast_signed().unsigned_abs()]
    }
}

pub(super) fn decode(bytes: &[u8], size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
    let has_usual_header = word(bytes, 14) >= 40;
    let depth = word(bytes, 26) >> 16;
    match (has_usual_header, depth, word(bytes, 30)) {
        (true, 32, PLAIN) => {
            // Direct3D reads the fourth byte as alpha, unless it is 0 throughout.
            let stored = bytes.get(word(bytes, 10) as usize..).unwrap_or_default().as_chunks::<4>().0;
            let has_alpha = stored.iter().take(size[0] as usize * size[1] as usize).any(|pixel| pixel[3] != 0);
            by_masks(bytes, size, 4, [0xff_0000, 0xff00, 0xff, if has_alpha { 0xff00_0000 } else { 0 }])
        }
        (true, 24, PLAIN) => by_masks(bytes, size, 3, [0xff_0000, 0xff00, 0xff, 0]),
        (true, 24, BIT_FIELDS) => by_masks(bytes, size, 3, [word(bytes, 54), word(bytes, 58), word(bytes, 62), 0]),
        // Some writers leave out the padding of the last row.
        _ => by_image_crate(&[bytes, &[0; 3]].concat(), ImageFormat::Bmp),
    }
}

fn by_masks(bytes: &[u8], size: [u32; 2], pixel_bytes: usize, masks: [u32; 4]) -> Result<Vec<[u8; 4]>> {
    let [width, height] = size.map(|side| side as usize);
    let row_bytes = width * pixel_bytes;
    let stride = row_bytes.next_multiple_of(4);
    let stored = bytes.get(word(bytes, 10) as usize..).unwrap_or_default();
    if stored.len() < (height - 1) * stride + row_bytes {
        return Err(cut_off());
    }
    let is_bottom_up = word(bytes, 22).cast_signed() > 0;
    let masks = Masks::new(masks);
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        let row = if is_bottom_up { height - 1 - y } else { y };
        masks.unpack(&stored[row * stride..][..row_bytes], pixel_bytes, &mut pixels);
    }
    Ok(pixels)
}
