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
    folder.assert_refuses("convert knight.x -o b.obj", 2, "--to");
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
