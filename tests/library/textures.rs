//! Finding textures, and choosing others.

use std::path::Path;

use xplay::{Loader, MemoryFiles, Model};

pub fn write(path: &Path, bytes: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// A TGA of one row, from red, green, blue and alpha.
pub fn tga(pixels: &[[u8; 4]]) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, pixels.len() as u8, 0, 1, 0, 32, 8];
    header.into_iter().chain(pixels.iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha])).collect()
}

/// A triangle with texture coordinates for each name, in a material of its own.
pub fn model_naming(textures: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut text = b"xof 0303txt 0032".to_vec();
    for texture in textures {
        text.extend(b" Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;0;, 0;1;, 1;0;; }");
        text.extend(b" MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;");
        if !texture.as_ref().is_empty() {
            text.extend([b" TextureFilename { \"", texture.as_ref(), b"\"; }"].concat());
        }
        text.extend(b" } } }");
    }
    text
}

pub fn codes_and_words(model: &Model) -> String {
    model.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The images all differ: each one's red is its number.
fn with_images(model: &str, names: &[&str], images: &[&str]) -> Loader {
    let files = MemoryFiles::new();
    files.insert(model, model_naming(names));
    for (number, image) in (0..).zip(images) {
        files.insert(image, tga(&[[number, 0, 0, 255]]));
    }
    Loader::new().files(&files)
}

fn path_of(model: &Model, texture: usize) -> Option<String> {
    Some(model.textures()[texture].path()?.to_str()?.replace('\\', "/"))
}

const MODEL: &str = "game/data/models/cars/model.x";

/// Which of `images` the name leads to from [`MODEL`], and the warnings.
fn found(name: &str, images: &[&str]) -> (Option<String>, String) {
    let images = [images, &["extra/keep.txt"]].concat();
    let model = with_images(MODEL, &[name], &images).texture_dir("extra").load(MODEL).unwrap();
    (path_of(&model, 0), codes_and_words(&model))
}

#[test]
fn the_search_goes_by_tail_then_extension_then_added_folder_then_neighbours() {
    let images = [
        "game/ART/Stone/WALL.BMP",
        "game/data/models/cars/stone/wall.bmp",
        "game/data/models/cars/wall.bmp",
        "game/data/models/wall.bmp",
        "game/data/models/cars/wall.png",
        "extra/wall.bmp",
        "extra/deep/below/wall.bmp",
        "game/data/models/shared/wall.bmp",
        "game/data/textures/cars/wall.bmp",
        "game/data/textures/boats/wall.bmp",
        "game/textures/old/wall.dds",
    ];
    for first in 0..images.len() {
        assert_eq!(found(r"D:\work\art/stone\\wall.bmp", &images[first..]).0.as_deref(), Some(images[first]));
    }
}

#[test]
fn a_relative_name_means_first_what_it_says() {
    let images = ["game/data/models/cars/tex/a.png", "game/data/models/tex/a.png"];
    assert_eq!(found(r"..\tex\a.png", &images), (Some(images[1].into()), String::new()));
    assert_eq!(found(r"tex\a.png", &images), (Some(images[0].into()), String::new()));
}

#[test]
fn names_as_windows_reads_them_are_found_without_a_word() {
    let beside = "game/data/models/cars/a.png";
    for name in ["a.png.", "C:a.png", " A.PNG ", r"\\server\share\a.png", "a.png*screen.bmp", r"C:\My Art.\a.png"] {
        assert_eq!(found(name, &[beside]), (Some(beside.into()), String::new()), "{name}");
    }
    assert_eq!(found("a.png", &["extra/a.png"]).1, "");
}

#[test]
fn a_find_that_a_game_may_not_make_is_a_warning() {
    for (image, words) in [
        ("game/data/models/cars/a.png", "under another extension"),
        ("game/data/models/cars/a.jpg.png", "under another extension"),
        ("game/a.jpg", "in another folder, as"),
        ("game/data/pictures/a.jpg", "in another folder, as"),
    ] {
        let (path, warnings) = found("a.jpg", &[image]);
        assert_eq!(path.as_deref(), Some(image));
        assert!(warnings.contains(words) && warnings.ends_with("[texture-elsewhere]"), "{warnings}");
    }
}

#[test]
fn a_doubtful_file_is_not_taken() {
    let (path, warnings) = found("a.png", &["game/data/red/a.png", "game/data/blue/a.png"]);
    assert!(path.is_none() && warnings.contains("could be any of"), "{warnings}");
    assert_eq!(found("a.png", &["other game/textures/a.png"]).0, None);
    assert_eq!(found("a.bmp", &["game/data/icons/a.png"]).0, None);
    assert_eq!(found("a.png", &["game/data/.git/a.png"]).0, None);
    assert_eq!(found("a.sph", &["game/data/models/cars/a.bmp"]).0, None);
}

#[test]
fn copies_of_one_image_are_no_doubt() {
    let files = MemoryFiles::new();
    files.insert("models/m.x", model_naming(&["a.tga"]));
    files.insert("red/a.tga", tga(&[[9; 4]]));
    files.insert("blue/a.tga", tga(&[[9; 4]]));
    assert_eq!(path_of(&Loader::new().files(&files).load("models/m.x").unwrap(), 0).unwrap(), "blue/a.tga");
}

#[test]
fn the_search_spreads_through_no_folder_of_downloads_and_opens_no_absolute_name() {
    let root = tempfile::tempdir().unwrap();
    let image = root.path().join("Downloads/textures/wall.tga");
    write(&image, &tga(&[[9; 4]]));
    let model = root.path().join("Downloads/pack/model.x");
    write(&model, &model_naming(&["wall.tga"]));
    let loaded = Model::load(&model).unwrap();
    assert!(loaded.textures()[0].path().is_none() && codes_and_words(&loaded).contains("[texture-not-found]"));

    let far = root.path().join("a/b/c/d/e/f/g/h/model.x");
    write(&far, &model_naming(&[image.to_str().unwrap()]));
    assert_eq!(Model::load(&far).unwrap().textures()[0].path(), None);
    assert!(Loader::new().texture(&image).load(&far).unwrap().textures()[0].image().is_some());
}

#[test]
fn the_code_page_is_the_one_under_which_the_texture_exists() {
    // These bytes are a word in each of the three.
    for (name, page) in [("가나.tga", "EUC-KR"), ("啊唱.tga", "GBK"), ("°Ўії.tga", "windows-1251")] {
        let files = MemoryFiles::new();
        files.insert("m.x", model_naming(&[encoding_rs::Encoding::for_label(page.as_bytes()).unwrap().encode(name).0]));
        files.insert(name, tga(&[[9; 4]]));
        let model = Loader::new().files(&files).load("m.x").unwrap();
        assert_eq!((model.code_page(), model.textures()[0].name()), (page, name));
    }
}

#[cfg(unix)]
#[test]
fn file_names_that_are_still_in_shift_jis_are_told_apart() {
    use std::os::unix::ffi::OsStrExt;

    // Their second bytes differ as A and a do.
    let names = ["アイ.tga", "ヂッ.tga"].map(|name| encoding_rs::SHIFT_JIS.encode(name).0);
    let files = MemoryFiles::new();
    files.insert("m.x", model_naming(&names));
    for (red, name) in (0..).zip(&names) {
        files.insert(std::ffi::OsStr::from_bytes(name), tga(&[[red, 0, 0, 255]]));
    }
    let model = Loader::new().files(&files).load("m.x").unwrap();
    assert_eq!(
        model.textures().iter().map(|texture| texture.image().unwrap().pixels()[0][0]).collect::<Vec<_>>(),
        [0, 1]
    );
}

#[test]
fn a_relink_replaces_one_texture() {
    let loader = with_images("models/m.x", &[r"C:\art\Old.bmp", "kept.tga"], &["models/kept.tga", "new/skin.tga"]);
    for old in [r"C:\art\Old.bmp", "old.bmp"] {
        let model = loader.clone().relink(old, "new/skin.tga").load("models/m.x").unwrap();
        assert_eq!([path_of(&model, 0).unwrap(), path_of(&model, 1).unwrap()], ["new/skin.tga", "models/kept.tga"]);
        assert_eq!((model.textures()[0].name(), codes_and_words(&model).as_str()), ("../new/skin.tga", ""));
    }
    let unused = loader.clone().relink("typo.bmp", "new/skin.tga").load("models/m.x").unwrap();
    assert!(codes_and_words(&unused).contains(r#""kept.tga" [unused-relink]"#));
    assert_eq!(loader.relink("old.bmp", "absent.png").load("models/m.x").unwrap_err().path().unwrap(), "absent.png");
}

#[test]
fn a_guess_dresses_only_the_bare_meshes() {
    for image in ["models/crate.PNG", "textures/Crate.dds"] {
        let loader = with_images("models/Crate.x", &["", "lid.tga"], &["models/lid.tga", image]);
        let worn = |model: Model| -> Vec<_> {
            model.materials().iter().map(|material| path_of(&model, material.texture()?.index())).collect()
        };
        assert_eq!(worn(loader.load("models/Crate.x").unwrap()), [None, Some("models/lid.tga".into())]);
        let guessed = loader.guess_textures(true).load("models/Crate.x").unwrap();
        assert_eq!(worn(guessed), [Some(image.into()), Some("models/lid.tga".into())]);
    }
}

#[test]
fn a_colour_key_clears_just_that_colour() {
    let files = MemoryFiles::new();
    files.insert("m.x", model_naming(&["a.tga"]));
    files.insert("a.tga", tga(&[[255, 0, 255, 255], [255, 1, 255, 255]]));
    let model = Loader::new().files(&files).color_key([255, 0, 255]).load("m.x").unwrap();
    assert_eq!(model.textures()[0].image().unwrap().pixels(), [[0; 4], [255, 1, 255, 255]]);
}
