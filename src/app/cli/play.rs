//! `xplay` and `xplay PATH...`

use std::path::{Path, PathBuf};

use super::flags::{PictureArgs, SceneArgs};
use super::wildcards::expand_wildcards;
use super::{Outcome, render, report};
use crate::app::movie::{Destination, Length};
use crate::app::playback::{KeptAssets, PlaybackOptions, Subject};
use crate::app::viewer::{Listing, Viewer};
use crate::app::window;
use crate::diagnostic::ErrorKind;
use crate::files::unused;
use crate::load::Loader;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    /// Models, or folders or zips of them [default: the demo]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Play this file by the demo's rules
    #[arg(long, value_name = "FILE", conflicts_with = "paths")]
    demo: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    let given = expand_wildcards(&args.paths);
    let mut options = args.scene.options(given.first().cloned().map_or(Subject::Demo(args.demo), Subject::Model))?;
    if std::env::args_os().len() == 1 && !window::has_display() {
        let path = unused(Path::new("xplay-demo"), |stem| stem.with_extension("png"));
        render::to_file(&options, &args.scene.canvas, &Destination::Still(path.clone()), Length::default())?;
        let advice = "run xplay on a desktop to see it move, or write a movie with: xplay render -o demo.gif";
        report::message(format_args!(
            "There is no display, so the demo was drawn to {}; {advice}",
            report::shown(&path)
        ));
        return Ok(());
    }
    let mut listing = Listing::default();
    if !given.is_empty() {
        let first;
        (first, listing) = Listing::of(&given, &options.loader)?;
        options.subject = Subject::Model(first);
    }
    open(options, listing, given, &args.scene.canvas)
}

pub(super) fn in_window(options: PlaybackOptions, given: Vec<PathBuf>, canvas: &PictureArgs) -> Outcome {
    open(options, Listing::default(), given, canvas)
}

/// The first playback is loaded before the window opens, so that a mistake in the command is an ordinary error. A file
/// that is broken is shown in the window.
fn open(mut options: PlaybackOptions, listing: Listing, given: Vec<PathBuf>, canvas: &PictureArgs) -> Outcome {
    // In the window they are steps that can be undone.
    let mends = options.loader.mends.take();
    let folders: Vec<PathBuf> = given.iter().filter(|path| options.loader.files.is_folder(path)).cloned().collect();
    options.loader = folders.iter().fold(options.loader, Loader::collection);
    let first = options.open_to_mend(KeptAssets::new(&options.loader));
    match &first {
        Ok(playback) => {
            report::bindings(playback.model());
            report::warnings(&playback.warnings);
        }
        Err(error) => {
            let is_mistake = matches!(error.kind(), ErrorKind::InvalidArgument | ErrorKind::NotFound);
            let is_file = |path| error.path() == Some(path) && options.loader.files.is_file(path);
            let is_broken = !is_mistake && matches!(&options.subject, Subject::Model(path) if is_file(path.as_path()));
            if !window::has_display() || !(is_broken || listing.is_collection) {
                return Err(error.clone().into());
            }
            report::message(format_args!("error: {error}"));
        }
    }
    let mut viewer = Viewer::new(options, listing, first);
    viewer.session.recent.extend(given.into_iter().take(1));
    viewer.opened_folders = folders;
    if let Some(mends) = mends {
        viewer.add_earlier_mends(mends);
    }
    let picture = canvas.picture(viewer.default_picture());
    if canvas.background.is_some() {
        viewer.use_plain_background();
    }
    Ok(window::run(viewer, picture, canvas.size.is_some())?)
}
