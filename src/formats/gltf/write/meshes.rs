//! Meshes and skins.
//!
//! Direct3D culls by the winding on the screen, whatever the matrix. A glTF viewer reverses the rule under a
//! mirroring node, but not for a skinned mesh.

use std::collections::{HashMap, HashSet};

use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use super::buffer::{Accessor, Buffer, Target};
use super::materials::Materials;
use super::nodes::Nodes;
use super::{mirror, named};
use crate::diagnostic::{Error, Result, limits};
use crate::scene::{Instance, Mesh, Model};

const VERTICES: Option<Target> = Some(Target::Vertices);

/// A mesh is written once for each way in which it is placed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    mirrored: bool,
    skinned: bool,
}

/// Returns the meshes and the skins.
pub(super) fn write(
    model: &Model,
    nodes: &mut Nodes,
    materials: &mut Materials<'_>,
    buffer: &mut Buffer,
) -> Result<(Vec<Value>, Vec<Value>)> {
    let (worlds, changes_hand) = (model.scene.rest_worlds(), frames_that_change_hand(model));
    let (mut meshes, mut skins, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    for instance in model.instances() {
        let mesh = &model.meshes()[instance.mesh.index()];
        // No one winding suits a mesh that clips mirror, so it becomes a skin of one joint.
        let skinned = mesh.is_skinned() || instance.frame.is_some_and(|frame| changes_hand[frame.index()]);
        let variant = Variant { mirrored: model.scene.is_mirrored(instance, &worlds), skinned };
        let number = *numbers.entry((instance.mesh, variant)).or_insert(meshes.len());
        if number == meshes.len() {
            meshes.push(describe(model, mesh, variant, materials, buffer)?);
        }
        if skinned {
            let frame_name = instance.frame.map_or("", |frame| model.frames()[frame.index()].name());
            nodes.add_skinned_mesh(number, if mesh.name.is_empty() { frame_name } else { &mesh.name }, skins.len());
            skins.push(skin(mesh, instance, nodes, buffer));
        } else {
            nodes.add_mesh(number, &mesh.name, instance.frame);
        }
    }
    Ok((meshes, skins))
}

/// For each frame, whether some clip gives it or a frame above it the other handedness than at rest.
fn frames_that_change_hand(model: &Model) -> Vec<bool> {
    let mirrors = |scale: Vec3| scale.as_dvec3().element_product() < 0.0;
    let mut changes = vec![false; model.frames().len()];
    for track in model.clips().iter().flat_map(|clip| &clip.tracks) {
        let at_rest = mirrors(model.frames()[track.frame.index()].rest.scale);
        changes[track.frame.index()] |= track.channels.scale.values.iter().any(|&scale| mirrors(scale) != at_rest);
    }
    for (index, frame) in model.frames().iter().enumerate() {
        changes[index] |= frame.parent.is_some_and(|parent| changes[parent.index()]);
    }
    changes
}

fn describe(
    model: &Model,
    mesh: &Mesh,
    variant: Variant,
    materials: &mut Materials<'_>,
    buffer: &mut Buffer,
) -> Result<Value> {
    let positions: Vec<[f32; 3]> = mesh.positions.iter().copied().map(mirror::vector).collect();
    // A viewer turns normals by the inverse transpose, which under a mirror sends them to the side that is not drawn.
    let side = if variant.mirrored { -1.0 } else { 1.0 };
    let normals = mesh
        .normals
        .iter()
        .map(|normal| mirror::vector(normal.as_dvec3().normalize_or(glam::DVec3::Y).as_vec3() * side));
    let mut attributes =
        json!({ "POSITION": buffer.bounded(&positions, VERTICES), "NORMAL": buffer.accessor(normals, VERTICES) });
    for (set, uvs) in mesh.uv_sets.iter().enumerate() {
        attributes[format!("TEXCOORD_{set}")] = buffer.accessor(uvs.iter().map(|uv| uv.to_array()), VERTICES).into();
    }
    if mesh.uv_sets.is_empty()
        && mesh.subsets.iter().any(|subset| model.materials()[subset.material.index()].texture.is_some())
    {
        attributes["TEXCOORD_0"] = buffer.accessor(positions.iter().map(|_| [0.0_f32; 2]), VERTICES).into();
    }
    if !mesh.colors.is_empty() {
        attributes["COLOR_0"] = buffer.accessor(mesh.colors.iter().copied().map(mirror::linear), VERTICES).into();
    }
    if variant.skinned {
        for (set, (joints, weights)) in weight_sets(mesh, buffer)?.into_iter().enumerate() {
            attributes[format!("JOINTS_{set}")] = joints.into();
            attributes[format!("WEIGHTS_{set}")] = weights.into();
        }
    }
    let keep_winding = variant.mirrored && !variant.skinned;
    let primitives = mesh.subsets.iter().map(|subset| {
        let corners = mesh.triangles[subset.triangles()]
            .iter()
            .flat_map(|&[a, b, c]| if keep_winding { [a, b, c] } else { [a, c, b] });
        let indices = if positions.len() <= usize::from(u16::MAX) {
            buffer.accessor(corners.map(|corner| [corner as u16]), Some(Target::Indices))
        } else {
            buffer.accessor(corners.map(|corner| [corner]), Some(Target::Indices))
        };
        json!({ "attributes": attributes, "indices": indices, "material": materials.of(mesh, subset) })
    });
    let mut value = named(&mesh.name);
    value["primitives"] = primitives.collect();
    Ok(value)
}

/// All weights in sets of four, the strongest first for viewers that read only one set.
fn weight_sets(mesh: &Mesh, buffer: &mut Buffer) -> Result<Vec<(Accessor, Accessor)>> {
    let vertices = mesh.positions.len();
    let sets = (0..vertices).map(|vertex| mesh.influences(vertex).len().div_ceil(4)).max().unwrap_or(1);
    if mesh.skin.as_ref().is_some_and(|skin| skin.offsets.len() > usize::from(u16::MAX)) {
        return Err(Error::limit(u16::MAX, "bones in a glTF skin"));
    }
    if 24 * sets as u64 * vertices as u64 > limits::FILE_BYTES {
        return Err(Error::limit("1 GiB", "of glTF weights for one mesh"));
    }
    let mut tables = vec![(vec![[0_u16; 4]; vertices], vec![[0.0_f32; 4]; vertices]); sets];
    let mut sorted = Vec::new();
    for vertex in 0..vertices {
        mesh.influences(vertex).clone_into(&mut sorted);
        sorted.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for (slot, influence) in sorted.iter().enumerate() {
            let (joints, weights) = &mut tables[slot / 4];
            (joints[vertex][slot % 4], weights[vertex][slot % 4]) = (influence.bone as u16, influence.weight);
        }
    }
    Ok(tables
        .into_iter()
        .map(|(joints, weights)| (buffer.accessor(joints, VERTICES), buffer.accessor(weights, VERTICES)))
        .collect())
}

fn skin(mesh: &Mesh, instance: &Instance, nodes: &mut Nodes, buffer: &mut Buffer) -> Value {
    // A node may be only one joint of a skin, so a second use gets a child of its own, as does the top level.
    let mut used = HashSet::new();
    let joints = instance.joints.iter().map(|joint| match joint.map(|frame| nodes.of(frame).inner) {
        Some(node) if used.insert(node) => node,
        parent => nodes.add(named(&format!("{}_joint", mesh.name)), parent),
    });
    let offsets = mesh.skin.as_ref().map_or(&[Affine3A::IDENTITY][..], |skin| &skin.offsets);
    json!({ "joints": joints.collect::<Vec<_>>(), "inverseBindMatrices": buffer.accessor(offsets.iter().copied().map(mirror::matrix), None) })
}
