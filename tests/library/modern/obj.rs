//! OBJ, read back with ufbx and with assimp.

use std::path::Path;

use xplay::export::{Exporter, Format, convert};
use xplay::{ErrorKind, Loader, Model, Pose};

use super::fbx::shown;
use super::{MESH, assert_alike, assert_plays_alike, fixture, for_each_model, through_assimp, viewer};
use crate::common::data;

fn open(path: &Path) -> ufbx::SceneRoot {
    let options = ufbx::LoadOpts { load_external_files: true, ..Default::default() };
    ufbx::load_file(path.to_str().unwrap(), options).unwrap()
}

#[test]
fn ufbx_finds_every_model_in_every_pose() {
    for_each_model(|path| {
        let asset = Loader::new().load_asset(path).unwrap();
        assert_plays_alike(path, 1e-5, |clip, seconds| {
            let at_rest = Exporter::new(Format::Obj);
            let exporter = clip.map_or(at_rest.clone(), |clip| at_rest.pose(clip, seconds));
            let (_, bytes) = exporter.write(&asset, "a.obj").unwrap().files.pop().unwrap();
            let options = ufbx::LoadOpts { file_format: ufbx::FileFormat::Obj, ..Default::default() };
            shown(&ufbx::load_memory(&bytes, options).unwrap())
        });
    });
}

#[test]
fn assimp_finds_the_faces_and_the_texture() {
    let folder = tempfile::tempdir().unwrap();
    let knight = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/knight.x");
    let warnings = convert(&Loader::new(), &knight, folder.path().join("sir knight.obj"), Format::Obj).unwrap();
    assert!(warnings[0].message().contains("\"Walk\""), "the clips are named as lost");
    let file = through_assimp(&folder.path().join("sir knight.obj"));
    assert!(matches!(file.images().next().unwrap().source(), gltf::image::Source::Uri { uri: "knight.png", .. }));
    assert!(folder.path().join("knight.png").is_file());
    assert_alike(&viewer::shown(&file, None, 0.0), &Pose::rest(&Model::load(knight).unwrap()), 1e-5, "at rest");
}

#[test]
fn a_quad_is_written_as_one() {
    let (_folder, path) = fixture("Mesh Door { 4; 0;0;0;, 0;2;0;, 1;2;0;, 1;0;0;; 1; 4;0,1,2,3;; }");
    let files = Exporter::new(Format::Obj).write(&Loader::new().load_asset(path).unwrap(), "a.obj").unwrap().files;
    let want =
        "mtllib a.mtl\no Door\nv 0 0 0\nv 0 2 0\nv 1 2 0\nv 1 0 0\nvn 0 0 1\nusemtl Material\nf 1//1 4//1 3//1 2//1\n";
    assert_eq!(str::from_utf8(&files[1].1).unwrap().split_once('\n').unwrap().1, want);
}

#[test]
fn odd_names_stay_names() {
    let (folder, path) = fixture(&format!(
        "Mesh {{ {MESH} MeshMaterialList {{ 1; 1; 0; \
         Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"-s 2 #表.png\"; }} }} }} }}"
    ));
    std::fs::copy(data("cases/wall.png"), folder.path().join("-s 2 #表.png")).unwrap();
    let input = folder.path().join(if cfg!(unix) { "a\nv 1 1 1 #\\.x" } else { "a v 1 1 1 #.x" });
    std::fs::rename(path, &input).unwrap();
    let output = input.with_extension("obj");
    convert(&Loader::new(), &input, &output, Format::Obj).unwrap();
    let scene = open(&output);
    let texture = scene.meshes[0].materials[0].fbx.diffuse_color.texture.as_ref().unwrap();
    assert!(folder.path().join(&*texture.relative_filename).is_file(), "{}", texture.relative_filename);
    assert_eq!(std::fs::read_to_string(output).unwrap().matches("\nv ").count(), 3);
}

#[test]
fn too_many_instances_are_refused() {
    let faces = "3;0,1,2;".repeat(2000);
    let (_folder, path) =
        fixture(&format!("Mesh M {{ 3; 0;0;0; 0;1;0; 1;0;0; 2000; {faces} }} Frame {{ {} }}", "{M}".repeat(1000)));
    let error = Exporter::new(Format::Obj).write(&Loader::new().load_asset(path).unwrap(), "a.obj").unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("glTF shares them"), "{error}");
}
