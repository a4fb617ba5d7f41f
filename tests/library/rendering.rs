//! Pictures. These need a graphics driver; without one they fail, and say what to install.

use xplay::{Camera, Image, InstanceId, Loader, Model, Picture, Pose, Renderer};

use crate::common::*;
use crate::support::document::Document;
use crate::support::rig::Rig;
use crate::textures::{tga, write};

fn renderer() -> Renderer {
    Renderer::new().unwrap_or_else(|error| panic!("{error}"))
}

fn differing(a: &Image, b: &Image) -> usize {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    a.pixels().iter().zip(b.pixels()).filter(differs).count()
}

/// A model without bones that has the vertices and normals of `pose`, as the CPU skins them.
fn frozen(pose: &Pose) -> Model {
    let (mut positions, mut normals, mut out) = (Vec::new(), Vec::new(), Document::default());
    pose.skin(InstanceId::new(0), &mut positions, &mut normals);
    let (triangles, material) = (pose.model().meshes()[0].triangles(), &pose.model().materials()[0]);
    let faces = || {
        [triangles.len()]
            .into_iter()
            .chain(triangles.iter().flat_map(|&[a, b, c]| [3, a, b, c].map(|value| value as usize)))
    };
    out.open("Mesh", "").ints([positions.len()]).floats(positions.concat()).ints(faces());
    out.open("MeshNormals", "").ints([normals.len()]).floats(normals.concat()).ints(faces()).close();
    let colors = [&material.diffuse()[..], &[material.power()], &material.specular(), &material.emissive()].concat();
    out.open("MeshMaterialList", "").ints([1, 1, 0]).open("Material", "").floats(colors).close().close().close();
    Model::from_bytes(&out.binary(false)).unwrap()
}

#[test]
fn the_gpu_skins_positions_and_normals_as_the_cpu_does() {
    let (mut renderer, camera) = (renderer(), Camera::look_at([1.0, 2.0, -9.0], [1.5, 2.0, 0.0], 1.0, 50.0));
    for (bones, weights) in [(2, 0), (3, 1), (3, 2), (6, 4), (20, 14), (1100, 3)] {
        let model =
            Model::from_bytes(&Rig { bones, weights, vertices: 40, ..Rig::SMALL }.document(11).binary(false)).unwrap();
        let mut draw =
            |pose: &Pose| renderer.snapshot(pose, &camera, Picture::new([200, 200]).antialias(false)).unwrap();
        let pose = pose_at(&model, 0, 13.0);
        let on_gpu = draw(&pose);
        let wrong = differing(&on_gpu, &draw(&Pose::rest(&frozen(&pose))));
        assert!(wrong <= 20, "{weights} weights: {wrong} pixels differ");
        assert!(differing(&on_gpu, &draw(&Pose::rest(&model))) > 500, "{weights} weights: the clip moves nothing");
    }
}

/// A square that fills the view at depth `z`. Its texture coordinates run from 0 to 2.
fn square(z: f32, parts: &str) -> String {
    format!(
        "Mesh {{ 4; -2;2;{z};, 2;2;{z};, 2;-2;{z};, -2;-2;{z};; 1; 4;0,1,2,3;; MeshTextureCoords {{ 4; 0;0;, 2;0;, 2;2;, 0;2;; }} {parts} }}"
    )
}

/// A material that light does not change.
fn glowing(color: &str, alpha: f32, more: &str) -> String {
    format!("MeshMaterialList {{ 1; 1; 0; Material {{ 0;0;0;{alpha};; 0; 0;0;0;; {color};; {more} }} }}")
}

/// The middle row of a picture in which x runs from -2 to 2 over 64 pixels, on a clear background.
pub fn middle_row(model: &Model) -> Vec<[u8; 4]> {
    let camera = Camera::look_at([0.0, 0.0, -4.828], [0.0; 3], 1.0, 50.0);
    let picture = Picture::new([64, 64]).background([0; 4]).antialias(false);
    renderer().snapshot(&Pose::rest(model), &camera, picture).unwrap().pixels()[32 * 64..][..64].to_vec()
}

#[track_caller]
pub fn assert_color(got: [u8; 4], want: [u8; 4]) {
    assert!(got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= 2), "got {got:?}, want {want:?}");
}

#[test]
fn translucent_surfaces_blend_from_back_to_front_in_any_file_order() {
    let layers = [
        square(0.0, &glowing("1;0;0", 0.5, "")),
        square(0.1, &glowing("0;1;0", 0.5, "")),
        square(0.2, &glowing("0;0;1", 1.0, "")),
    ];
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        assert_color(
            middle_row(&text(&order.map(|layer| layers[layer].as_str()).concat()).unwrap())[32],
            [128, 64, 64, 255],
        );
    }
    assert_color(middle_row(&text(&layers[0]).unwrap())[32], [255, 0, 0, 128]);
}

#[test]
fn textures_repeat_and_cut_out() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("t.tga"), &tga(&[[[200, 100, 0, 255]; 4], [[0, 0, 255, 0]; 4]].concat()));
    let body = format!("xof 0303txt 0032 {}", square(0.0, &glowing("1;1;1", 1.0, "TextureFilename { \"t.tga\"; }")));
    let row = middle_row(&Loader::new().texture_dir(folder.path()).load_bytes(body.as_bytes()).unwrap());
    assert_eq!([row[8], row[24], row[40], row[56]], [[200, 100, 0, 255], [0; 4], [200, 100, 0, 255], [0; 4]]);
    row.into_iter().filter(|pixel| pixel[3] > 0).for_each(|pixel| assert_color(pixel, [200, 100, 0, 255]));
}

#[test]
fn a_texture_wider_than_the_device_is_scaled_down() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_fn(32_768, 1, |x, _| [if x % 2 == 0 { 200 } else { 0 }, 50, 0].into())
        .save(folder.path().join("t.png"))
        .unwrap();
    let body = format!("xof 0303txt 0032 {}", square(0.0, &glowing("1;1;1", 1.0, "TextureFilename { \"t.png\"; }")));
    assert_color(
        middle_row(&Loader::new().texture_dir(folder.path()).load_bytes(body.as_bytes()).unwrap())[9],
        [100, 50, 0, 255],
    );
}

#[test]
fn vertex_colours_replace_the_diffuse_and_highlights_add_to_it() {
    let lit = |power: u32, more: &str| {
        let material =
            format!("MeshMaterialList {{ 1; 1; 0; Material {{ 1;0;0;1;; {power}; 0;0;1;; 0;0;0;; }} }} {more}");
        middle_row(&text(&square(0.0, &material)).unwrap())[32].map(|channel| channel > 30)
    };
    assert_eq!(lit(0, ""), [true, false, false, true]);
    assert_eq!(lit(2, ""), [true, false, true, true]);
    assert_eq!(
        lit(0, "MeshVertexColors { 4; 0;0;1;0;1;;, 1;0;1;0;1;;, 2;0;1;0;1;;, 3;0;1;0;1;;; }"),
        [false, true, false, true]
    );
}

#[test]
fn indices_have_32_bits() {
    let (far, mut out) = (66_000, Document::default());
    let corners = [-9.0, -9.0, 0.0, 0.0, 9.0, 0.0, 9.0, -9.0, 0.0];
    out.open("Mesh", "").ints([far + 3]).floats(vec![99.0; 3 * far]).floats(corners);
    out.ints([far / 3 + 1]).ints((0..far + 3).step_by(3).flat_map(|first| [3, first, first + 1, first + 2])).close();
    assert_eq!(middle_row(&Model::from_bytes(&out.binary(false)).unwrap())[32][3], 255);
}

/// Loads `body` beside a picture of one row.
fn with_image(loader: Loader, name: &str, row: &[[u8; 4]], body: &str) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let image = image::RgbaImage::from_raw(row.len() as u32, 1, row.concat()).unwrap();
    image.save_with_format(folder.path().join(name), image::ImageFormat::Png).unwrap();
    loader.texture_dir(folder.path()).load_bytes(format!("xof 0303txt 0032 {body}").as_bytes()).unwrap()
}

fn flight_simulator(source: &str, destination: &str, more: &str) -> String {
    format!(
        "FS10Material {{ 1;1;1;1;; 0;0;0;; 5; 1;1; 0; 0;1;0; 0;0;0; 0;0;0; 64; \"{source}\";\"{destination}\"; {more} }}"
    )
}

#[test]
fn a_two_sided_material_is_lit_and_picked_from_behind() {
    let sign = |more: &str| {
        let material = format!("Material {{ 1;0;0;1;; 0; 0;0;0;; 0;0;0;; {} }}", flight_simulator("One", "Zero", more));
        Pose::rest(&text(&square(0.0, &format!("MeshMaterialList {{ 1; 1; 0; {material} }}"))).unwrap())
    };
    let mut renderer = renderer();
    let mut seen = |pose: &Pose, z| {
        let camera = Camera::look_at([0.0, 0.0, z], [0.0; 3], 1.0, 50.0);
        let color = renderer.snapshot(pose, &camera, Picture::new([8, 8]).background([0; 4])).unwrap().pixels()[36];
        (color, pose.pick(camera.ray([4.0, 4.0], [8, 8])).is_some())
    };
    let front = seen(&sign(""), -4.0);
    assert!(front.0[0] > 200 && front.1);
    assert_eq!(seen(&sign(""), 4.0), ([0; 4], false));
    assert_eq!(seen(&sign("DoubleSidedMaterial { 1; }"), 4.0), front);
    assert_eq!(seen(&sign("DoubleSidedMaterial { 1; }"), -4.0), front);
}

#[test]
fn opaque_blending_shows_the_colour_of_clear_texels() {
    let texture = "TextureFilename { \"t.png\"; }";
    let opaque = square(0.1, &glowing("1;1;1", 0.5, &format!("{texture} {}", flight_simulator("One", "Zero", ""))));
    let row = [[200, 100, 0, 0], [200, 100, 0, 90]];
    assert_color(middle_row(&with_image(Loader::new(), "t.png", &row, &opaque))[8], [200, 100, 0, 255]);

    // The same image, blended in front of it.
    let both = square(0.0, &glowing("0;0;0", 1.0, texture)) + &opaque;
    let darkened = middle_row(&with_image(Loader::new(), "t.png", &[[200, 100, 0, 128]; 2], &both))[8];
    assert!(darkened[0] >= 98 && darkened[0] < 190 && darkened[3] == 255, "{darkened:?}");
}

#[test]
fn additive_surfaces_brighten_what_is_behind_them_and_hide_nothing() {
    let glow = |z| square(z, &glowing("0.25;0.5;0", 1.0, &flight_simulator("One", "One", "")));
    let wall = square(0.2, &glowing("0.25;0;1", 1.0, ""));
    assert_color(middle_row(&text(&(glow(0.0) + &wall)).unwrap())[32], [128, 128, 255, 255]);
    assert_color(middle_row(&text(&(glow(0.0) + &glow(0.1) + &wall)).unwrap())[32], [191, 255, 255, 255]);
    assert_color(middle_row(&text(&(glow(0.3) + &wall)).unwrap())[32], [64, 0, 255, 255]);
    assert_color(middle_row(&text(&glow(0.0)).unwrap())[32], [128, 255, 0, 128]);
}

#[test]
fn a_sphere_map_goes_by_the_normal_and_multiplies_or_adds() {
    let row = [[[0, 128, 0, 255]; 8], [[255, 0, 100, 255]; 8]].concat();
    let turned_outwards = "MeshNormals { 2; -0.7;0;-0.7;, 0.7;0;-0.7;; 1; 4;0,1,1,0;; }";
    for (name, left, right) in
        [("s.sph", [0, 64, 0, 255], [128, 0, 50, 255]), ("s.spa", [128, 255, 128, 255], [255, 128, 228, 255])]
    {
        let material = glowing("0.5;0.5;0.5", 1.0, &format!("TextureFilename {{ \"{name}\"; }}"));
        let body = square(0.0, &format!("{turned_outwards} {material}"));
        let drawn = middle_row(&with_image(Loader::new(), name, &row, &body));
        for x in [8, 24] {
            assert_color(drawn[x], left);
            assert_color(drawn[63 - x], right);
        }
    }
}

#[test]
fn a_nearest_texture_has_square_texels_and_still_repeats() {
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let body = square(0.0, &glowing("1;1;1", 1.0, "TextureFilename { \"t.png\"; }"));
    let row = middle_row(&with_image(Loader::new().nearest(true), "t.png", &[red, blue], &body));
    assert_eq!([row[2], row[14], row[18], row[30], row[34], row[62]], [red, red, blue, blue, red, blue]);
    assert_ne!(middle_row(&with_image(Loader::new(), "t.png", &[red, blue], &body))[14], red);
}
