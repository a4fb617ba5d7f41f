//! `render` with a model.

use crate::common::*;

#[test]
fn a_model_is_framed_whole_and_nothing_is_printed() {
    let folder = Folder::with_knight();
    assert_eq!(folder.run("render knight.x --size 120x200 -o a.png", 0), (String::new(), String::new()));
    let [left, top, right, bottom] = box_of(&folder.image("a.png"), |pixel| pixel != GREY).unwrap();
    assert!(left > 0 && top > 0 && right < 119 && bottom < 199 && bottom - top > 120, "{left} {top} {right} {bottom}");
}

#[test]
fn every_flag_of_the_picture_changes_it() {
    let folder = Folder::with_knight();
    let flags = [
        "",
        "--skeleton",
        "--wireframe",
        "--normals",
        "--weights Head",
        "--weights Chest",
        "--grid",
        "--axes",
        "--yaw 90",
        "--pitch -40",
        "--zoom 2",
        "--up z",
        "--orthographic",
        "--samples 1",
        "--clip Walk",
        "--clip 1 --range 8..16",
        "--attach sword.x@R_Hand",
    ];
    let pictures = flags.map(|flag| folder.draw(&format!("render knight.x --size 128x128 {flag}")));
    for (index, picture) in pictures.iter().enumerate() {
        for (other, flag) in pictures[..index].iter().zip(flags) {
            assert!(differing(picture, other, 8) > 20, "{:?} looks like {flag:?}", flags[index]);
        }
    }
}

#[test]
fn a_back_face_shows_only_when_two_sided_and_a_bare_skeleton_shows_its_bones() {
    let folder = Folder::with(&["tests/data/format/loose_mesh.x", "tests/data/format/only_skeleton.x"]);
    let shows = |args| box_of(&folder.draw(&format!("render --size 64x64 {args}")), |pixel| pixel != GREY).is_some();
    assert!(shows("loose_mesh.x --yaw 0 --pitch 0") && !shows("loose_mesh.x --yaw 180 --pitch 0"));
    assert!(shows("loose_mesh.x --yaw 180 --pitch 0 --two-sided") && shows("only_skeleton.x"));
}

#[test]
fn unknown_names_are_listed_and_inputs_are_spared() {
    let folder = Folder::with_knight();
    folder.assert_refuses("render knight.x --clip Run -o a.png", 1, r#""Idle", "Walk", "Attack""#);
    folder.assert_refuses("render knight.x --attach sword.x@Tail -o a.png", 1, "\"R_Hand\"");
    folder.assert_refuses("render knight.x --anim sword.x -o a.png", 1, "no animation tracks");
    folder.assert_refuses("render knight.x -o knight.png", 1, "never written over");
    assert_eq!(folder.read("knight.png"), std::fs::read(project("data/knight.png")).unwrap());
}
