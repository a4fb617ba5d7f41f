//! Mending in the real window: many models at once, across a restart, by typing, and as a game defines a model.

use image::{Rgba, RgbaImage};

use crate::common::*;
use crate::desktop::{Desktop, wait_for};
use crate::window::{BLUE, GREEN, RED, is, square};
use crate::workbench::{open, textured, wait_for_color, wait_for_file};

fn paint(folder: &Folder, name: &str, color: [u8; 4]) {
    folder.write(name, "");
    RgbaImage::from_pixel(2, 2, Rgba(color)).save(folder.path(name)).unwrap();
}

fn press_all(desktop: &Desktop, controls: &[&str]) {
    for control in controls {
        desktop.press(control);
    }
}

/// Clicks a field, and types over what it has.
fn fill(desktop: &Desktop, field: &str, text: &str) {
    desktop.press(field);
    desktop.place(field);
    desktop.send(&format!("type {text}"));
}

#[test]
fn one_mend_dresses_every_listed_model_is_found_after_a_restart_and_is_saved_as_a_file() {
    let folder = Folder::with(&[]);
    for (name, color) in [("a", RED), ("b", GREEN), ("c", BLUE)] {
        folder.write(&format!("game/{name}.x"), textured("lost.bmp"));
        paint(&folder, &format!("game/{name}.png"), color);
    }
    folder.write("game/whole.x", square(RED));
    let mut desktop = open(&folder, "game");
    press_all(&desktop, &["Mend", "Use the image with the model's name"]);
    wait_for_color(&desktop, "Scene", RED);
    press_all(&desktop, &["Mend", "Repeat on 3 other listed models"]);
    desktop.wait_for_words("Mended 2 of 3 other models");
    wait_for_color(&desktop, "b.x", GREEN);
    desktop.send("key alt+F4");
    desktop.wait_for_words("They will be here again next time");
    desktop.press("Exit anyway");
    wait_for("the program to end", || (!desktop.is_running()).then_some(()));
    drop(desktop);

    folder.write("game/b.x", textured("lost.bmp") + "\n// Another file now has this name.\n");
    let mut desktop = open(&folder, "game/c.x");
    wait_for_color(&desktop, "Scene", BLUE);
    desktop.answer(&[folder.path("mends.json")]);
    press_all(&desktop, &["File", "Save the mends…"]);
    desktop.wait_for_words("Saved the mends of 2 models");
    desktop.send("key ctrl+z");
    desktop.wait_for_words("1 texture is missing");
    desktop.assert_exits_on("alt+F4");
    drop(desktop);
    let stored = String::from_utf8(folder.read(".data/xplay/mends.json")).unwrap();
    assert!(stored.contains("a.x") && !stored.contains("c.x"), "{stored}");

    for (name, color) in [("a", Some(RED)), ("b", None), ("c", Some(BLUE))] {
        let picture = folder.draw(&format!("render game/{name}.x --mends mends.json --yaw 0"));
        assert_eq!([RED, GREEN, BLUE].into_iter().find(|&color| box_of(&picture, is(color)).is_some()), color);
    }
}

#[test]
fn a_typed_rate_pasted_ranges_and_a_typed_path_make_an_export() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let desktop = Desktop::open(&folder, "a.x --size 1010x640 --samples 1 --speed 0");
    fill(&desktop, "Tick rate", "3075");
    desktop.send("key Return");
    desktop.wait_for_words("Set the rate to 3075");
    desktop.wait_for_title("*a.x: Slide - xplay");

    press_all(&desktop, &["Mend", "Make clips from a list…"]);
    desktop.place("Ranges");
    for keys in ["type Go=0..3075", "key Return", "type anim7=100,200"] {
        desktop.send(keys);
    }
    press_all(&desktop, &["Then delete Slide", "Make 2 clips"]);
    desktop.wait_for_words("Made 2 clips");

    // No answer is left for the file dialog, so it fails at once as a missing one does.
    wait_for("the field for a path", || {
        if !desktop.shows("Type or paste a path") {
            press_all(&desktop, &["Export", "Export as…"]);
            desktop.wait_until_idle();
        }
        desktop.shows("Type or paste a path").then_some(())
    });
    desktop.send("type out/typed.glb");
    desktop.send("key Return");
    wait_for_file(&folder, "out/typed.glb");
    let info = folder.json("info out/typed.glb --json");
    let clips = info["clips"].as_array().unwrap();
    assert_eq!(clips.iter().map(|clip| clip["name"].as_str().unwrap()).collect::<Vec<_>>(), ["Lift", "Go", "anim7"]);
    assert!((clips[1]["seconds"].as_f64().unwrap() - 1.0).abs() < 0.02, "{info}");
}

#[test]
fn an_export_names_its_missing_texture_and_leaves_out_what_is_hidden_and_a_likely_image_is_offered() {
    let folder = Folder::with(&[]);
    let other = square(BLUE).split("AnimationSet").next().unwrap().replace("xof 0303txt 0032 Frame A", "Frame B");
    folder.write("a.x", textured("stone_wall.bmp") + &other.replace(";0;,", ";3;,").replace("-1;0;;", "-1;3;;"));
    paint(&folder, "stone_walls.png", GREEN);
    let mut desktop = open(&folder, "a.x");
    desktop.answer(&[folder.path("out.glb")]);
    press_all(&desktop, &["Meshes", "Hide part 1", "Export", "Export as…"]);
    desktop.wait_for_words("Saved, without some textures");
    assert!(desktop.shows("stone_wall.bmp"));
    assert_eq!(folder.json("info out.glb --json")["triangles"], 2);

    press_all(&desktop, &["OK", "Find"]);
    wait_for_color(&desktop, "stone_walls.png", GREEN);
    desktop.press("stone_walls.png");
    wait_for_color(&desktop, "Scene", GREEN);
    desktop.send("key ctrl+z");
    desktop.wait_for_words("Undone");
    desktop.send("key Escape");
    desktop.place("Scene");
    assert!(desktop.is_running() && !desktop.shows("Undone"));
}

#[test]
fn a_game_s_skins_are_offered_and_its_moves_are_on_the_timeline() {
    let folder = Folder::with(&[]);
    folder.write("Files/entitybank/guard.x", textured("lost.bmp"));
    for (name, color) in [("guard", RED), ("medic", GREEN)] {
        paint(&folder, &format!("Files/entitybank/{name}.png"), color);
        let entity = format!("model = guard.x\r\ntextured = {name}.png\r\nanim0 = 0,4000\r\nanim1 = 4800,9600\r\n");
        folder.write(&format!("Files/entitybank/{name}.fpe"), entity);
    }
    let desktop = open(&folder, "Files/entitybank/guard.x");
    wait_for_color(&desktop, "Scene", RED);
    press_all(&desktop, &["Choose", "medic.png"]);
    wait_for_color(&desktop, "Scene", GREEN);
    desktop.press("anim1: 4800 to 9600");
    desktop.wait_for_words("Part in view");
    press_all(&desktop, &["Mend", "Make clips from a list…", "Make 2 clips"]);
    desktop.wait_for_words("Made 2 clips");
}

#[test]
fn a_sheet_is_seen_from_the_camera_s_side() {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    let desktop = open(&folder, "a.x --yaw 180 --pitch 0 --clip Lift");
    desktop.answer(&[folder.path("sheet.png")]);
    desktop.place("Scene");
    desktop.send("key ctrl+p");
    press_all(&desktop, &["Sprite sheet", "Save…"]);
    wait_for_file(&folder, "sheet.json");
    let sheet = folder.image("sheet.png");
    let square_in = |row: u32| box_of(&image::imageops::crop_imm(&sheet, 0, 128 * row, 128, 128).to_image(), is(RED));
    let [left, top, right, bottom] = square_in(4).unwrap();
    assert!(square_in(0).is_none(), "the square has no back");
    assert!((right - left).abs_diff(bottom - top) <= 1, "it is not seen from above");
}

#[test]
fn a_route_is_handed_over_whole_with_its_folders_names() {
    let folder = Folder::with(&[]);
    folder.write("route/Map.txt", "map");
    folder.write("route/Structure/a.x", textured("wall.png"));
    folder.write("route/Structure/b.x", square(RED));
    paint(&folder, "route/Structure/wall.png", GREEN);
    let desktop = open(&folder, "route");
    desktop.answer(&[folder.path("")]);
    press_all(&desktop, &["File", "Export the folder…", ".x", "Copy the other files too", "Export 2 models…"]);
    desktop.wait_for_words("Saved 2 of 2 models");
    assert_eq!(folder.read("route-x/Map.txt"), b"map");
    assert!(box_of(&folder.draw("render route-x/Structure/a.x --yaw 0"), is(GREEN)).is_some());
}
