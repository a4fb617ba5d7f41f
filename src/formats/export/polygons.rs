//! A mesh's own polygons over its own vertices, for the formats that index normals apart from positions.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::asset::repair::agreement;
use crate::asset::vertex_copies::gather;
use crate::asset::{Asset, Faces, Mesh, MeshId, Normals};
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
    /// On the side from which their faces ran clockwise.
    pub normals: Vec<Vec3>,
    /// For each corner, one of `normals`.
    pub normal_corners: Vec<u32>,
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
        crate::turns::offer();
        let Reversed { mut faces, normals, normal_corners } = Reversed::new(mesh, is_mirrored);
        let sources = renumber_vertices(&mut faces, mesh.positions.len());

        crate::turns::offer();
        let slots = model.meshes()[id.index()].subsets.iter().map(|subset| subset.slot as u32);
        let subset_of_slot: foldhash::HashMap<u32, u32> = slots.zip(0..).collect();
        let subsets = match &mesh.materials {
            Some(list) if subset_of_slot.len() > 1 => {
                list.face_slots.iter().map(|slot| subset_of_slot.get(slot).copied().unwrap_or(0)).collect()
            }
            _ => vec![0; faces.sizes.len()],
        };
        let upright = |set: &Vec<Vec2>| {
            let mut uvs = gather(set, &sources);
            uvs.iter_mut().for_each(|uv| uv.y = 1.0 - uv.y);
            uvs
        };
        Self {
            positions: gather(&mesh.positions, &sources),
            uv_sets: mesh.uv_sets.iter().map(upright).collect(),
            colors: gather(&mesh.shown_colors(), &sources),
            skin: skin::build(&mesh.bones, mesh.positions.len()),
            sources,
            faces,
            normals,
            normal_corners,
            subsets,
        }
    }

    pub fn normal_at(&self, corner: usize) -> Vec3 {
        self.normals[self.normal_corners[corner] as usize]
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

/// A mesh's faces, each from its first corner backwards.
struct Reversed {
    faces: Faces,
    normals: Vec<Vec3>,
    normal_corners: Vec<u32>,
}

impl Reversed {
    fn new(mesh: &Mesh, is_mirrored: bool) -> Self {
        let Normals { vectors: mut normals, faces: normal_faces } = mesh.complete_normals();
        let mut faces = mesh.faces.clone();
        let mut normal_faces = normal_faces.unwrap_or_else(|| faces.clone());
        let agrees = agreement(&mesh.positions, &normals, faces.iter().zip(normal_faces.iter()), faces.sizes.len());
        if !agrees.unwrap_or(!is_mirrored) {
            normals.iter_mut().for_each(|normal| *normal = -*normal);
        }
        if faces.iter().any(|face| (0..face.len()).any(|place| is_repeated(face, place))) {
            [faces, normal_faces] = without_repeats(&faces, &normal_faces);
        } else {
            faces.reverse();
            normal_faces.reverse();
        }
        Self { faces, normals, normal_corners: normal_faces.corners }
    }
}

fn is_repeated(face: &[u32], place: usize) -> bool {
    face[place] == *face.get(place + 1).unwrap_or(&face[0])
}

/// Both, reversed. Blender drops a face that names a vertex twice, so a triangle that is written as a quad becomes a
/// triangle.
fn without_repeats(faces: &Faces, normal_faces: &Faces) -> [Faces; 2] {
    let mut kept = [Faces::default(), Faces::default()];
    for (face, normal_face) in faces.iter().zip(normal_faces.iter()) {
        let all = std::iter::once(0).chain((1..face.len()).rev());
        let keeps_all = all.clone().filter(|&place| !is_repeated(face, place)).count() < 3;
        let places = all.filter(|&place| keeps_all || !is_repeated(face, place));
        for (kept, own) in kept.iter_mut().zip([face, normal_face]) {
            kept.sizes.push(places.clone().count() as u32);
            kept.corners.extend(places.clone().map(|place| own[place]));
        }
    }
    kept
}

/// For each face, how many earlier ones have the same vertices.
fn layers(faces: &Faces, vertices: usize) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    // Few faces have both their highest vertex and their sum in common, and only those are compared.
    let mut sums = Vec::with_capacity(faces.sizes.len());
    let mut earlier = Vec::with_capacity(faces.sizes.len());
    let mut latest = vec![NONE; vertices];
    for (number, face) in (0..).zip(faces.iter()) {
        let highest = face.iter().copied().max().unwrap_or(0);
        earlier.push(std::mem::replace(&mut latest[highest as usize], number));
        sums.push(face.iter().copied().fold(0, u32::wrapping_add));
    }
    let mut suspects = vec![false; sums.len()];
    let mut around = Vec::new();
    for last in latest {
        around.clear();
        let chain = std::iter::successors(Some(last), |&face| earlier.get(face as usize).copied());
        around.extend(chain.map_while(|face| Some((*sums.get(face as usize)?, face))));
        around.sort_unstable();
        for [first, second] in around.array_windows().filter(|[first, second]| first.0 == second.0) {
            suspects[first.1 as usize] = true;
            suspects[second.1 as usize] = true;
        }
    }
    let mut counts = foldhash::HashMap::default();
    let layer = |(face, is_suspect): (&[u32], bool)| {
        if !is_suspect {
            return 0;
        }
        let mut sorted = face.to_vec();
        sorted.sort_unstable();
        *counts.entry(sorted).and_modify(|count| *count += 1).or_insert(0)
    };
    faces.iter().zip(suspects).map(layer).collect()
}

/// Leaves out unused vertices, and gives the old number of each new one. Blender drops a face with the same vertices
/// as another, so the back of a face that is written for both sides gets copies of them.
pub(crate) fn renumber_vertices(faces: &mut Faces, vertices: usize) -> Vec<u32> {
    let layers = layers(faces, vertices);
    let mut used = vec![false; vertices];
    for &vertex in &faces.corners {
        used[vertex as usize] = true;
    }
    let mut sources: Vec<u32> = (0..vertices as u32).filter(|&vertex| used[vertex as usize]).collect();
    let mut numbers = vec![0; vertices];
    for (number, &source) in (0..).zip(&sources) {
        numbers[source as usize] = number;
    }
    let mut copies = foldhash::HashMap::default();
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
