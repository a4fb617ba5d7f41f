//! Files that are small, or pack small, and would fill the memory.

use serde_json::json;
use xplay::{ErrorKind, Model};

use super::gltf_file::File;
use super::{load, png};
use crate::common::{MESH, text};

#[track_caller]
fn assert_past(result: xplay::Result<Model>, words: &str) {
    let error = result.map(drop).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(words), "{error}");
}

fn gltf(lists: &str) -> xplay::Result<Model> {
    Model::from_bytes(format!(r#"{{ "asset": {{ "version": "2.0" }}, {lists} }}"#).as_bytes())
}

fn obj(rest: &str, library: &str) -> xplay::Result<Model> {
    let model = format!("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n{rest}");
    load(&[("m.obj", model.as_bytes()), ("m.mtl", library.as_bytes())])
}

fn text_fbx(objects: &str) -> xplay::Result<Model> {
    Model::from_bytes(format!("; FBX 7.4.0 project file\nObjects: {{\n{objects}}}\nConnections: {{\n}}").as_bytes())
}

#[test]
fn a_name_has_one_limit_in_every_format() {
    let long = "n".repeat(4097);
    for list in ["nodes", "meshes", "materials", "images", "animations"] {
        let mut file = File::rich();
        file.json[list][0]["name"] = long.as_str().into();
        assert_past(Model::from_bytes(&file.glb()), "4096 bytes in the name");
    }
    assert_past(obj(&format!("o {long}\nf 1 2 3\n"), ""), "4096 bytes in the name");
    assert_past(obj("usemtl A\nf 1 2 3\n", &format!("newmtl A\nmap_Kd {long}\n")), "4096 bytes in the name");
    assert_past(text_fbx(&format!("Model: 1, \"Model::{long}\", \"Null\" {{\n}}\n")), "4096 bytes in the name");
}

#[test]
fn a_long_name_counts_each_time_that_it_is_used() {
    let long = "n".repeat(4096);
    let mut file = File::triangle();
    file.json["meshes"][0]["name"] = long.as_str().into();
    assert_eq!(file.model().meshes()[0].name(), long);
    file.json["scenes"] = json!([]);
    file.json["nodes"] = vec![json!({ "mesh": 0 }); 40_000].into();
    assert_past(Model::from_bytes(&file.glb()), "long names");

    let doubled: String =
        (0..15).map(|level| format!("Frame L{} {{ {{L{level}}} {{L{level}}} }}", level + 1)).collect();
    assert_past(text(&format!("Frame L0 {{ Frame {long} {{ {MESH} }} }} {doubled}")), "long names");
}

#[test]
fn gltf_objects_are_counted_before_they_are_made() {
    let empty = |count: usize| vec!["{}"; count].join(",");
    assert_past(gltf(&format!(r#""nodes": [{}]"#, empty(500_001))), "500000 nodes");
    assert_past(gltf(&format!(r#""materials": [{}]"#, empty(200_000))), "objects of a file");
    let clips = vec![r#"{"channels":[],"samplers":[]}"#; 300_000].join(",");
    assert_past(gltf(&format!(r#""animations": [{clips}]"#)), "objects of a file");
    assert_past(gltf(&format!(r#""samplers": [{}]"#, empty(1_000_000))), "objects of a file");
    assert_past(gltf(&format!(r#""accessors": [{{ "min": [{}0] }}]"#, "0,".repeat(3_000_000))), "objects of a file");
    let in_a_string = format!(r#""extras": "\"{}", "nodes": [{}]"#, empty(1_000_000), empty(1000));
    assert_eq!(gltf(&in_a_string).unwrap().frames().len(), 1000);
}

#[test]
fn obj_objects_are_counted_before_they_are_made() {
    assert_past(obj(&"o a\nf 1 2 3\n".repeat(200_000), ""), "objects of a file");
    assert_past(obj(&"g a\nf 1 2 3\n".repeat(200_000), ""), "objects of a file");
    assert_past(obj("f 1 2 3\n", &"newmtl a\n".repeat(100_000)), "objects of a file");
    assert_eq!(obj(&"o a\nf 1 2 3\n".repeat(1000), "").unwrap().frames().len(), 1000);
}

#[test]
fn an_obj_material_that_is_defined_and_used_counts_once() {
    let each = |line: &str| (0..20_000).map(|number| line.replace('#', &number.to_string())).collect::<String>();
    assert_eq!(obj(&each("usemtl m#\nf 1 2 3\n"), &each("newmtl m#\n")).unwrap().materials().len(), 20_000);
}

#[test]
fn fbx_objects_are_counted_before_they_are_made() {
    const MATERIALS: usize = 100_000;
    assert_past(text_fbx(&"Material: 1, \"\", \"\" {}\n".repeat(MATERIALS)), "objects of a file");
    assert_past(text_fbx(&format!("Model: 1 {{ {} }}", "a:".repeat(6_000_000))), "objects of a file");

    let mut binary = [b"Kaydara FBX Binary  \0\x1a\0".as_slice(), &7400_u32.to_le_bytes()].concat();
    let mut add_record = |name: &str, inner_bytes: usize| {
        let end = binary.len() + 13 + name.len() + inner_bytes;
        binary.extend([&(end as u32).to_le_bytes(), [0; 8].as_slice(), &[name.len() as u8], name.as_bytes()].concat());
    };
    add_record("Objects", MATERIALS * (13 + "Material".len()));
    (0..MATERIALS).for_each(|_| add_record("Material", 0));
    assert_past(Model::from_bytes(&binary), "objects of a file");
}

/// Each of its materials has an image of its own, with these bytes.
fn many_images(image: &[u8], count: usize) -> File {
    let mut file = File::triangle();
    let view = file.view(image);
    for number in 0..count {
        file.push("images", json!({ "bufferView": view }));
        file.push("textures", json!({ "source": number }));
        file.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": number } } }));
    }
    file
}

#[test]
fn images_with_the_same_bytes_are_decoded_once() {
    let model = many_images(&png(100), 120).model();
    let first = model.textures()[0].image().unwrap();
    assert_eq!(model.textures().iter().filter(|texture| std::ptr::eq(texture.image().unwrap(), first)).count(), 120);
}

#[cfg(feature = "export")]
#[test]
fn images_with_the_same_bytes_are_changed_once() {
    use xplay::export::{Exporter, Format};

    let mut file = many_images(&png(100), 120);
    let primitives = (0..120).map(|material| json!({ "attributes": { "POSITION": 0 }, "material": material }));
    file.json["meshes"][0]["primitives"] = primitives.collect();
    let asset = xplay::Asset::from_bytes(&file.glb()).unwrap();
    for (format, files) in [(Format::X(xplay::Encoding::Text), 2), (Format::Gltf, 3), (Format::Obj, 3)] {
        assert_eq!(Exporter::new(format).write(&asset, "out").unwrap().files.len(), files, "{format:?}");
    }
}

#[cfg(feature = "export")]
#[test]
fn no_writer_makes_a_changed_copy_of_a_vast_image() {
    use xplay::export::{Exporter, Format};

    const SIDE: u32 = 8200;
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, SIDE, SIDE);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(vec![0; 6]);
    encoder.set_trns(vec![128, 255]);
    encoder.write_header().unwrap().write_image_data(&vec![0; (SIDE / 8 * SIDE) as usize]).unwrap();
    let mut file = many_images(&image, 120);
    file.primitive()["material"] = 0.into();
    let asset = xplay::Asset::from_bytes(&file.glb()).unwrap();
    for format in [Format::X(xplay::Encoding::Text), Format::Fbx, Format::Obj] {
        let error = Exporter::new(format).write(&asset, "out").map(drop).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains("8200x8200"), "{error}");
    }
    assert!(Exporter::new(Format::Glb).write(&asset, "out").unwrap().files[0].1.len() < 2 * image.len() + 100_000);
}
