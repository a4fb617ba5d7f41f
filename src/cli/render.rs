//! `xplay render`

use std::path::PathBuf;

use super::flags::{self, Canvas, Filming, Staging};
use super::{Outcome, report};
use crate::clock::Repeat;
use crate::diagnostic::Result;
use crate::files::Inputs;
use crate::gpu::{Capture, Gpu, Picture};
use crate::movie::{Destination, Length, Movie, Timing};
use crate::show::{Playback, Recipe, Show, Subject, View};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .x file [default: the demo]
    file: Option<PathBuf>,
    /// A .png, .gif or .apng file, or numbered pictures such as name_{frame:03}.png
    #[arg(short, long, value_name = "OUT", value_parser = flags::destination())]
    output: Destination,
    /// Draw this file by the demo's rules
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    demo: Option<PathBuf>,
    #[command(flatten)]
    staging: Staging,
    #[command(flatten)]
    filming: Filming,
    /// Circle the model once during the movie
    #[arg(long, help_heading = "Movie")]
    turntable: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let length = args.filming.length(&args.output, args.turntable)?;
    let mut recipe = args.staging.recipe(args.file.map_or(Subject::Demo(args.demo), Subject::Model))?;
    recipe.aim.turning = args.turntable;
    to_file(&recipe, &args.staging.canvas, &args.output, length)
}

/// Loads the show while the graphics device starts, and prints what loading has to say.
pub(super) fn open(recipe: &Recipe) -> Result<(Show, Capture)> {
    super::clean_up_on_interrupt();
    let (show, capture) = std::thread::scope(|scope| {
        let loading = scope.spawn(|| recipe.open());
        let capture = Gpu::headless().and_then(Capture::new);
        (loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), capture)
    });
    let show = show?;
    report::bindings(show.model());
    report::warnings(&show.warnings);
    Ok((show, capture?))
}

pub(super) fn to_file(recipe: &Recipe, canvas: &Canvas, destination: &Destination, length: Length) -> Outcome {
    let (mut show, mut capture) = open(recipe)?;
    let picture = canvas.picture(show.picture);
    Capture::check_size(picture.size)?;
    film(&mut show, &recipe.playback, &mut capture, picture, destination, length)?;
    // The process is about to end, and unloading a driver takes a tenth as long as a whole picture.
    std::mem::forget(capture);
    Ok(())
}

fn film(
    show: &mut Show,
    playback: &Playback,
    capture: &mut Capture,
    picture: Picture,
    to: &Destination,
    length: Length,
) -> Result<()> {
    let timing = match to {
        Destination::Still(_) => Timing::STILL,
        _ => Timing::new(show, playback.repeat, length, to.most_fps())?,
    };
    let read = show.inputs.clone();
    let inputs = Inputs::new(read.iter().map(PathBuf::as_path));
    let turning = show.camera(picture.size).filter(|_| length.turntable);
    let bar = report::progress_bar(timing.frames as usize);
    let mut draw = |frame: u32| {
        playback.rewind(&mut show.player);
        show.player.advance(f64::from(frame) * timing.step);
        if let Some(mut camera) = turning {
            camera.yaw += 360.0 * f64::from(frame) / f64::from(timing.frames);
            show.set_view(View::Placed(camera));
        }
        show.capture(capture, picture)
    };
    let Picture { size, background, .. } = picture;
    Movie {
        size,
        background,
        timing,
        loops: playback.repeat == Repeat::Loop,
        draw: &mut draw,
        progress: &|| bar.inc(1),
    }
    .write(to, &inputs)
}
