//! What a game's code must be told of a written model: where its clips lie, their rate, and its list of textures.

use std::path::Path;

use super::{Engine, Exporter, Format};
use crate::asset::Asset;
use crate::asset::edit::Section;
use crate::diagnostic::{Error, Printable, Result, steers_terminal};
use crate::files::has_extension;
use crate::formats::package::Package;

/// The facts that go into a game's code or definitions, beside the model's file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ranges {
    /// The name of the model's file.
    pub model: String,
    /// Where the clips lie, if they are joined into one.
    pub sections: Vec<Section>,
    /// The rate at which the sections are played.
    pub ticks_per_second: Option<f64>,
    /// The image of each part, in the order in which an engine numbers them. `None` where a part has none.
    pub textures: Vec<Option<String>>,
    /// The engine calls tick 0 frame 1.
    counts_from_one: bool,
}

/// How [`Ranges`] are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RangesStyle {
    /// Lines of `NAME=FIRST..LAST`, which `--split-from` reads. Comments that start with `#` have the rest.
    Plain,
    /// A Lua file that returns a table, for Luanti.
    Lua,
    /// Lines for an FPS Creator entity's `.fpe` file.
    Fpe,
}

impl RangesStyle {
    /// By the extension.
    pub fn for_file(path: impl AsRef<Path>) -> Self {
        let is_meant = |style: &Self| has_extension(path.as_ref(), &[style.extension()]);
        [Self::Lua, Self::Fpe].into_iter().find(is_meant).unwrap_or(Self::Plain)
    }

    /// The one that can be pasted into that engine's games.
    pub fn for_engine(engine: Option<Engine>) -> Self {
        match engine {
            Some(Engine::Luanti) => Self::Lua,
            Some(Engine::DarkBasic) => Self::Fpe,
            _ => Self::Plain,
        }
    }

    /// Without its point.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Plain => "txt",
            Self::Lua => "lua",
            Self::Fpe => "fpe",
        }
    }
}

impl Ranges {
    /// Whether the game needs to be told nothing.
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.textures.is_empty()
    }

    /// Whole lines, ready to be pasted.
    pub fn text(&self, style: RangesStyle) -> String {
        let (lines, end) = match style {
            RangesStyle::Plain => (self.plain(), "\n"),
            RangesStyle::Lua => (self.lua(), "\n"),
            RangesStyle::Fpe => (self.fpe(), "\r\n"),
        };
        lines.into_iter().map(|line| line + end).collect()
    }

    /// The rate and the textures, as comments.
    pub(crate) fn notes(&self) -> Vec<String> {
        let rate = self.ticks_per_second.map(|rate| format!("# {rate} frames a second"));
        let textures = (!self.textures.is_empty()).then(|| format!("# textures: {}", self.lua_textures()));
        let first = self.counts_from_one.then(|| "# for ExtractAnimSeq, add 1 to both ends of a range".into());
        rate.into_iter().chain(first).chain(textures).collect()
    }

    fn plain(&self) -> Vec<String> {
        let sections = self.sections.iter().map(|section| Printable(&section.to_string()).to_string());
        sections.chain(self.notes()).collect()
    }

    fn lua_textures(&self) -> String {
        let names = self.textures.iter().map(|name| lua_string(name.as_deref().unwrap_or("blank.png")));
        names.collect::<Vec<_>>().join(", ")
    }

    fn lua(&self) -> Vec<String> {
        let mut lines = vec!["return {".into(), format!("\tmesh = {},", lua_string(&self.model))];
        lines.push(format!("\ttextures = {{{}}},", self.lua_textures()));
        lines.extend(self.ticks_per_second.map(|rate| format!("\tframes_per_second = {rate},")));
        lines.push("\tanimations = {".into());
        for Section { name, ticks } in &self.sections {
            lines.push(format!("\t\t[{}] = {{x = {}, y = {}}},", lua_string(name), ticks.start(), ticks.end()));
        }
        lines.extend(["\t},".into(), "}".into()]);
        lines
    }

    fn fpe(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.notes().iter().map(|note| note.replacen('#', ";", 1)).collect();
        lines.push(format!("animmax = {}", self.sections.len()));
        for (number, Section { name, ticks }) in self.sections.iter().enumerate() {
            lines.push(format!("; {}", Printable(name)));
            lines.push(format!("anim{number} = {},{}", ticks.start(), ticks.end()));
        }
        lines
    }
}

impl Exporter {
    /// For the model that has been written into `package`.
    pub(super) fn add_ranges(&self, asset: &Asset, package: &mut Package<'_>) -> Result<Ranges> {
        let mut sections = asset.timeline().to_vec();
        if self.ranges_file.is_some() && sections.is_empty() {
            if asset.clips.len() > 1 {
                return Err(Error::argument(
                    "the clips lie on no one timeline, so they have no ranges; add --join-clips",
                ));
            }
            sections.extend(asset.clips.iter().map(|clip| Section::new(&*clip.label.name, 0..=clip.ticks)));
        }
        // Only Luanti must be told its textures.
        let lists_textures = self.engine == Some(Engine::Luanti) || self.ranges_file.is_some();
        let ranges = Ranges {
            model: package.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            ticks_per_second: sections.first().map(|_| asset.clips[0].rate),
            counts_from_one: self.engine == Some(Engine::Blitz3d) && self.format == Format::B3d && !sections.is_empty(),
            sections,
            textures: if lists_textures { std::mem::take(&mut package.texture_slots) } else { Vec::new() },
        };
        if let Some(path) = &self.ranges_file {
            let text = ranges.text(RangesStyle::for_file(path)).into_bytes();
            if package.is_one_of_many() {
                package.add_companion(&path.file_name().unwrap_or_default().to_string_lossy(), text);
            } else {
                package.add_named(path, text);
            }
        } else if self.has_ranges_beside && !ranges.is_empty() {
            let style = RangesStyle::for_engine(self.engine);
            package.add_companion(&format!("ranges.{}", style.extension()), ranges.text(style).into_bytes());
        }
        Ok(ranges)
    }
}

/// Lua 5.1 has escapes only for bytes.
fn lua_string(text: &str) -> String {
    let spell = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if steers_terminal(letter) => letter.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}
