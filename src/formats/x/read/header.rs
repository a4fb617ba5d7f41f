//! The 16 bytes at the start of a file.

use super::buffer::ReadBuffer;
use crate::asset::Encoding;
use crate::diagnostic::{Error, ErrorKind, Location, Result, quoted};

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub encoding: Encoding,
    /// Binary float lists hold f64.
    pub doubles: bool,
    /// The offset of the first byte after the header.
    pub end: usize,
}

impl Header {
    pub const SIZE: usize = 16;

    /// Leaves `buffer` where it is, at the start of the file.
    pub fn read(buffer: &mut ReadBuffer<'_>) -> Result<Self> {
        while !buffer.is_last() && after_blanks(buffer.unread()).len() < 2 * Self::SIZE {
            buffer.need(2 * buffer.unread().len() + 1);
        }
        let (bytes, rest) = (buffer.unread(), after_blanks(buffer.unread()));
        let start = bytes.len() - rest.len();
        if !rest.get(..3).is_some_and(|magic| magic.eq_ignore_ascii_case(b"xof")) {
            let cause = match rest {
                [] => "it is empty",
                _ if rest.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer; run git lfs pull",
                _ => "it does not start with \"xof\"",
            };
            return Err(Error::new(ErrorKind::UnknownFormat, format!("not a DirectX .x file: {cause}")));
        }
        let at = Location::Offset(start as u64);
        let Some(header) = rest.get(..Self::SIZE) else {
            return Err(Error::new(ErrorKind::CutOff, "the file is cut off inside its header").at(at));
        };
        let word = header[8..12].trim_ascii();
        let encoding = [Encoding::Text, Encoding::Binary, Encoding::CompressedText, Encoding::CompressedBinary]
            .into_iter()
            .find(|encoding| word.eq_ignore_ascii_case(encoding.as_str().as_bytes()))
            .ok_or_else(|| {
                let word = quoted(&String::from_utf8_lossy(word));
                Error::new(ErrorKind::Malformed, format!("the header's encoding {word} is not txt, bin, tzip or bzip"))
                    .at(at)
            })?;
        Ok(Self { encoding, doubles: &header[12..] == b"0064", end: start + Self::SIZE })
    }
}

fn after_blanks(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start()
}

/// A file that an editor saved as UTF-16, in UTF-8. `None` for any other.
pub(super) fn from_utf16(buffer: &mut ReadBuffer<'_>) -> Option<Vec<u8>> {
    let encoding = match buffer.need(2) {
        [0xff, 0xfe, ..] | [b'x', 0, ..] => encoding_rs::UTF_16LE,
        [0xfe, 0xff, ..] | [0, b'x', ..] => encoding_rs::UTF_16BE,
        _ => return None,
    };
    Some(encoding.decode(buffer.need(usize::MAX)).0.into_owned().into_bytes())
}
