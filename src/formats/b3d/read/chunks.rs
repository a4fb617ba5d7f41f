//! A chunk's bytes, read from the front. No size is trusted further than the chunk that holds it.

use crate::diagnostic::{Error, ErrorKind, Location, Result, limits};

/// Some exporters count the file's own header into its size.
const HEADER: usize = 8;

pub(super) struct Chunk<'a> {
    pub tag: [u8; 4],
    /// Of its header.
    start: usize,
    rest: &'a [u8],
    /// Where `rest` ends in the file.
    end: usize,
    /// The file is shorter than this chunk says.
    is_short: bool,
}

impl<'a> Chunk<'a> {
    /// `bytes` start with `BB3D`.
    pub fn of_file(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Self { tag: *b"BB3D", start: 0, rest: bytes, end: bytes.len(), is_short: true };
        file.words::<1>()?;
        let stated = file.int()?.cast_unsigned() as usize;
        let left = file.rest.len();
        if stated > left + HEADER {
            let message = format!("the file is cut off: it says that {stated} bytes follow, and {left} do");
            return Err(Error::new(ErrorKind::CutOff, message).at(Location::Offset(bytes.len() as u64)));
        }
        let size = stated.min(left);
        Ok(Self { rest: &file.rest[..size], end: HEADER + size, is_short: stated > left, ..file })
    }

    pub fn at(&self) -> Location {
        Location::Offset(self.start as u64)
    }

    fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn malformed(&self, fault: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Malformed, format!("the {} chunk {fault}", self.tag.escape_ascii())).at(self.at())
    }

    fn ends_early(&self) -> Error {
        match self.is_short {
            true => Error::new(ErrorKind::CutOff, "the file is cut off").at(Location::Offset(self.end as u64)),
            false => self.malformed("ends in the middle of its data"),
        }
    }

    /// The next chunk inside this one.
    pub fn child(&mut self) -> Result<Option<Self>> {
        if self.rest.len() < HEADER {
            return Ok(None);
        }
        let start = self.position();
        let [tag, size] = self.words()?;
        let stated = i32::from_le_bytes(size);
        let mut child = Self { tag, start, rest: &[], end: 0, is_short: false };
        let Some((body, rest)) = self.rest.split_at_checked(stated.cast_unsigned() as usize) else {
            let (parent, left) = (self.tag.escape_ascii(), self.rest.len());
            let fault = format!("says that it has {stated} bytes, and {left} are left in the {parent} chunk");
            return Err(if self.is_short { self.ends_early() } else { child.malformed(fault) });
        };
        self.rest = rest;
        child.rest = body;
        child.end = self.position();
        Ok(Some(child))
    }

    fn words<const N: usize>(&mut self) -> Result<[[u8; 4]; N]> {
        let &words = self.rest.as_chunks::<4>().0.first_chunk().ok_or_else(|| self.ends_early())?;
        self.rest = &self.rest[4 * N..];
        Ok(words)
    }

    pub fn int(&mut self) -> Result<i32> {
        self.words().map(|[word]| i32::from_le_bytes(word))
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        Ok(self.words()?.map(f32::from_le_bytes))
    }

    /// A number from 0 to `most`.
    pub fn count(&mut self, most: usize, what: &str) -> Result<usize> {
        let count = self.int()?;
        let fault = || self.malformed(format!("says that it has {count} {what}; at most {most} are possible"));
        usize::try_from(count).ok().filter(|&count| count <= most).ok_or_else(fault)
    }

    /// The bytes before the next zero.
    pub fn text(&mut self) -> Result<&'a [u8]> {
        let length = memchr::memchr(0, self.rest).ok_or_else(|| self.ends_early())?;
        if length > limits::NAME_BYTES {
            return Err(Error::limit(limits::NAME_BYTES, "bytes in a name").at(self.at()));
        }
        let text = &self.rest[..length];
        self.rest = &self.rest[length + 1..];
        Ok(text)
    }

    /// All that is left, which must be whole records of so many words.
    pub fn records(self, width: usize) -> Result<&'a [[u8; 4]]> {
        if !self.rest.len().is_multiple_of(4 * width) {
            return Err(self.ends_early());
        }
        Ok(self.rest.as_chunks().0)
    }
}

/// The floats of `record` from the word `first` on.
#[inline]
pub(super) fn floats_at<const N: usize>(record: &[[u8; 4]], first: usize) -> [f32; N] {
    let words = &record[first..first + N];
    std::array::from_fn(|index| f32::from_le_bytes(words[index]))
}
