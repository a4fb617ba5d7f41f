//! What every fuzz target does with its input.

use xplay::{InstanceId, Model, Player, Ray};

/// Puts `header` in place of the first 16 bytes, so that whole .x files serve as seeds, then loads and poses.
pub fn load_and_pose(header: &[u8; 16], data: &[u8]) {
    let Ok(model) = Model::from_bytes(&[header, data.get(16..).unwrap_or_default()].concat()) else { return };
    for mesh in model.meshes() {
        let vertices = mesh.positions().len();
        assert!(mesh.triangles().as_flattened().iter().all(|&vertex| (vertex as usize) < vertices));
        assert_eq!(mesh.normals().len(), vertices);
        assert!([0, vertices].contains(&mesh.uvs().len()) && [0, vertices].contains(&mesh.colors().len()));
        let floats = [mesh.positions().as_flattened(), mesh.normals().as_flattened(), mesh.uvs().as_flattened()];
        assert!(floats.into_iter().flatten().chain(mesh.colors().as_flattened()).all(|value| value.is_finite()));
    }
    let mut player = Player::new(&model);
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
