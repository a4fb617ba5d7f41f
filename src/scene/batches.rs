//! A mesh's vertices regrouped for SIMD: eight at a time that have the same bones.

use std::ops::Range;

use super::Mesh;

pub(crate) const LANES: usize = 8;
/// One value for each vertex of a batch.
pub(crate) type Lanes = [f32; LANES];

#[derive(Debug)]
#[repr(align(32))]
pub(crate) struct Batch {
    pub position: [Lanes; 3],
    /// Of unit length.
    pub normal: [Lanes; 3],
    /// A batch that is not full repeats its last vertex.
    pub vertices: [u32; LANES],
}

/// The batches that share a set of bones.
#[derive(Debug)]
pub(crate) struct Group {
    pub bones: Box<[u32]>,
    pub batches: Range<usize>,
    /// For each batch in turn, the weights of each bone.
    pub weights: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Batches {
    pub groups: Vec<Group>,
    pub batches: Vec<Batch>,
    pub weights: Vec<Lanes>,
}

impl Batches {
    pub fn new(mesh: &Mesh) -> Self {
        let bones = |vertex: u32| mesh.influences(vertex as usize).iter().map(|influence| influence.bone);
        let mut order: Vec<u32> = (0..mesh.positions.len() as u32).collect();
        order.sort_by(|&a, &b| bones(a).cmp(bones(b)));
        let mut all = Self::default();
        for group in order.chunk_by(|&a, &b| bones(a).eq(bones(b))) {
            let (bones, first_batch, first_weight): (Box<[u32]>, _, _) =
                (bones(group[0]).collect(), all.batches.len(), all.weights.len());
            for members in group.chunks(LANES) {
                let vertices: [u32; LANES] = std::array::from_fn(|lane| members[lane.min(members.len() - 1)]);
                let normals =
                    vertices.map(|vertex| mesh.normals[vertex as usize].as_dvec3().normalize_or_zero().as_vec3());
                all.batches.push(Batch {
                    position: [0, 1, 2].map(|axis| vertices.map(|vertex| mesh.positions[vertex as usize][axis])),
                    normal: [0, 1, 2].map(|axis| normals.map(|normal| normal[axis])),
                    vertices,
                });
                all.weights.extend(
                    (0..bones.len()).map(|slot| vertices.map(|vertex| mesh.influences(vertex as usize)[slot].weight)),
                );
            }
            all.groups.push(Group {
                bones,
                batches: first_batch..all.batches.len(),
                weights: first_weight..all.weights.len(),
            });
        }
        all
    }
}
