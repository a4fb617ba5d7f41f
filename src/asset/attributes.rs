//! A mesh's colours and normals as they are shown.

use glam::Vec3;

use super::polygons::{face_normal, smooth_normals};
use super::{Direction, Faces, Mesh, Normals};

/// Vertex colours that would hide their mesh, which exporters write when the author set none.
#[derive(Clone, Copy)]
pub(crate) enum Blankness {
    AllZero,
    AlphaZero,
}

impl Blankness {
    pub fn of(colors: &[[f32; 4]]) -> Option<Self> {
        let blankness = colors.iter().try_fold(None, |so_far, &color| match (so_far, color) {
            (None | Some(Self::AllZero), [0.0, 0.0, 0.0, 0.0]) => Some(Some(Self::AllZero)),
            (_, [.., alpha]) => (alpha <= 0.0).then_some(Some(Self::AlphaZero)),
        });
        blankness.flatten()
    }
}

impl Mesh {
    /// Colours that would hide the mesh are gone, or opaque.
    pub fn shown_colors(&self) -> Vec<[f32; 4]> {
        match Blankness::of(&self.colors) {
            Some(Blankness::AllZero) => Vec::new(),
            Some(Blankness::AlphaZero) => {
                self.colors.iter().map(|&[red, green, blue, _]| [red, green, blue, 1.0]).collect()
            }
            None => self.colors.clone(),
        }
    }

    /// One for each position, or none at all.
    pub fn shader_normals(&self) -> &[Vec3] {
        let normals = self.directions.iter().find(|directions| directions.kind == Direction::Normal);
        normals.map_or(&[], |normals| &normals.vectors)
    }

    /// A normal for every corner: the file's, or else computed on the side from which the faces run clockwise.
    pub fn complete_normals(&self) -> Normals {
        match &self.normals {
            Some(normals) => normals.clone(),
            None => fill_in_normals(self.shader_normals().to_vec(), &self.positions, &self.faces),
        }
    }
}

/// Computes those of `normals` that are absent or zero.
fn fill_in_normals(mut normals: Vec<Vec3>, positions: &[Vec3], faces: &Faces) -> Normals {
    normals.resize(positions.len(), Vec3::ZERO);
    if normals.contains(&Vec3::ZERO) {
        let computed = normals.iter_mut().zip(smooth_normals(positions, faces));
        for (normal, smooth) in computed.filter(|(normal, _)| **normal == Vec3::ZERO) {
            *normal = smooth;
        }
    }
    if !normals.contains(&Vec3::ZERO) {
        return Normals { vectors: normals, faces: None };
    }
    let mut corners = Vec::with_capacity(faces.corners.len());
    for face in faces.iter() {
        let flat = normals.len() as u32;
        let is_open = |normals: &[Vec3], vertex: u32| normals[vertex as usize] == Vec3::ZERO;
        if face.iter().any(|&vertex| is_open(&normals, vertex)) {
            normals.push(face_normal(positions, face).normalize_or(Vec3::Y));
        }
        corners.extend(face.iter().map(|&vertex| if is_open(&normals, vertex) { flat } else { vertex }));
    }
    Normals { vectors: normals, faces: Some(Faces { sizes: faces.sizes.clone(), corners }) }
}
