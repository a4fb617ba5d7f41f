//! Rays, pixels and the default camera.

use glam::{Mat4, Vec3};
use xplay::{Camera, ClipId, Model, Player, Pose, Ray};

use crate::common::*;
use crate::support::rig::Rig;

fn ahead(x: f32, y: f32) -> Ray {
    Ray { origin: [x, y, -5.0], direction: [0.0, 0.0, 2.0] }
}

#[test]
fn a_hit_names_its_subset_triangle_and_point() {
    let hit = Pose::rest(&format("materials", &[])).pick(ahead(0.9, 1.5)).unwrap();
    assert_eq!((hit.mesh.index(), hit.subset, hit.triangle, hit.bone), (0, 1, 1, None));
    assert_eq!((hit.point, hit.distance), ([0.9, 1.5, 0.0], 5.0));
}

#[test]
fn the_nearest_front_face_is_hit() {
    let model = format("references", &[]);
    let pose = Pose::rest(&model);
    assert_eq!(pose.pick(ahead(0.2, 0.2)).unwrap().bone, model.frame("Part").ok());
    assert_eq!(pose.pick(Ray { origin: [0.2, 0.2, 0.5], ..ahead(0.0, 0.0) }).unwrap().bone, model.frame("Group").ok());
    assert_eq!(pose.pick(Ray { origin: [0.2, 0.2, 5.0], direction: [0.0, 0.0, -1.0] }), None);
    assert_eq!(pose.pick(ahead(0.9, 1.9)), None);
}

#[test]
fn picking_follows_the_pose_and_its_props() {
    let model = format("animation_options", &[]);
    let mut player = Player::new(&model);
    player.attach(&format("referred_top_level_mesh", &["instanced-top-level-mesh"]), model.frame("A").unwrap());
    player.play(ClipId::new(0));
    player.advance(0.5);
    let hits = [0.2, 2.2, 6.2].map(|x| player.pose().pick(ahead(x, 0.2)).map(|hit| hit.attachment));
    assert_eq!(hits, [None, Some(None), Some(Some(0))]);
}

#[test]
fn the_bone_is_the_strongest_at_the_point() {
    let model = format("skinning", &[]);
    let bones = [(0.01, 4.5), (0.24, 2.6)].map(|(x, y)| Pose::rest(&model).pick(ahead(x, y)).unwrap().bone);
    assert_eq!(bones, [model.frame("Up").ok(), model.frame("Turned").ok()]);
}

#[test]
fn a_pixel_s_ray_goes_through_what_is_drawn_there() {
    let (camera, size) = (Camera::look_at([1.0, 2.0, -6.0], [0.0, 0.5, 0.0], 1.0, 50.0), [300, 200]);
    let to_clip = Mat4::from_cols_array(&camera.projection_matrix(size)) * Mat4::from_cols_array(&camera.view_matrix());
    let clip = to_clip.project_point3(Vec3::new(0.25, 1.25, 0.0));
    // Direct3D's pixel centres are at whole numbers.
    let pixel = [(clip.x + 1.0) * 150.0 + 0.5, (1.0 - clip.y) * 100.0 + 0.5];
    assert_near(
        &Pose::rest(&format("loose_mesh", &[])).pick(camera.ray(pixel, size)).unwrap().point,
        &[0.25, 1.25, 0.0],
    );
}

#[test]
fn the_default_camera_holds_the_whole_clip_at_any_scale() {
    for (seed, scale, size) in [(1, 1.0, [400, 400]), (2, 1e-4, [100, 400]), (3, 1e5, [400, 100])] {
        let bytes = Rig { keys: 6, ..Rig::SMALL }.document(seed).binary(false);
        let model: Model = xplay::Loader::new().edit(xplay::Edit::Scale(scale)).load_bytes(&bytes).unwrap();
        let mut player = Player::new(&model);
        player.play(ClipId::new(0));
        let camera = Camera::framing(&player, size);
        let to_clip =
            Mat4::from_cols_array(&camera.projection_matrix(size)) * Mat4::from_cols_array(&camera.view_matrix());
        let points = (0..50).flat_map(|tick| triangles(&pose_at(&model, 0, tick.into())).concat());
        let clipped: Vec<Vec3> = points.map(|point| to_clip.project_point3(point.into())).collect();
        let reach = clipped.iter().map(|point| point.truncate().abs().max_element()).fold(0.0, f32::max);
        assert!((0.8..1.0).contains(&reach), "seed {seed}: {reach}");
        assert!(clipped.iter().all(|point| (0.0..1.0).contains(&point.z)), "seed {seed}");
    }
}
