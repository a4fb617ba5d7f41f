//! Tokens of the binary encoding.

use rayon::prelude::*;

use super::Faces;
use super::header::Header;
use super::tokens::{Token, Tokens, round_to_int};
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
    pub const DWORD: u16 = 41;
    pub const FLOAT: u16 = 42;
    pub const LPSTR: u16 = 49;
    pub const ARRAY: u16 = 52;

    /// Punctuation, type words and zero padding, none of which carry data.
    pub(super) fn is_filler(token: u16) -> bool {
        matches!(token, 0 | 12..=SEMICOLON | WORD..=ARRAY)
    }
}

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

#[derive(Clone)]
pub(super) struct BinaryTokens<'a> {
    size: usize,
    /// The unread part of the current list. One list may span several fields.
    list: &'a [u8],
    kind: Number,
    /// All that follows `list`.
    rest: &'a [u8],
    float: Number,
    rounded: usize,
}

impl<'a> BinaryTokens<'a> {
    pub fn new(bytes: &'a [u8], header: Header) -> Self {
        let float = if header.doubles { Number::F64 } else { Number::F32 };
        Self { size: bytes.len(), list: &[], kind: Number::U32, rest: &bytes[header.end..], float, rounded: 0 }
    }

    /// Moves to the next token that is neither filler nor an empty list. True if it holds numbers.
    #[inline]
    fn has_number(&mut self) -> bool {
        !self.list.is_empty() || self.open_list()
    }

    fn open_list(&mut self) -> bool {
        while let Some((code, body)) = self.rest.split_first_chunk() {
            let (kind, parts) = match u16::from_le_bytes(*code) {
                token::INTEGER => (Number::U32, body.split_at_checked(4)),
                token::INTEGER_LIST => (Number::U32, counted(body, 4)),
                token::FLOAT_LIST => (self.float, counted(body, self.float.size())),
                code if token::is_filler(code) => (Number::U32, Some((&body[..0], body))),
                _ => return false,
            };
            let Some(parts) = parts else { return false };
            (self.kind, (self.list, self.rest)) = (kind, parts);
            if !self.list.is_empty() {
                return true;
            }
        }
        false
    }

    /// Takes one number from a list that is not empty.
    fn take(&mut self) -> Option<f64> {
        let (value, size) = match self.kind {
            Number::U32 => (u32::from_le_bytes(*self.list.first_chunk()?).into(), 4),
            Number::F32 => (f32::from_le_bytes(*self.list.first_chunk()?).into(), 4),
            Number::F64 => (f64::from_le_bytes(*self.list.first_chunk()?), 8),
        };
        self.list = &self.list[size..];
        Some(value)
    }

    /// Copies whole lists of `kind`, and returns how many values that gave.
    fn copy<T: Send>(&mut self, kind: Number, out: &mut [T], convert: impl Fn(&[u8; 4]) -> T + Sync) -> usize {
        let mut done = 0;
        while done < out.len() && self.has_number() && self.kind == kind {
            let count = (out.len() - done).min(self.list.len() / 4);
            convert_all(self.list.as_chunks().0, &mut out[done..done + count], &convert);
            self.list = &self.list[count * 4..];
            done += count;
        }
        done
    }

    fn skip_list(&mut self) -> usize {
        std::mem::take(&mut self.list).len() / self.kind.size()
    }
}

/// Splits after a u32 count of items of `size` bytes, and those items.
fn counted(bytes: &[u8], size: usize) -> Option<(&[u8], &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(size)?)
}

impl<'a> Tokens<'a> for BinaryTokens<'a> {
    fn next(&mut self) -> Result<Token<'a>> {
        if self.has_number() {
            return Ok(Token::Numbers { spelling: &[], count: self.skip_list() });
        }
        let Some((code, body)) = self.rest.split_first_chunk() else { return Ok(Token::End) };
        let parts = match u16::from_le_bytes(*code) {
            token::NAME => counted(body, 1).map(|(name, rest)| (Token::Word(until_zero(name)), rest)),
            token::STRING => counted(body, 1).map(|(text, rest)| (Token::String(until_zero(text)), rest)),
            token::GUID => body.split_first_chunk().map(|(guid, rest)| (Token::Guid(u128::from_le_bytes(*guid)), rest)),
            token::OPEN_BRACE => Some((Token::Open, body)),
            token::CLOSE_BRACE => Some((Token::Close, body)),
            token::TEMPLATE => Some((Token::Word(b"template"), body)),
            // `open_list` has taken every list that is whole.
            token::INTEGER | token::INTEGER_LIST | token::FLOAT_LIST => None,
            _ if self.rest.iter().all(|byte| matches!(byte, 0 | 0x1a | b'\r' | b'\n')) => return Ok(Token::End),
            code => {
                return Err(
                    Error::new(ErrorKind::Malformed, format!("{code} is not a binary token")).at(self.location())
                );
            }
        };
        let (token, rest) = parts.ok_or_else(|| {
            Error::new(ErrorKind::CutOff, "the file is cut off: a list or name is longer than the bytes that are left")
                .at(self.location())
        })?;
        self.rest = rest;
        Ok(token)
    }

    fn peek(&mut self) -> Result<Token<'a>> {
        self.clone().next()
    }

    fn location(&mut self) -> Location {
        self.has_number();
        Location::Offset((self.size - self.bytes_left()) as u64)
    }

    fn bytes_left(&self) -> usize {
        self.list.len() + self.rest.len()
    }

    #[inline]
    fn int(&mut self) -> Option<u32> {
        if !self.has_number() {
            return None;
        }
        if let (Number::U32, Some((word, rest))) = (self.kind, self.list.split_first_chunk()) {
            self.list = rest;
            return Some(u32::from_le_bytes(*word));
        }
        let value = self.take()?;
        self.rounded += usize::from(value.fract() != 0.0);
        Some(round_to_int(value))
    }

    fn float(&mut self) -> Option<f32> {
        if self.has_number() { self.take().map(|value| value as f32) } else { None }
    }

    fn skip_floats(&mut self) -> usize {
        let mut count = 0;
        while self.has_number() && self.kind != Number::U32 {
            count += self.skip_list();
        }
        count
    }

    fn list_goes_on(&self) -> bool {
        !self.list.is_empty()
    }

    fn rounded(&self) -> usize {
        self.rounded
    }

    fn unread(&self) -> &'a [u8] {
        if self.kind == Number::U32 { self.list } else { &[] }
    }

    fn skip_repeat(&mut self, spelling: &[u8]) -> bool {
        self.unread().strip_prefix(spelling).map(|rest| self.list = rest).is_some()
    }

    fn ints(&mut self, out: &mut [u32]) -> usize {
        let done = self.copy(Number::U32, out, |word| u32::from_le_bytes(*word));
        done + fill(&mut out[done..], || self.int())
    }

    fn floats(&mut self, out: &mut [f32]) -> usize {
        let done = self.copy(Number::F32, out, |word| f32::from_le_bytes(*word));
        done + fill(&mut out[done..], || self.float())
    }

    fn faces(&mut self, count: usize, faces: &mut Faces) -> bool {
        // Most meshes have only triangles, all in one list.
        let records = if self.has_number() { self.unread().as_chunks::<4>().0.as_chunks::<4>().0 } else { &[] };
        let triangles = records.iter().take(count).take_while(|record| record[0] == [3, 0, 0, 0]).count();
        (faces.sizes, faces.corners) = (vec![3; triangles], vec![0; 3 * triangles]);
        convert_all(records, faces.corners.as_chunks_mut().0, |&[_, a, b, c]| [a, b, c].map(u32::from_le_bytes));
        self.list = &self.list[triangles * 16..];
        (triangles..count).all(|_| self.face(faces))
    }
}

/// Fills `out` from the start of `items`. A large array is shared among threads, because most of the time goes into
/// touching its memory for the first time.
fn convert_all<Item: Sync, T: Send>(items: &[Item], out: &mut [T], convert: impl Fn(&Item) -> T + Sync) {
    let share = (2 << 20) / size_of::<T>();
    let part =
        |(out, items): (&mut [T], &[Item])| out.iter_mut().zip(items).for_each(|(slot, item)| *slot = convert(item));
    if out.len() > share {
        out.par_chunks_mut(share).zip(items.par_chunks(share)).for_each(part)
    } else {
        part((out, items))
    }
}

/// Fills `out` from `next` until it gives nothing, and returns how many it gave.
fn fill<T>(out: &mut [T], mut next: impl FnMut() -> Option<T>) -> usize {
    for (done, slot) in out.iter_mut().enumerate() {
        match next() {
            Some(value) => *slot = value,
            None => return done,
        }
    }
    out.len()
}

/// Some writers count a C string's terminator.
fn until_zero(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(0, text).unwrap_or(text.len())]
}
