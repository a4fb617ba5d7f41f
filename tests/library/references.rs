//! References to child objects, and what materials, polygons and packed data mean.

use xplay::{ErrorKind, Pose, Texture};

use crate::common::*;

const WHITE: &str = "1;1;1;1;; 0; 0;0;0;; 0;0;0;;";

fn with_parts(parts: &str) -> String {
    MESH.replace('}', &format!("{parts} }}"))
}

fn with_material(children: &str) -> xplay::Model {
    text(&with_parts(&format!("MeshMaterialList {{ 1; 1; 0; Material {{ {WHITE} {children} }} }}"))).unwrap()
}

#[test]
fn a_reference_stands_for_any_child_object_wherever_that_is_written() {
    let objects = [
        ("M", "FrameTransformMatrix M { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }"),
        ("U", "MeshTextureCoords U { 3; 0;1;, 0.5;0;, 1;1;; }"),
        ("T", "TextureFilename T { \"t.png\"; }"),
        ("K", "AnimationKey K { 2; 2; 0;3;0,0,0;;, 9600;3;0,2,0;;; }"),
        // As exporters do, this one has its frame's name.
        ("A", "Animation A { { A } AnimationKey { 1; 1; 4800;3;2,2,2;;; } }"),
    ];
    let mesh = with_parts(&format!("@U MeshMaterialList {{ 1; 1; 0; Material {{ {WHITE} @T }} }}"));
    let model = format!(
        "Frame Base {{ @M Frame A {{ {mesh} }} }} AnimationSet Grow {{ @A }} AnimationSet Hop {{ Animation {{ {{ A }} @K }} }}"
    );
    let fill = |referred: bool| {
        objects.iter().fold(model.clone(), |model, (name, object)| {
            model.replace(&format!("@{name}"), &if referred { format!("{{ {name} }}") } else { object.to_string() })
        })
    };
    let want = contents(&text(&fill(false)).unwrap());
    let definitions = objects.map(|object| object.1).join("\n");
    for body in [format!("{definitions}\n{}", fill(true)), format!("{}\n{definitions}", fill(true))] {
        let got = text(&body).unwrap();
        assert_eq!((codes(&got), got.textures()[0].name()), (vec![], "t.png"));
        assert!(contents(&got) == want, "{body}");
    }
    let borrowed = text(&format!("{} Frame Other {{ {{ M }} {MESH} }}", fill(false))).unwrap();
    assert_drawn(&borrowed, &[moved([5.0, 0.0, 0.0]); 2]);
}

#[test]
fn references_that_repeat_without_end_are_refused() {
    let error = text("Animation Loop { AnimationSet { { Loop } } } AnimationSet { { Loop } }").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn uv_sets_go_by_their_index() {
    let [one, two] = [1.0_f32, 2.0].map(f32::to_bits);
    let vertex = format!("{two},{two},{one},{one},");
    let model = text(&with_parts(&format!("DeclData {{ 2; 1;0;5;1;, 1;0;5;0;; 12; {} }}", vertex.repeat(3)))).unwrap();
    assert_eq!(model.meshes()[0].uvs(), [[1.0; 2]; 3]);
}

#[test]
fn a_concave_polygon_keeps_its_outline_and_its_winding() {
    let polygon = |corners| text(&format!("Mesh {{ 4; 0;0;0;, 2;4;0;, 4;0;0;, 2;1;0;; 1; 4;{corners};; }}")).unwrap();
    let areas = |model: &xplay::Model| -> Vec<f32> {
        let area = |[a, b, c]: [[f32; 3]; 3]| ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / 2.0;
        triangles(&Pose::rest(model)).into_iter().map(area).collect()
    };
    assert_eq!((areas(&polygon("0,1,2,3")), codes(&polygon("0,1,2,3"))), (vec![3.0, 3.0], vec!["concave-polygon"]));
    assert_eq!((areas(&polygon("3,0,1,2")), codes(&polygon("3,0,1,2"))), (vec![3.0, 3.0], vec![]));
}

#[test]
fn sphere_maps_are_split_off_and_the_live_screen_is_no_file() {
    let names = |name: &str| {
        let model = with_material(&format!("TextureFilename {{ \"{name}\"; }}"));
        let color = model.materials()[0].texture().map(|id| model.textures()[id.index()].name().to_owned());
        (color, model.textures().iter().map(Texture::name).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(names("a.bmp*b.sph"), (Some("a.bmp".into()), "a.bmp b.sph".into()));
    assert_eq!(names("b.SPA"), (None, "b.SPA".into()));
    assert_eq!(names("Screen.bmp"), (None, String::new()));
}

#[test]
fn an_effect_gives_its_normal_map_and_flight_simulator_its_two_sides() {
    let parameters =
        r#"EffectParamString { "normalTexture"; "n.dds"; } EffectParamString { "diffuseTexture"; "d.dds"; }"#;
    let model = with_material(&format!("EffectInstance {{ \"a.fx\"; {parameters} }}"));
    let name = |id: Option<xplay::TextureId>| model.textures()[id.unwrap().index()].name();
    assert_eq!([name(model.materials()[0].texture()), name(model.materials()[0].normal_map())], ["d.dds", "n.dds"]);
    for (switch, want) in [(0, false), (1, true)] {
        let model =
            with_material(&format!("FS10Material {{ 1; \"One\"; \"Zero\"; DoubleSidedMaterial {{ {switch}; }} }}"));
        assert_eq!(model.materials()[0].is_two_sided(), want);
    }
}

#[test]
fn the_tracks_of_a_file_of_clips_are_said_to_be_kept() {
    let model = format("only_clips", &["no-mesh", "track-without-frame"]);
    assert!(model.warnings()[0].message().contains("they are kept"), "{:?}", model.warnings());
}

#[test]
fn a_vertex_with_very_many_weights_and_normals_is_refused() {
    let count = 5000;
    let offset = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";
    let frames: String = (0..count).map(|bone| format!("Frame B{bone} {{}}")).collect();
    let skin: String =
        (0..count).map(|bone| format!("SkinWeights {{ \"B{bone}\"; 1; 0; 0.0002; {offset} }}")).collect();
    let faces = "3;0,1,2;,".repeat(count);
    let error = text(&format!("{frames} Mesh {{ 3; 0;0;0;, 0;2;0;, 1;0;0;; {count}; {faces} {skin} }}")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
