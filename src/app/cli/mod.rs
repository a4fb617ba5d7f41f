//! Arguments, messages and exit codes. Each command has a file.

mod bake;
mod batch;
mod blender;
mod catalog;
mod check;
mod completions;
mod convert;
mod edits;
mod export_flags;
mod flags;
mod info;
mod missing;
#[cfg(windows)]
mod open_with;
mod play;
mod render;
mod report;
mod sprite;
mod values;
mod verdict;
mod wildcards;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Error, Printable, steers_terminal};
use crate::files::size_on_disk;

const HELP_WIDTH: usize = 110;

/// Plays, checks and converts animated DirectX .x models.
///
/// With no arguments it plays its demo in a window. With files or a folder it opens them in the viewer; press H
/// there for the keys.
#[derive(Parser)]
#[command(name = "xplay", version, args_conflicts_with_subcommands = true, max_term_width = HELP_WIDTH)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Parser)]
#[command(name = "xplay", defer = true, max_term_width = HELP_WIDTH)]
enum Command {
    #[command(skip)]
    Play(play::Args),
    /// Draw a model, or the demo, to a picture or a movie, without a window
    Render(render::Args),
    /// Show what a file holds, and where it stands at one moment
    Info(info::Args),
    /// List every fault and repair in files or folders
    Check(check::Args),
    /// Write a file or a tree as glTF, FBX, OBJ or .x, with any edits
    Convert(convert::Args),
    /// Write a page of thumbnails for files or folders
    Catalog(catalog::Args),
    /// Play a flip-book or a sprite sheet
    Sprite(sprite::Args),
    /// Render a model's clip into a sprite sheet
    Bake(bake::Args),
    /// Print a script that completes xplay's commands and flags in a shell
    Completions(completions::Args),
    /// What the Blender extension runs
    #[command(subcommand, hide = true)]
    Blender(blender::Command),
    /// Offer xplay under "Open with" for .x files, for this user
    #[cfg(windows)]
    OpenWith(open_with::Args),
}

impl Command {
    fn gains_by_large_heap(&self) -> bool {
        const SMALL_BYTES: u64 = 2 << 20;
        let is_small = |file: &Path| size_on_disk(file) <= SMALL_BYTES;
        match self {
            Self::Completions(_) | Self::Blender(_) => false,
            // One large model's output takes up the huge pages that were freed lately, and others come too slowly.
            Self::Convert(args) => args.batch.only_file().is_none(),
            Self::Check(args) => !args.batch.only_file().is_some_and(is_small),
            Self::Info(args) => !is_small(&args.file),
            _ => true,
        }
    }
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

/// The whole program. It is not part of the library's interface. `enlarge_heap` is called before a long job, while there
/// is one thread.
pub fn run(enlarge_heap: fn()) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let command = read_arguments();
    if command.as_ref().is_ok_and(Command::gains_by_large_heap) {
        enlarge_heap();
    }
    match command.and_then(perform) {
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

/// A number such as -1 or -1.5,2 is a value wherever one is due. Each command that has options applies this.
fn allow_minus(arg: clap::Arg) -> clap::Arg {
    let is_option = arg.get_long().is_some() && arg.get_action().takes_values();
    arg.allow_hyphen_values(is_option)
}

/// A command is read without the viewer's many flags, which take long to set up.
fn parse(arguments: &[OsString]) -> Result<Command, clap::Error> {
    if arguments.get(1).and_then(|word| word.to_str()).is_some_and(Command::has_subcommand) {
        return Command::try_parse_from(arguments);
    }
    Program::try_parse_from(arguments).map(|program| program.command.unwrap_or(Command::Play(program.play)))
}

/// clap prints arguments as they are, so one that would steer the terminal is spelled out and refused again.
fn read_arguments() -> Result<Command, Failure> {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let error = match parse(&arguments) {
        Ok(command) => return Ok(command),
        Err(error) => error,
    };
    if !arguments.iter().any(|argument| argument.to_string_lossy().contains(steers_terminal)) {
        error.exit();
    }
    let spelled_out: Vec<OsString> =
        arguments.iter().map(|argument| Printable(&argument.to_string_lossy()).to_string().into()).collect();
    match parse(&spelled_out) {
        Ok(_) => Err(Failure::Usage(error.kind().to_string())),
        Err(error) => error.exit(),
    }
}

fn perform(command: Command) -> Outcome {
    match command {
        Command::Play(args) => play::run(args),
        Command::Render(args) => render::run(args),
        Command::Info(args) => info::run(args),
        Command::Check(args) => check::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Catalog(args) => catalog::run(args),
        Command::Sprite(args) => sprite::run(args),
        Command::Bake(args) => bake::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Blender(command) => blender::run(command),
        #[cfg(windows)]
        Command::OpenWith(args) => open_with::run(args),
    }
}

/// Makes Ctrl-C remove half-written files. Without a handler they would only keep their temporary names.
fn clean_up_on_interrupt() {
    // An orderly exit would tear down the graphics driver while other threads are in it.
    #[cfg(not(target_family = "wasm"))]
    let _ = ctrlc::set_handler(|| crate::files::abandon_outputs(|| signal_hook::low_level::exit(130)));
}
