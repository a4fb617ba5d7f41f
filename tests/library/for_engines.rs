//! The presets for old engines.

use xplay::export::{Engine, Exporter, Format, Written};
use xplay::{Asset, Encoding, Loader, MemoryFiles, Pose};

use crate::common::*;

fn knight() -> Asset {
    Loader::new().load_asset(data("../../data/knight.x")).unwrap()
}

fn through(asset: &Asset, engine: Engine) -> (Asset, Written) {
    let written = Exporter::new(Format::X(Encoding::Text)).engine(engine).write(asset, "out/a.x").unwrap();
    let files = MemoryFiles::new();
    for (path, bytes) in written.files.clone() {
        files.insert(path, bytes);
    }
    (Loader::new().files(&files).load_asset("out/a.x").unwrap(), written)
}

#[test]
fn each_preset_mends_the_faults_that_it_names() {
    let source = knight();
    for &engine in Engine::ALL {
        let (asset, _) = through(&source, engine);
        assert!(engine.faults(&asset).is_empty() && asset.warnings().is_empty(), "{:?}", engine.faults(&asset));
        let model = asset.to_model();
        assert!(model.textures()[0].image().is_some(), "{engine:?}");
        assert_same_triangles(&triangles(&Pose::rest(&model)), &triangles(&Pose::rest(&source.to_model())));
    }
    let faults = |engine: Engine| engine.faults(&source).iter().map(ToString::to_string).collect::<String>();
    assert!(faults(Engine::Luanti).contains("one timeline") && faults(Engine::Luanti).contains("--for luanti"));
    assert!(faults(Engine::Mmd).contains("no animation") && faults(Engine::Mmd).contains("knight.png"));
    assert!(faults(Engine::DarkBasic).contains("every template"));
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
