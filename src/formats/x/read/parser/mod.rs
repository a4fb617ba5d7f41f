//! One parser for text and binary tokens. This file follows the braces; its siblings read each object's values.
//!
//! There is no recursion. An object belongs to the nearest open object that can own it, or else to the latest such
//! object in the file, so that a brace too many or too few costs a warning and no data.

mod animation;
mod kind;
mod material;
mod mesh;
mod values;

use super::tokens::{Token, Tokens};
use crate::asset::*;
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings, counted, limits, quoted};
use kind::{Kind, MeshPart};

/// The most bytes of names to keep for guessing the code page.
const TEXT_SAMPLE: usize = 65_536;

/// An open object, with the nearest open object of each kind that owns others.
#[derive(Clone, Copy)]
struct Scope {
    kind: Kind,
    at: Location,
    frame: Option<FrameIndex>,
    mesh: Option<MeshId>,
}

struct Parser<'t, T> {
    tokens: &'t mut T,
    document: Document,
    warnings: Warnings,
    scopes: Vec<Scope>,
    objects: usize,
    rate: Option<u32>,
}

pub(super) fn parse(tokens: &mut impl Tokens, encoding: Encoding) -> Result<(Document, Warnings)> {
    let document = Document {
        encoding,
        frames: Vec::new(),
        meshes: Vec::new(),
        materials: Vec::new(),
        sets: Vec::new(),
        first_rate: None,
        skipped: Default::default(),
        text_sample: Vec::new(),
    };
    let mut parser =
        Parser { tokens, document, warnings: Warnings::default(), scopes: Vec::new(), objects: 0, rate: None };
    parser.run()?;
    parser.document.text_sample.extend(parser.tokens.take_comments());
    Ok((parser.document, parser.warnings))
}

impl<T: Tokens> Parser<'_, T> {
    fn run(&mut self) -> Result<()> {
        loop {
            let at = self.tokens.location();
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
                Token::End => return self.end(),
            }
        }
    }

    fn end(&mut self) -> Result<()> {
        let Some(&Scope { kind, at, mesh, .. }) = self.scopes.last() else { return Ok(()) };
        let in_list = self.scopes.iter().any(|scope| scope.kind == Kind::MeshPart(MeshPart::MaterialList));
        let list = mesh.and_then(|mesh| self.document.meshes[mesh.index()].materials.as_ref());
        let animation = self.document.sets.last().and_then(|set| set.animations.last());
        let unfinished = match kind {
            Kind::Animation => animation.is_none_or(|animation| animation.keys.is_empty()),
            _ => in_list && list.is_some_and(|list| list.slots.len() < list.declared),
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

    fn surplus(&mut self, at: Location, count: usize) {
        let owner = self.scopes.last().map_or("the file", |scope| scope.kind.name());
        self.warnings.add(WarningCode::SurplusValues, at, count, || {
            format!("{owner} holds more values than it counts; ignored")
        });
    }

    /// Keeps a name or string.
    fn text(&mut self, text: &[u8], at: Location) -> Result<Text> {
        if text.len() > limits::NAME_BYTES {
            return Err(Error::limit(limits::NAME_BYTES, "bytes in a name or string").at(at));
        }
        if self.document.text_sample.len() < TEXT_SAMPLE && !text.is_ascii() {
            self.document.text_sample.extend(text.iter().chain(b"\n"));
        }
        Ok(text.into())
    }

    /// Reads the words and the GUID that come next, as the label of an object of type `owner` or of a reference.
    fn label(&mut self, at: Location, owner: Option<Option<Kind>>) -> Result<Label> {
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
        self.objects += 1;
        if self.objects > limits::OBJECTS {
            return Err(Error::limit(limits::OBJECTS, "objects").at(at));
        }
        Ok(Label { name: self.text(&name, at)?, guid, at, order: self.objects })
    }

    fn on_new_line(&mut self, since: Location) -> bool {
        matches!(since, Location::Line(_)) && self.tokens.location() != since
    }

    fn object(&mut self, word: &[u8], at: Location) -> Result<()> {
        let kind = Kind::named(word);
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
        let Some(kind) = kind else { return self.skip(word, at) };
        if self.scopes.len() == limits::DEPTH {
            return Err(Error::limit(limits::DEPTH, "objects inside one another").at(at));
        }
        let outer = self.scopes.last().copied();
        let (frame, mesh) = outer.map_or((None, None), |outer| (outer.frame, outer.mesh));
        self.scopes.push(Scope { kind, at, frame, mesh });
        let kept = self.values_of(kind, label, outer)?;
        if !kept {
            self.scopes.pop();
            self.skip(word, at)?;
        }
        Ok(())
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
                    self.document.frames[frame.index()].matrix = self.matrix()?;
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
            Kind::Texture => (inside == Some(Kind::Material), self.texture(at)?),
            Kind::Effect => (true, inside == Some(Kind::Material) && self.effect(at)?),
            Kind::EffectParameter(parameter) => {
                (true, inside == Some(Kind::Effect) && self.effect_parameter(parameter, at)?)
            }
            Kind::Rate => {
                self.rate(at)?;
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
            Kind::AnimationKey => (inside == Some(Kind::Animation), self.animation_key(at)?),
            Kind::AnimationOptions => (true, self.animation_options()?),
            Kind::Declaration | Kind::OtherGeometry | Kind::CompressedAnimation => (true, false),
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
            (scope.frame, scope.mesh) = (Some(FrameIndex::new(self.document.frames.len())), None);
        }
        self.document.frames.push(Frame { label, parent, matrix: IDENTITY, references: Vec::new() });
    }

    fn reference(&mut self, at: Location) -> Result<()> {
        let label = self.label(at, None)?;
        let whole = self.tokens.peek()? == Token::Close;
        self.skip_to_close("a reference")?;
        match self.scopes.last().copied() {
            _ if !whole => self.warnings.add(WarningCode::StrayText, at, 1, || "an object has no type; ignored".into()),
            Some(Scope { kind: Kind::Frame, frame: Some(frame), .. }) => {
                self.document.frames[frame.index()].references.push(label);
            }
            Some(Scope { kind: Kind::Animation, .. }) => self.aim_animation(label),
            Some(Scope { kind: Kind::Mesh | Kind::MeshPart(MeshPart::MaterialList), mesh: Some(mesh), .. }) => {
                self.add_slot(mesh, MaterialSlot::Reference(label), at);
            }
            _ => self.warnings.add(WarningCode::MissingReference, at, 1, || {
                "a reference stands where xplay follows none; ignored".into()
            }),
        }
        Ok(())
    }

    /// Passes over an open object with its children, naming what the model loses by that.
    fn skip(&mut self, word: &[u8], at: Location) -> Result<()> {
        let shown = quoted(&String::from_utf8_lossy(word));
        let held_mesh = self.skip_to_close(&shown)?;
        let kind = Kind::named(word);
        if kind == Some(Kind::Declaration) {
            return Ok(());
        }
        let geometry = held_mesh || kind == Some(Kind::OtherGeometry);
        self.warnings.add(WarningCode::UnsupportedGeometry, at, geometry.into(), || {
            format!("{shown} holds geometry that xplay cannot draw; left out")
        });
        self.warnings.add(
            WarningCode::UnsupportedAnimation,
            at,
            (kind == Some(Kind::CompressedAnimation)).into(),
            || format!("{shown} holds keys that xplay cannot play; left out"),
        );
        let word = self.text(word, at)?;
        self.document.skipped.insert(word);
        Ok(())
    }

    /// Returns whether a `Mesh` was passed.
    fn skip_to_close(&mut self, inside: &str) -> Result<bool> {
        let (mut depth, mut held_mesh, mut mesh_next) = (1_usize, false, false);
        while depth > 0 {
            match self.tokens.next()? {
                Token::Word(word) => mesh_next |= word.eq_ignore_ascii_case(b"Mesh"),
                Token::Open => (depth, held_mesh) = (depth + 1, held_mesh || mesh_next),
                Token::Close => (depth, mesh_next) = (depth - 1, false),
                Token::End => return Err(self.cut_off(inside)),
                _ => {}
            }
        }
        Ok(held_mesh)
    }
}
