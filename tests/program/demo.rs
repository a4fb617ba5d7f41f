//! The demo without a window, beside Direct3D 9's pictures.

use crate::common::*;

#[test]
fn every_reference_picture_matches() {
    let folder = Folder::with(&[]);
    let ticks = [0, 420, 840, 1000, 2000, 3000, 4000, 5000, 6000, 7000, 7999, 8000, 8350, 8700, 12_345, 100_000];
    for tick in ticks {
        assert!(
            matches_direct3d(&folder.draw(&format!("render --tick {tick}")), &format!("tick_{tick:06}.png")),
            "{tick}"
        );
    }
    assert!(!matches_direct3d(&folder.draw("render --tick 1020"), "tick_001000.png"), "the measure sees 5 ms");
}

#[test]
fn back_faces_are_culled_in_another_file() {
    let folder = Folder::with(&["tests/data/demo/inside_out.x"]);
    assert!(matches_direct3d(&folder.draw("render --demo inside_out.x --tick 5000"), "inside_out_005000.png"));
}

#[test]
fn speed_multiplies_time_but_not_ticks() {
    let folder = Folder::with(&[]);
    for args in ["--speed 2 --time 0.125", "--speed -1 --time 173.75", "--speed 7 --tick 1000"] {
        assert!(matches_direct3d(&folder.draw(&format!("render {args}")), "tick_001000.png"), "{args}");
    }
    assert!(matches_direct3d(&folder.draw("render --speed 0 --time 9"), "tick_000000.png"));
}

/// The wide picture is drawn in two tiles, which meet in the middle of the box.
#[test]
fn a_wider_picture_keeps_the_proportions() {
    let wide = Folder::with(&[]).draw("render --tick 1000 --size 2400x400");
    assert!(matches_direct3d(&image::imageops::crop_imm(&wide, 1000, 0, 400, 400).to_image(), "tick_001000.png"));
}

#[test]
fn mistakes_are_explained() {
    let folder = Folder::with(&["data/sword.x"]);
    folder.assert_refuses("render --demo sword.x -o a.png", 1, "no rotation track");
    folder.assert_refuses("render -o absent/a.png", 1, "folder does not exist");
    folder.assert_refuses("render -o a.jpg", 2, ".png, .gif or .apng");
    folder.assert_refuses("render -o a.png --speed nan", 2, "finite");
    folder.assert_refuses("render -o a.png --size 0x4", 2, "above 0");
    folder.assert_refuses("--sped 2", 2, "--speed");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_bare_demo_writes_a_picture() {
    let folder = Folder::with(&["data/sword.x"]);
    folder.assert_refuses("sword.x", 1, "xplay render");
    assert!(folder.run("", 0).1.contains("xplay-demo.png"));
    assert!(matches_direct3d(&folder.image("xplay-demo.png"), "tick_000000.png"));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_driver_only_drawing_fails_and_it_says_what_to_install() {
    let folder = Folder::with_knight();
    let run = |args, code| outcome(folder.command(args).env("WGPU_BACKEND", "dx12"), code).1;
    assert!(run("render -o a.png", 1).contains("mesa-vulkan-drivers"));
    for args in ["info sword.x", "check sword.x", "convert sword.x -o a.glb"] {
        assert_eq!(run(args, 0), "");
    }
}
