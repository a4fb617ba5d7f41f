//! The code page of the names in a zip that are not UTF-8.

use oem_cp::code_table::{DECODING_TABLE_CP850, DECODING_TABLE_CP852, ENCODING_TABLE_CP850, ENCODING_TABLE_CP852};
use oem_cp::{decode_string_complete_table, encode_string_checked};

use super::CodePage;

/// Where letters are Latin, Windows writes a zip's names in the code page of DOS, and a model's in its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NamePage {
    WesternDos,
    CentralDos,
    Other(CodePage),
}

impl NamePage {
    pub fn of(names: &[u8]) -> Self {
        let gives_letters =
            |page: &Self| page.decode(names).chars().all(|letter| letter.is_ascii() || letter.is_alphabetic());
        if is_mostly_latin(names)
            && let Some(page) = [Self::WesternDos, Self::CentralDos].into_iter().find(gives_letters)
        {
            return page;
        }
        Self::Other(CodePage::candidates(names)[0])
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::WesternDos => decode_string_complete_table(bytes, &DECODING_TABLE_CP850),
            Self::CentralDos => decode_string_complete_table(bytes, &DECODING_TABLE_CP852),
            Self::Other(page) => page.decode(bytes),
        }
    }

    /// What a member would be called here if this page was a wrong guess. A model has `name` as `bytes`.
    pub fn misreadings(self, name: &str, bytes: Option<&[u8]>) -> Vec<String> {
        let in_dos = [&ENCODING_TABLE_CP850, &ENCODING_TABLE_CP852].map(|table| encode_string_checked(name, table));
        let spellings = bytes.into_iter().chain(in_dos.iter().flatten().map(Vec::as_slice));
        spellings.map(|bytes| self.decode(bytes)).filter(|spelled| spelled != name).collect()
    }
}

/// Accents are the lesser part of their words. In other scripts, half of the bytes or more are not ASCII.
fn is_mostly_latin(names: &[u8]) -> bool {
    let words = names.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let letters: Vec<u8> = words.filter(|word| !word.is_ascii()).flatten().copied().collect();
    let accents = letters.iter().filter(|byte| !byte.is_ascii()).count();
    // In Shift_JIS this byte starts every katakana. In DOS it is a rare letter, which is not followed by a capital.
    let has_katakana = names.windows(2).any(|pair| pair[0] == 0x83 && !pair[1].is_ascii_lowercase());
    accents > 0 && accents * 5 <= letters.len() * 2 && !has_katakana
}
