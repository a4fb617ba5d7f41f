//! The original's vertices and polygons, in their order, with what differs in the copy.

use std::collections::{HashMap, HashSet};

use glam::Vec3;

use super::faces::{self, Source};
use super::geometry::{Geometry, Outline};
use super::nearest::Nearest;
use super::weights;
use crate::asset::{Faces, MaterialId, Mesh};

/// A share of a mesh's extent, below which a vertex has not moved.
const SAME_PLACE: f32 = 5e-5;
const SAME_COLOR: f32 = 0.01;
/// The cosine of 2°. Blender stores a normal by two rounded angles.
const SAME_NORMAL: f32 = 0.999_4;
/// The cosine of 25°. Normals that are computed differ from program to program.
pub(super) const SAME_SHADING: f32 = 0.9;
const MOST_TWINS: usize = 64;

/// What a corner takes from the copy.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Differences {
    pub position: bool,
    pub uvs: bool,
    pub color: bool,
    pub weights: bool,
    pub normal: bool,
}

impl Differences {
    const ALL: Self = Self { position: true, uvs: true, color: true, weights: true, normal: true };
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The original's vertex that it is, or else the nearest.
    pub vertex: u32,
    /// The original's corner that it is.
    pub own: Option<u32>,
    /// The copy's.
    pub edited: Option<u32>,
    pub differences: Differences,
    is_new_vertex: bool,
}

pub(super) struct Face {
    pub corners: Vec<Corner>,
    /// The original's face that it is, or is a part of.
    pub own: Option<usize>,
    pub material: Option<MaterialId>,
}

pub(super) struct Merged {
    pub faces: Vec<Face>,
    /// Whether they are the original's polygons, all of them and no others.
    pub has_own_faces: bool,
    /// The vertices that had no weights, and were given some.
    pub filled: usize,
}

struct Merger<'a> {
    original: &'a Geometry,
    edited: &'a Geometry,
    nearest: Nearest,
    tolerance: f32,
}

/// What the original is to a mesh of the copy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kinship {
    /// It only lends weights.
    Neighbour,
    /// The copy was made from it, and may have lost the faces that repeat others.
    Source,
    ExactSource,
}

/// Vertices of `edited` that have no weights get some.
pub(super) fn merge(mesh: &Mesh, original: &Geometry, edited: &mut Geometry, kinship: Kinship) -> Merged {
    let keeps_faces = kinship != Kinship::Neighbour;
    let twins = if kinship == Kinship::Source { original.twins() } else { vec![None; original.outlines.len()] };
    let reach = original.positions.iter().map(|position| position.abs().max_element()).fold(0.0, f32::max);
    let tolerance = (SAME_PLACE * reach).max(f32::MIN_POSITIVE);
    let own_vertices = if keeps_faces { &original.positions[..] } else { &[] };
    let nearest = Nearest::new((0..).zip(own_vertices.iter().copied()));
    let sources = match keeps_faces {
        true => faces::sources(original, edited, &twins, &nearest, tolerance),
        false => vec![None; edited.outlines.len()],
    };
    for (index, source) in sources.iter().enumerate() {
        for (place, &own) in source.iter().flat_map(|source| &source.corners).enumerate() {
            let vertex = edited.vertex(edited.outlines[index].corners[place]);
            if edited.weights[vertex].is_empty() {
                edited.weights[vertex] = original.weights[original.vertex(own)].clone();
            }
        }
    }
    let used = edited.outlines.iter().flat_map(|outline| &outline.corners).map(|&corner| edited.vertex(corner));
    let lacking = used.filter(|&vertex| edited.weights[vertex].is_empty());
    let filled =
        lacking.map(|vertex| edited.positions[vertex].to_array().map(f32::to_bits)).collect::<HashSet<_>>().len();
    weights::fill_in(edited, original);
    let merger = Merger { original, edited, nearest, tolerance };
    let mut parts = vec![Vec::new(); original.outlines.len()];
    for (source, outline) in sources.iter().zip(&merger.edited.outlines) {
        if let Some(source) = source {
            parts[source.outline].push((source, outline));
        }
    }
    let mut merged = Merged { faces: Vec::new(), has_own_faces: keeps_faces, filled };
    if keeps_faces {
        merger.add_own_faces(&mesh.faces, &parts, &twins, &mut merged);
    }
    for (_, outline) in sources.iter().zip(&merger.edited.outlines).filter(|(source, _)| source.is_none()) {
        let corners = outline.corners.iter().map(|&corner| merger.new_corner(corner)).collect();
        merged.faces.push(Face { corners, own: None, material: merger.edited.materials[outline.face] });
        merged.has_own_faces = false;
    }
    merged
}

impl Merger<'_> {
    fn add_own_faces(
        &self,
        faces: &Faces,
        parts: &[Vec<(&Source, &Outline)>],
        twins: &[Option<usize>],
        merged: &mut Merged,
    ) {
        let first_twin = |index: usize| twins[index].unwrap_or(index);
        let kept: HashSet<usize> = (0..parts.len()).filter(|&index| !parts[index].is_empty()).map(first_twin).collect();
        let was_dropped = |index: usize| parts[index].is_empty() && kept.contains(&first_twin(index));
        let seen = (0..parts.len()).filter(|&index| !was_dropped(index));
        let mut outlines = seen.map(|index| (&self.original.outlines[index], &parts[index])).peekable();
        let mut end = 0;
        for (face, &size) in faces.sizes.iter().enumerate() {
            let corners = end..end + size;
            end += size;
            let Some((outline, parts)) = outlines.next_if(|(outline, _)| outline.face == face) else {
                // Tools drop a face that is a repeat or has no area, so nothing is known of it.
                let corners = corners.map(|own| self.corner(own, None)).collect();
                merged.faces.push(Face { corners, own: Some(face), material: self.original.materials[face] });
                continue;
            };
            if let Some(edited) = self.whole(outline, parts) {
                let mut latest = None;
                let mut corner = |own: u32| {
                    latest = edited.get(&own).copied().or(latest);
                    self.corner(own, latest)
                };
                let material = self.edited.materials[parts[0].1.face];
                merged.faces.push(Face { corners: corners.map(&mut corner).collect(), own: Some(face), material });
                continue;
            }
            merged.has_own_faces = false;
            for (source, part) in parts {
                let pairs = source.corners.iter().zip(&part.corners);
                let corners = pairs.map(|(&own, &edited)| self.corner(own, Some(edited))).collect();
                merged.faces.push(Face { corners, own: Some(face), material: self.edited.materials[part.face] });
            }
        }
    }

    /// The copy's corner for each of the outline's, if its parts cover it and agree where they meet.
    fn whole(&self, outline: &Outline, parts: &[(&Source, &Outline)]) -> Option<HashMap<u32, u32>> {
        let edited = self.edited;
        let material = edited.materials[parts.first()?.1.face];
        let mut corners = HashMap::with_capacity(outline.corners.len());
        for (source, part) in parts {
            for (&own, &corner) in source.corners.iter().zip(&part.corners) {
                let [a, b] = [*corners.entry(own).or_insert(corner), corner].map(|corner| edited.vertex(corner));
                let is_same = a == b || (edited.positions[a] == edited.positions[b] && edited.has_uvs_of(a, edited, b));
                if !is_same || edited.materials[part.face] != material {
                    return None;
                }
            }
        }
        let triangles: usize = parts.iter().map(|(_, part)| part.triangles()).sum();
        (triangles == outline.triangles() && corners.len() == outline.corners.len()).then_some(corners)
    }

    fn corner(&self, own: u32, edited: Option<u32>) -> Corner {
        let vertex = self.original.vertex(own);
        let differences = edited.map_or(Differences::default(), |edited| {
            let [own, new] = [self.original.normals[own as usize], self.edited.normals[edited as usize]];
            let least = if self.original.has_normals { SAME_NORMAL } else { SAME_SHADING };
            Differences { normal: own != Vec3::ZERO && own.dot(new) < least, ..self.differences(vertex, edited) }
        });
        Corner { vertex: vertex as u32, own: Some(own), edited, differences, is_new_vertex: false }
    }

    /// But for the normal.
    fn differences(&self, own: usize, corner: u32) -> Differences {
        let (original, edited) = (self.original, self.edited);
        let vertex = edited.vertex(corner);
        let color = match (original.colors.get(own), edited.colors.get(vertex)) {
            // Exporters drop an alpha that their material does not use.
            (Some(own), Some(new)) => (0..if new[3] == 1.0 { 3 } else { 4 })
                .any(|channel| (own[channel].clamp(0.0, 1.0) - new[channel]).abs() > SAME_COLOR),
            (own, new) => own.is_none() && new.is_some(),
        };
        Differences {
            position: original.positions[own].distance(edited.positions[vertex]) >= self.tolerance,
            uvs: edited.uv_sets.len() > original.uv_sets.len() || !original.has_uvs_of(own, edited, vertex),
            color,
            weights: !weights::are_same(&original.weights[own], &edited.weights[vertex]),
            normal: false,
        }
    }

    fn new_corner(&self, corner: u32) -> Corner {
        let place = self.edited.position(corner);
        let mut twins = self.nearest.within(place, self.tolerance, MOST_TWINS).into_iter();
        let same = twins.find(|&vertex| self.differences(vertex as usize, corner) == Differences::default());
        Corner {
            vertex: same.or_else(|| self.nearest.to(place)).unwrap_or(0),
            own: None,
            edited: Some(corner),
            differences: if same.is_some() {
                Differences { normal: true, ..Differences::default() }
            } else {
                Differences::ALL
            },
            is_new_vertex: same.is_none(),
        }
    }
}

/// The vertices of the result, each as a corner that has its values, and the vertex of each corner. An old vertex keeps
/// its place among the others. Corners share a vertex if `values` gives the same for them.
pub(super) fn number_vertices(
    faces: &[Face],
    original: &Geometry,
    keeps_unused: bool,
    values: impl Fn(&Corner) -> Vec<u32>,
) -> (Vec<Corner>, Vec<u32>) {
    let unused =
        |vertex| Corner { vertex, own: None, edited: None, differences: Differences::default(), is_new_vertex: false };
    let count = if keeps_unused { original.positions.len() as u32 } else { 0 };
    let mut vertices: Vec<Option<Corner>> = (0..count).map(|vertex| Some(unused(vertex))).collect();
    for &vertex in original.corners.iter().filter(|&&vertex| vertex < count) {
        vertices[vertex as usize] = None;
    }
    let corners: Vec<&Corner> = faces.iter().flat_map(|face| &face.corners).collect();
    let mut numbers = vec![0; corners.len()];
    let mut by_source: HashMap<(u32, Vec<u32>), usize> = HashMap::new();
    let mut by_values: HashMap<Vec<u32>, usize> = HashMap::new();
    // A face that the copy lacks follows its vertices wherever the others take them.
    for (index, corner) in corners.iter().enumerate().filter(|(_, corner)| corner.edited.is_some()) {
        let values = values(corner);
        let known =
            if corner.is_new_vertex { by_values.get(&values) } else { by_source.get(&(corner.vertex, values.clone())) };
        numbers[index] = known.copied().unwrap_or_else(|| {
            let is_free =
                !corner.is_new_vertex && vertices[corner.vertex as usize].is_none_or(|own| own.edited.is_none());
            if !is_free {
                vertices.push(None);
            }
            let number = if is_free { corner.vertex as usize } else { vertices.len() - 1 };
            vertices[number] = Some(**corner);
            by_source.insert((corner.vertex, values.clone()), number);
            by_values.entry(values).or_insert(number);
            number
        });
    }
    for (index, corner) in corners.iter().enumerate().filter(|(_, corner)| corner.edited.is_none()) {
        numbers[index] = corner.vertex as usize;
        vertices[corner.vertex as usize].get_or_insert(**corner);
    }
    let mut places = Vec::with_capacity(vertices.len());
    let mut kept = Vec::with_capacity(vertices.len());
    for vertex in vertices {
        places.push(kept.len() as u32);
        kept.extend(vertex);
    }
    (kept, numbers.into_iter().map(|number| places[number]).collect())
}
