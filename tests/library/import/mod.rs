//! Reading glTF, FBX and OBJ, from small files that the tests put together.

mod fbx;
mod fbx_binary;
mod gltf_clips;
mod gltf_damage;
mod gltf_file;
mod gltf_meshes;
mod limits;
#[cfg(feature = "export")]
mod looks;
mod obj;
#[cfg(feature = "export")]
mod round_trip;

use glam::Vec3;
use xplay::{ClipId, InstanceId, Loader, MemoryFiles, Model, Player, Pose, Repeat};

use crate::common::triangles;

/// A PNG of two pixels, the second with this alpha.
fn png(alpha: u8) -> Vec<u8> {
    encoded(&[[255, 0, 0, 255], [0, 0, 255, alpha]], image::ImageFormat::Png)
}

/// An image of one row.
fn encoded(pixels: &[[u8; 4]], format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Those of the first material's texture.
fn pixels(model: &Model) -> Vec<[u8; 4]> {
    model.textures()[model.materials()[0].texture().unwrap().index()].image().unwrap().pixels().to_vec()
}

/// Loads the first of some files.
fn load(files: &[(&str, &[u8])]) -> xplay::Result<Model> {
    let memory = MemoryFiles::new();
    for &(path, bytes) in files {
        memory.insert(path, bytes);
    }
    Loader::new().files(&memory).load(files[0].0)
}

fn pose_at_time(model: &Model, clip: usize, seconds: f64) -> Pose {
    let mut player = Player::new(model);
    player.play(ClipId::new(clip));
    player.set_repeat(Repeat::Once);
    player.seek(seconds);
    player.pose().clone()
}

/// For each triangle at rest, the direction from which it runs clockwise.
fn fronts(model: &Model) -> Vec<[f32; 3]> {
    let front = |corners: [[f32; 3]; 3]| {
        let [a, b, c] = corners.map(Vec3::from);
        (b - a).cross(c - a).normalize().to_array()
    };
    triangles(&Pose::rest(model)).into_iter().map(front).collect()
}

/// Every triangle faces the default camera, and is lit from there.
#[track_caller]
fn assert_faces_the_viewer(model: &Model) {
    let mut normals = Vec::new();
    assert!(!model.instances().is_empty());
    for instance in (0..model.instances().len()).map(InstanceId::new) {
        Pose::rest(model).skin(instance, &mut Vec::new(), &mut normals);
        assert!(normals.iter().all(|normal| normal[2] < -0.99), "normals {normals:?}");
    }
    assert!(fronts(model).iter().all(|front| front[2] < -0.99), "fronts {:?}", fronts(model));
}

/// Of the first triangle, in the order of its corners.
fn uvs(model: &Model) -> [[f32; 2]; 3] {
    let mesh = &model.meshes()[0];
    mesh.triangles()[0].map(|vertex| mesh.uvs()[vertex as usize])
}

fn left_out(model: &Model) -> &str {
    let warning = model.warnings().iter().find(|warning| warning.code().as_str() == "not-imported");
    warning.map_or("", |warning| warning.message().split_once(": ").unwrap().1)
}
