//! Files that are cut off or damaged, with and without salvage.

use fastrand::Rng;
use xplay::{Loader, Model, Pose};

use crate::common::*;
use crate::support::document::ENCODINGS;
use crate::support::rig::Rig;

fn salvaged(bytes: &[u8]) -> xplay::Result<Model> {
    Loader::new().salvage(true).load_bytes(bytes)
}

#[test]
fn the_whole_objects_before_a_cut_are_kept() {
    let file = format!("xof 0303txt 0032\nFrame A {{ {MESH} }}\nFrame B {{ {MESH} }}");
    let cut = &file.as_bytes()[..file.len() - 20];
    assert!(Model::from_bytes(cut).unwrap_err().message().contains("--salvage"));
    let model = salvaged(cut).unwrap();
    assert_eq!(codes(&model), ["salvaged"]);
    assert_drawn(&model, &[TRIANGLE]);
    assert!(
        salvaged(&format!("xof 0303txt 0032\n{MESH}").as_bytes()[..40])
            .unwrap_err()
            .message()
            .contains("nothing whole")
    );
}

#[test]
fn a_mesh_survives_damage_to_the_clips_after_it_in_every_encoding() {
    let document = Rig { keys: 2000, ..Rig::random(&mut Rng::with_seed(1)) }.document(1);
    for encoding in ENCODINGS {
        let file = document.encode(encoding);
        let want = triangles(&Pose::rest(&Model::from_bytes(&file).unwrap()));
        let mut spoiled = file.clone();
        spoiled[file.len() - 900..].fill(0xfe);
        let is_text = encoding == xplay::Encoding::Text;
        for damaged in [&file[..file.len() - 901], &spoiled].into_iter().take(if is_text { 1 } else { 2 }) {
            assert!(Model::from_bytes(damaged).is_err(), "{encoding:?}");
            let model = salvaged(damaged).unwrap();
            assert!(codes(&model).contains(&"salvaged"), "{encoding:?}");
            assert_same_triangles(&triangles(&Pose::rest(&model)), &want);
        }
    }
}
