//! One parser for text and binary tokens. This file follows the braces; its siblings read each object's values.
//!
//! There is no recursion. An object belongs to the nearest open object that can own it, or else to the latest such
//! object in the file, so that a brace too many or too few costs a warning and no data.

mod animation;
mod kind;
mod material;
mod mesh;
mod shared;
mod unknown_objects;
mod values;

use std::sync::atomic::{AtomicU32, Ordering};

use super::text::WideBlanks;
use super::tokens::{Token, Tokens};
use crate::asset::*;
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings, counted, limits, quoted};
use crate::formats::x::document::*;
use kind::{Kind, MeshPart};
pub(super) use shared::{Shared, following_references};

/// The most bytes of names to keep for guessing the code page.
const TEXT_SAMPLE: usize = 65_536;

/// An open object, with the nearest open object of each kind that owns others.
#[derive(Clone, Copy)]
struct Scope {
    kind: Kind,
    at: Option<Location>,
    order: Order,
    frame: Option<FrameIndex>,
    mesh: Option<MeshId>,
}

/// How far the reading of a file has come.
#[derive(Default)]
struct Progress {
    latest: Order,
    rate: Option<u32>,
    kept_items: usize,
    wide_blank: Option<(WideBlanks, Option<Location>)>,
}

impl Progress {
    fn note_wide_blank(&mut self, found: Option<WideBlanks>, at: Option<Location>) {
        self.wide_blank = self.wide_blank.or(found.map(|blanks| (blanks, at)));
    }
}

struct Parser<'t, T> {
    tokens: &'t mut T,
    document: &'t mut Document,
    warnings: &'t mut Warnings,
    scopes: &'t mut Vec<Scope>,
    progress: &'t mut Progress,
    shared: &'t mut Shared,
}

pub(super) struct Reading {
    pub document: Document,
    pub warnings: Warnings,
    /// Why the document ends before the file does.
    pub fault: Option<Error>,
    /// The first one where a type or a number belongs.
    pub wide_blank: Option<(WideBlanks, Option<Location>)>,
}

pub(super) fn parse(tokens: &mut impl Tokens, encoding: Encoding, shared: &mut Shared) -> Reading {
    static FILES: AtomicU32 = AtomicU32::new(1);
    let mut document = Document { encoding, code_page: shared.code_page.clone(), ..Document::default() };
    let mut warnings = Warnings::default();
    let latest = Order { file: FILES.fetch_add(1, Ordering::Relaxed), object: 0 };
    let progress = &mut Progress { latest, ..Progress::default() };
    let scopes = &mut Vec::new();
    let mut parser = Parser { tokens, document: &mut document, warnings: &mut warnings, scopes, progress, shared };
    let fault = parser.run().and_then(|()| parser.end()).err();
    document.text_sample.extend(tokens.take_comments());
    Reading { document, warnings, fault, wide_blank: progress.wide_blank }
}

impl<T: Tokens> Parser<'_, T> {
    fn run(&mut self) -> Result<()> {
        loop {
            let at = Some(self.tokens.location());
            match self.tokens.next()? {
                Token::Word(word) => {
                    let word = word.to_vec();
                    self.object(&word, at)?;
                }
                Token::Open => self.reference(at)?,
                Token::Close => {
                    if self.scopes.pop().is_none() {
                        self.warnings.add(WarningCode::ExtraBrace, at, 1, || "a } closes nothing; ignored".into());
                    }
                }
                Token::Numbers { count, .. } => self.surplus(at, count),
                Token::String(_) => self.surplus(at, 1),
                Token::Guid(_) => {}
                Token::End => return Ok(()),
            }
        }
    }

    fn end(&mut self) -> Result<()> {
        let Some(&Scope { kind, at, mesh, .. }) = self.scopes.last() else { return Ok(()) };
        let in_list = self.scopes.iter().any(|scope| scope.kind == Kind::MeshPart(MeshPart::MaterialList));
        let lacks_slots = |written: &WrittenMesh| {
            written.mesh.materials.as_ref().is_some_and(|list| list.slots.len() < written.declared_slots)
        };
        let animation = self.document.sets.last().and_then(|set| set.animations.last());
        let unfinished = match kind {
            Kind::Animation => animation.is_none_or(|written| written.details.lists.is_empty()),
            _ => in_list && mesh.is_some_and(|mesh| lacks_slots(&self.document.meshes[mesh.index()])),
        };
        if unfinished {
            return Err(self.cut_off(kind.name()));
        }
        let open = self.scopes.len();
        self.warnings.add(WarningCode::MissingBrace, at, open, || {
            let braces = counted(open, "closing brace", "closing braces");
            format!(
                "the file ends in this {} and lacks {braces}; it may be cut off, but what it holds is whole",
                kind.name()
            )
        });
        Ok(())
    }

    fn cut_off(&mut self, inside: &str) -> Error {
        Error::new(ErrorKind::CutOff, format!("the file is cut off inside {inside}")).at(self.tokens.location())
    }

    fn surplus(&mut self, at: Option<Location>, count: usize) {
        let owner = self.scopes.last().map_or("the file", |scope| scope.kind.name());
        self.warnings.add(WarningCode::SurplusValues, at, count, || {
            format!("{owner} holds more values than it counts; ignored")
        });
    }

    /// Keeps a name or string.
    fn text(&mut self, text: &[u8], at: Option<Location>) -> Result<Text> {
        if text.len() > limits::NAME_BYTES {
            return Err(Error::limit(limits::NAME_BYTES, "bytes in a name or string").at(at));
        }
        if self.document.text_sample.len() < TEXT_SAMPLE && !text.is_ascii() {
            self.document.text_sample.extend(text.iter().chain(b"\n"));
        }
        Ok(Text::from_file(text, &self.document.code_page))
    }

    /// Reads the words and the GUID that come next, as the label of an object of type `owner` or of a reference.
    fn label(&mut self, at: Option<Location>, owner: Option<Option<Kind>>) -> Result<Label> {
        let (mut name, mut guid) = (Vec::new(), None);
        loop {
            // A stray word must not swallow the object on the next line.
            let may_be_object = owner == Some(None) && self.on_new_line(at);
            let word = match self.tokens.peek()? {
                Token::Word(word) if may_be_object && Kind::named(word).is_some() => break,
                Token::Word(word) | Token::Numbers { spelling: word @ [_, ..], .. } | Token::String(word) => word,
                Token::Guid(value) => {
                    guid = Some(value);
                    &[]
                }
                _ => break,
            };
            if !name.is_empty() && !word.is_empty() {
                name.push(b' ');
            }
            name.extend(word);
            self.tokens.next()?;
            if name.len() > limits::NAME_BYTES {
                break;
            }
        }
        self.progress.latest.object += 1;
        if self.progress.latest.object as usize > limits::OBJECTS {
            return Err(Error::limit(limits::OBJECTS, "objects").at(at));
        }
        Ok(Label { name: self.text(&name, at)?, guid, at, order: self.progress.latest })
    }

    fn on_new_line(&mut self, since: Option<Location>) -> bool {
        matches!(since, Some(Location::Line(_))) && Some(self.tokens.location()) != since
    }

    fn object(&mut self, word: &[u8], at: Option<Location>) -> Result<()> {
        let kind = Kind::named(word);
        self.progress.note_wide_blank(WideBlanks::shown_by(word), at);
        let mut label = self.label(at, Some(kind))?;
        match self.tokens.peek()? {
            Token::Open => self.tokens.next()?,
            Token::End if kind.is_some() || !self.scopes.is_empty() => return Err(self.cut_off("an object's name")),
            _ => {
                self.warnings.add(WarningCode::StrayText, at, 1, || {
                    format!("{} starts no object; ignored", quoted(&String::from_utf8_lossy(word)))
                });
                return Ok(());
            }
        };
        if let Token::Guid(guid) = self.tokens.peek()? {
            self.tokens.next()?;
            label.guid = Some(guid);
        }
        if self.set_aside(word, kind, &label)? {
            return Ok(());
        }
        self.open(word, kind, label)
    }

    /// Begins an object whose opening brace has been read.
    fn open(&mut self, word: &[u8], kind: Option<Kind>, label: Label) -> Result<()> {
        let at = label.at;
        let outer = self.scopes.last().copied();
        let Some(kind) = kind.filter(|&kind| self.understands(kind, outer)) else { return self.keep(word, label) };
        if self.scopes.len() >= limits::DEPTH {
            return Err(Error::limit(limits::DEPTH, "objects inside one another").at(at));
        }
        let (frame, mesh) = outer.map_or((None, None), |outer| (outer.frame, outer.mesh));
        self.scopes.push(Scope { kind, at, order: label.order, frame, mesh });
        if !self.values_of(kind, label, outer)? {
            self.scopes.pop();
            self.skip_to_close(kind.name())?;
            self.document.unknown.dropped.insert(kind.name().into());
        }
        Ok(())
    }

    /// False for an object that is no fault where it stands, but means nothing to xplay there.
    fn understands(&self, kind: Kind, outer: Option<Scope>) -> bool {
        let inside = outer.map(|outer| outer.kind);
        match kind {
            Kind::Template | Kind::Header | Kind::OtherGeometry | Kind::CompressedAnimation => false,
            Kind::Effect | Kind::EffectParameter(_) => inside == kind.owner(),
            // Direct3D uses a material's first.
            Kind::Texture => {
                inside != kind.owner()
                    || self.document.materials.last().is_none_or(|own| own.details.texture_name.is_none())
            }
            _ => true,
        }
    }

    /// Reads an object's own values; its children follow in `run`. False if the object is to be skipped.
    fn values_of(&mut self, kind: Kind, label: Label, outer: Option<Scope>) -> Result<bool> {
        let at = label.at;
        let inside = outer.map(|outer| outer.kind);
        let (frame, mesh) = outer.map_or((None, None), |outer| (outer.frame, outer.mesh));
        let (in_place, kept) = match kind {
            Kind::Frame => {
                self.frame(label, frame, inside);
                (matches!(inside, None | Some(Kind::Frame | Kind::Animation)), true)
            }
            Kind::FrameMatrix => {
                if let Some(frame) = frame {
                    self.document.frames[frame.index()].frame.matrix = self.matrix()?;
                    self.document.frames[frame.index()].matrix_label = label;
                }
                (inside == Some(Kind::Frame), frame.is_some())
            }
            Kind::Mesh => {
                self.mesh(label, frame)?;
                (matches!(inside, None | Some(Kind::Frame)), true)
            }
            Kind::MeshPart(part) => (inside == Some(Kind::Mesh), self.mesh_part(part, label, mesh)?),
            Kind::Material => {
                self.material(label, mesh)?;
                (true, true)
            }
            Kind::Texture => (inside == Some(Kind::Material), self.texture(label)?),
            Kind::Effect => (true, self.effect(label)?),
            Kind::EffectParameter(parameter) => (true, self.effect_parameter(parameter, label)?),
            Kind::Rate => {
                self.rate(label)?;
                (true, true)
            }
            Kind::AnimationSet => {
                self.animation_set(label);
                (inside.is_none(), true)
            }
            Kind::Animation => {
                self.animation(label);
                (inside == Some(Kind::AnimationSet), true)
            }
            Kind::AnimationKey => (inside == Some(Kind::Animation), self.animation_key(label)?),
            Kind::AnimationOptions => (true, self.animation_options(label)?),
            Kind::Template | Kind::Header | Kind::OtherGeometry | Kind::CompressedAnimation => (true, false),
        };
        self.warnings.add(WarningCode::MisplacedObject, at, usize::from(!in_place), || {
            let place = inside.map_or("at the top level".into(), |outer| format!("inside {}", outer.name()));
            let action = if kept { "used as if it stood in its place" } else { "ignored" };
            format!("{} stands {place}; {action}", kind.name())
        });
        Ok(kept)
    }

    fn frame(&mut self, label: Label, parent: Option<FrameIndex>, inside: Option<Kind>) {
        if inside == Some(Kind::Animation) {
            self.aim_animation(label.clone());
        }
        if let Some(scope) = self.scopes.last_mut() {
            scope.frame = Some(FrameIndex::new(self.document.frames.len()));
            scope.mesh = None;
        }
        let frame = Frame::new(label, None, IDENTITY);
        self.document.frames.push(WrittenFrame {
            frame,
            matrix_label: Label::default(),
            parent,
            references: Vec::new(),
        });
    }

    fn reference(&mut self, at: Option<Location>) -> Result<()> {
        let label = self.label(at, None)?;
        let whole = self.tokens.peek()? == Token::Close;
        self.skip_to_close("a reference")?;
        if whole && self.follow_shared(&label)? {
            return Ok(());
        }
        match self.scopes.last().copied() {
            _ if !whole => self.warnings.add(WarningCode::StrayText, at, 1, || "an object has no type; ignored".into()),
            Some(Scope { kind: Kind::Frame, frame: Some(frame), .. }) => {
                self.document.frames[frame.index()].references.push(label);
            }
            Some(Scope { kind: Kind::Animation, .. }) => self.aim_animation(label),
            Some(Scope { kind: Kind::Mesh | Kind::MeshPart(MeshPart::MaterialList), mesh: Some(mesh), .. }) => {
                let slot = self.add_slot(mesh, None, at);
                self.document.meshes[mesh.index()].references.push((slot, label));
            }
            _ => self.warnings.add(WarningCode::MissingReference, at, 1, || {
                "a reference stands where xplay follows none; ignored".into()
            }),
        }
        Ok(())
    }

    fn skip_to_close(&mut self, inside: &str) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.tokens.next()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::End => return Err(self.cut_off(inside)),
                _ => {}
            }
        }
        Ok(())
    }
}
