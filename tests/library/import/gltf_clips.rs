//! From glTF's seconds and curves to ticks and straight lines.

use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::json;
use xplay::Model;

use super::gltf_file::File;
use super::pose_at_time;
use crate::common::assert_near;

/// 0.1% of the triangle's size.
const ALLOWED: f32 = 0.002_2;

fn moving(interpolation: &str, times: &[f32], values: &[f32]) -> Model {
    let mut file = File::triangle();
    file.animate(0, "translation", interpolation, times, values);
    file.model()
}

/// Where a point of the node is, in glTF's space.
fn place(model: &Model, seconds: f32, point: Vec3) -> Vec3 {
    let flip = Vec3::new(1.0, 1.0, -1.0);
    let world = pose_at_time(model, 0, seconds.into()).world(model.frame("A").unwrap());
    Mat4::from_cols_array(&world).transform_point3(point * flip) * flip
}

fn rate_and_keys(times: &[f32]) -> (f64, Vec<f64>) {
    let values: Vec<f32> = (0..3 * times.len()).map(|number| number as f32).collect();
    let model = moving("LINEAR", times, &values);
    (model.clips()[0].ticks_per_second(), model.clips()[0].key_ticks())
}

#[test]
fn ticks_are_frame_numbers_where_the_keys_lie_on_frames() {
    for rate in [12_u8, 24, 25, 30, 60] {
        let times = [1.0, 2.0, 9001.0].map(|frame| frame / f32::from(rate));
        assert_eq!(rate_and_keys(&times), (rate.into(), vec![1.0, 2.0, 9001.0]));
    }
    assert_eq!(rate_and_keys(&[0.0, 7.0 / 24.0]), (24.0, vec![0.0, 7.0]));
    assert_eq!(rate_and_keys(&[0.0, 2.0]), (30.0, vec![0.0, 60.0]));
    assert_eq!(rate_and_keys(&[0.0, 0.1234, 1.0]), (4800.0, vec![0.0, 592.0, 4800.0]));
}

#[test]
fn clips_share_one_rate_if_they_can() {
    let mut file = File::triangle();
    file.animate(0, "scale", "LINEAR", &[0.0, 1.0], &[1.0; 6]);
    file.animate(0, "scale", "STEP", &[0.0, 5.0 / 24.0], &[1.0; 6]);
    let model = file.model();
    let clips: Vec<_> = model.clips().iter().map(|clip| (clip.ticks_per_second(), clip.ticks())).collect();
    assert_eq!(clips, [(24.0, 24.0), (24.0, 5.0)]);
}

#[test]
fn a_step_holds_until_its_moment() {
    let model = moving("STEP", &[0.0, 1.0, 2.0], &[0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 4.0, 4.0, 4.0]);
    assert_eq!(model.clips()[0].ticks_per_second(), 3000.0);
    for (seconds, want) in [(0.999, [0.0; 3]), (1.0, [1.0, 2.0, 3.0]), (1.999, [1.0, 2.0, 3.0]), (2.0, [4.0; 3])] {
        assert_near(&place(&model, seconds, Vec3::ZERO).to_array(), &want);
    }
}

/// The formula of the specification, for two keys `span` seconds apart.
fn spline([_, from, leaving, arriving, to, _]: [Vec4; 6], span: f32, seconds: f32) -> Vec4 {
    let t = seconds / span;
    (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * from
        + span * (t.powi(3) - 2.0 * t * t + t) * leaving
        + (-2.0 * t.powi(3) + 3.0 * t * t) * to
        + span * (t.powi(3) - t * t) * arriving
}

#[test]
fn cubic_keys_are_followed_within_a_thousandth_of_the_size() {
    let mut random = fastrand::Rng::with_seed(1);
    let tip = Vec3::new(0.0, 2.0, 1.0);
    for (path, span) in
        [("translation", 0.5), ("rotation", 0.5), ("scale", 0.5), ("translation", 0.777), ("rotation", 3.0)]
    {
        let mut elements = [(); 6].map(|()| Vec4::from([(); 4].map(|()| random.f32() - 0.3)));
        for value in [1, 4] {
            elements[value] = elements[value].normalize();
        }
        let width = if path == "rotation" { 4 } else { 3 };
        let values: Vec<f32> = elements.iter().flat_map(|element| element.to_array().into_iter().take(width)).collect();
        let mut file = File::triangle();
        file.animate(0, path, "CUBICSPLINE", &[0.0, span], &values);
        let model = file.model();
        assert!(model.clips()[0].key_ticks().len() < 300);
        for seconds in (0..=500).map(|step| span * step as f32 / 500.0) {
            let value = spline(elements, span, seconds);
            let want = match path {
                "translation" => tip + value.truncate(),
                "scale" => tip * value.truncate(),
                _ => Quat::from_vec4(value.normalize()) * tip,
            };
            let error = place(&model, seconds, tip).distance(want);
            assert!(error < ALLOWED, "{path} at {seconds}: off by {error}");
        }
    }
}

#[test]
fn the_errors_of_a_long_chain_stay_within_a_thousandth_too() {
    const LINKS: usize = 30;
    let elements = [Vec4::ZERO, Vec4::W, Vec4::ZERO, Vec4::ZERO, Quat::from_rotation_z(0.05).into(), Vec4::ZERO];
    let mut file = File::triangle();
    file.animate(0, "rotation", "CUBICSPLINE", &[0.0, 1.0], elements.map(<[f32; 4]>::from).as_flattened());
    for link in 1..LINKS {
        file.push("nodes", json!({ "mesh": 0, "children": [link - 1] }));
        file.json["nodes"][link - 1]["translation"] = json!([0, 2, 0]);
        let channel = json!({ "sampler": 0, "target": { "node": link, "path": "rotation" } });
        file.json["animations"][0]["channels"].as_array_mut().unwrap().push(channel);
    }
    file.json["scenes"][0]["nodes"] = json!([LINKS - 1]);
    let model = file.model();
    for seconds in (0..=200).map(|step| step as f32 / 200.0) {
        let turn = Quat::from_vec4(spline(elements, 1.0, seconds).normalize());
        let want = (1..LINKS).fold(Vec3::ZERO, |tip, _| turn * (tip + 2.0 * Vec3::Y));
        let error = place(&model, seconds, Vec3::ZERO).distance(want);
        assert!(error < 0.001 * 2.0 * LINKS as f32, "at {seconds}: off by {error}");
    }
}

#[test]
fn a_channel_without_a_node_is_passed_over() {
    let mut file = File::triangle();
    file.animate(0, "translation", "LINEAR", &[0.0, 1.0], &[0.0, 0.0, 0.0, 2.0, 0.0, 4.0]);
    let pointer = json!({ "sampler": 0, "target": { "path": "pointer" } });
    file.json["animations"][0]["channels"].as_array_mut().unwrap().push(pointer);
    assert_near(&place(&file.model(), 0.5, Vec3::ZERO).to_array(), &[1.0, 0.0, 2.0]);
}

#[test]
fn rounding_noise_is_no_step() {
    let rate = |last: f32| {
        let mut file = File::triangle();
        file.animate(0, "scale", "STEP", &[0.0, 1.0 / 24.0, 1.0], &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, last, 1.0, 1.0]);
        file.model().clips()[0].ticks_per_second()
    };
    assert_eq!([1.000_002, 1.01].map(rate), [24.0, 2400.0]);
}
