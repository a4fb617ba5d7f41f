//! Weights: whether they differ, and those of vertices that have none.

use super::geometry::{self, Geometry, OWN_FRAME};
use super::nearest::Nearest;
use crate::asset::{Mesh, SkinWeights};
use crate::diagnostic::{WarningCode, Warnings, counted, quoted};
use crate::scene::Influence;

/// Exporters round weights, and drop tiny ones.
const SAME_WEIGHT: f32 = 5e-3;
/// Exporters keep only so many weights of a vertex, the strongest.
const USUAL_WEIGHTS: usize = 4;

pub(super) fn are_same(own: &[Influence], edited: &[Influence]) -> bool {
    let weight_in =
        |all: &[Influence], bone: u32| all.iter().find(|own| own.bone == bone).map_or(0.0, |own| own.weight);
    let kept: f32 = edited.iter().map(|edited| weight_in(own, edited.bone)).sum();
    let weakest = edited.iter().map(|edited| weight_in(own, edited.bone)).fold(1.0, f32::min);
    let is_trimmed = edited.len() == USUAL_WEIGHTS
        && own.iter().all(|own| weight_in(edited, own.bone) > 0.0 || own.weight <= weakest + SAME_WEIGHT);
    (is_trimmed || kept > 1.0 - SAME_WEIGHT)
        && edited.iter().all(|edited| (edited.weight - weight_in(own, edited.bone) / kept).abs() < SAME_WEIGHT)
}

/// Gives the vertices that have no weights those of the nearest that has some, here or else in `original`.
pub(super) fn fill_in(edited: &mut Geometry, original: &Geometry) {
    fill_from_neighbours(&edited.positions, &mut edited.weights);
    if edited.weights.iter().all(|own| !own.is_empty()) {
        return;
    }
    let nearest = Nearest::new((0..).zip(original.positions.iter().copied()));
    for (own, &position) in edited.weights.iter_mut().zip(&edited.positions) {
        *own = match nearest.to(position) {
            Some(vertex) => original.weights[vertex as usize].clone(),
            None => vec![Influence { bone: OWN_FRAME, weight: 1.0 }],
        };
    }
}

fn fill_from_neighbours(positions: &[glam::Vec3], weights: &mut [Vec<Influence>]) -> usize {
    let lacking: Vec<usize> = (0..weights.len()).filter(|&vertex| weights[vertex].is_empty()).collect();
    if lacking.is_empty() {
        return 0;
    }
    let weighted = (0..).zip(positions.iter().copied()).filter(|&(vertex, _)| !weights[vertex as usize].is_empty());
    let nearest = Nearest::new(weighted);
    let mut filled = 0;
    for vertex in lacking {
        if let Some(neighbour) = nearest.to(positions[vertex]) {
            weights[vertex] = weights[neighbour as usize].clone();
            filled += 1;
        }
    }
    filled
}

pub(super) fn warn_of_filled(count: usize, mesh: &str, warnings: &mut Warnings) {
    if count > 0 {
        let vertices = counted(count, "vertex", "vertices");
        let message =
            format!("mesh {} has {vertices} without weights; given those of the nearest vertex", quoted(mesh));
        warnings.add_apart(WarningCode::NotTakenBack, None, count, message);
    }
}

/// For a skin that has no original.
pub(crate) fn give_weights_of_neighbours(mesh: &mut Mesh, warnings: &mut Warnings) {
    let mut weights = geometry::weights(mesh);
    for own in &mut weights {
        own.retain(|own| own.bone != OWN_FRAME);
    }
    let lacking: Vec<usize> = (0..weights.len()).filter(|&vertex| weights[vertex].is_empty()).collect();
    warn_of_filled(fill_from_neighbours(&mesh.positions, &mut weights), &mesh.label.name, warnings);
    for vertex in lacking {
        add(&mut mesh.bones, vertex as u32, &weights[vertex]);
    }
}

pub(super) fn add(bones: &mut [SkinWeights], vertex: u32, weights: &[Influence]) {
    let on_bones = || weights.iter().filter(|own| own.bone != OWN_FRAME);
    let sum: f32 = on_bones().map(|own| own.weight).sum();
    for own in on_bones() {
        bones[own.bone as usize].vertices.push(vertex);
        bones[own.bone as usize].weights.push(own.weight / sum);
    }
}
