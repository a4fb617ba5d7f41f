//! A mesh's vertices laid out for SIMD: eight neighbours at a time, with the bones that move any of them.

use super::Mesh;

pub(crate) const LANES: usize = 8;
/// One value for each vertex of a batch, in the order of [`VERTEX_IN_LANE`].
pub(crate) type Lanes = [f32; LANES];
/// Vertex `v` is in lane `3v` modulo 8, which is the lane that its x has when positions are stored one after another.
const VERTEX_IN_LANE: [usize; LANES] = [0, 3, 6, 1, 4, 7, 2, 5];

#[derive(Debug)]
#[repr(align(32))]
pub(crate) struct Batch {
    pub position: [Lanes; 3],
    /// Of unit length.
    pub normal: [Lanes; 3],
}

#[derive(Debug, Default)]
pub(crate) struct Batches {
    /// The last repeats the mesh's last vertex until it is full.
    pub batches: Vec<Batch>,
    /// How many of `bones` each batch has.
    pub bone_counts: Vec<u32>,
    /// The bones of each batch in turn.
    pub bones: Vec<u32>,
    /// For each of `bones`. It is 0 for a vertex that the bone does not move.
    pub weights: Vec<Lanes>,
}

impl Batches {
    pub fn new(mesh: &Mesh) -> Self {
        let count = mesh.positions.len();
        let mut all = Self::default();
        let mut influences = Vec::new();
        for first in (0..count).step_by(LANES) {
            let vertices = VERTEX_IN_LANE.map(|offset| (first + offset).min(count - 1));
            let normals = vertices.map(|vertex| mesh.normals[vertex].as_dvec3().normalize_or_zero().as_vec3());
            all.batches.push(Batch {
                position: [0, 1, 2].map(|axis| vertices.map(|vertex| mesh.positions[vertex][axis])),
                normal: [0, 1, 2].map(|axis| normals.map(|normal| normal[axis])),
            });
            influences.clear();
            for (lane, vertex) in vertices.into_iter().enumerate() {
                influences.extend(mesh.influences(vertex).iter().map(|influence| (lane, *influence)));
            }
            influences.sort_by_key(|(_, influence)| influence.bone);
            let before = all.bones.len();
            for of_bone in influences.chunk_by(|a, b| a.1.bone == b.1.bone) {
                let mut weights = [0.0; LANES];
                for (lane, influence) in of_bone {
                    weights[*lane] = influence.weight;
                }
                all.bones.push(of_bone[0].1.bone);
                all.weights.push(weights);
            }
            all.bone_counts.push((all.bones.len() - before) as u32);
        }
        all
    }
}
