//! Tokens of the binary encoding.

use super::buffer::ReadBuffer;
use super::header::Header;
use super::tokens::{Token, Tokens, fill, round_to_int};
use crate::asset::{Faces, Guid, Item};
use crate::diagnostic::{Error, ErrorKind, Location, Result};

/// The u16 that starts each token.
pub(crate) mod token {
    pub const NAME: u16 = 1;
    pub const STRING: u16 = 2;
    pub const INTEGER: u16 = 3;
    pub const GUID: u16 = 5;
    pub const INTEGER_LIST: u16 = 6;
    pub const FLOAT_LIST: u16 = 7;
    pub const OPEN_BRACE: u16 = 10;
    pub const CLOSE_BRACE: u16 = 11;
    pub const OPEN_BRACKET: u16 = 14;
    pub const CLOSE_BRACKET: u16 = 15;
    pub const DOT: u16 = 18;
    pub const SEMICOLON: u16 = 20;
    pub const TEMPLATE: u16 = 31;
    pub const WORD: u16 = 40;
    pub const ARRAY: u16 = 52;
    /// As text spells them.
    pub const TYPE_WORDS: &[(&str, u16)] = &[
        ("WORD", WORD),
        ("DWORD", 41),
        ("FLOAT", 42),
        ("DOUBLE", 43),
        ("CHAR", 44),
        ("UCHAR", 45),
        ("SWORD", 46),
        ("SDWORD", 47),
        ("VOID", 48),
        ("STRING", 49),
        ("UNICODE", 50),
        ("CSTRING", 51),
        ("array", ARRAY),
    ];

    /// Punctuation, type words and zero padding, none of which carry data.
    pub(super) fn is_filler(token: u16) -> bool {
        matches!(token, 0 | 12..=SEMICOLON | WORD..=ARRAY)
    }
}

/// The bytes of a code, and of a code with a count.
const CODE: usize = 2;
const COUNTED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Number {
    U32,
    F32,
    F64,
}

impl Number {
    fn size(self) -> usize {
        if self == Self::F64 { 8 } else { 4 }
    }
}

pub(super) struct BinaryTokens<'w, 'a> {
    buffer: &'w mut ReadBuffer<'a>,
    /// The unread numbers of the current list. One list may span several fields.
    listed: usize,
    kind: Number,
    float: Number,
    rounded: usize,
}

impl<'w, 'a> BinaryTokens<'w, 'a> {
    /// `buffer` stands after the header.
    pub fn new(buffer: &'w mut ReadBuffer<'a>, header: Header) -> Self {
        let float = if header.doubles { Number::F64 } else { Number::F32 };
        Self { buffer, listed: 0, kind: Number::U32, float, rounded: 0 }
    }

    /// Moves to the next token that is neither filler nor an empty list. True if it holds numbers.
    #[inline]
    fn has_number(&mut self) -> bool {
        self.listed > 0 || self.open_list()
    }

    /// The next token's code, and the count that follows it if it has one.
    #[inline]
    fn code(&mut self) -> Option<(u16, Option<usize>)> {
        let (code, body) = self.buffer.need(COUNTED).split_first_chunk()?;
        Some((u16::from_le_bytes(*code), body.first_chunk().map(|count| u32::from_le_bytes(*count) as usize)))
    }

    fn open_list(&mut self) -> bool {
        while self.listed == 0 {
            let (kind, head, count) = match self.code() {
                Some((token::INTEGER, _)) => (Number::U32, CODE, 1),
                Some((token::INTEGER_LIST, Some(count))) => (Number::U32, COUNTED, count),
                Some((token::FLOAT_LIST, Some(count))) => (self.float, COUNTED, count),
                Some((code, _)) if token::is_filler(code) => (Number::U32, CODE, 0),
                _ => return false,
            };
            if count.saturating_mul(kind.size()) > self.buffer.left() - head {
                return false;
            }
            self.buffer.position += head;
            self.kind = kind;
            self.listed = count;
        }
        true
    }

    /// Takes up to `most` numbers of `N` bytes from the current list: at least one, unless reading fails.
    #[inline]
    fn take<const N: usize>(&mut self, most: usize) -> &[[u8; N]] {
        let count = (self.buffer.need(N).len() / N).min(self.listed).min(most);
        let start = self.buffer.position;
        self.buffer.position = start + count * N;
        self.listed = if count == 0 { 0 } else { self.listed - count };
        self.buffer.bytes[start..][..count * N].as_chunks().0
    }

    #[inline]
    fn number(&mut self) -> Option<f64> {
        match self.has_number().then_some(self.kind)? {
            Number::U32 => Some(u32::from_le_bytes(*self.take(1).first()?).into()),
            Number::F32 => Some(f32::from_le_bytes(*self.take(1).first()?).into()),
            Number::F64 => Some(f64::from_le_bytes(*self.take(1).first()?)),
        }
    }

    /// Copies whole lists of `kind`, and returns how many values that gave.
    fn copy<T>(&mut self, kind: Number, out: &mut [T], convert: impl Fn([u8; 4]) -> T) -> usize {
        let mut done = 0;
        while done < out.len() && self.has_number() && self.kind == kind {
            let words = self.take(out.len() - done);
            for (slot, word) in out[done..].iter_mut().zip(words) {
                *slot = convert(*word);
            }
            done += words.len();
        }
        done
    }

    fn skip_list(&mut self) -> usize {
        self.buffer.skip(self.listed * self.kind.size());
        std::mem::take(&mut self.listed)
    }

    /// Adds up to `most` triangles that follow one another in the current list, and returns how many.
    fn triangles(&mut self, most: usize, faces: &mut Faces) -> usize {
        let most = if self.has_number() && self.kind == Number::U32 { most.min(self.listed / 4) } else { 0 };
        let (records, _) = self.buffer.unread().as_chunks::<4>().0.as_chunks::<4>();
        let count = records.iter().take(most).take_while(|record| record[0] == [3, 0, 0, 0]).count();
        faces.sizes.resize(faces.sizes.len() + count, 3);
        faces.corners.extend(records[..count].iter().flat_map(|&[_, a, b, c]| [a, b, c].map(u32::from_le_bytes)));
        self.buffer.position += 16 * count;
        self.listed -= 4 * count;
        count
    }

    fn token(&mut self, consume: bool) -> Result<Token<'_>> {
        if self.has_number() {
            return Ok(Token::Numbers { spelling: &[], count: if consume { self.skip_list() } else { self.listed } });
        }
        let (at, Some((code, count))) = (self.location(), self.code()) else { return Ok(Token::End) };
        let length = match code {
            token::NAME | token::STRING => count.map_or(usize::MAX, |count| count.saturating_add(COUNTED)),
            token::GUID => CODE + 16,
            token::OPEN_BRACE | token::CLOSE_BRACE | token::TEMPLATE => CODE,
            // `open_list` has taken every list that is whole.
            token::INTEGER | token::INTEGER_LIST | token::FLOAT_LIST => usize::MAX,
            _ if self.buffer.need(usize::MAX).iter().all(|byte| b"\0\x1a\r\n".contains(byte)) => return Ok(Token::End),
            _ => return Err(Error::new(ErrorKind::Malformed, format!("{code} is not a binary token")).at(at)),
        };
        if length > self.buffer.left() || self.buffer.need(length).len() < length {
            let cause = "the file is cut off: a list or name is longer than the bytes that are left";
            return Err(Error::new(ErrorKind::CutOff, cause).at(at));
        }
        let start = self.buffer.position;
        self.buffer.position += if consume { length } else { 0 };
        let bytes = &self.buffer.bytes[start..][..length];
        Ok(match code {
            token::NAME => Token::Word(until_zero(&bytes[COUNTED..])),
            token::STRING => Token::String(until_zero(&bytes[COUNTED..])),
            token::GUID => Token::Guid(Guid(bytes.last_chunk().copied().unwrap_or_default()).swapped()),
            token::OPEN_BRACE => Token::Open,
            token::CLOSE_BRACE => Token::Close,
            _ => Token::Word(b"template"),
        })
    }
}

impl Tokens for BinaryTokens<'_, '_> {
    fn next(&mut self) -> Result<Token<'_>> {
        self.token(true)
    }

    fn peek(&mut self) -> Result<Token<'_>> {
        self.token(false)
    }

    fn punctuation(&mut self) -> Option<Item> {
        let (code, _) = self.code().filter(|&(code, _)| self.listed == 0 && token::is_filler(code))?;
        self.buffer.position += CODE;
        let word = token::TYPE_WORDS.iter().find(|word| word.1 == code);
        Some(match (code, word) {
            (_, Some(&(word, _))) => Item::Word(word.into()),
            (token::OPEN_BRACKET, _) => Item::Mark(b'['),
            (token::CLOSE_BRACKET, _) => Item::Mark(b']'),
            (token::DOT, _) => Item::Mark(b'.'),
            (token::SEMICOLON, _) => Item::Mark(b';'),
            _ => Item::Mark(b','),
        })
    }

    fn exact_number(&mut self) -> Option<Item> {
        let value = self.number()?;
        Some(if self.kind == Number::U32 { Item::Int(value as i64) } else { Item::Float(value) })
    }

    fn location(&mut self) -> Location {
        self.has_number();
        Location::Offset(self.buffer.offset() as u64)
    }

    fn bytes_left(&self) -> usize {
        self.buffer.left()
    }

    #[inline]
    fn int(&mut self) -> Option<u32> {
        if self.has_number() && self.kind == Number::U32 {
            return Some(u32::from_le_bytes(*self.take(1).first()?));
        }
        let value = self.number()?;
        self.rounded += usize::from(value.fract() != 0.0);
        Some(round_to_int(value))
    }

    fn float(&mut self) -> Option<f32> {
        self.number().map(|value| value as f32)
    }

    fn skip_floats(&mut self) -> usize {
        let mut count = 0;
        while self.has_number() && self.kind != Number::U32 {
            count += self.skip_list();
        }
        count
    }

    fn list_goes_on(&self) -> bool {
        self.listed > 0
    }

    fn rounded(&self) -> usize {
        self.rounded
    }

    fn ints(&mut self, out: &mut [u32]) -> usize {
        let done = self.copy(Number::U32, out, u32::from_le_bytes);
        done + fill(&mut out[done..], || self.int())
    }

    fn floats(&mut self, out: &mut [f32]) -> usize {
        let done = self.copy(Number::F32, out, f32::from_le_bytes);
        done + fill(&mut out[done..], || self.float())
    }

    fn faces(&mut self, mut count: usize, faces: &mut Faces) -> bool {
        while count > 0 {
            match self.triangles(count, faces) {
                0 if !self.face(faces) => return false,
                run => count -= run.max(1),
            }
        }
        true
    }
}

/// Some writers count a C string's terminator.
fn until_zero(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(0, text).unwrap_or(text.len())]
}
