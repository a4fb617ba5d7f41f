//! A game's definitions and saved mends, on the command line.

use xplay::{Edit, Mends};

use crate::common::*;
use crate::files::square;

pub const RED: [u8; 3] = [200, 40, 40];
const BLUE: [u8; 3] = [40, 90, 200];

pub fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb(color)).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The colour in the middle of the picture.
#[track_caller]
fn shows(folder: &Folder, args: &str) -> [u8; 3] {
    let picture = folder.draw(&format!("render {args} --size 32x32 --yaw 0 --pitch 0 --shading unlit"));
    let [red, green, blue, _] = picture.get_pixel(16, 16).0;
    [red, green, blue]
}

fn with_saved_mends() -> Folder {
    let folder = Folder::with(&[]);
    folder.write("game/props/crate.x", square("lost.tga"));
    folder.write("game/other/crate.x", square("lost.tga"));
    folder.write("game/wood/oak.png", png(BLUE));
    let relink = Edit::Relink(vec![("lost.tga".into(), folder.path("game/wood/oak.png"))]);
    let mut mends = Mends::default();
    mends.insert(folder.path("game/props/crate.x"), vec![relink, Edit::Scale(3.0)]).unwrap();
    mends.save(folder.path("game/mends.json")).unwrap();
    folder
}

#[test]
fn saved_mends_count_in_every_command_and_move_with_their_tree() {
    let folder = with_saved_mends();
    std::fs::rename(folder.path("game"), folder.path("moved")).unwrap();
    let mended = "moved/props/crate.x --mends moved/mends.json";
    assert_eq!(shows(&folder, mended), BLUE);
    assert_eq!(folder.json(&format!("info {mended} --json"))["bounds"]["max"][1], 3.0);
    folder.run(&format!("convert {mended} --scale 2 -o moved/props/new.x"), 0);
    let written = folder.json("info moved/props/new.x --json");
    assert_eq!(written["bounds"]["max"][1], 6.0);
    assert_eq!(written["textures"][0]["name"].as_str().unwrap().replace('\\', "/"), "../wood/oak.png");
    let said = folder.run("check moved/props/crate.x moved/other --mends moved/mends.json", 0).0;
    assert!(said.ends_with("1 clean, 1 with warnings, 0 failed\n") && !said.contains("unused-mend"), "{said}");
    let (_, said) = folder.run("catalog moved/props/crate.x --mends moved/mends.json -o site", 0);
    assert!(said.contains("1 clean"), "{said}");
}

#[test]
fn mends_for_other_content_or_another_place_are_left_out_with_a_word() {
    let folder = with_saved_mends();
    let left_out = |model: &str, words: &str| {
        let info = folder.json(&format!("info {model} --mends game/mends.json --json"));
        assert_eq!(info["bounds"]["max"][1], 1.0);
        assert_eq!(info["warnings"][1]["code"], "unused-mend");
        assert!(info["warnings"][1]["message"].as_str().unwrap().contains(words), "{info}");
    };
    folder.write("game/props/crate.x", square("LOST.tga"));
    left_out("game/props/crate.x", "has changed");
    std::fs::remove_file(folder.path("game/props/crate.x")).unwrap();
    left_out("game/other/crate.x", "were saved for");
}

#[test]
fn the_first_version_of_the_file_opens_however_it_was_saved() {
    let folder = Folder::with(&[]);
    folder.write("箱.x", "xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; }");
    let text =
        "\u{feff}{ \"xplay_mends\": 1, \"models\": [\r\n{ \"path\": \"箱.x\", \"bytes\": 65, \"crc32\": \"9f36a5e7\",
        \"edits\": [\"flip-faces\", { \"scale\": 2 }] }] }";
    folder.write("utf8.json", text);
    folder.write("utf16.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    for file in ["utf8.json", "utf16.json"] {
        assert_eq!(folder.json(&format!("info 箱.x --json --mends {file}"))["bounds"]["max"][1], 2.0);
    }
    for (bad, words) in [
        (text.replace(": 1,", ": 2,"), "bad.json: these mends have version 2"),
        (text.replace("scale", "skale"), "at line 3"),
        ("[]".into(), "bad.json: this is no file of mends"),
    ] {
        folder.write("bad.json", bad);
        folder.assert_refuses("convert 箱.x --mends bad.json -o a.glb", 1, words);
    }
}

#[test]
fn a_guess_serves_a_mesh_whose_texture_is_missing() {
    let folder = Folder::with(&[]);
    folder.write("bag.x", square("lost.tga"));
    folder.write("bag.png", png(RED));
    assert!(folder.run("check bag.x", 0).0.contains("bag.png has its name; --guess-textures"));
    assert_eq!(shows(&folder, "bag.x --guess-textures"), RED);
    folder.write("lost.png", png(BLUE));
    assert_eq!(shows(&folder, "bag.x --guess-textures"), BLUE);
}
