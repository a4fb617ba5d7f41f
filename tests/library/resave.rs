//! The .x writer.

use std::path::Path;

use fastrand::Rng;
use xplay::export::{Exporter, Format, Written, convert};
use xplay::{Asset, Direct3d, Encoding, ErrorKind, Frame, Loader, MemoryFiles, Model, Pose};

use crate::common::*;
use crate::support::document::{Document, ENCODINGS};
use crate::support::rig::Rig;

fn write(asset: &Asset, encoding: Encoding) -> Written {
    Exporter::new(Format::X(encoding)).write(asset, "out.x").unwrap()
}

fn as_text(asset: &Asset) -> String {
    String::from_utf8(write(asset, Encoding::Text).files.remove(0).1).unwrap()
}

fn resaved(input: &Path, encoding: Encoding) -> Vec<u8> {
    write(&Loader::new().load_asset(input).unwrap(), encoding).files.remove(0).1
}

fn resaved_bytes(bytes: &[u8], encoding: Encoding) -> Vec<u8> {
    let files = MemoryFiles::new();
    files.insert("in.x", bytes.to_vec());
    write(&Loader::new().files(&files).load_asset("in.x").unwrap(), encoding).files.remove(0).1
}

fn messages(written: &Written) -> Vec<&str> {
    written.warnings.iter().map(|warning| warning.message()).collect()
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
    let lasting = ["no-mesh", "irregular-matrix", "unsupported-geometry", "zero-alpha"];
    for path in all_files() {
        let before = Model::load(&path).unwrap();
        for encoding in [Encoding::Text, Encoding::Binary] {
            let after = Model::from_bytes(&resaved(&path, encoding)).unwrap();
            assert!(codes(&after).iter().all(|code| lasting.contains(code)), "{path:?}: {:?}", codes(&after));
            assert_same_triangles(&triangles(&Pose::rest(&after)), &triangles(&Pose::rest(&before)));
            for clip in 0..before.clips().len() {
                let [got, want] = [&after, &before].map(|model| triangles(&pose_at(model, clip, 7.0)));
                assert_same_triangles(&got, &want);
            }
        }
    }
}

#[test]
#[should_panic = "is missing"]
fn the_comparison_of_triangles_sees_a_reversed_one() {
    assert_same_triangles(&[[TRIANGLE[0], TRIANGLE[2], TRIANGLE[1]]], &[TRIANGLE]);
}

#[test]
fn everything_in_a_file_comes_out_as_the_golden_text() {
    let written = write(&Loader::new().load_asset(data("golden/input.x")).unwrap(), Encoding::Text);
    assert_eq!(messages(&written), [""; 0]);
    assert_eq!(str::from_utf8(&written.files[0].1).unwrap(), std::fs::read_to_string(data("golden/output.x")).unwrap());
}

#[test]
fn unknown_objects_pass_through_every_encoding_with_the_types_of_their_templates() {
    let golden = std::fs::read_to_string(data("golden/output.x")).unwrap();
    // Binary data has types, so there a float that was spelled as an integer gains its point.
    let plain = |text: &str| text.replace(".0,", ",").replace(".0;", ";");
    for encoding in ENCODINGS {
        let back = resaved_bytes(&resaved(&data("golden/input.x"), encoding), Encoding::Text);
        let back = String::from_utf8(back).unwrap();
        assert_eq!(plain(&back), plain(&golden), "{encoding:?}");
        let is_binary = matches!(encoding, Encoding::Binary | Encoding::CompressedBinary);
        assert_eq!(back.contains("87.0;"), is_binary, "{encoding:?}");
    }
}

#[test]
fn repairs_are_saved_and_guesses_are_not() {
    let text = |name: &str| String::from_utf8(resaved(&data(name), Encoding::Text)).unwrap();
    assert!(text("format/inward_normals.x").contains("-0.0;-0.0;-1.0;"));
    let invisible = text("format/zero_alpha.x");
    assert!(invisible.contains("0.0;1.0;0.0;0.0;;") && invisible.contains("2;1.0;0.0;0.0;0.0;;"), "{invisible}");

    let offset = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";
    let skin = format!("XSkinMeshHeader {{ 1;1;1; }} SkinWeights {{ \"B\"; 1; 0; 1; {offset} }} }}");
    let top_level = asset(&format!("Frame B {{ }} {}", MESH.replace('}', &skin)));
    assert_eq!(codes(&top_level.to_model()), ["unweighted-vertex"]);
    let after = Model::from_bytes(as_text(&top_level).as_bytes()).unwrap();
    assert_eq!(codes(&after), [""; 0]);
    assert_drawn(&after, &[TRIANGLE]);
}

#[test]
fn names_that_direct3d_refuses_are_changed_apart_and_each_is_told() {
    let names = ["Sword", "9lives", "arm.L", "arm_L", "a(b", "a_b"];
    let source = asset(&names.map(|name| format!("Frame {name} {{ {MESH} }}")).concat());
    assert_eq!(source.warnings()[0].code().direct3d(), Some(Direct3d::Refuses));
    assert_eq!(source.warnings()[0].count(), 3);
    let frames = |written: &Written| {
        let model = Model::from_bytes(&written.files[0].1).unwrap();
        assert_eq!(codes(&model), [""; 0]);
        model.frames().iter().map(Frame::name).collect::<Vec<_>>().join(" ")
    };
    let text = write(&source, Encoding::Text);
    assert_eq!(frames(&text), "Sword_ _9lives arm_L_2 arm_L a_b_2 a_b");
    assert_eq!(text.warnings.len(), 4, "{:?}", messages(&text));
    assert_eq!(frames(&write(&source, Encoding::Binary)), names.join(" "));
}

#[test]
fn the_project_s_own_models_are_clean() {
    for name in ["knight.x", "sword.x"] {
        assert_eq!(codes(&Model::load(data("../../data").join(name)).unwrap()), [""; 0], "{name}");
    }
}

#[test]
fn chinese_names_are_written_as_they_were_read() {
    let source = encoding_rs::BIG5.encode(&format!("xof 0303txt 0032\nFrame 左腳 {{\n{MESH}\n}}\n")).0.into_owned();
    let files = MemoryFiles::new();
    files.insert("a.x", source);
    let asset = Loader::new().files(&files).code_page("big5").load_asset("a.x").unwrap();
    assert!(encoding_rs::BIG5.decode(&write(&asset, Encoding::Text).files[0].1).0.contains("Frame 左腳 {"));
    let in_page = |page| Exporter::new(Format::X(Encoding::Text)).code_page(page).write(&asset, "b.x").unwrap();
    assert!(str::from_utf8(&in_page("utf-8").files[0].1).unwrap().contains("Frame 左腳 {"));
    assert_eq!(messages(&in_page("1252")), ["\"左腳\" has letters that windows-1252 lacks; written as \"__\""]);
}

#[test]
fn many_instances_share_their_mesh_and_too_many_copies_are_refused() {
    let strip = format!("Mesh M {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; 2000; {} }}", "3;0,1,2;,".repeat(2000));
    let instanced = |count: usize| as_text(&asset(&format!("{strip} Frame {{ {} }}", "{M}".repeat(count))));
    assert_eq!(instanced(3).matches("Mesh M").count(), 3);
    let many = instanced(1000);
    assert_eq!(many.matches("Mesh M").count(), 1);
    assert_eq!(Model::from_bytes(many.as_bytes()).unwrap().instances().len(), 1000);

    let doubled: String =
        (0..13).map(|level| format!("Frame L{} {{ {{L{level}}} {{L{level}}} }}", level + 1)).collect();
    let keys: String = (0..1000).map(|key| format!("{};3;1,0,0;;,", 100 * key)).collect();
    let clip = format!("AnimationSet {{ Animation {{ {{L0}} AnimationKey {{ 2; 1000; {keys} }} }} }}");
    let refusal =
        Exporter::new(Format::X(Encoding::Text)).write(&asset(&format!("Frame L0 {{}} {doubled} {clip}")), "a.x");
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Limit);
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
    convert(&Loader::new(), data("format/unknown_objects.x"), &output, format).unwrap();
    let lost = asset("Frame A { } AnimationSet { Animation { { Nobody } Footstep { 3; } } }");
    assert_eq!(messages(&write(&lost, Encoding::Text)), ["objects of type \"Footstep\" are not carried over"]);
    let undeclared = asset("Camera { 1, 2.5; } MeshFaceWraps { 2; 0;;1;;, 1;;0;;; }");
    assert_eq!(messages(&write(&undeclared, Encoding::Text)), [""; 0]);
    assert!(
        messages(&write(&undeclared, Encoding::Binary))[0].starts_with("objects of type \"Camera\" have no template")
    );
    assert!(convert(&Loader::new(), &output, &output, format).unwrap_err().to_string().contains("never written over"));
}
