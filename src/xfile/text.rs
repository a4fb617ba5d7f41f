//! Tokens of the text encoding.

use super::scan::{self, Head, Plain, is_blank};
use super::tokens::{Token, Tokens, round_to_int};
use super::{Faces, number};
use crate::diagnostic::{Error, ErrorKind, Location, Result};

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
    may_share: bool,
    first_comma: Option<usize>,
    certain_comma: Option<usize>,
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
            may_share: bytes.len() >= scan::FILE_WORTH_THREADS,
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

    /// Moves past any blanks, to where a number of the usual spelling could be read. The rest take the slow path.
    #[inline(always)]
    fn head(&mut self) -> Option<&'a Head> {
        let mut start = self.position;
        while is_blank(*self.bytes.get(start)?) {
            start += 1;
        }
        self.position = start;
        self.bytes[start..].first_chunk()
    }

    /// Fills `out` with runs of plain numbers, and with `one` between them.
    #[inline(always)]
    fn array<T: Plain>(&mut self, out: &mut [T], one: impl Fn(&mut Self) -> Option<T>) -> usize {
        let mut done = 0;
        while done < out.len() {
            // Where runs keep ending at once, looking for one costs more than it saves.
            let mut singles = SHORTEST_RUN;
            if out.len() - done >= SHORTEST_RUN {
                let (count, end) = scan::read_plain(self.bytes, self.position, &mut out[done..], &mut self.may_share);
                (done, self.position, singles) = (done + count, end, if count < SHORTEST_RUN { singles } else { 1 });
            }
            for slot in out[done..].iter_mut().take(singles) {
                let Some(value) = one(self) else { return done };
                (*slot, done) = (value, done + 1);
            }
        }
        done
    }

    /// Reads faces for as long as they are plainly spelled and as large as the first, and returns how many.
    fn like_faces(&mut self, most: usize, faces: &mut Faces) -> usize {
        let size = self.head().and_then(u32::read).map_or(0, |(size, _)| size as usize);
        let (start, length) = (self.position - 1, most.min(self.bytes_left() / (2 * size + 2)) * (size + 1));
        if !(3..=4).contains(&size) {
            return 0;
        }
        let mut numbers = vec![0; length];
        let (read, end) = scan::read_plain(self.bytes, start, &mut numbers, &mut self.may_share);
        let count =
            if size == 3 { drop_sizes::<4>(&mut numbers[..read]) } else { drop_sizes::<5>(&mut numbers[..read]) };
        // The place after the last like face is known only if that is where the numbers ended.
        if count == 0 || count * (size + 1) < read {
            return 0;
        }
        numbers.truncate(count * size);
        (faces.corners, faces.sizes, self.position) = (numbers, vec![size as u32; count], end);
        count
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

/// Closes up records of `N` numbers that start with `N - 1`, leaving out that first number. Returns how many.
fn drop_sizes<const N: usize>(numbers: &mut [u32]) -> usize {
    let count = numbers.as_chunks::<N>().0.iter().take_while(|record| record[0] as usize == N - 1).count();
    (0..count).for_each(|face| numbers.copy_within(face * N + 1..face * N + N, face * (N - 1)));
    count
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
        let Some(head) = self.head() else { return self.odd_int() };
        let Some((value, length)) = u32::read(head) else { return self.odd_int() };
        self.position += length;
        Some(value)
    }

    #[inline(always)]
    fn float(&mut self) -> Option<f32> {
        let Some(head) = self.head() else { return self.odd_float() };
        let Some((value, length)) = f32::read(head) else { return self.odd_float() };
        self.position += length;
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
        self.bytes.get(self.position) == Some(&b',')
    }

    fn rounded(&self) -> usize {
        self.rounded
    }

    fn take_comments(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.comments)
    }

    fn unread(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    fn skip_repeat(&mut self, spelling: &[u8]) -> bool {
        let repeats = self.unread().strip_prefix(spelling).and_then(<[u8]>::first).is_some_and(|&next| is_blank(next));
        self.position += if repeats { spelling.len() } else { 0 };
        repeats
    }

    fn faces(&mut self, count: usize, faces: &mut Faces) -> bool {
        let done = if count >= SHORTEST_RUN { self.like_faces(count, faces) } else { 0 };
        (done..count).all(|_| self.face(faces))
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
