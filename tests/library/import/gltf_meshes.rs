//! The nodes, meshes, skins and materials of glTF.

use serde_json::json;
use xplay::{Pose, SourceFormat};

use super::gltf_file::{CORNERS, File};
use super::{assert_faces_the_viewer, left_out, load, png, uvs};
use crate::common::{assert_drawn, assert_near, codes};

const DRAWN: [[f32; 3]; 3] = [[0.0, 0.0, -1.0], [0.0, 2.0, -1.0], [1.0, 0.0, -1.0]];

#[test]
fn z_is_negated_and_the_front_stays_in_front() {
    let model = File::triangle().model();
    assert_eq!((model.format(), codes(&model)), (SourceFormat::Gltf, vec![]));
    assert_drawn(&model, &[DRAWN]);
    assert_faces_the_viewer(&model);
}

#[test]
fn nodes_nest_and_share_a_mesh() {
    let mut file = File::triangle();
    let quarter_about_y = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
    file.json["nodes"] = json!([
        { "mesh": 0, "children": [1] },
        { "children": [2], "rotation": quarter_about_y },
        { "mesh": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 1, 1] },
        { "mesh": 0, "name": "in no scene" },
    ]);
    let model = file.model();
    assert_eq!((model.frames().len(), model.meshes().len()), (3, 1));
    assert_drawn(&model, &[DRAWN, [[3.0, 0.0, 0.0], [3.0, 4.0, 0.0], [3.0, 0.0, 2.0]]]);
}

#[test]
fn a_mirrored_instance_keeps_its_front() {
    let mut file = File::triangle();
    file.json["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "scale": [-1, 1, 1] }]);
    assert_faces_the_viewer(&file.model());
    file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(3));
    assert_faces_the_viewer(&file.model());
}

#[test]
fn a_skin_follows_its_bones_and_not_its_node() {
    let mut file = File::triangle();
    file.skin();
    file.json["nodes"][0]["scale"] = json!([-5, 5, 5]);
    let model = file.model();
    assert_drawn(&model, &[DRAWN.map(|[x, y, z]| [x, y + 2.0, z])]);
    assert_eq!(model.meshes()[0].skin().unwrap().of(0).len(), 1);
    file.json["nodes"][1]["scale"] = json!([-1, 1, 1]);
    assert_faces_the_viewer(&file.model());
}

#[test]
fn strips_and_fans_become_triangles() {
    let strip = [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 2.0, 1.0, 0.0];
    let fan = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 2.0, 1.0, 0.0, 1.0, 2.0, 0.0, 0.0, 2.0, 0.0];
    for (mode, positions) in [(5, strip), (6, fan)] {
        let mut file = File::triangle();
        file.attribute("POSITION", "VEC3", &positions);
        file.primitive()["mode"] = mode.into();
        assert_eq!(file.model().triangle_count(), 3);
        assert_faces_the_viewer(&file.model());
    }
}

#[test]
fn sparse_quantised_and_morphed_positions_are_worked_out() {
    let mut sparse = File::triangle();
    sparse.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    sparse.sparse(&[0, 1, 2], &CORNERS);
    assert_drawn(&sparse.model(), &[DRAWN]);

    let mut quantised = File::triangle();
    quantised.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let padded = quantised.bytes("VEC3", &[0, 0, 1, 9, 1, 0, 1, 9, 0, 2, 1]);
    quantised.json["bufferViews"][padded]["byteStride"] = 4.into();
    quantised.primitive()["attributes"]["POSITION"] = padded.into();
    assert_drawn(&quantised.model(), &[DRAWN]);

    let mut morphed = File::triangle();
    morphed.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    morphed.json["meshes"][0]["weights"] = json!([0.5]);
    assert_drawn(&morphed.model(), &[DRAWN.map(|corner| corner.map(|value| 1.5 * value))]);
    assert_eq!(left_out(&morphed.model()), "morph targets");
}

#[test]
fn primitives_share_the_vertices_that_they_share_in_the_file() {
    let mut file = File::triangle();
    file.attribute("POSITION", "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 9.0, 9.0, 9.0]);
    file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(5));
    let attributes = file.primitive()["attributes"].clone();
    file.json["materials"] = json!([{ "name": "first" }, { "name": "second" }]);
    file.json["meshes"][0]["primitives"] = json!([
        { "attributes": attributes, "indices": file.bytes("SCALAR", &[0, 1, 2]), "material": 1 },
        { "attributes": attributes, "indices": file.bytes("SCALAR", &[0, 2, 3]), "material": 0 },
    ]);
    let model = file.model();
    let mesh = &model.meshes()[0];
    assert_eq!(mesh.positions().len(), 4);
    let names: Vec<_> = mesh.subsets().iter().map(|part| model.materials()[part.material().index()].name()).collect();
    assert_eq!(names, ["second", "first"]);
}

#[test]
fn colours_come_into_gamma_space_and_vertices_take_in_their_material() {
    let mut file = File::triangle();
    file.primitive()["material"] = 0.into();
    file.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorFactor": [0.214_041, 1.0, 0.0, 0.25] },
        "emissiveFactor": [0.0, 0.214_041, 0.0],
        "alphaMode": "BLEND",
        "doubleSided": true,
    }]);
    file.attribute("COLOR_0", "VEC4", &[1.0, 0.214_041, 1.0, 0.5].repeat(3));
    let model = file.model();
    assert_near(&model.materials()[0].diffuse(), &[0.5, 1.0, 0.0, 0.25]);
    assert_near(&model.materials()[0].emissive(), &[0.0, 0.5, 0.0]);
    assert!(model.materials()[0].is_two_sided());
    assert_near(&model.meshes()[0].colors()[0], &[0.5, 0.5, 0.0, 0.125]);

    file.json["materials"][0]["alphaMode"] = "OPAQUE".into();
    assert_eq!([file.model().materials()[0].diffuse()[3], file.model().meshes()[0].colors()[0][3]], [1.0; 2]);
}

#[test]
fn the_set_and_the_transform_of_a_texture_are_built_into_the_first_set() {
    let mut file = File::triangle();
    file.texture(&png(255));
    file.attribute("TEXCOORD_0", "VEC2", &[0.9; 6]);
    file.attribute("TEXCOORD_1", "VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    let moved = json!({ "offset": [0.0, 1.0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25] });
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
        json!({ "index": 0, "texCoord": 1, "extensions": { "KHR_texture_transform": moved } });
    let model = file.model();
    assert_near(uvs(&model).as_flattened(), &[0.0, 1.0, 0.25, 1.0, 0.0, 0.5]);
    assert_eq!(model.textures()[0].name(), "skin.png");
    assert_eq!(model.textures()[0].image().unwrap().width(), 2);
}

#[test]
fn buffers_and_images_are_found_beside_the_file_or_inside_it() {
    let mut file = File::triangle();
    file.texture(&[]);
    file.json["images"] = json!([{ "uri": "maps/%E9%A1%94%20a.png" }]);
    let text = file.text("my%20data.bin");
    let model = load(&[("a/m.gltf", &text), ("a/My Data.bin", &file.data), ("a/maps/顔 a.png", &png(255))]).unwrap();
    assert_eq!(codes(&model), [""; 0]);
    assert!(model.textures()[0].image().is_some());

    let escaped: String = file.data.iter().map(|byte| format!("%{byte:02x}")).collect();
    let with_mark = [b"\xef\xbb\xbf", &file.text(&format!("data:application/octet-stream,{escaped}"))[..]].concat();
    assert_drawn(&load(&[("wrongly named.x", &with_mark)]).unwrap(), &[DRAWN]);
}

#[test]
fn what_cannot_be_held_is_named() {
    let mut file = File::triangle();
    file.json["extensionsUsed"] = json!(["KHR_lights_punctual", "KHR_materials_sheen"]);
    file.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    file.json["nodes"][0]["camera"] = 0.into();
    file.json["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    file.push("scenes", json!({}));
    let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);
    let model = file.model();
    let named = r#"cameras, lights, other scenes, points and lines, the extension "KHR_materials_sheen""#;
    assert_eq!(left_out(&model), named);
    assert!(Pose::rest(&model).bounds().is_some());
}

#[test]
fn an_integer_may_be_written_as_a_decimal() {
    let mut file = File::triangle();
    file.primitive()["mode"] = 4.0.into();
    file.json["accessors"][0]["count"] = 3.0.into();
    file.json["nodes"][0]["mesh"] = 0.0.into();
    assert_drawn(&file.model(), &[DRAWN]);
    file.json["nodes"][0]["mesh"] = 0.5.into();
    assert!(xplay::Model::from_bytes(&file.glb()).unwrap_err().message().contains("0.5"));
}

#[test]
fn a_hidden_node_hides_what_it_holds() {
    let mut file = File::triangle();
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    file.json["nodes"] =
        json!([{ "mesh": 0, "children": [1] }, { "extensions": hidden, "children": [2] }, { "mesh": 0 }]);
    assert_drawn(&file.model(), &[DRAWN]);
    assert_eq!((file.model().frames().len(), left_out(&file.model())), (3, "hidden meshes"));
}
