//! JPEG.

/// Whether it is grey or of three channels, at 8 bits and with Huffman codes, as every viewer of glTF can read.
pub(in crate::images) fn is_ordinary(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xff, 0xff, ..] => &rest[1..],
            [0xff, 0xc0..=0xc2, _, _, bits, _, _, _, _, channels, ..] => return bits == 8 && matches!(channels, 1 | 3),
            [0xff, marker, high, low, ..] if marker != 0xda => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => return false,
        }
    }
}
