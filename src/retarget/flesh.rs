//! The shape of the vertices that each frame moves.

use glam::Vec3;

use crate::asset::{Asset, affine};

/// In the frame's own space.
#[derive(Clone, Default)]
pub(super) struct Flesh {
    pub count: usize,
    /// The middle of their box.
    pub centre: Vec3,
    /// Of their box.
    pub volume: f32,
    /// The outermost ones.
    pub outline: Vec<Vec3>,
}

impl Flesh {
    fn of(points: &[Vec3]) -> Self {
        let Some(&first) = points.first() else { return Self::default() };
        // To the sides, edges and corners of a cube.
        let directions = (0..13).map(|n| Vec3::new((n % 3) as f32, (n / 3 % 3) as f32, (n / 9) as f32) - 1.0);
        let mut outline = Vec::new();
        for direction in directions {
            let mut ends = [(first.dot(direction), first); 2];
            for &point in points {
                let along = point.dot(direction);
                if along < ends[0].0 {
                    ends[0] = (along, point);
                } else if along > ends[1].0 {
                    ends[1] = (along, point);
                }
            }
            for (_, point) in ends {
                if !outline.contains(&point) {
                    outline.push(point);
                }
            }
        }
        let (low, high) = outline.iter().fold((first, first), |(low, high), point| (low.min(*point), high.max(*point)));
        Self { count: points.len(), centre: low.midpoint(high), volume: (high - low).element_product(), outline }
    }
}

/// A vertex belongs to the bone that moves it most. With each frame comes whether a skin has a weight for it.
pub(super) fn of_each_frame(asset: &Asset) -> Vec<(Flesh, bool)> {
    let mut points: Vec<Vec<Vec3>> = vec![Vec::new(); asset.frames.len()];
    let mut is_skinned = vec![false; asset.frames.len()];
    let mut rigid: Vec<Option<Flesh>> = vec![None; asset.meshes.len()];
    for placement in &asset.placements {
        let mesh = &asset.meshes[placement.mesh.index()];
        if placement.bones.is_empty() {
            if let Some(frame) = placement.frame {
                let flesh = rigid[placement.mesh.index()].get_or_insert_with(|| Flesh::of(&mesh.positions));
                points[frame.index()].extend(&flesh.outline);
            }
            continue;
        }
        let mut strongest = vec![(0.0, 0); mesh.positions.len()];
        for (number, (skin, frame)) in mesh.bones.iter().zip(&placement.bones).enumerate() {
            for (&vertex, &weight) in skin.vertices.iter().zip(&skin.weights) {
                is_skinned[frame.index()] |= weight > 0.0;
                if weight > strongest[vertex as usize].0 {
                    strongest[vertex as usize] = (weight, number);
                }
            }
        }
        let offsets: Vec<_> = mesh.bones.iter().map(|skin| affine(&skin.offset)).collect();
        for (position, (weight, number)) in mesh.positions.iter().zip(strongest) {
            if weight > 0.0 {
                points[placement.bones[number].index()].push(offsets[number].transform_point3(*position));
            }
        }
    }
    points.iter().map(|points| Flesh::of(points)).zip(is_skinned).collect()
}
