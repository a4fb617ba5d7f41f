//! Weights listed by bone, to weights listed by vertex.

use glam::Affine3A;

use crate::asset::SkinWeights;
use crate::scene::{Influence, Skin, affine, matrix_array};

/// `None` if no bone moves anything. Vertices without a weight get one more bone, whose offset is the identity.
pub(crate) fn build(bones: &[SkinWeights], vertices: usize) -> Option<Skin> {
    fn weights(bone: &SkinWeights) -> impl Iterator<Item = (usize, f32)> {
        let pairs = bone.vertices.iter().zip(&bone.weights);
        pairs.filter(|(_, weight)| weight.is_normal()).map(|(&vertex, &weight)| (vertex as usize, weight))
    }
    let (main_bone, _) = bones
        .iter()
        .map(|bone| weights(bone).count())
        .enumerate()
        .filter(|bone| bone.1 > 0)
        .max_by_key(|bone| bone.1)?;
    let mut offsets: Vec<Affine3A> = bones.iter().map(|bone| affine(&bone.offset)).collect();

    // For each vertex: first the latest bone that was counted, then where its next influence goes.
    let mut cursors = vec![u32::MAX; vertices];
    let mut starts = vec![0_u32; vertices + 1];
    for (bone, table) in (0..).zip(bones) {
        for (vertex, _) in weights(table) {
            starts[vertex + 1] += u32::from(std::mem::replace(&mut cursors[vertex], bone) != bone);
        }
    }
    if starts[1..].contains(&0) {
        offsets.push(Affine3A::IDENTITY);
    }
    for vertex in 0..vertices {
        starts[vertex + 1] = starts[vertex] + starts[vertex + 1].max(1);
    }
    cursors.copy_from_slice(&starts[..vertices]);

    let mut influences = vec![Influence { bone: bones.len() as u32, weight: 1.0 }; starts[vertices] as usize];
    for (bone, table) in (0..).zip(bones) {
        for (vertex, weight) in weights(table) {
            let next = cursors[vertex] as usize;
            if next > starts[vertex] as usize && influences[next - 1].bone == bone {
                influences[next - 1].weight += weight;
            } else {
                influences[next] = Influence { bone, weight };
                cursors[vertex] += 1;
            }
        }
    }
    for &[start, end] in starts.array_windows() {
        let own = &mut influences[start as usize..end as usize];
        let sum: f32 = own.iter().map(|influence| influence.weight).sum();
        if sum != 1.0 {
            for influence in own.iter_mut() {
                influence.weight /= sum;
            }
        }
    }
    let offset_matrices = offsets.iter().map(matrix_array).collect();
    Some(Skin { offsets, offset_matrices, starts, influences, main_bone })
}

/// The skin of a mesh whose vertex `v` is a copy of `sources[v]`.
pub(super) fn gather(skin: Skin, sources: &[u32]) -> Skin {
    let (mut starts, mut influences) = (vec![0], Vec::with_capacity(skin.influences.len()));
    for &source in sources {
        influences.extend_from_slice(skin.of(source as usize));
        starts.push(influences.len() as u32);
    }
    Skin { starts, influences, ..skin }
}
