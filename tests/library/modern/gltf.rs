//! glTF, read back with the `gltf` crate.

use std::collections::BTreeSet;
use std::path::Path;

use glam::{Mat4, Vec3};
use gltf::Gltf;
use xplay::export::{Exporter, Format, convert};
use xplay::{ErrorKind, Loader};

use super::viewer::shown;
use super::{FLIGHT_SIMULATOR, IDENTITY, MESH, assert_plays_alike, fixture, for_each_model, rigged, written};
use crate::common::*;
use crate::textures::{tga, write};

fn exported(loader: &Loader, input: &Path) -> Gltf {
    Gltf::from_slice(&written(loader, input, Format::Glb)).unwrap_or_else(|error| panic!("{input:?}: {error}"))
}

fn image_of<'a>(file: &'a Gltf, texture: &gltf::Texture<'_>) -> gltf::Image<'a> {
    file.images().nth(file.as_json().textures[texture.index()].source.value()).unwrap()
}

fn names(file: &Gltf) -> Vec<&str> {
    file.nodes().map(|node| node.name().unwrap()).collect()
}

#[test]
fn every_model_is_posed_as_xplay_poses_it() {
    for_each_model(|path| {
        let file = exported(&Loader::new(), path);
        assert_plays_alike(path, 1e-3, |clip, seconds| shown(&file, clip, seconds as f32));
    });
}

#[test]
fn a_mirror_above_a_skin_is_baked_away() {
    let file = exported(&Loader::new(), &rigged("mirrored"));
    assert_eq!(names(&file), ["Root", "Armature", "Hip", "Knee", "Toe", "Body"]);
    assert!(file.nodes().all(|node| node.transform().decomposed().2.iter().all(|&scale| scale > 0.0)));
    assert_eq!(file.skins().next().unwrap().joints().count(), 4, "every frame under the armature is a bone");
    let reader = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = reader.reader(|_| file.blob.as_deref());
    let points: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
    let corners: Vec<u32> = reader.read_indices().unwrap().into_u32().collect();
    let [a, b, c] = [0, 1, 2].map(|corner| points[corners[corner] as usize]);
    assert!(reader.read_normals().unwrap().all(|normal| (b - a).cross(c - a).dot(normal.into()) > 0.0));
}

#[test]
fn a_bone_has_one_bind_matrix_that_only_turns_and_moves() {
    for name in ["mirrored", "two_bind_poses", "scaled_bones"] {
        let file = exported(&Loader::new(), &rigged(name));
        let mut binds = vec![None; file.nodes().len()];
        for skin in file.skins() {
            let matrices = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().unwrap();
            for (joint, matrix) in skin.joints().zip(matrices.map(|matrix| Mat4::from_cols_array_2d(&matrix))) {
                assert_near(&matrix.to_scale_rotation_translation().0.to_array(), &[1.0; 3]);
                assert!(binds[joint.index()].get_or_insert(matrix).abs_diff_eq(matrix, 1e-4), "{name}");
            }
        }
    }
}

#[test]
fn every_clip_keys_what_any_clip_keys_and_keeps_its_length() {
    let file = exported(&Loader::new(), &rigged("mirrored"));
    let mut keyed = Vec::new();
    for animation in file.animations() {
        let target = |channel: gltf::animation::Channel<'_>| {
            format!("{} {:?}", channel.target().node().name().unwrap(), channel.target().property())
        };
        keyed.push(animation.channels().map(target).collect::<BTreeSet<_>>());
        let times =
            animation.channels().flat_map(|channel| channel.reader(|_| file.blob.as_deref()).read_inputs().unwrap());
        let times: Vec<f32> = times.collect();
        assert!(times.contains(&0.0) && times.iter().copied().reduce(f32::max) == Some(1.0), "{times:?}");
    }
    let want = BTreeSet::from(["Hip Translation", "Knee Rotation", "Knee Scale"].map(String::from));
    assert_eq!(keyed, [want.clone(), want.clone(), want]);
}

#[test]
fn a_file_of_clips_alone_keeps_its_tracks_as_bones() {
    let file = exported(&Loader::new(), &data("format/only_clips.x"));
    let joints: Vec<_> = file.skins().flat_map(|skin| skin.joints()).map(|joint| joint.name()).collect();
    let moved = file.animations().next().unwrap().channels().next().unwrap().target().node();
    assert_eq!(moved.name(), Some("A"));
    assert!(joints.contains(&Some("A")));
}

#[test]
fn instances_share_their_mesh_and_their_keys() {
    let keys: String = (0..500).map(|key| format!("{};3;{},0,0;;", key * 100, key % 7)).collect();
    let body = format!(
        "Frame A {{ Mesh {{ {MESH} }} }} Frame {{ {} }} AnimationSet C {{ Animation {{ {{A}} AnimationKey {{ 2; 500; {keys} }} }} }}",
        "{A}".repeat(100)
    );
    let (_folder, path) = fixture(&body);
    let file = exported(&Loader::new(), &path);
    let animation = file.animations().next().unwrap();
    assert_eq!([file.meshes().len(), animation.samplers().count(), animation.channels().count()], [1, 1, 101]);
    assert_eq!(names(&file).iter().collect::<BTreeSet<_>>().len(), 102);
}

#[test]
fn what_would_grow_with_the_square_of_the_file_is_refused() {
    let frames: String = (0..1100).map(|number| format!("Frame F{number} {{}}")).collect();
    let clips = (0..1100)
        .map(|number| format!("AnimationSet {{ Animation {{ {{F{number}}} AnimationKey {{ 2; 1; 0;3;1,0,0;; }} }} }}"));
    let points = "0;0;0;0;1;0;1;0;0;".repeat(6000);
    let faces: String = (0..18_000).step_by(3).map(|first| format!("3;{first},{},{};", first + 1, first + 2)).collect();
    let weights: String =
        (0..1100).map(|number| format!("SkinWeights {{ \"F{number}\"; 1; 0; 0.001; {IDENTITY} }}")).collect();
    let heavy = format!("Mesh {{ 18000; {points} 6000; {faces} {weights} }}");
    for (body, advice) in [(clips.collect(), "--clip"), (heavy, "--max-weights")] {
        let (_folder, path) = fixture(&(frames.clone() + &body));
        let error = Exporter::new(Format::Glb).write(&Loader::new().load_asset(&path).unwrap(), "a.glb").unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.path() == Some(&path), "{error}");
        assert!(error.message().contains(advice), "{error}");
    }
}

#[test]
fn a_material_keeps_its_sides_normal_map_and_sampler_and_the_rest_is_named() {
    let (folder, path) = fixture(&format!(
        "Score {{ 7; }} Mesh {{ {MESH} \
         MeshMaterialList {{ 1; 1; 0; Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"a.tga*b.spa\"; }} \
         {FLIGHT_SIMULATOR} EffectInstance {{ \"e.fx\"; EffectParamString {{ \"NormalMap\"; \"n.tga\"; }} }} }} }} }}"
    ));
    for (name, red) in [("a.tga", 1), ("b.spa", 2), ("n.tga", 3)] {
        write(&folder.path().join(name), &tga(&[[red, 0, 0, 99]]));
    }
    let asset = Loader::new().nearest(true).load_asset(&path).unwrap();
    let written = Exporter::new(Format::Glb).write(&asset, "a.glb").unwrap();
    let file = Gltf::from_slice(&written.files[0].1).unwrap();
    let material = file.materials().next().unwrap();
    let color = material.pbr_metallic_roughness().base_color_texture().unwrap().texture();
    assert!(material.double_sided());
    assert_eq!(material.alpha_mode(), gltf::material::AlphaMode::Opaque);
    assert_eq!(color.sampler().mag_filter(), Some(gltf::texture::MagFilter::Nearest));
    assert_eq!(
        [color, material.normal_texture().unwrap().texture()].map(|texture| image_of(&file, &texture).name()),
        [Some("a"), Some("n")]
    );
    let said: String = written.warnings.iter().map(ToString::to_string).collect();
    assert!(["Score", "EffectInstance", "b.spa"].iter().all(|lost| said.contains(lost)), "{said}");
}

#[cfg(unix)]
#[test]
fn names_that_are_not_utf_8_get_different_buffers() {
    use std::os::unix::ffi::OsStrExt;

    let asset = Loader::new().load_asset(data("format/space.x")).unwrap();
    for (name, buffer) in [(b"\x83e.gltf", "%83e.gltf.bin"), (b"\x84e.gltf", "%84e.gltf.bin")] {
        let files = Exporter::new(Format::Gltf).write(&asset, std::ffi::OsStr::from_bytes(name)).unwrap().files;
        let file = Gltf::from_slice(&files[1].1).unwrap();
        assert_eq!(files[0].0, Path::new(buffer));
        assert!(
            matches!(file.buffers().next().unwrap().source(), gltf::buffer::Source::Uri(uri) if uri == buffer.replace('%', "%25"))
        );
    }
}

#[test]
fn added_clips_and_a_scale_are_carried_over() {
    let (loader, path) = (
        Loader::new().animation(data("format/only_clips.x")).edit(xplay::Edit::Scale(0.5)),
        data("format/key_types.x"),
    );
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
            image_of(&file, &surface.base_color_texture().unwrap().texture()).source()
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
