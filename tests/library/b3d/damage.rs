//! Files that are damaged, too large, or of another format.

use xplay::export::{Exporter, Format};
use xplay::{ErrorKind, Location};

use super::*;
use crate::common::{pose_at, triangles};

fn whole() -> Vec<u8> {
    let keys = chunk("KEYS", &[ints(&[1]), position_key(1, [0.0; 3]), position_key(9, [1.0; 3])]);
    let brushes = chunk("BRUS", &[ints(&[2]), brush(1, 2, [1, 0])]);
    let layers = chunk("TEXS", &[layer("wall.tga", 5, 2), layer("light.tga", 65537, 5)]);
    file(&[layers, brushes, node("Room", [0.0; 3], &[mesh(&[0, -1]), rigged(&[keys])[12..].to_vec()])])
}

#[test]
fn a_file_that_is_cut_anywhere_is_said_to_be_cut_off() {
    let whole = whole();
    load(whole.clone()).unwrap();
    for length in 4..whole.len() {
        let error = load(whole[..length].to_vec()).unwrap_err();
        assert_eq!((error.kind(), error.location()), (ErrorKind::CutOff, Some(Location::Offset(length as u64))));
    }
}

#[test]
fn a_bad_size_or_count_is_named_with_its_place() {
    let in_node = |part: Vec<u8>| file(&[node("A", [0.0; 3], &[part])]);
    let deep = (0..1100).fold(Vec::new(), |inner, _| node("A", [0.0; 3], &[inner]));
    for (bytes, kind, words) in [
        (in_node([&b"MESH"[..], &ints(&[1 << 30, -1])].concat()), ErrorKind::Malformed, "byte 62: the MESH chunk says"),
        (in_node([&b"KEYS"[..], &ints(&[-8])].concat()), ErrorKind::Malformed, "-8 bytes"),
        (in_node(chunk("KEYS", &[ints(&[7, 1, 0])])), ErrorKind::Malformed, "KEYS chunk ends in the middle"),
        (
            in_node(chunk("MESH", &[ints(&[-1]), chunk("VRTS", &[ints(&[0, 1 << 30, 2])])])),
            ErrorKind::Malformed,
            "UV sets",
        ),
        (file(&[chunk("BRUS", &[ints(&[9])])]), ErrorKind::Malformed, "9 texture layers"),
        (file(&[node(vec![b'a'; 5000], [0.0; 3], &[])]), ErrorKind::Limit, "bytes in a name"),
        (file(&[deep]), ErrorKind::Limit, "inside one another"),
        (chunk("BB3D", &[ints(&[100])]), ErrorKind::UnknownFormat, "version 100"),
        ("\u{feff}; rail\r\n[MeshBuilder]\r\nVertex 0, 0, 0\r\n".into(), ErrorKind::UnknownFormat, "BVE"),
        (Vec::new(), ErrorKind::UnknownFormat, "empty"),
    ] {
        let error = load(bytes).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error}");
    }
}

#[test]
fn a_brush_or_a_texture_that_the_file_lacks_is_a_warning() {
    let brushes = chunk("BRUS", &[ints(&[2]), brush(1, 0, [7, -1])]);
    let model = load(file(&[brushes, node("A", [0.0; 3], &[mesh(&[0, 3])])])).unwrap();
    assert_eq!(crate::common::codes(&model), ["material-index-out-of-range", "missing-reference"]);
}

#[test]
fn no_change_to_a_file_makes_the_reader_or_the_writer_panic() {
    let (whole, mut random) = (whole(), fastrand::Rng::with_seed(3));
    let odd_words = [0, 1, -1, 3, 8, 255, i32::MAX, i32::MIN, 0x7f7f_ffff, 0x7fc0_0000, 0x0080_0000];
    let mut loaded = 0;
    for _ in 0..1500 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(12..bytes.len() - 4);
            bytes[at..at + 4].copy_from_slice(&ints(&[random.choice(odd_words).unwrap()]));
        }
        let Ok(asset) = loader(bytes).load_asset("m.b3d") else { continue };
        loaded += 1;
        let model = asset.to_model();
        if !model.clips().is_empty() {
            triangles(&pose_at(&model, 0, 4.0));
        }
        if let Ok(mut written) = Exporter::new(Format::B3d).write(&asset, "m.b3d") {
            load(written.files.pop().unwrap().1).unwrap();
        }
    }
    assert!(loaded > 300, "{loaded}");
}
