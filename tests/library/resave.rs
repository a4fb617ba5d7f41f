//! The .x writer.

use std::path::Path;

use fastrand::Rng;
use xplay::export::{Format, convert};
use xplay::{Encoding, Loader, Model, Pose};

use crate::common::*;
use crate::support::document::{Document, ENCODINGS};
use crate::support::rig::Rig;

fn resaved(input: &Path, encoding: Encoding) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    convert(&Loader::new(), input, folder.path().join("out.x"), Format::X(encoding)).unwrap();
    std::fs::read(folder.path().join("out.x")).unwrap()
}

fn resaved_bytes(bytes: &[u8], encoding: Encoding) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.x"), bytes).unwrap();
    resaved(&folder.path().join("in.x"), encoding)
}

#[test]
fn sound_models_round_trip_exactly_in_every_encoding() {
    for seed in 0..24 {
        let original = Rig::random(&mut Rng::with_seed(seed)).document(seed).binary(false);
        let want = contents(&Model::from_bytes(&original).unwrap());
        for encoding in ENCODINGS {
            let written = resaved_bytes(&original, encoding);
            let model = Model::from_bytes(&written).unwrap();
            assert_eq!((model.encoding(), codes(&model)), (encoding, vec![]));
            assert!(contents(&model) == want, "seed {seed}, {encoding:?}");
            assert!(resaved_bytes(&written, encoding) == written, "seed {seed}, {encoding:?}: a second pass differs");
        }
    }
}

#[test]
fn any_finite_float_survives_text_with_a_point_and_no_exponent() {
    let mut random = Rng::with_seed(9);
    let floats: Vec<f32> =
        std::iter::repeat_with(|| f32::from_bits(random.u32(..))).filter(|value| value.is_finite()).take(900).collect();
    let mut document = Document::default();
    document.open("Mesh", "").ints([300]).floats([0.0; 900]).ints([1, 300]).ints(0..300).close();
    let mut values = floats.iter();
    let original = document.text(|value| format!("{value},"), |_| format!("{:e};", values.next().unwrap()));
    let written = String::from_utf8(resaved_bytes(&original, Encoding::Text)).unwrap();
    assert_eq!(Model::from_bytes(written.as_bytes()).unwrap().meshes()[0].positions().as_flattened(), floats);
    let words = written[written.rfind("Mesh").unwrap()..].split([';', ',', ' ', '\r', '\n']);
    assert_eq!(words.filter(|word| word.contains('.') && !word.contains(['e', 'E'])).count(), 900);
}

#[test]
fn damaged_files_come_out_clean_and_posed_as_before() {
    // These describe the model, and are no damage to its file.
    let lasting = ["no-mesh", "irregular-matrix", "inward-normals"];
    for path in all_files() {
        let before = Model::load(&path).unwrap();
        for encoding in [Encoding::Text, Encoding::Binary] {
            let after = Model::from_bytes(&resaved(&path, encoding)).unwrap();
            assert!(codes(&after).iter().all(|code| lasting.contains(code)), "{path:?}: {:?}", codes(&after));
            let corners = |model: &Model| {
                let poses = (0..model.clips().len()).map(|clip| pose_at(model, clip, 7.0)).chain([Pose::rest(model)]);
                let mut values: Vec<f32> = poses.flat_map(|pose| triangles(&pose).concat().concat()).collect();
                values.sort_by(f32::total_cmp);
                values
            };
            assert_near(&corners(&after), &corners(&before));
        }
    }
}

#[test]
fn names_keep_their_code_page_and_templates_are_declared() {
    let written = resaved(&data("format/shift_jis.x"), Encoding::Text);
    assert!(encoding_rs::SHIFT_JIS.decode(&written).0.contains("Frame ボーン"));
    let skinned = String::from_utf8(resaved(&data("format/skinning.x"), Encoding::Text)).unwrap();
    assert!(skinned.contains("template SkinWeights") && skinned.contains("template XSkinMeshHeader"));
}

#[test]
fn what_is_left_out_is_named_and_an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (output, format) = (folder.path().join("out.x"), Format::X(Encoding::Text));
    let warnings = convert(&Loader::new(), data("format/unknown_objects.x"), &output, format).unwrap();
    assert!(warnings[0].message().contains("\"Extra\", \"Note\""), "{warnings:?}");
    assert!(convert(&Loader::new(), &output, &output, format).unwrap_err().to_string().contains("never written over"));
}
