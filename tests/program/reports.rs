//! `info` and `check`.

use serde_json::{Value, json};

use crate::common::*;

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
            "code": "texture-not-found", "message": null, "line": 3, "offset": null, "count": 1, "direct3d": null,
            "path": "模型.x",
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
    assert!(report.ends_with("3 files: 1 clean, 1 with warnings, 1 failed\n"), "{report}");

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
