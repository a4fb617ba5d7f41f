//! The ranges of a joined timeline are those of the file that is written.

use xplay::Edit;
use xplay::export::RangesStyle;

use super::*;

/// Two clips of a second, whose poses lie far apart where they meet.
fn two_turns(rate: u32) -> Asset {
    let turn = |name: &str, from: &str, to: &str| {
        format!(
            "AnimationSet {name} {{ Animation {{ {{ A }} AnimationKey {{ 0; 2; 0;4;{from};;, {rate};4;{to};;; }} }} }}"
        )
    };
    let clips = [turn("Idle", "1,0,0,0", "0.8,0,0.6,0"), turn("Walk", "0.6,0.8,0,0", "0.8,0.6,0,0")].concat();
    asset(&format!("Frame A {{ {MESH} }} AnimTicksPerSecond {{ {rate}; }} {clips}"))
}

fn joined(mut asset: Asset) -> Asset {
    asset.apply(&Edit::JoinClips).unwrap();
    asset
}

#[test]
fn the_ranges_cut_each_format_back_into_the_same_clips() {
    for rate in [7, 30, 4800] {
        let source = two_turns(rate).to_model();
        for format in [TEXT, Format::Glb, Format::Gltf, Format::Fbx] {
            let written =
                Exporter::new(format).write(&joined(two_turns(rate)), format!("a.{}", format.extension())).unwrap();
            let mut back = read_back(&written);
            back.apply(&Edit::Split { clip: None, parts: written.sections }).unwrap();
            let back = back.to_model();
            assert_eq!(
                back.clips().iter().map(|clip| clip.seconds()).collect::<Vec<_>>(),
                [1.0; 2],
                "{format:?} at {rate}"
            );
            for (clip, tick) in [(0, 3.0), (0, f64::from(rate) - 0.001), (1, 0.0), (1, 3.0)] {
                let [got, want] = [&back, &source].map(|model| pose_at(model, clip, tick).bounds().unwrap());
                assert_near(&[got.min, got.max].concat(), &[want.min, want.max].concat());
            }
        }
    }
}

#[test]
fn joining_first_does_not_give_luanti_a_fine_rate() {
    let mut off_frames = two_turns(30);
    off_frames.apply(&Edit::TicksPerSecond(29.0)).unwrap();
    let imported = read_back(&Exporter::new(Format::Glb).write(&off_frames, "a.glb").unwrap());
    assert!(imported.to_model().clips()[0].ticks_per_second() > 120.0);
    let ranges = through(&joined(imported), Engine::Luanti).1.ranges;
    assert!(
        ranges.text(RangesStyle::Plain).starts_with("Idle=0..31\nWalk=32..63\n# 30 frames a second\n"),
        "{ranges:?}"
    );
}

#[test]
fn gltf_for_luanti_has_a_frame_each_second_and_a_texture_for_each_slot() {
    let unused_first =
        format!("MeshMaterialList {{ 2; 2; 1,1; {} {} }}", material("1;1;1", ""), material("1;1;1", "gone.png"));
    let twice = two_materials(&material("1;1;1", "a.png"), &material("1;1;1", "a.png"));
    let body = format!(
        "Frame A {{ {} {} }} AnimTicksPerSecond {{ 24; }} {}",
        square(&unused_first),
        square(&twice),
        lift("Up", &["A"])
    );
    let source = with_images(&body, &[("a.png", RED)]);
    let (_, written) = through_as(&source, Engine::Luanti, Format::Glb);
    assert_eq!(written.ranges.textures, through(&source, Engine::Luanti).1.ranges.textures);
    assert!(written.ranges.text(RangesStyle::Lua).contains(r#"{"blank.png", "gone.png", "a.png", "a.png"},"#));
    assert_eq!(written.ranges.ticks_per_second, Some(24.0));
    assert!(written.files.iter().all(|file| !file.0.ends_with("gone.png")), "the game's own image would be hidden");

    let root = gltf::Gltf::from_slice_without_validation(&written.files[2].1).unwrap().document.into_json();
    let slot = |part: &gltf::json::mesh::Primitive| {
        let surface = &root.materials[part.material.unwrap().value()].pbr_metallic_roughness;
        surface.base_color_texture.as_ref().unwrap().index.value()
    };
    assert_eq!(root.meshes.iter().flat_map(|mesh| &mesh.primitives).map(slot).collect::<Vec<_>>(), [1, 2, 3]);
    let ends = root.animations[0]
        .samplers
        .iter()
        .map(|own| root.accessors[own.input.value()].max.clone().unwrap()[0].as_f64());
    assert!(ends.into_iter().any(|end| end == Some(100.0)));
}

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn names_stay_text_in_each_style() {
    let mut source = two_turns(30);
    source.apply(&Edit::RenameClip { old: 0.into(), new: "a\"]\\\nanim9".into() }).unwrap();
    let ranges = through(&source, Engine::Luanti).1.ranges;
    assert!(ranges.text(RangesStyle::Lua).contains(r#"["a\"]\\\010anim9"] = {x = 0, y = 30},"#));
    let fpe = ranges.text(RangesStyle::Fpe);
    assert_eq!(
        fpe.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>(),
        ["animmax = 2", "anim0 = 0,30", "anim1 = 31,61"]
    );
    assert_eq!(ranges.text(RangesStyle::Plain).lines().filter(|line| !line.starts_with('#')).count(), 2);
}

#[test]
fn they_are_saved_beside_a_model_only_if_there_are_any() {
    let names = |exporter: Exporter| -> Vec<String> {
        let written = exporter.ranges_beside(true).write(&two_turns(30), "a.x").unwrap();
        written.files.iter().map(|file| file.0.display().to_string()).collect()
    };
    assert_eq!(names(Exporter::new(TEXT).engine(Engine::DarkBasic)), ["a.x.ranges.fpe", "a.x"]);
    assert_eq!(names(Exporter::new(TEXT)), ["a.x"]);
}
