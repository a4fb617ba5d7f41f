//! A reference may stand for any child object: a matrix, a texture's name, an `Animation`. Few files use that, so the
//! first reading only notes names. If some are meant in this way, a second reading collects those objects, and a third
//! reads each of them again wherever it is referred to.

use std::collections::{HashMap, HashSet};

use super::{Kind, Parser, Reading};
use crate::asset::{FileCodePage, Guid, Item, Label, UnknownObject};
use crate::diagnostic::{Error, Location, Result, limits};
use crate::formats::x::read::tokens::{Token, Tokens, round_to_int};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Name(Box<[u8]>),
    Guid(Guid),
}

fn keys(label: &Label) -> impl Iterator<Item = Key> {
    let name = Some(label.name.written()).filter(|name| !name.is_empty());
    name.map(|name| Key::Name(name.into())).into_iter().chain(label.guid.map(Key::Guid))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pass {
    #[default]
    Noting,
    Collecting,
    Following,
}

#[derive(Default)]
pub(crate) struct Shared {
    pub(super) code_page: FileCodePage,
    pass: Pass,
    /// The named objects that are no frame, mesh or material, with their kinds.
    children: Vec<(Key, Option<Kind>)>,
    /// Each with the kind of object in which it stands.
    references: Vec<(Label, Kind)>,
    /// With the kind of object in which the reference stands.
    wanted: HashSet<(Key, Kind)>,
    /// Objects of unknown types. References to them stay references.
    unknown: HashSet<Key>,
    objects: HashMap<(Key, Kind), UnknownObject>,
    repeated_items: usize,
    /// How many objects are being read again, one inside another.
    nesting: usize,
}

pub(crate) fn following_references(mut parse: impl FnMut(&mut Shared) -> Reading) -> Reading {
    let mut shared = Shared::default();
    let first = parse(&mut shared);
    shared.choose(&first);
    if shared.wanted.is_empty() && shared.unknown.is_empty() {
        return first;
    }
    drop(first);
    shared.pass = Pass::Collecting;
    parse(&mut shared);
    shared.pass = Pass::Following;
    parse(&mut shared)
}

impl Shared {
    fn choose(&mut self, Reading { document, .. }: &Reading) {
        if self.children.is_empty() || self.references.is_empty() {
            return;
        }
        let frames = document.frames.iter().map(|written| &written.frame.label);
        let meshes = document.meshes.iter().map(|written| &written.mesh.label);
        let materials = document.materials.iter().map(|written| &written.material.label);
        let ordinary: HashSet<Key> = frames.chain(meshes).chain(materials).flat_map(keys).collect();
        let children: HashSet<(Key, Option<Kind>)> =
            self.children.drain(..).map(|(key, kind)| (key, kind.and_then(Kind::owner))).collect();
        for (label, inside) in self.references.drain(..) {
            // An `Animation` is often named after its frame, but an `AnimationSet` refers to no frame.
            let may_be_ordinary = matches!(inside, Kind::Frame | Kind::Mesh | Kind::MeshPart(_) | Kind::Animation);
            for key in keys(&label).filter(|key| !(may_be_ordinary && ordinary.contains(key))) {
                if children.contains(&(key.clone(), Some(inside))) {
                    self.wanted.insert((key, inside));
                } else if inside != Kind::Animation && children.contains(&(key.clone(), None)) {
                    self.unknown.insert(key);
                }
            }
        }
    }
}

impl<T: Tokens> Parser<'_, T> {
    /// Sees every object that opens. True if it has been read here, because it is one that others refer to.
    pub(super) fn set_aside(&mut self, word: &[u8], kind: Option<Kind>, label: &Label) -> Result<bool> {
        let owner = kind.and_then(Kind::owner);
        if self.shared.pass == Pass::Noting {
            if kind.is_none() || owner.is_some() {
                self.shared.children.extend(keys(label).map(|key| (key, kind)));
            }
            return Ok(false);
        }
        let Some(owner) = owner else { return Ok(false) };
        let wanted: Vec<_> =
            keys(label).map(|key| (key, owner)).filter(|key| self.shared.wanted.contains(key)).collect();
        let in_its_place = self.scopes.last().is_some_and(|scope| scope.kind == owner);
        if wanted.is_empty() || (self.shared.pass == Pass::Following && in_its_place) {
            return Ok(false);
        }
        let (Some(object), _) = self.capture(word, label.clone())? else {
            return Err(Error::limit(limits::UNKNOWN_TOKENS, "tokens in objects that are referred to").at(label.at));
        };
        for key in wanted {
            self.shared.objects.entry(key).or_insert_with(|| object.clone());
        }
        Ok(true)
    }

    /// Sees every reference. True if it stands for a child object, which has then been read.
    pub(super) fn follow_shared(&mut self, reference: &Label) -> Result<bool> {
        let Some(inside) = self.scopes.last().map(|scope| scope.kind) else { return Ok(false) };
        match self.shared.pass {
            Pass::Noting => self.shared.references.push((reference.clone(), inside)),
            Pass::Collecting => {}
            Pass::Following => {
                if let Some(object) = keys(reference).find_map(|key| self.shared.objects.get(&(key, inside))).cloned() {
                    return self.repeat(&object, reference).map(|()| true);
                }
                if keys(reference).any(|key| self.shared.unknown.contains(&key)) {
                    let label = reference.clone();
                    self.add_unknown(UnknownObject { kind: Default::default(), label, items: Default::default() });
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn repeat(&mut self, object: &UnknownObject, reference: &Label) -> Result<()> {
        self.shared.repeated_items += object.items.len() + 1;
        if self.shared.repeated_items > limits::UNKNOWN_TOKENS {
            return Err(Error::limit(limits::UNKNOWN_TOKENS, "tokens that references repeat").at(reference.at));
        }
        if self.shared.nesting == limits::REFERENCE_DEPTH {
            return Err(Error::limit(limits::REFERENCE_DEPTH, "references inside objects that are referred to")
                .at(reference.at));
        }
        self.shared.nesting += 1;
        let at = object.label.at.unwrap_or(Location::Offset(0));
        let Self { document, warnings, scopes, progress, shared, .. } = self;
        let tokens = &mut Replay { items: &object.items, closed: false, at };
        let mut parser = Parser { tokens, document, warnings, scopes, progress, shared };
        let word = object.kind.written();
        parser.open(word, Kind::named(word), Label { order: reference.order, ..object.label.clone() })?;
        parser.run()?;
        self.shared.nesting -= 1;
        Ok(())
    }
}

/// The tokens of a collected object, and then its closing brace.
struct Replay<'a> {
    items: &'a [Item],
    closed: bool,
    at: Location,
}

impl<'a> Replay<'a> {
    fn first(&mut self) -> Option<&'a Item> {
        while let [Item::Mark(_), rest @ ..] = self.items {
            self.items = rest;
        }
        self.items.first()
    }

    fn number(&mut self) -> Option<f64> {
        match self.exact_number()? {
            Item::Int(value) => Some(value as f64),
            Item::Float(value) => Some(value),
            _ => None,
        }
    }
}

impl Tokens for Replay<'_> {
    fn next(&mut self) -> Result<Token<'_>> {
        let token = token_of(self.first(), self.closed);
        self.closed = self.items.split_off_first().is_none();
        Ok(token)
    }

    fn peek(&mut self) -> Result<Token<'_>> {
        Ok(token_of(self.first(), self.closed))
    }

    fn punctuation(&mut self) -> Option<Item> {
        self.items.first().filter(|item| matches!(item, Item::Mark(_)))?;
        self.items.split_off_first().cloned()
    }

    fn exact_number(&mut self) -> Option<Item> {
        self.first().filter(|item| matches!(item, Item::Int(_) | Item::Float(_)))?;
        self.items.split_off_first().cloned()
    }

    fn location(&mut self) -> Location {
        self.at
    }

    /// As text would have at least.
    fn bytes_left(&self) -> usize {
        2 * self.items.len() + 2
    }

    fn int(&mut self) -> Option<u32> {
        self.number().map(round_to_int)
    }

    fn float(&mut self) -> Option<f32> {
        self.number().map(|value| value as f32)
    }

    fn skip_floats(&mut self) -> usize {
        0
    }

    fn list_goes_on(&self) -> bool {
        matches!(self.items.first(), Some(Item::Mark(b',')))
    }

    fn rounded(&self) -> usize {
        0
    }
}

fn token_of(item: Option<&Item>, closed: bool) -> Token<'_> {
    match item {
        None if closed => Token::End,
        None | Some(Item::Close) => Token::Close,
        Some(Item::Open) => Token::Open,
        Some(Item::Word(word)) => Token::Word(word.written()),
        Some(Item::String(text)) => Token::String(text.written()),
        Some(Item::Guid(guid)) => Token::Guid(*guid),
        Some(Item::Int(_) | Item::Float(_) | Item::Mark(_)) => Token::Numbers { spelling: &[], count: 1 },
    }
}
