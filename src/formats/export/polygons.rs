//! A mesh's own polygons over its own vertices, for the formats that index normals apart from positions.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use crate::asset::repair::agreement;
use crate::asset::{Asset, Faces, MeshId};
use crate::diagnostic::{Error, Result};
use crate::scene::build::skin;
use crate::scene::{Influence, Model, Skin};

/// Face corners that may be written again for instances that a format cannot share.
const REPEATED_CORNERS: usize = 5_000_000;

/// The vertices are those that faces use, still in the mesh's own space.
pub(crate) struct Polygons {
    pub positions: Vec<Vec3>,
    /// With v running up the image.
    pub uv_sets: Vec<Vec<Vec2>>,
    pub colors: Vec<[f32; 4]>,
    /// Reversed.
    pub faces: Faces,
    /// For each corner, on the side from which its face ran clockwise.
    pub normals: Vec<Vec3>,
    /// For each face, one of the subsets of the model's mesh.
    pub subsets: Vec<u32>,
    /// By the numbers that the vertices have in the asset.
    skin: Option<Skin>,
    sources: Vec<u32>,
}

impl Polygons {
    /// One for each mesh that is placed.
    pub fn of_all(asset: &Asset, model: &Model) -> HashMap<MeshId, Self> {
        let worlds = model.scene.rest_worlds();
        let mut all = HashMap::new();
        for instance in model.instances() {
            let is_mirrored = || model.scene.is_mirrored(instance, &worlds);
            all.entry(instance.mesh).or_insert_with(|| Self::new(asset, model, instance.mesh, is_mirrored()));
        }
        all
    }

    fn new(asset: &Asset, model: &Model, id: MeshId, is_mirrored: bool) -> Self {
        let mesh = &asset.meshes[id.index()];
        let given = mesh.complete_normals();
        let with_normals = || mesh.faces.iter().zip(given.faces.as_ref().unwrap_or(&mesh.faces).iter());
        let agrees = agreement(&mesh.positions, &given.vectors, with_normals(), mesh.faces.sizes.len());
        let side = if agrees.unwrap_or(!is_mirrored) { 1.0 } else { -1.0 };
        let corners = mesh.faces.corners.len();
        let mut faces =
            Faces { sizes: Vec::with_capacity(mesh.faces.sizes.len()), corners: Vec::with_capacity(corners) };
        let mut normals = Vec::with_capacity(corners);
        let mut places = Vec::new();
        for (face, normal_face) in with_normals() {
            reversed_corners(face, &mut places);
            faces.sizes.push(places.len() as u32);
            faces.corners.extend(places.iter().map(|&place| face[place]));
            normals.extend(places.iter().map(|&place| given.vectors[normal_face[place] as usize] * side));
        }
        let sources = renumber_vertices(&mut faces, mesh.positions.len());

        let slots = model.meshes()[id.index()].subsets.iter().map(|subset| subset.slot as u32);
        let subset_of_slot: HashMap<u32, u32> = slots.zip(0..).collect();
        let subsets = match &mesh.materials {
            Some(list) => list.face_slots.iter().map(|slot| subset_of_slot.get(slot).copied().unwrap_or(0)).collect(),
            None => vec![0; faces.sizes.len()],
        };
        let upright = |set: &Vec<Vec2>| gather(set, &sources).iter().map(|uv| Vec2::new(uv.x, 1.0 - uv.y)).collect();
        Self {
            positions: gather(&mesh.positions, &sources),
            uv_sets: mesh.uv_sets.iter().map(upright).collect(),
            colors: gather(&mesh.shown_colors(), &sources),
            skin: skin::build(&mesh.bones, mesh.positions.len()),
            sources,
            faces,
            normals,
            subsets,
        }
    }

    /// The bones of a vertex, numbered as in the model's mesh. Without a skin it has one, the mesh's frame.
    pub fn influences(&self, vertex: usize) -> &[Influence] {
        self.skin.as_ref().map_or(&[Influence { bone: 0, weight: 1.0 }], |skin| skin.of(self.sources[vertex] as usize))
    }

    /// Refuses to write a mesh for each of `instances` if that repeats too much.
    pub fn check_repeats(asset: &Asset, instances: impl Iterator<Item = MeshId>) -> Result<()> {
        let mut sizes = vec![None; asset.meshes.len()];
        let mut repeated = 0_usize;
        for mesh in instances.map(MeshId::index) {
            match sizes[mesh] {
                Some(size) => repeated = repeated.saturating_add(size),
                None => sizes[mesh] = Some(asset.meshes[mesh].value_count()),
            }
        }
        if repeated > REPEATED_CORNERS {
            let what = "face corners and weights that this format repeats for instances; glTF shares them";
            return Err(Error::limit(REPEATED_CORNERS, what));
        }
        Ok(())
    }
}

/// The places of a face's corners from the first one backwards. Blender drops a face that names a vertex twice, so
/// a triangle that is written as a quad becomes a triangle.
fn reversed_corners(face: &[u32], places: &mut Vec<usize>) {
    let all = std::iter::once(0).chain((1..face.len()).rev());
    places.clear();
    places.extend(all.clone().filter(|&place| face[place] != *face.get(place + 1).unwrap_or(&face[0])));
    if places.len() < 3 {
        places.clear();
        places.extend(all);
    }
}

/// Leaves out unused vertices, and gives the old number of each new one. Blender drops a face with the same vertices
/// as another, so the back of a face that is written for both sides gets copies of them.
pub(crate) fn renumber_vertices(faces: &mut Faces, vertices: usize) -> Vec<u32> {
    let mut sorted = faces.clone();
    for face in faces_mut(&mut sorted) {
        face.sort_unstable();
    }
    let mut in_order: Vec<(&[u32], u32)> = sorted.iter().zip(0..).collect();
    in_order.par_sort();
    let mut layers = vec![0_u32; in_order.len()];
    for alike in in_order.chunk_by(|a, b| a.0 == b.0) {
        for (layer, &(_, face)) in (0..).zip(alike) {
            layers[face as usize] = layer;
        }
    }
    let mut used = vec![false; vertices];
    for &vertex in &faces.corners {
        used[vertex as usize] = true;
    }
    let mut sources: Vec<u32> = (0..vertices as u32).filter(|&vertex| used[vertex as usize]).collect();
    let mut numbers = vec![0; vertices];
    for (number, &source) in (0..).zip(&sources) {
        numbers[source as usize] = number;
    }
    let mut copies = HashMap::new();
    for (face, layer) in faces_mut(faces).zip(layers) {
        for corner in face {
            *corner = match layer {
                0 => numbers[*corner as usize],
                _ => *copies.entry((layer, *corner)).or_insert_with(|| {
                    sources.push(*corner);
                    sources.len() as u32 - 1
                }),
            };
        }
    }
    sources
}

fn faces_mut(faces: &mut Faces) -> impl Iterator<Item = &mut [u32]> {
    let mut rest = faces.corners.as_mut_slice();
    faces.sizes.iter().map_while(move |&size| rest.split_off_mut(..size as usize))
}

fn gather<T: Copy>(values: &[T], sources: &[u32]) -> Vec<T> {
    sources.iter().map_while(|&source| values.get(source as usize).copied()).collect()
}
