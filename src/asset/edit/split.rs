//! Divides vertices and meshes, for engines that keep less than a .x file can say.

use std::hash::Hash;
use std::sync::Arc;

use super::parts::PlacedMesh;
use crate::asset::vertex_copies::{VertexCopies, gather};
use crate::asset::{Asset, Directions, Faces, MaterialList, Mesh, Normals, Placement, SkinWeights};
use crate::diagnostic::{Budget, Result};

/// In a position, a normal and a UV.
const NUMBERS_IN_A_VERTEX: usize = 8;

impl Mesh {
    /// The material slot of each corner.
    pub fn corner_slots(&self) -> Vec<u32> {
        let Some(list) = &self.materials else { return vec![0; self.faces.corners.len()] };
        let faces = self.faces.sizes.iter().zip(&list.face_slots);
        faces.flat_map(|(&size, &slot)| std::iter::repeat_n(slot, size as usize)).collect()
    }

    /// Whether the corners of some vertex differ in `key`.
    pub fn shares_vertices<K: Copy + PartialEq>(&self, key: impl Fn(usize) -> K) -> bool {
        let mut first = vec![None; self.positions.len()];
        let mut corners = self.faces.corners.iter().enumerate();
        corners.any(|(corner, &vertex)| *first[vertex as usize].get_or_insert(key(corner)) != key(corner))
    }

    /// Copies a vertex for each `key` among its corners, and drops those that no face has. Returns a corner of each
    /// new vertex.
    pub fn separate_vertices<K: Hash + Eq>(&mut self, key: impl Fn(usize) -> K, budget: &Budget) -> Result<Vec<usize>> {
        let copies = VertexCopies::by_key(&mut self.faces.corners, self.positions.len(), |corner| key(corner as usize));
        self.copy_vertices(&copies.sources, budget)?;
        Ok(copies.first_corners.into_iter().map(|corner| corner as usize).collect())
    }

    pub fn has_one_normal_for_each_vertex(&self) -> bool {
        self.normals.as_ref().is_none_or(|own| own.faces.is_none() && own.vectors.len() == self.positions.len())
    }

    /// Afterwards its normals, if it has any, have no faces of their own.
    pub fn give_each_vertex_one_normal(&mut self, budget: &Budget) -> Result<()> {
        let Some(Normals { vectors, faces }) = self.normals.take() else { return Ok(()) };
        let indices = faces.map_or_else(|| self.faces.corners.clone(), |faces| faces.corners);
        if indices == self.faces.corners && vectors.len() == self.positions.len() {
            self.normals = Some(Normals { vectors, faces: None });
            return Ok(());
        }
        let normal = |corner: usize| vectors[indices[corner] as usize];
        let corners = self.separate_vertices(|corner| normal(corner).to_array().map(f32::to_bits), budget)?;
        self.normals = Some(Normals { vectors: corners.into_iter().map(normal).collect(), faces: None });
        Ok(())
    }

    /// Cuts each polygon into the triangles of its fan.
    pub fn triangulate(&mut self) {
        if let Some(list) = &mut self.materials {
            let faces = self.faces.sizes.iter().zip(&list.face_slots);
            list.face_slots = faces.flat_map(|(&size, &slot)| std::iter::repeat_n(slot, size as usize - 2)).collect();
        }
        for faces in self.normals.iter_mut().flat_map(|normals| &mut normals.faces).chain([&mut self.faces]) {
            for face in std::mem::take(faces).iter() {
                for &[second, third] in face[1..].array_windows() {
                    faces.push(&[face[0], second, third]);
                }
            }
        }
    }

    /// As [`Self::keep_vertices`], with the normals.
    fn copy_vertices(&mut self, sources: &[u32], budget: &Budget) -> Result<()> {
        let counts = self.bone_counts();
        let size = |vertex: usize| NUMBERS_IN_A_VERTEX + 2 * counts.get(vertex).copied().unwrap_or(0) as usize;
        let after: usize = sources.iter().map(|&source| size(source as usize)).sum();
        budget.spend(after.saturating_sub((0..self.positions.len()).map(size).sum()), 1)?;
        if let Some(Normals { vectors, faces: None }) = &mut self.normals {
            *vectors = gather(vectors, sources);
        }
        self.keep_vertices(sources);
        Ok(())
    }
}

/// Splits each mesh for which `pieces_of` numbers the piece of each face. The pieces stay where the mesh was, so
/// that no frame is added.
pub(crate) fn split_meshes(
    asset: &mut Asset,
    pieces_of: impl Fn(&Asset, &Mesh) -> Option<Vec<u32>>,
    budget: &Budget,
) -> Result<()> {
    for PlacedMesh { mesh, placements } in asset.take_meshes() {
        let Some(face_pieces) = pieces_of(asset, &mesh) else {
            asset.add_meshes([PlacedMesh { mesh, placements }]);
            continue;
        };
        for Piece { mesh, bones } in split(Arc::unwrap_or_clone(mesh), &face_pieces, budget)? {
            budget.spend(placements.len(), 16 * (bones.len() + 1))?;
            let place = |whole: &Placement| Placement {
                mesh: whole.mesh,
                frame: whole.frame,
                bones: bones.iter().map(|&bone| whole.bones[bone]).collect(),
            };
            asset.add_meshes([PlacedMesh { mesh: Arc::new(mesh), placements: placements.iter().map(place).collect() }]);
        }
    }
    Ok(())
}

#[derive(Default)]
struct Piece {
    mesh: Mesh,
    /// Which of the whole's bones it has.
    bones: Vec<usize>,
}

fn split(mut whole: Mesh, face_pieces: &[u32], budget: &Budget) -> Result<Vec<Piece>> {
    whole.give_each_vertex_one_normal(budget)?;
    let all_faces = std::mem::take(&mut whole.faces);
    let mut faces: Vec<(usize, &[u32])> = all_faces.iter().enumerate().collect();
    faces.sort_by_key(|face| face_pieces[face.0]);

    // The vertices of all pieces are made in one row, which is then cut.
    let mut sources: Vec<u32> = Vec::new();
    let mut latest_copies: Vec<Option<usize>> = vec![None; whole.positions.len()];
    let mut pieces = Vec::new();
    let mut ranges = Vec::new();
    for own in faces.chunk_by(|a, b| face_pieces[a.0] == face_pieces[b.0]) {
        let start = sources.len();
        let mut faces = Faces { sizes: own.iter().map(|face| face.1.len() as u32).collect(), corners: Vec::new() };
        for &vertex in own.iter().flat_map(|face| face.1) {
            let latest = &mut latest_copies[vertex as usize];
            latest.take_if(|copy| *copy < start);
            let copy = *latest.get_or_insert_with(|| {
                sources.push(vertex);
                sources.len() - 1
            });
            faces.corners.push((copy - start) as u32);
        }
        let materials = whole.materials.as_ref().map(|list| used_slots(list, own.iter().map(|face| face.0)));
        let mut label = whole.label.clone();
        if !pieces.is_empty() && !label.name.is_empty() {
            label.name = format!("{}_part{}", &*label.name, pieces.len() + 1).as_str().into();
        }
        pieces.push(Piece { mesh: Mesh { label, faces, materials, ..Mesh::default() }, bones: Vec::new() });
        ranges.push(start..sources.len());
    }
    whole.copy_vertices(&sources, budget)?;
    for (piece, range) in pieces.iter_mut().zip(&ranges) {
        cut_vertices(&whole, range, &mut piece.mesh);
    }
    for (number, bone) in whole.bones.iter().enumerate() {
        for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights).filter(|pair| *pair.1 > 0.0) {
            let place = ranges.partition_point(|range| range.end <= vertex as usize);
            let Piece { mesh, bones } = &mut pieces[place];
            if bones.last() != Some(&number) {
                bones.push(number);
                mesh.bones.push(SkinWeights {
                    label: bone.label.clone(),
                    bone: bone.bone.clone(),
                    vertices: Vec::new(),
                    weights: Vec::new(),
                    offset: bone.offset,
                });
            }
            let own = &mut mesh.bones[bones.len() - 1];
            own.vertices.push(vertex - ranges[place].start as u32);
            own.weights.push(weight);
        }
    }
    Ok(pieces)
}

/// The list for some of the faces, with only the slots that they use.
fn used_slots(list: &MaterialList, faces: impl Iterator<Item = usize>) -> MaterialList {
    let old: Vec<u32> = faces.map(|face| list.face_slots[face]).collect();
    let mut used = old.clone();
    used.sort_unstable();
    used.dedup();
    MaterialList {
        face_slots: old.iter().map(|slot| used.partition_point(|other| other < slot) as u32).collect(),
        slots: used.iter().map(|&slot| list.slots[slot as usize]).collect(),
    }
}

fn cut_vertices(whole: &Mesh, range: &std::ops::Range<usize>, piece: &mut Mesh) {
    fn cut<T: Clone>(values: &[T], range: &std::ops::Range<usize>) -> Vec<T> {
        values.get(range.clone()).unwrap_or_default().to_vec()
    }
    piece.positions = cut(&whole.positions, range);
    piece.colors = cut(&whole.colors, range);
    piece.uv_sets = whole.uv_sets.iter().map(|set| cut(set, range)).collect();
    piece.normals = whole.normals.as_ref().map(|own| Normals { vectors: cut(&own.vectors, range), faces: None });
    piece.directions =
        whole.directions.iter().map(|own| Directions { kind: own.kind, vectors: cut(&own.vectors, range) }).collect();
    piece.source_vertices = whole.source_vertices.as_ref().map(|sources| cut(sources, range));
}
