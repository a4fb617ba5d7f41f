//! `xplay check`

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::batch::{Batch, Item, Tally};
use super::flags::LoadArgs;
use super::missing::{self, MissingTexture};
use super::report::{self, JsonWarning};
use super::{Failure, Outcome};
use crate::diagnostic::{Result, Warning};
use crate::export::Engine;
use crate::images::Purpose;
use crate::load::Loader;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also say what this engine would refuse, as warnings
    #[arg(long = "for", value_name = "ENGINE", ignore_case = true)]
    engine: Option<Engine>,
    #[command(flatten)]
    loading: LoadArgs,
}

/// Of a file that loads.
struct Findings {
    warnings: Vec<Warning>,
    missing: Vec<MissingTexture>,
    /// How the clips of other files were bound.
    bindings: Vec<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    path: Cow<'a, str>,
    error: Option<String>,
    warnings: Vec<JsonWarning<'a>>,
    missing_textures: Vec<&'a str>,
}

pub(super) fn run(args: Args) -> Outcome {
    let items = args.batch.items(&args.batch.paths());
    let mut loader = args.loading.loader()?;
    loader.textures.purpose = Purpose::Checking;
    loader.textures = loader.textures.shared_by_batch(items.len());
    let outcomes = args.batch.run(&items, loader.clone(), |_, path, loader| examine(path, loader, args.engine));

    let tally = Tally::counting(outcomes.iter().map(|outcome| Some(outcome.as_ref().ok()?.warnings.as_slice())));
    let failed = tally.failed > 0 || (args.strict && tally.warned > 0);
    let checked = || items.iter().zip(&outcomes);
    if args.json {
        report::result(&checked().map(json_line).collect::<String>())?;
        if failed {
            report::message(tally);
        }
    } else {
        let mut text: String = checked().map(text_lines).collect();
        if items.len() > 1 {
            let loaded = checked().filter_map(|(item, outcome)| Some((item.path.as_path(), outcome.as_ref().ok()?)));
            text += &missing::list(loaded.map(|(path, findings)| (path, findings.missing.as_slice())), &loader);
        }
        report::result(&format!("{text}{tally}\n"))?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn examine(path: &Path, loader: &Loader, engine: Option<Engine>) -> Result<Findings> {
    let asset = loader.load_asset(path)?;
    let faults = engine.map(|engine| engine.faults(&asset)).unwrap_or_default();
    Ok(Findings {
        warnings: [asset.warnings(), &faults].concat(),
        missing: missing::of(&asset),
        bindings: asset.origin.added_clips.iter().map(|added| added.summary()).collect(),
    })
}

fn json_line((item, outcome): (&Item, &Result<Findings>)) -> String {
    report::json_line(&Line {
        path: item.path.to_string_lossy(),
        error: outcome.as_ref().err().map(ToString::to_string),
        warnings: outcome.iter().flat_map(|findings| &findings.warnings).map(JsonWarning::from).collect(),
        missing_textures: outcome.iter().flat_map(|findings| &findings.missing).map(|missing| &*missing.name).collect(),
    })
}

fn text_lines((item, outcome): (&Item, &Result<Findings>)) -> String {
    let model = report::shown(&item.path);
    match outcome {
        Ok(findings) => {
            let bindings: String = findings.bindings.iter().map(|binding| format!("{model}: {binding}\n")).collect();
            bindings + &report::warning_lines(&findings.warnings)
        }
        Err(error) if error.path().is_some_and(|path| item.path.starts_with(path)) => format!("error: {error}\n"),
        Err(error) => format!("error: {model}: {error}\n"),
    }
}
