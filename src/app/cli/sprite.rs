//! `xplay sprite`

use std::path::PathBuf;

use glam::DVec2;

use super::flags::{self, MovieArgs, PictureArgs, TimeArgs};
use super::wildcards::expand_wildcards;
use super::{Outcome, play, render, values};
use crate::app::movie::Destination;
use crate::app::playback::{Flat, PlaybackOptions, Sprites, Subject};

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    /// Images or a folder of them, played in number order; one sheet with --grid; a sheet's JSON; or an animated GIF
    #[arg(required = true, value_name = "IMAGE|SHEET.json")]
    paths: Vec<PathBuf>,
    /// Write a .png, .gif, .apng or name_%03d.png instead of opening a window
    #[arg(short, long, value_name = "OUT", value_parser = flags::destination())]
    output: Option<Destination>,
    /// Let numbered pictures replace files that xplay did not draw
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Cut the image into cells, read left to right and top to bottom
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = values::grid)]
    grid: Option<[u32; 2]>,
    /// Use only the first N cells
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Seconds for each cell [default: 0.1, or what the JSON or GIF says]
    #[arg(long, value_name = "S", value_parser = values::positive)]
    interval: Option<f64>,
    /// Ticks a second, where a tick is a cell, or for a JSON or GIF a millisecond
    #[arg(long, value_name = "N", value_parser = values::positive, conflicts_with = "interval")]
    ticks_per_second: Option<f64>,
    /// Start at the last cell and step back
    #[arg(long)]
    reverse: bool,
    /// Make this colour transparent
    #[arg(long, value_name = "RRGGBB", value_parser = values::color)]
    color_key: Option<[u8; 3]>,
    /// Multiply the sprite's colours by this one
    #[arg(long, value_name = "RRGGBB", value_parser = values::color)]
    tint: Option<[u8; 3]>,
    /// Enlarge the sprite; below 0 flips it
    #[arg(long, value_name = "N|X,Y", default_value = "1", value_parser = values::scale)]
    scale: DVec2,
    /// Turn the sprite clockwise about its pivot
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = values::finite)]
    angle: f64,
    /// The pivot, in the cell's pixels [default: its centre]
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    pivot: Option<DVec2>,
    /// Where the pivot lies in the picture [default: its centre]
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    position: Option<DVec2>,
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    canvas: PictureArgs,
    #[command(flatten)]
    movie: MovieArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    let Args {
        paths, grid, interval, ticks_per_second, reverse, color_key, tint, scale, angle, pivot, position, ..
    } = args;
    let frames = args.frames.map(|frames| frames as usize);
    let flat = Flat { scale, angle, pivot, position, ..Flat::default() };
    let sprites = Sprites {
        paths: expand_wildcards(&paths),
        grid,
        frames,
        interval,
        ticks_per_second,
        reverse,
        color_key,
        tint,
        flat,
    };
    let options = PlaybackOptions { time: args.time.options(), ..PlaybackOptions::new(Subject::Sprites(sprites)) };
    match &args.output {
        Some(destination) => {
            let destination = &destination.clone().overwriting(args.overwrite);
            render::to_file(&options, &args.canvas, destination, args.movie.length(destination, false)?)
        }
        None => play::in_window(options, Vec::new(), &args.canvas),
    }
}
