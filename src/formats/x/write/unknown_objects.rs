//! Objects that only their game understands. Text does not say which numbers are floats, and binary data has no
//! punctuation, so between the two the object's template decides.

use super::Writer;
use super::sink::{Number, Sink};
use super::templates::{Member, Template, Templates};
use crate::asset::{Item, Label, Text, UnknownObject};

/// Templates inside one another, past which an object is written as it is spelled.
const DEEPEST: usize = 32;

impl<'a, S: Sink<'a>> Writer<'a, S> {
    pub(super) fn unknown(&mut self, object: &UnknownObject) {
        if object.kind.is_empty() {
            return self.reference(&object.label);
        }
        let mut rest = self.open_unknown(&object.kind, &object.label, &object.items);
        while let Some(first) = rest.first() {
            rest = match (first, head_length(rest)) {
                (Item::Word(kind), Some(length)) => {
                    let mut label = label_of(&rest[1..length]);
                    let mut body = &rest[length + 1..];
                    if let [Item::Guid(guid), after @ ..] = body {
                        label.guid = Some(*guid);
                        body = after;
                    }
                    self.open_unknown(kind, &label, body)
                }
                (Item::Open, _) => {
                    let end = rest.iter().skip(1).position(|item| matches!(item, Item::Open | Item::Close));
                    match end.map(|end| (&rest[1..=end], &rest[end + 1..])) {
                        Some((name, [Item::Close, after @ ..])) => {
                            self.reference(&label_of(name));
                            after
                        }
                        _ => self.open_unknown(&Text::default(), &Label::default(), &rest[1..]),
                    }
                }
                (Item::Close, _) => {
                    self.sink.close();
                    &rest[1..]
                }
                (Item::Mark(_), _) => &rest[1..],
                _ => self.values(None, rest),
            };
        }
        self.sink.close();
    }

    /// Returns what follows the object's own values.
    fn open_unknown<'i>(&mut self, kind: &Text, label: &Label, body: &'i [Item]) -> &'i [Item] {
        let spelled = self.speller.string(kind);
        let name = self.speller.name(&label.name);
        self.open_as(&spelled, &name, label.guid);
        self.values(Some(kind), body)
    }

    /// Writes the values that `items` start with, and returns what follows them.
    fn values<'i>(&mut self, kind: Option<&Text>, items: &'i [Item]) -> &'i [Item] {
        let ends = |place: &usize| {
            matches!(items[*place], Item::Open | Item::Close) || head_length(&items[*place..]).is_some()
        };
        let (own, rest) = items.split_at((0..items.len()).find(ends).unwrap_or(items.len()));
        let is_punctuated = own.iter().any(|item| matches!(item, Item::Mark(_)));
        let template = kind.and_then(|kind| self.templates.named(kind)).filter(|_| S::IS_BINARY || !is_punctuated);
        let typed = template.and_then(|template| Typing::apply(self.templates, template, own));
        let changes_form = if S::IS_BINARY { is_punctuated } else { !is_punctuated };
        let numbers = own.iter().filter(|item| matches!(item, Item::Int(_) | Item::Float(_)));
        if let (Some(kind), true) = (kind, changes_form && typed.is_none() && numbers.count() > 1) {
            self.untyped.insert(kind.to_string());
        }
        let is_punctuated = is_punctuated || typed.is_some();
        let own = typed.as_deref().unwrap_or(own);
        for (place, item) in own.iter().enumerate() {
            match item {
                Item::Int(value) => self.sink.number(Number::Wide(*value)),
                Item::Float(value) => self.sink.number(Number::Double(if value.is_finite() { *value } else { 0.0 })),
                Item::String(text) => self.sink.bare_string(&self.speller.string(text)),
                Item::Word(word) => self.sink.word(&self.speller.string(word)),
                Item::Guid(guid) => self.sink.guid(*guid),
                Item::Mark(mark) => self.sink.mark(if *mark == b',' { b',' } else { b';' }),
                Item::Open | Item::Close => {}
            }
            let next = own.get(place + 1);
            match item {
                Item::Mark(_) if matches!(next, Some(Item::Mark(_))) => {}
                Item::Mark(_) => self.sink.end_line(),
                _ if matches!(next, Some(Item::Mark(_))) => {}
                _ if is_punctuated => self.sink.end_line(),
                _ => {
                    self.sink.mark(b';');
                    self.sink.end_line();
                }
            }
        }
        rest
    }
}

/// Where the opening brace is, if `items` start with the type and the name of an object.
fn head_length(items: &[Item]) -> Option<usize> {
    let in_name = |item: &&Item| matches!(item, Item::Word(_) | Item::Int(_) | Item::Guid(_));
    let [Item::Word(_), rest @ ..] = items else { return None };
    let length = rest.iter().take(3).take_while(in_name).count();
    matches!(rest.get(length), Some(Item::Open)).then_some(length + 1)
}

fn label_of(items: &[Item]) -> Label {
    let mut label = Label::default();
    for item in items {
        let word: Text = match item {
            Item::Word(word) | Item::String(word) => word.clone(),
            Item::Int(number) => number.to_string().as_str().into(),
            Item::Guid(guid) => {
                label.guid = Some(*guid);
                continue;
            }
            _ => continue,
        };
        label.name = if label.name.is_empty() { word } else { format!("{} {}", &*label.name, &*word).as_str().into() };
    }
    label
}

/// Gives values the types and the punctuation of their template.
struct Typing<'a> {
    templates: &'a Templates,
    values: std::vec::IntoIter<&'a Item>,
    typed: Vec<Item>,
    /// Templates that hold nothing could otherwise be nested to take any time.
    steps_left: usize,
}

impl<'a> Typing<'a> {
    /// `None` unless the values fit the template exactly.
    fn apply(templates: &'a Templates, template: &Template, items: &'a [Item]) -> Option<Vec<Item>> {
        let values: Vec<&Item> = items.iter().filter(|item| !matches!(item, Item::Mark(_))).collect();
        let steps_left = DEEPEST * (values.len() + 1);
        let mut typing = Self { templates, values: values.into_iter(), typed: Vec::new(), steps_left };
        typing.fields(template, 0)?;
        typing.values.next().is_none().then_some(typing.typed)
    }

    fn fields(&mut self, template: &Template, depth: usize) -> Option<()> {
        let mut counts = std::collections::HashMap::new();
        for Member { kind, name, lengths } in &template.members {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let length = |length: &Text| length.parse().ok().or_else(|| counts.get(&**length).copied());
            let count = lengths.iter().try_fold(1_usize, |count, own| count.checked_mul(length(own)?))?;
            for index in 0..count {
                self.typed.extend((index > 0).then_some(Item::Mark(b',')));
                self.value(kind, depth)?;
            }
            if let (true, Some(&Item::Int(value))) = (lengths.is_empty(), self.typed.last()) {
                counts.insert(&**name, usize::try_from(value).unwrap_or(usize::MAX));
            }
            self.typed.extend((count > 0).then_some(Item::Mark(b';')));
        }
        Some(())
    }

    fn value(&mut self, kind: &str, depth: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let is = |kinds: &[&str]| kinds.iter().any(|known| kind.eq_ignore_ascii_case(known));
        let signed = is(&["SWORD", "SDWORD", "CHAR"]);
        let typed = if is(&["FLOAT", "DOUBLE"]) {
            match self.values.next()? {
                Item::Int(value) => Item::Float(*value as f64),
                float @ Item::Float(_) => float.clone(),
                _ => return None,
            }
        } else if signed || is(&["WORD", "DWORD", "UCHAR", "BYTE", "ULONGLONG"]) {
            match *self.values.next()? {
                Item::Int(value) => Item::Int(if signed { (value as i32).into() } else { value }),
                Item::Float(value) if value.fract() == 0.0 => Item::Int(value as i64),
                _ => return None,
            }
        } else if is(&["STRING", "LPSTR", "CSTRING", "UNICODE"]) {
            self.values.next().filter(|item| matches!(item, Item::String(_)))?.clone()
        } else {
            return self.fields(self.templates.named(kind).filter(|_| depth < DEEPEST)?, depth + 1);
        };
        self.typed.push(typed);
        Some(())
    }
}
