//! How far a frame's keys may stray from its curves before that shows.

use glam::{Affine3A, Vec3};

use crate::asset::{Asset, FrameId, Mesh, affine};

/// Of the model's size, for one channel along a whole chain of frames. The errors of the channels add up, and must stay
/// under 0.1%.
const SHARE: f32 = 0.000_4;

#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// In the parent's units.
    pub distance: f32,
    /// Of the frame's reach: an angle in radians, or a share of its scale.
    pub share: f32,
}

#[derive(Clone, Copy)]
struct Extent {
    min: Vec3,
    max: Vec3,
}

impl Extent {
    fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let each = points.into_iter().filter(|point| point.is_finite()).map(|point| Self { min: point, max: point });
        each.reduce(|all, one| Self { min: all.min.min(one.min), max: all.max.max(one.max) })
    }

    fn corners(self, matrix: Affine3A) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            let high = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            matrix.transform_point3(Vec3::select(high, self.max, self.min))
        })
    }
}

/// What each bone moves, or else the whole mesh.
fn parts(mesh: &Mesh) -> Vec<Option<Extent>> {
    if mesh.bones.is_empty() {
        return vec![Extent::of(mesh.positions.iter().copied())];
    }
    let moved = |vertices: &[u32]| Extent::of(vertices.iter().map(|&vertex| mesh.positions[vertex as usize]));
    mesh.bones.iter().map(|bone| moved(&bone.vertices)).collect()
}

/// For each frame, judged at rest.
pub(super) fn of_each_frame(asset: &Asset) -> Vec<Tolerance> {
    let worlds = asset.rest_worlds();
    let origins: Vec<Vec3> = worlds.iter().map(|world| world.translation.into()).collect();
    let parts: Vec<_> = asset.meshes.iter().map(|mesh| parts(mesh)).collect();
    let mut reaches = vec![0.0_f32; worlds.len()];
    let mut whole: Option<Extent> = None;
    let mut take_in = |frame: FrameId, part: Extent, offset: Affine3A| {
        for corner in part.corners(worlds[frame.index()] * offset) {
            reaches[frame.index()] = reaches[frame.index()].max(corner.distance(origins[frame.index()]));
            whole = Extent::of(whole.iter().flat_map(|whole| [whole.min, whole.max]).chain([corner]));
        }
    };
    for placement in &asset.placements {
        let bones = &asset.meshes[placement.mesh.index()].bones;
        for (index, part) in parts[placement.mesh.index()].iter().enumerate() {
            if let (Some(part), Some(frame)) = (*part, placement.bones.get(index).copied().or(placement.frame)) {
                take_in(frame, part, bones.get(index).map_or(Affine3A::IDENTITY, |bone| affine(&bone.offset)));
            }
        }
    }
    let mut chains = vec![1_u16; worlds.len()];
    for (index, frame) in asset.frames.iter().enumerate().rev() {
        if let Some(parent) = frame.parent.map(FrameId::index) {
            chains[parent] = chains[parent].max(chains[index].saturating_add(1));
            reaches[parent] = reaches[parent].max(origins[parent].distance(origins[index]) + reaches[index]);
        }
    }
    let extent = whole.or_else(|| Extent::of(origins));
    let size = extent.map(|extent| extent.min.distance(extent.max)).filter(|size| size.is_normal()).unwrap_or(1.0);
    let allowed = SHARE * size / f32::from(chains.into_iter().fold(2, u16::max));
    let tolerances = asset.frames.iter().zip(reaches).map(|(frame, reach)| {
        let parent = frame.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.index()]);
        let stretch = [parent.x_axis, parent.y_axis, parent.z_axis].map(|axis| axis.length());
        // A frame that holds nothing now may be given a prop, or a model's mesh.
        let reach = reach.max(0.1 * size);
        Tolerance { distance: allowed / Vec3::from(stretch).max_element().max(1e-6), share: allowed / reach }
    });
    tolerances.collect()
}
