//! Finding and decoding textures.

use std::path::Path;

use xplay::{Loader, Model};

use crate::common::*;

pub fn write(path: &Path, bytes: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// A TGA of one row, from red, green, blue and alpha.
pub fn tga(pixels: &[[u8; 4]]) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, pixels.len() as u8, 0, 1, 0, 32, 8];
    header.into_iter().chain(pixels.iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha])).collect()
}

/// Loads `root/a/b/c/model.x`, which names `texture`.
fn load(loader: &Loader, root: &Path, texture: &[u8]) -> Model {
    let before = b"xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0; \
                   Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"";
    write(&root.join("a/b/c/model.x"), &[before, texture, b"\"; } } } }"].concat());
    loader.load(root.join("a/b/c/model.x")).unwrap()
}

/// Which of `files` the name leads to.
fn found(name: &str, files: &[&str]) -> Option<usize> {
    let root = tempfile::tempdir().unwrap();
    (0..).zip(files).for_each(|(number, file)| write(&root.path().join(file), &tga(&[[number, 0, 0, 255]])));
    std::fs::create_dir_all(root.path().join("extra")).unwrap();
    let model = load(&Loader::new().texture_dir(root.path().join("extra")), root.path(), name.as_bytes());
    model.textures()[0].image().map(|image| image.pixels()[0][0].into())
}

#[test]
fn the_search_goes_by_tail_then_extension_then_added_folder() {
    let files = [
        "a/ART/Stone/WALL.BMP",
        "a/b/c/stone/wall.bmp",
        "a/b/c/wall.bmp",
        "a/b/wall.bmp",
        "a/b/c/wall.png",
        "extra/wall.bmp",
    ];
    for first in 0..files.len() {
        assert_eq!(found(r"D:\work\art/stone\\wall.bmp", &files[first..]), Some(0), "{}", files[first]);
    }
    assert_eq!(found("wall.bmp*shine.sph", &["a/b/c/wall.bmp"]), Some(0));
}

#[test]
fn the_search_never_leaves_its_folders() {
    assert_eq!(found("../../../wall.bmp", &["wall.bmp"]), None);
    let (root, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let image = elsewhere.path().join("wall.tga");
    write(&image, &tga(&[[9; 4]]));
    let model = load(&Loader::new(), root.path(), image.to_str().unwrap().as_bytes());
    assert_eq!(model.textures()[0].path(), None);
    let warning = model.warnings()[0].to_string();
    assert!(warning.contains("texture-not-found") && warning.contains("two folders above"), "{warning}");
    assert_drawn(&model, &[TRIANGLE]);
    assert!(load(&Loader::new().texture(&image), root.path(), b"absent.png").textures()[0].image().is_some());
}

#[test]
fn the_code_page_is_the_one_under_which_the_texture_exists() {
    // These bytes are a word in each of the three.
    for (name, page) in [("가나.tga", "EUC-KR"), ("啊唱.tga", "GBK"), ("°Ўії.tga", "windows-1251")] {
        let root = tempfile::tempdir().unwrap();
        let bytes = encoding_rs::Encoding::for_label(page.as_bytes()).unwrap().encode(name).0;
        write(&root.path().join("a/b/c").join(name), &tga(&[[9; 4]]));
        let model = load(&Loader::new(), root.path(), &bytes);
        assert_eq!((model.code_page(), model.textures()[0].name()), (page, name));
    }
}

/// The file is always called .png: content tells the format.
fn decoded(bytes: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let root = tempfile::tempdir().unwrap();
    write(&root.path().join("a/b/c/t.png"), bytes);
    let model = load(&Loader::new(), root.path(), b"t.png");
    model.textures()[0].image().map(|image| image.pixels().to_vec()).ok_or_else(|| model.warnings()[0].to_string())
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn bmp([width, height]: [u32; 2], depth: u32, pixels: &[u8]) -> Vec<u8> {
    [b"BM", &words(&[0, 0, 54, 40, width, height, depth << 16 | 1, 0, 0, 0, 0, 0, 0])[..], pixels].concat()
}

fn dds(side: u32, format: [u32; 7], pixels: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, side, side][..], &[0; 14], &[32], &format, &[0x1000, 0, 0, 0, 0]].concat();
    [b"DDS ", &words(&header)[..], pixels].concat()
}

#[test]
fn bmp_keeps_its_alpha_and_may_lack_its_padding() {
    assert_eq!(decoded(&bmp([1, 2], 32, &[1, 2, 3, 40, 5, 6, 7, 80])).unwrap(), [[7, 6, 5, 80], [3, 2, 1, 40]]);
    assert_eq!(decoded(&bmp([1, 1], 32, &[1, 2, 3, 0])).unwrap(), [[3, 2, 1, 255]]);
    assert_eq!(decoded(&bmp([1, 1], 24, &[1, 2, 3])).unwrap(), [[3, 2, 1, 255]]);
}

#[test]
fn tga_keeps_its_alpha_at_16_and_32_bits() {
    assert_eq!(decoded(&tga(&[[1, 2, 3, 4]])).unwrap(), [[1, 2, 3, 4]]);
    let sixteen = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, 1, 0x00, 0xfc, 0x1f, 0x00];
    assert_eq!(decoded(&sixteen).unwrap(), [[255, 0, 0, 255], [0, 0, 255, 0]]);
}

#[test]
fn dds_is_read_plain_and_with_dxt1_alpha() {
    let plain = dds(1, [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[1, 2, 3, 4]);
    assert_eq!(decoded(&plain).unwrap(), [[3, 2, 1, 4]]);
    let dxt1 = dds(4, [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[0x1f, 0, 0, 0xf8, 0b0011_0100, 0, 0, 0]);
    assert_eq!(decoded(&dxt1).unwrap()[..3], [[0, 0, 255, 255], [255, 0, 0, 255], [0; 4]]);
}

#[test]
fn a_bad_image_is_a_warning_with_its_cause() {
    assert!(decoded(b"<html>").unwrap_err().contains("texture-unreadable"));
    assert!(decoded(&bmp([40_000, 1], 24, &[0; 99])).unwrap_err().contains("32768"));
    assert!(
        decoded(&dds(8192, [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[])).unwrap_err().contains("cut off")
    );
}
