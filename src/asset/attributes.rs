//! What each vertex of a mesh has besides its position, wherever the file keeps it.

use glam::{Vec2, Vec3, Vec4};

use super::packed::{Layout, Usage};
use super::polygons::{face_normal, smooth_normals};
use super::{Faces, Mesh, Normals};

/// The most sets of texture coordinates in Direct3D 9.
const UV_SETS: usize = 8;

/// Each list has a value for every position, or none at all.
#[derive(Default)]
pub(crate) struct Attributes {
    pub uv_sets: Vec<Vec<Vec2>>,
    /// As they are shown: colours that would hide the mesh are gone, or opaque.
    pub colors: Vec<[f32; 4]>,
}

/// Vertex colours that would hide their mesh, which exporters write when the author set none.
#[derive(Clone, Copy)]
pub(crate) enum Blankness {
    AllZero,
    AlphaZero,
}

impl Blankness {
    pub fn of(mut colors: impl Iterator<Item = [f32; 4]>) -> Option<Self> {
        let blankness = colors.try_fold(None, |so_far, color| match (so_far, color) {
            (None | Some(Self::AllZero), [0.0, 0.0, 0.0, 0.0]) => Some(Some(Self::AllZero)),
            (_, [.., alpha]) => (alpha <= 0.0).then_some(Some(Self::AlphaZero)),
        });
        blankness.flatten()
    }
}

impl Mesh {
    /// The packed elements whose usage is `wanted`, each with its value for every vertex.
    fn packed_columns(&self, wanted: impl Fn(Usage) -> bool) -> Vec<(Usage, Vec<Vec4>)> {
        let mut columns = Vec::new();
        for data in self.packed.iter().map(|data| &data.value) {
            let Some(layout) = Layout::of(data).filter(|layout| layout.stride > 0) else { continue };
            for &element in layout.elements.iter().filter(|element| wanted(element.usage)) {
                columns.push((element.usage, layout.column(element, &data.words).collect()));
            }
        }
        columns
    }

    fn packed_column(&self, wanted: Usage) -> impl Iterator<Item = Vec4> {
        self.packed_columns(|usage| usage == wanted).into_iter().take(1).flat_map(|column| column.1)
    }

    pub fn color_blankness(&self) -> Option<Blankness> {
        match &self.colors {
            Some(colors) => Blankness::of(colors.value.iter().map(|color| color.rgba)),
            None => Blankness::of(self.packed_column(Usage::Color).map(Vec4::into)),
        }
    }

    #[cfg(feature = "images")]
    pub fn attributes(&self) -> Attributes {
        let mut attributes = self.attributes_after_first_uvs();
        attributes.uv_sets.splice(..0, self.uvs.iter().map(|uvs| uvs.value.clone()));
        attributes
    }

    /// Without `MeshTextureCoords`, for a caller that can move those out of the mesh.
    pub fn attributes_after_first_uvs(&self) -> Attributes {
        let mut columns = self.packed_columns(|usage| matches!(usage, Usage::Uv(_)));
        columns.sort_by_key(|column| if let Usage::Uv(set) = column.0 { set } else { 0 });
        columns.truncate(UV_SETS - usize::from(self.uvs.is_some()));
        let uv_set = |(_, values): (_, Vec<Vec4>)| values.iter().map(|value| Vec2::new(value.x, value.y)).collect();
        let mut colors =
            self.color_of_each_vertex().unwrap_or_else(|| self.packed_column(Usage::Color).map(Vec4::into).collect());
        match self.color_blankness() {
            Some(Blankness::AllZero) => colors.clear(),
            Some(Blankness::AlphaZero) => {
                for color in &mut colors {
                    color[3] = 1.0;
                }
            }
            None => {}
        }
        Attributes { uv_sets: columns.into_iter().map(uv_set).collect(), colors }
    }

    /// One for each position, or none at all.
    pub fn packed_normals(&self) -> Vec<Vec3> {
        self.packed_column(Usage::Normal).map(Vec4::truncate).collect()
    }

    /// A normal for every corner: the file's, or else computed on the side from which the faces run clockwise.
    pub fn complete_normals(&self) -> Normals {
        match &self.normals {
            Some(normals) => normals.value.clone(),
            None => fill_in_normals(self.packed_normals(), &self.positions, &self.faces),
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
