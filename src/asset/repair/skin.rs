//! The bones and weights of one mesh.

use super::replace_spoiled_matrix;
use crate::asset::{Mesh, SkinWeights};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, counted, limits, quoted};

/// How far a vertex's weights may be from 1 through rounding alone.
const SUM_TOLERANCE: f64 = 0.01;

/// A vertex is split for each of its normals, and takes all its weights along.
pub(super) fn check_split_weights(mesh: &Mesh) -> Result<()> {
    if mesh.bones.len() <= limits::USUAL_WEIGHTS as usize {
        return Ok(());
    }
    let counts = mesh.bone_counts();
    if counts.iter().all(|&count| count <= limits::USUAL_WEIGHTS) {
        return Ok(());
    }
    let unusual = |&corner: &u32| u64::from(counts[corner as usize].saturating_sub(limits::USUAL_WEIGHTS));
    if mesh.faces.corners.iter().map(unusual).sum::<u64>() > limits::UNUSUAL_WEIGHTS {
        let what = format!("weights after the first {} of each corner of a mesh", limits::USUAL_WEIGHTS);
        return Err(Error::limit(limits::UNUSUAL_WEIGHTS, &what).at(mesh.label.at));
    }
    Ok(())
}

/// Leaves weights that are finite, not negative, for vertices that exist, and that sum to about 1 or to 0.
pub(super) fn repair_weights(mesh: &mut Mesh, warnings: &mut Warnings) {
    let Some(at) = mesh.bones.first().map(|first| first.label.at) else { return };
    let mut sums = vec![0.0_f64; mesh.positions.len()];
    for bone in &mut mesh.bones {
        drop_bad_weights(bone, sums.len(), warnings);
        for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights) {
            sums[vertex as usize] += f64::from(weight);
        }
    }
    let is_off = |sum: f64| sum > 0.0 && (sum - 1.0).abs() > SUM_TOLERANCE;
    let off = sums.iter().filter(|&&sum| is_off(sum)).count();
    if off > 0 {
        for bone in &mut mesh.bones {
            for (&vertex, weight) in bone.vertices.iter().zip(&mut bone.weights) {
                if is_off(sums[vertex as usize]) {
                    *weight = (f64::from(*weight) / sums[vertex as usize]) as f32;
                }
            }
        }
    }
    warnings.add(WarningCode::WeightSum, at, off, || {
        format!("the weights of {} do not sum to 1; normalised", counted(off, "vertex", "vertices"))
    });
    if sums.contains(&0.0) {
        let first_use = |corner: &&u32| std::mem::replace(&mut sums[**corner as usize], 1.0) == 0.0;
        let unweighted = mesh.faces.corners.iter().filter(first_use).count();
        warnings.add(WarningCode::UnweightedVertex, at, unweighted, || {
            format!("no bone weights {}; left to follow the mesh's frame", counted(unweighted, "vertex", "vertices"))
        });
    }
}

fn drop_bad_weights(bone: &mut SkinWeights, vertices: usize, warnings: &mut Warnings) {
    let is_sound = |vertex: u32, weight: f32| ((vertex as usize) < vertices) & (0.0..=f32::MAX).contains(&weight);
    let pairs = || bone.vertices.iter().copied().zip(bone.weights.iter().copied());
    let (at, name) = (bone.label.at, || quoted(&bone.bone));
    let mut spoiled = usize::from(replace_spoiled_matrix(&mut bone.offset));
    if !pairs().fold(true, |sound, (vertex, weight)| sound & is_sound(vertex, weight)) {
        let outside = pairs().filter(|&(vertex, _)| vertex as usize >= vertices).count();
        warnings.add(WarningCode::SkinIndexOutOfRange, at, outside, || {
            let weighted = counted(outside, "vertex", "vertices");
            format!("bone {} weights {weighted} that the mesh ({vertices} vertices) lacks; ignored", name())
        });
        let negative = pairs().filter(|&(_, weight)| weight < 0.0 && weight.is_finite()).count();
        warnings.add(WarningCode::NegativeWeight, at, negative, || {
            format!("bone {} has negative weights; dropped", name())
        });
        spoiled += pairs().filter(|(_, weight)| !weight.is_finite()).count();
        (bone.vertices, bone.weights) = pairs().filter(|&(vertex, weight)| is_sound(vertex, weight)).unzip();
    }
    warnings.add(WarningCode::NotFinite, at, spoiled, || {
        format!("NaN or infinity spoils weights or the offset of bone {}; those are dropped", name())
    });
}
