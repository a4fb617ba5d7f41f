//! How far each kind of text token reaches. Each function takes the bytes from the token's first on.

use std::ops::Range;

use super::runs::is_blank;
use super::wide_blanks::WideBlanks;

/// The most bytes after a token that can change how it is read.
pub(super) const LOOKAHEAD: usize = 300;

/// Which bytes begin a letter of two, whose second half may look like a brace.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Letters {
    /// Those of Shift_JIS, where that is plausible.
    Guessed,
    /// Every byte above 0x80, as in Big5 and GBK.
    Wide,
}

/// May be 0.
pub(super) fn word(rest: &[u8], letters: Letters, blanks: WideBlanks) -> usize {
    let mut end = 0;
    let mut after_lead = false;
    while let Some(&byte) = rest.get(end) {
        let stops = match byte {
            b'{' | b'}' => !(after_lead && (letters == Letters::Wide || brace_ends_letter(rest, end))),
            b'/' => rest.get(end + 1) == Some(&b'/'),
            b'"' | b'<' => true,
            0x80.. => {
                blanks.length(&rest[end..]).is_some_and(|length| !is_inside_name(rest, end..end + length, blanks))
            }
            _ => is_blank(byte),
        };
        if stops {
            break;
        }
        after_lead = !after_lead
            && match letters {
                Letters::Guessed => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
                Letters::Wide => matches!(byte, 0x81..=0xfe),
            };
        end += 1;
    }
    end
}

/// Whether the wide blank at `blank` joins two parts of a name that is not in ASCII, as in `左　腕`.
fn is_inside_name(word: &[u8], blank: Range<usize>, blanks: WideBlanks) -> bool {
    let after = &word[blank.end..];
    let goes_on = after.first().is_some_and(|&next| !is_blank(next) && !b"{}".contains(&next));
    goes_on && blanks.length(after).is_none() && word[..blank.start].iter().rev().any(|byte| !byte.is_ascii())
}

/// Whether the brace at `word[at]`, which follows a Shift_JIS lead byte, is the second half of that letter.
fn brace_ends_letter(word: &[u8], at: usize) -> bool {
    let before = &word[at.saturating_sub(64)..at];
    if before.utf8_chunks().last().is_some_and(|chunk| chunk.invalid().is_empty()) {
        return false;
    }
    // The higher lead bytes are also accented Western letters. Then the real brace must still be to come.
    let line = word[at + 1..].iter().take(256).take_while(|byte| !b"\r\n;\"".contains(byte));
    word[at - 1] <= 0x9f || line.into_iter().any(|byte| b"{}".contains(byte))
}

/// Takes one word, and leaves out a comment that follows it at once. `1.#INF` is one number.
pub(super) fn number(word: &[u8]) -> usize {
    let comment = memchr::memchr(b'#', word).filter(|&hash| hash > 0 && word[hash - 1].is_ascii_digit());
    comment.unwrap_or(word.len())
}

pub(super) fn comment(rest: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
}

/// Without its closing quote.
pub(super) fn string(rest: &[u8]) -> usize {
    memchr::memchr(b'"', &rest[1..]).map_or(rest.len(), |length| length + 1)
}

/// Without its closing bracket.
pub(super) fn guid(rest: &[u8]) -> usize {
    1 + rest[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"- \t".contains(byte)).count()
}
