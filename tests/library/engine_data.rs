//! The slices from which an engine plays a model by itself.

use std::error::Error;

use glam::{Mat4, Quat, Vec3};
use xplay::{ClipId, InstanceId, Model};

use crate::common::*;

fn knight() -> Model {
    Model::load(data("../../data/knight.x")).unwrap()
}

#[test]
fn weights_joints_offsets_and_the_palette_give_the_skinned_vertices() {
    let model = knight();
    let pose = pose_at(&model, 1, 13.0);
    let instance = &model.instances()[0];
    let mesh = &model.meshes()[instance.mesh().index()];
    let (skin, palette) = (mesh.skin().unwrap(), pose.palette(InstanceId::new(0)));
    for ((joint, offset), matrix) in instance.joints().iter().zip(skin.offsets()).zip(palette) {
        let product = Mat4::from_cols_array(&pose.world(joint.unwrap())) * Mat4::from_cols_array(offset);
        assert_near(&product.to_cols_array(), matrix);
    }
    let mut want = Vec::new();
    pose.skin(InstanceId::new(0), &mut want, &mut Vec::new());
    for ((position, &[start, end]), want) in mesh.positions().iter().zip(skin.starts().array_windows()).zip(want) {
        let moved = skin.influences()[start as usize..end as usize].iter().map(|influence| {
            Mat4::from_cols_array(&palette[influence.bone as usize]).transform_point3((*position).into())
                * influence.weight
        });
        assert_near(&moved.sum::<Vec3>().to_array(), &want);
    }
}

#[test]
fn keys_give_the_frame_s_matrix() {
    let model = format("key_types", &[]);
    let track = &model.clips()[ClipId::new(0).index()].tracks()[0];
    let local = Mat4::from_scale_rotation_translation(
        track.scales().1[0].into(),
        Quat::from_array(track.rotations().1[0]),
        track.positions().1[0].into(),
    );
    assert_ne!(Quat::from_array(track.rotations().1[0]), Quat::IDENTITY);
    assert_near(&local.to_cols_array(), &pose_at(&model, 0, track.rotations().0[0].into()).world(track.frame()));
}

#[test]
fn a_failure_of_the_system_is_the_error_s_source() {
    let error = Model::load(data("absent.x")).unwrap_err();
    let source = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
    assert!(text("Mesh { 3; 0").unwrap_err().source().is_none());
}
