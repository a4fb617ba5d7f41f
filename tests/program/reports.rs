//! `info` and `check`.

use serde_json::{Value, json};

use crate::common::*;
use crate::files::square;
use crate::games::{RED, png};

const SLIDING: &str = "xof 0303txt 0032
Frame Root { Frame A { Mesh { 4; 0;0;0;, 0;2;0;, 1;2;0;, 1;0;0;; 1; 4;0,1,2,3;;
  MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"D:\\art\\wall.bmp\"; } } } } } }
AnimTicksPerSecond { 50; }
AnimationSet Slide { Animation { { A } AnimationKey { 2; 2; 0;3;2,0,0;;, 100;3;6,0,0;;; } } }";

#[test]
fn info_has_the_documented_fields() {
    let folder = Folder::with(&[]);
    folder.write("模型.x", SLIDING);
    let mut info = folder.json("info 模型.x --json --time 0.5");
    assert!(info["warnings"][0]["message"].take().as_str().unwrap().contains("wall.bmp"));
    let world = |x: f64| json!([1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0]);
    let want = json!({
        "format": "x", "encoding": "txt", "code_page": "UTF-8", "meshes": 1, "triangles": 2, "materials": 1,
        "frames": [{"name": "Root", "parent": null, "world": world(0.0)}, {"name": "A", "parent": 0, "world": world(3.0)}],
        "clips": [{"name": "Slide", "ticks": 100, "ticks_per_second": 50, "seconds": 2.0}],
        "textures": [{"name": "D:\\art\\wall.bmp", "path": null, "size": null}],
        "bounds": {"min": [3.0, 0.0, 0.0], "max": [4.0, 2.0, 0.0]},
        "warnings": [{
            "code": "texture-not-found", "urgency": "missing-texture", "message": null, "line": 3, "offset": null,
            "count": 1, "direct3d": null, "path": "模型.x",
        }],
    });
    assert_eq!(info, want);
}

#[test]
fn info_follows_the_flags_of_time() {
    let folder = Folder::with(&[]);
    folder.write("a.x", SLIDING);
    for (flags, x) in [
        ("", 0.0),
        ("--tick 50", 4.0),
        ("--time 2.5", 3.0),
        ("--time 2.5 --once", 6.0),
        ("--time 0.5 --speed -1", 5.0),
        ("--time 0.5 --ticks-per-second 100", 4.0),
        ("--time 1.5 --range 25..75", 4.0),
    ] {
        assert_eq!(folder.json(&format!("info a.x --json {flags}"))["bounds"]["min"][0], x, "{flags}");
    }
}

#[test]
fn the_summary_has_the_clips_and_the_tree() {
    let folder = Folder::with(&["tests/data/format/only_clips.x"]);
    folder.write("a.x", SLIDING);
    let (summary, message) = folder.run("info a.x --anim only_clips.x", 0);
    assert!(summary.contains("Slide: 2.000 s") && summary.contains("\n  Root\n    A  [mesh"), "{summary}");
    assert_eq!(message, "only_clips.x: 1 clip added; 1 of 2 tracks bound\n");
}

#[test]
fn check_goes_past_a_bad_file_and_counts() {
    let folder = Folder::with(&["data/sword.x", "data/knight.png"]);
    folder.write("cut.X", &SLIDING[..70]);
    folder.write("below/a.x", std::fs::read(project("tests/data/format/sign_flip.x")).unwrap());
    let (report, _) = folder.run("check .", 1);
    assert!(
        report.contains("cut.X:2: the file is cut off") && report.contains("Direct3D turns the long way"),
        "{report}"
    );
    assert!(report.ends_with("3 files: 1 clean, 1 handled, 0 with warnings, 1 failed\n"), "{report}");

    let lines: Vec<Value> = folder.run("check . --json", 1).0.lines().map(|line| line.parse().unwrap()).collect();
    let facts: Vec<_> =
        lines.iter().map(|line| (line["error"].is_null(), line["warnings"][0]["direct3d"].as_str())).collect();
    assert_eq!(facts, [(true, Some("differs")), (false, None), (true, None)]);

    assert_eq!(folder.run("check below", 0).1, "");
    folder.run("check below --strict", 1);
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = Folder::with(&[]);
    folder.write("a.x", SLIDING.replace("wall", "\x1b[2J\u{9b}\u{202e}"));
    for args in ["info a.x", "info a.x --json", "check a.x", "check a.x --json", "convert a.x -o a.glb"] {
        let (results, messages) = folder.run(args, 0);
        let all = results + &messages;
        assert!(all.contains("[2J") && !all.contains(['\x1b', '\u{9b}', '\u{202e}']), "{args}: {all}");
    }
    assert_eq!(folder.json("info a.x --json")["textures"][0]["name"], "D:\\art\\\x1b[2J\u{9b}\u{202e}.bmp");
}

/// With the paths of every system alike.
fn checked(folder: &Folder, args: &str, code: i32) -> String {
    folder.run(&format!("check {args}"), code).0.replace('\\', "/")
}

fn game_with_faults() -> Folder {
    let folder = Folder::with(&[]);
    for number in 0..12 {
        folder.write(&format!("game/models/rail{number}.x"), square("rail.tga"));
    }
    folder.write("game/models/rail.png", png(RED));
    folder.write("game/models/a.x", square("C:\\art\\Brick_Wall.bmp"));
    folder.write("game/models/b.x", square("brick_wall.bmp"));
    folder.write("game/models/c.x", square("sky.bmp"));
    folder.write("game/textures/brickwal.png", png(RED));
    folder
}

#[test]
fn each_cause_is_one_line_and_the_worst_comes_first() {
    let folder = game_with_faults();
    let want = r#"warning: A texture is missing in 3 models: "Brick_Wall.bmp", "sky.bmp". Add its folder with --texture-dir, or choose an image with --relink [texture-not-found]
handled: A texture has another folder or format in 12 models: "rail.tga" [texture-elsewhere]

Missing textures
  Brick_Wall.bmp, wanted by 2 models (a.x, b.x); near match: game/textures/brickwal.png
  sky.bmp, wanted by 1 model (c.x)

First find the missing textures: try a near match, as in --relink "Brick_Wall.bmp=game/textures/brickwal.png".
15 files: 0 clean, 12 handled, 3 with warnings, 0 failed
"#;
    assert_eq!(checked(&folder, "game", 0), want);
    let fixed = checked(&folder, "game --relink Brick_Wall.bmp=game/textures/brickwal.png", 0);
    assert!(fixed.ends_with("2 clean, 12 handled, 1 with warnings, 0 failed\n"), "{fixed}");
    assert!(checked(&folder, "game/models/rail1.x --strict", 1).contains("[texture-elsewhere]"));
}

#[test]
fn verbose_and_json_keep_every_detail() {
    let folder = game_with_faults();
    let said = checked(&folder, "game --verbose", 0);
    assert_eq!(said.lines().filter(|line| line.starts_with("warning: game/models/")).count(), 15);
    let list = "Missing textures
  Brick_Wall.bmp, wanted by 2 models
    game/models/a.x
    game/models/b.x
    near match: game/textures/brickwal.png
  sky.bmp, wanted by 1 model
    game/models/c.x
";
    assert!(said.contains(list), "{said}");

    let rows: Vec<Value> = folder.run("check game --json", 0).0.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.iter().filter(|row| row["warnings"][0]["urgency"] == "handled").count(), 12);
    assert_eq!(rows[1]["missing_textures"], json!(["brick_wall.bmp"]));
    assert!(rows[1]["near_matches"]["brick_wall.bmp"][0].as_str().unwrap().ends_with("brickwal.png"));
}

#[test]
fn files_that_fail_alike_share_a_line() {
    let folder = Folder::with(&[]);
    for name in ["a.x", "b.x", "c.x"] {
        folder.write(name, &SLIDING[..70]);
    }
    folder.write("d.x", "no model");
    let said = checked(&folder, ".", 1);
    let errors: Vec<&str> = said.lines().filter(|line| line.starts_with("error: ")).collect();
    assert!(errors.len() == 2 && errors[0].ends_with("Likewise in 2 more files: b.x, c.x"), "{said}");
    assert!(said.contains("First see to the 4 files that did not load; --salvage"), "{said}");
    assert_eq!(checked(&folder, ". --verbose", 1).matches("error: ").count(), 4);
}

#[test]
fn a_long_list_of_missing_textures_is_cut_and_guessing_is_offered() {
    let folder = Folder::with(&[]);
    for number in 0..14 {
        folder.write(&format!("mod/models/item{number}.x"), square(&format!("lost{number}.bmp")));
    }
    folder.write("mod/models/item0.png", png(RED));
    folder.write("mod/textures/item1.png", png(RED));
    let said = checked(&folder, "mod", 0);
    assert!(said.contains("  and 6 more without a near match; --verbose lists all\n"), "{said}");
    assert!(said.contains("--guess-textures would give 2 models the image of their own name: item0.x, item1.x"));
    assert!(checked(&folder, "mod --guess-textures", 0).ends_with("2 clean, 12 with warnings, 0 failed\n"));
}

#[test]
fn two_choices_in_a_deep_folder_differ() {
    let folder = Folder::with(&[]);
    let deep = ["a-folder-with-a-long-name"; 5].join("/");
    folder.write(&format!("{deep}/meshbank/floor.x"), square("floor.png"));
    folder.write(&format!("{deep}/texturebank/scifi/floor.png"), png(RED));
    folder.write(&format!("{deep}/texturebank/ww2/floor.png"), png([0; 3]));
    let said = checked(&folder, &format!("{deep}/meshbank/floor.x"), 0);
    let warning = said.lines().next().unwrap();
    assert!(warning.contains("scifi/floor.png") && warning.contains("ww2/floor.png"), "{said}");
    assert!(said.contains("near matches: scifi/floor.png or ww2/floor.png"), "{said}");
}

#[test]
fn an_engines_rules_are_causes_of_their_own_whatever_the_names() {
    let folder = Folder::with(&[]);
    let painted = square("").replace("1;1;1;1;;", "1;0;0;1;;");
    folder.write("mod/a.x", &painted);
    folder.write("mod/b.x", painted.replacen("Mesh {", "Mesh Lid {", 1));
    folder.write("mod/c d.x", &painted);
    let said = checked(&folder, "mod --for luanti", 0);
    let rules: Vec<&str> = said.lines().filter(|line| line.ends_with("[not-for-engine]")).collect();
    assert!(rules.len() == 2 && rules[0].starts_with("warning: 3 models, as in a.x: "), "{said}");
    assert!(rules[1].contains("c d.x") && said.contains("First see to [not-for-engine]"), "{said}");
}
