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
