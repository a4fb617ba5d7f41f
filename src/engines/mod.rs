//! What each engine needs. An engine is a list of shared rules, and a rule both finds its fault and mends it.

mod blitz3d;
mod bve;
mod d3dx;
mod darkbasic;
mod limits;
mod luanti;
mod mmd;
mod panda3d;
mod rule;
mod rules;
mod size;
mod zomboid;

use std::ffi::{OsStr, OsString};

pub(crate) use rule::{Draft, File};
use rule::{Limit, Rule, Rules};

use crate::asset::{Asset, Encoding, SourceFormat};
use crate::diagnostic::{Result, WarningCode, Warnings};
use crate::formats::table::Format;
use crate::formats::texture_copies::plain_file_name;

const TEXT: Format = Format::X(Encoding::Text);
const BINARY: Format = Format::X(Encoding::Binary);
const EVERY_X: &[Format] = &[TEXT, BINARY, Format::X(Encoding::CompressedText), Format::X(Encoding::CompressedBinary)];

/// A program that reads models. `docs/engines.md` says what each one needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Direct3D 9's D3DX library
    D3dx,
    /// Luanti and Irrlicht
    Luanti,
    /// DarkBASIC and FPS Creator
    DarkBasic,
    /// BVE Trainsim and OpenBVE
    Bve,
    /// MikuMikuDance
    Mmd,
    /// Panda3D
    Panda3d,
    /// Project Zomboid
    Zomboid,
    /// Blitz3D
    Blitz3d,
}

/// All that is known of an engine.
struct Profile {
    /// After `--for`. The first is the usual one.
    words: &'static [&'static str],
    name: &'static str,
    /// What is written for it. The first is the usual one.
    formats: &'static [Format],
    plays_animation: bool,
    /// For each kind of file, in the order in which they mend.
    rules: &'static [(SourceFormat, &'static [Rules])],
    limits: &'static [Limit],
    /// How tall its people are.
    person: Option<size::Person>,
    /// A model's own file name must be plain too.
    has_plain_file_names: bool,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] =
        &[Self::D3dx, Self::Luanti, Self::DarkBasic, Self::Bve, Self::Mmd, Self::Panda3d, Self::Zomboid, Self::Blitz3d];

    fn profile(self) -> &'static Profile {
        match self {
            Self::D3dx => &d3dx::PROFILE,
            Self::Luanti => &luanti::PROFILE,
            Self::DarkBasic => &darkbasic::PROFILE,
            Self::Bve => &bve::PROFILE,
            Self::Mmd => &mmd::PROFILE,
            Self::Panda3d => &panda3d::PROFILE,
            Self::Blitz3d => &blitz3d::PROFILE,
            Self::Zomboid => &zomboid::PROFILE,
        }
    }

    /// The word after `--for`.
    pub fn as_str(self) -> &'static str {
        self.profile().words[0]
    }

    pub(crate) fn other_words(self) -> &'static [&'static str] {
        &self.profile().words[1..]
    }

    /// The program's name.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// The formats that can be written for it. The first is the usual one.
    pub fn formats(self) -> &'static [Format] {
        self.profile().formats
    }

    /// Whether it reads .x files in this form. All of them read text.
    pub fn reads(self, encoding: Encoding) -> bool {
        self.formats().contains(&Format::X(encoding))
    }

    pub(crate) fn plays_animation(self) -> bool {
        self.profile().plays_animation
    }

    /// Why this format cannot be written for it.
    pub(crate) fn refusal_of(self, format: Format) -> Option<String> {
        let formats: Vec<&str> = self.formats().iter().map(|format| format.as_str()).collect();
        let (name, word, formats) = (self.name(), format.as_str(), formats.join(", "));
        (!self.formats().contains(&format)).then(|| format!("{name} does not read {word}; write --to {formats}"))
    }

    /// What a model's file should be called, where xplay chooses the name.
    pub(crate) fn file_name(self, name: &OsStr) -> OsString {
        if self.profile().has_plain_file_names { plain_file_name(&name.to_string_lossy()).into() } else { name.into() }
    }

    fn rules(self, kind: SourceFormat) -> Option<impl Iterator<Item = &'static dyn Rule>> {
        let (_, groups) = self.profile().rules.iter().find(|rules| rules.0 == kind)?;
        Some(groups.iter().flat_map(|group| group.iter().copied()))
    }

    /// Changes a model, and the options that it will be written with, until it obeys every rule.
    pub(crate) fn mend(self, draft: &mut Draft<'_>) -> Result<()> {
        self.rules(draft.options.format.kind()).into_iter().flatten().try_for_each(|rule| rule.mend(draft))
    }

    /// Says what [`Self::mend`] would have to mend in `file`, which `asset` was read from, and what it could not.
    pub(crate) fn find_faults(self, asset: &Asset, file: &File<'_>, warnings: &mut Warnings) {
        let faults = match self.rules(file.format) {
            Some(rules) => {
                let is_unread = file.format == SourceFormat::X && !self.reads(file.encoding);
                let encoding = is_unread.then(|| format!("does not read the encoding {}", file.encoding.as_str()));
                encoding.into_iter().chain(rules.flat_map(|rule| rule.faults(asset, file))).collect()
            }
            None => {
                vec![format!("needs a .{} file, and this is {}", self.formats()[0].extension(), file.format.as_str())]
            }
        };
        for fault in faults {
            let message = format!("{} {fault}; convert --for {} fixes that", self.name(), self.as_str());
            warnings.add_apart(WarningCode::NotForEngine, None, 1, message);
        }
        self.find_broken_limits(asset, file, warnings);
    }

    /// Says what only the user can mend, of a file that was read or is about to be written.
    pub(crate) fn find_broken_limits(self, asset: &Asset, file: &File<'_>, warnings: &mut Warnings) {
        for fault in self.profile().limits.iter().flat_map(|limit| limit(asset, file)) {
            warnings.add_apart(WarningCode::NotForEngine, None, 1, format!("{} {fault}", self.name()));
        }
    }
}
