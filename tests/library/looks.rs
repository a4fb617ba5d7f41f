//! A texture that is not found keeps its name.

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
    let formats = [(Format::Glb, NAME), (Format::Gltf, NAME), (Format::Fbx, NAME), (Format::Obj, "服 #2.dds")];
    for (format, name) in formats {
        let memory = MemoryFiles::new();
        let path = format!("coat.{}", format.extension());
        for (path, bytes) in Exporter::new(format).write(&coat(NAME), &path).unwrap().files {
            memory.insert(path, bytes);
        }
        let model = Loader::new().files(&memory).load(&path).unwrap();
        let texture = &model.textures()[model.materials()[0].texture().unwrap().index()];
        assert_eq!((texture.name(), texture.image()), (name, None), "{format:?}");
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
    assert_eq!([&*scene.textures[0].relative_filename, &*scene.textures[0].absolute_filename], ["passport.png"; 2]);
}
