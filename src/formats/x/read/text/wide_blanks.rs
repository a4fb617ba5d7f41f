//! No-break and full-width spaces, which come into a file from a web page or an East Asian keyboard.
//!
//! The same bytes are letters in other code pages, and may be part of a name. So they count as blanks only in a file
//! that has one where no name can stand.

/// How one code page spells them. The default is a file that has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct WideBlanks(&'static [&'static [u8]]);

const UTF_8: WideBlanks = WideBlanks(&[b"\xc2\xa0", b"\xe3\x80\x80"]);
const SHIFT_JIS: WideBlanks = WideBlanks(&[b"\x81\x40"]);
const GBK_AND_KOREAN: WideBlanks = WideBlanks(&[b"\xa1\xa1"]);
const BIG5: WideBlanks = WideBlanks(&[b"\xa1\x40"]);
const SINGLE_BYTE: WideBlanks = WideBlanks(&[b"\xa0"]);

impl WideBlanks {
    /// The spelling of the first letter in `word` that is not ASCII, if that is a blank.
    pub fn shown_by(word: &[u8]) -> Option<Self> {
        let rest = &word[word.iter().position(|byte| !byte.is_ascii())?..];
        [UTF_8, SHIFT_JIS, GBK_AND_KOREAN, BIG5, SINGLE_BYTE].into_iter().find(|blanks| blanks.length(rest).is_some())
    }

    /// Of the one that starts `rest`.
    #[inline]
    pub fn length(self, rest: &[u8]) -> Option<usize> {
        self.0.iter().find(|blank| rest.starts_with(blank)).map(|blank| blank.len())
    }
}
