//! Joins the primitives of a mesh into one list of faces.

use std::collections::HashMap;
use std::ops::Range;

use glam::Vec3;
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{self, Index};

use super::materials::Paint;
use super::vertices::{Vertices, attribute};
use super::{Source, item, known, name_of, within};
use crate::asset::{Faces, Label, MaterialId, MaterialList, Mesh, Normals};
use crate::diagnostic::Result;
use crate::formats::import::{LeftOut, NO_NORMAL, UvMapping, check_name, malformed, normals_by_corner};

/// About what a mesh of one face takes.
const MESH_BYTES: usize = 2 * size_of::<Mesh>();

/// For each joint, the vertices that it moves and how much.
pub(super) type JointWeights = Vec<(Vec<u32>, Vec<f32>)>;

/// What a node asks of its mesh.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub morph_weights: &'a [f32],
    /// How many its skin has, if it has one.
    pub joints: Option<usize>,
}

/// Primitives that can share their vertices.
struct Group<'a> {
    first: &'a Primitive,
    number: usize,
    paint: &'a Paint,
    /// Of the mesh's corners.
    ranges: Vec<Range<usize>>,
}

pub(super) fn read(
    source: &Source<'_>,
    stated: &json::Mesh,
    shape: Shape<'_>,
    paints: &[Paint],
    left_out: &mut LeftOut,
) -> Result<(Mesh, JointWeights)> {
    check_name(name_of(&stated.name))?;
    source.budget.spend_on_name(name_of(&stated.name))?;
    source.budget.spend_on_objects(1, MESH_BYTES)?;
    let has = |semantic: Semantic| stated.primitives.iter().any(|part| attribute(part, semantic.clone()).is_some());
    let colored = has(Semantic::Colors(0));
    let uv_sets = (0..UvMapping::SETS).take_while(|&set| has(Semantic::TexCoords(set as u32))).count();
    left_out.add_if(has(Semantic::Colors(1)), "further sets of vertex colours");

    let mut corners = Vec::new();
    let mut face_slots = Vec::new();
    let mut materials = Vec::new();
    let mut slots = HashMap::new();
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut group_numbers = HashMap::new();
    for (number, primitive) in stated.primitives.iter().enumerate() {
        source.budget.spend(8 + primitive.attributes.len() + primitive.targets.as_ref().map_or(0, Vec::len), 4)?;
        let start = corners.len();
        add_triangles(source, primitive, &mut corners, left_out).map_err(within("primitive", number))?;
        if corners.len() == start {
            continue;
        }
        left_out.add_if(primitive.targets.is_some(), "morph targets");
        if let Some(index) = primitive.material {
            item(&source.root.materials, index, "material").map_err(within("primitive", number))?;
        }
        let material = primitive.material.as_ref().map_or(source.root.materials.len(), Index::value);
        let slot = *slots.entry(material).or_insert_with(|| {
            materials.push(MaterialId::new(material));
            materials.len() as u32 - 1
        });
        face_slots.resize(corners.len() / 3, slot);

        let paint = &paints[material];
        let group = *group_numbers.entry(sharing_key(primitive, paint, colored)).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Group { first: primitive, number, paint, ranges: Vec::new() });
        }
        groups[group].ranges.push(start..corners.len());
    }

    let mut vertices = Vertices::new(uv_sets, colored);
    let mut without_normals = Vec::new();
    for group in &groups {
        let first = vertices.positions.len() as u32;
        let used = renumber(source, &group.ranges, &mut corners, first)?;
        vertices.add(source, group.first, &used, group.paint, shape).map_err(within("primitive", group.number))?;
        if vertices.normals.len() < vertices.positions.len() {
            vertices.normals.resize(vertices.positions.len(), Vec3::Y);
            without_normals.extend(group.ranges.iter().cloned());
        }
    }

    let mut mesh = Mesh {
        label: Label::named(name_of(&stated.name)),
        positions: vertices.positions,
        faces: Faces { sizes: vec![3; face_slots.len()], corners },
        materials: Some(MaterialList::new(face_slots, materials)),
        ..Mesh::default()
    };
    mesh.normals = Some(normals(&mesh, vertices.normals, without_normals));
    mesh.colors = vertices.colors.unwrap_or_default();
    mesh.uv_sets = vertices.uv_sets;
    Ok((mesh, vertices.weights))
}

/// `vectors` has one for each vertex, which means nothing at the corners in `absent`.
fn normals(mesh: &Mesh, mut vectors: Vec<Vec3>, absent: Vec<Range<usize>>) -> Normals {
    if absent.is_empty() {
        return Normals { vectors, faces: None };
    }
    let mut corners = mesh.faces.corners.clone();
    for range in absent {
        corners[range].fill(NO_NORMAL);
    }
    if corners.iter().all(|&corner| corner == NO_NORMAL) {
        vectors.clear();
    }
    normals_by_corner(mesh, vectors, corners)
}

/// Equal for primitives whose vertices come out the same.
fn sharing_key<'a>(primitive: &'a Primitive, paint: &Paint, colored: bool) -> impl std::hash::Hash + Eq + use<'a> {
    let targets = primitive.targets.iter().flatten().flat_map(|target| [target.positions, target.normals]);
    let mapping = (paint.mapping.set, paint.mapping.transform.to_cols_array().map(f32::to_bits));
    let tint = colored.then(|| (paint.tint.to_array().map(f32::to_bits), paint.opaque));
    (&primitive.attributes, targets.collect::<Vec<_>>(), mapping, tint)
}

/// Adds corners that run clockwise, as indices into the primitive's own vertices.
fn add_triangles(
    source: &Source<'_>,
    primitive: &Primitive,
    corners: &mut Vec<u32>,
    left_out: &mut LeftOut,
) -> Result<()> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(()) };
    let vertices = item(&source.root.accessors, positions, "accessor")?.count.0;
    let indices = primitive.indices.map(|index| source.accessor(index, &[Type::Scalar])).transpose()?;
    let count = indices.as_ref().map_or(vertices.min(u32::MAX.into()) as usize, |indices| indices.count);
    let mode = known(&primitive.mode, "mode")?;
    let places = |number: usize| match mode {
        Mode::TriangleStrip => [number, number + 2 - number % 2, number + 1 + number % 2],
        Mode::TriangleFan => [0, number + 2, number + 1],
        _ => [3 * number, 3 * number + 2, 3 * number + 1],
    };
    let triangles = match mode {
        Mode::Triangles => count / 3,
        Mode::TriangleStrip | Mode::TriangleFan => count.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            left_out.add_if(true, "points and lines");
            return Ok(());
        }
    };
    source.budget.spend(triangles, 8)?;
    let start = corners.len();
    corners.resize(start + 3 * triangles, 0);
    for (number, triangle) in corners[start..].as_chunks_mut::<3>().0.iter_mut().enumerate() {
        *triangle = places(number).map(|place| indices.as_ref().map_or(place as u32, |own| own.integer(place, 0)));
    }
    match corners[start..].iter().copied().max() {
        Some(index) if u64::from(index) >= vertices => {
            Err(malformed(format!("an index is {index}, and there are {vertices} vertices")))
        }
        _ => Ok(()),
    }
}

/// Numbers the vertices that the corners use from `first`, in their old order, and returns their old numbers.
fn renumber(source: &Source<'_>, ranges: &[Range<usize>], corners: &mut [u32], first: u32) -> Result<Vec<u32>> {
    const UNUSED: u32 = u32::MAX;
    let all = || ranges.iter().flat_map(|range| &corners[range.clone()]).copied();
    let least = all().min().unwrap_or(0);
    let span = (all().max().unwrap_or(0) - least) as usize;
    source.budget.spend(span, 1)?;
    let mut numbers = vec![UNUSED; span + 1];
    all().for_each(|corner| numbers[(corner - least) as usize] = 0);
    let mut used = Vec::with_capacity(numbers.len().min(ranges.iter().map(Range::len).sum()));
    for (old, number) in (least..=u32::MAX).zip(&mut numbers).filter(|(_, number)| **number != UNUSED) {
        *number = first + used.len() as u32;
        used.push(old);
    }
    if least != first || used.len() != numbers.len() {
        for range in ranges {
            corners[range.clone()].iter_mut().for_each(|corner| *corner = numbers[(*corner - least) as usize]);
        }
    }
    Ok(used)
}
