//! Poses glTF by the rules of its specification.

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::{Gltf, Node};

/// The local matrix of each node, `seconds` into the animation called `clip`. Rotations are blended as in Blender.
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
                    *rotation = values[a].lerp(values[b], share).into();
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
    for child in node.children() {
        walk(child, world, worlds, holders);
    }
    holders.extend(node.mesh().map(|_| node));
}

/// Every triangle as a viewer would show it, counter-clockwise from its front.
pub fn shown(file: &Gltf, clip: Option<&str>, seconds: f32) -> Vec<[Vec3; 3]> {
    let mut worlds = locals(file, clip, seconds);
    let mut holders = Vec::new();
    for root in file.default_scene().unwrap().nodes() {
        walk(root, Mat4::IDENTITY, &mut worlds, &mut holders);
    }
    let mut all = Vec::new();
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
