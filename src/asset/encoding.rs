/// The four forms of a .x file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// `txt`
    #[default]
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
