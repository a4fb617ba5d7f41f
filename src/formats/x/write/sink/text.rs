//! The text encoding.

use super::{Number, Sink, Spelling, Template};
use crate::asset::{Guid, Text};
use crate::formats::numerals;

/// Deeper objects are not indented further.
const MOST_INDENTS: usize = 16;
/// In bytes.
const USUAL_LINE: usize = 48;

pub(crate) struct TextSink {
    out: Vec<u8>,
    depth: usize,
}

impl TextSink {
    pub fn after(mut header: Vec<u8>) -> Self {
        header.push(b'\n');
        Self { out: header, depth: 0 }
    }

    #[inline]
    fn put(&mut self, parts: &[&[u8]]) {
        if self.out.last() == Some(&b'\n') {
            self.out.resize(self.out.len() + self.depth.min(MOST_INDENTS), b' ');
        }
        for part in parts {
            self.out.extend_from_slice(part);
        }
    }

    /// Each is followed by a comma.
    fn items<T>(&mut self, items: impl Iterator<Item = T>, write: impl Fn(&mut Self, T)) {
        for item in items {
            write(self, item);
            self.out.extend_from_slice(b",\n");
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

impl Sink for TextSink {
    const IS_BINARY: bool = false;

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
        self.line(&[kind, spaced(name), name, b" {"]);
        self.depth += 1;
    }

    fn close(&mut self) {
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

    /// A float has the fewest digits that read back exactly, no exponent, and always a point.
    #[inline]
    fn number(&mut self, number: Number) {
        self.put(&[]);
        let mut put = |digits: &str| self.out.extend_from_slice(digits.as_bytes());
        match number {
            Number::Int(value) => put(itoa::Buffer::new().format(value)),
            Number::Wide(value) => put(itoa::Buffer::new().format(value)),
            Number::Float(value) => numerals::float(value, put),
            Number::Double(value) if f64::from(value as f32) == value => numerals::float(value as f32, put),
            Number::Double(value) if value.fract() == 0.0 => put(&format!("{value}.0")),
            Number::Double(value) => put(&value.to_string()),
        }
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone + Send>,
        write: impl Fn(&mut Self, T) + Sync,
    ) {
        let items = items.into_iter();
        let start = self.out.len();
        if numerals::is_long(items.size_hint().0) {
            let depth = self.depth;
            let write_part = |part: std::iter::Take<_>| {
                let mut sink = Self::after(Vec::with_capacity(USUAL_LINE * part.size_hint().0));
                sink.depth = depth;
                sink.items(part, &write);
                sink.out
            };
            numerals::in_parts(items, write_part, |text| self.out.extend_from_slice(&text[1..]));
        } else {
            self.items(items, write);
        }
        if let [.., comma, _] = &mut self.out[start..] {
            *comma = b';';
        }
    }

    #[inline]
    fn mark(&mut self, punctuation: &str) {
        self.out.extend_from_slice(punctuation.as_bytes());
    }

    fn end_line(&mut self) {
        self.out.push(b'\n');
    }

    fn finish(self) -> Vec<u8> {
        self.out
    }
}
