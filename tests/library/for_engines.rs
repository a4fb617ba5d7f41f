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
