//! The binary encoding.

use super::{Number, Numbers, Sink, Spelling, Template};
use crate::asset::{Guid, Text};
use crate::files::Spool;
use crate::formats::x::read::token;

pub(crate) struct BinarySink<'a> {
    out: &'a mut Spool,
    /// The token of the list that the latest number is in, and the offset of its count.
    list: Option<(u16, usize)>,
}

impl<'a> BinarySink<'a> {
    pub fn new(out: &'a mut Spool) -> Self {
        Self { out, list: None }
    }

    fn token(&mut self, token: u16) {
        if let Some((_, at)) = self.list.take() {
            let count = ((self.out.len() - at) / 4 - 1) as u32;
            self.out.patch(at, &count.to_le_bytes());
        }
        self.out.drain();
        self.out.tail.extend(token.to_le_bytes());
    }

    fn text(&mut self, token: u16, text: &[u8]) {
        self.token(token);
        self.out.tail.extend((text.len() as u32).to_le_bytes());
        self.out.tail.extend(text);
    }

    /// Goes on with the open list if it is of this kind.
    #[inline]
    fn enter_list(&mut self, kind: u16) {
        if self.list.is_none_or(|(open, _)| open != kind) {
            self.token(kind);
            self.list = Some((kind, self.out.len()));
            self.out.tail.extend([0; 4]);
        }
    }
}

impl Numbers for BinarySink<'_> {
    #[inline]
    fn number(&mut self, number: Number) {
        let (kind, bytes) = match number {
            Number::Int(value) => (token::INTEGER_LIST, value.to_le_bytes()),
            Number::Wide(value) => (token::INTEGER_LIST, (value as u32).to_le_bytes()),
            Number::Float(value) => (token::FLOAT_LIST, value.to_le_bytes()),
            Number::Double(value) => (token::FLOAT_LIST, (value as f32).to_le_bytes()),
        };
        self.enter_list(kind);
        self.out.tail.extend(bytes);
    }

    fn float_list(&mut self, values: &[f32]) {
        self.enter_list(token::FLOAT_LIST);
        self.out.tail.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    }
}

impl<'a> Sink<'a> for BinarySink<'a> {
    const IS_BINARY: bool = true;
    type Line = Self;

    fn template(&mut self, template: &Template, spell: &mut dyn FnMut(&Text) -> Spelling) {
        self.token(token::TEMPLATE);
        self.open(&spell(&template.label.name), b"");
        self.guid(template.label.guid.unwrap_or_default());
        for member in &template.members {
            if !member.lengths.is_empty() {
                self.token(token::ARRAY);
            }
            match token::TYPE_WORDS.iter().find(|word| member.kind.eq_ignore_ascii_case(word.0)) {
                Some(&(_, code)) => self.token(code),
                None => self.word(&spell(&member.kind)),
            }
            self.word(&spell(&member.name));
            for length in &member.lengths {
                self.token(token::OPEN_BRACKET);
                if let Ok(number) = length.parse::<u32>() {
                    self.token(token::INTEGER);
                    self.out.tail.extend(number.to_le_bytes());
                } else {
                    self.word(&spell(length));
                }
                self.token(token::CLOSE_BRACKET);
            }
            self.token(token::SEMICOLON);
        }
        if let Some(children) = &template.children {
            self.token(token::OPEN_BRACKET);
            for _ in 0..if children.is_empty() { 3 } else { 0 } {
                self.token(token::DOT);
            }
            for (kind, guid) in children {
                self.word(&spell(kind));
                if let Some(guid) = guid {
                    self.guid(*guid);
                }
            }
            self.token(token::CLOSE_BRACKET);
        }
        self.close();
    }

    fn open(&mut self, kind: &[u8], name: &[u8]) {
        self.word(kind);
        self.word(name);
        self.token(token::OPEN_BRACE);
    }

    fn close(&mut self) {
        self.token(token::CLOSE_BRACE);
    }

    fn reference(&mut self, name: &[u8], guid: Option<Guid>) {
        self.token(token::OPEN_BRACE);
        self.word(name);
        if let Some(guid) = guid {
            self.guid(guid);
        }
        self.close();
    }

    fn guid(&mut self, guid: Guid) {
        self.token(token::GUID);
        self.out.tail.extend(guid.swapped().0);
    }

    /// An empty one is nothing at all.
    fn word(&mut self, word: &[u8]) {
        if !word.is_empty() {
            self.text(token::NAME, word);
        }
    }

    /// The token that ends a string is part of it.
    fn bare_string(&mut self, text: &[u8]) {
        self.text(token::STRING, text);
        self.token(token::SEMICOLON);
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone + Send + 'a>,
        write: impl Fn(&mut Self, T) + Copy + Send + 'a,
    ) {
        for item in items {
            write(self, item);
            self.out.drain();
        }
    }
}
