//! Each rule finds its fault, and what it has mended no longer has it.

use xplay::{ErrorKind, WarningCode};

use super::*;

const FLAT: &str = "MeshNormals { 2; 0;0;-1;, 0;0.6;-0.8;; 2; 3;0,0,0;, 3;1,1,1;; }";

/// Returns what the engine is given.
#[track_caller]
fn assert_mended(source: &Asset, engine: Engine, words: &str) -> (Asset, Written) {
    assert!(faults(source, engine).contains(words), "{}", faults(source, engine));
    let (mended, written) = through(source, engine);
    assert_eq!(faults(&mended, engine), "");
    assert_moves_alike(&mended, source);
    (mended, written)
}

fn vertex_counts(asset: &Asset) -> Vec<usize> {
    asset.to_model().meshes().iter().map(|mesh| mesh.positions().len()).collect()
}

#[test]
fn whatever_is_written_for_an_engine_passes_its_check() {
    let paths = all_files().into_iter().chain([data("../engines/awkward.x")]);
    for (path, source) in paths.filter_map(|path| Some((path.clone(), Loader::new().load_asset(path).ok()?))) {
        for &engine in Engine::ALL {
            for &format in engine.formats().iter().filter(|format| !format.as_str().ends_with("zip")) {
                let left = faults(&through_as(&source, engine, format).0, engine);
                assert!(
                    left.lines().all(|fault| fault.contains("skin of a .x file")),
                    "{path:?} as {format:?}: {left}"
                );
            }
        }
    }
}

#[test]
fn a_plain_mesh_in_a_frame_is_no_fault() {
    let source = asset(&format!(
        "Frame Tile {{ {} }}",
        square(&two_materials(&material("1;1;1", ""), &material("0.8;0.8;0.8", "")))
    ));
    for engine in [Engine::D3dx, Engine::Luanti, Engine::DarkBasic, Engine::Bve, Engine::Mmd, Engine::Panda3d] {
        assert_eq!(faults(&source, engine), "");
    }
}

#[test]
fn a_vertex_gets_one_normal_and_its_copies_keep_their_weights() {
    let skin = square(&[FLAT, &weights("A", &[0, 1, 2, 3], 1.0, 0.0)].concat());
    let skinned = asset(&format!("Frame A {{ }} {skin} {}", lift("Up", &["A"])));
    assert!(main_text(&assert_mended(&skinned, Engine::D3dx, "several normals").1).contains("Mesh {\n 6;"));
    let rigid = asset(&square(FLAT));
    assert_eq!(faults(&rigid, Engine::D3dx), "");
    assert_mended(&rigid, Engine::DarkBasic, "one normal for a vertex");
    assert_mended(&rigid, Engine::Luanti, "one normal for a vertex");
}

#[test]
fn a_file_made_from_another_format_obeys_d3dx() {
    let skin = square(&[FLAT, &weights("頭", &[0, 1, 2, 3], 1.0, 0.0)].concat());
    let source = with_images(&format!("Frame 頭 {{ }} {skin} {}", lift("Up", &["頭"])), &[]);
    let imported = read_back(&Exporter::new(Format::Fbx).write(&source, "a.fbx").unwrap());
    let written = Exporter::new(TEXT).write(&imported, "a.x").unwrap();
    assert!(main_text(&written).is_ascii() && main_text(&written).contains("Frame u982D"));
    assert_eq!(faults(&read_back(&written), Engine::D3dx), "");
    assert!(main_text(&Exporter::new(TEXT).code_page("utf-8").write(&imported, "a.x").unwrap()).contains("Frame 頭"));
}

#[test]
fn a_mesh_of_too_many_vertices_is_split() {
    let triangles = 22_000;
    let points: String = (0..triangles).map(|x| format!("{x};0;0;,{x};1;0;,{x};0;1;,")).collect();
    let faces: String =
        (0..triangles).map(|face| format!("3;{},{},{};,", 3 * face, 3 * face + 1, 3 * face + 2)).collect();
    let source = asset(&format!("Frame A {{ Mesh Big {{ {}; {points}; {triangles}; {faces}; }} }}", 3 * triangles));
    for engine in [Engine::DarkBasic, Engine::Luanti] {
        let (mended, _) = assert_mended(&source, engine, "65535 vertices");
        assert_eq!((vertex_counts(&mended), mended.to_model().frames().len()), (vec![65_535, 465], 1));
    }
    assert_eq!(vertex_counts(&through_as(&source, Engine::Luanti, Format::Glb).0), [65_532, 468]);
    let plain_b3d = read_back(&Exporter::new(Format::B3d).write(&source, "a.b3d").unwrap());
    assert!(faults(&plain_b3d, Engine::Blitz3d).contains("65535 vertices"));
    assert_eq!(faults(&through_as(&source, Engine::Blitz3d, Format::B3d).0, Engine::Blitz3d), "");
    assert!(faults(&through(&source, Engine::Mmd).0, Engine::Mmd).contains("divide or simplify"));
}

/// A strip in which each bone below a root moves one vertex.
fn many_bones(bones: usize) -> Asset {
    let names: Vec<String> = (0..bones).map(|bone| format!("B{bone}")).collect();
    let frames: String = names.iter().map(|name| format!("Frame {name} {{ }}")).collect();
    let points: String = (0..bones).map(|x| format!("{x};{};0;,", x % 2)).collect();
    let faces: String = (0..bones - 2).map(|first| format!("3;{first},{},{};,", first + 1, first + 2)).collect();
    let skin: String = names.iter().enumerate().map(|(vertex, name)| weights(name, &[vertex], 1.0, 0.0)).collect();
    asset(&format!(
        "Frame Root {{ {frames} }} Mesh {{ {bones}; {points}; {}; {faces}; {skin} }} {}",
        bones - 2,
        lift("Up", &["B0", "B1", "Root"])
    ))
}

#[test]
fn too_many_bones_are_split_for_darkbasic_and_folded_for_zomboid() {
    let model = assert_mended(&many_bones(70), Engine::DarkBasic, "60 bones").0.to_model();
    assert_eq!((model.meshes().len(), model.frames().len()), (2, 71));
    let model = assert_mended(&many_bones(70), Engine::Zomboid, "60 frames").0.to_model();
    assert_eq!((model.meshes().len(), model.frames().len()), (1, 60));
}

#[test]
fn blitz3d_gets_no_more_bones_than_a_byte_numbers_and_no_skin_in_x() {
    let source = many_bones(300);
    let (mended, _) = through_as(&source, Engine::Blitz3d, Format::B3d);
    assert_eq!(faults(&mended, Engine::Blitz3d), "");
    assert!(mended.to_model().meshes()[0].skin().unwrap().offsets().len() <= 254);
    assert_moves_alike(&mended, &source);
    assert!(through(&source, Engine::Blitz3d).1.warnings.iter().any(|own| own.message().contains("write .b3d")));
}

#[test]
fn a_vertex_keeps_its_four_strongest_weights() {
    let skin: String = ["A", "B", "C", "D", "E"].map(|bone| weights(bone, &[0, 1, 2, 3], 0.2, 0.0)).concat();
    let source = asset(&format!("Frame A {{ Frame B {{}} Frame C {{}} Frame D {{}} Frame E {{}} }} {}", square(&skin)));
    for engine in [Engine::Luanti, Engine::DarkBasic, Engine::Zomboid] {
        let (mended, written) = assert_mended(&source, engine, "four bones");
        assert_eq!(mended.to_model().meshes()[0].skin().unwrap().of(0).len(), 4);
        assert!(written.warnings.iter().any(|warning| warning.message().contains("4 vertices")));
    }
}

#[test]
fn for_luanti_frames_differ_and_keys_are_no_matrices() {
    assert_mended(&asset(&format!("Frame W {{ {MESH} }} Frame W {{ {MESH} }}")), Engine::Luanti, "one frame of all");
    let keys = "4; 2; 0;16;2,0,0,0,0,2,0,0,0,0,2,0,0,0,0,1;;, 100;16;3,0,0,0,0,3,0,0,0,0,3,0,0,0,1,1;;;";
    let source =
        asset(&format!("Frame A {{ {MESH} }} AnimationSet Go {{ Animation {{ {{A}} AnimationKey {{ {keys} }} }} }}"));
    assert_mended(&source, Engine::Luanti, "matrix keys");
}

#[test]
fn for_luanti_lists_refer_to_materials_and_a_binary_file_is_padded() {
    let mesh = square(&format!("MeshMaterialList {{ 1; 1; 0; {} }}", material("1;1;1", "a.png")));
    let source = with_images(&mesh.repeat(2), &[("a.png", [9; 4])]);
    let text = main_text(&assert_mended(&source, Engine::Luanti, "wrong textures").1);
    assert!(text.rfind("Material ").unwrap() < text.find("Mesh {").unwrap(), "{text}");

    let unpadded = Exporter::new(BINARY).write(&asset(MESH), "a.x").unwrap();
    assert!(faults(&read_back(&unpadded), Engine::Luanti).contains("last token"));
    assert!(through_as(&source, Engine::Luanti, BINARY).1.files.last().unwrap().1.ends_with(&[11, 0, 0, 0]));
}

#[test]
fn textures_get_the_names_and_formats_that_the_engine_takes() {
    let textured = |name| {
        with_images(
            &square(&format!("MeshMaterialList {{ 1; 1; 0; {} }}", material("1;1;1", name))),
            &[(name, [255; 4])],
        )
    };
    let copy = |written: Written| written.files[0].0.to_string_lossy().replace('\\', "/");
    assert_eq!(copy(assert_mended(&textured("My Skin.PNG"), Engine::Luanti, "sends no file").1), "out/My_Skin.png");
    assert_eq!(copy(assert_mended(&textured("a.bmp"), Engine::Luanti, "format of").1), "out/a.png");
    assert_eq!(copy(assert_mended(&textured("maps/a.png"), Engine::Bve, "model's folder").1), "out/a.png");
    assert_eq!(copy(assert_mended(&textured("柱.png"), Engine::Bve, "Shift_JIS").1), "out/柱.png");
    assert_eq!(copy(through_as(&textured("柱.png"), Engine::Bve, BINARY).1), "out/u67F1.png");
    let badly_named = Exporter::new(TEXT).engine(Engine::Luanti).write(&asset(MESH), "My Sword.X").unwrap();
    assert!(badly_named.warnings.iter().any(|warning| warning.message().contains("call it \"My_Sword.x\"")));
}

#[test]
fn decl_data_is_unpacked_and_darkbasic_gets_its_second_uvs_in_fvf() {
    const ONE: u32 = 1.0_f32.to_bits();
    let words = format!("{ONE},0,0,0,{ONE},").repeat(4);
    let source = asset(&square(&format!("DeclData {{ 2; 2;0;6;0;, 1;0;5;1;; 20; {words}; }}")));
    for engine in [Engine::DarkBasic, Engine::Bve, Engine::Zomboid] {
        let text = main_text(&assert_mended(&source, engine, "DeclData").1);
        assert!(!text.contains("DeclData") && text.contains("MeshTextureCoords"));
        assert_eq!(text.contains("FVFData {\n  258;\n  8;"), engine == Engine::DarkBasic, "{text}");
    }
}

#[test]
fn bve_gets_standard_objects_and_the_header_of_its_encoding() {
    let source = asset(&format!("Header {{ 1; 0; 0; }} Oddity {{ 1; }} {MESH}"));
    assert!(faults(&source, Engine::Bve).contains("Header"));
    let text = main_text(&assert_mended(&source, Engine::Bve, "\"Oddity\"").1);
    assert!(text.split_whitespace().collect::<String>().contains("Header{1;0;1;}") && !text.contains("Oddity"));
    assert_eq!(
        faults(&through_as(&asset(&format!("Header {{ 1; 0; 1; }} {MESH}")), Engine::Bve, BINARY).0, Engine::Bve),
        ""
    );
}

#[test]
fn panda3d_gets_names_that_x2egg_takes() {
    let source = with_images(&format!("Frame Byte {{ Frame 腕 {{ Frame a&b {{ {MESH} }} }} }}"), &[]);
    let model = assert_mended(&source, Engine::Panda3d, "x2egg").0.to_model();
    assert_eq!(model.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["Byte_", "u8155", "a_b"]);
}

#[test]
fn for_zomboid_skins_and_rigid_parts_become_one_mesh_on_the_same_bones() {
    let at = |x: u8| format!("FrameTransformMatrix {{ 0,1,0,0,-1,0,0,0,0,0,1,0,{x},0,0,1;; }}");
    let body = square(&[weights("Hips", &[0, 1], 1.0, -1.0), weights("Head", &[2, 3], 1.0, -2.0)].concat());
    let coat = square(&[weights("Hips", &[0, 1], 1.0, 5.0), weights("Head", &[2], 1.0, 7.0)].concat());
    let frames = format!("Frame Dummy01 {{ Frame Hips {{ {} Frame Head {{ {} {MESH} }} }} }}", at(1), at(2));
    let source = asset(&format!("{frames} Frame Body {{ {body} {coat} }} {MESH} {}", lift("Up", &["Hips", "Head"])));
    let model = assert_mended(&source, Engine::Zomboid, "one mesh").0.to_model();
    assert_eq!((model.meshes().len(), model.materials().len(), model.clips()[0].ticks_per_second()), (1, 1, 4800.0));
    let hips = model.instances()[0].joints().iter().position(|&joint| joint == model.frame("Hips").ok()).unwrap();
    assert_eq!(model.meshes()[0].skin().unwrap().offsets()[hips][12], -1.0);
    assert!(model.frames()[model.frame("Dummy01").unwrap().index()].parent().is_none());
}

#[test]
fn for_zomboid_a_file_of_clips_gets_a_skin_and_one_rate() {
    let clips = format!(
        "AnimTicksPerSecond {{ 25; }} {} AnimTicksPerSecond {{ 50; }} {}",
        lift("A", &["Hips"]),
        lift("B", &["Hips"])
    );
    let source = asset(&format!("Frame Hips {{ }} {clips}"));
    assert!(
        ["skinned mesh", "rates differ", "in each track"]
            .iter()
            .all(|words| faults(&source, Engine::Zomboid).contains(words))
    );
    let (mended, _) = through(&source, Engine::Zomboid);
    assert_eq!(faults(&mended, Engine::Zomboid), "");
    assert_eq!(mended.to_model().clips().iter().map(|clip| clip.seconds()).collect::<Vec<_>>(), [4.0, 2.0]);
}

#[test]
fn a_size_far_from_the_engine_s_people_is_told_but_is_no_fault() {
    let sizes =
        |engine| through(&knight(), engine).1.warnings.into_iter().filter(|own| own.code() == WarningCode::UnusualSize);
    assert!(
        sizes(Engine::DarkBasic).any(|own| own.message().contains("2.0 units tall") && own.message().contains("69"))
    );
    assert_eq!(sizes(Engine::Bve).count() + sizes(Engine::D3dx).count(), 0);
}

#[test]
fn what_a_small_file_would_grow_to_is_refused() {
    let refusal = |asset: &Asset, engine| Exporter::new(TEXT).engine(engine).write(asset, "a.x").unwrap_err().kind();
    let frames: String = (0..2000).map(|number| format!("Frame F{number} {{ }}")).collect();
    let clips: String = (0..2000).map(|number| lift(&format!("C{number}"), &[&format!("F{number}")])).collect();
    let clips_by_frames = asset(&format!("{frames} {MESH} {clips}"));
    for engine in [Engine::D3dx, Engine::Luanti, Engine::DarkBasic, Engine::Panda3d] {
        assert_eq!(refusal(&clips_by_frames, engine), ErrorKind::Limit);
    }
    let keys: String =
        (0..500).map(|key| format!("{}00;4;1,0,0,0;;,{}00;4;0,1,0,0;;,", 2 * key, 2 * key + 1)).collect();
    let instances = "Frame { { A } }".repeat(200);
    let turns = asset(&format!(
        "Frame A {{ {MESH} }} {instances} AnimationSet {{ Animation {{ {{A}} AnimationKey {{ 0; 1000; {keys}; }} }} }}"
    ));
    assert_eq!(refusal(&turns, Engine::Luanti), ErrorKind::Limit);
    let instances = instances.repeat(25);
    let shared = asset(&format!(
        "Frame A {{ }} {instances} AnimationSet {{ Animation {{ {{A}} AnimationKey {{ 0; 1000; {keys}; }} }} }}"
    ));
    assert!(Exporter::new(Format::B3d).write(&shared, "a.b3d").unwrap_err().message().contains("instanced frames"));
}

#[test]
fn the_code_page_that_a_model_is_read_with_keeps_its_names() {
    let source = with_images(&format!("Frame 頭 {{ {MESH} }}"), &[]);
    let files = MemoryFiles::new();
    files.insert("a.glb", Exporter::new(Format::Glb).write(&source, "a.glb").unwrap().files.remove(0).1);
    let imported = Loader::new().code_page("shift_jis").files(&files).load_asset("a.glb").unwrap();
    let written = Exporter::new(TEXT).write(&imported, "a.x").unwrap();
    assert!(encoding_rs::SHIFT_JIS.decode(&written.files[0].1).0.contains("Frame 頭"));
}

#[test]
fn for_luanti_the_moving_parts_of_a_b3d_file_become_a_skin() {
    let source = asset(&format!("Frame A {{ {MESH} }} AnimTicksPerSecond {{ 25; }} {}", lift("Up", &["A"])));
    let rigid = read_back(&Exporter::new(Format::B3d).write(&source, "a.b3d").unwrap());
    assert!(faults(&rigid, Engine::Luanti).contains("only skins"));
    let (mended, _) = through_as(&rigid, Engine::Luanti, Format::B3d);
    assert_eq!(faults(&mended, Engine::Luanti), "");
    assert_moves_alike(&mended, &source);
}
