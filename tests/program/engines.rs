//! `--for`, and the flags that go with it.

use crate::common::*;

#[test]
fn a_tree_for_luanti_has_only_names_that_its_server_sends() {
    let folder = Folder::with_knight();
    folder.write("mod/Old Knight.X", folder.read("knight.x"));
    folder.write("mod/KNIGHT.PNG", folder.read("knight.png"));
    let (said, _) = folder.run("check mod --for luanti", 0);
    assert!(said.contains("Old_Knight.x") && said.contains("KNIGHT.PNG"), "{said}");
    folder.run("convert mod --for luanti -o out --ranges ranges.lua", 0);
    assert_eq!(folder.list("out"), ["Old_Knight.x", "Old_Knight.x.ranges.lua", "knight.png"]);
    folder.run("check out --for minetest --strict", 0);
}

#[test]
fn each_style_of_ranges_is_written_and_two_cut_the_model_again() {
    let folder = Folder::with_knight();
    let (printed, notes) = folder.run("convert knight.x --for luanti -o mob.glb --ranges mob.lua", 0);
    assert!(notes.contains("# 30 frames a second\n# textures: \"knight.png\""), "{notes}");
    let lua = String::from_utf8(folder.read("mob.lua")).unwrap();
    assert!(lua.starts_with("return {\n\tmesh = \"mob.glb\",") && lua.contains("[\"Idle\"] = {x = 0, y = "), "{lua}");

    let lengths = |model: &str| -> Vec<_> {
        folder.json(&format!("info {model} --json"))["clips"]
            .as_array()
            .unwrap()
            .iter()
            .map(|clip| clip["seconds"].clone())
            .collect()
    };
    for ranges in ["moves.txt", "moves.fpe"] {
        folder.run(&format!("convert knight.x --join-clips -o joined.fbx --ranges {ranges}"), 0);
        folder.run(&format!("convert joined.fbx --split-from {ranges} -o back.x"), 0);
        assert_eq!(lengths("back.x"), lengths("knight.x"));
    }
    assert!(folder.read("moves.txt").starts_with(printed.as_bytes()));
    folder.assert_refuses("convert knight.x -o a.x --ranges a.txt", 1, "--join-clips");
}

#[test]
fn a_pose_is_for_any_output_without_animation() {
    let folder = Folder::with_knight();
    let top = |args: &str| folder.json(&format!("info {args} --json"))["bounds"]["max"][2].as_f64().unwrap();
    let posed = top("knight.x --clip Walk --time 0.2");
    assert!((posed - top("knight.x")).abs() > 0.01);
    for (flags, output) in [("--for mmd", "a.x"), ("--flatten", "a.glb")] {
        folder.run(&format!("convert knight.x {flags} --clip Walk --time 0.2 -o {output}"), 0);
        assert!((top(output) - posed).abs() < 1e-4);
    }
    folder.assert_refuses("convert knight.x --for luanti --time 1 -o b.x", 2, "--flatten");
    folder.assert_refuses("convert knight.x --for luanti -o b.fbx", 2, "glb");
}

#[test]
fn zomboid_is_told_of_a_namesake_that_would_win() {
    let folder = Folder::with_knight();
    folder.run("convert knight.x -o hero.glb", 0);
    assert!(folder.run("convert hero.glb --for zomboid -o hero.x", 0).1.contains("loads \"hero.glb\" in place"));
}

#[test]
fn a_huge_image_is_refused_before_it_is_decoded() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 16_384, 16_384);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; 16_384 * 2048]).unwrap();
    let folder = Folder::with_knight();
    folder.write("knight.png", png);
    folder.assert_refuses("convert knight.x --for mmd -o a.x", 1, "16384x16384");
}
