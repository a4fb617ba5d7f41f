//! The normals and the triangles of polygons.

use glam::{DVec2, DVec3, Vec3};

use super::{Faces, Mesh};

/// Cutting a polygon can take quadratic time, so one with more corners stays a fan.
const MOST_CORNERS: usize = 1024;

/// The unit normal on the side from which the face runs clockwise, or zero if it has no area.
pub(crate) fn face_normal(positions: &[Vec3], face: &[u32]) -> Vec3 {
    let point = |corner: u32| positions[corner as usize].as_dvec3();
    let origin = point(face[0]);
    let fan = face[1..].array_windows().map(|&[b, c]| (point(b) - origin).cross(point(c) - origin));
    fan.sum::<DVec3>().normalize_or_zero().as_vec3()
}

/// A unit normal for each position: the mean of its faces' normals, weighted by their angles there, as in D3DX.
/// It is zero where those cancel, as they do on a face that is written twice to be seen from both sides.
pub(crate) fn smooth_normals(positions: &[Vec3], faces: &Faces) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for face in faces.iter() {
        let normal = face_normal(positions, face);
        let point = |corner: usize| positions[face[corner % face.len()] as usize];
        let mut arriving = (point(0) - point(face.len() - 1)).normalize_or_zero();
        for (corner, &vertex) in face.iter().enumerate() {
            let leaving = (point(corner + 1) - point(corner)).normalize_or_zero();
            sums[vertex as usize] += normal * (-arriving.dot(leaving)).clamp(-1.0, 1.0).acos();
            arriving = leaving;
        }
    }
    for sum in &mut sums {
        *sum = if sum.length() > 1e-3 { sum.normalize() } else { Vec3::ZERO };
    }
    sums
}

/// The triangles of a polygon whose fan would spill over its outline, by the places of their corners in it. `None` if
/// the fan is right, or if the polygon crosses itself and so has no outline to keep.
fn cut_if_concave(positions: &[Vec3], face: &[u32]) -> Option<Vec<[usize; 3]>> {
    if !(4..=MOST_CORNERS).contains(&face.len()) {
        return None;
    }
    let origin = positions[face[0] as usize].as_dvec3();
    let point = |corner: u32| positions[corner as usize].as_dvec3() - origin;
    let fan = || face[1..].array_windows().map(|&[second, third]| point(second).cross(point(third)));
    let (normal, area) = fan().sum::<DVec3>().normalize_and_length();
    let spilled: f64 = fan().map(|triangle| (-triangle.dot(normal)).max(0.0)).sum();
    if area == 0.0 || spilled <= 1e-3 * area {
        return None;
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat: Vec<DVec2> =
        face.iter().map(|&corner| DVec2::new(point(corner).dot(across), point(corner).dot(up))).collect();
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat.iter().map(DVec2::to_array), &[], &mut corners);
    let mut triangles = corners.as_chunks::<3>().0.to_vec();
    let mut covered = 0.0;
    for triangle in &mut triangles {
        let [first, second, third] = triangle.map(|place| point(face[place]));
        let size = (second - first).cross(third - first).dot(normal);
        covered += size.abs();
        if size < 0.0 {
            triangle.swap(1, 2);
        }
    }
    ((covered - area).abs() <= 1e-4 * area).then_some(triangles)
}

impl Mesh {
    fn has_polygons(&self) -> bool {
        self.faces.corners.len() > 3 * self.faces.sizes.len()
    }

    pub fn concave_face_count(&self) -> usize {
        if !self.has_polygons() {
            return 0;
        }
        self.faces.iter().filter_map(|face| cut_if_concave(&self.positions, face)).count()
    }

    /// Leaves only faces whose fans keep their outlines.
    pub fn cut_concave_faces(&mut self) {
        if self.concave_face_count() == 0 {
            return;
        }
        let cuts: Vec<_> = self.faces.iter().map(|face| cut_if_concave(&self.positions, face)).collect();
        let normal_faces = self.normals.as_mut().and_then(|normals| normals.faces.as_mut());
        for faces in normal_faces.into_iter().chain([&mut self.faces]) {
            let mut cut_faces = Faces::default();
            for (face, cut) in faces.iter().zip(&cuts) {
                let Some(triangles) = cut else {
                    cut_faces.push(face);
                    continue;
                };
                for triangle in triangles {
                    cut_faces.push(&triangle.map(|place| face[place]));
                }
            }
            *faces = cut_faces;
        }
        if let Some(list) = &mut self.materials {
            let repeated =
                |(&slot, cut): (&u32, &Option<Vec<_>>)| std::iter::repeat_n(slot, cut.as_ref().map_or(1, Vec::len));
            list.face_slots = list.face_slots.iter().zip(&cuts).flat_map(repeated).collect();
        }
    }
}
