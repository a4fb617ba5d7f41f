//! `xplay check`

use std::borrow::Cow;

use serde::Serialize;

use super::batch::{Batch, Tally};
use super::flags::SearchArgs;
use super::report::{self, JsonWarning};
use super::{Failure, Outcome};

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
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Line<'a> {
    path: Cow<'a, str>,
    error: Option<String>,
    warnings: Vec<JsonWarning<'a>>,
}

pub(super) fn run(args: Args) -> Outcome {
    let items = args.batch.items(&args.batch.paths());
    let outcomes =
        args.batch.run(&items, args.search.loader(), |_, path, loader| Ok(loader.load(path)?.warnings().to_vec()));
    let lines = items.iter().zip(&outcomes).map(|(item, outcome)| match outcome {
        _ if args.json => report::json_line(&Line {
            path: item.path.to_string_lossy(),
            error: outcome.as_ref().err().map(ToString::to_string),
            warnings: outcome.iter().flatten().map(JsonWarning::from).collect(),
        }),
        Ok(warnings) => report::warning_lines(warnings),
        Err(error) => format!("error: {error}\n"),
    });
    let (mut text, tally): (String, _) = (lines.collect(), Tally::of(&outcomes));
    let failed = tally.failed > 0 || (args.strict && tally.warned > 0);
    if !args.json {
        text += &format!("{tally}\n");
    }
    report::result(&text)?;
    if args.json && failed {
        report::message(tally);
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
