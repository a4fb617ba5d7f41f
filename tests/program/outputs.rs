//! No output takes the place of a user's file, or changes what kind of file it is.

use serde_json::Value;

use crate::common::*;
use crate::files::{red, square};

#[test]
fn a_picture_never_replaces_a_texture_even_one_that_is_not_drawn() {
    let folder = Folder::with(&[]);
    folder.write("hero.x", square("hero.png"));
    folder.write("other.png", red());
    for (bytes, flags) in
        [(red(), "--texture other.png"), (red(), "--relink hero.png=other.png"), (red()[..40].into(), "")]
    {
        folder.write("hero.png", &bytes);
        for command in ["render", "bake"] {
            folder.assert_refuses(&format!("{command} hero.x {flags} -o hero.png"), 1, "never written over");
        }
        assert_eq!(folder.read("hero.png"), bytes);
    }
}

#[test]
fn bake_replaces_only_its_own_json() {
    let (folder, bake) = (Folder::with(&[]), "bake hero.x --directions 1 --size 8x8 -o");
    folder.write("hero.x", square(""));
    folder.write("stats.json", r#"{"health": 100}"#);
    folder.assert_refuses(&format!("{bake} stats.png"), 1, "stats.json: ");
    assert_eq!(folder.read("stats.json"), br#"{"health": 100}"#);
    for _ in 0..2 {
        folder.run(&format!("{bake} sheet.png"), 0);
    }
}

#[test]
fn a_picture_of_a_model_never_becomes_its_texture() {
    for (named, command) in [
        ("giant.bmp", "render giant.x -o giant.png"),
        ("giant.bmp", "render giant.x -o giant.gif"),
        ("giant.png", "render giant.x -o giant.png"),
        ("giant.png", "bake giant.x --directions 1 -o giant.png"),
        ("", "render giant.x -o giant.png"),
    ] {
        let folder = Folder::with(&[]);
        folder.write("giant.x", square(named));
        for _ in 0..2 {
            folder.run(&format!("{command} --size 8x8"), 0);
        }
        assert_eq!(
            folder.json("info giant.x --json --guess-textures")["textures"][0]["path"],
            Value::Null,
            "{command}"
        );
        if named == "giant.png" {
            folder.write("billboard.x", square("giant.png"));
            assert_eq!(folder.json("info billboard.x --json")["textures"][0]["path"], "giant.png");
        }
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&["data/sword.x"]);
    folder.write("kept.glb", "old");
    let writable = folder.path("kept.glb").metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(folder.path("kept.glb"), read_only).unwrap();
    folder.assert_refuses("convert sword.x -o kept.glb", 1, "read-only");
    std::fs::set_permissions(folder.path("kept.glb"), writable).unwrap();
}

#[test]
fn an_output_s_path_may_be_long() {
    let folder = Folder::with(&["data/sword.x"]);
    let deep = vec!["d".repeat(70); 4].join("/");
    folder.write(&format!("{deep}/a.glb"), "old");
    folder.run(&format!("convert sword.x -o {deep}/a.glb"), 0);
    assert!(folder.read(&format!("{deep}/a.glb")).starts_with(b"glTF"));
}

#[cfg(windows)]
#[test]
fn an_output_that_another_program_holds_is_said_to_be_open() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = Folder::with(&["data/sword.x"]);
    folder.write("held.glb", "old");
    let _held = std::fs::File::options().read(true).share_mode(1).open(folder.path("held.glb")).unwrap();
    folder.assert_refuses("convert sword.x -o held.glb", 1, "another program has it open");
}

#[cfg(unix)]
#[test]
fn links_pipes_and_modes_outlast_a_write() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = Folder::with(&["data/sword.x"]);
    folder.write("real/a.glb", "old");
    std::fs::set_permissions(folder.path("real/a.glb"), PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in [("link.glb", "real/a.glb"), ("loose.glb", "real/new.glb")] {
        symlink(target, folder.path(link)).unwrap();
        folder.run(&format!("convert sword.x -o {link}"), 0);
        assert!(folder.path(link).is_symlink() && folder.read(target).starts_with(b"glTF"));
    }
    assert_eq!(folder.path("real/a.glb").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    symlink("sword.x", folder.path("back.x")).unwrap();
    folder.assert_refuses("convert sword.x -o back.x", 1, "never written over");

    let pipe = folder.path("pipe.glb");
    outcome(std::process::Command::new("mkfifo").arg(&pipe), 0);
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    folder.run("convert sword.x -o pipe.glb", 0);
    assert!(folder.path("pipe.glb").metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().starts_with(b"glTF"));
}

fn blue() -> Vec<u8> {
    crate::files::png(&[[0, 0, 255, 255]])
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn contents(folder: &Folder, name: &str) -> Vec<(String, Vec<u8>)> {
    folder.list(name).into_iter().map(|file| (file.clone(), folder.read(&format!("{name}/{file}")))).collect()
}

#[test]
fn a_file_that_goes_with_a_model_replaces_only_a_part_of_the_old_output() {
    let folder = Folder::with(&[]);
    folder.write("hero.png", red());
    for (output, foreign, free) in [
        ("hero.obj", "hero.mtl", "hero_2.mtl"),
        ("a.gltf", "a.gltf.bin", "a.gltf_2.bin"),
        ("b.gltf", "b.gltf.0.png", "b.gltf.0_2.png"),
    ] {
        folder.write(foreign, "mine");
        folder.write("hero.x", square("hero.png"));
        folder.write("hero.png", red());
        let said = folder.run(&format!("convert hero.x -o {output}"), 0).1;
        assert!(said.contains(foreign) && said.contains(free), "{said}");
        assert!(text(&folder, output).contains(free));

        let (files, old) = (folder.list(""), folder.read(free));
        folder.write("hero.x", square("hero.png").replace("1;1;1;1;;", "1;1;1;0.5;;"));
        folder.write("hero.png", blue());
        folder.run(&format!("convert hero.x --scale 2 -o {output}"), 0);
        assert_eq!((folder.list(""), text(&folder, foreign)), (files, "mine".into()));
        assert_ne!(folder.read(free), old);

        folder.run(&format!("convert hero.x -o {output} --overwrite"), 0);
        assert_ne!(folder.read(foreign), b"mine");
    }
}

#[test]
fn a_part_that_another_model_shares_is_kept() {
    let folder = Folder::with(&[]);
    folder.write("hero.x", square(""));
    folder.run("convert hero.x -o hero.obj", 0);
    folder.write("lod.obj", folder.read("hero.obj"));
    let library = folder.read("hero.mtl");
    folder.write("hero.x", square("").replace("1;1;1;1;;", "1;0;0;1;;"));
    folder.run("convert hero.x -o hero.obj", 0);
    assert_eq!(folder.read("hero.mtl"), library);
    folder.run("convert lod.obj --no-clips -o hero.obj --overwrite", 0);
    assert_eq!(folder.read("hero.mtl"), library);
}

#[test]
fn an_image_that_was_painted_on_outlasts_the_next_export() {
    let folder = Folder::with(&[]);
    folder.write("in/hero.x", square("skin.png"));
    folder.write("in/skin.png", red());
    folder.write("out/keep.txt", "");
    folder.run("convert in/hero.x -o out/hero.obj", 0);
    folder.write("out/skin.png", "painted");
    for image in [red(), blue()] {
        folder.write("in/skin.png", &image);
        folder.run("convert in/hero.x -o out/hero.obj", 0);
        assert_eq!(folder.list("out"), ["hero.mtl", "hero.obj", "keep.txt", "skin.png", "skin_2.png"]);
        assert_eq!((folder.read("out/skin.png"), folder.read("out/skin_2.png")), (b"painted".into(), image));
    }
}

#[test]
fn a_tree_replaces_only_results_that_lie_apart_from_the_inputs() {
    let folder = Folder::with(&[]);
    folder.write("art/hero.x", square(""));
    for (output, kept) in [("art", "art/hero.glb"), ("art/out", "art/out/hero.glb"), (".", "hero.glb")] {
        folder.write(kept, "mine");
        folder.assert_refuses(&format!("convert art -o {output}"), 1, "--overwrite");
        assert_eq!(folder.read(kept), b"mine");
        folder.run(&format!("convert art -o {output} --overwrite"), 0);
        folder.run(&format!("convert art -o {output}"), 0);
        assert!(folder.read(kept).starts_with(b"glTF"));
    }
    folder.assert_refuses("convert art/hero.glb --to txt -o art", 1, "--overwrite");
    folder.assert_refuses("convert art --to bin -o art --overwrite", 1, "never written over");

    folder.write("more/hero.x", square(""));
    ["out/hero.glb", "out/hero_2.glb"].into_iter().for_each(|name| folder.write(name, "old"));
    folder.assert_refuses("convert art/hero.x more/hero.x -o out", 1, "hero_2.glb");
    assert!(folder.read("out/hero.glb").starts_with(b"glTF") && folder.read("out/hero_2.glb") == b"old");
}

#[test]
fn numbered_pictures_replace_only_pictures_that_xplay_drew() {
    let (folder, render) =
        (Folder::with(&["data/sword.x"]), "render sword.x --size 8x8 --duration 1 --fps 2 -o f%d.png");
    folder.write("f1.png", red());
    folder.assert_refuses(render, 1, "f1.png: ");
    folder.run(&format!("{render} --overwrite"), 0);
    folder.run(render, 0);
    assert_eq!(folder.image("f1.png").width(), 8);
}

#[cfg(unix)]
#[test]
fn a_link_under_a_name_that_xplay_chooses_leads_no_write_away() {
    for (link, target, command, code) in [
        ("a.mtl", "notes.txt", "convert pack/a.x -o pack/a.obj", 0),
        ("a.mtl", "new.txt", "convert pack/a.x -o pack/a.obj", 0),
        ("a.mtl", "notes.txt", "convert pack/a.x -o pack/a.obj --overwrite", 0),
        ("t.png", "new.png", "convert pack/a.x -o pack/a.obj", 0),
        ("a.glb", "notes.txt", "convert pack -o pack", 1),
        ("a.glb", "new.txt", "convert pack -o pack --overwrite", 0),
        ("textures", "", "convert pack --to obj -o pack --overwrite", 1),
        ("s.json", "new.txt", "bake pack/a.x --size 8x8 -o pack/s.png", 1),
        ("f0.png", "new.png", "render pack/a.x --size 8x8 --duration 1 --fps 1 -o pack/f%d.png --overwrite", 0),
    ] {
        let folder = Folder::with(&[]);
        folder.write("pack/a.x", square("skins/t.png"));
        folder.write("pack/skins/t.png", red());
        folder.write("home/notes.txt", "mine");
        std::os::unix::fs::symlink(format!("../home/{target}"), folder.path("pack").join(link)).unwrap();
        folder.run(command, code);
        assert_eq!(contents(&folder, "home"), [("notes.txt".into(), b"mine".into())], "{command}");
    }
}

#[test]
fn a_tree_is_the_same_on_any_number_of_threads_and_in_any_run() {
    let folder = Folder::with(&[]);
    for number in 0..60 {
        folder.write(&format!("in/{number}/a.x"), square(["t.png", "u.png"][usize::from(number % 7 == 0)]));
        let image = crate::files::png(&[[number % 40, 0, 0, 255]]);
        ["t", "u"].into_iter().for_each(|stem| folder.write(&format!("in/{number}/{stem}.png"), &image));
    }
    folder.run("convert in --to obj -o one --jobs 1", 0);
    let want = contents(&folder, "one");
    assert_eq!(want.len(), 2 * 60 + 40);
    for (output, jobs) in [("two", 2), ("nine", 9), ("one", 3), ("one", 1)] {
        folder.run(&format!("convert in --to obj -o {output} --jobs {jobs}"), 0);
        assert!(contents(&folder, output) == want, "{output} with {jobs}");
    }
    for number in [0, 7, 41, 59] {
        let info = folder.json(&format!("info nine/{number}/a.obj --json"));
        assert_eq!(folder.image(info["textures"][0]["path"].as_str().unwrap())[(0, 0)].0[0], number % 40);
    }
    // A model that comes first and has a new image takes no other's name.
    folder.write("in/-/a.x", square("t.png"));
    folder.write("in/-/t.png", blue());
    folder.run("convert in --to obj -o one", 0);
    assert_eq!(folder.list("one").len(), want.len() + 3);
}
