//! FBX, mostly in its text form. `round_trip` has more of the binary one.

use glam::{Mat4, Quat, Vec3};
use xplay::{Model, SourceFormat};

use super::fbx_binary::binary;
use super::{assert_faces_the_viewer, left_out, load, png, pose_at_time, uvs};
use crate::common::{assert_drawn, assert_near, codes, paints, triangles};

const TIME_UNITS_IN_A_FRAME: i64 = 46_186_158_000 / 24;
const CONSTANT: u32 = 0x2;
const LINEAR: u32 = 0x4;
/// With flat tangents.
const CUBIC: u32 = 0x408;

/// The model A, number 1, which holds a triangle. It is in centimetres, at 24 frames a second.
#[derive(Default)]
struct File {
    settings: String,
    properties: String,
    layers: String,
    objects: String,
    connections: String,
}

fn property(name: &str, values: &str) -> String {
    format!("P: \"{name}\", \"\", \"\", \"A\",{values}\n")
}

fn array(name: &str, values: &str) -> String {
    format!("{name}: *{} {{\na: {values}\n}}\n", values.split(',').count())
}

impl File {
    fn with(properties: &[(&str, &str)]) -> Self {
        Self { properties: properties.iter().map(|(name, values)| property(name, values)).collect(), ..Self::default() }
    }

    /// `holder` is the number of an object, and perhaps its property.
    fn add(&mut self, kind: &str, number: u32, class: &str, body: &str, holder: &str) {
        self.objects += &format!("{kind}: {number}, \"{kind}::N{number}\", \"{class}\" {{\n{body}}}\n");
        self.connect(number, holder);
    }

    fn connect(&mut self, number: u32, holder: &str) {
        let kind = if holder.contains(',') { "OP" } else { "OO" };
        self.connections += &format!("C: \"{kind}\",{number},{holder}\n");
    }

    /// A take with one curve, for the y part of one of A's properties.
    fn take(&mut self, name: &str, frames: [i64; 2], shape: u32, keys: &[(i64, f32)]) {
        let [start, stop] = frames.map(|frame| (frame * TIME_UNITS_IN_A_FRAME).to_string());
        let range = property("LocalStart", &start) + &property("LocalStop", &stop);
        self.add("AnimationStack", 10, "", &format!("Properties70: {{\n{range}}}\n"), "0");
        self.add("AnimationLayer", 11, "", "", "10");
        self.add("AnimationCurveNode", 12, "", "", "11");
        self.connect(12, &format!("1, \"{name}\""));
        self.curve(13, "12, \"d|Y\"", shape, keys);
    }

    fn curve(&mut self, number: u32, holder: &str, shape: u32, keys: &[(i64, f32)]) {
        let list = |part: fn(&(i64, f32)) -> String| keys.iter().map(part).collect::<Vec<_>>().join(",");
        let curve = array("KeyTime", &list(|key| (key.0 * TIME_UNITS_IN_A_FRAME).to_string()))
            + &array("KeyValueFloat", &list(|key| key.1.to_string()))
            + &array("KeyAttrFlags", &shape.to_string())
            + &array("KeyAttrDataFloat", "0,0,218434821,0")
            + &array("KeyAttrRefCount", &keys.len().to_string());
        self.add("AnimationCurve", number, "", &curve, holder);
    }

    fn text(&self) -> String {
        let Self { settings, properties, layers, objects, connections } = self;
        let mesh = array("Vertices", "0,0,100,100,0,100,0,200,100") + &array("PolygonVertexIndex", "0,1,-3");
        let settings = property("UnitScaleFactor", "1") + &property("TimeMode", "11") + settings;
        format!(
            "; FBX 7.5.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7500\n}}\n\
             GlobalSettings: {{\nProperties70: {{\n{settings}}}\n}}\n\
             Objects: {{\nModel: 1, \"Model::A\", \"Mesh\" {{\nProperties70: {{\n{properties}}}\n}}\n\
             Geometry: 2, \"Geometry::\", \"Mesh\" {{\n{mesh}{layers}}}\n{objects}}}\n\
             Connections: {{\nC: \"OO\",1,0\nC: \"OO\",2,1\n{connections}}}"
        )
    }

    #[track_caller]
    fn model(&self) -> Model {
        Model::from_bytes(self.text().as_bytes()).unwrap()
    }
}

const DRAWN: [[f32; 3]; 3] = [[0.0, 0.0, -1.0], [0.0, 2.0, -1.0], [1.0, 0.0, -1.0]];

#[test]
fn a_model_comes_in_metres_with_y_up() {
    let mut file = File::default();
    assert_eq!((file.model().format(), codes(&file.model())), (SourceFormat::Fbx, vec![]));
    assert_drawn(&file.model(), &[DRAWN]);
    assert_faces_the_viewer(&file.model());
    file.settings = [("UpAxis", "2"), ("FrontAxis", "1"), ("FrontAxisSign", "-1"), ("CoordAxis", "0")]
        .map(|(name, value)| property(name, value))
        .concat();
    assert_drawn(&file.model(), &[[[0.0, 1.0, 0.0], [0.0, 1.0, 2.0], [1.0, 1.0, 0.0]]]);
}

#[test]
fn a_mirrored_instance_keeps_its_front() {
    let mut file = File::default();
    file.add("Model", 3, "Mesh", &format!("Properties70: {{\n{}}}\n", property("Lcl Scaling", "-1,1,1")), "0");
    file.connect(2, "3");
    assert_eq!(file.model().instances().len(), 2);
    assert_faces_the_viewer(&file.model());
}

#[test]
fn a_geometric_transform_moves_the_mesh_alone() {
    let model = File::with(&[("GeometricTranslation", "100,0,0")]).model();
    assert_drawn(&model, &[DRAWN.map(|[x, y, z]| [x + 1.0, y, z])]);
    assert_near(&model.frames()[0].matrix(), &Mat4::IDENTITY.to_cols_array());
}

fn skinned() -> File {
    let mut file = File::default();
    file.add("Model", 3, "LimbNode", &format!("Properties70: {{\n{}}}\n", property("Lcl Translation", "0,300,0")), "0");
    file.add("Deformer", 4, "Skin", "", "2");
    let cluster = array("Indexes", "1,2")
        + &array("Weights", "1,0.5")
        + &array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,-100,0,1")
        + &array("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,0,100,0,1");
    file.add("Deformer", 5, "Cluster", &cluster, "4");
    file.connect(3, "5");
    file
}

#[test]
fn a_skin_moves_the_vertices_that_it_weights() {
    assert_drawn(&skinned().model(), &[[[0.0, 0.0, -1.0], [0.0, 4.0, -1.0], [1.0, 2.0, -1.0]]]);
    assert_eq!(codes(&skinned().model()), ["unweighted-vertex"]);
}

#[test]
fn vertex_colours_count_only_where_they_were_painted() {
    let first_color = |color: &str| {
        let kinds = "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"";
        let layers = format!("LayerElementColor: 0 {{\n{kinds}\n{}}}\n", array("Colors", &[color; 3].join(",")));
        File { layers, ..File::default() }.model().meshes()[0].colors().first().copied()
    };
    assert_eq!(["1,1,1,1", "0,0,0,0"].map(first_color), [None; 2]);
    assert_eq!(
        ["1,0.5,0,0.25", "1,0.5,0,0"].map(first_color),
        [Some([1.0, 0.5, 0.0, 0.25]), Some([1.0, 0.5, 0.0, 1.0])]
    );
}

#[test]
fn a_texture_takes_the_place_of_the_colour_and_names_its_set() {
    let mut file = File::default();
    for (number, name, uvs) in [(0, "light", "0,0,0,0,0,0"), (1, "paint", "0,0,1,0,0,0.75")] {
        let kinds = "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"";
        file.layers += &format!("LayerElementUV: {number} {{\nName: \"{name}\"\n{kinds}\n{}}}\n", array("UV", uvs));
    }
    let colors = property("DiffuseColor", "1,0.5,0") + &property("DiffuseFactor", "0.5") + &property("Opacity", "0.25");
    file.add("Material", 3, "", &format!("Properties70: {{\n{colors}}}\n"), "1");
    assert_eq!(paints(&file.model()), [[0.5, 0.25, 0.0, 0.25]]);

    let placing = property("UVSet", "\"paint\"") + &property("Scaling", "2,1,1");
    let texture = format!("RelativeFilename: \"..\\maps\\a.png\"\nProperties70: {{\n{placing}}}\n");
    file.add("Texture", 4, "", &texture, "3, \"DiffuseColor\"");
    file.add("NodeAttribute", 5, "Light", "", "0");
    let model = load(&[("models/m.fbx", file.text().as_bytes()), ("maps/a.png", &png(255))]).unwrap();
    assert_eq!((paints(&model), left_out(&model)), (vec![[1.0, 1.0, 1.0, 0.25]], "lights"));
    assert_eq!(uvs(&model), [[0.0, 1.0], [0.0, 0.25], [2.0, 1.0]]);
    assert!(model.textures()[0].image().is_some());
}

#[test]
fn a_take_starts_at_0_and_counts_frames() {
    let mut file = File::default();
    file.take("Lcl Translation", [10, 20], LINEAR, &[(0, 0.0), (40, 400.0)]);
    let model = file.model();
    assert_eq!((model.clips()[0].ticks_per_second(), model.clips()[0].ticks()), (24.0, 10.0));
    assert_near(&triangles(&pose_at_time(&model, 0, 5.0 / 24.0))[0][0], &[0.0, 1.5, -1.0]);
}

#[test]
fn a_take_that_moves_nothing_is_no_clip() {
    let mut file = File::default();
    file.take("Visibility", [0, 10], CONSTANT, &[(0, 1.0), (5, 0.0)]);
    assert_eq!((file.model().clips().len(), left_out(&file.model())), (0, "keys that hide and show"));
}

#[test]
fn turns_about_a_pivot_are_followed_within_a_thousandth_of_the_size() {
    type Progress = fn(f32) -> f32;
    let shapes: [(u32, Progress); 3] =
        [(LINEAR, |share| share), (CUBIC, |share| share * share * (3.0 - 2.0 * share)), (CONSTANT, f32::floor)];
    for (shape, progress) in shapes {
        let mut file = File::with(&[("RotationPivot", "300,0,0")]);
        file.take("Lcl Rotation", [0, 24], shape, &[(0, 0.0), (24, 450.0)]);
        let model = file.model();
        for seconds in (0..=333).map(|step| step as f32 / 333.0) {
            let turn = Quat::from_rotation_y((450.0 * progress(seconds)).to_radians());
            let want = (turn * Vec3::new(-3.0, 0.0, 1.0) + 3.0 * Vec3::X) * Vec3::new(1.0, 1.0, -1.0);
            let error = want.distance(triangles(&pose_at_time(&model, 0, seconds.into()))[0][0].into());
            assert!(error < 0.002_2, "shape {shape} at {seconds}: off by {error}");
        }
    }
}

/// A binary file's many keys are read apart from `ufbx` where that is safe. A text file's never are.
#[test]
fn many_keys_play_alike_from_a_binary_file() {
    let turned =
        [("RotationActive", "1"), ("PreRotation", "10,20,30"), ("PostRotation", "-40,5,15"), ("RotationOrder", "4")];
    let nodes = [&[][..], &turned, &turned[1..], &[("RotationOffset", "50,0,9")], &[("ScalingPivot", "0,70,0")]];
    let z_up = property("UpAxis", "2") + &property("FrontAxis", "1") + &property("FrontAxisSign", "-1");
    let keys = |step: usize, pace: f32| -> Vec<(i64, f32)> {
        (3..200).step_by(step).map(|frame| (frame, 40.0 + 30.0 * (pace * frame as f32).sin())).collect()
    };
    for (properties, settings) in nodes.into_iter().flat_map(|node| [(node, ""), (node, &z_up)]) {
        for channel in ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"] {
            for (shape, step) in [(LINEAR, 1), (LINEAR, 5), (CUBIC, 1), (CUBIC, 5), (CONSTANT, 1)] {
                let mut file = File { settings: settings.into(), ..File::with(properties) };
                file.take(channel, [1, 150], shape, &keys(step, 0.2));
                file.curve(14, "12, \"d|X\"", LINEAR, &keys(3, 0.5));
                file.curve(15, "12, \"d|Z\"", CUBIC, &keys(step, 0.0));
                let models = [file.model(), Model::from_bytes(&binary(&file.text())).unwrap()];
                for seconds in (0..45).map(|step| 0.14 * f64::from(step)) {
                    let [want, got] = models.each_ref().map(|model| triangles(&pose_at_time(model, 0, seconds))[0]);
                    for (want, got) in want.map(Vec3::from).into_iter().zip(got) {
                        let error = want.distance(got.into()) / want.length().max(2.0);
                        assert!(error < 1e-3, "{channel} {shape} {step} {properties:?} at {seconds}: off by {error}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_file_that_is_cut_at_any_length_is_refused() {
    let mut file = skinned();
    file.take("Lcl Rotation", [0, 24], CUBIC, &[(0, 0.0), (24, 90.0)]);
    let text = file.text();
    for length in 0..text.len() {
        assert!(load(&[("m.fbx", &text.as_bytes()[..length])]).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn a_bad_index_or_a_cycle_is_refused() {
    assert!(Model::from_bytes(File::default().text().replace("0,1,-3", "0,7,-3").as_bytes()).is_err());
    let mut file = File::default();
    file.add("Model", 3, "Null", "", "4");
    file.add("Model", 4, "Null", "", "3");
    assert!(Model::from_bytes(file.text().as_bytes()).is_err());
}

#[test]
fn a_hidden_mesh_is_left_out_unless_it_is_all_there_is_or_a_key_shows_it() {
    let mut file = File::with(&[("Visibility", "0")]);
    assert_eq!(file.model().instances().len(), 1);
    file.add("Model", 3, "Mesh", "", "1");
    file.connect(2, "3");
    let model = file.model();
    assert_eq!((model.instances().len(), model.frames().len(), left_out(&model)), (1, 2, "hidden meshes"));
    assert_eq!(model.instances()[0].frame(), model.frame("N3").ok());
    file.take("Visibility", [0, 10], CONSTANT, &[(0, 0.0), (5, 1.0)]);
    assert_eq!(file.model().instances().len(), 2);
}

#[test]
fn the_maps_of_a_3ds_max_renderer_are_read() {
    let mut file = File::default();
    file.add("Material", 3, "", "", "1");
    file.add("Texture", 4, "", "RelativeFilename: \"a.png\"\n", "3, \"3dsMax|maps|texmap_diffuse\"");
    file.add("Texture", 5, "", "RelativeFilename: \"b.png\"\n", "3, \"3dsMax|maps|texmap_opacity\"");
    let model = load(&[("m.fbx", file.text().as_bytes()), ("a.png", &png(255)), ("b.png", &png(7))]).unwrap();
    assert_eq!(super::pixels(&model), [[255, 0, 0, 255], [0, 0, 255, 7]]);
}
