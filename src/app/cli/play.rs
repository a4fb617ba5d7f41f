//! `xplay` and `xplay PATH...`

use std::path::{Path, PathBuf};

use super::flags::{PictureArgs, SceneArgs};
use super::{Outcome, render, report};
use crate::app::movie::{Destination, Length};
use crate::app::playback::{PlaybackOptions, Subject};
use crate::app::viewer::Viewer;
use crate::app::window;
use crate::diagnostic::{Error, ErrorKind};
use crate::files::{expand_wildcards, list_tree, unused_png};

#[derive(clap::Args)]
pub(super) struct Args {
    /// .x files, or a folder of them [default: the demo]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Play this file by the demo's rules
    #[arg(long, value_name = "FILE", conflicts_with = "paths")]
    demo: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    let disk = crate::files::disk();
    let mut files = Vec::new();
    for path in &expand_wildcards(&args.paths) {
        match disk.is_folder(path).then(|| list_tree(&*disk, path, &["x"]).0) {
            Some(found) if found.is_empty() => {
                return Err(Error::new(ErrorKind::NotFound, "there is no .x file in this folder or below it")
                    .in_file(path)
                    .into());
            }
            Some(found) => files.extend(found),
            None => files.push(path.clone()),
        }
    }
    let options = args.scene.options(files.first().cloned().map_or(Subject::Demo(args.demo), Subject::Model))?;
    if std::env::args_os().len() == 1 && !window::has_display() {
        let path = unused_png(Path::new(""), "xplay-demo");
        render::to_file(&options, &args.scene.canvas, &Destination::Still(path.clone()), Length::default())?;
        let advice = "run xplay on a desktop to see it move, or write a movie with: xplay render -o demo.gif";
        report::message(format_args!(
            "There is no display, so the demo was drawn to {}; {advice}",
            report::shown(&path)
        ));
        return Ok(());
    }
    in_window(options, files, &args.scene.canvas)
}

/// The first playback is loaded before the window opens, so that one bad file is an ordinary error. Among several, it
/// is shown in the window like any other.
pub(super) fn in_window(options: PlaybackOptions, files: Vec<PathBuf>, canvas: &PictureArgs) -> Outcome {
    let first = options.open();
    match &first {
        Ok(playback) => {
            report::bindings(playback.model());
            report::warnings(&playback.warnings);
        }
        Err(error) if files.len() < 2 => return Err(error.clone().into()),
        Err(error) => report::message(format_args!("error: {error}")),
    }
    let viewer = Viewer::new(options, files, first);
    let picture = canvas.picture(viewer.default_picture());
    Ok(window::run(viewer, picture, canvas.size.is_some())?)
}
