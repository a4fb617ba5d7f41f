//! Polygons over welded vertices, with their seams and sharp edges.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use glam::Vec3;

use crate::app::cli::blender::exchange::{Arrays, Identity, Mesh};
use crate::asset::Faces;
use crate::formats::export::{Placing, Polygons, Shape, Skin, renumber_vertices};

/// The cosine of 1°.
const SMOOTH: f32 = 0.999_85;

/// Faces over Blender's vertices.
#[derive(Default)]
struct Welded {
    faces: Faces,
    /// For each corner, the one of the polygons that it is.
    corners: Vec<usize>,
    /// For each vertex, one of the polygons' that it stands for.
    vertices: Vec<u32>,
}

/// All but its materials.
pub(super) fn describe(
    polygons: &Polygons,
    shape: &Shape,
    skin: Option<&Skin>,
    welds: bool,
    arrays: &mut Arrays,
) -> Mesh {
    let welded = weld(polygons, welds);
    let placing = Placing::new(shape.matrix);
    let upright = |vector: Vec3| Vec3::new(vector.x, 0.0 - vector.z, vector.y);
    let positions =
        welded.vertices.iter().map(|&vertex| upright(placing.position(polygons.positions[vertex as usize])));
    let normals: Vec<Vec3> =
        welded.corners.iter().map(|&corner| upright(placing.normal(polygons.normal_at(corner)))).collect();
    let sources: Vec<usize> = welded.corners.iter().map(|&corner| polygons.faces.corners[corner] as usize).collect();
    let starts = welded.faces.sizes.iter().scan(0, |end, &size| Some(std::mem::replace(end, *end + size)));
    let meetings = meetings(&welded.faces);
    let edges_where = |differ: &dyn Fn(usize, usize) -> bool| -> Vec<u32> {
        let differing = meetings.iter().filter(|(_, ends)| ends.iter().any(|&(a, b)| differ(a, b)));
        differing.map(|&(corner, _)| corner).collect()
    };
    let mut mesh = Mesh {
        identity: Identity::new(&shape.name, &shape.name),
        positions: arrays.add(positions),
        corners: arrays.add(welded.faces.corners.iter().copied()),
        face_starts: arrays.add(starts),
        face_slots: arrays.add(polygons.subsets.iter().copied()),
        normals: arrays.add(normals.iter().copied()),
        uv_sets: polygons.uv_sets.iter().map(|set| arrays.add(sources.iter().map(|&vertex| set[vertex]))).collect(),
        colors: (!polygons.colors.is_empty())
            .then(|| arrays.add(sources.iter().map(|&vertex| polygons.colors[vertex]))),
        sharp_corners: arrays.add(edges_where(&|a, b| normals[a].dot(normals[b]) < SMOOTH)),
        seam_corners: arrays
            .add(edges_where(&|a, b| polygons.uv_sets.first().is_some_and(|set| set[sources[a]] != set[sources[b]]))),
        ..Mesh::default()
    };
    if let Some(skin) = skin {
        let of_vertex =
            |(number, &vertex): (u32, &u32)| polygons.influences(vertex as usize).iter().map(move |own| (number, own));
        let weights = (0..).zip(&welded.vertices).flat_map(of_vertex);
        let weights: Vec<(u32, u32, f32)> = weights
            .filter_map(|(vertex, own)| Some((vertex, (*shape.joints.get(own.bone as usize)?)?, own.weight)))
            .collect();
        mesh.groups = skin.joints.iter().map(|joint| Some(joint.bone.index())).collect();
        mesh.weighted_vertices = arrays.add(weights.iter().map(|own| own.0));
        mesh.weight_groups = arrays.add(weights.iter().map(|own| own.1));
        mesh.weights = arrays.add(weights.iter().map(|own| own.2));
    }
    mesh
}

/// Vertices are one if they stand and move together. No face may name a vertex twice, or have the same as another.
fn weld(polygons: &Polygons, welds: bool) -> Welded {
    let mut firsts = HashMap::new();
    let first = |(vertex, position): (u32, &Vec3)| {
        let weights: &[u32] = bytemuck::cast_slice(polygons.influences(vertex as usize));
        let first = *firsts.entry(((*position + 0.0).to_array().map(f32::to_bits), weights)).or_insert(vertex);
        if welds { first } else { vertex }
    };
    let numbers: Vec<u32> = (0..).zip(&polygons.positions).map(first).collect();
    let mut welded = Welded { vertices: (0..numbers.len() as u32).collect(), ..Welded::default() };
    let mut seen = HashSet::new();
    let mut end = 0;
    for &size in &polygons.faces.sizes {
        let all = end..end + size as usize;
        end = all.end;
        let vertex = |corner: usize| numbers[polygons.faces.corners[corner] as usize];
        let mut corners: Vec<usize> = all.clone().collect();
        corners.dedup_by_key(|corner| vertex(*corner));
        corners.pop_if(|last| vertex(*last) == vertex(all.start));
        if corners.len() < 3 {
            corners = all.collect();
        }
        seen.clear();
        for &corner in &corners {
            if seen.insert(vertex(corner)) {
                welded.faces.corners.push(vertex(corner));
            } else {
                welded.faces.corners.push(welded.vertices.len() as u32);
                welded.vertices.push(vertex(corner));
            }
        }
        welded.faces.sizes.push(corners.len() as u32);
        welded.corners.extend(corners);
    }
    let used = renumber_vertices(&mut welded.faces, welded.vertices.len());
    welded.vertices = used.into_iter().map(|vertex| welded.vertices[vertex as usize]).collect();
    welded
}

/// For each edge along which a face meets an earlier one: its corner, and the two faces' corners at either end.
fn meetings(faces: &Faces) -> Vec<(u32, [(usize, usize); 2])> {
    let mut edges: HashMap<[u32; 2], [usize; 2]> = HashMap::with_capacity(faces.corners.len() / 2);
    let mut found = Vec::new();
    let mut start = 0;
    for face in faces.iter() {
        for place in 0..face.len() {
            let mut ends = [start + place, start + (place + 1) % face.len()];
            ends.sort_by_key(|&corner| faces.corners[corner]);
            let first = *edges.entry(ends.map(|corner| faces.corners[corner])).or_insert(ends);
            if first != ends {
                found.push(((start + place) as u32, [(first[0], ends[0]), (first[1], ends[1])]));
            }
        }
        start += face.len();
    }
    found
}
