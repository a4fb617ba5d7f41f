//! A bad glTF file gives an error that says why.

use serde_json::{Value, json};
use xplay::{ErrorKind, Model};

use super::gltf_file::File;
use super::{load, pose_at_time};
use crate::common::triangles;

#[track_caller]
fn assert_refused(change: impl FnOnce(&mut File), kind: ErrorKind, words: &str) {
    let mut file = File::rich();
    change(&mut file);
    let error = Model::from_bytes(&file.glb()).unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{:?}: {error}", error.kind());
}

#[track_caller]
fn assert_malformed(pointer: &str, value: Value, words: &str) {
    let (object, field) = pointer.rsplit_once('/').unwrap();
    assert_refused(|file| file.json.pointer_mut(object).unwrap()[field] = value, ErrorKind::Malformed, words);
}

#[test]
fn a_file_that_is_cut_at_any_length_is_refused() {
    let file = File::rich();
    let (binary, text) = (file.glb(), file.text("m.bin"));
    assert!(load(&[("m.gltf", &text), ("m.bin", &file.data)]).is_ok());
    let cut_off = |files: &[(&str, &[u8])]| load(files).is_err_and(|error| error.kind() == ErrorKind::CutOff);
    for length in 0..binary.len() {
        assert!(cut_off(&[("m.glb", &binary[..length])]), "{length} bytes of the .glb");
    }
    for length in 0..text.len() {
        assert!(cut_off(&[("m.gltf", &text[..length]), ("m.bin", &file.data)]), "{length} bytes of the .gltf");
    }
    for length in 0..file.data.len() {
        assert!(cut_off(&[("m.gltf", &text), ("m.bin", &file.data[..length])]), "{length} bytes of the .bin");
    }
}

#[test]
fn an_unread_extension_is_refused_by_name() {
    assert_malformed("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "KHR_draco_mesh_compression");
    let old = br#"{ "asset": { "version": "1.0" }, "nodes": { "a": {} } }"#;
    assert!(Model::from_bytes(old).unwrap_err().message().contains("only version 2"));
}

#[test]
fn a_bad_reference_is_refused_with_its_place() {
    assert_malformed("/nodes/1/children", json!([1]), "cycle");
    assert_malformed("/nodes/0/children", json!([1, 1]), "node 1 is a child of both");
    assert_malformed("/nodes/0/mesh", json!(7), "node 0: there is no mesh 7");
    assert_malformed("/skins/0/joints", json!([]), "a vertex follows joint 0");
    assert_malformed("/accessors/0/count", json!(2), "primitive 0: an index is 2");
    assert_malformed("/accessors/1/count", json!(2), "accessor 1 has fewer elements");
    assert_malformed("/accessors/1/byteOffset", json!(4), "accessor 1: its 3 elements reach past");
    assert_malformed("/accessors/1/type", json!("VEC2"), "Vec3 is needed");
    assert_malformed("/bufferViews/0/byteLength", json!(100_000), "buffer view 0 reaches past");
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    let no_data = |file: &mut File| {
        file.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u32 });
    };
    assert_refused(no_data, ErrorKind::Limit, "expand");
    let used_again = |file: &mut File| {
        let indices = file.bytes("SCALAR", &[0; 30_000]);
        file.json["meshes"][0]["primitives"] =
            vec![json!({ "attributes": { "POSITION": 0 }, "indices": indices }); 3000].into();
    };
    assert_refused(used_again, ErrorKind::Limit, "expand");
    assert_refused(|file| file.animate(0, "scale", "LINEAR", &[1e30], &[1.0; 3]), ErrorKind::Limit, "24 hours");
}

#[test]
fn a_buffer_is_not_opened_by_its_absolute_path() {
    let (here, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = File::triangle();
    let model = here.path().join("a/b/c/d/e/f/g/h/m.gltf");
    std::fs::create_dir_all(model.parent().unwrap()).unwrap();
    std::fs::write(elsewhere.path().join("m.bin"), &file.data).unwrap();
    std::fs::write(&model, file.text(elsewhere.path().join("m.bin").to_str().unwrap())).unwrap();
    assert!(Model::load(&model).unwrap_err().message().contains("m.bin\" is missing"));
    std::fs::write(model.with_extension("bin"), &file.data).unwrap();
    assert_eq!(Model::load(&model).unwrap().triangle_count(), 1);
}

fn pointers(value: &Value, own: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(at, item)| pointers(item, format!("{own}/{at}"), all)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| pointers(field, format!("{own}/{name}"), all)),
        _ => {}
    }
    all.push(own);
}

/// Whatever loads must be playable, with finite numbers.
fn loads(bytes: &[u8]) -> bool {
    let Ok(model) = Model::from_bytes(bytes) else { return false };
    for clip in 0..model.clips().len() {
        triangles(&pose_at_time(&model, clip, 0.4));
    }
    assert!(model.meshes().iter().flat_map(|mesh| mesh.positions().as_flattened()).all(|value| value.is_finite()));
    true
}

#[test]
fn no_value_of_any_field_or_byte_causes_a_panic() {
    let file = File::rich();
    let mut all = Vec::new();
    pointers(&file.json, String::new(), &mut all);
    let values = [
        json!(0),
        json!(1),
        json!(2),
        json!(9),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-1e38),
        json!("?"),
        json!([]),
        json!({}),
        Value::Null,
    ];
    let mut outcomes = [0; 2];
    for pointer in &all {
        for value in &values {
            let mut changed = file.clone();
            *changed.json.pointer_mut(pointer).unwrap() = value.clone();
            outcomes[usize::from(loads(&changed.glb()))] += 1;
        }
    }
    let binary = file.glb();
    for at in (0..20).chain(binary.len() - file.data.len() - 8..binary.len()) {
        for byte in [0, 0x7f, 0xff] {
            let mut changed = binary.clone();
            changed[at] = byte;
            outcomes[usize::from(loads(&changed))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
