//! Polygons and skins. A .x vertex has one UV and one colour, so it is split where its corners differ in those.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use glam::{DVec2, DVec4, Vec2, Vec3, Vec4};

use super::materials::Slot;
use super::{label_of, matrix, vector};
use crate::asset::{Faces, FrameId, Label, MaterialList, Mesh, SkinWeights};
use crate::diagnostic::{Result, quoted};
use crate::formats::import::{Budget, LeftOut, NO_NORMAL, UvMapping, malformed, normals_by_corner, space};

/// A corner of a face in the file.
#[derive(Clone, Copy)]
struct Corner {
    index: u32,
    slot: u32,
}

/// Returns the mesh, and the frame of each of its bones.
pub(super) fn read(
    stated: &ufbx::Mesh,
    slots: &[Slot],
    frames: &[Option<FrameId>],
    budget: &Budget,
    left_out: &mut LeftOut,
) -> Result<(Mesh, Vec<FrameId>)> {
    left_out.add_if(stated.num_point_faces + stated.num_line_faces > 0, "points and lines");
    left_out.add_if(stated.color_sets.len() > 1, "further sets of vertex colours");
    budget.spend_on_name(&stated.element.name)?;
    let uv_sets = stated.uv_sets.len().min(UvMapping::SETS);
    budget.spend(stated.num_indices + stated.num_vertices, 3 + uv_sets)?;

    let mut sizes = Vec::with_capacity(stated.faces.len());
    let mut face_slots = Vec::with_capacity(stated.faces.len());
    let mut corners = Vec::with_capacity(stated.num_indices);
    for (number, face) in stated.faces.iter().enumerate().filter(|(_, face)| face.num_indices >= 3) {
        let slot = stated.face_material.get(number).map_or(0, |&slot| slot as usize).min(slots.len() - 1);
        let first = face.index_begin as usize;
        let clockwise = std::iter::once(first).chain((first + 1..first + face.num_indices as usize).rev());
        corners.extend(clockwise.map(|index| Corner { index: index as u32, slot: slot as u32 }));
        sizes.push(face.num_indices);
        face_slots.push(slot as u32);
    }

    let looks = Looks::new(stated, slots, uv_sets);
    let (vertices, indices) = split(&looks, &corners)?;
    let points: Vec<usize> =
        vertices.iter().map(|corner| stated.vertex_indices[corner.index as usize] as usize).collect();
    let mut positions = Cow::from(&*stated.vertices);
    for morphs in &stated.blend_deformers {
        ufbx::add_blend_vertex_offsets(morphs, positions.to_mut(), 1.0);
    }
    let mut mesh = Mesh {
        label: label_of(&stated.element),
        positions: points.iter().map(|&point| space::vector(vector(positions[point]))).collect(),
        faces: Faces { sizes, corners: indices },
        materials: Some(MaterialList::new(face_slots, slots.iter().map(|slot| slot.material))),
        ..Mesh::default()
    };
    let (normals, normal_corners) = normals(&stated.vertex_normal, &corners, &mesh);
    mesh.normals = Some(normals_by_corner(&mesh, normals, normal_corners));
    let uvs = (0..uv_sets).map(|set| vertices.iter().map(|&corner| looks.uv(set, corner)).collect());
    mesh.uv_sets = uvs.collect();
    if looks.colored {
        mesh.colors = vertices.iter().map(|&corner| looks.color(corner).into()).collect();
    }
    let mut bones = Vec::new();
    if let Some(skin) = stated.skin_deformers.first() {
        (mesh.bones, bones) = weights(skin, &points, frames, budget)?;
    }
    Ok((mesh, bones))
}

/// What may differ among the corners that meet at a point.
struct Looks<'a> {
    stated: &'a ufbx::Mesh,
    slots: &'a [Slot],
    uv_sets: usize,
    colored: bool,
    has_alpha: bool,
}

fn value_at<T: Copy>(values: &[T], indices: &[u32], corner: Corner) -> Option<T> {
    values.get(*indices.get(corner.index as usize)? as usize).copied()
}

fn rgba(color: ufbx::Vec4) -> Vec4 {
    DVec4::new(color.x, color.y, color.z, color.w).as_vec4()
}

impl<'a> Looks<'a> {
    fn new(stated: &'a ufbx::Mesh, slots: &'a [Slot], uv_sets: usize) -> Self {
        let colors = || stated.vertex_color.values.iter().copied().map(rgba);
        // A mesh that was never painted may still have a layer of white, or of zeros.
        let colored = [Vec4::ONE, Vec4::ZERO].iter().all(|&blank| colors().any(|color| color != blank));
        Self { stated, slots, uv_sets, colored, has_alpha: colors().any(|color| color.w > 0.0) }
    }

    fn uv(&self, set: usize, corner: Corner) -> Vec2 {
        let upwards = self.slots[corner.slot as usize].mapping.uv(set, |set| {
            let uvs = self.stated.uv_sets.get(set).map(|set| &set.vertex_uv);
            let uv = uvs.and_then(|uvs| value_at(&uvs.values, &uvs.indices, corner));
            uv.map_or(Vec2::ZERO, |uv| DVec2::new(uv.x, uv.y).as_vec2())
        });
        upwards.with_y(1.0 - upwards.y)
    }

    fn color(&self, corner: Corner) -> Vec4 {
        let colors = &self.stated.vertex_color;
        let color = value_at(&colors.values, &colors.indices, corner).map_or(Vec4::ONE, rgba);
        let alpha = if self.has_alpha { color.w } else { 1.0 };
        color.with_w(alpha * self.slots[corner.slot as usize].alpha)
    }

    /// A quick way to tell that two corners have the same [`Self::key`].
    fn have_same_sources(&self, first: Corner, second: Corner) -> bool {
        let are_same = |indices: &[u32]| indices.get(first.index as usize) == indices.get(second.index as usize);
        first.slot == second.slot
            && are_same(&self.stated.vertex_color.indices)
            && self.stated.uv_sets.iter().all(|set| are_same(&set.vertex_uv.indices))
    }

    fn key(&self, corner: Corner) -> [u32; 4 + 2 * UvMapping::SETS] {
        let mut key = [0.0; 4 + 2 * UvMapping::SETS];
        if self.colored {
            self.color(corner).write_to_slice(&mut key[..4]);
        }
        for set in 0..self.uv_sets {
            self.uv(set, corner).write_to_slice(&mut key[4 + 2 * set..][..2]);
        }
        key.map(f32::to_bits)
    }
}

/// Returns a corner that stands for each vertex, and the vertex of each corner. The file's points that are used come
/// first, in their order.
fn split(looks: &Looks<'_>, corners: &[Corner]) -> Result<(Vec<Corner>, Vec<u32>)> {
    let stated = looks.stated;
    let mut firsts = vec![None; stated.vertices.len()];
    for &corner in corners {
        let Some(first) = firsts.get_mut(stated.vertex_indices[corner.index as usize] as usize) else {
            return Err(malformed(format!(
                "a face of {} has a vertex that does not exist",
                quoted(&stated.element.name)
            )));
        };
        first.get_or_insert(corner);
    }
    let mut vertices = Vec::with_capacity(firsts.len());
    let mut numbers = Vec::with_capacity(firsts.len());
    for first in firsts {
        numbers.push(vertices.len() as u32);
        vertices.extend(first);
    }
    let mut copies = HashMap::new();
    let indices = corners.iter().map(|&corner| {
        let number = numbers[stated.vertex_indices[corner.index as usize] as usize];
        if looks.have_same_sources(corner, vertices[number as usize]) {
            return number;
        }
        let key = looks.key(corner);
        if key == looks.key(vertices[number as usize]) {
            return number;
        }
        *copies.entry((number, key)).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    });
    let indices = indices.collect();
    Ok((vertices, indices))
}

/// The first normal of each vertex, then each further one once; and the index for each corner.
fn normals(stated: &ufbx::VertexVec3, corners: &[Corner], mesh: &Mesh) -> (Vec<Vec3>, Vec<u32>) {
    let mut vectors = vec![Vec3::Y; mesh.positions.len()];
    // For each vertex, the file's number of its first normal.
    let mut firsts = vec![NO_NORMAL; mesh.positions.len()];
    let mut further = HashMap::new();
    let indices = corners.iter().zip(&mesh.faces.corners).map(|(&corner, &vertex)| {
        let first = &mut firsts[vertex as usize];
        let number = stated.indices.get(corner.index as usize).copied().unwrap_or(NO_NORMAL);
        if number == *first && number != NO_NORMAL {
            return vertex;
        }
        let normal = stated.values.get(number as usize).map(|&normal| space::vector(vector(normal)));
        let Some(normal) = normal.filter(|normal| *normal != Vec3::ZERO) else { return NO_NORMAL };
        if *first == NO_NORMAL {
            *first = number;
            vectors[vertex as usize] = normal;
        }
        if vectors[vertex as usize] == normal {
            return vertex;
        }
        *further.entry(normal.to_array().map(f32::to_bits)).or_insert_with(|| {
            vectors.push(normal);
            vectors.len() as u32 - 1
        })
    });
    let indices = indices.collect();
    (vectors, indices)
}

/// `points` has the file's number for each vertex.
fn weights(
    skin: &ufbx::SkinDeformer,
    points: &[usize],
    frames: &[Option<FrameId>],
    budget: &Budget,
) -> Result<(Vec<SkinWeights>, Vec<FrameId>)> {
    budget.spend(skin.clusters.len(), 32)?;
    for bone in skin.clusters.iter().filter_map(|cluster| cluster.bone_node.as_ref()) {
        budget.spend_on_name(&bone.element.name)?;
    }
    let counts = points.iter().filter_map(|&point| skin.vertices.get(point)).map(|own| own.num_weights as usize);
    budget.spend(counts.fold(0, usize::saturating_add), 2)?;
    let room = |cluster: &ufbx::SkinCluster| {
        (Vec::with_capacity(cluster.num_weights), Vec::with_capacity(cluster.num_weights))
    };
    let mut lists: Vec<_> = skin.clusters.iter().map(|cluster| room(cluster)).collect();
    for (vertex, &point) in (0..).zip(points) {
        let Some(own) = skin.vertices.get(point) else { continue };
        let own = &(*skin.weights)[own.weight_begin as usize..][..own.num_weights as usize];
        let counted = || own.iter().filter(|weight| weight.weight > 0.0);
        // In FBX they are shares, and need not sum to 1.
        let sum: f64 = counted().map(|weight| weight.weight).sum();
        for weight in counted() {
            let (vertices, weights) = &mut lists[weight.cluster_index as usize];
            vertices.push(vertex);
            weights.push((weight.weight / sum) as f32);
        }
    }
    let bones = skin.clusters.iter().zip(lists).filter_map(|(cluster, (vertices, weights))| {
        let node = cluster.bone_node.as_ref().filter(|_| !vertices.is_empty())?;
        let frame = frames[node.element.typed_id as usize]?;
        let offset = space::matrix(matrix(&cluster.geometry_to_bone));
        Some((
            SkinWeights { label: Label::default(), bone: (*node.element.name).into(), vertices, weights, offset },
            frame,
        ))
    });
    Ok(bones.unzip())
}
