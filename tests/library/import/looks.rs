//! Looks that a .x material cannot say, as they are read and as they are written into .x.

use serde_json::{Value, json};
use xplay::export::{Exporter, Format};
use xplay::{Asset, Blend, Encoding, Model};

use super::gltf_file::File;
use super::round_trip::saved_and_loaded;
use super::{encoded, fronts, left_out, load, pixels, png, pose_at_time, uvs};
use crate::common::{assert_near, codes, paints, triangles};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const X: Format = Format::X(Encoding::Text);

/// A triangle whose material has `image`, and these fields.
fn with_material(image: &[u8], fields: Value) -> File {
    let mut file = File::triangle();
    file.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    file.texture(image);
    for (name, value) in fields.as_object().unwrap() {
        file.json["materials"][0][name] = value.clone();
    }
    file
}

fn plain(color: [f32; 4]) -> Value {
    json!({ "baseColorFactor": color, "metallicFactor": 0 })
}

fn through(file: &File, format: Format) -> Model {
    saved_and_loaded(&Asset::from_bytes(&file.glb()).unwrap(), format).into_model()
}

#[test]
fn an_unlit_colour_is_not_lit_as_well() {
    let unlit = json!({ "KHR_materials_unlit": {} });
    let color = [0.214_041, 0.0, 1.0, 1.0];
    let mut file = with_material(&png(255), json!({ "pbrMetallicRoughness": plain(color), "extensions": unlit }));
    assert!(through(&file, Format::Glb).materials()[0].is_unlit());
    for format in [X, Format::Fbx, Format::Obj] {
        let model = through(&file, format);
        assert_near(&model.materials()[0].diffuse(), &[0.0, 0.0, 1.0, 1.0]);
        assert_near(&model.materials()[0].emissive(), &[0.5, 0.0, 1.0]);
    }
    file.attribute("COLOR_0", "VEC3", &[1.0, 1.0, 0.214_041].repeat(3));
    let painted = through(&file, X);
    assert_eq!(painted.materials()[0].emissive(), [0.0; 3]);
    assert_near(&painted.meshes()[0].colors()[0], &[0.5, 0.0, 0.5, 1.0]);
}

#[test]
fn a_picture_that_only_glows_is_shown_over_the_base_colour() {
    let image = encoded(&[RED, [0, 0, 0, 255]], image::ImageFormat::Png);
    let glowing = |base| {
        let fields = json!({ "pbrMetallicRoughness": plain(base), "emissiveTexture": { "index": 0 }, "emissiveFactor": [1, 1, 1] });
        through(&with_material(&image, fields), X)
    };
    let on_blue = glowing([0.0, 0.0, 1.0, 1.0]);
    assert_eq!((pixels(&on_blue), paints(&on_blue)), (vec![RED, BLUE], vec![[1.0; 4]]));
    let on_black = glowing([0.001, 0.001, 0.001, 1.0]);
    assert_eq!((pixels(&on_black), on_black.materials()[0].emissive()), (vec![RED, [0, 0, 0, 255]], [1.0; 3]));
}

#[test]
fn a_cut_out_is_wholly_solid_or_wholly_clear() {
    let image = encoded(&[[9, 9, 9, 50], [9, 9, 9, 51], [9, 9, 9, 200]], image::ImageFormat::Png);
    let file = with_material(&image, json!({ "alphaMode": "MASK", "alphaCutoff": 0.199 }));
    assert_eq!(through(&file, Format::Glb).materials()[0].blend(), Blend::Masked { cutoff: 51 });
    for format in [X, Format::Fbx, Format::Obj] {
        assert_eq!(pixels(&through(&file, format)).iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), [0, 255, 255]);
    }
}

#[test]
fn glass_can_be_seen_through() {
    let glass = |metal: f32, transmission: Value| {
        let extensions = json!({ "KHR_materials_transmission": transmission });
        let fields = json!({ "pbrMetallicRoughness": { "metallicFactor": metal }, "extensions": extensions });
        through(&with_material(&png(255), fields), X)
    };
    assert_near(&paints(&glass(0.0, json!({ "transmissionFactor": 1 })))[0], &[1.0, 1.0, 1.0, 0.2]);
    assert_eq!(paints(&glass(1.0, json!({ "transmissionFactor": 1 }))), [[1.0; 4]]);
    let in_part = glass(0.0, json!({ "transmissionFactor": 1, "transmissionTexture": { "index": 0 } }));
    assert_eq!((pixels(&in_part), paints(&in_part)), (vec![[255, 255, 255, 51], [255; 4]], vec![[1.0; 4]]));
}

#[test]
fn mirrored_and_clamped_textures_are_spelled_out_where_they_are_left() {
    const MIRRORED: u32 = 33648;
    const CLAMPED: u32 = 33071;
    let wrapped = |mode: u32, end: f32| {
        let mut file = with_material(&png(255), json!({}));
        file.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.0, end, 0.0, 0.0, 1.0]);
        file.json["samplers"][0]["wrapS"] = mode.into();
        let model = through(&file, X);
        assert_eq!(codes(&model), [""; 0]);
        (pixels(&model), uvs(&model).map(|uv| uv[0]))
    };
    assert_eq!(wrapped(MIRRORED, 3.0), (vec![RED, BLUE, BLUE, RED], [0.0, 0.0, 1.5]));
    assert_eq!(wrapped(CLAMPED, 3.0), ([[RED; 2].as_slice(), &[BLUE; 6]].concat(), [0.125, 0.125, 0.875]));
    assert_eq!(wrapped(MIRRORED, 1.0), (vec![RED, BLUE], [0.0, 0.0, 1.0]));
}

#[test]
fn a_clamped_texture_that_would_be_vast_is_named() {
    let mut file = with_material(&png(255), json!({}));
    file.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.0, 1e30, 0.0, 0.0, 1e6]);
    file.json["samplers"][0] = json!({ "wrapS": 33071, "wrapT": 33071 });
    assert_eq!((pixels(&file.model()), codes(&file.model())), (vec![RED, BLUE], vec!["not-imported"]));
}

#[test]
fn a_closed_part_gets_back_faces_only_where_they_can_be_seen() {
    let triangles_of = |indices: &[u8], scale: f32, fields: Value| {
        let mut file = with_material(&png(0), fields);
        file.json["materials"][0]["doubleSided"] = true.into();
        file.json["nodes"][0]["scale"] = json!([scale, 1, 1]);
        file.attribute("POSITION", "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
        file.attribute("TEXCOORD_0", "VEC2", &[0.0; 8]);
        file.primitive()["indices"] = file.bytes("SCALAR", indices).into();
        through(&file, X).triangle_count()
    };
    let outwards = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let inwards = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];
    for scale in [1.0, -1.0] {
        assert_eq!(triangles_of(&outwards, scale, json!({})), 4);
        assert_eq!(triangles_of(&inwards, scale, json!({})), 8);
    }
    assert_eq!(triangles_of(&outwards[3..], 1.0, json!({})), 6);
    assert_eq!(triangles_of(&outwards, 1.0, json!({ "alphaMode": "MASK" })), 8);
}

#[test]
fn a_mesh_that_a_clip_mirrors_still_faces_the_viewer() {
    let mut file = File::triangle();
    file.animate(0, "scale", "STEP", &[0.0, 1.0, 2.0], &[1.0, 1.0, 1.0, -1.0, 1.0, 1.0, -1.0, 1.0, 1.0]);
    let model = through(&file, X);
    assert!(fronts(&model).iter().any(|front| front[2] < 0.0));
    let faces_the_viewer = |[a, b, c]: [[f32; 3]; 3]| (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]);
    assert!(triangles(&pose_at_time(&model, 0, 1.5)).into_iter().any(faces_the_viewer));
}

#[test]
fn webp_is_read_and_written_as_png() {
    let mut file = with_material(&encoded(&[RED, BLUE], image::ImageFormat::WebP), json!({}));
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    file.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    assert_eq!(file.model().textures()[0].encoded().unwrap().1, "webp");
    for format in [X, Format::Glb] {
        let model = through(&file, format);
        assert_eq!((pixels(&model), model.textures()[0].encoded().unwrap().1), (vec![RED, BLUE], "png"));
    }
}

#[test]
fn an_opacity_map_becomes_the_alpha_of_the_texture() {
    let obj = b"mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n";
    let grey = encoded(&[[0, 0, 0, 255], [0, 0, 0, 255], [90, 90, 90, 255], [255; 4]], image::ImageFormat::Png);
    let model = |library: &str| {
        let library = format!("newmtl A\n{library}");
        load(&[("m.obj", obj), ("m.mtl", library.as_bytes()), ("a.png", &png(200)), ("grey.png", &grey)]).unwrap()
    };
    let masked = model("map_Kd a.png\nmap_d grey.png\n");
    assert_eq!(pixels(&masked), [[255, 0, 0, 0], [255, 0, 0, 0], [0, 0, 255, 90], BLUE]);
    assert_eq!((masked.textures().len(), left_out(&masked)), (1, ""));
    assert_eq!(pixels(&model("map_d a.png\n")), [[255; 4], [255, 255, 255, 200]]);
    assert_eq!(paints(&model("d 0.5\nmap_Kd a.png\nmap_d a.png\n")), [[1.0, 1.0, 1.0, 0.5]]);
    assert_eq!(paints(&model("d 0\nmap_Kd a.png\nmap_d a.png\n")), [[1.0; 4]]);
    assert_eq!(codes(&model("map_Kd a.png\nmap_d lost.png\n")), [""; 0]);
}

#[test]
fn a_light_map_stays_on_its_set_in_gltf_and_is_named_elsewhere() {
    let mut file = with_material(&png(255), json!({ "occlusionTexture": { "index": 0, "texCoord": 1 } }));
    file.attribute("TEXCOORD_1", "VEC2", &[0.5; 6]);
    assert_eq!((file.model().materials()[0].light_map(), left_out(&file.model())), (None, "occlusion maps"));
    file.json["asset"]["generator"] = "xplay".into();
    let written = |format| Exporter::new(format).write(&Asset::from_bytes(&file.glb()).unwrap(), "out").unwrap();
    let json: Value = serde_json::from_slice(&written(Format::Gltf).files.pop().unwrap().1).unwrap();
    assert_eq!(json["materials"][0]["occlusionTexture"], json!({ "index": 0, "texCoord": 1 }));
    for format in [X, Format::Fbx, Format::Obj] {
        assert!(written(format).warnings.iter().any(|warning| warning.message().contains("light maps")));
    }
}

#[test]
fn a_grey_on_a_texture_is_a_factor_in_fbx() {
    let surface = json!({ "baseColorFactor": [0.25, 0.25, 0.25, 1], "baseColorTexture": { "index": 0 } });
    let file = with_material(&png(255), json!({ "pbrMetallicRoughness": surface }));
    let mut written = Exporter::new(Format::Fbx).write(&Asset::from_bytes(&file.glb()).unwrap(), "out").unwrap();
    let scene = ufbx::load_memory(&written.files.pop().unwrap().1, ufbx::LoadOpts::default()).unwrap();
    let fbx = &scene.materials[0].fbx;
    assert_near(&[fbx.diffuse_color.value_vec4.x as f32, fbx.diffuse_factor.value_vec4.x as f32], &[1.0, 0.25]);
    assert_near(&paints(&through(&file, Format::Fbx))[0], &paints(&file.model())[0]);
}

#[cfg(feature = "render")]
mod drawn {
    use super::*;
    use crate::rendering::{assert_color, middle_row};

    /// It fills the view. The first UV set runs across it, and the second runs backwards.
    fn wall(image: &[u8], fields: Value) -> File {
        let mut file = with_material(image, fields);
        file.json["samplers"][0]["magFilter"] = 9728.into();
        file.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
        file.attribute("POSITION", "VEC3", &[-2.0, -9.0, 0.0, 6.0, 0.0, 0.0, -2.0, 9.0, 0.0]);
        file.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.5, 2.0, 0.5, 0.0, 0.5]);
        file.attribute("TEXCOORD_1", "VEC2", &[1.0, 0.5, -1.0, 0.5, 1.0, 0.5]);
        file
    }

    #[test]
    fn an_unlit_cut_out_shows_its_own_colours() {
        let image = encoded(&[[200, 100, 50, 60], [200, 100, 50, 40]], image::ImageFormat::Png);
        let row = middle_row(&wall(&image, json!({ "alphaMode": "MASK", "alphaCutoff": 0.2 })).model());
        assert_color(row[16], [200, 100, 50, 255]);
        assert_eq!(row[48], [0; 4]);
    }

    #[test]
    fn a_light_map_multiplies_by_the_second_set() {
        let mut file = wall(&encoded(&[[200, 100, 0, 255]], image::ImageFormat::Png), json!({}));
        let view = file.view(&encoded(&[[255; 4], [128, 0, 255, 255]], image::ImageFormat::Png));
        let image = file.push("images", json!({ "bufferView": view }));
        let texture = file.push("textures", json!({ "source": image }));
        file.json["materials"][0]["occlusionTexture"] = json!({ "index": texture, "texCoord": 1 });
        file.json["asset"]["generator"] = "xplay".into();
        let row = middle_row(&file.model());
        assert_color(row[16], [100, 0, 0, 255]);
        assert_color(row[48], [200, 100, 0, 255]);
    }
}
