//! Fewer weights for each vertex, for engines that blend only so many.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::asset::{Asset, Mesh};
use crate::diagnostic::{Error, Result};

pub(crate) fn keep_strongest(asset: &mut Asset, most: usize) -> Result<()> {
    if most == 0 {
        return Err(Error::argument("a vertex needs at least one weight"));
    }
    for mesh in &mut asset.meshes {
        if mesh.bone_counts().into_iter().any(|count| count as usize > most) {
            thin_out(Arc::make_mut(mesh), most);
        }
    }
    Ok(())
}

fn thin_out(mesh: &mut Mesh, most: usize) {
    let mut all: Vec<(u32, usize, f32)> = Vec::new();
    for (index, bone) in mesh.bones.iter_mut().enumerate() {
        let pairs = bone.vertices.drain(..).zip(bone.weights.drain(..)).filter(|pair| pair.1 > 0.0);
        all.extend(pairs.map(|(vertex, weight)| (vertex, index, weight)));
    }
    // The bits of positive floats sort as their values do.
    all.sort_by_key(|&(vertex, _, weight)| (vertex, Reverse(weight.to_bits())));
    for of_vertex in all.chunk_by(|a, b| a.0 == b.0) {
        let kept = &of_vertex[..most.min(of_vertex.len())];
        let sum: f32 = kept.iter().map(|influence| influence.2).sum();
        for &(vertex, bone, weight) in kept {
            mesh.bones[bone].vertices.push(vertex);
            mesh.bones[bone].weights.push(weight / sum);
        }
    }
}
