//! Arguments, messages and exit codes. Each command has a file.

mod bake;
mod batch;
mod check;
mod convert;
mod flags;
mod info;
mod play;
mod render;
mod report;
mod sprite;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Error, Printable};

/// Plays, checks and converts animated DirectX .x models.
///
/// With no arguments it plays its demo in a window. With files or a folder it opens them in the viewer; press H
/// there for the keys.
#[derive(Parser)]
#[command(name = "xplay", version, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a model, or the demo, to a picture or a movie, without a window
    Render(render::Args),
    /// Show what a file holds, and where it stands at one moment
    Info(info::Args),
    /// List every fault and repair in files or folders
    Check(check::Args),
    /// Write a file or a tree as glTF or as clean .x
    Convert(convert::Args),
    /// Play a flip-book or a sprite sheet
    Sprite(sprite::Args),
    /// Render a model's clip into a sprite sheet
    Bake(bake::Args),
}

/// Why a command did not succeed.
enum Failure {
    /// Exit code 1, with a message.
    Error(Error),
    /// Exit code 1; the command has said why.
    Reported,
    /// Exit code 2.
    Usage(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Outcome = Result<(), Failure>;

/// The whole program. It is not part of the library's interface.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    // A number such as -1 or -1.5,2 is a value wherever one is due.
    let allow_minus = |arg: clap::Arg| {
        let is_option = arg.get_long().is_some() && arg.get_action().takes_values();
        arg.allow_hyphen_values(is_option)
    };
    let command = Program::command().mut_args(allow_minus).mut_subcommands(|command| command.mut_args(allow_minus));
    let program = <Program as clap::FromArgMatches>::from_arg_matches(&command.get_matches())
        .unwrap_or_else(|error| error.exit());
    let outcome = match program.command {
        None => play::run(program.play),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Sprite(args)) => sprite::run(args),
        Some(Command::Bake(args)) => bake::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Error(error)) => {
            report::message(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        Err(Failure::Usage(advice)) => {
            report::message(format_args!("error: {}\n\nFor more information, try '--help'.", Printable(&advice)));
            ExitCode::from(2)
        }
    }
}

/// Makes Ctrl-C remove half-written files. Without a handler they would only keep their temporary names.
fn clean_up_on_interrupt() {
    let _ = ctrlc::set_handler(|| crate::files::abandon_outputs(130));
}
