//! Spellings that are forgiven without a warning.

use xplay::{Frame, Loader, Location};

use crate::common::*;

#[test]
fn each_spelling_gives_the_same_triangle() {
    let names = "separators comments line_ends_cr byte_order_mark utf_16 padded_end type_case numbers \
                 empty_arrays templates unknown_objects shift_jis";
    names.split(' ').for_each(|name| assert_drawn(&format(name, &[]), &[TRIANGLE]));
    assert_drawn(&format("odd_names", &["refused-name"]), &[TRIANGLE]);
}

#[test]
fn names_are_kept_whole() {
    let names = |file| {
        Loader::new()
            .load(data(&format!("format/{file}.x")))
            .unwrap()
            .frames()
            .iter()
            .map(Frame::name)
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(names("odd_names"), "a-b.c&d|3ds|Größe|");
    assert_eq!(names("utf_16"), "箱");
    assert_eq!(names("shift_jis"), "ボーン|マント");
    assert_eq!(names("unknown_objects"), "A");
    assert_eq!(format("shift_jis", &[]).textures()[0].name(), "表\\ソファ.png");
    assert_eq!(format("type_case", &[]).textures()[0].name(), "a.png");
}

#[test]
fn a_code_page_can_be_forced() {
    let bytes = b"xof 0303txt 0032 Frame \xd0\xf3\xea\xe0 { }";
    assert_eq!(Loader::new().code_page("1251").load_bytes(bytes).unwrap().frames()[0].name(), "Рука");
    assert_eq!(Loader::new().code_page("1252").load_bytes(bytes).unwrap().frames()[0].name(), "Ðóêà");
    assert!(Loader::new().code_page("runes").load_bytes(bytes).unwrap_err().to_string().contains("shift_jis"));
}

#[test]
fn a_reference_may_go_by_guid() {
    assert_drawn(&format("guids", &[]), &[TRIANGLE; 3]);
}

#[test]
fn empty_meshes_are_counted() {
    assert_eq!(format("empty_arrays", &[]).meshes().len(), 3);
}

#[test]
fn decimal_commas_are_read_or_refused_by_name() {
    assert_drawn(&format("decimal_comma", &["decimal-comma"]), &[TRIANGLE]);
    let mixed = text("Frame { FrameTransformMatrix { 1,000,0,0,0,1,5,0,0,0,0,1,0,0,0,0,1,2,3;; } }");
    assert!(mixed.unwrap_err().to_string().contains("decimal comma"));
    let plain = text("Frame { FrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,1,5,2,1;; } }").unwrap();
    assert_eq!(plain.frames()[0].matrix()[12..], [1.0, 5.0, 2.0, 1.0]);
}

#[test]
fn wide_blanks_are_blanks_in_every_code_page() {
    let clean = "Frame Arm {\n Mesh {\n 3; 0;0;0;, 0;2.0 0;, 1;0;0;; \n 1; 3;0,1,2;;\n }\n}\n";
    let spaces = clean.matches(' ').count();
    for blank in [&b"\xc2\xa0"[..], b"\xe3\x80\x80", b"\x81\x40", b"\xa1\xa1", b"\xa1\x40", b"\xa0"] {
        // All at once, and then each alone but for the one that would only lengthen the name.
        for chosen in (0..spaces).filter(|&space| space != 1).map(Some).chain([None]) {
            let mut bytes = b"xof 0303txt 0032\n".to_vec();
            for (space, part) in clean.split(' ').enumerate() {
                bytes.extend(part.bytes());
                bytes.extend(if space < spaces && chosen.is_none_or(|own| own == space) { blank } else { b" " });
            }
            let model = xplay::Model::from_bytes(&bytes).unwrap();
            assert_eq!((codes(&model), model.frames()[0].name()), (vec!["wide-blank"], "Arm"), "{blank:x?} {chosen:?}");
            assert_drawn(&model, &[TRIANGLE]);
        }
    }
}

#[test]
fn a_name_keeps_its_wide_blanks() {
    let names = |body: &str| text(body).unwrap().frames().iter().map(Frame::name).collect::<Vec<_>>().join("|");
    assert_eq!(names("Frame Bone　01 { } Frame 　腕　 { }"), "Bone　01|　腕　");
    assert_eq!(names("　Frame　左　腕　{ }"), "左　腕");
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let model =
            xplay::Model::from_bytes(["xof 0303txt 0032", "// one", "Mesh { 0; 0; }", "}"].join(end).as_bytes());
        assert_eq!(model.unwrap().warnings()[0].location(), Some(Location::Line(4)), "{end:?}");
    }
}

#[test]
fn the_second_half_of_a_chinese_letter_is_no_brace() {
    for (page, names) in [(encoding_rs::BIG5, "左腳|右腳|背包|骨架"), (encoding_rs::GBK, "亄亇|左腿丂|皚皗")]
    {
        let frames: String = names.split('|').map(|name| format!("Frame {name} {{\n{MESH}\n}}\n")).collect();
        let files = xplay::MemoryFiles::new();
        files.insert("a.x", page.encode(&format!("xof 0303txt 0032\n{frames}")).0.into_owned());
        let guessing = Loader::new().files(&files);
        let told = guessing.clone().code_page(page.name());
        for loader in [&told, &guessing].into_iter().take(if page == encoding_rs::BIG5 { 2 } else { 1 }) {
            let model = loader.load("a.x").unwrap();
            assert_eq!(model.frames().iter().map(Frame::name).collect::<Vec<_>>().join("|"), names);
            assert_eq!((model.instances().len(), codes(&model)), (model.frames().len(), vec![]));
        }
    }
}
