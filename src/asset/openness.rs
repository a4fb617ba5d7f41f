//! Which parts of a mesh have a rim, past which the backs of their faces can be seen.

use std::collections::HashMap;

use super::Mesh;

impl Mesh {
    /// For each face, whether it is connected to an edge that no face runs along the other way. Vertices in one place
    /// count as one.
    pub fn faces_in_open_parts(&self) -> Vec<bool> {
        let mut first_at = HashMap::with_capacity(self.positions.len());
        let places = self.positions.iter().map(|position| (*position + 0.0).to_array().map(f32::to_bits));
        let welded: Vec<u32> =
            places.zip(0..).map(|(place, vertex)| *first_at.entry(place).or_insert(vertex)).collect();
        let mut parts: Vec<u32> = (0..welded.len() as u32).collect();
        let mut edges = Vec::with_capacity(self.faces.corners.len());
        for face in self.faces.iter() {
            for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
                let [from, to] = [from, to].map(|vertex| welded[vertex as usize]);
                edges.push(([from.min(to), from.max(to)], from.cmp(&to) as i64));
                let joined = root(&mut parts, from);
                parts[joined as usize] = root(&mut parts, to);
            }
        }
        edges.sort_unstable_by_key(|edge| edge.0);
        let mut is_open = vec![false; parts.len()];
        for uses in edges.chunk_by(|a, b| a.0 == b.0) {
            if uses.iter().map(|edge| edge.1).sum::<i64>() != 0 {
                is_open[root(&mut parts, uses[0].0[0]) as usize] = true;
            }
        }
        self.faces.iter().map(|face| is_open[root(&mut parts, welded[face[0] as usize]) as usize]).collect()
    }
}

/// The vertex that stands for all that are connected to this one.
fn root(parts: &mut [u32], mut vertex: u32) -> u32 {
    while parts[vertex as usize] != vertex {
        let above = parts[parts[vertex as usize] as usize];
        parts[vertex as usize] = above;
        vertex = above;
    }
    vertex
}
