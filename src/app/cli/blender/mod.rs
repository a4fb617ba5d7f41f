//! The commands that the Blender extension runs. It only moves data in and out of Blender, and these do the rest.

mod exchange;
mod export;
mod import;
mod original;

use std::path::PathBuf;

use serde::Serialize;

use super::{Outcome, report};
use crate::asset::Encoding;
use crate::export::{Engine, Format};
use crate::load::Loader;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Print the engines and formats
    Abilities,
    /// Print each model among some files, with those that only hold clips for it
    Group { paths: Vec<PathBuf> },
    /// Describe a model in a folder
    Open(Box<import::Args>),
    /// Write the model that a folder describes
    Save(export::Args),
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Abilities => Ok(report::result(&report::json_line(&abilities()))?),
        Command::Group { paths } => Ok(report::result(&report::json_line(&groups(&paths)))?),
        Command::Open(args) => import::run(&args),
        Command::Save(args) => export::run(&args),
    }
}

#[derive(Serialize)]
struct Abilities {
    engines: Vec<Choice>,
    formats: Vec<Choice>,
    extensions: Vec<String>,
}

#[derive(Serialize)]
struct Choice {
    id: &'static str,
    name: String,
    description: String,
}

fn abilities() -> Abilities {
    let engine = |engine: &Engine| Choice {
        id: engine.as_str(),
        name: engine.name().into(),
        description: format!("Write what {} needs", engine.name()),
    };
    // Blender has its own importers and exporters for the rest.
    let formats =
        Format::all().filter(|format| !matches!(format, Format::Glb | Format::Gltf | Format::Fbx | Format::Obj));
    let mut extensions: Vec<String> = formats.clone().map(|format| format!(".{}", format.extension())).collect();
    extensions.dedup();
    Abilities { engines: Engine::ALL.iter().map(engine).collect(), formats: formats.map(format).collect(), extensions }
}

fn format(format: Format) -> Choice {
    let (name, description) = match format {
        Format::X(Encoding::Text) => ("Text", "Every engine reads it"),
        Format::X(Encoding::Binary) => ("Binary", "Smaller, and quicker to load"),
        Format::X(Encoding::CompressedText) => ("Compressed Text", "Only for Direct3D"),
        Format::X(Encoding::CompressedBinary) => ("Compressed Binary", "Only for Direct3D"),
        _ => ("", ""),
    };
    let name = format!("{name} .{}", format.extension()).trim().to_owned();
    Choice { id: format.as_str(), name, description: description.into() }
}

/// Files that hold only clips belong to the one model that is chosen with them.
fn groups(paths: &[PathBuf]) -> Vec<(&PathBuf, Vec<&PathBuf>)> {
    let loader = Loader::new();
    let (clips, models): (Vec<&PathBuf>, Vec<&PathBuf>) = paths.iter().partition(|path| loader.holds_only_clips(path));
    match models[..] {
        [model] => vec![(model, clips)],
        _ => paths.iter().map(|path| (path, Vec::new())).collect(),
    }
}
