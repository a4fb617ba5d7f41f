//! What the parser asks of a text or binary token stream.

use crate::asset::{Faces, Guid, Item};
use crate::diagnostic::{Location, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a [u8]),
    /// Numbers that nobody asked for. In text it is one, whose spelling may be meant as a name.
    Numbers {
        spelling: &'a [u8],
        count: usize,
    },
    String(&'a [u8]),
    Guid(Guid),
    Open,
    Close,
    End,
}

/// Separators never show. The number methods consume nothing when the next token is not a number.
pub(super) trait Tokens {
    fn next(&mut self) -> Result<Token<'_>>;

    fn peek(&mut self) -> Result<Token<'_>>;

    /// The separator, bracket or binary type word that comes next, for objects that are kept as they are.
    fn punctuation(&mut self) -> Option<Item>;

    /// The next number, as the kind that it is written as.
    fn exact_number(&mut self) -> Option<Item>;

    /// Where the next token starts.
    fn location(&mut self) -> Location;

    fn bytes_left(&self) -> usize;

    /// A negative integer wraps, as it does in a DWORD.
    fn int(&mut self) -> Option<u32>;

    fn float(&mut self) -> Option<f32>;

    /// Passes over numbers that are plainly floats, where an integer is due, and counts them.
    fn skip_floats(&mut self) -> usize;

    /// Whether the list that the last number came from has another.
    fn list_goes_on(&self) -> bool;

    /// How many integers were written with a fraction, and rounded.
    fn rounded(&self) -> usize;

    /// The comments that were not ASCII.
    fn take_comments(&mut self) -> Vec<u8> {
        Vec::new()
    }

    /// Fills `out` as far as there are numbers, and returns how far that is.
    fn ints(&mut self, out: &mut [u32]) -> usize {
        fill(out, || self.int())
    }

    /// As [`Tokens::ints`].
    fn floats(&mut self, out: &mut [f32]) -> usize {
        fill(out, || self.float())
    }

    /// Adds up to `count` whole faces to `faces`. Returns false if there were fewer.
    fn faces(&mut self, count: usize, faces: &mut Faces) -> bool {
        (0..count).all(|_| self.face(faces))
    }

    #[inline]
    fn face(&mut self, faces: &mut Faces) -> bool {
        let Some(size) = self.int() else { return false };
        let start = faces.corners.len();
        for _ in 0..size {
            let Some(corner) = self.int() else {
                faces.corners.truncate(start);
                return false;
            };
            faces.corners.push(corner);
        }
        faces.sizes.push(size);
        true
    }
}

/// An integer that was written as a float.
pub(super) fn round_to_int(value: f64) -> u32 {
    if value < 0.0 { value.round() as i32 as u32 } else { value.round() as u32 }
}

/// Fills `out` from `next` until it gives nothing, and returns how many it gave.
pub(super) fn fill<T>(out: &mut [T], mut next: impl FnMut() -> Option<T>) -> usize {
    for (done, slot) in out.iter_mut().enumerate() {
        match next() {
            Some(value) => *slot = value,
            None => return done,
        }
    }
    out.len()
}
