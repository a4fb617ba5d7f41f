//! Meshes.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::buffer::{AccessorId, Buffer, Usage};
use crate::diagnostic::{Error, Result};
use crate::formats::export::{Looks, Placing, Shape, linear};
use crate::scene::{self, Model};

/// glTF gives every vertex of a mesh as many weights as the one that has the most. Up to so many are always written.
const USUAL_WEIGHTS: usize = 16;
/// The zeros that may pad all meshes together beyond that.
const PADDED_WEIGHTS: usize = 16_000_000;

#[derive(Serialize)]
pub(super) struct Mesh<'a> {
    name: &'a str,
    primitives: Vec<Primitive>,
}

#[derive(Serialize)]
struct Primitive {
    attributes: Attributes,
    indices: AccessorId,
    material: usize,
}

/// The primitives of a mesh share them.
#[derive(Clone)]
struct Attributes(Rc<[(Semantic, AccessorId)]>);

impl Serialize for Attributes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

#[derive(Clone, Copy)]
enum Semantic {
    Position,
    Normal,
    Color,
    Uv(usize),
    Joints(usize),
    Weights(usize),
}

impl Serialize for Semantic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Position => serializer.serialize_str("POSITION"),
            Self::Normal => serializer.serialize_str("NORMAL"),
            Self::Color => serializer.serialize_str("COLOR_0"),
            Self::Uv(set) => serializer.collect_str(&format_args!("TEXCOORD_{set}")),
            Self::Joints(set) => serializer.collect_str(&format_args!("JOINTS_{set}")),
            Self::Weights(set) => serializer.collect_str(&format_args!("WEIGHTS_{set}")),
        }
    }
}

/// The materials of one mesh.
pub(super) struct MeshMaterials {
    /// Of each subset.
    pub materials: Vec<usize>,
    pub needs_uvs: bool,
}

impl MeshMaterials {
    pub fn in_looks(materials: &[usize], looks: &Looks<'_>) -> Self {
        let is_mapped = |&look: &usize| looks.list[look].color_map.or(looks.list[look].normal_map).is_some();
        Self { materials: materials.to_vec(), needs_uvs: materials.iter().any(is_mapped) }
    }
}

pub(super) fn write<'a>(
    model: &Model,
    shapes: &'a [Shape],
    mesh_materials: &[MeshMaterials],
    buffer: &mut Buffer,
) -> Result<Vec<Mesh<'a>>> {
    check_weights(model, shapes)?;
    let describe = |shape: &'a Shape| {
        let mesh = &model.meshes()[shape.mesh.index()];
        let MeshMaterials { materials, needs_uvs } = &mesh_materials[shape.mesh.index()];
        let attributes = attributes(mesh, shape, *needs_uvs, buffer);
        let primitive = |(subset, &material): (&scene::Subset, &usize)| {
            let triangles = mesh.triangles[subset.triangles()].iter();
            let corners = triangles.flat_map(|&[first, second, third]| [first, third, second]);
            let indices = if mesh.positions.len() <= usize::from(u16::MAX) {
                buffer.add(Usage::Indices, corners.map(|corner| [corner as u16]))
            } else {
                buffer.add(Usage::Indices, corners.map(|corner| [corner]))
            };
            Primitive { attributes: attributes.clone(), indices, material }
        };
        Mesh { name: &shape.name, primitives: mesh.subsets.iter().zip(materials).map(primitive).collect() }
    };
    Ok(shapes.iter().map(describe).collect())
}

fn check_weights(model: &Model, shapes: &[Shape]) -> Result<()> {
    let mut padded = 0_usize;
    for shape in shapes.iter().filter(|shape| !shape.joints.is_empty()) {
        if shape.joints.iter().flatten().count() > usize::from(u16::MAX) {
            return Err(Error::limit(u16::MAX, "bones in a glTF skin"));
        }
        let mesh = &model.meshes()[shape.mesh.index()];
        // Each primitive names every set again.
        let rows = mesh.positions.len() + 2 * mesh.subsets.len();
        padded = padded.saturating_add(most_weights(mesh).saturating_sub(USUAL_WEIGHTS).saturating_mul(rows));
    }
    if padded > PADDED_WEIGHTS {
        let what = format!("glTF weights beyond {USUAL_WEIGHTS} for each vertex; keep fewer with --max-weights");
        return Err(Error::limit(PADDED_WEIGHTS, &what));
    }
    Ok(())
}

fn most_weights(mesh: &scene::Mesh) -> usize {
    (0..mesh.positions.len()).map(|vertex| mesh.influences(vertex).len()).max().unwrap_or(1)
}

fn attributes(mesh: &scene::Mesh, shape: &Shape, needs_uvs: bool, buffer: &mut Buffer) -> Attributes {
    let placing = Placing::new(shape.matrix);
    let positions = mesh.positions.iter().map(|&position| placing.position(position).to_array());
    let normals = mesh.normals.iter().map(|&normal| placing.normal(normal).to_array());
    let mut list = vec![
        (Semantic::Position, buffer.add_bounded(Usage::Vertices, positions)),
        (Semantic::Normal, buffer.add(Usage::Vertices, normals)),
    ];
    for (set, uvs) in mesh.uv_sets.iter().enumerate() {
        list.push((Semantic::Uv(set), buffer.add(Usage::Vertices, uvs.iter().map(|uv| uv.to_array()))));
    }
    if needs_uvs && mesh.uv_sets.is_empty() {
        list.push((Semantic::Uv(0), buffer.add(Usage::Vertices, mesh.positions.iter().map(|_| [0.0_f32; 2]))));
    }
    if !mesh.colors.is_empty() {
        list.push((Semantic::Color, buffer.add(Usage::Vertices, mesh.colors.iter().copied().map(linear))));
    }
    if !shape.joints.is_empty() {
        for (set, table) in weight_sets(mesh, shape).into_iter().enumerate() {
            list.push((Semantic::Joints(set), buffer.add(Usage::Vertices, table.joints)));
            list.push((Semantic::Weights(set), buffer.add(Usage::Vertices, table.weights)));
        }
    }
    Attributes(list.into())
}

#[derive(Clone)]
struct WeightSet {
    joints: Vec<[u16; 4]>,
    weights: Vec<[f32; 4]>,
}

/// All weights in sets of four, the strongest first for viewers that read only one set.
fn weight_sets(mesh: &scene::Mesh, shape: &Shape) -> Vec<WeightSet> {
    let vertices = mesh.positions.len();
    let empty = WeightSet { joints: vec![[0; 4]; vertices], weights: vec![[0.0; 4]; vertices] };
    let mut sets = vec![empty; most_weights(mesh).div_ceil(4)];
    let mut sorted = Vec::new();
    for vertex in 0..vertices {
        mesh.influences(vertex).clone_into(&mut sorted);
        sorted.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for (slot, influence) in sorted.iter().enumerate() {
            let set = &mut sets[slot / 4];
            set.joints[vertex][slot % 4] = shape.joints[influence.bone as usize].unwrap_or(0) as u16;
            set.weights[vertex][slot % 4] = influence.weight;
        }
    }
    sets
}
