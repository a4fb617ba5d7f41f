//! Colours reach an engine that draws only textures, or only one.

use xplay::export::TextureFormat;

use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The pixel of its texture that each corner of each triangle shows, a little way towards the middle.
fn corner_pixels(asset: &Asset) -> Vec<[[u8; 4]; 3]> {
    let model = asset.to_model();
    let mut all = Vec::new();
    for (mesh, subset) in model.meshes().iter().flat_map(|mesh| mesh.subsets().iter().map(move |subset| (mesh, subset)))
    {
        let image =
            model.textures()[model.materials()[subset.material().index()].texture().unwrap().index()].image().unwrap();
        for triangle in &mesh.triangles()[subset.triangles()] {
            let uvs = triangle.map(|vertex| glam::Vec2::from(mesh.uvs()[vertex as usize]));
            all.push(uvs.map(|uv| {
                let uv = uv.lerp((uvs[0] + uvs[1] + uvs[2]) / 3.0, 0.01).rem_euclid(glam::Vec2::ONE);
                let [column, row] =
                    [uv.x * image.width() as f32, uv.y * image.height() as f32].map(|place| place as u32);
                image.pixels()[(row * image.width() + column) as usize]
            }));
        }
    }
    all
}

#[test]
fn plain_colors_and_tints_go_into_textures() {
    let body = square(&two_materials(&material("1;0;0", ""), &material("0;0;1", "white.png")));
    let source = with_images(&body, &[("white.png", [255; 4])]);
    assert!(faults(&source, Engine::Luanti).contains("only textures"));
    for (engine, format) in
        [(Engine::Luanti, TEXT), (Engine::Luanti, Format::Glb), (Engine::Luanti, Format::B3d), (Engine::Zomboid, TEXT)]
    {
        let (mended, _) = through_as(&source, engine, format);
        assert_eq!(corner_pixels(&mended), [[RED; 3], [BLUE; 3]], "{engine:?}");
        assert_eq!(faults(&mended, engine), "");
    }
}

#[test]
fn an_exporter_s_grey_does_not_darken_a_texture_and_a_bare_mesh_keeps_its_uvs() {
    let body = square(&two_materials(&material("0.64;0.64;0.64", "red.png"), &material("0.8;0.8;0.8", "")));
    let source = with_images(&body, &[("red.png", RED)]);
    let (mended, written) = through(&source, Engine::Luanti);
    assert_eq!(corner_pixels(&mended), [[RED; 3], [[204, 204, 204, 255]; 3]]);
    assert_eq!(written.ranges.textures, [Some("red.png".into()), Some("color_cccccc.png".into())]);
    assert!(mended.to_model().meshes()[0].uvs().contains(&[1.0, 1.0]));
}

#[test]
fn vertex_colors_go_into_a_palette() {
    let colors = "MeshVertexColors { 4; 0;1;0;0;1;;, 1;0;0;1;1;;, 2;1;0;0;1;;, 3;1;0;0;1;;; }";
    let (mended, _) = through(&asset(&square(colors)), Engine::Luanti);
    assert_eq!(corner_pixels(&mended), [[RED, BLUE, RED], [RED; 3]]);
    assert_eq!(faults(&mended, Engine::Luanti), "");
}

#[test]
fn an_atlas_holds_textures_that_repeat() {
    let body = square(&two_materials(&material("1;1;1", "red.png"), &material("1;1;1", "blue.png")));
    let source = with_images(
        &body.replace("0;1;, 0;0;, 1;0;, 1;1;;", "7;3;, 7;-2;, 12;-2;, 12;3;;"),
        &[("red.png", RED), ("blue.png", BLUE)],
    );
    assert!(faults(&source, Engine::Zomboid).contains("one material"));
    let (mended, written) = through(&source, Engine::Zomboid);
    assert_eq!((corner_pixels(&mended), written.files.len()), (vec![[RED; 3], [BLUE; 3]], 2));
}

#[test]
fn for_darkbasic_two_colors_of_one_texture_become_two_meshes() {
    let body = square(&two_materials(&material("1;0;0", "a.png"), &material("0;0;1", "a.png")));
    let source = with_images(&body, &[("a.png", [255; 4])]);
    assert!(faults(&source, Engine::DarkBasic).contains("one colour"));
    let model = through(&source, Engine::DarkBasic).0.to_model();
    assert_eq!((model.meshes().len(), paints(&model)), (2, vec![[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]]));
}

#[test]
fn for_bve_only_a_x_file_s_black_stays_clear() {
    let body = square(&format!("MeshMaterialList {{ 1; 1; 0; {} }}", material("1;1;1", "a.png")));
    let source = with_images(&body, &[("a.png", [0, 0, 0, 255])]);
    assert_eq!(corner_pixels(&through(&source, Engine::Bve).0)[0][0], [0, 0, 0, 255]);
    let imported = read_back(&Exporter::new(Format::Glb).write(&source, "a.glb").unwrap());
    assert_eq!(corner_pixels(&through(&imported, Engine::Bve).0)[0][0], [1, 1, 1, 255]);
}

#[test]
fn bve_is_given_dds_on_request_and_keeps_it() {
    let body = square(&two_materials(&material("1;1;1", "solid.png"), &material("1;1;1", "glass.png")));
    let source = with_images(&body, &[("solid.png", RED), ("glass.png", [0, 0, 255, 128])]);
    let as_dds =
        |engine| Exporter::new(TEXT).engine(engine).texture_format(TextureFormat::Dds).write(&source, "out/a.x");
    let written = as_dds(Engine::Bve).unwrap();
    assert_eq!([&written.files[0].1[84..88], &written.files[1].1[84..88]], [b"DXT1", b"DXT5"]);
    assert_eq!(written.files[0].1[28], 4, "the count of mipmaps");
    let mended = read_back(&written);
    assert_eq!(corner_pixels(&mended), [[RED; 3], [[0, 0, 255, 128]; 3]]);
    assert_eq!(faults(&mended, Engine::Bve), "");
    assert_eq!(through(&mended, Engine::Bve).1.files[..2], written.files[..2]);
    assert!(as_dds(Engine::Luanti).unwrap_err().message().contains("does not read dds"));
}
