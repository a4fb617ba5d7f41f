//! The two spellings of a .x body.

mod binary;
mod text;

pub(super) use binary::BinarySink;
pub(super) use text::TextSink;

use super::names::Spelling;
use super::templates::Template;
use crate::asset::{Guid, Text};

#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(u32),
    Float(f32),
    /// As an unknown object has it, which may be negative.
    Wide(i64),
    /// As an unknown object has it, which may have more digits than a float.
    Double(f64),
}

/// Takes the numbers of a line. Only text has punctuation between them.
pub(super) trait Numbers {
    fn number(&mut self, number: Number);

    #[inline(always)]
    fn mark(&mut self, _punctuation: u8) {}

    /// A field that is one number.
    #[inline(always)]
    fn field(&mut self, number: Number) {
        self.number(number);
        self.mark(b';');
    }

    /// The fields of a vector or colour.
    #[inline(always)]
    fn fields(&mut self, values: &[f32]) {
        for &value in values {
            self.field(Number::Float(value));
        }
    }

    /// An array within a line.
    #[inline(always)]
    fn list(&mut self, numbers: impl IntoIterator<Item = Number>) {
        for (index, number) in numbers.into_iter().enumerate() {
            if index > 0 {
                self.mark(b',');
            }
            self.number(number);
        }
        self.mark(b';');
    }

    /// An array of floats within a line.
    fn float_list(&mut self, values: &[f32]) {
        self.list(values.iter().copied().map(Number::Float));
    }
}

/// Takes the parts of a body in order. It may write an array on other threads.
pub(super) trait Sink<'a>: Numbers {
    const IS_BINARY: bool;
    /// Takes one item of an array.
    type Line: Numbers;

    fn template(&mut self, template: &Template, spell: &mut dyn FnMut(&Text) -> Spelling);
    fn open(&mut self, kind: &[u8], name: &[u8]);
    fn close(&mut self);
    fn reference(&mut self, name: &[u8], guid: Option<Guid>);
    fn guid(&mut self, guid: Guid);
    fn word(&mut self, word: &[u8]);
    fn bare_string(&mut self, text: &[u8]);
    fn end_line(&mut self) {}

    /// An array with an item on each line. An empty one is nothing at all.
    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone + Send + 'a>,
        write: impl Fn(&mut Self::Line, T) + Copy + Send + 'a,
    );

    /// A string field on a line of its own.
    fn string(&mut self, text: &[u8]) {
        self.bare_string(text);
        self.mark(b';');
        self.end_line();
    }

    /// An integer field on a line of its own.
    fn count(&mut self, count: usize) {
        self.field(Number::Int(count as u32));
        self.end_line();
    }

    fn ints(&mut self, values: &'a [u32]) {
        self.array(values.iter().copied(), |line, value| line.number(Number::Int(value)));
    }

    fn floats(&mut self, values: &'a [f32]) {
        self.array(values.iter().copied(), |line, value| line.number(Number::Float(value)));
    }

    fn matrix(&mut self, matrix: &[f32; 16]) {
        self.float_list(matrix);
        self.mark(b';');
        self.end_line();
    }
}
