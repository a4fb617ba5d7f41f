//! `xplay check`

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::batch::{Batch, Item, Tally};
use super::flags::LoadArgs;
use super::missing::{self, MissingTexture};
use super::report::{self, Findings, JsonWarning, Told, Verbosity};
use super::{Failure, Outcome, verdict};
use crate::diagnostic::Result;
use crate::export::Engine;
use crate::images::Purpose;
use crate::load::Loader;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    #[command(flatten)]
    pub batch: Batch,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    verbosity: Verbosity,
    /// Fail on any warning too, even one that is handled
    #[arg(long)]
    strict: bool,
    /// Also say what this engine would refuse, as warnings
    #[arg(long = "for", value_name = "ENGINE", ignore_case = true)]
    engine: Option<Engine>,
    #[command(flatten)]
    loading: LoadArgs,
}

/// Of a file that loads.
struct Examined {
    findings: Findings,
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
    near_matches: BTreeMap<&'a str, Vec<Cow<'a, str>>>,
    guessable_texture: Option<Cow<'a, str>>,
}

pub(super) fn run(args: Args) -> Outcome {
    args.batch.start_threads();
    let items = args.batch.items(&args.batch.paths());
    let mut loader = args.loading.loader()?;
    loader.textures.purpose = Purpose::Checking;
    let outcomes = args.batch.run(&items, loader, |_, path, loader| examine(path, loader, args.engine));

    let warnings = outcomes.iter().map(|outcome| Some(outcome.as_ref().ok()?.findings.warnings.as_slice()));
    let tally = Tally::counting(warnings.clone());
    let failed = tally.failed > 0 || (args.strict && warnings.flatten().any(|own| !own.is_empty()));
    if args.json {
        report::result(&items.iter().zip(&outcomes).map(json_line).collect::<String>())?;
        if failed {
            report::message(tally);
        }
    } else {
        report::result(&format!("{}{tally}\n", text(&items, &outcomes, args.verbosity)))?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn examine(path: &Path, loader: &Loader, engine: Option<Engine>) -> Result<Examined> {
    let mut asset = loader.load_asset(path)?;
    let lacking = asset.textures.iter().filter(|texture| texture.file.is_none() && !texture.optional);
    let names: Vec<&str> = lacking.map(|texture| texture.name()).collect();
    let offers = loader.near_matches_of(&asset.origin, &names);
    let missing =
        names.iter().zip(offers).map(|(&name, near_matches)| MissingTexture { name: name.into(), near_matches });
    let missing = missing.collect();
    let mut faults = Vec::new();
    if let Some(engine) = engine {
        asset.forget_game_looks();
        faults = engine.faults(&asset);
    }
    let bindings = asset.origin.added_clips.iter().map(|added| added.summary()).collect();
    Ok(Examined { findings: Findings::of(&asset, &faults), missing, bindings })
}

fn json_line((item, outcome): (&Item, &Result<Examined>)) -> String {
    let examined = outcome.as_ref().ok();
    let missing = || examined.into_iter().flat_map(|examined| &examined.missing);
    let findings = examined.map(|examined| &examined.findings);
    report::json_line(&Line {
        path: item.path.to_string_lossy(),
        error: outcome.as_ref().err().map(ToString::to_string),
        warnings: findings.into_iter().flat_map(|findings| &findings.warnings).map(JsonWarning::from).collect(),
        missing_textures: missing().map(|missing| &*missing.name).collect(),
        near_matches: missing()
            .filter(|missing| !missing.near_matches.is_empty())
            .map(|missing| (&*missing.name, missing.near_matches.iter().map(|path| path.to_string_lossy()).collect()))
            .collect(),
        guessable_texture: findings.and_then(|findings| findings.namesake.as_deref()).map(Path::to_string_lossy),
    })
}

fn text(items: &[Item], outcomes: &[Result<Examined>], verbosity: Verbosity) -> String {
    let checked = || items.iter().map(|item| item.path.as_path()).zip(outcomes);
    let loaded = || checked().filter_map(|(path, outcome)| Some((path, outcome.as_ref().ok()?)));
    let models: Vec<Told> =
        checked().map(|(path, outcome)| (path, outcome.as_ref().map(|own| &own.findings))).collect();
    let wanted = missing::by_texture(loaded().map(|(path, examined)| (path, examined.missing.as_slice())));

    let mut text = String::new();
    for (path, examined) in loaded() {
        text.extend(examined.bindings.iter().map(|binding| format!("{}: {binding}\n", report::shown(path))));
    }
    text += &verbosity.lines(models.iter().copied());
    let is_tree = models.len() > 1;
    if is_tree || wanted.len() > 1 || wanted.iter().any(|own| !own.near_matches.is_empty()) {
        text += &missing::list(&wanted, verbosity);
    }
    if is_tree {
        text += &verdict::first_step(&models, &wanted);
    }
    text
}
