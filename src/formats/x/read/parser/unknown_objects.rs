//! Objects that are kept token by token.

use super::{Kind, Parser};
use crate::asset::{Item, Label, UnknownObject};
use crate::diagnostic::{Result, WarningCode, limits, quoted};
use crate::formats::x::read::tokens::{Token, Tokens};

impl<T: Tokens> Parser<'_, T> {
    /// Keeps an open object that means nothing to xplay, and says what the picture loses by that.
    pub(super) fn keep(&mut self, word: &[u8], label: Label) -> Result<()> {
        let at = label.at;
        let kind = Kind::named(word);
        let shown = || quoted(&String::from_utf8_lossy(word));
        let (object, held_mesh) = self.capture(word, label)?;
        let geometry = kind == Some(Kind::OtherGeometry) || (held_mesh && kind != Some(Kind::Template));
        self.warnings.add(WarningCode::UnsupportedGeometry, at, geometry.into(), || {
            format!("{} holds geometry that xplay cannot draw; only a .x output keeps it", shown())
        });
        self.warnings.add(
            WarningCode::UnsupportedAnimation,
            at,
            (kind == Some(Kind::CompressedAnimation)).into(),
            || format!("{} holds keys that xplay cannot play; only a .x output keeps them", shown()),
        );
        match object {
            Some(template) if kind == Some(Kind::Template) => self.document.unknown.templates.push(template),
            Some(object) => self.add_unknown(object),
            None => _ = self.document.unknown.dropped.insert(String::from_utf8_lossy(word).into()),
        }
        Ok(())
    }

    pub(super) fn add_unknown(&mut self, object: UnknownObject) {
        let unknown = &mut self.document.unknown;
        match self.scopes.last() {
            Some(owner) => unknown.inside.entry(owner.order).or_default().push(object),
            None => unknown.top_level.push(object),
        }
    }

    /// Reads an open object to its end. Returns it unless it is past a limit, and whether it holds a `Mesh`.
    pub(super) fn capture(&mut self, word: &[u8], label: Label) -> Result<(Option<UnknownObject>, bool)> {
        // Binary data has no punctuation, but for the end of a string.
        let keeps_marks = !self.document.encoding.is_binary() || Kind::named(word) == Some(Kind::Template);
        let mut items = Vec::new();
        let mut whole = true;
        let mut depth = 1_usize;
        let mut mesh_is_next = false;
        let mut held_mesh = false;
        loop {
            let item = match self.tokens.punctuation().or_else(|| self.tokens.exact_number()) {
                Some(item) => Some(item),
                None => self.other_item(word, &label)?,
            };
            match &item {
                Some(Item::Open) => {
                    depth += 1;
                    held_mesh |= mesh_is_next;
                }
                Some(Item::Close) if depth == 1 => break,
                Some(Item::Close) => {
                    depth -= 1;
                    mesh_is_next = false;
                }
                Some(Item::Word(word)) => mesh_is_next |= word.written().eq_ignore_ascii_case(b"Mesh"),
                Some(Item::Mark(_)) if !keeps_marks => continue,
                _ => {}
            }
            whole &= item.is_some() && self.progress.kept_items + items.len() < limits::UNKNOWN_TOKENS;
            items.extend(item.filter(|_| whole));
        }
        if !whole {
            return Ok((None, held_mesh));
        }
        self.progress.kept_items += items.len();
        let kind = self.text(word, label.at)?;
        Ok((Some(UnknownObject { kind, label, items: items.into() }), held_mesh))
    }

    /// The next token, which is no number and no punctuation. `None` for one that cannot be kept.
    fn other_item(&mut self, inside: &[u8], label: &Label) -> Result<Option<Item>> {
        let (text, is_string) = match self.tokens.next()? {
            Token::Open => return Ok(Some(Item::Open)),
            Token::Close => return Ok(Some(Item::Close)),
            Token::Guid(guid) => return Ok(Some(Item::Guid(guid))),
            Token::End => return Err(self.cut_off(&quoted(&String::from_utf8_lossy(inside)))),
            Token::String(text) => (text.to_vec(), true),
            Token::Word(word) | Token::Numbers { spelling: word, .. } => (word.to_vec(), false),
        };
        if is_string && text.len() > limits::NAME_BYTES {
            return Ok(Some(Item::String(crate::asset::Text::from_file(&text, &self.document.code_page))));
        }
        Ok(self.text(&text, label.at).ok().map(if is_string { Item::String } else { Item::Word }))
    }
}
