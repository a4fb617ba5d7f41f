//! A large file goes to the disk while it is made, and is still whole or absent.

use crate::common::*;

/// Holds `strip.x`, which is a megabyte or more in every format.
fn with_strip() -> Folder {
    const VERTICES: usize = 60_000;
    let vertices = (0..VERTICES).map(|at| format!("{};{};0.25;", at % 2, at as f32 / 7.0));
    let faces = (2..VERTICES).map(|at| format!("3;{},{},{at};", at - 2 + at % 2, at - 1 - at % 2));
    let [vertices, faces] = [Vec::from_iter(vertices), Vec::from_iter(faces)].map(|items| items.join(","));
    let folder = Folder::with(&[]);
    folder.write("strip.x", format!("xof 0303txt 0032 Mesh {{ {VERTICES}; {vertices}; {}; {faces}; }}", VERTICES - 2));
    folder
}

#[test]
fn it_has_the_bytes_that_are_made_in_memory() {
    let folder = with_strip();
    let asset = xplay::Asset::load(folder.path("strip.x")).unwrap();
    for format in xplay::export::Format::all() {
        let name = format!("out.{}", format.extension());
        folder.run(&format!("convert strip.x --to {} -o {name}", format.as_str()), 0);
        let (_, in_memory) = xplay::export::Exporter::new(format).write(&asset, &name).unwrap().files.pop().unwrap();
        assert!(folder.read(&name) == in_memory, "{format:?}");
    }
    assert!(folder.list("").iter().all(|name| !name.ends_with(".part")));
}

#[test]
fn a_refusal_leaves_nothing() {
    let folder = with_strip();
    let before = folder.read("strip.x");
    folder.assert_refuses("convert strip.x -o strip.x", 1, "never written over");
    folder.assert_refuses("convert strip.x -o absent/a.x", 1, "its folder does not exist");
    assert!(folder.list("") == ["strip.x"] && folder.read("strip.x") == before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_keeps_the_old_file() {
    let folder = with_strip();
    folder.write("out.fbx", "old");
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 900; exec \"$0\" convert strip.x -o out.fbx",
        env!("CARGO_BIN_EXE_xplay"),
    ]);
    let (_, message) = outcome(limited.current_dir(folder.path("")), 1);
    assert!(message.contains("out.fbx: cannot write the file"), "{message}");
    assert!(folder.list("") == ["out.fbx", "strip.x"] && folder.read("out.fbx") == b"old");
}

#[cfg(unix)]
#[test]
fn a_pipe_gets_it_whole() {
    let folder = with_strip();
    let pipe = folder.path("pipe.b3d");
    outcome(std::process::Command::new("mkfifo").arg(&pipe), 0);
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    folder.run("convert strip.x -o pipe.b3d", 0);
    folder.run("convert strip.x -o file.b3d", 0);
    assert!(reader.join().unwrap() == folder.read("file.b3d"));
}
