//! What the objects of a file mean, also where D3DX differs. The expected values are worked out on paper.

use xplay::{Direct3d, InstanceId, Pose};

use crate::common::*;

const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
/// The sine of 60°.
const SINE: f32 = 0.866_025_4;

#[test]
fn world_is_local_times_parent() {
    assert_drawn(&format("space", &[]), &[[[10.0, 3.0, 1.0], [8.0, 3.0, 1.0], [10.0, 4.0, 1.0]]]);
}

#[test]
fn a_mirror_keeps_the_winding_and_lights_the_side_that_is_drawn() {
    let model = format("mirror", &[]);
    assert_drawn(&model, &[[[0.0, 0.0, 0.0], [0.0, 2.0, 0.0], [-1.0, 0.0, 0.0]]]);
    let mut normals = Vec::new();
    Pose::rest(&model).skin(InstanceId::new(0), &mut Vec::new(), &mut normals);
    assert_near(&normals[0], &[0.0, 0.0, 1.0]);
}

#[test]
fn a_polygon_is_a_fan() {
    let model = format("polygon", &[]);
    assert_eq!((model.meshes()[0].triangles(), model.triangle_count()), (&[[0, 1, 2], [0, 2, 3], [0, 3, 4]][..], 3));
}

#[test]
fn vertices_that_normals_split_keep_their_weights() {
    let model = format("split_normals", &[]);
    assert_eq!(model.meshes()[0].normals(), [[[0.0, 0.0, -1.0]; 3], [[0.6, 0.0, -0.8]; 3]].concat());
    assert_drawn(&model, &[moved([5.0, 0.0, 0.0]), [[6.0, 0.0, 0.0], [5.0, 2.0, 0.0], [6.0, 2.0, 0.0]]]);
}

#[test]
fn absent_zero_and_inward_normals_end_up_facing_the_front() {
    for model in [
        format("loose_mesh", &[]),
        format("zero_normal", &["zero-normal"]),
        format("inward_normals", &["inward-normals"]),
    ] {
        assert_near(model.meshes()[0].normals().as_flattened(), [[0.0, 0.0, -1.0]; 3].as_flattened());
    }
}

#[test]
fn materials_are_inline_referred_to_or_white() {
    assert_eq!(paints(&format("materials", &[])), [RED, BLUE, BLUE, [1.0; 4]]);
    assert_eq!(format("effect_texture", &[]).textures()[0].name(), "d.png");
}

#[test]
fn references_instance_meshes_and_frames() {
    assert_drawn(&format("references", &[]), &[TRIANGLE, moved([0.0, 0.0, 1.0]), moved([5.0, 0.0, 1.0])]);
    assert_drawn(&format("loose_mesh", &[]), &[TRIANGLE]);
    assert_drawn(&format("referred_top_level_mesh", &["instanced-top-level-mesh"]), &[moved([4.0, 0.0, 0.0])]);
}

#[test]
fn packed_data_gives_normals_colours_and_texture_coordinates() {
    let (decl, fvf) = (format("decl_data", &[]), format("fvf_data", &[]));
    let (decl, fvf) = (&decl.meshes()[0], &fvf.meshes()[0]);
    assert_eq!(
        (decl.normals()[2], decl.colors()[2], decl.uvs()[2]),
        ([0.6, 0.0, -0.8], [1.0, 0.0, 0.2, 1.0], [0.25, 0.5])
    );
    assert_eq!((fvf.normals()[2], fvf.uvs()[2]), ([0.6, 0.0, -0.8], [0.75, 1.0]));
}

#[test]
fn scale_comes_first_then_rotation_then_position() {
    let rows = [[0.0, -2.0, 0.0, 0.0], [3.0, 0.0, 0.0, 0.0], [0.0, 0.0, 4.0, 0.0], [5.0, 6.0, 7.0, 1.0]];
    assert_near(&world_at(&format("key_types", &[]), 0.0), rows.as_flattened());
}

/// The key is 1, 2, 4, 8 over the root of 85, so any other order of its parts, or no conjugate, gives other rows.
#[test]
fn a_rotation_key_is_w_x_y_z_conjugated_and_normalised() {
    let rows = [[-75.0, 0.0, 40.0, 0.0], [32.0, -51.0, 60.0, 0.0], [24.0, 68.0, 45.0, 0.0], [0.0, 0.0, 0.0, 85.0]];
    assert_near(
        &world_at(&format("rotation_key", &[]), 0.0),
        rows.map(|row| row.map(|value| value / 85.0)).as_flattened(),
    );
}

#[test]
fn matrix_keys_blend_by_their_parts_with_a_mirror_in_x() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let rows =
        [[-2.0 * half, -2.0 * half, 0.0, 0.0], [-half, half, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [1.0, 0.0, 0.0, 1.0]];
    assert_near(&world_at(&format("matrix_keys", &[]), 50.0), rows.as_flattened());
}

#[test]
fn tracks_blend_between_keys_and_hold_outside_them() {
    let model = format("between_keys", &[]);
    for (tick, x_axis, y) in
        [(5.0, [1.0, 0.0], 0.0), (30.0, [SINE, 0.5], 2.0), (60.0, [-0.5, SINE], 8.0), (99.0, [-0.5, SINE], 8.0)]
    {
        let world = world_at(&model, tick);
        assert_near(&[world[0], world[1], world[12], world[13]], &[x_axis[0], x_axis[1], 2.0, y]);
    }
}

#[test]
fn a_set_loops_as_a_whole_at_its_latest_key() {
    let model = format("between_keys", &[]);
    assert_eq!(model.clips()[0].ticks(), 100.0);
    assert_eq!([100.0, 130.0].map(|tick| world_at(&model, tick)), [0.0, 30.0].map(|tick| world_at(&model, tick)));
}

#[test]
fn rates_and_names_of_clips() {
    let model = format("rates", &[]);
    let clips: Vec<_> = model.clips().iter().map(|clip| (clip.name(), clip.ticks_per_second())).collect();
    assert_eq!(clips, [("First", 30.0), ("Second", 60.0), ("Second_2", 60.0), ("Clip3", 60.0)]);
    assert_eq!(format("no_rate", &[]).clips()[0].ticks_per_second(), 4800.0);
    assert_eq!(format("frame_numbers", &["frame-number-keys"]).clips()[0].ticks_per_second(), 25.0);
}

#[test]
fn skinning_sums_weight_offset_and_bone() {
    assert_drawn(&format("skinning", &[]), &[[[0.0, 4.0, 0.0], [0.0, 6.0, 0.0], [0.25, 2.5, 0.0]]]);
    assert_drawn(&format("many_weights", &[]), &[moved([819.0 / 14.0, 0.0, 0.0])]);
}

#[test]
fn animation_options_have_no_effect() {
    assert_near(&world_at(&format("animation_options", &[]), 125.0)[12..], &[1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_channel_without_keys_keeps_its_rest_value() {
    let world = world_at(&format("missing_channel", &["missing-channel"]), 0.0);
    assert_near(&[world[0], world[13]], &[2.0, 7.0]);
}

#[test]
fn rotations_of_opposite_sign_go_the_short_way() {
    assert_near(&world_at(&format("sign_flip", &["rotation-sign-flip"]), 50.0)[..2], &[0.5, SINE]);
}

#[test]
fn faulty_skins_show_what_the_author_meant() {
    assert_drawn(&format("weight_sum", &["weight-sum"]), &[moved([4.0, 0.0, 0.0])]);
    assert_drawn(&format("skin_without_header", &["skin-without-header"]), &[moved([4.0, 0.0, 0.0])]);
    assert_drawn(
        &format("unweighted_vertex", &["unweighted-vertex"]),
        &[[[4.0, 0.0, 0.0], [4.0, 2.0, 0.0], [1.0, 0.0, 9.0]]],
    );
}

#[test]
fn a_short_material_list_repeats_its_last_index() {
    assert_eq!(paints(&format("short_material_list", &["short-material-list"])), [[0.0, 1.0, 0.0, 1.0]]);
}

#[test]
fn what_direct3d_refuses_is_loaded_and_says_so() {
    let model =
        format("direct3d_refuses", &["key-type-3", "repeated-animation", "set-before-frames", "track-without-frame"]);
    assert!(model.warnings().iter().all(|warning| warning.code().direct3d() == Some(Direct3d::Refuses)));
    let world = world_at(&model, 25.0);
    assert_near(&[world[0], world[12]], &[2.0, 1.0]);
}
