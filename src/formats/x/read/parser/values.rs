//! Fields and arrays, and what happens when they run short.

use super::Parser;
use crate::asset::*;
use crate::diagnostic::{Location, Result, WarningCode};
use crate::formats::x::read::text::WideBlanks;
use crate::formats::x::read::tokens::{Token, Tokens};

impl<T: Tokens> Parser<'_, T> {
    /// The open object lacks values: an error at the end of the file, a warning anywhere else.
    pub(super) fn short(&mut self) -> Result<()> {
        let owner = self.fail_if_cut_off()?;
        let at = self.tokens.location();
        self.warnings.add(WarningCode::MissingValues, at, 1, || {
            format!("{owner} holds fewer values than it needs; what is whole is used")
        });
        Ok(())
    }

    /// Call this where a number was due. Returns the type of the open object.
    pub(super) fn fail_if_cut_off(&mut self) -> Result<&'static str> {
        let owner = self.scopes.last().map_or("an object", |scope| scope.kind.name());
        let at = self.tokens.location();
        let cut_off = match self.tokens.peek()? {
            Token::End => true,
            Token::Word(word) | Token::Numbers { spelling: word, .. } => {
                self.progress.note_wide_blank(WideBlanks::shown_by(word), Some(at));
                // The stump of a number.
                word.len() == self.tokens.bytes_left()
            }
            _ => false,
        };
        if cut_off { Err(self.cut_off(owner)) } else { Ok(owner) }
    }

    /// An integer field, or 0 if it is absent.
    pub(super) fn int(&mut self) -> Result<u32> {
        self.tokens.int().map_or_else(|| self.short().map(|()| 0), Ok)
    }

    pub(super) fn count(&mut self) -> Result<usize> {
        self.int().map(|count| count as usize)
    }

    /// A count that follows an array of floats, which may hold more than it counted.
    pub(super) fn count_after_floats(&mut self) -> Option<usize> {
        let at = self.tokens.location();
        let surplus = self.tokens.skip_floats();
        self.surplus(Some(at), surplus);
        self.tokens.int().map(|count| count as usize)
    }

    /// As many of `count` items of `width` values as the rest of the file could hold.
    pub(super) fn room(&self, count: usize, width: usize) -> usize {
        count.min(self.tokens.bytes_left() / (2 * width))
    }

    /// Up to `count` whole items of `Item`, which consists of `Value`s. Says nothing if there are fewer.
    fn array<Item: bytemuck::Pod, Value: bytemuck::Pod>(
        &mut self,
        count: usize,
        read: impl Fn(&mut T, &mut [Value]) -> usize,
    ) -> Vec<Item> {
        let width = size_of::<Item>() / size_of::<Value>();
        let mut items = bytemuck::zeroed_vec(self.room(count, width));
        let whole = read(self.tokens, bytemuck::cast_slice_mut(&mut items)) / width;
        if whole < count {
            items = items[..whole].to_vec();
            // What is left are the first values of one more item.
            while self.tokens.float().is_some() {}
        }
        items
    }

    /// As [`Self::floats`], but leaves a short array to the caller.
    pub(super) fn floats_quietly<Item: bytemuck::Pod>(&mut self, count: usize) -> Vec<Item> {
        self.array(count, T::floats)
    }

    pub(super) fn floats<Item: bytemuck::Pod>(&mut self, count: usize) -> Result<Vec<Item>> {
        let items = self.floats_quietly(count);
        self.expect(items, count)
    }

    pub(super) fn ints<Item: bytemuck::Pod>(&mut self, count: usize) -> Result<Vec<Item>> {
        let items = self.array(count, T::ints);
        self.expect(items, count)
    }

    fn expect<Item>(&mut self, items: Vec<Item>, count: usize) -> Result<Vec<Item>> {
        if items.len() < count {
            self.short()?;
        }
        Ok(items)
    }

    /// Adds up to `count` faces to `faces`.
    pub(super) fn faces(&mut self, count: usize, mut faces: Faces) -> Result<Faces> {
        let room = self.room(count, 4);
        faces.sizes.reserve_exact(room);
        faces.corners.reserve_exact(3 * room);
        if !self.tokens.faces(count, &mut faces) {
            faces.sizes.shrink_to_fit();
            faces.corners.shrink_to_fit();
            self.short()?;
        }
        Ok(faces)
    }

    pub(super) fn matrix(&mut self) -> Result<Matrix> {
        let mut matrix = IDENTITY;
        if self.tokens.floats(&mut matrix) < matrix.len() {
            self.short()?;
            return Ok(IDENTITY);
        }
        Ok(matrix)
    }

    /// A string field. One without quotes is forgiven, and an absent one is empty.
    pub(super) fn string(&mut self, at: Option<Location>) -> Result<Text> {
        match self.tokens.peek()? {
            Token::String(text) | Token::Word(text) => {
                let text = text.to_vec();
                self.tokens.next()?;
                self.text(&text, at)
            }
            _ => self.short().map(|()| Text::default()),
        }
    }
}
