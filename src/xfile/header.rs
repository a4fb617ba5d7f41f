//! The 16 bytes at the start of a file.

use super::window::Window;
use crate::diagnostic::{Error, ErrorKind, Location, Result, quoted};

/// The four forms of a .x file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// `txt`
    Text,
    /// `bin`
    Binary,
    /// `tzip`
    CompressedText,
    /// `bzip`
    CompressedBinary,
}

impl Encoding {
    /// The word in the file's header: `txt`, `bin`, `tzip` or `bzip`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Binary => "bin",
            Self::CompressedText => "tzip",
            Self::CompressedBinary => "bzip",
        }
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Binary | Self::CompressedBinary)
    }

    pub(crate) fn is_compressed(self) -> bool {
        matches!(self, Self::CompressedText | Self::CompressedBinary)
    }
}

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

    /// Leaves `window` where it is, at the start of the file.
    pub fn read(window: &mut Window<'_>) -> Result<Self> {
        while !window.is_last() && after_blanks(window.unread()).len() < 2 * Self::SIZE {
            window.need(2 * window.unread().len() + 1);
        }
        let (bytes, rest) = (window.unread(), after_blanks(window.unread()));
        let start = bytes.len() - rest.len();
        if !rest.get(..3).is_some_and(|magic| magic.eq_ignore_ascii_case(b"xof")) {
            let cause = match rest {
                [] => "it is empty",
                _ if rest.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer; run git lfs pull",
                _ => "it does not start with \"xof\"",
            };
            return Err(Error::new(ErrorKind::NotXFile, format!("not a DirectX .x file: {cause}")));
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
pub(super) fn from_utf16(window: &mut Window<'_>) -> Option<Vec<u8>> {
    let encoding = match window.need(2) {
        [0xff, 0xfe, ..] | [b'x', 0, ..] => encoding_rs::UTF_16LE,
        [0xfe, 0xff, ..] | [0, b'x', ..] => encoding_rs::UTF_16BE,
        _ => return None,
    };
    Some(encoding.decode(window.need(usize::MAX)).0.into_owned().into_bytes())
}
