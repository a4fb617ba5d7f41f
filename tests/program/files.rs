//! The files that commands read: trees, archives, patterns and textures.

use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::common::*;
use crate::zip::{Member, zip};

pub fn square(texture: &str) -> String {
    let texture = if texture.is_empty() { String::new() } else { format!("TextureFilename {{ \"{texture}\"; }}") };
    format!(
        "xof 0303txt 0032 Mesh {{ 4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 1; 4;0,1,2,3;;
           MeshTextureCoords {{ 4; 0;0;, 1;0;, 1;1;, 0;1;; }}
           MeshMaterialList {{ 1; 1; 0; Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; {texture} }} }} }}"
    )
}

pub fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(pixels.len() as u32, 1, |x, _| Rgba(pixels[x as usize]));
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn red() -> Vec<u8> {
    png(&[[255, 0, 0, 255]])
}

fn checked(folder: &Folder, args: &str) -> Vec<String> {
    let lines = folder.run(&format!("check --json {args}"), 0).0;
    let path = |line| serde_json::from_str::<Value>(line).unwrap()["path"].as_str().unwrap().replace('\\', "/");
    lines.lines().map(path).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn names_need_not_be_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::with(&["data/knight.x", "data/knight.png"]);
    let path = |name: &[u8]| folder.path("").join(OsStr::from_bytes(name));
    for name in [b"\x83e.x", b"\x84e.x"] {
        std::fs::copy(project("data/sword.x"), path(name)).unwrap();
    }
    let run = |args, last: &[u8]| outcome(folder.command(args).arg(OsStr::from_bytes(last)), 0).0;
    assert_eq!(run("check --json", b"*.x").lines().count(), 3);
    assert_eq!(run("check --json", b"\x83*.X").lines().count(), 1);
    assert_ne!(run("info knight.x --json --attach", b"\x83e.x@R_Hand"), run("info --json", b"knight.x"));
    run("render --size 8x8 --duration 1 --fps 1 -o", b"\x83e_%d.png");
    assert!(path(b"\x83e_0.png").exists());
}

#[test]
fn a_zip_is_a_folder_for_every_command() {
    let folder = Folder::with(&[]);
    let members = [
        Member::new("set/models/a.x", square("../tex/f1.png")),
        Member::new("set/tex/f1.png", red()),
        Member::new("../../up.x", square("")),
        Member::new("__MACOSX/set/models/._a.x", "attributes"),
    ];
    folder.write("in/pack.zip", zip(&members));
    for args in ["in", "in/pack.zip", "in/pack.zip/", "in/*.zip/**/*.x"] {
        assert_eq!(checked(&folder, args), ["in/pack.zip/set/models/a.x", "in/pack.zip/up.x"], "{args}");
    }
    let drawn = folder.draw("render in/pack.zip/set/models/a.x --size 9x9 --yaw 0 --pitch 0");
    assert!(matches!(drawn[(4, 4)].0, [128..=255, 0..30, 0..30, 255]));
    assert_eq!(folder.draw("sprite in/pack.zip/set/tex")[(0, 0)].0, [255, 0, 0, 255]);
    folder.run("convert in/pack.zip -o out/deep", 0);
    assert_eq!(folder.list("out"), ["deep/set/models/a.glb", "deep/up.glb"]);
    folder.assert_refuses("info in/pack.zip", 1, "a.x\"");
    folder.assert_refuses("render in/pack.zip/up.x -o in/pack.zip/up.png", 1, "outside it");
    folder.write("cut.zip", &zip(&members)[..99]);
    assert!(folder.run("check cut.zip", 1).0.contains("cut.zip: the zip archive is damaged"));
}

#[test]
fn a_folder_yields_the_formats_that_are_asked_for() {
    let folder = Folder::with(&[]);
    folder.write("in/a.x", square(""));
    folder.write("in/b.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.run("convert in/a.x -o in/c.glb", 0);
    assert_eq!(checked(&folder, "in"), ["in/a.x"]);
    assert_eq!(checked(&folder, "in --from gltf,obj"), ["in/b.OBJ", "in/c.glb"]);
    assert!(folder.run("check in --from fbx", 1).0.contains("no .fbx file"));
    for (file, format) in [("a.x", "x"), ("b.OBJ", "obj"), ("c.glb", "gltf")] {
        assert_eq!(folder.json(&format!("info in/{file} --json"))["format"], format);
    }
}

#[test]
fn info_mentions_an_image_with_the_model_s_name() {
    let folder = Folder::with(&[]);
    folder.write("Crate.x", square(""));
    folder.write("crate.png", red());
    assert!(folder.run("info Crate.x", 0).0.contains("crate.png has its name; --guess-textures"));
    folder.assert_refuses("render Crate.x -o crate.png", 1, "never written over");
    assert!(folder.run("convert Crate.x -o a.glb", 0).1.contains("--guess-textures"));
    assert!(folder.run("info Crate.x --guess-textures", 0).0.contains("crate.png: crate.png, 1x1"));
}

#[test]
fn check_tries_clips_against_a_model_and_a_model_against_an_engine() {
    let folder = Folder::with_knight();
    let clip = |bone| {
        format!(
            "xof 0303txt 0032 AnimationSet A {{ Animation {{ {{{bone}}} AnimationKey {{ 2; 1; 0;3;0,1,0;;; }} }} }}"
        )
    };
    folder.write("fits.x", clip("Head"));
    folder.write("other.x", clip("Tail"));
    assert!(folder.run("check knight.x --anim fits.x --strict", 0).0.contains("1 of 1 track bound"));
    assert!(folder.run("check knight.x --anim other.x", 1).0.contains("other.x"));
    folder.run("check knight.x --for d3dx --strict", 0);
    assert!(folder.run("check knight.x --for luanti --strict", 1).0.contains("Luanti"));
}

/// The first image in a .glb.
fn embedded(folder: &Folder, args: &str) -> Vec<u8> {
    folder.run(&format!("convert {args} -o out.glb"), 0);
    let gltf = gltf::Gltf::from_slice(&folder.read("out.glb")).unwrap();
    let gltf::image::Source::View { view, .. } = gltf.images().next().unwrap().source() else { panic!("not embedded") };
    gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()].to_vec()
}

#[test]
fn an_image_is_exported_as_it_is_only_if_others_would_see_the_same() {
    let folder = Folder::with(&[]);
    folder.write("m.x", square("t.png"));
    let pixels = |bytes: Vec<u8>| image::load_from_memory(&bytes).unwrap().into_rgba8().into_raw();
    let sound = png(&[[1, 2, 3, 255], [0, 0, 0, 255]]);
    folder.write("t.png", &sound);
    assert_eq!(embedded(&folder, "m.x"), sound);
    assert_eq!(embedded(&folder, "m.x --color-key ff00ff"), sound);
    assert_eq!(pixels(embedded(&folder, "m.x --color-key 000000")), [1, 2, 3, 255, 0, 0, 0, 0]);
    folder.write("t.png", png(&[[1, 2, 3, 0], [4, 5, 6, 0]]));
    assert_eq!(pixels(embedded(&folder, "m.x")), [1, 2, 3, 255, 4, 5, 6, 255]);
    folder.write("t.png", &sound[..sound.len() - 2]);
    assert!(embedded(&folder, "m.x").ends_with(&sound[sound.len() - 12..]));
    folder.write("t.png", std::fs::read(project("tests/data/cmyk.jpg")).unwrap());
    let converted = embedded(&folder, "m.x");
    assert!(converted.starts_with(b"\x89PNG") && matches!(pixels(converted)[..4], [250..=255, 0..5, 0..5, 255]));
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(2, 2).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    folder.write("t.png", jpeg.get_ref());
    assert_eq!(embedded(&folder, "m.x"), jpeg.into_inner());
    folder.write("t.png", &sound[..45]);
    assert!(folder.run("convert m.x -o out.glb", 0).1.contains("[texture-unreadable]"));
}

#[cfg(target_os = "linux")]
#[test]
fn check_holds_no_pixels() {
    let folder = Folder::with(&[]);
    folder.write("m.x", square("t.png"));
    folder.write("t.png", blank_png(16_384));
    // The pixels would take 1 GiB.
    let script = format!("ulimit -d 200000 && exec '{}' check m.x --strict -j 1", env!("CARGO_BIN_EXE_xplay"));
    outcome(std::process::Command::new("sh").args(["-c", &script]).current_dir(folder.path("")), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_image_does_not_take_a_gigabyte_to_convert() {
    let folder = Folder::with(&[]);
    folder.write("m.x", square("t.png"));
    folder.write("t.png", blank_png(16_384));
    let script = format!("ulimit -d 200000 && exec '{}' convert m.x --for mmd -o out.x", env!("CARGO_BIN_EXE_xplay"));
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &script]).current_dir(folder.path("")).env("RAYON_NUM_THREADS", "1");
    assert!(outcome(&mut command, 1).1.contains("past the limit of 67108864 pixels"));
    assert!(folder.run("check m.x --color-key 000000", 0).0.contains("an image's file may expand to"));

    let names = ["a.png", "b.png", "c.png"];
    names.iter().for_each(|name| folder.write(name, blank_png(8192)));
    folder.write("m.x", format!("xof 0303txt 0032{}", names.map(|name| square(name)[16..].to_owned()).concat()));
    assert!(outcome(&mut command, 1).1.contains("a model's textures may expand to"));
}

#[cfg(target_os = "linux")]
fn blank_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&vec![0; (side * side / 8) as usize]).unwrap();
    bytes
}

#[test]
fn a_folder_that_is_named_lends_its_images_to_all_its_models() {
    let folder = Folder::with(&[]);
    folder.write("game/cars/a.x", square("paint.png"));
    folder.write("game/shared/paint.png", red());
    let said = folder.run("check game/cars/a.x", 0).0;
    assert!(said.contains("out of the model's reach; --texture-dir"), "{said}");
    assert!(folder.run("check game --json", 0).0.contains(r#""missing_textures":[]"#));
    assert!(folder.run("check game/cars --json", 0).0.contains(r#""missing_textures":["paint.png"]"#));
}
