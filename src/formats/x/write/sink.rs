//! The two spellings of a .x body.

use std::io::Write;

use super::templates::{Member, Template};
use crate::formats::x::read::token;

#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(u32),
    Float(f32),
}

/// Takes the parts of a body in order. Only text has punctuation between numbers.
pub(super) trait Sink {
    fn template(&mut self, template: &Template);
    fn open(&mut self, kind: &str, name: &[u8]);
    fn close(&mut self);
    fn reference(&mut self, name: &[u8]);
    fn string(&mut self, text: &[u8]);
    fn number(&mut self, number: Number);
    fn mark(&mut self, _punctuation: &str) {}
    fn end_line(&mut self) {}
    fn finish(self) -> Vec<u8>;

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
        values.iter().for_each(|&value| self.field(Number::Float(value)));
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
    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let mut items = items.into_iter().peekable();
        while let Some(item) = items.next() {
            write(self, item);
            self.mark(if items.peek().is_some() { "," } else { ";" });
            self.end_line();
        }
    }

    fn ints(&mut self, values: &[u32]) {
        self.array(values, |sink, &value| sink.number(Number::Int(value)));
    }

    fn floats(&mut self, values: &[f32]) {
        self.array(values, |sink, &value| sink.number(Number::Float(value)));
    }

    fn matrix(&mut self, matrix: &[f32; 16]) {
        self.list(matrix.map(Number::Float));
        self.mark(";");
        self.end_line();
    }
}

#[derive(Default)]
pub(super) struct TextSink {
    out: Vec<u8>,
    depth: usize,
}

impl TextSink {
    fn put(&mut self, bytes: &[u8]) {
        match self.out.last() {
            None => self.out.push(b'\n'),
            Some(b'\n') => self.out.resize(self.out.len() + self.depth.min(16), b' '),
            Some(_) => {}
        }
        self.out.extend(bytes);
    }

    fn line(&mut self, parts: &[&[u8]]) {
        self.put(&parts.concat());
        self.end_line();
    }
}

impl Sink for TextSink {
    fn template(&mut self, template: &Template) {
        self.open("template", template.name.as_bytes());
        self.line(&[b"<", template.guid.as_bytes(), b">"]);
        for member in template.members {
            let line = match member {
                Member::One(kind, name) => format!("{kind} {name};"),
                Member::Array(kind, name, count) => format!("array {kind} {name}[{count}];"),
                Member::Anything => "[...]".into(),
            };
            self.line(&[line.as_bytes()]);
        }
        self.close();
    }

    fn open(&mut self, kind: &str, name: &[u8]) {
        self.line(&[kind.as_bytes(), if name.is_empty() { b"" } else { b" " }, name, b" {"]);
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line(&[b"}"]);
    }

    fn reference(&mut self, name: &[u8]) {
        self.line(&[b"{ ", name, b" }"]);
    }

    fn string(&mut self, text: &[u8]) {
        self.line(&[b"\"", text, b"\";"]);
    }

    /// A float has the fewest digits that read back exactly, no exponent, and always a point.
    fn number(&mut self, number: Number) {
        self.put(b"");
        // Writing to a Vec cannot fail.
        let _ = match number {
            Number::Int(value) => write!(self.out, "{value}"),
            Number::Float(value) if value.fract() == 0.0 => write!(self.out, "{value}.0"),
            Number::Float(value) => write!(self.out, "{value}"),
        };
    }

    fn mark(&mut self, punctuation: &str) {
        self.out.extend(punctuation.as_bytes());
    }

    fn end_line(&mut self) {
        self.out.push(b'\n');
    }

    fn finish(self) -> Vec<u8> {
        if self.out.is_empty() { b"\n".into() } else { self.out }
    }
}

#[derive(Default)]
pub(super) struct BinarySink {
    out: Vec<u8>,
    /// The token of the list that the latest number is in, and the offset of its count.
    list: Option<(u16, usize)>,
}

impl BinarySink {
    fn token(&mut self, token: u16) {
        if let Some((_, at)) = self.list.take() {
            let count = ((self.out.len() - at) / 4 - 1) as u32;
            self.out[at..at + 4].copy_from_slice(&count.to_le_bytes());
        }
        self.out.extend(token.to_le_bytes());
    }

    fn text(&mut self, token: u16, text: &[u8]) {
        self.token(token);
        self.out.extend((text.len() as u32).to_le_bytes());
        self.out.extend(text);
    }

    fn name(&mut self, name: impl AsRef<[u8]>) {
        self.text(token::NAME, name.as_ref());
    }

    fn member(&mut self, kind: &str, name: &str) {
        match kind {
            "WORD" => self.token(token::WORD),
            "DWORD" => self.token(token::DWORD),
            "FLOAT" => self.token(token::FLOAT),
            "STRING" => self.token(token::LPSTR),
            template => self.name(template),
        }
        self.name(name);
    }
}

impl Sink for BinarySink {
    fn template(&mut self, template: &Template) {
        self.token(token::TEMPLATE);
        self.open(template.name, b"");
        self.token(token::GUID);
        self.out.extend(template.guid_bytes());
        for member in template.members {
            let ending: &[u16] = match member {
                Member::One(kind, name) => {
                    self.member(kind, name);
                    &[token::SEMICOLON]
                }
                Member::Array(kind, name, count) => {
                    self.token(token::ARRAY);
                    self.member(kind, name);
                    self.token(token::OPEN_BRACKET);
                    self.name(count);
                    &[token::CLOSE_BRACKET, token::SEMICOLON]
                }
                Member::Anything => &[token::OPEN_BRACKET, token::DOT, token::DOT, token::DOT, token::CLOSE_BRACKET],
            };
            ending.iter().for_each(|&token| self.token(token));
        }
        self.close();
    }

    fn open(&mut self, kind: &str, name: &[u8]) {
        self.name(kind);
        if !name.is_empty() {
            self.name(name);
        }
        self.token(token::OPEN_BRACE);
    }

    fn close(&mut self) {
        self.token(token::CLOSE_BRACE);
    }

    fn reference(&mut self, name: &[u8]) {
        self.token(token::OPEN_BRACE);
        self.name(name);
        self.close();
    }

    fn string(&mut self, text: &[u8]) {
        self.text(token::STRING, text);
        self.token(token::SEMICOLON);
    }

    fn number(&mut self, number: Number) {
        let (kind, bytes) = match number {
            Number::Int(value) => (token::INTEGER_LIST, value.to_le_bytes()),
            Number::Float(value) => (token::FLOAT_LIST, value.to_le_bytes()),
        };
        if self.list.is_none_or(|(open, _)| open != kind) {
            self.token(kind);
            self.list = Some((kind, self.out.len()));
            self.out.extend([0; 4]);
        }
        self.out.extend(bytes);
    }

    fn finish(self) -> Vec<u8> {
        self.out
    }
}
