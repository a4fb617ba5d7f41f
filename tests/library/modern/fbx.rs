//! FBX, read back with ufbx and with assimp.

use std::path::Path;

use glam::{DVec3, Vec3};
use xplay::export::{Format, convert};
use xplay::{Loader, Model};

use super::{
    FLIGHT_SIMULATOR, MESH, assert_plays_alike, fixture, for_each_model, rigged, through_assimp, viewer, written,
};
use crate::common::{assert_near, data};
use crate::textures::tga;

fn exported(input: &Path) -> ufbx::SceneRoot {
    let options = ufbx::LoadOpts { strict: true, ..Default::default() };
    let scene = ufbx::load_memory(&written(&Loader::new(), input, Format::Fbx), options).unwrap();
    assert_eq!(scene.metadata.warnings.count, 0, "{input:?}");
    scene
}

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> Vec3 {
    DVec3::new(x, y, z).as_vec3()
}

/// Every face, counter-clockwise from its front. Polygons are fanned, unless a fan would fold over.
pub fn shown(scene: &ufbx::Scene) -> Vec<Vec<Vec3>> {
    let mut all = Vec::new();
    for node in &scene.nodes {
        let Some(mesh) = &node.mesh else { continue };
        let point = |corner: u32| {
            let vertex = mesh.vertex_indices[corner as usize] as usize;
            let skin = mesh.skin_deformers.iter().next();
            let matrix = skin.map_or(node.geometry_to_world, |skin| {
                ufbx::get_skin_vertex_matrix(skin, vertex, &node.geometry_to_world)
            });
            vector(ufbx::transform_position(&matrix, mesh.vertices[vertex]))
        };
        assert!(ufbx::matrix_determinant(&node.geometry_to_world) >= 0.0, "a mirrored node shows the other side");
        for face in &mesh.faces {
            let corners: Vec<Vec3> = (face.index_begin..face.index_begin + face.num_indices).map(point).collect();
            let fan: Vec<Vec<Vec3>> = corners[1..].windows(2).map(|edge| vec![corners[0], edge[0], edge[1]]).collect();
            let normals: Vec<Vec3> = fan.iter().map(|own| (own[1] - own[0]).cross(own[2] - own[0])).collect();
            let folds = normals.iter().any(|normal| normal.dot(normals[0]) < 0.0);
            all.extend(if folds { vec![corners] } else { fan });
        }
    }
    all
}

#[test]
fn ufbx_poses_every_model_as_xplay_poses_it() {
    for_each_model(|path| {
        let scene = exported(path);
        assert_plays_alike(path, 2e-3, |clip, seconds| {
            let Some(clip) = clip else { return shown(&scene) };
            let take = scene.anim_stacks.iter().find(|take| take.element.name == clip).unwrap();
            shown(&ufbx::evaluate_scene(&scene, &take.anim, seconds, Default::default()).unwrap())
        });
    });
}

#[test]
fn assimp_finds_the_skin_the_clips_and_the_texture() {
    let folder = tempfile::tempdir().unwrap();
    let knight = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/knight.x");
    convert(&Loader::new(), &knight, folder.path().join("knight.fbx"), Format::Fbx).unwrap();
    let file = through_assimp(&folder.path().join("knight.fbx"));
    let model = Model::load(&knight).unwrap();
    let clips: Vec<_> = file.animations().map(|animation| animation.name().unwrap()).collect();
    assert_eq!(clips, model.clips().iter().map(|clip| clip.name()).collect::<Vec<_>>());
    assert!(matches!(file.images().next().unwrap().source(), gltf::image::Source::View { .. }));
    assert_plays_alike(&knight, 5e-3, |clip, seconds| viewer::shown(&file, clip, seconds as f32));
}

#[test]
fn a_skeleton_is_bones_with_a_bind_pose_and_a_take_for_each_clip() {
    let scene = exported(&rigged("mirrored"));
    let bones: Vec<&str> =
        scene.nodes.iter().filter(|node| node.bone.is_some()).map(|node| &*node.element.name).collect();
    assert_eq!(bones, ["Armature", "Hip", "Knee", "Toe"]);
    assert!(scene.poses[0].is_bind_pose && scene.poses[0].bone_poses.count == 6);
    let takes: Vec<_> = scene.anim_stacks.iter().map(|take| (&*take.element.name, take.time_end)).collect();
    assert_eq!(takes, [("Kick", 1.0), ("Hop", 1.0), ("Swell", 1.0)]);
    assert_eq!([scene.settings.unit_meters, scene.settings.frames_per_second], [1.0, 25.0]);
}

#[test]
fn polygons_keep_their_corners_and_share_their_vertices() {
    let (_folder, path) = fixture(
        "Mesh { 6; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;, 1;0;1;, 9;9;9;; 2; 4;0,1,2,3;, 4;3,2,4,4;; \
         MeshNormals { 2; 0;0;-1;, 1;0;0;; 2; 4;0,0,0,0;, 4;1,1,1,1;; } \
         MeshTextureCoords { 6; 0;0.25;, 0;0;, 1;0;, 1;1;, 0;1;, 0;0;; } }",
    );
    let scene = exported(&path);
    let mesh = &scene.meshes[0];
    assert_eq!(mesh.faces.iter().map(|face| face.num_indices).collect::<Vec<_>>(), [4, 3]);
    assert_eq!(mesh.num_vertices, 5);
    assert_eq!([0, 4].map(|corner| vector(mesh.vertex_normal[corner])), [Vec3::Z, Vec3::X]);
    assert_eq!(mesh.vertex_uv[0].y, 0.75);
}

#[test]
fn the_back_of_a_doubled_face_has_its_own_vertices() {
    let (_folder, path) = fixture("Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,1;; }");
    assert_eq!(exported(&path).meshes[0].num_vertices, 6);
}

#[test]
fn a_material_has_its_colours_and_its_image_inside() {
    let (folder, path) = fixture(&format!(
        "Mesh {{ {MESH} MeshMaterialList {{ 1; 1; 0; \
         Material Glass {{ 0.5;0.5;0.5;0.25;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"my wall.png\"; }} }} }} }}"
    ));
    let png = std::fs::read(data("cases/wall.png")).unwrap();
    std::fs::write(folder.path().join("my wall.png"), &png).unwrap();
    let scene = exported(&path);
    let maps = &scene.materials[0].fbx;
    let ufbx::Vec4 { x, y, z, .. } = maps.diffuse_color.value_vec4;
    assert_near(
        &[x, y, z, maps.diffuse_factor.value_vec4.x, maps.transparency_factor.value_vec4.x].map(|value| value as f32),
        &[1.0, 1.0, 1.0, 0.214, 0.75],
    );
    let texture = maps.diffuse_color.texture.as_ref().unwrap();
    assert_eq!((&*texture.relative_filename, &*texture.content), ("my_wall.png", &png[..]));
}

#[test]
fn tint_and_opacity_go_into_the_image_and_two_sides_are_named() {
    let (folder, path) = fixture(&format!(
        "Mesh {{ {MESH} MeshMaterialList {{ 1; 1; 0; \
         Material Hull {{ 1;0.5;0;0.5;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"a.tga\"; }} {FLIGHT_SIMULATOR} }} }} }}"
    ));
    std::fs::write(folder.path().join("a.tga"), tga(&[[10, 20, 30, 99]])).unwrap();
    let scene = exported(&path);
    assert_eq!(scene.materials[0].fbx.transparency_factor.value_vec4.x, 0.0);
    assert_eq!(image::load_from_memory(&scene.textures[0].content).unwrap().into_rgba8().into_raw(), [10, 10, 0, 255]);
    assert_eq!(scene.materials[0].fbx.diffuse_color.value_vec4.z, 1.0);
    let warnings = convert(&Loader::new(), &path, folder.path().join("a.fbx"), Format::Fbx).unwrap();
    assert!(warnings.iter().any(|warning| warning.message().contains("\"Hull\" are two-sided")), "{warnings:?}");
}

#[test]
fn only_a_bone_that_slides_rests_off_the_tip_of_its_parent() {
    let scene = exported(&data("cases/skinned_multi_material.x"));
    let lowest = scene.nodes.iter().rfind(|node| node.bone.is_some()).unwrap();
    assert!((1.5e-4..2.5e-4).contains(&lowest.local_transform.translation.x));
    let scene = exported(&rigged("mirrored"));
    assert_eq!(scene.nodes.iter().find(|node| node.element.name == "Knee").unwrap().local_transform.translation.x, 0.0);
}
