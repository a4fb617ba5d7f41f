//! Files that break other loaders, against the answers in `data/cases/expected.json`.

use glam::Vec3;
use serde_json::Value;
use xplay::{Model, Pose};

use crate::common::*;

#[test]
fn every_case_has_its_counts_and_its_boxes() {
    let expected: Value = serde_json::from_slice(&std::fs::read(data("cases/expected.json")).unwrap()).unwrap();
    let mut boxes = 0;
    for (name, want) in expected.as_object().unwrap() {
        let model = Model::load(data("cases").join(name)).unwrap();
        let counts = [model.meshes().len(), model.triangle_count(), model.clips().len()];
        assert_eq!(counts.map(Value::from), ["meshes", "triangles", "clips"].map(|key| want[key].clone()), "{name}");
        assert!(want["warns"].as_bool().is_none_or(|warns| warns != model.warnings().is_empty()), "{name}");
        assert!(
            want["ticks_per_second"].as_f64().is_none_or(|rate| rate == model.clips()[0].ticks_per_second()),
            "{name}"
        );
        if let (Some(least), true) = (want["textures"].as_u64(), cfg!(feature = "images")) {
            assert!(model.textures().iter().filter_map(|texture| texture.image()).count() as u64 >= least, "{name}");
        }
        for moment in want["poses"].as_array().unwrap() {
            let playing = |clip: u64| pose_at(&model, clip as usize, moment["tick"].as_f64().unwrap());
            let got = moment["clip"].as_u64().map_or_else(|| Pose::rest(&model), playing).bounds().unwrap();
            let [min, max] =
                ["min", "max"].map(|key| Vec3::from_array(serde_json::from_value(moment[key].clone()).unwrap()));
            let slack = 0.005 * min.distance(max);
            assert!(
                min.abs_diff_eq(got.min.into(), slack) && max.abs_diff_eq(got.max.into(), slack),
                "{name}: {got:?}, want {moment}"
            );
            boxes += 1;
        }
    }
    assert!(boxes > 40);
}
