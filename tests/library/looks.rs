//! What a texture keeps on its way to another format: its name if it is missing, and its look.

use xplay::export::{Exporter, Format};
use xplay::{Asset, Loader, MemoryFiles};

use crate::common::asset;

const NAME: &str = r"..\media\服 #2.dds";

fn coat(texture: &str) -> Asset {
    let material = format!("Material {{ 1;0.5;0;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"{texture}\"; }} }}");
    asset(&format!("Mesh {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {{ 1; 1; 0; {material} }} }}"))
}

#[test]
fn a_missing_texture_comes_back_by_its_name() {
    for format in [Format::Glb, Format::Gltf, Format::Fbx, Format::Obj] {
        let memory = MemoryFiles::new();
        let path = format!("coat.{}", format.extension());
        for (path, bytes) in Exporter::new(format).write(&coat(NAME), &path).unwrap().files {
            memory.insert(path, bytes);
        }
        let model = Loader::new().files(&memory).load(&path).unwrap();
        let texture = &model.textures()[model.materials()[0].texture().unwrap().index()];
        assert_eq!((texture.name(), texture.image()), (NAME, None), "{format:?}");
        assert_eq!(
            model.warnings().iter().map(|warning| warning.code().as_str()).collect::<Vec<_>>(),
            ["texture-not-found"]
        );
        crate::common::assert_near(&model.materials()[0].diffuse(), &[1.0, 0.5, 0.0, 1.0]);
    }
}

#[test]
fn no_other_program_is_led_to_its_folder() {
    let fbx = Exporter::new(Format::Fbx).write(&coat("../../Pictures/passport.png"), "a").unwrap().files.remove(0).1;
    let scene = ufbx::load_memory(&fbx, ufbx::LoadOpts::default()).unwrap();
    assert_eq!(
        [&*scene.textures[0].relative_filename, &*scene.textures[0].absolute_filename],
        ["..%2F..%2FPictures%2Fpassport.png"; 2]
    );
}

#[test]
fn the_name_outlasts_an_fbx_file_that_drops_the_stand_in() {
    let mut fbx = Exporter::new(Format::Fbx).write(&coat(NAME), "a").unwrap().files.remove(0).1;
    let content = memchr::memmem::find(&fbx, b"Content").unwrap();
    fbx[content] = b'_';
    assert_eq!(xplay::Model::from_bytes(&fbx).unwrap().textures()[0].name(), NAME);
}

#[test]
fn a_stand_in_that_was_saved_as_a_file_is_no_texture() {
    let memory = MemoryFiles::new();
    let mut files = Exporter::new(Format::Gltf).write(&coat(NAME), "a.gltf").unwrap().files.into_iter();
    memory.insert("white.png", files.find(|file| file.1.starts_with(b"\x89PNG")).unwrap().1);
    memory.insert("m.obj", b"mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\nf 1 2 3\n".as_slice());
    memory.insert("m.mtl", b"newmtl A\nmap_Kd white.png\n".as_slice());
    let model = Loader::new().files(&memory).load("m.obj").unwrap();
    assert_eq!((model.textures()[0].name(), model.textures()[0].image()), (NAME, None));
}

#[test]
fn an_added_picture_is_as_clear_as_it_is_dark_in_other_formats() {
    let adds = r#"FS10Material { 1;1;1;1;; 0;0;0;; 5; 1;1; 0; 0;1;0; 0;0;0; 0;0;0; 64; "One";"One"; }"#;
    let material = format!("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"t.tga\"; }} {adds} }}");
    let mesh = format!("Mesh {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {{ 1; 1; 0; {material} }} }}");
    let memory = MemoryFiles::new();
    memory.insert("flame.x", format!("xof 0303txt 0032 {mesh}").into_bytes());
    memory.insert("t.tga", crate::textures::tga(&[[0, 0, 0, 255], [100, 20, 0, 255]]));
    let flame = Loader::new().files(&memory).load_asset("flame.x").unwrap();
    assert_eq!(flame.to_model().materials()[0].blend(), xplay::Blend::Additive);
    for format in [Format::Glb, Format::Fbx] {
        let model = xplay::Model::from_bytes(&Exporter::new(format).write(&flame, "a").unwrap().files[0].1).unwrap();
        assert_eq!(model.materials()[0].blend(), xplay::Blend::ByAlpha);
        assert_eq!(model.textures()[0].image().unwrap().pixels(), [[0; 4], [255, 51, 0, 100]]);
    }
}
