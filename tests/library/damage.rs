//! Damage that is repaired, with a warning.

use xplay::{Loader, Location, Pose};

use crate::common::*;

#[test]
fn keys_go_by_their_type() {
    assert_near(&world_at(&format("key_value_count", &["key-value-count"]), 25.0)[12..15], &[1.0, 0.0, 0.0]);
}

#[test]
fn whole_data_survives_faults_around_it() {
    for (name, code) in [
        ("no_face_count", "no-face-count"),
        ("extra_brace", "extra-brace"),
        ("missing_brace", "missing-brace"),
        ("patch_mesh", "unsupported-geometry"),
    ] {
        assert_drawn(&format(name, &[code]), &[TRIANGLE]);
    }
}

#[test]
fn surplus_values_go_and_surplus_materials_stay() {
    let model = format("surplus", &["material-count", "surplus-values"]);
    assert_drawn(&model, &[TRIANGLE]);
    assert_eq!(paints(&model), [[0.0, 1.0, 0.0, 1.0]]);
}

#[test]
fn indices_out_of_range_spoil_only_their_own_item() {
    let warnings = ["color", "material", "normal", "skin", "vertex"].map(|kind| format!("{kind}-index-out-of-range"));
    let model = format("indices_out_of_range", &warnings.each_ref().map(String::as_str));
    assert_drawn(&model, &[TRIANGLE]);
    assert_eq!(paints(&model), [[0.0, 0.0, 1.0, 1.0]]);
    assert_eq!(model.meshes()[0].colors()[..2], [[1.0, 0.0, 0.0, 1.0], [1.0; 4]]);
    assert_near(&model.meshes()[0].normals()[2], &[0.0, 0.0, -1.0]);
}

#[test]
fn nan_and_infinity_are_dropped_and_folded_into_one_warning() {
    let model = format("not_finite", &["not-finite"]);
    assert_eq!((model.warnings()[0].count(), model.warnings()[0].location()), (4, Some(Location::Line(5))));
    assert_drawn(&model, &[TRIANGLE]);
    assert_eq!(model.meshes()[0].uvs()[0], [0.0, 0.0]);
    assert_near(&world_at(&model, 50.0)[12..15], &[2.0, 0.0, 0.0]);
}

#[test]
fn keys_are_sorted_and_the_later_of_two_is_kept() {
    let world = world_at(&format("key_order", &["key-order", "zero-quaternion"]), 50.0);
    assert_near(&[world[0], world[5], world[12], world[13]], &[1.0, 1.0, 2.0, 0.0]);
}

#[test]
fn bones_and_tracks_are_matched_forgivingly_or_dropped() {
    let model = format("loose_names", &["bone-without-frame", "loose-name-match"]);
    assert_near(triangles(&pose_at(&model, 0, 50.0))[0].as_flattened(), moved([2.0, 0.0, 0.0]).as_flattened());
    assert_drawn(&format("duplicate_frames", &["duplicate-frame-name"]), &[moved([4.0, 0.0, 0.0])]);
}

#[test]
fn alpha_0_throughout_is_opaque() {
    let model = format("zero_alpha", &["zero-alpha"]);
    assert_eq!((paints(&model)[0], model.meshes()[0].colors()[0]), ([0.0, 1.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn black_with_alpha_0_stays_black_beside_other_colours() {
    let mesh = |diffuse: &str| {
        format!(
            "Mesh {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;;
             MeshMaterialList {{ 1; 1; 0; Material {{ {diffuse};; 0; 0;0;0;; 0;0;0;; }} }} }}"
        )
    };
    let (tyre, body) = (mesh("0;0;0;0"), mesh("1;0;0;0"));
    assert_eq!(paints(&text(&tyre).unwrap()), [[1.0; 4]]);
    assert_eq!(paints(&text(&(tyre + &body)).unwrap()), [[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]]);
}

#[test]
fn sheared_and_singular_matrices_stay_exact() {
    let sheared = [[0.0, 0.0, 0.0], [1.0, 2.0, 0.0], [1.0, 0.0, 0.0]];
    assert_drawn(&format("irregular_matrices", &["irregular-matrix"]), &[sheared, moved([0.0, 0.0, 3.0])]);
}

#[test]
fn a_file_without_a_mesh_is_valid() {
    assert_eq!(Pose::rest(&format("only_header", &["no-mesh"])).bounds(), None);
    let skeleton = format("only_skeleton", &["no-mesh"]);
    assert_eq!(Pose::rest(&skeleton).world(skeleton.frame("B").unwrap())[12..], [1.0, 1.0, 0.0, 1.0]);
    assert_eq!(format("only_clips", &["no-mesh", "track-without-frame"]).clips()[0].seconds(), 1.0);
}

#[test]
fn clips_from_another_file_bind_by_name_or_fail() {
    let loader = Loader::new().animation(data("format/only_clips.x"));
    let model = loader.load(data("format/key_types.x")).unwrap();
    assert_eq!((model.added_clips()[0].bound_tracks(), model.added_clips()[0].tracks()), (1, 2));
    assert_eq!(model.clip("Slide").unwrap().index(), 1);
    assert_near(triangles(&pose_at(&model, 1, 75.0))[0].as_flattened(), moved([3.0, 0.0, 0.0]).as_flattened());
    let error = loader.load(data("format/space.x")).unwrap_err().to_string();
    assert!(error.contains("only_clips.x") && error.contains("\"Parent\", \"Child\""), "{error}");
}
