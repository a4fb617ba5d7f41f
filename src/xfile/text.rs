//! Tokens of the text encoding.

use super::number;
use super::tokens::{Token, Tokens, fill, round_to_int};
use crate::diagnostic::{Error, ErrorKind, Location, Result};

/// The most bytes of comments to keep for guessing the code page.
const COMMENT_SAMPLE: usize = 16_384;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    /// A comma between digits is a decimal mark too.
    Comma,
}

pub(super) struct TextTokens<'a> {
    bytes: &'a [u8],
    position: usize,
    mark: DecimalMark,
    line_end: u8,
    /// An offset, and its line. Lines are counted only when asked for.
    counted: (usize, u32),
    comments: Vec<u8>,
    rounded: usize,
    /// The file writes integers as `3.0`, so a point does not mark a float.
    pointed_ints: bool,
    first_comma: Option<usize>,
    certain_comma: Option<usize>,
}

/// Blanks, separators and control characters, among them Ctrl-Z and zero padding.
#[inline(always)]
fn is_blank(byte: u8) -> bool {
    const BLANKS: u64 = ((1 << 33) - 1) | 1 << b',' | 1 << b';';
    byte < 64 && BLANKS >> byte & 1 == 1
}

impl<'a> TextTokens<'a> {
    pub fn new(bytes: &'a [u8], start: usize, mark: DecimalMark) -> Self {
        let head = &bytes[start..bytes.len().min(start + 4096)];
        let count = |byte| memchr::memchr_iter(byte, head).count();
        Self {
            bytes,
            position: start,
            mark,
            line_end: if count(b'\r') > 4 * count(b'\n') { b'\r' } else { b'\n' },
            counted: (0, 1),
            comments: Vec::new(),
            rounded: 0,
            pointed_ints: false,
            first_comma: None,
            certain_comma: None,
        }
    }

    /// The first float such as `1,5`, which may be one number or two.
    pub fn first_comma(&self) -> Option<usize> {
        self.first_comma
    }

    /// The first float such as `1,050`, which nobody writes for two numbers.
    pub fn certain_comma(&self) -> Option<usize> {
        self.certain_comma
    }

    pub fn location_of(&mut self, offset: usize) -> Location {
        let (from, line) = if offset < self.counted.0 { (0, 1) } else { self.counted };
        self.counted = (offset, line + memchr::memchr_iter(self.line_end, &self.bytes[from..offset]).count() as u32);
        Location::Line(self.counted.1)
    }

    /// Reads a number of the usual spelling, after any blanks. The rest take the slow path.
    #[inline(always)]
    fn plain<T>(bytes: &[u8], position: &mut usize, read: impl Fn(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        let mut start = *position;
        while is_blank(*bytes.get(start)?) {
            start += 1;
        }
        let (value, length) = read(&bytes[start..])?;
        *position = start + length;
        Some(value)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            match self.bytes[self.position..] {
                [byte, ..] if is_blank(byte) => self.position += 1,
                [b'#', ..] | [b'/', b'/', ..] => {
                    let rest = &self.bytes[self.position..];
                    let comment = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
                    if self.comments.len() < COMMENT_SAMPLE && !comment.is_ascii() {
                        self.comments.extend(comment.iter().chain(b"\n"));
                    }
                    self.position += comment.len();
                }
                _ => return,
            }
        }
    }

    /// The word at the current position, which may be empty.
    fn word(&self) -> &'a [u8] {
        let rest = &self.bytes[self.position..];
        let mut end = 0;
        let mut after_lead = false;
        while let Some(&byte) = rest.get(end) {
            let stops = match byte {
                b'{' | b'}' => !(after_lead && brace_ends_letter(rest, end)),
                b'/' => rest.get(end + 1) == Some(&b'/'),
                b'"' | b'<' => true,
                _ => is_blank(byte),
            };
            if stops {
                break;
            }
            after_lead = !after_lead && matches!(byte, 0x81..=0x9f | 0xe0..=0xfc);
            end += 1;
        }
        &rest[..end]
    }

    /// The next word if it can be a number. One that touches the end of the file may have lost digits.
    fn number_word(&mut self) -> Option<&'a [u8]> {
        self.skip_blanks_and_comments();
        let word = self.word();
        // A comment may follow without a blank, but `1.#INF` is a number.
        let comment = memchr::memchr(b'#', word).filter(|&hash| hash > 0 && word[hash - 1].is_ascii_digit());
        let word = &word[..comment.unwrap_or(word.len())];
        (self.position + word.len() < self.bytes.len()).then_some(word)
    }

    #[cold]
    fn odd_int(&mut self) -> Option<u32> {
        let word = self.number_word()?;
        let value = number::spelled::<f64>(word)?;
        self.position += word.len();
        self.pointed_ints |= word.contains(&b'.');
        self.rounded += usize::from(value.fract() != 0.0);
        Some(if value.is_nan() { u32::MAX } else { round_to_int(value) })
    }

    #[inline(never)]
    fn odd_float(&mut self) -> Option<f32> {
        let word = self.number_word()?;
        let value = number::spelled::<f32>(word)?;
        let start = self.position;
        self.position += word.len();
        let [b',', b'0'..=b'9' | b'#', ..] = self.bytes[self.position..] else { return Some(value) };
        if !word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+')) {
            return Some(value);
        }
        self.position += 1;
        let fraction = self.word();
        let joined = number::spelled::<f32>(&[word, b".", fraction].concat());
        if let (Some(joined), DecimalMark::Comma) = (joined, self.mark) {
            self.position += fraction.len();
            return Some(joined);
        }
        self.position -= 1;
        if joined.is_some() {
            self.first_comma.get_or_insert(start);
            if let [b'0', b'0'..=b'9', ..] = fraction {
                self.certain_comma.get_or_insert(start);
            }
        }
        Some(value)
    }

    fn guid(&mut self) -> Token<'a> {
        let rest = &self.bytes[self.position + 1..];
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"- \t".contains(byte)).count();
        if rest.get(length) != Some(&b'>') {
            self.position += 1;
            return Token::Word(b"<");
        }
        self.position += length + 2;
        let digits = rest[..length].iter().filter_map(|&byte| char::from(byte).to_digit(16));
        Token::Guid(digits.fold(0, |guid, digit| guid << 4 | u128::from(digit)))
    }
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

impl<'a> Tokens<'a> for TextTokens<'a> {
    fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks_and_comments();
        let rest = &self.bytes[self.position..];
        let (token, length) = match rest.first() {
            None => (Token::End, 0),
            Some(b'{') => (Token::Open, 1),
            Some(b'}') => (Token::Close, 1),
            Some(b'<') => return Ok(self.guid()),
            Some(b'"') => {
                let length = memchr::memchr(b'"', &rest[1..]).ok_or_else(|| {
                    Error::new(ErrorKind::CutOff, "the file is cut off inside a string").at(self.location())
                })?;
                (Token::String(&rest[1..=length]), length + 2)
            }
            Some(_) => {
                let word = self.word();
                let numeric = number::spelled::<f32>(word).is_some();
                (if numeric { Token::Numbers { spelling: word, count: 1 } } else { Token::Word(word) }, word.len())
            }
        };
        self.position += length;
        Ok(token)
    }

    fn peek(&mut self) -> Result<Token<'a>> {
        self.skip_blanks_and_comments();
        let start = self.position;
        let token = self.next();
        self.position = start;
        token
    }

    fn location(&mut self) -> Location {
        self.skip_blanks_and_comments();
        self.location_of(self.position)
    }

    fn bytes_left(&self) -> usize {
        self.bytes.len() - self.position
    }

    #[inline(always)]
    fn int(&mut self) -> Option<u32> {
        Self::plain(self.bytes, &mut self.position, number::plain_int).or_else(|| self.odd_int())
    }

    #[inline(always)]
    fn float(&mut self) -> Option<f32> {
        Self::plain(self.bytes, &mut self.position, number::plain_float).or_else(|| self.odd_float())
    }

    fn skip_floats(&mut self) -> usize {
        let mut count = 0;
        while !self.pointed_ints
            && Self::plain(self.bytes, &mut self.position.clone(), number::plain_int).is_none()
            && self.number_word().is_some_and(|word| word.contains(&b'.'))
            && self.float().is_some()
        {
            count += 1;
        }
        count
    }

    fn list_goes_on(&self) -> bool {
        self.bytes.get(self.position) == Some(&b',')
    }

    fn rounded(&self) -> usize {
        self.rounded
    }

    fn take_comments(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.comments)
    }

    fn ints(&mut self, out: &mut [u32]) -> usize {
        fill(out, || self.int())
    }

    fn floats(&mut self, out: &mut [f32]) -> usize {
        fill(out, || self.float())
    }
}
