//! GIF, APNG and numbered pictures.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Frame};

use crate::common::*;

/// Runs a command that writes the movie `name`, and decodes that.
pub fn film(folder: &Folder, args: &str, name: &str) -> Vec<Frame> {
    folder.run(&format!("{args} -o {name}"), 0);
    let bytes = Cursor::new(folder.read(name));
    match name.ends_with(".gif") {
        true => GifDecoder::new(bytes).unwrap().into_frames().collect_frames().unwrap(),
        false => PngDecoder::new(bytes).unwrap().apng().unwrap().into_frames().collect_frames().unwrap(),
    }
}

pub fn milliseconds(frames: &[Frame]) -> u32 {
    frames.iter().map(|frame| frame.delay().numer_denom_ms()).map(|(above, below)| above / below).sum()
}

#[test]
fn each_kind_of_movie_has_the_frames_of_single_pictures() {
    let (folder, args) = (Folder::with(&[]), "render --size 96x96 --duration 1 --fps 10 --time 0.2");
    let still = folder.draw("render --size 96x96 --time 0.9");
    for (name, levels) in [("a.gif", 8), ("a.apng", 0)] {
        let frames = film(&folder, args, name);
        assert_eq!((frames.len(), differing(frames[7].buffer(), &still, levels)), (10, 0), "{name}");
    }
    folder.run(&format!("{args} -o f_{{frame:03}}.png"), 0);
    assert_eq!(folder.image("f_007.png"), still);
    assert!(folder.path("f_009.png").exists() && !folder.path("f_010.png").exists());
}

#[test]
fn numbers_may_be_asked_for_as_printf_does() {
    let folder = Folder::with(&[]);
    for name in ["a_%03d.png", "b%d.png"] {
        folder.run(&format!("render --size 8x8 --duration 1 --fps 1 -o {name}"), 0);
    }
    for name in ["my%20d.png", "100%done.png"] {
        folder.run(&format!("render --size 8x8 -o {name}"), 0);
    }
    assert_eq!(folder.list(""), ["100%done.png", "a_000.png", "b0.png", "my%20d.png"]);
    folder.assert_refuses("render -o a_%03d.gif", 2, "name_%03d.png");
}

#[test]
fn the_default_is_one_loop_and_its_timing_does_not_drift() {
    let folder = Folder::with_knight();
    for (args, count, length) in [("--fps 30", 60, 2000), ("--speed -4", 13, 500), ("knight.x --clip Idle", 60, 2400)] {
        let frames = film(&folder, &format!("render --size 32x32 {args}"), "a.gif");
        assert_eq!((frames.len(), milliseconds(&frames)), (count, length), "{args}");
    }
}

#[test]
fn a_colour_is_the_same_in_every_frame_of_a_gif() {
    let (folder, args) = (Folder::with_knight(), "render knight.x --clip Attack --size 96x96 --fps 10");
    let mut shown_as = std::collections::HashMap::new();
    for (exact, reduced) in film(&folder, args, "a.apng").iter().zip(film(&folder, args, "a.gif")) {
        for (exact, reduced) in exact.buffer().pixels().zip(reduced.buffer().pixels()) {
            assert_eq!(*shown_as.entry(exact.0).or_insert(reduced.0), reduced.0);
        }
    }
    assert!(shown_as.len() > 1000 && shown_as[&GREY] == GREY);
}

#[test]
fn a_turntable_circles_a_still_model_and_leaves_no_trail_on_a_clear_background() {
    let (folder, args) = (Folder::with_knight(), "render sword.x --size 64x64 --samples 1 --background transparent");
    let [exact, reduced] = ["a.apng", "a.gif"].map(|name| film(&folder, &format!("{args} --turntable --fps 2"), name));
    let mask = |frame: &Frame| frame.buffer().pixels().map(|pixel| pixel[3]).collect::<Vec<_>>();
    assert_eq!((exact.len(), milliseconds(&exact)), (8, 4000));
    assert!(mask(&exact[0]) != mask(&exact[2]) && exact.iter().map(mask).eq(reduced.iter().map(mask)));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_nothing() {
    let folder = Folder::with(&[]);
    let mut run =
        folder.command("render --duration 9000 -o a.apng").stderr(std::process::Stdio::null()).spawn().unwrap();
    while folder.list("").is_empty() {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    outcome(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]), 0);
    assert_eq!((run.wait().unwrap().code(), folder.list("")), (Some(130), vec![]));
}
