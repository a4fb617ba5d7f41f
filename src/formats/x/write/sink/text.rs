//! The text encoding.

use super::{Number, Numbers, Sink, Spelling, Template};
use crate::asset::{Guid, Text};
use crate::formats::numerals::{push_float, push_integer};
use crate::formats::text_queue::TextQueue;

/// Deeper objects are not indented further.
const MOST_INDENTS: usize = 16;

/// A line has its indent as soon as the one before it ends.
pub(crate) struct TextSink<'s, 'q, 'a> {
    out: &'s mut TextQueue<'q, 'a>,
    depth: usize,
}

impl<'s, 'q, 'a> TextSink<'s, 'q, 'a> {
    pub fn new(out: &'s mut TextQueue<'q, 'a>) -> Self {
        let mut sink = Self { out, depth: 0 };
        sink.end_line();
        sink
    }

    fn put(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.out.tail.extend_from_slice(part);
        }
    }

    fn line(&mut self, parts: &[&[u8]]) {
        self.put(parts);
        self.end_line();
    }
}

fn spaced(name: &[u8]) -> &'static [u8] {
    if name.is_empty() { b"" } else { b" " }
}

#[inline(always)]
fn break_line(text: &mut Vec<u8>, depth: usize) {
    let end = text.len() + 1 + depth.min(MOST_INDENTS);
    text.extend_from_slice(b"\n                " as &[u8; 1 + MOST_INDENTS]);
    text.truncate(end);
}

impl Numbers for Vec<u8> {
    /// A float has the fewest digits that read back exactly, no exponent, and always a point.
    #[inline(always)]
    fn number(&mut self, number: Number) {
        match number {
            Number::Int(value) => push_integer(self, value),
            Number::Float(value) => push_float(self, value),
            Number::Wide(value) => self.extend(value.to_string().bytes()),
            Number::Double(value) if f64::from(value as f32) == value => push_float(self, value as f32),
            Number::Double(value) if value.fract() == 0.0 => self.extend(format!("{value}.0").bytes()),
            Number::Double(value) => self.extend(value.to_string().bytes()),
        }
    }

    #[inline(always)]
    fn mark(&mut self, punctuation: u8) {
        self.push(punctuation);
    }
}

impl Numbers for TextSink<'_, '_, '_> {
    fn number(&mut self, number: Number) {
        self.out.tail.number(number);
    }

    fn mark(&mut self, punctuation: u8) {
        self.out.tail.mark(punctuation);
    }
}

impl<'a> Sink<'a> for TextSink<'_, '_, 'a> {
    const IS_BINARY: bool = false;
    type Line = Vec<u8>;

    fn template(&mut self, template: &Template, spell: &mut dyn FnMut(&Text) -> Spelling) {
        self.open(b"template", &spell(&template.label.name));
        if let Some(guid) = template.label.guid {
            self.guid(guid);
            self.end_line();
        }
        for member in &template.members {
            let name = spell(&member.name);
            self.put(&[
                if member.lengths.is_empty() { b"" } else { b"array " },
                &spell(&member.kind),
                spaced(&name),
                &name,
            ]);
            for length in &member.lengths {
                self.put(&[b"[", &spell(length), b"]"]);
            }
            self.line(&[b";"]);
        }
        if let Some(children) = &template.children {
            self.put(&[if children.is_empty() { b"[..." } else { b"[" }]);
            for (index, (kind, guid)) in children.iter().enumerate() {
                self.put(&[if index > 0 { b", " } else { b"" }, &spell(kind)]);
                if let Some(guid) = guid {
                    self.put(&[b" "]);
                    self.guid(*guid);
                }
            }
            self.line(&[b"]"]);
        }
        self.close();
    }

    fn open(&mut self, kind: &[u8], name: &[u8]) {
        self.depth += 1;
        self.line(&[kind, spaced(name), name, b" {"]);
    }

    fn close(&mut self) {
        self.out.tail.pop_if(|last| *last == b' ' && self.depth <= MOST_INDENTS);
        self.depth = self.depth.saturating_sub(1);
        self.line(&[b"}"]);
    }

    fn reference(&mut self, name: &[u8], guid: Option<Guid>) {
        self.put(&[b"{ ", name, spaced(name)]);
        if let Some(guid) = guid {
            self.guid(guid);
            self.put(&[b" "]);
        }
        self.line(&[b"}"]);
    }

    fn guid(&mut self, guid: Guid) {
        self.put(&[format!("<{guid}>").as_bytes()]);
    }

    fn word(&mut self, word: &[u8]) {
        self.put(&[word]);
    }

    fn bare_string(&mut self, text: &[u8]) {
        self.put(&[b"\"", text, b"\""]);
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone + Send + 'a>,
        write: impl Fn(&mut Vec<u8>, T) + Copy + Send + 'a,
    ) {
        let items = items.into_iter();
        if items.size_hint().0 == 0 {
            return;
        }
        let depth = self.depth;
        let between = move |text: &mut Vec<u8>| {
            text.push(b',');
            break_line(text, depth);
        };
        self.out.list(items, between, write);
        self.line(&[b";"]);
    }

    fn end_line(&mut self) {
        self.out.drain();
        break_line(&mut self.out.tail, self.depth);
    }
}
