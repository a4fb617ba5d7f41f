//! The flags of `convert` that say how a model is written.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::edits::EditArgs;
use super::{Failure, values};
use crate::asset::edit::ClipRef;
use crate::export::{Engine, Exporter, Format};

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    /// The format [default: by OUT's extension, where .x is txt; for a folder, glb]
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    pub to: Option<Format>,
    /// Write .x as this engine needs it
    #[arg(long = "for", value_name = "ENGINE", ignore_case = true)]
    pub engine: Option<Engine>,
    /// For .x: put the textures in the output's folder, and correct their names
    #[arg(long)]
    copy_textures: bool,
    /// For .x: write names in this code page [default: the one that they were read in]
    #[arg(long, value_name = "NAME", value_parser = values::code_page)]
    output_code_page: Option<String>,
    /// For OBJ: pose the model this many seconds into the clip
    #[arg(long, value_name = "S", value_parser = values::finite)]
    time: Option<f64>,
    /// For OBJ: the clip to pose, by its name after the edits [default: by --clip]
    #[arg(long, value_name = "INDEX|NAME", value_parser = values::clip)]
    pose_clip: Option<ClipRef>,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let named = |word: String| Format::all().find(|format| word.eq_ignore_ascii_case(format.as_str()));
    PossibleValuesParser::new(Format::all().map(|format| format.as_str()))
        .try_map(move |word| named(word).ok_or("there is no such format"))
}

impl ExportArgs {
    pub fn exporter(&self, format: Format, edits: &EditArgs) -> Result<Exporter, Failure> {
        let usage = |advice: &str| Err(Failure::Usage(advice.into()));
        match (format, self.engine) {
            (Format::X(encoding), Some(engine)) if !engine.reads(encoding) => {
                return usage(&format!("{} does not read {}; write --to txt", engine.name(), encoding.as_str()));
            }
            (Format::X(_), _) => {}
            _ if self.engine.is_some() || self.output_code_page.is_some() => {
                return usage("--for and --output-code-page are for .x output");
            }
            _ => {}
        }
        let mut exporter = Exporter::new(format).copy_textures(self.copy_textures);
        exporter.engine = self.engine;
        exporter.code_page = self.output_code_page.clone();
        if format == Format::Obj {
            let clip = self.pose_clip.clone().or(edits.chosen_clip()).or(self.time.map(|_| ClipRef::Number(0)));
            exporter.pose = clip.map(|clip| (clip, self.time.unwrap_or(0.0)));
        } else if self.time.is_some() || self.pose_clip.is_some() {
            return usage("only OBJ holds a single pose; leave out --time and --pose-clip, or write OBJ");
        }
        Ok(exporter)
    }
}
