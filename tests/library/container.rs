//! Headers, binary tokens, compression, and the limits.

use xplay::{Encoding, ErrorKind, Location, Model};

use crate::common::*;
use crate::support::document::{Document, compress};

fn triangle() -> Document {
    let mut document = Document::default();
    document
        .open("Mesh", "")
        .ints([3])
        .floats([0.0; 4])
        .floats([2.0, 0.0, 1.0, 0.0, 0.0])
        .ints([1, 3, 0, 1, 2])
        .close();
    document
}

#[track_caller]
fn assert_refused(outcome: xplay::Result<Model>, kind: ErrorKind, words: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn binary_lists_may_span_and_split_fields_at_either_width() {
    for doubles in [false, true] {
        let model = Model::from_bytes(&triangle().binary(doubles)).unwrap();
        assert_drawn(&model, &[TRIANGLE]);
        assert_eq!((model.encoding(), model.warnings().len()), (Encoding::Binary, 0));
    }
}

#[test]
fn a_binary_nan_is_dropped_and_placed_by_offset() {
    let mut document = triangle();
    document.open("Frame", "A").open("FrameTransformMatrix", "").floats([f32::NAN; 16]).close().close();
    let model = Model::from_bytes(&document.binary(false)).unwrap();
    assert_eq!(codes(&model), ["not-finite"]);
    assert_eq!(model.warnings()[0].location(), Some(Location::Offset(triangle().binary(false).len() as u64)));
}

#[test]
fn what_is_no_x_file_is_refused_with_its_cause() {
    assert_refused(Model::from_bytes(b""), ErrorKind::UnknownFormat, "empty");
    assert_refused(Model::from_bytes(b"\x89PNG\r\n"), ErrorKind::UnknownFormat, "xof");
    assert_refused(Model::from_bytes(b"version https://git-lfs.github.com/spec/v1"), ErrorKind::UnknownFormat, "LFS");
    assert_refused(Model::from_bytes(b"xof 0303"), ErrorKind::CutOff, "header");
    assert_refused(Model::from_bytes(b"xof 0303what0032"), ErrorKind::Malformed, "what");
    assert_refused(Model::load(data("format")), ErrorKind::Io, "folder");
    assert_refused(Model::load(data("absent.x")), ErrorKind::Io, "absent.x");
}

#[test]
fn a_file_cut_inside_its_data_is_an_error_with_a_place() {
    assert_refused(
        text("Frame A {\nMesh { 3; 0;0;0;,\n0;2"),
        ErrorKind::CutOff,
        "line 4: the file is cut off inside Mesh",
    );
    for encoding in [Encoding::Binary, Encoding::CompressedText, Encoding::CompressedBinary] {
        let bytes = triangle().encode(encoding);
        assert_refused(Model::from_bytes(&bytes[..bytes.len() - 9]), ErrorKind::CutOff, "byte ");
    }
}

#[test]
fn counts_are_checked_before_memory_is_taken() {
    assert_refused(text("Mesh { 4000000000; 0;0;0;; }"), ErrorKind::Malformed, "4000000000 vertices");
    let mut bomb = compress(b"xof 0303tzip0032", b"Frame { }");
    bomb[16..20].copy_from_slice(&u32::MAX.to_le_bytes());
    assert_refused(Model::from_bytes(&bomb), ErrorKind::Limit, "1 GiB");
}

#[test]
fn depth_is_limited_far_above_real_files() {
    let nested = |depth| text(&("Frame {".repeat(depth) + &"}".repeat(depth)));
    assert_eq!(nested(1024).unwrap().frames().len(), 1024);
    assert_refused(nested(100_000), ErrorKind::Limit, "1024");
}

#[test]
fn instancing_cannot_explode() {
    let doubling: String =
        (1..60).map(|level| format!("Frame F{level} {{ {{ F{0} }} {{ F{0} }} }}", level - 1)).collect();
    assert_refused(text(&format!("Frame F0 {{ }} {doubling}")), ErrorKind::Limit, "instances");
    assert_drawn(&format("reference_cycle", &["reference-cycle"]), &[TRIANGLE]);
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let model =
        text("Mesh { 0; 0; SkinWeights { \"\x1b[2J\u{202e}\"; 0; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } }").unwrap();
    let shown: String = model.warnings().iter().map(ToString::to_string).collect();
    assert!(shown.contains("\\u{1b}[2J\\u{202e}") && !shown.contains('\x1b'), "{shown}");
}
