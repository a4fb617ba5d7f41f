//! What is written moves and looks as its source does.

use xplay::export::{Exporter, Format, Written};
use xplay::{Asset, Blend, ClipId, Edit, Player, Pose};

use super::*;
use crate::common::{assert_same_triangles, asset, pose_at, triangles};
use crate::support::rig::Rig;

fn written(asset: &Asset) -> (Written, Model) {
    read_back(Exporter::new(Format::B3d).write(asset, "m.b3d").unwrap())
}

fn read_back(written: Written) -> (Written, Model) {
    let files = MemoryFiles::new();
    for (path, bytes) in &written.files {
        files.insert(path, bytes.as_slice());
    }
    let model = Loader::new().files(&files).load("m.b3d").unwrap();
    (written, model)
}

/// Each clip is compared at a few whole frames of its range.
#[track_caller]
fn assert_moves_alike(source: &Asset, (written, copy): &(Written, Model)) {
    let source = source.to_model();
    if source.clips().is_empty() {
        return assert_same_triangles(&triangles(&Pose::rest(copy)), &triangles(&Pose::rest(&source)));
    }
    assert_eq!((copy.clips().len(), written.sections.len()), (1, source.clips().len()));
    for (clip, section) in written.sections.iter().enumerate() {
        let (first, last) = (*section.ticks.start(), *section.ticks.end());
        for frame in [0, (last - first) / 3, (last - first) * 3 / 4] {
            let mut player = Player::new(&source);
            player.play(ClipId::new(clip));
            player.seek(f64::from(frame) / copy.clips()[0].ticks_per_second());
            assert_same_triangles(&triangles(&pose_at(copy, 0, (first + frame).into())), &triangles(player.pose()));
        }
    }
}

#[test]
fn the_knight_and_his_sword_are_one_mesh_on_one_timeline() {
    let mut knight = Asset::load("data/knight.x").unwrap();
    let prop = std::path::PathBuf::from("data/sword.x").into();
    knight.apply(&Edit::Attach { prop, bone: "R_Hand".into(), offset: Default::default() }).unwrap();
    let copy = written(&knight);
    assert_moves_alike(&knight, &copy);
    assert_eq!(copy.1.meshes().len(), 1);
    assert!(copy.1.textures()[0].image().is_some() && copy.1.warnings().is_empty(), "{:?}", copy.1.warnings());
}

#[test]
fn any_rig_keeps_its_motion_without_offsets() {
    let mut random = fastrand::Rng::with_seed(27);
    for seed in 0..40 {
        let mut rig = Asset::from_bytes(&Rig::random(&mut random).document(seed).binary(false)).unwrap();
        assert_moves_alike(&rig, &written(&rig));
        rig.apply(&Edit::KeepClips(Vec::new())).unwrap();
        assert_moves_alike(&rig, &written(&rig));
    }
}

const TRIANGLE: &str = crate::common::MESH;
const SLIDE: &str = "AnimationSet { Animation { {A} AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;6,0,0;;; } } }";

#[test]
fn sheared_mirrored_and_flattened_frames_keep_their_shape() {
    for matrix in ["1,0,0,0, 1,1,0,0, 0,0,1,0", "-2,0,0,0, 0,1,0,0, 0,0,1,0", "1,0,0,0, 0,1,0,0, 0,0,0,0"] {
        let frames =
            format!("Frame A {{ Frame B {{ FrameTransformMatrix {{ {matrix}, 1,2,3,1;; }} {TRIANGLE} {TRIANGLE} }} }}");
        let source = asset(&format!("{frames} {TRIANGLE} {SLIDE}"));
        let apart = written(&source);
        assert_moves_alike(&source, &apart);
        assert_eq!((apart.1.meshes().len(), apart.1.clips()[0].ticks_per_second()), (3, 30.0));
    }
}

#[test]
fn a_b3d_file_keeps_its_nodes_frames_and_brushes() {
    let keys = chunk("KEYS", &[ints(&[1]), position_key(1, [0.0, 1.0, 0.0]), position_key(11, [0.0, 1.0, 4.0])]);
    let source = loader(rigged(&[keys])).load_asset("m.b3d").unwrap();
    let copy = written(&source);
    assert_moves_alike(&source, &copy);
    let nodes = |model: &Model| format!("{:?} {:?}", model.frames(), model.clips()[0].key_ticks());
    assert_eq!(nodes(&copy.1), nodes(&source.to_model()));
    let timeline = chunk("ANIM", &[ints(&[0, 21]), floats(&[15.0])]);
    assert!(copy.0.files[0].1.windows(timeline.len()).any(|bytes| bytes == timeline));

    let layers = chunk("TEXS", &[layer("tex\\light.tga", 65585, 2), layer("tex\\wall.tga", 5, 5)]);
    let brushes = chunk("BRUS", &[ints(&[2]), brush(2, 1 | 4 | 8, [0, 1])]);
    let original = file(&[layers.clone(), brushes.clone(), node("A", [0.0; 3], &[mesh(&[0])])]);
    let (copy, _) = written(&loader(original).load_asset("m.b3d").unwrap());
    assert!(copy.files.len() == 1 && copy.files[0].1[12..].starts_with(&[layers, brushes].concat()));
}

#[test]
fn a_brush_is_made_for_a_material_of_another_format() {
    let layers = chunk("TEXS", &[layer("tex/wall.tga", 1, 2), layer("tex/light.tga", 65537, 2)]);
    let brushes = chunk("BRUS", &[ints(&[2]), brush(1, 1 | 16, [0, 1])]);
    let original = loader(file(&[layers, brushes, node("A", [0.0; 3], &[mesh(&[0])])])).load_asset("m.b3d").unwrap();
    let glb = Exporter::new(Format::Glb).write(&original, "m.glb").unwrap().files.pop().unwrap().1;
    assert_eq!(gltf::Gltf::from_slice(&glb).unwrap().images().len(), 2, "the light map reaches glTF");

    let glowing = "MeshMaterialList { 1; 1; 0; Material { 0;0;0;0.5;; 0; 0;0;0;; 0;0;1;; } } }";
    let (_, copy) = written(&asset(&format!("{}{glowing}", TRIANGLE.trim_end_matches('}'))));
    let material = &copy.materials()[0];
    assert!(material.is_unlit() && material.blend() == Blend::ByAlpha && material.diffuse() == [0.0, 0.0, 1.0, 0.5]);
}

#[test]
fn no_run_of_triangles_has_more_vertices_than_16_bits_can_number() {
    let source = Asset::from_bytes(&Rig { vertices: 70_000, ..Rig::SMALL }.document(1).binary(false)).unwrap();
    let (_, copy) = written(&source);
    let mesh = &copy.meshes()[0];
    assert_eq!((mesh.subsets().len(), mesh.triangles().len()), (2, source.to_model().meshes()[0].triangles().len()));
    for subset in mesh.subsets() {
        let vertices: std::collections::HashSet<_> =
            mesh.triangles()[subset.triangles()].as_flattened().iter().collect();
        assert!(vertices.len() <= 65_535);
    }
}
