//! The 16 bytes at the start of a file.

use std::borrow::Cow;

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

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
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

/// Turns a file that an editor saved as UTF-16 into UTF-8, and leaves any other as it is.
pub(super) fn from_utf16(bytes: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let encoding = match *bytes {
        [0xff, 0xfe, ..] | [b'x', 0, ..] => encoding_rs::UTF_16LE,
        [0xfe, 0xff, ..] | [0, b'x', ..] => encoding_rs::UTF_16BE,
        _ => return bytes,
    };
    Cow::Owned(encoding.decode(&bytes).0.into_owned().into_bytes())
}
