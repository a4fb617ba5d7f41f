//! glTF exports, read back with the `gltf` crate and posed by the rules of the glTF specification.

use std::path::Path;

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::{Gltf, Node};
use xplay::export::{Format, convert};
use xplay::{Loader, Model, Pose};

use crate::common::*;
use crate::support::rig::Rig;
use crate::textures::{tga, write};

fn exported(loader: &Loader, input: &Path) -> Gltf {
    let folder = tempfile::tempdir().unwrap();
    convert(loader, input, folder.path().join("out.glb"), Format::Glb).unwrap();
    let bytes = std::fs::read(folder.path().join("out.glb")).unwrap();
    Gltf::from_slice(&bytes).unwrap_or_else(|error| panic!("{input:?}: {error}"))
}

/// The local matrix of each node, `seconds` into the animation called `clip`.
fn locals(file: &Gltf, clip: Option<&str>, seconds: f32) -> Vec<Mat4> {
    let mut parts: Vec<_> = file.nodes().map(|node| node.transform().decomposed()).collect();
    for animation in file.animations().filter(|animation| animation.name() == clip) {
        for channel in animation.channels() {
            let reader = channel.reader(|_| file.blob.as_deref());
            let times: Vec<f32> = reader.read_inputs().unwrap().collect();
            let next = times.partition_point(|&time| time <= seconds);
            let (a, b) = (next.saturating_sub(1), next.min(times.len() - 1));
            let share = if a == b { 0.0 } else { (seconds - times[a]) / (times[b] - times[a]) };
            let lerp = |values: Vec<[f32; 3]>| Vec3::from(values[a]).lerp(values[b].into(), share).into();
            let (position, rotation, scale) = &mut parts[channel.target().node().index()];
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(values) => *position = lerp(values.collect()),
                ReadOutputs::Scales(values) => *scale = lerp(values.collect()),
                ReadOutputs::Rotations(values) => {
                    let values: Vec<Quat> = values.into_f32().map(Quat::from_array).collect();
                    *rotation = values[a].slerp(values[b], share).into();
                }
                ReadOutputs::MorphTargetWeights(_) => panic!("there are no morph targets"),
            }
        }
    }
    let matrix = |(position, rotation, scale): ([f32; 3], _, [f32; 3])| {
        Mat4::from_scale_rotation_translation(scale.into(), Quat::from_array(rotation), position.into())
    };
    parts.into_iter().map(matrix).collect()
}

fn walk<'a>(node: Node<'a>, above: Mat4, worlds: &mut [Mat4], holders: &mut Vec<Node<'a>>) {
    let world = above * worlds[node.index()];
    worlds[node.index()] = world;
    node.children().for_each(|child| walk(child, world, worlds, holders));
    holders.extend(node.mesh().map(|_| node));
}

/// Every triangle as a viewer would show it, counter-clockwise from its front.
fn shown(file: &Gltf, clip: Option<&str>, seconds: f32) -> Vec<[Vec3; 3]> {
    let (mut worlds, mut holders, mut all) = (locals(file, clip, seconds), Vec::new(), Vec::new());
    file.default_scene().unwrap().nodes().for_each(|root| walk(root, Mat4::IDENTITY, &mut worlds, &mut holders));
    for node in holders {
        for primitive in node.mesh().unwrap().primitives() {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let rest: Vec<Vec4> = reader.read_positions().unwrap().map(|point| Vec3::from(point).extend(1.0)).collect();
            let mut posed: Vec<Vec4> = rest.iter().map(|&point| worlds[node.index()] * point).collect();
            if let Some(skin) = node.skin() {
                let binds = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().unwrap();
                let palette: Vec<Mat4> = skin
                    .joints()
                    .zip(binds)
                    .map(|(joint, bind)| worlds[joint.index()] * Mat4::from_cols_array_2d(&bind))
                    .collect();
                posed.fill(Vec4::ZERO);
                for (joints, weights) in (0..).map_while(|set| reader.read_joints(set).zip(reader.read_weights(set))) {
                    for (vertex, (joints, weights)) in joints.into_u16().zip(weights.into_f32()).enumerate() {
                        let terms = joints.into_iter().zip(weights);
                        posed[vertex] += terms
                            .map(|(joint, weight)| palette[usize::from(joint)] * rest[vertex] * weight)
                            .sum::<Vec4>();
                    }
                }
            }
            let flips = worlds[node.index()].determinant() < 0.0;
            let corners: Vec<Vec3> =
                reader.read_indices().unwrap().into_u32().map(|vertex| posed[vertex as usize].truncate()).collect();
            all.extend(corners.as_chunks().0.iter().map(|&[a, b, c]| if flips { [a, c, b] } else { [a, b, c] }));
        }
    }
    all
}

/// The same triangles with z negated, each with the same side to the front.
fn assert_alike(got: &[[Vec3; 3]], pose: &Pose, what: &str) {
    let want = triangles(pose);
    assert_eq!(got.len(), want.len(), "{what}");
    for triangle in want.iter().step_by(want.len().div_ceil(200).max(1)) {
        let [a, b, c] = triangle.map(|[x, y, z]| Vec3::new(x, y, -z));
        let same =
            |got: &[Vec3; 3], want: [Vec3; 3]| got.iter().zip(want).all(|(got, want)| got.abs_diff_eq(want, 2e-3));
        let found = got.iter().any(|got| [[a, c, b], [c, b, a], [b, a, c]].into_iter().any(|want| same(got, want)));
        assert!(found, "{what}: {triangle:?} is missing or inside-out");
    }
}

fn assert_exports_rightly(loader: &Loader, path: &Path) {
    let (model, file): (Model, _) = (loader.load(path).unwrap(), exported(loader, path));
    assert_alike(&shown(&file, None, 0.0), &Pose::rest(&model), &format!("{path:?} at rest"));
    for (index, clip) in model.clips().iter().enumerate() {
        for tick in [0.0, 0.37, 0.9].map(|share| share * clip.ticks()) {
            let got = shown(&file, Some(clip.name()), (tick / clip.ticks_per_second()) as f32);
            assert_alike(&got, &pose_at(&model, index, tick), &format!("{path:?}, {} at {tick}", clip.name()));
        }
    }
}

#[test]
fn every_small_file_is_posed_as_xplay_poses_it() {
    all_files().iter().for_each(|path| assert_exports_rightly(&Loader::new(), path));
}

#[test]
fn lopsided_rigs_with_many_weights_are_posed_as_xplay_poses_them() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..16 {
        let path = folder.path().join(format!("seed{seed}.x"));
        write(&path, &Rig::random(&mut fastrand::Rng::with_seed(seed)).document(seed).binary(false));
        assert_exports_rightly(&Loader::new(), &path);
    }
}

#[test]
fn added_clips_and_a_scale_are_carried_over() {
    let (loader, path) = (Loader::new().animation(data("format/only_clips.x")).scale(0.5), data("format/key_types.x"));
    let file = exported(&loader, &path);
    assert_eq!(file.animations().map(|animation| animation.name().unwrap()).collect::<Vec<_>>(), ["Clip0", "Slide"]);
    assert!(file.nodes().any(|node| node.name() == Some("A")));
    let highest = shown(&file, Some("Slide"), 0.5).concat().into_iter().reduce(Vec3::max).unwrap();
    assert_near(&highest.to_array(), &[1.5, 1.0, 0.0]);
}

#[test]
fn materials_are_linear_not_metallic_and_have_their_alpha_mode() {
    use gltf::material::AlphaMode::*;
    let folder = tempfile::tempdir().unwrap();
    let body = "xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;0;, 0;1;, 1;0;; } \
                MeshMaterialList { 1; 1; 0; Material { 0.5;1;0;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"t.tga\"; } } } }";
    write(&folder.path().join("m.x"), body.as_bytes());
    for (alpha, mode) in [(255, Opaque), (0, Mask), (99, Blend)] {
        let pixels = [[1, 2, 3, 255], [4, 5, 6, alpha]];
        write(&folder.path().join("t.tga"), &tga(&pixels));
        let file = exported(&Loader::new(), &folder.path().join("m.x"));
        let material = file.materials().next().unwrap();
        let surface = material.pbr_metallic_roughness();
        assert_eq!((material.alpha_mode(), surface.metallic_factor()), (mode, 0.0));
        assert_near(&surface.base_color_factor(), &[0.214, 1.0, 0.0, 1.0]);
        let gltf::image::Source::View { view, mime_type: "image/png" } =
            surface.base_color_texture().unwrap().texture().source().unwrap().source()
        else {
            panic!("the texture is not an embedded PNG");
        };
        let png = &file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        assert_eq!(image::load_from_memory(png).unwrap().into_rgba8().into_raw(), pixels.as_flattened());
    }
}

#[test]
fn a_gltf_file_finds_its_data_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    convert(&Loader::new(), data("cases/shift_jis_texture_name.x"), folder.path().join("a #表.gltf"), Format::Gltf)
        .unwrap();
    let file = Gltf::from_slice(&std::fs::read(folder.path().join("a #表.gltf")).unwrap()).unwrap();
    let buffer = file.buffers().next().unwrap();
    assert!(matches!(buffer.source(), gltf::buffer::Source::Uri("a%20%23%E8%A1%A8.gltf.bin")));
    assert_eq!(folder.path().join("a #表.gltf.bin").metadata().unwrap().len(), buffer.length() as u64);
    assert!(folder.path().join("a #表.gltf.0.png").is_file());
}
