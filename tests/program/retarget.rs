//! `--retarget`, `--bone-map` and `--wear`.

use crate::common::Folder;

fn folder() -> Folder {
    Folder::with(&["data/knight.x", "data/knight.png", "data/sword.x", "data/dancer.x"])
}

fn matched(folder: &Folder, more: &str) -> Vec<String> {
    let (text, _) = folder.run(&format!("info knight.x --retarget dancer.x {more}"), 0);
    text.lines().filter(|line| line.contains('=')).map(str::to_owned).collect()
}

#[test]
fn anim_names_retarget_which_adds_the_clips_after_the_models_own() {
    let folder = folder();
    folder.assert_refuses("convert knight.x --anim dancer.x -o out.x", 1, "--retarget");
    let (_, said) = folder.run("convert knight.x --retarget dancer.x -o out.x", 0);
    assert!(said.contains("dancer.x: 1 clip added; retargeted to 15 bones"), "{said}");
    let [saved, given] = ["out.x", "dancer.x"].map(|file| folder.json(&format!("info {file} --json"))["clips"].clone());
    assert_eq!(saved[3], given[0]);
    let bounds =
        |model: &str| folder.json(&format!("info {model} --clip Dance --time 0.7 --json"))["bounds"]["max"][1].as_f64();
    assert!((bounds("out.x").unwrap() - bounds("knight.x --retarget dancer.x").unwrap()).abs() < 1e-3);
    folder.assert_refuses("convert sword.x --retarget dancer.x -o a.x", 1, "sword.x: no humanoid");
}

#[test]
fn info_prints_the_match_as_a_bone_map_that_is_read_however_it_is_saved() {
    let folder = folder();
    let automatic = matched(&folder, "");
    assert!(automatic.contains(&"LeftLeg=L_Shin".into()) && automatic.contains(&"Head=Head".into()), "{automatic:?}");
    let json = folder.json("info knight.x --retarget dancer.x --json");
    assert_eq!(json["retargeted"][0]["bone_map"][0], serde_json::json!(["Hips", "Hips"]));

    let text = format!("# 頭\r\n{}\r\n\r\n  neck = \"plume\"\t\r\n=Head\r\n", automatic.join("\r\n"));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let corrected: Vec<_> = automatic.iter().map(|line| line.replace("Head=Head", "Neck=Plume")).collect();
    for bytes in [utf16, format!("\u{feff}{text}").into_bytes(), text.replace('\n', "").into_bytes()] {
        folder.write("map.txt", bytes);
        assert_eq!(matched(&folder, "--bone-map map.txt"), corrected);
    }
    folder.write("map.txt", "Hips=Hips\nHead -> Head\n");
    folder.assert_refuses("info knight.x --retarget dancer.x --bone-map map.txt", 1, "map.txt:2: \"Head -> Head\"");
}

#[test]
fn a_folder_gives_the_clips_of_its_humanoids() {
    let folder = folder();
    for (file, copy) in [("dancer.x", "moves/a.x"), ("sword.x", "moves/b.x"), ("dancer.x", "moves/c.x")] {
        folder.write(copy, folder.read(file));
    }
    let clips = folder.json("info knight.x --retarget moves --in-place --json")["clips"].clone();
    let names: Vec<_> = clips.as_array().unwrap().iter().map(|clip| clip["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Idle", "Walk", "Attack", "Dance", "c"]);
}

#[test]
fn a_garment_from_another_format_moves_with_the_body() {
    let folder = folder();
    folder.run("convert knight.x --no-clips --scale 100 -o suit.fbx", 0);
    let [bare, dressed] = ["", "--wear suit.fbx"]
        .map(|more| folder.json(&format!("info knight.x {more} --clip Attack --tick 12 --json")));
    assert_eq!(dressed["meshes"], 2);
    for (end, axis) in ["min", "max"].into_iter().flat_map(|end| [0, 1, 2].map(|axis| (end, axis))) {
        let [bare, dressed] = [&bare, &dressed].map(|info| info["bounds"][end][axis].as_f64().unwrap());
        assert!((bare - dressed).abs() < 1e-3, "{bare} {dressed}");
    }
}
