//! `xplay completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Outcome, Program, report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Program::command(), "xplay", &mut script);
    Ok(report::result(&String::from_utf8_lossy(&script))?)
}
