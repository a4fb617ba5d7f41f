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

/// Takes the parts of a body in order. Only text has punctuation between numbers.
pub(super) trait Sink {
    const IS_BINARY: bool;

    fn template(&mut self, template: &Template, spell: &mut dyn FnMut(&Text) -> Spelling);
    fn open(&mut self, kind: &[u8], name: &[u8]);
    fn close(&mut self);
    fn reference(&mut self, name: &[u8], guid: Option<Guid>);
    fn guid(&mut self, guid: Guid);
    fn word(&mut self, word: &[u8]);
    fn bare_string(&mut self, text: &[u8]);
    fn number(&mut self, number: Number);
    #[inline]
    fn mark(&mut self, _punctuation: &str) {}
    fn end_line(&mut self) {}
    fn finish(self) -> Vec<u8>;

    /// A string field on a line of its own.
    fn string(&mut self, text: &[u8]) {
        self.bare_string(text);
        self.mark(";");
        self.end_line();
    }

    /// An array of floats within a line.
    fn float_list(&mut self, values: &[f32]) {
        self.list(values.iter().copied().map(Number::Float));
    }

    /// A field that is one number.
    fn field(&mut self, number: Number) {
        self.number(number);
        self.mark(";");
    }

    /// An integer field on a line of its own.
    fn count(&mut self, count: usize) {
        self.field(Number::Int(count as u32));
        self.end_line();
    }

    /// The fields of a vector or colour.
    fn fields(&mut self, values: &[f32]) {
        for &value in values {
            self.field(Number::Float(value));
        }
    }

    /// An array within a line.
    fn list(&mut self, numbers: impl IntoIterator<Item = Number>) {
        for (index, number) in numbers.into_iter().enumerate() {
            self.mark(if index > 0 { "," } else { "" });
            self.number(number);
        }
        self.mark(";");
    }

    /// An array with an item on each line. An empty one is nothing at all.
    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone + Send>,
        write: impl Fn(&mut Self, T) + Sync,
    ) {
        for item in items {
            write(self, item);
        }
    }

    fn ints(&mut self, values: &[u32]) {
        self.array(values, |sink, &value| sink.number(Number::Int(value)));
    }

    fn floats(&mut self, values: &[f32]) {
        self.array(values, |sink, &value| sink.number(Number::Float(value)));
    }

    fn matrix(&mut self, matrix: &[f32; 16]) {
        self.float_list(matrix);
        self.mark(";");
        self.end_line();
    }
}
