//! The backs of two-sided faces, for formats in which a face has one side.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Asset, Blend, Faces, Material, Mesh, Normals, affine, handedness};
use crate::images::Alpha;

/// What is known of a material's faces.
#[derive(Clone, Copy, Default)]
struct Sides {
    has_back: bool,
    is_see_through: bool,
}

impl Asset {
    /// Gives two-sided faces a reversed twin wherever their backs can be seen, and makes their materials one-sided.
    /// Flight Simulator's materials, which say it themselves, are left alone.
    pub(crate) fn add_back_faces(&mut self) {
        let mut has_back = Vec::with_capacity(self.materials.len());
        for material in &mut self.materials {
            let says_so_itself = !self.x.unknown.of(&material.label).is_empty();
            has_back.push(!says_so_itself && std::mem::take(&mut material.surface.two_sided));
        }
        if !has_back.contains(&true) {
            return;
        }
        let materials = self.materials.iter().zip(has_back);
        let sides: Vec<Sides> = materials
            .map(|(material, has_back)| Sides { has_back, is_see_through: self.is_see_through(material) })
            .collect();
        let worlds = self.rest_worlds();
        let turned_by_clips = self.frames_that_clips_mirror();
        let mut mirrored = vec![None; self.meshes.len()];
        let mut shows_inside = vec![false; self.meshes.len()];
        for placement in &self.placements {
            let index = placement.mesh.index();
            mirrored[index].get_or_insert_with(|| self.is_mirrored(placement, &worlds));
            shows_inside[index] |= placement.frame.is_some_and(|frame| turned_by_clips[frame.index()]);
        }
        for ((mesh, mirrored), shows_inside) in self.meshes.iter_mut().zip(mirrored).zip(shows_inside) {
            let Some(list) = &mesh.materials else { continue };
            let of_slot = |slot: u32| list.slots[slot as usize].map_or(Sides::default(), |id| sides[id.index()]);
            let of_faces: Vec<Sides> = list.face_slots.iter().map(|&slot| of_slot(slot)).collect();
            if of_faces.iter().any(|sides| sides.has_back) {
                let seen = of_faces.iter().zip(mesh.faces_with_visible_backs(&of_faces, mirrored == Some(true)));
                let doubled: Vec<bool> = seen.map(|(sides, seen)| sides.has_back && (seen || shows_inside)).collect();
                if doubled.contains(&true) {
                    double_faces(Arc::make_mut(mesh), &doubled);
                }
            }
        }
    }

    fn is_see_through(&self, material: &Material) -> bool {
        let image = material.surface.color_map.and_then(|id| self.textures[id.index()].file.as_ref());
        match material.surface.blend {
            Blend::Opaque => false,
            Blend::Additive => true,
            Blend::ByAlpha | Blend::Masked { .. } => {
                material.diffuse[3] < 1.0 || image.is_some_and(|image| image.alpha() != Alpha::Opaque)
            }
        }
    }

    /// For each frame, whether a scale key of it or of a frame above it has the other handedness than at rest.
    pub(crate) fn frames_that_clips_mirror(&self) -> Vec<bool> {
        let mut mirrored = vec![false; self.frames.len()];
        for track in self.clips.iter().flat_map(|clip| &clip.tracks) {
            let at_rest = handedness(&affine(&self.frames[track.frame.index()].matrix)) as f32;
            let mut scales = track.animation.scale.values.iter();
            mirrored[track.frame.index()] |= scales.any(|scale| scale.element_product() * at_rest < 0.0);
        }
        for (index, frame) in self.frames.iter().enumerate() {
            mirrored[index] |= frame.parent.is_some_and(|parent| mirrored[parent.index()]);
        }
        mirrored
    }
}

/// A connected part of a mesh has the number of one of its vertices.
struct Parts {
    of_faces: Vec<usize>,
    is_open: Vec<bool>,
}

impl Mesh {
    /// For each face, whether it is connected to an edge that no face runs along the other way.
    pub fn faces_in_open_parts(&self) -> Vec<bool> {
        let Parts { of_faces, is_open } = self.parts();
        of_faces.into_iter().map(|part| is_open[part]).collect()
    }

    /// Vertices in one place count as one.
    fn parts(&self) -> Parts {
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
        let of_faces = self.faces.iter().map(|face| root(&mut parts, welded[face[0] as usize]) as usize).collect();
        Parts { of_faces, is_open }
    }

    /// For each face, whether it belongs to a part that has a rim, can be seen into, or is wound inside-out.
    fn faces_with_visible_backs(&self, sides: &[Sides], mirrored: bool) -> Vec<bool> {
        let Parts { of_faces, is_open: mut shows_backs } = self.parts();
        let is_faded = |&vertex: &u32| self.colors.get(vertex as usize).is_some_and(|color| color[3] < 1.0);
        let mut volumes = vec![0.0; shows_backs.len()];
        for ((face, &part), sides) in self.faces.iter().zip(&of_faces).zip(sides) {
            shows_backs[part] |= sides.is_see_through || face.iter().any(is_faded);
            let at = |vertex: u32| self.positions[vertex as usize].as_dvec3() - self.positions[part].as_dvec3();
            volumes[part] +=
                face[1..].windows(2).map(|edge| at(face[0]).dot(at(edge[0]).cross(at(edge[1])))).sum::<f64>();
        }
        let is_inside_out = |volume: f64| if mirrored { volume > 0.0 } else { volume < 0.0 };
        of_faces.into_iter().map(|part| shows_backs[part] || is_inside_out(volumes[part])).collect()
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

fn double_faces(mesh: &mut Mesh, doubled: &[bool]) {
    let double = |faces: &mut Faces, offset: u32| {
        let mut backs = Faces::default();
        for (face, _) in faces.iter().zip(doubled).filter(|face| *face.1) {
            backs.push(face);
        }
        backs.reverse();
        faces.sizes.extend(backs.sizes);
        faces.corners.extend(backs.corners.into_iter().map(|corner| corner + offset));
    };
    if let Some(Normals { vectors, faces }) = &mut mesh.normals {
        double(faces.get_or_insert_with(|| mesh.faces.clone()), vectors.len() as u32);
        *vectors = vectors.iter().copied().chain(vectors.iter().map(|&normal| -normal)).collect();
    }
    double(&mut mesh.faces, 0);
    if let Some(list) = &mut mesh.materials {
        let backs: Vec<u32> = list.face_slots.iter().zip(doubled).filter(|face| *face.1).map(|face| *face.0).collect();
        list.face_slots.extend(backs);
    }
}
