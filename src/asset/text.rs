//! Names and strings, and what objects are called.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::Location;
use crate::files::CodePage;

/// The code page of one file's strings. It is chosen once the whole file has been read.
pub(crate) type FileCodePage = Arc<OnceLock<CodePage>>;

/// A name or string. One from a file keeps its bytes, so that it is written back exactly even if it is malformed.
#[derive(Clone)]
pub(crate) enum Text {
    Unicode(Arc<str>),
    Coded(Arc<CodedText>),
}

pub(crate) struct CodedText {
    bytes: Box<[u8]>,
    page: FileCodePage,
    decoded: OnceLock<String>,
}

impl Text {
    pub fn from_file(bytes: &[u8], page: &FileCodePage) -> Self {
        match str::from_utf8(bytes) {
            Ok(ascii) if ascii.is_ascii() => ascii.into(),
            _ => Self::Coded(Arc::new(CodedText { bytes: bytes.into(), page: page.clone(), decoded: OnceLock::new() })),
        }
    }

    /// As its file spells it. Unlike the decoded text, these can be had before the code page is chosen.
    pub fn written(&self) -> &[u8] {
        match self {
            Self::Unicode(text) => text.as_bytes(),
            Self::Coded(text) => &text.bytes,
        }
    }

    /// The bytes in `page`, if they are known without encoding.
    pub fn written_in(&self, page: CodePage) -> Option<&[u8]> {
        let known = match self {
            Self::Unicode(text) => text.is_ascii(),
            Self::Coded(text) => text.page.get() == Some(&page),
        };
        known.then(|| self.written())
    }

    pub fn shared(&self) -> Arc<str> {
        match self {
            Self::Unicode(text) => text.clone(),
            Self::Coded(_) => (**self).into(),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Unicode(text) => text,
            Self::Coded(text) => {
                text.decoded.get_or_init(|| text.page.get_or_init(|| CodePage::UTF_8).decode(&text.bytes))
            }
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Unicode(Arc::default())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::default() } else { Self::Unicode(text.into()) }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{}\"", self.written().escape_ascii())
    }
}

/// The bytes in the order in which text spells them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Guid(pub [u8; 16]);

impl Guid {
    /// To or from binary order, in which the first three groups are little-endian.
    pub fn swapped(mut self) -> Self {
        for group in [0..4, 4..6, 6..8] {
            self.0[group].reverse();
        }
        self
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, byte) in self.0.iter().enumerate() {
            write!(out, "{}{byte:02x}", if matches!(index, 4 | 6 | 8 | 10) { "-" } else { "" })?;
        }
        Ok(())
    }
}

/// The stable id of an object of a .x file, under which its [`XDetails`](super::XDetails) lie. It rises through the
/// file. Other objects have the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Order {
    pub file: u32,
    pub object: u32,
}

/// What an object or a reference is called, and where it stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: Text,
    pub guid: Option<Guid>,
    pub at: Option<Location>,
    pub order: Order,
}

impl Label {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
