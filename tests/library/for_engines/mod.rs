//! What each engine is given.

mod colors;
mod edits;
mod ranges;
mod rules;

use xplay::export::{Engine, Exporter, Format, Written};
use xplay::{Asset, Encoding, Loader, MemoryFiles, Pose};

use crate::common::*;

const TEXT: Format = Format::X(Encoding::Text);
const BINARY: Format = Format::X(Encoding::Binary);

fn knight() -> Asset {
    Loader::new().load_asset(data("../../data/knight.x")).unwrap()
}

/// A text file with the images that it names.
fn with_images(body: &str, images: &[(&str, [u8; 4])]) -> Asset {
    let files = MemoryFiles::new();
    files.insert("model.x", format!("xof 0303txt 0032\n{body}").into_bytes());
    for &(name, color) in images {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let format = image::ImageFormat::from_path(name).unwrap();
        image::RgbaImage::from_pixel(8, 8, color.into()).write_to(&mut bytes, format).unwrap();
        files.insert(name, bytes.into_inner());
    }
    Loader::new().code_page("utf-8").files(&files).load_asset("model.x").unwrap()
}

fn material(color: &str, texture: &str) -> String {
    let named = if texture.is_empty() { String::new() } else { format!("TextureFilename {{ \"{texture}\"; }}") };
    format!("Material {{ {color};1;; 0; 0;0;0;; 0;0;0;; {named} }}")
}

/// Two triangles that share two vertices, with `more` inside the mesh.
fn square(more: &str) -> String {
    let uvs = "MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; }";
    format!("Mesh {{ 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,3;; {uvs} {more} }}")
}

fn two_materials(first: &str, second: &str) -> String {
    format!("MeshMaterialList {{ 2; 2; 0,1; {first} {second} }}")
}

fn weights(bone: &str, vertices: &[usize], weight: f32, x_offset: f32) -> String {
    let numbers: Vec<String> = vertices.iter().map(usize::to_string).collect();
    let (count, numbers, weights) =
        (numbers.len(), numbers.join(","), vec![weight.to_string(); vertices.len()].join(","));
    format!("SkinWeights {{ \"{bone}\"; {count}; {numbers}; {weights}; 1,0,0,0,0,1,0,0,0,0,1,0,{x_offset},0,0,1;; }}")
}

/// A clip that moves each frame up by one more than the frame before it.
fn lift(name: &str, frames: &[&str]) -> String {
    let track = |(frame, height): (&&str, u32)| {
        format!("Animation {{ {{ {frame} }} AnimationKey {{ 2; 2; 0;3;0,0,0;;, 100;3;0,{height},0;;; }} }}")
    };
    format!("AnimationSet {name} {{ {} }}", frames.iter().zip(1..).map(track).collect::<String>())
}

fn read_back(written: &Written) -> Asset {
    let files = MemoryFiles::new();
    for (path, bytes) in written.files.clone() {
        files.insert(path, bytes);
    }
    Loader::new().files(&files).load_asset(&written.files.last().unwrap().0).unwrap()
}

fn through_as(asset: &Asset, engine: Engine, format: Format) -> (Asset, Written) {
    let written = Exporter::new(format).engine(engine).write(asset, format!("out/a.{}", format.extension())).unwrap();
    (read_back(&written), written)
}

fn through(asset: &Asset, engine: Engine) -> (Asset, Written) {
    through_as(asset, engine, TEXT)
}

fn faults(asset: &Asset, engine: Engine) -> String {
    engine.faults(asset).iter().map(|fault| format!("{fault}\n")).collect()
}

fn main_text(written: &Written) -> String {
    String::from_utf8_lossy(&written.files.last().unwrap().1).into_owned()
}

/// At rest, and part of the way through the first clip if the copy has one.
fn assert_moves_alike(copy: &Asset, source: &Asset) {
    let (copy, source) = (copy.to_model(), source.to_model());
    assert_same_triangles(&triangles(&Pose::rest(&copy)), &triangles(&Pose::rest(&source)));
    if let (Some(own), Some(first)) = (copy.clips().first(), source.clips().first()) {
        let tick = (first.seconds() * first.ticks_per_second() * 0.4).round();
        let own_tick = tick * own.ticks_per_second() / first.ticks_per_second();
        assert_same_triangles(&triangles(&pose_at(&copy, 0, own_tick)), &triangles(&pose_at(&source, 0, tick)));
    }
}

#[test]
fn each_preset_mends_the_faults_that_it_names() {
    let source = knight();
    for &engine in Engine::ALL {
        let (asset, _) = through_as(&source, engine, engine.formats()[0]);
        assert!(engine.faults(&asset).is_empty() && asset.warnings().is_empty(), "{:?}", engine.faults(&asset));
        let model = asset.to_model();
        assert!(model.textures()[0].image().is_some(), "{engine:?}");
        assert_same_triangles(&triangles(&Pose::rest(&model)), &triangles(&Pose::rest(&source.to_model())));
    }
    let faults = |engine| faults(&source, engine);
    assert!(faults(Engine::Luanti).contains("one timeline") && faults(Engine::Luanti).contains("--for luanti"));
    assert!(faults(Engine::Mmd).contains("no animation") && faults(Engine::Mmd).contains("knight.png"));
}

#[test]
fn one_timeline_comes_with_its_sections_and_japanese_engines_get_shift_jis() {
    let names: Vec<String> = through(&knight(), Engine::Luanti).1.sections.into_iter().map(|part| part.name).collect();
    assert_eq!(names, ["Idle", "Walk", "Attack"]);
    let (_, written) = through(&asset(&MESH.replace("Mesh", "Mesh 車両")), Engine::Bve);
    assert!(encoding_rs::SHIFT_JIS.decode(&written.files.last().unwrap().1).0.contains("Mesh 車両 {"));
}

#[test]
fn for_direct3d_wide_turns_come_in_steps_and_every_clip_keys_every_channel() {
    let turn =
        "AnimationSet Turn { Animation { { A } AnimationKey { 0; 2; 0;4;1,0,0,0;;, 4800;4;0.1,0,0.995,0;;; } } }";
    let slide = "AnimationSet Slide { Animation { { B } AnimationKey { 2; 1; 4800;3;1,0,0;;; } } }";
    let source = asset(&format!("Frame A {{ {MESH} }} Frame B {{ }} {turn} {slide}"));
    let model = through(&source, Engine::D3dx).0.to_model();
    for track in model.clips().iter().flat_map(|clip| clip.tracks()) {
        assert!(!track.rotations().0.is_empty() && !track.scales().0.is_empty() && !track.positions().0.is_empty());
        for &[from, to] in track.rotations().1.array_windows() {
            assert!(glam::Quat::from_array(from).dot(glam::Quat::from_array(to)) > 15_f32.to_radians().cos());
        }
    }
    assert_eq!(model.clips().iter().map(|clip| clip.tracks().len()).collect::<Vec<_>>(), [2, 2]);
    assert_near(&world_at(&model, 1234.0), &world_at(&source.to_model(), 1234.0));
}

/// The model of `scripts/test-engines` as an engine gets it, which must move as before.
fn awkward_through(engine: Engine) -> (xplay::Model, String) {
    let source = Loader::new().load_asset(data("../engines/awkward.x")).unwrap();
    let (asset, mut written) = through(&source, engine);
    let model = asset.to_model();
    for tick in [0.0, 3.0, 22.0] {
        assert_same_triangles(&triangles(&pose_at(&model, 0, tick)), &triangles(&pose_at(&source.to_model(), 0, tick)));
    }
    (model, String::from_utf8(written.files.pop().unwrap().1).unwrap())
}

#[test]
fn for_irrlicht_a_vertex_has_one_normal_and_material_and_a_frame_one_offset() {
    let (model, text) = awkward_through(Engine::Luanti);
    assert_eq!(text.split_once("Mesh {").unwrap().1.split_whitespace().next(), Some("6;"));
    let skins =
        model.instances().iter().filter_map(|placed| Some((placed, model.meshes()[placed.mesh().index()].skin()?)));
    let bones: Vec<_> = skins.map(|(placed, skin)| (placed.joints()[0].unwrap(), skin.offsets()[0])).collect();
    assert_eq!(bones.iter().map(|bone| bone.0).collect::<std::collections::HashSet<_>>().len(), 3);
    assert!(bones.iter().all(|bone| bone.1 != glam::Mat4::IDENTITY.to_cols_array()));
}

#[test]
fn for_panda3d_every_frame_has_a_key_and_every_mesh_a_frame() {
    let (model, _) = awkward_through(Engine::Panda3d);
    let track = &model.clips()[0].tracks()[0];
    assert_eq!([track.rotations().0, track.scales().0, track.positions().0], [&Vec::from_iter(0..=40)[..]; 3]);
    assert!(model.instances().iter().all(|instance| instance.frame().is_some()));
}

#[test]
fn for_panda3d_a_skin_rests_as_it_was_bound_and_has_a_clip() {
    let source = Loader::new().load_asset(data("format/skinning.x")).unwrap();
    let model = through(&source, Engine::Panda3d).0.to_model();
    let rest = Pose::rest(&model);
    let palette = rest.palette(xplay::InstanceId::new(0));
    assert_near(&palette[0], &palette[1]);
    assert_same_triangles(&triangles(&pose_at(&model, 0, 0.0)), &triangles(&Pose::rest(&source.to_model())));
}
