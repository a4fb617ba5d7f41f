//! `xplay render`

use std::path::PathBuf;

use super::flags::{self, MovieArgs, PictureArgs, SceneArgs};
use super::{Outcome, report};
use crate::anim::Repeat;
use crate::app::movie::{Destination, Length, Movie, Timing};
use crate::app::playback::{Playback, PlaybackOptions, Subject, View};
use crate::diagnostic::Result;
use crate::files::Inputs;
use crate::render::{Capture, Gpu, Picture};

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    /// A model [default: the demo]
    file: Option<PathBuf>,
    /// A .png, .gif or .apng file, or numbered pictures such as name_%03d.png
    #[arg(short, long, value_name = "OUT", value_parser = flags::destination())]
    output: Destination,
    /// Draw this file by the demo's rules
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    demo: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    movie: MovieArgs,
    /// Circle the model once during the movie
    #[arg(long, help_heading = "Movie")]
    turntable: bool,
    /// Let numbered pictures replace files that xplay did not draw
    #[arg(long)]
    overwrite: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let length = args.movie.length(&args.output, args.turntable)?;
    let mut options = args.scene.options(args.file.map_or(Subject::Demo(args.demo), Subject::Model))?;
    options.aim.turning = args.turntable;
    to_file(&options, &args.scene.canvas, &args.output.overwriting(args.overwrite), length)
}

/// Loads the playback while the graphics device starts, and prints what loading has to say.
pub(super) fn open(options: &PlaybackOptions) -> Result<(Playback, Capture)> {
    super::clean_up_on_interrupt();
    let (playback, capture) = std::thread::scope(|scope| {
        let loading = scope.spawn(|| options.open());
        let capture = Gpu::headless().and_then(Capture::new);
        (loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), capture)
    });
    let playback = playback?;
    report::bindings(playback.model());
    report::warnings(&playback.warnings);
    Ok((playback, capture?))
}

pub(super) fn to_file(
    options: &PlaybackOptions,
    canvas: &PictureArgs,
    destination: &Destination,
    length: Length,
) -> Outcome {
    let (mut playback, mut capture) = open(options)?;
    let picture = canvas.picture(playback.picture);
    Capture::check_size(picture.size)?;
    film(&mut playback, options, &mut capture, picture, destination, length)?;
    // The process is about to end, and unloading a driver takes a tenth as long as a whole picture.
    std::mem::forget(capture);
    Ok(())
}

fn film(
    playback: &mut Playback,
    options: &PlaybackOptions,
    capture: &mut Capture,
    picture: Picture,
    to: &Destination,
    length: Length,
) -> Result<()> {
    let repeat = if playback.ends_by_itself() { Repeat::Once } else { options.time.repeat };
    let timing = match to {
        Destination::Still(_) => Timing::STILL,
        _ => Timing::new(playback, repeat, length, to.most_fps())?,
    };
    let inputs = Inputs::new(playback.inputs.iter().map(PathBuf::as_path));
    let turning = playback.camera(picture.size).filter(|_| length.turntable);
    let bar = report::progress_bar(timing.frames() as usize);
    let mut draw = |frame: u32| {
        options.time.rewind(&mut playback.player);
        playback.player.advance(timing.moment(frame));
        if let Some(mut camera) = turning {
            camera.yaw += 360.0 * f64::from(frame) / f64::from(timing.frames());
            playback.set_view(View::Placed(camera));
        }
        playback.capture(capture, picture)
    };
    let movie = Movie {
        size: picture.size,
        background: picture.background,
        timing: timing.clone(),
        loops: repeat == Repeat::Loop,
        subject: options.path(),
        draw: &mut draw,
        progress: &|| bar.inc(1),
    };
    movie.write(to, &inputs)
}
