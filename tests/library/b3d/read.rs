//! What a file means.

use std::f32::consts::FRAC_1_SQRT_2;

use xplay::{Blend, SourceFormat};

use super::*;
use crate::common::{TRIANGLE, assert_drawn, assert_near, moved, pose_at, triangles};

fn corners_at(model: &Model, tick: f64) -> Vec<f32> {
    triangles(&pose_at(model, 0, tick))[0].as_flattened().to_vec()
}

#[test]
fn a_bone_moves_the_mesh_above_it_from_its_rest_pose() {
    let keys = chunk("KEYS", &[ints(&[1]), position_key(1, [0.0, 1.0, 0.0]), position_key(11, [0.0, 1.0, 4.0])]);
    let model = load(rigged(&[keys])).unwrap();
    assert!(model.warnings().is_empty() && model.format() == SourceFormat::B3d, "{:?}", model.warnings());
    assert_drawn(&model, &[moved([5.0, 0.0, 0.0])]);
    assert_near(&corners_at(&model, 5.0), moved([5.0, 0.0, 2.0]).as_flattened());
    assert_eq!((model.clips()[0].ticks(), model.clips()[0].ticks_per_second()), (20.0, 15.0));
}

#[test]
fn several_chunks_of_keys_are_merged_and_a_rotation_is_as_in_a_x_file() {
    let quarter_turn = chunk("KEYS", &[ints(&[4, 1]), floats(&[FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2])]);
    let late = chunk("KEYS", &[ints(&[1]), position_key(11, [9.0, 9.0, 9.0])]);
    let early = chunk("KEYS", &[ints(&[1]), position_key(1, [0.0, 0.0, 0.0]), position_key(11, [0.0, 0.0, 4.0])]);
    let model = load(rigged(&[late, quarter_turn, early])).unwrap();
    assert!(model.warnings().is_empty(), "{:?}", model.warnings());
    assert_near(&corners_at(&model, 5.0), &[4.0, 0.0, 2.0, 6.0, 0.0, 2.0, 4.0, -1.0, 2.0]);
}

#[test]
fn a_key_before_frame_1_counts_for_the_first_tick() {
    let keys = chunk("KEYS", &[ints(&[1]), position_key(0, [0.0, 1.0, 0.0]), position_key(4, [0.0, 1.0, 8.0])]);
    let model = load(rigged(&[keys])).unwrap();
    for (tick, z) in [(0.0, 2.0), (2.0, 6.0)] {
        assert_near(&corners_at(&model, tick), moved([5.0, 0.0, z]).as_flattened());
    }
}

fn painted(layers: &[Vec<u8>], brushes: &[Vec<u8>]) -> Vec<u8> {
    let numbers: Vec<i32> = (0..brushes.len() as i32).collect();
    file(&[
        chunk("TEXS", layers),
        chunk("BRUS", &[ints(&[2]), brushes.concat()]),
        node("A", [0.0; 3], &[mesh(&numbers)]),
    ])
}

#[test]
fn a_brush_s_flags_say_how_it_is_drawn() {
    let layers = [layer("tex\\WALL.tga", 1 | 4, 2), layer("tex/light.tga", 1 | 65536, 2)];
    let model = load(painted(&layers, &[brush(1, 16, [0, -1]), brush(3, 1, [-1, -1]), brush(1, 0, [1, 0])])).unwrap();
    assert!(model.warnings().is_empty(), "{:?}", model.warnings());
    let [masked, added, lit] = model.materials() else { panic!("{:?}", model.materials()) };
    assert!(masked.is_two_sided() && !masked.is_unlit() && masked.blend() == Blend::HALF_MASKED);
    assert!(!added.is_two_sided() && added.is_unlit() && added.blend() == Blend::Additive);
    let wall = &model.textures()[lit.texture().unwrap().index()];
    assert_eq!((wall.name(), wall.image().unwrap().pixels()), ("tex\\WALL.tga", &[[0; 4], [9, 9, 9, 255]][..]));
    assert_eq!(model.textures()[lit.light_map().unwrap().index()].name(), "tex/light.tga");
    assert_eq!((lit.diffuse(), lit.power()), ([1.0, 0.0, 0.0, 1.0], 32.0));
}

#[test]
fn vertex_colours_show_only_where_a_brush_asks_for_them() {
    let colors = |effects: &[i32]| {
        let brushes: Vec<_> = effects.iter().map(|&effects| brush(1, effects, [-1, -1])).collect();
        let model = load(painted(&[], &brushes)).unwrap();
        let mesh = &model.meshes()[0];
        mesh.triangles()
            .iter()
            .filter_map(|triangle| mesh.colors().get(triangle[0] as usize).copied())
            .collect::<Vec<_>>()
    };
    assert!(colors(&[0]).is_empty());
    assert_eq!(colors(&[0, 2, 2 | 32]), [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.5]]);
}

#[test]
fn a_texture_s_transform_goes_into_the_coordinates_of_its_triangles() {
    let placed =
        [text("tex/wall.tga"), ints(&[1, 2]), floats(&[0.5, 0.25, 2.0, 3.0, std::f32::consts::FRAC_PI_2])].concat();
    let model = load(painted(&[placed], &[brush(1, 0, [0, -1]), brush(1, 0, [-1, -1])])).unwrap();
    let mesh = &model.meshes()[0];
    let uvs = |triangle: usize| mesh.triangles()[triangle].map(|vertex| mesh.uvs()[vertex as usize]);
    assert_near(uvs(0).as_flattened(), &[0.5, 0.25, 4.5, 0.25, 0.5, -2.75]);
    assert_near(uvs(1).as_flattened(), TRIANGLE.map(|[x, y, _]| [x, y]).as_flattened());
}

#[test]
fn each_run_of_triangles_is_a_subset_even_with_the_same_brush() {
    let model = load(file(&[node("A", [0.0; 3], &[mesh(&[-1, -1, -1])])])).unwrap();
    assert_eq!(model.meshes()[0].subsets().len(), 3);
}

#[test]
fn names_are_in_a_code_page() {
    let name = encoding_rs::SHIFT_JIS.encode("右腕のボーン").0;
    let model = load(file(&[node(name, [0.0; 3], &[mesh(&[-1])])])).unwrap();
    assert_eq!((model.frames()[0].name(), model.code_page()), ("右腕のボーン", "Shift_JIS"));
}

#[cfg(feature = "render")]
#[test]
fn a_light_map_is_drawn_by_its_blend_mode() {
    for (blend, want) in [(2, [38, 0, 0, 255]), (5, [77, 0, 0, 255]), (3, [198, 99, 99, 255])] {
        let layers = chunk("TEXS", &[layer("tex/light.tga", 1, 2), layer("tex/light.tga", 1 | 65536, blend)]);
        let brushes = chunk("BRUS", &[ints(&[2]), brush(1, 1, [0, 1])]);
        let model = load(file(&[layers, brushes, node("A", [0.0, -0.25, 0.0], &[mesh(&[0])])])).unwrap();
        // Both layers are 99 bright there.
        crate::rendering::assert_color(crate::rendering::middle_row(&model)[44], want);
    }
}
