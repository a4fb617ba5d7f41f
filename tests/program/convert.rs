//! `convert`: which files it writes. The library's tests look inside them.

use crate::common::*;

#[test]
fn the_extension_or_the_flag_chooses_the_format() {
    let folder = Folder::with_knight();
    for (output, start) in [
        ("a.glb", "glTF"),
        ("a.gltf", "{"),
        ("a.x", "xof 0303txt 0032"),
        ("a.x --to bin", "xof 0303bin 0032"),
        ("a.x --to tzip", "xof 0303tzip0032"),
        ("a.x --to bzip", "xof 0303bzip0032"),
    ] {
        assert_eq!(folder.run(&format!("convert knight.x -o {output}"), 0).1, "");
        assert!(folder.read(output.split(' ').next().unwrap()).starts_with(start.as_bytes()), "{output}");
    }
    folder.assert_refuses("convert knight.x -o b.dae", 2, "--to");
    folder.assert_refuses("convert knight.x -o b.glb --to bin", 2, "end in .x");
    folder.assert_refuses("convert knight.x -o knight.x", 1, "never written over");
    folder.assert_refuses("convert . -o . --to bin", 1, "never written over");
}

#[test]
fn a_tree_becomes_a_tree_past_a_bad_file() {
    let (folder, model) = (Folder::with(&[]), std::fs::read(project("tests/data/format/space.x")).unwrap());
    ["in/a.x", "in/駅/b.X"].into_iter().for_each(|name| folder.write(name, &model));
    folder.write("in/駅/bad.x", &model[..model.len() / 2]);
    let (summary, messages) = folder.run("convert in -o out", 1);
    assert_eq!(summary, "3 files: 2 clean, 0 with warnings, 1 failed\n");
    assert!(messages.contains("bad.x:"), "{messages}");
    assert_eq!(folder.list("out"), ["a.glb", "駅/b.glb"]);
}

#[test]
fn two_inputs_never_share_an_output() {
    let (folder, model) = (Folder::with(&[]), std::fs::read(project("tests/data/format/space.x")).unwrap());
    ["1/a.x", "2/A.x", "2/a_2.x"].into_iter().for_each(|name| folder.write(name, &model));
    assert!(folder.run("convert 1/a.x 2/A.x 2/a_2.x -o out", 0).1.contains("its name is taken"));
    assert_eq!(folder.list("out"), ["A_3.glb", "a.glb", "a_2.glb"]);
}

#[test]
fn wildcards_need_no_shell_and_brackets_are_plain() {
    let (folder, model) = (Folder::with(&[]), std::fs::read(project("tests/data/format/space.x")).unwrap());
    ["[ab]1.x", "[ab]2.X", "a3.x"].into_iter().for_each(|name| folder.write(name, &model));
    folder.run("convert [ab]*.x -o out", 0);
    assert_eq!(folder.list("out"), ["[ab]1.glb", "[ab]2.glb"]);
    assert_eq!(folder.run("check *.x", 0).0, "3 files: 3 clean, 0 with warnings, 0 failed\n");
    assert!(folder.run("check c?.x", 1).0.contains("c?.x: cannot read"));
}

#[test]
fn a_model_in_the_output_folder_is_neither_replaced_nor_forgotten() {
    let (folder, model) = (Folder::with(&[]), std::fs::read(project("tests/data/format/space.x")).unwrap());
    folder.write("game/hero.x", &model);
    folder.write("game/Boat.X", &model);
    for _ in 0..2 {
        assert!(folder.run("convert game -o game/out --to txt", 0).0.starts_with("2 files: 2 clean"));
    }
    assert_eq!(folder.list("game/out"), ["Boat.X", "hero.x"]);

    folder.write("game/out/hero.x", &model);
    folder.write("game/out/own.x", &model);
    assert!(folder.run("convert game -o game/out --to txt", 1).1.contains("never written over"));
    assert_eq!(folder.read("game/out/hero.x"), model);
    assert_eq!(folder.list("game/out"), ["Boat.X", "hero.x", "out/own.x", "own.x"]);
}

#[test]
fn clips_are_cut_chosen_renamed_and_joined() {
    let folder = Folder::with_knight();
    let clips = |flags: &str| {
        folder.run(&format!("convert knight.x -o out.x {flags}"), 0);
        let clips = folder.json("info out.x --json")["clips"].clone();
        clips.as_array().unwrap().iter().map(|clip| clip["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(clips("--clip Walk --split Left=0..9 --split Right=9..18"), "Idle Left Right Attack");
    assert_eq!(clips("--add-clip Step=2..9@Walk --clip Step --clip 0 --rename Idle=Wait"), "Step Wait");
    assert_eq!(clips("--no-clips"), "");
    let (lines, _) = folder.run("convert knight.x -o out.x --join-clips", 0);
    assert!(lines.starts_with("Idle=0..") && lines.lines().count() == 3, "{lines}");
    folder.assert_refuses("convert knight.x -o no.x --split Late=0..9999999", 1, "does not fit clip \"Idle\"");
    folder.assert_refuses("convert knight.x -o no.x --split Back=9..2", 2, "Walk=168..187");
    folder.assert_refuses("convert knight.x -o no.x --rename Walk=Idle", 1, "two clips would be called");
    folder.assert_refuses("convert knight.x -o no.x --attach sword.x@Tail", 1, "there is no frame \"Tail\"");
    folder.assert_refuses("convert knight.x -o no.glb --for mmd", 2, "does not read glb");
    folder.assert_refuses("convert knight.x -o no.x --for panda3d --to bin", 2, "--to txt");
}

#[test]
fn clips_come_from_a_folder_or_a_pattern() {
    let folder = Folder::with_knight();
    for name in ["Walk", "Attack"] {
        folder.write("moves/notes.txt", "");
        folder.run(&format!("convert knight.x -o moves/{name}.x --clip {name} --rename {name}=New{name}"), 0);
    }
    folder.write("moves/sword.x", folder.read("sword.x"));
    for source in ["moves", "moves/*k.x"] {
        let clips = folder.json(&format!("info knight.x --json --anim {source}"))["clips"].clone();
        assert_eq!(
            [&clips[3]["name"], &clips[4]["name"], &clips[5]],
            ["NewAttack".into(), "NewWalk".into(), serde_json::Value::Null].each_ref()
        );
    }
}

#[test]
fn a_tree_with_copied_textures_stands_alone_with_each_image_once() {
    let folder = Folder::with(&[]);
    let model = |texture: &str| {
        let material = format!("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"{texture}\"; }} }}");
        format!(
            "xof 0303txt 0032 Mesh {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {{ 1; 1; 0; {material} }} }}"
        )
    };
    let [first, second] =
        ["data/knight.png", "tests/data/cases/wall.png"].map(|path| std::fs::read(project(path)).unwrap());
    for (place, image) in [("a", &first), ("b/deep", &first), ("c", &second)] {
        folder.write(&format!("route/{place}/m.x"), model("C:\\old\\WALL.png"));
        folder.write(&format!("route/{place}/wall.png"), image);
    }
    for _ in 0..2 {
        folder.run("convert route -o out --to txt --copy-textures", 0);
        assert_eq!(folder.list("out/textures"), ["WALL.png", "WALL_2.png"]);
    }
    std::fs::remove_dir_all(folder.path("route")).unwrap();
    folder.run("check out --strict", 0);
    for (place, image) in [("a", &first), ("b/deep", &first), ("c", &second)] {
        let info = folder.json(&format!("info out/{place}/m.x --json"));
        assert_eq!(&folder.read(info["textures"][0]["path"].as_str().unwrap()), image, "{place}");
    }
}

#[test]
fn the_rest_of_a_folder_is_copied_or_counted() {
    let folder = Folder::with(&[]);
    folder.write("route/Structure/Rail.x", crate::files::square("Rail.png"));
    folder.write("route/Structure/Rail.png", crate::files::red());
    folder.write("route/Structure/List.csv", "list");
    folder.write("route/Map.txt", "map");
    let said = folder.run("convert route --for bve -o bare", 0).1;
    assert!(said.contains("2 other files") && said.contains("Map.txt") && said.contains("--copy-rest"), "{said}");

    for (output, map) in
        [("package", "map"), ("package", "new map"), ("route/out", "new map"), ("route/out", "new map")]
    {
        folder.write("route/Map.txt", map);
        assert!(!folder.run(&format!("convert route --for bve --copy-rest -o {output}"), 0).1.contains("left out"));
        assert_eq!(folder.list(output), ["Map.txt", "Structure/List.csv", "Structure/Rail.png", "Structure/Rail.x"]);
        assert_eq!(folder.read(&format!("{output}/Map.txt")), map.as_bytes());
    }
    folder.assert_refuses("convert route/Structure/Rail.x -o a.glb --copy-rest", 2, "folder");
}

#[cfg(unix)]
#[test]
fn the_rest_includes_no_link_that_leads_out_of_the_folder() {
    let folder = Folder::with(&[]);
    folder.write("route/a.x", crate::files::square(""));
    folder.write("route/Map.txt", "map");
    folder.write("secret.txt", "mine");
    for (link, target) in [("Copy.txt", "Map.txt"), ("Readme.txt", "../secret.txt")] {
        std::os::unix::fs::symlink(target, folder.path("route").join(link)).unwrap();
    }
    assert!(folder.run("convert route --copy-rest -o out", 0).1.contains("Readme.txt"));
    assert_eq!(folder.list("out"), ["Copy.txt", "Map.txt", "a.glb"]);
}
