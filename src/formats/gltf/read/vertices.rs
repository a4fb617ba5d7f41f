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
use crate::diagnostic::Result;
use crate::formats::import::{malformed, space};

type AccessorIndex = Index<json::Accessor>;

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<AccessorIndex> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

#[derive(Default)]
pub(super) struct Vertices {
    pub positions: Vec<Vec3>,
    /// Only of the primitives that have them.
    pub normals: Vec<Vec3>,
    pub uv_sets: Vec<Vec<Vec2>>,
    pub colors: Option<Vec<[f32; 4]>>,
    pub weights: JointWeights,
}

/// Some of a primitive's vertices, in rising order.
struct Selection<'a> {
    source: &'a Source<'a>,
    primitive: &'a Primitive,
    used: &'a [usize],
}

impl Vertices {
    pub fn new(uv_sets: usize, colored: bool) -> Self {
        Self { uv_sets: vec![Vec::new(); uv_sets], colors: colored.then(Vec::new), ..Self::default() }
    }

    pub fn add(
        &mut self,
        source: &Source<'_>,
        primitive: &Primitive,
        used: &[usize],
        paint: &Paint,
        shape: Shape<'_>,
    ) -> Result<()> {
        let selection = Selection { source, primitive, used };
        if let Some(joints) = shape.joints {
            self.add_weights(&selection, joints)?;
        }
        self.positions.extend(selection.morphed(Semantic::Positions, shape, |target| target.positions)?);
        self.normals.extend(selection.morphed(Semantic::Normals, shape, |target| target.normals)?);
        self.add_uvs(&selection, paint)?;
        if let Some(colors) = &mut self.colors {
            source.budget.spend(used.len(), 5)?;
            let stated = selection.attribute(Semantic::Colors(0), &[Type::Vec4, Type::Vec3])?;
            // In a .x model they take the place of the material's colour, where glTF multiplies.
            colors.extend(used.iter().map(|&vertex| {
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
            for &vertex in selection.used {
                let uv = paint.mapping.uv(number, |set| match sets.get(set) {
                    Some(Some(stated)) => stated.get(vertex).into(),
                    _ => Vec2::ZERO,
                });
                uvs.push(uv);
            }
        }
        Ok(())
    }

    fn add_weights(&mut self, selection: &Selection<'_>, count: usize) -> Result<()> {
        selection.source.budget.spend(count - self.weights.len(), 4)?;
        self.weights.resize(count, Default::default());
        let mut sets = Vec::new();
        for set in 0.. {
            let Some(joints) = selection.attribute(Semantic::Joints(set), &[Type::Vec4])? else { break };
            let Some(weights) = selection.attribute(Semantic::Weights(set), &[Type::Vec4])? else { break };
            sets.push((joints, weights));
        }
        for (new, &vertex) in (self.positions.len() as u32..).zip(selection.used) {
            for (joints, weights) in &sets {
                for (part, weight) in weights.get::<4>(vertex).into_iter().enumerate().filter(|part| part.1 != 0.0) {
                    let joint = joints.integer(vertex, part);
                    let Some((vertices, shares)) = self.weights.get_mut(joint as usize) else {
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
}

impl<'a> Selection<'a> {
    fn accessor(&self, index: AccessorIndex, types: &[Type]) -> Result<Accessor<'a>> {
        let accessor = self.source.accessor(index, types)?;
        if self.used.last().is_some_and(|&last| last >= accessor.count) {
            return Err(malformed(format!("accessor {index} has fewer elements than there are vertices")));
        }
        self.source.budget.spend(self.used.len(), accessor.width)?;
        Ok(accessor)
    }

    fn attribute(&self, semantic: Semantic, types: &[Type]) -> Result<Option<Accessor<'a>>> {
        attribute(self.primitive, semantic).map(|index| self.accessor(index, types)).transpose()
    }

    /// Positions or normals with the morph targets at their resting weights. Empty if there are none.
    fn morphed(
        &self,
        semantic: Semantic,
        shape: Shape<'_>,
        offsets_of: fn(&MorphTarget) -> Option<AccessorIndex>,
    ) -> Result<Vec<Vec3>> {
        let Some(base) = self.attribute(semantic, &[Type::Vec3])? else { return Ok(Vec::new()) };
        let mut vectors: Vec<Vec3> = self.used.iter().map(|&vertex| space::vector(base.get(vertex).into())).collect();
        for (target, &weight) in self.primitive.targets.iter().flatten().zip(shape.morph_weights) {
            if let Some(index) = offsets_of(target).filter(|_| weight != 0.0) {
                let offsets = self.accessor(index, &[Type::Vec3])?;
                for (vector, &vertex) in vectors.iter_mut().zip(self.used) {
                    *vector += weight * space::vector(offsets.get(vertex).into());
                }
            }
        }
        Ok(vectors)
    }
}
