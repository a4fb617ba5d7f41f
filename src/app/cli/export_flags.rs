//! The flags of `convert` that say how a model is written.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::edits::EditArgs;
use super::{Failure, values};
use crate::asset::edit::ClipRef;
use crate::export::{Engine, Exporter, Format, TextureFormat};

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    /// The format [default: by OUT's extension, where .x is txt; for a folder, glb]
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    pub to: Option<Format>,
    /// Write the model as this engine needs it
    #[arg(long = "for", value_name = "ENGINE", ignore_case = true)]
    pub engine: Option<Engine>,
    /// For .x and .b3d: put the textures in the output's folder, and correct their names
    #[arg(long)]
    copy_textures: bool,
    /// For .x and .b3d: write the copies of textures in this format
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    texture_format: Option<TextureFormat>,
    /// Also write the ranges of joined clips, their rate and the list of textures there: as Lua for .lua, as animN lines for .fpe
    #[arg(long, value_name = "FILE")]
    ranges: Option<PathBuf>,
    /// For .x and .b3d: write names in this code page [default: the one that they were read in]
    #[arg(long, value_name = "NAME", value_parser = values::code_page)]
    output_code_page: Option<String>,
    /// For an output without animation: pose the model this many seconds into the clip
    #[arg(long, value_name = "S", value_parser = values::finite)]
    time: Option<f64>,
    /// The clip to pose, by its name after the edits [default: by --clip]
    #[arg(long, value_name = "INDEX|NAME", value_parser = values::clip)]
    pose_clip: Option<ClipRef>,
}

impl ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()).aliases(self.other_words()).help(self.name()))
    }
}

impl ValueEnum for TextureFormat {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    let named = |word: String| Format::all().find(|format| word.eq_ignore_ascii_case(format.as_str()));
    PossibleValuesParser::new(Format::all().map(|format| format.as_str()))
        .try_map(move |word| named(word).ok_or("there is no such format"))
}

impl ExportArgs {
    pub fn exporter(&self, format: Format, edits: &EditArgs) -> Result<Exporter, Failure> {
        let usage = |advice: &str| Err(Failure::Usage(advice.into()));
        if let Some(refusal) = self.engine.and_then(|engine| engine.refusal_of(format)) {
            return usage(&refusal);
        }
        let names_its_textures = matches!(format, Format::X(_) | Format::B3d);
        if !names_its_textures && self.output_code_page.is_some() {
            return usage("--output-code-page is for .x and .b3d output");
        }
        if !names_its_textures && self.engine.is_none() && self.texture_format.is_some() {
            return usage("--texture-format is for .x and .b3d output, or with --for");
        }
        let mut exporter = Exporter::new(format).copy_textures(self.copy_textures);
        exporter.engine = self.engine;
        exporter.code_page = self.output_code_page.clone();
        exporter.texture_format = self.texture_format;
        exporter.ranges_file = self.ranges.clone();
        let clip = self.pose_clip.clone().or(edits.chosen_clip());
        if edits.flatten && clip.is_none() && self.time.is_some() {
            return usage("with --flatten, --time needs --clip to say which clip to pose");
        }
        if format == Format::Obj || edits.flatten || self.engine.is_some_and(|engine| !engine.plays_animation()) {
            let clip = clip.or(self.time.map(|_| ClipRef::Number(0)));
            exporter.pose = clip.map(|clip| (clip, self.time.unwrap_or(0.0)));
        } else if self.time.is_some() || self.pose_clip.is_some() {
            return usage("this output keeps its animation; leave out --time and --pose-clip, or add --flatten");
        }
        Ok(exporter)
    }
}
