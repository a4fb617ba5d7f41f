//! The attributes of a mesh's vertices.

use glam::{Vec2, Vec3, Vec4};
use gltf::json::accessor::Type;
use gltf::json::mesh::{MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::Source;
use super::accessor::Accessor;
use super::materials::Paint;
use super::meshes::{JointWeights, Shape};
use crate::asset::repair::VERTICES_WORTH_THREADS;
use crate::diagnostic::Result;
use crate::formats::import::{malformed, space};

type AccessorIndex = Index<json::Accessor>;

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<AccessorIndex> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

#[derive(Default)]
pub(super) struct Vertices {
    pub positions: Vec<Vec3>,
    /// A primitive that has none adds none.
    pub normals: Vec<Vec3>,
    pub uv_sets: Vec<Vec<Vec2>>,
    pub colors: Option<Vec<[f32; 4]>>,
    pub weights: JointWeights,
}

/// Some of a primitive's vertices, in rising order.
struct Selection<'a> {
    source: &'a Source<'a>,
    primitive: &'a Primitive,
    used: &'a [u32],
}

impl Vertices {
    pub fn new(uv_sets: usize, colored: bool) -> Self {
        Self { uv_sets: vec![Vec::new(); uv_sets], colors: colored.then(Vec::new), ..Self::default() }
    }

    pub fn add(
        &mut self,
        source: &Source<'_>,
        primitive: &Primitive,
        used: &[u32],
        paint: &Paint,
        shape: Shape<'_>,
    ) -> Result<()> {
        let selection = Selection { source, primitive, used };
        let first = self.positions.len() as u32;
        let mut weights = std::mem::take(&mut self.weights);
        let mut add_weights = || shape.joints.map_or(Ok(()), |count| selection.add_weights(&mut weights, count, first));
        let mut add_rest = || self.add_all_but_weights(&selection, paint, shape);
        let outcomes = match used.len() {
            ..VERTICES_WORTH_THREADS => (add_weights(), add_rest()),
            _ => rayon::join(add_weights, add_rest),
        };
        self.weights = weights;
        outcomes.0.and(outcomes.1)
    }

    fn add_all_but_weights(&mut self, selection: &Selection<'_>, paint: &Paint, shape: Shape<'_>) -> Result<()> {
        selection.add_morphed(&mut self.positions, Semantic::Positions, shape, |target| target.positions)?;
        selection.add_morphed(&mut self.normals, Semantic::Normals, shape, |target| target.normals)?;
        self.add_uvs(selection, paint)?;
        if let Some(colors) = &mut self.colors {
            selection.source.budget.spend(selection.used.len(), 5)?;
            let stated = selection.attribute(Semantic::Colors(0), &[Type::Vec4, Type::Vec3])?;
            // In a .x model they take the place of the material's colour, where glTF multiplies.
            colors.extend(selection.vertices().map(|vertex| {
                let color = paint.tint * stated.as_ref().map_or(Vec4::ONE, |stated| stated.get(vertex).into());
                space::gamma(color.truncate()).extend(if paint.opaque { paint.tint.w } else { color.w }).to_array()
            }));
        }
        Ok(())
    }

    fn add_uvs(&mut self, selection: &Selection<'_>, paint: &Paint) -> Result<()> {
        selection.source.budget.spend(selection.used.len(), 2 * self.uv_sets.len())?;
        let sets =
            (0..self.uv_sets.len()).map(|set| selection.attribute(Semantic::TexCoords(set as u32), &[Type::Vec2]));
        let sets = sets.collect::<Result<Vec<_>>>()?;
        for (number, uvs) in self.uv_sets.iter_mut().enumerate() {
            uvs.extend(selection.vertices().map(|vertex| {
                paint.mapping.uv(number, |set| match sets.get(set) {
                    Some(Some(stated)) => stated.get(vertex).into(),
                    _ => Vec2::ZERO,
                })
            }));
        }
        Ok(())
    }
}

impl<'a> Selection<'a> {
    fn vertices(&self) -> impl Iterator<Item = usize> {
        self.used.iter().map(|&vertex| vertex as usize)
    }

    fn accessor(&self, index: AccessorIndex, types: &[Type]) -> Result<Accessor<'a>> {
        let accessor = self.source.accessor(index, types)?;
        if self.used.last().is_some_and(|&last| last as usize >= accessor.count) {
            return Err(malformed(format!("accessor {index} has fewer elements than there are vertices")));
        }
        self.source.budget.spend(self.used.len(), accessor.width)?;
        Ok(accessor)
    }

    fn attribute(&self, semantic: Semantic, types: &[Type]) -> Result<Option<Accessor<'a>>> {
        attribute(self.primitive, semantic).map(|index| self.accessor(index, types)).transpose()
    }

    /// `first` is the new number of the first vertex.
    fn add_weights(&self, lists: &mut JointWeights, count: usize, first: u32) -> Result<()> {
        self.source.budget.spend(count - lists.len(), 4)?;
        lists.resize(count, Default::default());
        let mut sets = Vec::new();
        for set in 0.. {
            let Some(joints) = self.attribute(Semantic::Joints(set), &[Type::Vec4])? else { break };
            let Some(weights) = self.attribute(Semantic::Weights(set), &[Type::Vec4])? else { break };
            sets.push((joints, weights));
        }
        for (new, vertex) in (first..).zip(self.vertices()) {
            for (joints, weights) in &sets {
                for (part, weight) in weights.get::<4>(vertex).into_iter().enumerate().filter(|part| part.1 != 0.0) {
                    let joint = joints.integer(vertex, part);
                    let Some((vertices, shares)) = lists.get_mut(joint as usize) else {
                        return Err(malformed(format!("a vertex follows joint {joint}, and there are {count} joints")));
                    };
                    match shares.last_mut() {
                        Some(earlier) if vertices.last() == Some(&new) => *earlier += weight,
                        _ => {
                            vertices.push(new);
                            shares.push(weight);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds positions or normals, with the morph targets at their resting weights.
    fn add_morphed(
        &self,
        vectors: &mut Vec<Vec3>,
        semantic: Semantic,
        shape: Shape<'_>,
        offsets_of: fn(&MorphTarget) -> Option<AccessorIndex>,
    ) -> Result<()> {
        let Some(base) = self.attribute(semantic, &[Type::Vec3])? else { return Ok(()) };
        let start = vectors.len();
        vectors.extend(self.vertices().map(|vertex| space::vector(base.get(vertex).into())));
        for (target, &weight) in self.primitive.targets.iter().flatten().zip(shape.morph_weights) {
            if let Some(index) = offsets_of(target).filter(|_| weight != 0.0) {
                let offsets = self.accessor(index, &[Type::Vec3])?;
                for (vector, vertex) in vectors[start..].iter_mut().zip(self.vertices()) {
                    *vector += weight * space::vector(offsets.get(vertex).into());
                }
            }
        }
        Ok(())
    }
}
