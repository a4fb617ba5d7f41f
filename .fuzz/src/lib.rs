//! What every fuzz target does with its input.

use std::io::Write;

use xplay::{InstanceId, Loader, Location, MemoryFiles, Model, Player, Ray};

/// The error or the warnings, each with its place.
fn findings(outcome: &xplay::Result<Model>) -> Vec<(&str, Option<Location>)> {
    match outcome {
        Ok(model) => model.warnings().iter().map(|warning| (warning.message(), warning.location())).collect(),
        Err(error) => vec![(error.message(), error.location())],
    }
}

/// Puts `header` in place of the first 16 bytes, so that whole .x files serve as seeds, then loads and poses.
pub fn load_and_pose(header: &[u8; 16], data: &[u8]) {
    let bytes = [header, data.get(16..).unwrap_or_default()].concat();
    // From a file the bytes pass through a small buffer, which must change nothing.
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&bytes).unwrap();
    let [from_file, from_memory] = [Model::load(&file), Model::from_bytes(&bytes)];
    assert_eq!(findings(&from_file), findings(&from_memory));
    let (Ok(model), Ok(same)) = (from_file, from_memory) else { return };
    for (mesh, same) in model.meshes().iter().zip(same.meshes()) {
        assert!(mesh.positions() == same.positions() && mesh.triangles() == same.triangles());
    }
    check_and_pose(&model);
}

/// Whole files of the format that `name` has serve as seeds, if they have their data inside.
pub fn load_named_and_pose(name: &str, data: &[u8]) {
    let files = MemoryFiles::new();
    files.insert(name, data);
    if let Ok(model) = Loader::new().files(&files).load(name) {
        check_and_pose(&model);
    }
}

fn check_and_pose(model: &Model) {
    for mesh in model.meshes() {
        let vertices = mesh.positions().len();
        assert!(mesh.triangles().as_flattened().iter().all(|&vertex| (vertex as usize) < vertices));
        assert_eq!(mesh.normals().len(), vertices);
        assert!([0, vertices].contains(&mesh.uvs().len()) && [0, vertices].contains(&mesh.colors().len()));
        let floats = [mesh.positions().as_flattened(), mesh.normals().as_flattened(), mesh.uvs().as_flattened()];
        assert!(floats.into_iter().flatten().chain(mesh.colors().as_flattened()).all(|value| value.is_finite()));
    }
    let mut player = Player::new(model);
    for index in 0..model.clips().len().min(3) {
        player.crossfade(model.clip_at(index).unwrap(), 0.2);
        player.advance(0.13);
    }
    let pose = player.pose();
    if let Some(bounds) = pose.bounds() {
        assert!(bounds.min.iter().chain(&bounds.max).all(|value| value.is_finite()));
    }
    if !model.instances().is_empty() {
        pose.skin(InstanceId::new(0), &mut Vec::new(), &mut Vec::new());
    }
    pose.pick(Ray { origin: [0.3, 0.6, -9.0], direction: [0.0, 0.0, 1.0] });
}
