//! Whole jobs in the real window: browsing, mending, cutting, undoing and exporting.

use image::{AnimationDecoder, Rgba, RgbaImage};

use crate::common::*;
use crate::desktop::{Desktop, wait_for};
use crate::window::{BLUE, GREEN, RED, is, square};
use crate::zip::{Member, zip};

const SIZE: [u32; 2] = [900, 600];

pub fn open(folder: &Folder, args: &str) -> Desktop {
    Desktop::open(folder, &format!("{args} --size {}x{} --samples 1 --speed 0", SIZE[0], SIZE[1]))
}

/// Waits for a pixel of `color` within a control.
#[track_caller]
pub fn wait_for_color(desktop: &Desktop, control: &str, color: [u8; 4]) {
    let [left, top, right, bottom] = desktop.place(control);
    wait_for(&format!("{color:?} in {control}"), || {
        let part = image::imageops::crop_imm(&desktop.picture(SIZE), left, top, right - left, bottom - top).to_image();
        box_of(&part, is(color))
    });
}

pub fn wait_for_file(folder: &Folder, name: &str) {
    wait_for(name, || folder.path(name).exists().then_some(()));
}

/// A white square that names this texture.
pub fn textured(name: &str) -> String {
    let text = square(BLUE).replace("0;0;1;; }", &format!("0;0;0;; TextureFilename {{ \"{name}\"; }} }}"));
    let uvs = "MeshTextureCoords { 4; 0;0;, 1;0;, 1;1;, 0;1;; } MeshMaterialList";
    text.replace("MeshMaterialList", uvs).replace("0;0;0;1;;", "1;1;1;1;;")
}

#[test]
fn a_folder_is_browsed_searched_and_exported() {
    let folder = Folder::with(&[]);
    folder.write("models/a.x", square(RED));
    folder.write("models/bad.x", &square(RED)[..60]);
    folder.write("models/deep/b.x", square(GREEN));
    for number in 0..100 {
        folder.write(&format!("models/more/m{number}.x"), square(BLUE));
    }
    let desktop = open(&folder, "models");
    wait_for_color(&desktop, "b.x", GREEN);
    desktop.press("bad.x");
    desktop.wait_for_words("This file is cut off");
    assert!(!desktop.shows("triangles"));

    desktop.send("key ctrl+f type m99");
    desktop.send("key Return");
    desktop.wait_for_title("m99.x: Slide - xplay");
    wait_for_color(&desktop, "Scene", BLUE);

    desktop.send("key ctrl+f ctrl+a type b");
    wait_for("two cards", || (desktop.shows("bad.x") && desktop.shows("b.x")).then_some(()));
    desktop.answer(&[folder.path("")]);
    for control in ["File", "Export the folder…", "Export 2 models…"] {
        desktop.press(control);
    }
    desktop.wait_for_words("Saved 1 of 2 models");
    assert!(desktop.shows("bad.x:1:"));
    assert_eq!(folder.list("models-glb"), ["deep/b.glb"]);
}

#[test]
fn a_texture_is_mended_a_clip_is_cut_a_mend_is_undone_and_the_export_is_the_command_s() {
    let folder = Folder::with(&[]);
    folder.write("in/a/b/a.x", textured("lost.bmp"));
    RgbaImage::from_pixel(2, 2, Rgba(GREEN)).save(folder.path("found.png")).unwrap();
    let mut desktop = open(&folder, "in/a/b/a.x");
    desktop.answer(&[folder.path("found.png")]);
    desktop.press("Find");
    desktop.press("Locate lost.bmp…");
    wait_for_color(&desktop, "Scene", GREEN);

    let [left, top, right, bottom] = desktop.place("Timeline");
    for (share, key) in [(1, "i"), (3, "o")] {
        desktop.click([left + (right - left) * share / 4, top.midpoint(bottom)]);
        desktop.wait_until_idle();
        desktop.send(&format!("key {key}"));
    }
    desktop.press("Make clip");
    desktop.place("Name");
    desktop.send("type Middle");
    desktop.send("key Return");
    desktop.wait_for_words("Made \"Middle\" of ticks");

    desktop.press("Flip the faces");
    desktop.wait_for_words("3.  Flipped the faces");
    desktop.send("key ctrl+z");
    desktop.wait_for_words("Undone: Flipped the faces");
    desktop.send("key alt+F4");
    desktop.wait_for_words("Exit without exporting?");
    desktop.press("Export…");
    desktop.answer(&[folder.path("out")]);
    desktop.press("Export as…");
    desktop.wait_for_title("a.x: Slide - xplay");
    let info = folder.json("info out.glb --json");
    assert_eq!(info["clips"][2]["name"], "Middle");
    assert!((info["clips"][2]["seconds"].as_f64().unwrap() - 1.0).abs() < 0.05, "{info}");
    assert!(box_of(&folder.draw("render out.glb --yaw 0"), is(GREEN)).is_some());

    desktop.send("key ctrl+k");
    let command = wait_for("the command", || {
        desktop.controls().into_iter().find(|control| control.0.starts_with("xplay convert"))
    });
    folder.run(&command.0["xplay".len()..].replace(['\'', '"'], ""), 0);
    assert!(folder.read("a.glb") == folder.read("out.glb"), "{}", command.0);
    desktop.assert_exits_on("alt+F4");
}

#[test]
fn a_picture_a_gif_and_a_sheet_are_saved_without_the_selection() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let desktop = Desktop::open(&folder, "a.x --size 720x520 --samples 1 --speed 8");
    desktop.place("Scene");
    desktop.send("key space F12");
    wait_for_file(&folder, "a-screenshot.png");
    desktop.send("key Down");
    desktop.wait_for_words("Position");
    desktop.send("key F12");
    wait_for_file(&folder, "a-screenshot-2.png");
    assert_eq!(differing(&folder.image("a-screenshot.png"), &folder.image("a-screenshot-2.png"), 0), 0);

    let save = |name: &str, controls: &[&str]| {
        desktop.answer(&[folder.path(name)]);
        desktop.send("key ctrl+p");
        for control in controls.iter().chain(&["Save…"]) {
            desktop.press(control);
        }
        wait_for_file(&folder, name);
    };
    save("still.png", &["Half", "Transparent background"]);
    let still = folder.image("still.png");
    assert_eq!(still.width(), folder.image("a-screenshot.png").width() / 2);
    assert_eq!(box_of(&still, |pixel| pixel[3] > 0), Some(box_of(&still, is(RED)).unwrap()));

    save("movie.gif", &["GIF", "Half"]);
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.read("movie.gif"))).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].buffer().width()), (6, 240));

    save("sheet.png", &["Sprite sheet", "Half"]);
    wait_for_file(&folder, "sheet.json");
    assert_eq!(folder.image("sheet.png").dimensions(), (512, 512));
    folder.draw("sprite sheet.json");
}

#[test]
fn a_long_task_shows_its_progress_and_leaves_nothing_when_cancelled() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let desktop = Desktop::open(&folder, "a.x --size 720x520 --samples 1 --speed 0.05");
    desktop.answer(&[folder.path("out/long.gif")]);
    desktop.place("Scene");
    desktop.send("key space ctrl+p");
    for control in ["GIF", "Save…"] {
        desktop.press(control);
    }
    desktop.wait_for_words(" of 2000");
    desktop.send("key Escape");
    desktop.wait_for_words("Cancelled");
    assert!(!folder.path("out").exists());
}

#[test]
fn escape_leaves_a_field_a_menu_and_a_dialog_before_it_exits() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let mut desktop = open(&folder, "a.x");
    desktop.press("Filter by name");
    desktop.wait_until_idle();
    desktop.send("type w");
    desktop.wait_for_words("No frame has that");
    for (opener, words) in [("File", "Open a folder…"), ("Export", "Export as…")] {
        desktop.send("key Escape");
        desktop.wait_until_idle();
        desktop.press(opener);
        desktop.place(words);
    }
    desktop.send("key Escape");
    wait_for("the dialog to close", || (!desktop.shows("Export as…")).then_some(()));
    desktop.wait_for_title("a.x: Slide - xplay");
    assert!(desktop.is_running());
    desktop.assert_exits_on("Escape");
}

#[test]
fn a_broken_file_has_a_window_and_a_folder_that_is_made_again_is_watched() {
    let folder = Folder::with(&[]);
    folder.write("out/x/a.x", &square(RED)[..60]);
    let desktop = open(&folder, "out/x/a.x");
    desktop.wait_for_words("This file is cut off");
    for (color, pause) in [(GREEN, true), (BLUE, false)] {
        std::fs::remove_dir_all(folder.path("out")).unwrap();
        if pause {
            desktop.wait_for_words("cannot read");
        }
        folder.write("out/x/a.x", square(color));
        wait_for_color(&desktop, "Scene", color);
        folder.write("out/x/a.x", square(RED));
        wait_for_color(&desktop, "Scene", RED);
    }
}

#[test]
fn the_demo_shows_how_to_open_a_model_grows_and_remembers_it() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let mut desktop = Desktop::open(&folder, "--speed 0");
    desktop.answer(&[folder.path("a.x")]);
    desktop.wait_until_idle();
    desktop.send("mousemove --window WINDOW 190 350 sleep 0.2 mousemove --window WINDOW 200 365");
    desktop.press("Open a model…");
    desktop.wait_for_title("a.x: Slide - xplay");
    wait_for("a wider window", || (desktop.place("Inspector")[0] > 800).then_some(()));
    desktop.assert_exits_on("Escape");
    drop(desktop);

    let desktop = Desktop::open(&folder, "--speed 0 --size 600x400");
    desktop.send("key Tab");
    for control in ["File", "Recent", "a.x"] {
        desktop.press(control);
    }
    desktop.wait_for_title("a.x: Slide - xplay");
}

#[test]
fn the_open_dialog_belongs_to_the_window() {
    let desktop = Desktop::open(&Folder::with(&[]), "--speed 0");
    desktop.wait_until_idle();
    assert!(desktop.dialog_has_parent("ctrl+o"));
}

#[test]
fn a_zip_is_browsed_and_exported_for_an_engine() {
    let folder = Folder::with(&[]);
    folder.write("pack.zip", zip(&[Member::new("a.x", square(RED)), Member::new("b.x", square(GREEN))]));
    let desktop = open(&folder, "pack.zip");
    wait_for_color(&desktop, "b.x", GREEN);
    desktop.answer(&[folder.path("")]);
    for control in ["File", "Export the folder…", ".x", "Luanti", "Binary", "Export 2 models…"] {
        desktop.press(control);
    }
    desktop.wait_for_words("Saved 2 of 2 models");
    assert!(desktop.shows("b.x: \"Slide="));
    assert!(String::from_utf8(folder.read("pack-x/b.x.ranges.lua")).unwrap().contains("Lift"));
    let info = folder.json("info pack-x/b.x --json");
    assert_eq!((info["clips"].as_array().unwrap().len(), &folder.read("pack-x/b.x")[8..11]), (1, &b"bin"[..]));
}
