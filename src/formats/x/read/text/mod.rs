//! Tokens of the text encoding.

mod number;
mod runs;
mod simd_digits;
mod token_length;
mod wide_blanks;

use super::buffer::ReadBuffer;
use super::tokens::{Token, Tokens, round_to_int};
use crate::asset::{Faces, Guid, Item};
use crate::diagnostic::{Error, ErrorKind, Location, Result};
pub(super) use runs::FILE_WORTH_THREADS;
use runs::{Head, Plain, is_blank};
pub(super) use token_length::Letters;
pub(super) use wide_blanks::WideBlanks;

/// The most bytes of comments to keep for guessing the code page.
const COMMENT_SAMPLE: usize = 16_384;
/// Fewer numbers than this are read one by one.
const SHORTEST_RUN: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    /// A comma between digits is a decimal mark too.
    Comma,
}

/// One way to read the spellings that have several.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub mark: DecimalMark,
    pub letters: Letters,
    pub blanks: WideBlanks,
}

pub(super) struct TextTokens<'w, 'a> {
    buffer: &'w mut ReadBuffer<'a>,
    dialect: Dialect,
    /// A brace follows a byte that could begin a letter of Big5 or GBK.
    pub doubtful_brace: bool,
    line_end: u8,
    /// An offset in the file, and its line. Lines are counted when asked for, and before the buffer slides.
    counted: (usize, u32),
    comments: Vec<u8>,
    rounded: usize,
    /// The file writes integers as `3.0`, so a point does not mark a float.
    pointed_ints: bool,
    may_share: bool,
    /// Holds a batch of faces, with their sizes.
    numbers: Vec<u32>,
    /// The first float such as `1,5`, which may be one number or two.
    pub first_comma: Option<Location>,
    /// The first float such as `1,050`, which nobody writes for two numbers.
    pub certain_comma: Option<Location>,
}

impl<'w, 'a> TextTokens<'w, 'a> {
    /// `buffer` stands at the start of the file, and the header ends at `start`.
    pub fn new(buffer: &'w mut ReadBuffer<'a>, start: usize, dialect: Dialect) -> Self {
        let head = buffer.need(start + 4096);
        let count = |byte| head.iter().skip(start).take(4096).filter(|&&own| own == byte).count();
        let line_end = if count(b'\r') > 4 * count(b'\n') { b'\r' } else { b'\n' };
        buffer.skip(start);
        Self {
            dialect,
            doubtful_brace: false,
            line_end,
            counted: (0, 1),
            comments: Vec::new(),
            rounded: 0,
            pointed_ints: false,
            may_share: buffer.left() >= runs::FILE_WORTH_THREADS,
            numbers: Vec::new(),
            first_comma: None,
            certain_comma: None,
            buffer,
        }
    }

    fn line(&mut self) -> Location {
        let (ReadBuffer { bytes, position, .. }, offset) = (&*self.buffer, self.buffer.offset());
        let passed = &bytes[position - (offset - self.counted.0)..*position];
        self.counted = (offset, self.counted.1 + memchr::memchr_iter(self.line_end, passed).count() as u32);
        Location::Line(self.counted.1)
    }

    /// Brings the next token into the buffer, and returns its length.
    #[inline]
    fn measure(&mut self, length_of: impl Fn(&[u8]) -> usize) -> usize {
        loop {
            let (length, loaded) = (length_of(self.buffer.unread()), self.buffer.unread().len());
            if length + token_length::LOOKAHEAD < loaded || self.buffer.is_last() {
                return length;
            }
            self.line();
            self.buffer.need(2 * loaded + token_length::LOOKAHEAD);
        }
    }

    /// Brings the next word into the buffer, and returns its length.
    fn word(&mut self) -> usize {
        let Dialect { letters, blanks, .. } = self.dialect;
        let length = self.measure(|rest| token_length::word(rest, letters, blanks));
        let around_end = self.buffer.unread().get(length.saturating_sub(1)..=length);
        self.doubtful_brace |= matches!(around_end, Some([0x81..=0xfe, b'{' | b'}']));
        length
    }

    /// Moves past any blanks, to where a number of the usual spelling could be read. The rest take the slow path.
    #[inline(always)]
    fn head(&mut self) -> Option<&Head> {
        let ReadBuffer { bytes, position, .. } = &mut *self.buffer;
        let mut start = *position;
        while is_blank(*bytes.get(start)?) {
            start += 1;
        }
        *position = start;
        bytes[start..].first_chunk()
    }

    /// Fills `out` with runs of plain numbers, and with `one` between them.
    #[inline(always)]
    fn array<T: Plain>(&mut self, out: &mut [T], one: impl Fn(&mut Self) -> Option<T>) -> usize {
        let mut done = 0;
        while done < out.len() {
            // Where runs keep ending at once, looking for one costs more than it saves.
            let mut singles = SHORTEST_RUN;
            if out.len() - done >= SHORTEST_RUN {
                let ReadBuffer { bytes, position, .. } = &mut *self.buffer;
                let (count, end) = runs::read_plain(bytes, *position, &mut out[done..], &mut self.may_share);
                (done, *position, singles) = (done + count, end, if count < SHORTEST_RUN { singles } else { 1 });
            }
            for slot in out[done..].iter_mut().take(singles) {
                let Some(value) = one(self) else { return done };
                (*slot, done) = (value, done + 1);
            }
        }
        done
    }

    /// Adds up to `most` faces, for as long as they are plainly spelled and as large as the first. Returns how many.
    fn like_faces(&mut self, most: usize, faces: &mut Faces) -> usize {
        let Some((size @ 3..=4, _)) = self.head().and_then(u32::read) else { return 0 };
        let (ReadBuffer { bytes, position, .. }, width) = (&mut *self.buffer, size as usize + 1);
        self.numbers.resize(self.numbers.len().max(most * width), 0);
        let numbers = &mut self.numbers[..most * width];
        let (read, end) = runs::read_plain(bytes, *position - 1, numbers, &mut self.may_share);
        let count =
            if size == 3 { add_faces::<4>(&numbers[..read], faces) } else { add_faces::<5>(&numbers[..read], faces) };
        if count > 0 {
            *position = (count * width..read).fold(end, |end, _| runs::end_of_word_before(bytes, end));
        }
        count
    }

    fn skip_blanks_and_comments(&mut self) {
        self.skip_comments_and(is_blank);
    }

    #[inline]
    fn skip_comments_and(&mut self, is_blank: impl Fn(u8) -> bool) {
        loop {
            self.measure(|_| 0);
            match self.buffer.unread() {
                rest @ [byte, ..] if is_blank(*byte) => {
                    self.buffer.position += rest.iter().take_while(|&&byte| is_blank(byte)).count();
                }
                [b'#', ..] | [b'/', b'/', ..] => {
                    let length = self.measure(token_length::comment);
                    let comment = &self.buffer.unread()[..length];
                    if self.comments.len() < COMMENT_SAMPLE && !comment.is_ascii() {
                        self.comments.extend(comment.iter().chain(b"\n"));
                    }
                    self.buffer.position += length;
                }
                rest => match self.dialect.blanks.length(rest) {
                    Some(length) => self.buffer.position += length,
                    None => return,
                },
            }
        }
    }

    /// The next word if it can be a number. One that touches the end of the file may have lost digits.
    fn number_word(&mut self) -> Option<&[u8]> {
        self.skip_blanks_and_comments();
        let word = self.word();
        let length = token_length::number(&self.buffer.unread()[..word]);
        (length < self.buffer.left()).then(|| &self.buffer.unread()[..length])
    }

    #[cold]
    fn odd_int(&mut self) -> Option<u32> {
        let word = self.number_word()?;
        let (value, length, pointed) = (number::spelled::<f64>(word)?, word.len(), word.contains(&b'.'));
        self.buffer.position += length;
        self.pointed_ints |= pointed;
        self.rounded += usize::from(value.fract() != 0.0);
        Some(if value.is_nan() { u32::MAX } else { round_to_int(value) })
    }

    #[inline(never)]
    fn odd_float(&mut self) -> Option<f32> {
        let word = self.number_word()?;
        let (value, length) = (number::spelled::<f32>(word)?, word.len());
        let is_whole = word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+'));
        if is_whole && let [b',', b'0'..=b'9' | b'#', ..] = self.buffer.unread()[length..] {
            let blanks = self.dialect.blanks;
            let end =
                self.measure(|rest| length + 1 + token_length::word(&rest[length + 1..], Letters::Guessed, blanks));
            let (whole, fraction) = (&self.buffer.unread()[..length], &self.buffer.unread()[length + 1..end]);
            let certain = matches!(fraction, [b'0', b'0'..=b'9', ..]);
            match (number::spelled::<f32>(&[whole, b".", fraction].concat()), self.dialect.mark) {
                (Some(joined), DecimalMark::Comma) => {
                    self.buffer.position += end;
                    return Some(joined);
                }
                (Some(_), DecimalMark::Point) if self.certain_comma.is_none() => {
                    let at = Some(self.line());
                    self.first_comma = self.first_comma.or(at);
                    self.certain_comma = at.filter(|_| certain);
                }
                _ => {}
            }
        }
        self.buffer.position += length;
        Some(value)
    }

    fn token(&mut self, consume: bool) -> Result<Token<'_>> {
        self.skip_blanks_and_comments();
        let length = match self.buffer.unread().first() {
            None => 0,
            Some(b'{' | b'}') => 1,
            Some(b'<') => {
                let open = self.measure(token_length::guid);
                if self.buffer.unread().get(open) == Some(&b'>') { open + 1 } else { 1 }
            }
            Some(b'"') => self.measure(token_length::string) + 1,
            Some(_) => self.word(),
        };
        if length > self.buffer.left() {
            return Err(Error::new(ErrorKind::CutOff, "the file is cut off inside a string").at(self.line()));
        }
        let start = self.buffer.position;
        self.buffer.position += if consume { length } else { 0 };
        Ok(match &self.buffer.bytes[start..][..length] {
            [] => Token::End,
            [b'{'] => Token::Open,
            [b'}'] => Token::Close,
            [b'"', text @ .., _] => Token::String(text),
            [b'<', guid @ .., _] => {
                let digits = guid.iter().filter_map(|&byte| char::from(byte).to_digit(16));
                Token::Guid(Guid(digits.fold(0, |guid, digit| guid << 4 | u128::from(digit)).to_be_bytes()))
            }
            word if number::spelled::<f32>(word).is_some() => Token::Numbers { spelling: word, count: 1 },
            word => Token::Word(word),
        })
    }
}

/// Adds the leading records of `N` numbers that start with `N - 1`, and returns how many there are.
fn add_faces<const N: usize>(numbers: &[u32], faces: &mut Faces) -> usize {
    let records = numbers.as_chunks::<N>().0.iter().take_while(|record| record[0] as usize == N - 1);
    let count = records.map(|record| faces.corners.extend_from_slice(&record[1..])).count();
    faces.sizes.resize(faces.sizes.len() + count, N as u32 - 1);
    count
}

impl Tokens for TextTokens<'_, '_> {
    fn next(&mut self) -> Result<Token<'_>> {
        self.token(true)
    }

    fn peek(&mut self) -> Result<Token<'_>> {
        self.token(false)
    }

    fn punctuation(&mut self) -> Option<Item> {
        self.skip_comments_and(|byte| is_blank(byte) && !b";,".contains(&byte));
        let &mark = self.buffer.unread().first().filter(|byte| b";,".contains(byte))?;
        self.buffer.position += 1;
        Some(Item::Mark(mark))
    }

    fn exact_number(&mut self) -> Option<Item> {
        let word = self.number_word()?;
        let whole = str::from_utf8(word).ok().and_then(|digits| digits.parse().ok());
        let item = whole.map(Item::Int).or_else(|| number::spelled(word).map(Item::Float))?;
        let length = word.len();
        self.buffer.position += length;
        Some(item)
    }

    fn location(&mut self) -> Location {
        self.skip_blanks_and_comments();
        self.line()
    }

    fn bytes_left(&self) -> usize {
        self.buffer.left()
    }

    #[inline(always)]
    fn int(&mut self) -> Option<u32> {
        let Some((value, length)) = self.head().and_then(u32::read) else { return self.odd_int() };
        self.buffer.position += length;
        Some(value)
    }

    #[inline(always)]
    fn float(&mut self) -> Option<f32> {
        let Some((value, length)) = self.head().and_then(f32::read) else { return self.odd_float() };
        self.buffer.position += length;
        Some(value)
    }

    fn skip_floats(&mut self) -> usize {
        let mut count = 0;
        while !self.pointed_ints
            && self.number_word().is_some_and(|word| word.contains(&b'.'))
            && self.float().is_some()
        {
            count += 1;
        }
        count
    }

    fn list_goes_on(&self) -> bool {
        self.buffer.unread().first() == Some(&b',')
    }

    fn rounded(&self) -> usize {
        self.rounded
    }

    fn take_comments(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.comments)
    }

    fn faces(&mut self, mut count: usize, faces: &mut Faces) -> bool {
        let mut batch = Faces::BATCH;
        while count > 0 {
            let most = batch.min(count).min(self.bytes_left() / 8);
            let run = if most >= SHORTEST_RUN { self.like_faces(most, faces) } else { 0 };
            // Among faces of mixed sizes the batches shrink, so that little is read twice.
            batch = (2 * run).max(batch / 2).clamp(SHORTEST_RUN, Faces::BATCH);
            let singles = if run < SHORTEST_RUN { SHORTEST_RUN.min(count - run) } else { 0 };
            if !(0..singles).all(|_| self.face(faces)) {
                return false;
            }
            count -= run + singles;
        }
        true
    }

    fn ints(&mut self, out: &mut [u32]) -> usize {
        self.array(
            out,
            #[inline(always)]
            |tokens| tokens.int(),
        )
    }

    fn floats(&mut self, out: &mut [f32]) -> usize {
        self.array(
            out,
            #[inline(always)]
            |tokens| tokens.float(),
        )
    }
}
