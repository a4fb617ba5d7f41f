//! `MESH` and `BONE`.

use super::brushes::Brushes;
use super::sink::Sink;
use crate::asset::MaterialId;
use crate::formats::b3d::{NONE, VERTEX_COLORS, VERTEX_NORMALS};
use crate::scene::Mesh;

/// Blitz3D and Irrlicht number the vertices of a run of triangles in 16 bits.
const MOST_VERTICES: usize = 65_535;
/// Irrlicht refuses a third set, and Blitz3D ignores it.
pub(super) const MOST_UV_SETS: usize = 2;

/// A mesh whose runs of triangles share no vertex: Irrlicht would give such a vertex its weights in only one of them.
pub(super) struct Runs<'a> {
    mesh: &'a Mesh,
    /// For each vertex of the file, the mesh's.
    sources: Vec<u32>,
    /// The corners of each `TRIS`.
    pub runs: Vec<(MaterialId, Vec<u32>)>,
}

impl<'a> Runs<'a> {
    pub fn of(mesh: &'a Mesh) -> Self {
        if let [only] = &mesh.subsets[..]
            && mesh.positions.len() <= MOST_VERTICES
        {
            let sources = (0..mesh.positions.len() as u32).collect();
            return Self { mesh, sources, runs: vec![(only.material, mesh.triangles.as_flattened().to_vec())] };
        }
        let mut sources: Vec<u32> = Vec::with_capacity(mesh.positions.len());
        let mut latest_copies: Vec<Option<u32>> = vec![None; mesh.positions.len()];
        let mut runs = Vec::new();
        for subset in &mesh.subsets {
            let mut start = sources.len();
            let mut corners = Vec::new();
            for triangle in &mesh.triangles[subset.triangles()] {
                if sources.len() - start + triangle.len() > MOST_VERTICES {
                    runs.push((subset.material, std::mem::take(&mut corners)));
                    start = sources.len();
                }
                for &vertex in triangle {
                    let latest = &mut latest_copies[vertex as usize];
                    latest.take_if(|copy| (*copy as usize) < start);
                    corners.push(*latest.get_or_insert_with(|| {
                        sources.push(vertex);
                        sources.len() as u32 - 1
                    }));
                }
            }
            runs.push((subset.material, corners));
        }
        Self { mesh, sources, runs }
    }

    pub fn write(&self, brushes: &Brushes, sink: &mut Sink) {
        let Mesh { positions, normals, colors, uv_sets, .. } = self.mesh;
        let uv_sets = &uv_sets[..uv_sets.len().min(MOST_UV_SETS)];
        sink.open(b"MESH");
        sink.int(NONE);
        sink.open(b"VRTS");
        sink.int(if colors.is_empty() { VERTEX_NORMALS } else { VERTEX_NORMALS | VERTEX_COLORS });
        sink.int(uv_sets.len() as i32);
        sink.int(2);
        for vertex in self.sources.iter().map(|&source| source as usize) {
            sink.floats::<3>(positions[vertex]);
            sink.floats::<3>(normals[vertex]);
            if let Some(&color) = colors.get(vertex) {
                sink.floats(color);
            }
            for set in uv_sets {
                sink.floats::<2>(set[vertex]);
            }
        }
        sink.close();
        for (material, corners) in &self.runs {
            sink.open(b"TRIS");
            sink.int(brushes.number(*material, self.mesh));
            for &corner in corners {
                sink.index(corner);
            }
            sink.close();
        }
        sink.close();
    }

    /// For each bone of the skin, its vertices in the file with their weights.
    pub fn weights(&self) -> Vec<Vec<(u32, f32)>> {
        let Some(skin) = &self.mesh.skin else { return Vec::new() };
        let mut weights = vec![Vec::new(); skin.offsets.len()];
        for (vertex, &source) in (0..).zip(&self.sources) {
            for influence in skin.of(source as usize) {
                weights[influence.bone as usize].push((vertex, influence.weight));
            }
        }
        weights
    }
}
