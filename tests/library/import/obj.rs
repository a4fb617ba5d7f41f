//! Wavefront OBJ, with its material libraries.

use xplay::{Model, SourceFormat};

use super::{assert_faces_the_viewer, left_out, load, png, uvs};
use crate::common::{assert_drawn, assert_near, codes, paints};

const SQUARE: &str = "v 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n";

fn obj(rest: &str) -> xplay::Result<Model> {
    Model::from_bytes(format!("{SQUARE}{rest}").as_bytes())
}

#[test]
fn a_polygon_comes_into_left_handed_space() {
    let model = obj("vt 0 0\nvt 1 0\nvt 1 0.75\nf 1/1 2/2 -2/-1\nl 1 4\n").unwrap();
    assert_eq!((model.format(), left_out(&model)), (SourceFormat::Obj, "points and lines"));
    assert_drawn(&model, &[[[0.0, 0.0, -1.0], [1.0, 1.0, -1.0], [1.0, 0.0, -1.0]]]);
    assert_eq!(uvs(&model), [[0.0, 1.0], [1.0, 0.25], [1.0, 1.0]]);
    assert_faces_the_viewer(&model);
}

#[test]
fn a_vertex_is_split_only_where_its_corners_differ() {
    let vertices = |faces: &str| obj(&format!("vt 0 0\nvt 1 1\n{faces}")).unwrap().meshes()[0].positions().len();
    assert_eq!(vertices("f 1/1 2/1 3/1\nf 1/1 3/1 4/1\n"), 4);
    assert_eq!(vertices("f 1/1 2/1 3/1\nf 1/2 3/1 4/1\n"), 5);
}

#[test]
fn faces_with_and_without_normals_can_be_mixed() {
    assert_faces_the_viewer(&obj("vn 0 0 1\nvt 0 0\nf 1/1/1 2/1/1 3/1/1\nf 1 3 4\n").unwrap());
}

#[test]
fn materials_come_from_every_library() {
    let model = format!(
        "mtllib first one.mtl\nmtllib b.mtl C:\\art\\c.mtl\n{SQUARE}vt 1 1\nusemtl A\nf 1/1 2/1 3/1\nusemtl B\nf 1 3 4\nusemtl C\nf 1 2 4\n"
    );
    let model = load(&[
        ("m.obj", model.as_bytes()),
        ("first one.mtl", b"newmtl A\nKd 0 0 0\nmap_Kd -s 2 2 1 -o 0.5 0 0 my skin.png"),
        ("b.mtl", b"newmtl B\nKd 1 0.5 0\nd 0.25\nNs 20\nKs 0.1 0.2 0.3\n"),
        ("c.mtl", b"newmtl C\nKd 0 0 1\nTr 0.25\n"),
        ("my skin.png", &png(255)),
    ])
    .unwrap();
    assert_eq!(codes(&model), [""; 0]);
    assert_eq!(paints(&model), [[1.0; 4], [1.0, 0.5, 0.0, 0.25], [0.0, 0.0, 1.0, 0.75]]);
    assert_eq!((model.materials()[1].power(), model.materials()[1].specular()), (20.0, [0.1, 0.2, 0.3]));
    assert_eq!(model.meshes()[0].uvs()[0], [2.5, -1.0]);
    assert!(model.textures()[0].image().is_some());
}

#[test]
fn blenders_colours_are_linear() {
    let model = format!("mtllib old name.mtl\n{SQUARE}usemtl A\nf 1 2 3\n");
    let library = b"# Blender MTL File\nnewmtl A\nKd 0.214041 1 0\n";
    assert_near(&paints(&load(&[("m.obj", model.as_bytes()), ("m.mtl", library)]).unwrap())[0], &[0.5, 1.0, 0.0, 1.0]);
    let alone = load(&[("m.obj", model.as_bytes())]).unwrap();
    assert_eq!((codes(&alone), paints(&alone)), (vec!["missing-reference"], vec![[1.0; 4]]));
}

#[test]
fn names_are_read_in_any_code_page() {
    let model = format!("mtllib 表示.mtl\r\no 表の板\r\n{SQUARE}usemtl 赤い色\r\nf 1 2 3\r\n");
    let library = "newmtl 赤い色\r\nKd 1 0 0\r\nmap_Kd 表.png\r\n";
    let shift_jis = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [shift_jis, marked, utf_16] {
        let model = load(&[("m.obj", &encode(&model)), ("表示.mtl", &encode(library)), ("表.png", &png(255))]).unwrap();
        assert_eq!((model.frames()[0].name(), model.materials()[0].name()), ("表の板", "赤い色"));
        assert!(model.textures()[0].image().is_some());
    }
}

#[test]
fn lines_end_in_any_way_and_an_undefined_material_is_named() {
    for ending in ["\n", "\r\n", "\r"] {
        let model = format!("mtllib m.mtl\n{SQUARE}usemtl A\nf 1 2 3\nusemtl B\nf 1 3 4\n").replace('\n', ending);
        let library = "# Red\nnewmtl A\nKd 1 0 0\n".replace('\n', ending);
        let model = load(&[("m.obj", model.as_bytes()), ("m.mtl", library.as_bytes())]).unwrap();
        assert_eq!(paints(&model), [[1.0, 0.0, 0.0, 1.0], [1.0; 4]]);
        assert_eq!(codes(&model), ["missing-reference"]);
        assert!(model.warnings()[0].to_string().contains(":8: the material \"B\""), "{:?}", model.warnings());
    }
}

#[test]
fn bad_data_is_refused() {
    for faces in ["f 1 2 5\n", "f 0 1 2\n", "f 1 2 -9\n", "f 1 2 99999999999\n"] {
        assert!(obj(faces).is_err(), "{faces}");
    }
    assert!(obj("v 0,5 1,0 2,0\nf 1 2 5\n").unwrap_err().message().contains("decimal comma"));
    assert!(load(&[("compiled.obj", b"\x64\x86\x03\0\0\0")]).unwrap_err().message().contains("not a Wavefront OBJ"));
}

/// Nothing marks the end of an OBJ file, so many cuts leave a valid one.
#[test]
fn a_cut_never_makes_up_geometry() {
    let model = format!("mtllib m.mtl\no A\n{SQUARE}vt 0 1\nvn 0 0 1\nusemtl A\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\n");
    let library = "newmtl A\nKd 1 0.5 0\nmap_Kd -s 2 2 1 -clamp on a.png\n";
    let cuts = (0..model.len()).map(|length| (length, library.len()));
    for (length, library_length) in cuts.chain((0..library.len()).map(|length| (model.len(), length))) {
        let files = [("m.obj", &model.as_bytes()[..length]), ("m.mtl", &library.as_bytes()[..library_length])];
        if let Ok(model) = load(&files) {
            let mut corners = model.meshes().iter().flat_map(|mesh| mesh.positions());
            assert!(model.triangle_count() <= 2 && corners.all(|corner| corner[2] == -1.0), "{length} bytes");
        }
    }
}

fn with_library(rest: &str, library: &str) -> Model {
    let model = format!("mtllib m.mtl\n{SQUARE}{rest}");
    load(&[("m.obj", model.as_bytes()), ("m.mtl", library.as_bytes()), ("Map #1.png", &png(255))]).unwrap()
}

#[test]
fn a_number_sign_in_a_name_begins_no_comment() {
    let faces = "o Box #1\nusemtl Material #25\nf 1 2 3\nusemtl #26 # blue\nf 1 3 4\nusemtl C #green\nf 1 2 4\n";
    let library =
        "newmtl Material #25\nKd 1 0 0 #red\nmap_Kd Map #1.png #wood\nnewmtl #26\nKd 0 0 1\nnewmtl C\nKd 0 1 0\n";
    let model = with_library(faces, library);
    assert_eq!(paints(&model), [[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 0.0, 1.0]]);
    assert_eq!([model.frames()[0].name(), model.materials()[0].name()], ["Box #1", "Material #25"]);
    assert_eq!((model.textures()[0].name(), model.warnings().len()), ("Map #1.png", 0));
}

#[test]
fn faces_without_a_material_are_white() {
    for faces in ["usemtl A\nf 1 2 3\nusemtl\nf 1 3 4\n", "f 1 3 4\nusemtl A\nf 1 2 3\n"] {
        let model = with_library(faces, "newmtl A\nKd 1 0 0\n");
        let paints = paints(&model);
        assert!(
            paints.len() == 2 && paints.contains(&[1.0; 4]) && paints.contains(&[1.0, 0.0, 0.0, 1.0]),
            "{paints:?}"
        );
        assert_eq!(codes(&model), [""; 0]);
    }
}

#[test]
fn a_library_is_read_in_any_letter_case_and_with_decimal_commas() {
    let contents = |library: &str| crate::common::contents(&with_library("vt 1 1\nusemtl A\nf 1/1 2/1 3/1\n", library));
    let plain = contents("newmtl A\nKd 0.8 0.25 1\nd 0.5\nNs 9.5\nKs 1 0 0\nmap_Kd -s 1.5 2 1 Map #1.png\n");
    assert_eq!(contents("NEWMTL A\nkd 0,8 0,25 1\nD 0,5\nns 9,5\nKS 1,0,0\nMap_kd -s 1,5 2 1 Map #1.png\n"), plain);
}

#[test]
fn a_comment_that_ends_in_a_backslash_ends_there() {
    for ending in ["\n", "\r\n"] {
        let faces = "usemtl A\n# C:\\art\\\nf 1 2 3 # D:\\\nf 1 3 \\\n4\n".replace('\n', ending);
        let model = with_library(&faces, &"# C:\\art\\\nnewmtl A\nKd 1 0 0\n".replace('\n', ending));
        assert_eq!((model.triangle_count(), paints(&model)), (2, vec![[1.0, 0.0, 0.0, 1.0]]));
    }
}
