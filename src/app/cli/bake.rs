//! `xplay bake`

use std::path::PathBuf;

use super::flags::SceneArgs;
use super::{Failure, Outcome, render};
use crate::app::playback::{Bake, Playback, Subject};
use crate::files::{self, Inputs, NamedBy, Store, has_extension};
use crate::render::Picture;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    /// A model
    file: PathBuf,
    /// The sheet to write; SHEET.json is written beside it
    #[arg(short, long, value_name = "SHEET.png")]
    output: PathBuf,
    /// Cells in a row [default: 8; without a clip, 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    frames: Option<u32>,
    /// Rows, evenly spaced around the model
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=16))]
    directions: u32,
    /// Call the frames 0, 1 and so on, as Phaser needs them
    #[arg(long)]
    phaser: bool,
    /// Replace a SHEET.json that xplay did not write
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    if !has_extension(&args.output, &["png"]) {
        return Err(Failure::Usage("a sheet's name must end in .png".into()));
    }
    let options = args.scene.options(Subject::Model(args.file))?;
    let (mut playback, mut capture) = render::open(&options)?;
    let image_path = args.output.as_path();
    let json_path = args.output.with_extension("json");
    let inputs = Inputs::new(playback.inputs.iter().map(PathBuf::as_path));
    inputs.protect(image_path)?;
    inputs.protect(&json_path)?;
    // The user named only the sheet, and may not have thought of what lies beside it.
    let is_baked = || Store::Disk.read(&json_path).is_some_and(|json| json.is_empty() || Bake::wrote(&json));
    Store::Disk.check_unnamed(&json_path, args.overwrite, is_baked)?;
    let bake = Bake {
        frames: args.frames.unwrap_or(if playback.player.seconds() > 0.0 { 8 } else { 1 }),
        directions: args.directions,
        picture: args.scene.canvas.picture(Picture::new([128, 128]).background([0; 4])),
        aim: options.aim,
        phaser: args.phaser,
    };
    let draw = async |playback: &mut Playback, picture| playback.capture(&mut capture, picture);
    let (sheet, json) = pollster::block_on(bake.run(&mut playback, &options.time, draw, image_path))?;
    let png = sheet.to_png_of(options.path())?;
    Ok(files::write_as([(image_path, png.as_slice(), NamedBy::User), (&json_path, json.as_bytes(), NamedBy::Program)])?)
}
