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

/// A red square that moves for 100 ticks, with two skins.
fn with_guard() -> Folder {
    let folder = Folder::with(&[]);
    let walk = " Frame Body {} AnimTicksPerSecond { 25; }
        AnimationSet All { Animation { { Body } AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;0,10,0;;; } } }";
    folder.write("entitybank/town/guard.x", square("old.tga").replace("1;1;1;1;;", "0.5;0;0;1;;") + walk);
    folder.write(
        "entitybank/town/a.fpe",
        "model = guard.x\ntextured = day.tga\nanimmax = 3\nanim0 = 0,19\nanim2 = 20,70\n",
    );
    folder.write("entitybank/town/b.fpe", "model = guard.x\ntextured = night.tga\n");
    folder.write("entitybank/town/day.png", png(BLUE));
    folder.write("entitybank/town/night.png", png(RED));
    folder
}

const GUARD: &str = "entitybank/town/guard.x";

#[test]
fn a_games_skin_shows_in_pictures_and_modern_formats() {
    let folder = with_guard();
    assert_eq!(shows(&folder, GUARD), BLUE);
    assert_eq!(shows(&folder, &format!("{GUARD} --skin night")), RED);
    assert_eq!(shows(&folder, &format!("{GUARD} --no-definitions --no-tint --texture entitybank/town/day.png")), BLUE);
    assert_eq!(shows(&folder, &format!("{GUARD} --no-definitions"))[1..], [0, 0]);
    for output in ["a.glb", "a.fbx", "a.obj"] {
        assert!(!folder.run(&format!("convert {GUARD} -o {output}"), 0).1.contains("texture"));
        assert_eq!(shows(&folder, output), BLUE, "{output}");
    }
    let said = folder.run(&format!("info {GUARD}"), 0).0;
    assert!(said.contains("  0  day.png (worn), from ") && said.contains("  anim2=20..70\n"), "{said}");
    let from_inside = outcome(folder.command("info guard.x --json").current_dir(folder.path("entitybank/town")), 0).0;
    let info: serde_json::Value = from_inside.parse().unwrap();
    assert_eq!((&info["textures"][1]["path"], &info["skins"][1]["name"]), (&"day.png".into(), &"night.png".into()));
}

#[test]
fn a_timeline_is_cut_by_an_entity_or_by_printed_ranges() {
    let folder = with_guard();
    let clips = |file: &str| {
        let (_, said) = folder.run(&format!("convert {GUARD} --split-from {file} -o cut.x"), 0);
        let info = folder.json("info cut.x --json");
        let clips = info["clips"].as_array().unwrap().iter();
        (
            Vec::from_iter(clips.map(|clip| format!("{} {}", clip["name"].as_str().unwrap(), clip["ticks"])))
                .join(", "),
            said,
        )
    };
    assert_eq!(clips("entitybank/town/a.fpe"), ("anim0 19, anim2 50".into(), String::new()));
    let printed = folder.run("convert cut.x --join-clips -o joined.x", 0).0;
    folder.write("ranges.txt", format!("\u{feff}# moves\r\n\r\n{}", printed.replace('\n', " \r\n")));
    assert_eq!(clips("ranges.txt").0, "anim0 19, anim2 50");
    folder.write("long.fpe", "anim1 = 90,120\nanim2 = 121,130\nanim1 = 80,120");
    let (cut, said) = clips("long.fpe");
    assert!(cut == "anim1 20" && said.contains("\"anim2=121..130\""), "{cut}: {said}");

    for (file, text, words) in [
        ("bad.fpe", "anim0 = 0,19\nanim1 = 30,20", "bad.fpe:2: anim1 is \"30,20\""),
        ("bad.fpe", "animmax = 0", "bad.fpe: there is no range"),
        ("bad.txt", "Walk=0..9\nRun 10 20", "bad.txt:2: \"Run 10 20\" is no range"),
        ("bad.txt", "Walk=0..900", "does not fit"),
    ] {
        folder.write(file, text);
        folder.assert_refuses(&format!("convert {GUARD} --split-from {file} -o a.glb"), 1, words);
    }
}

#[test]
fn convert_tells_many_renames_in_one_line() {
    let folder = Folder::with(&[]);
    let frames: String = (0..54).map(|number| format!(" Frame {number}th {{}}")).collect();
    folder.write("a.x", square("") + &frames);
    let renames = |flags: &str| folder.run(&format!("convert a.x -o b.x {flags}"), 0).1.matches("[renamed]").count();
    assert_eq!((renames(""), renames("--verbose")), (1, 54));
}
