//! The subsets of a model as things to draw, and the order in which translucent triangles must be drawn.

use glam::{DVec3, Vec3A};

use crate::anim::Pose;
use crate::scene::{Alpha, Blend, InstanceId, Material, MaterialId, Mesh, Model, Subset};

/// Up to this many translucent triangles are sorted as one list. More are sorted by subset first, because each
/// change of subset is a draw call.
const SORTED_AS_ONE: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Coverage {
    Opaque,
    /// Pixels are either drawn or not.
    Cutout,
    /// Some pixels are blended, and others are solid and hide what is behind them.
    PartlyTranslucent,
    Translucent,
}

impl Coverage {
    pub fn of(model: &Model, mesh: &Mesh, subset: &Subset) -> Self {
        let material = &model.materials()[subset.material.index()];
        match material.blend {
            Blend::Opaque => return Self::Opaque,
            Blend::Additive => return Self::Translucent,
            Blend::Masked { .. } => return Self::Cutout,
            Blend::ByAlpha => {}
        }
        let (least, most) = if mesh.colors.is_empty() {
            (material.diffuse[3], material.diffuse[3])
        } else {
            let alphas =
                mesh.triangles[subset.triangles()].as_flattened().iter().map(|&vertex| mesh.colors[vertex as usize][3]);
            alphas.fold((f32::MAX, f32::MIN), |(least, most), alpha| (least.min(alpha), most.max(alpha)))
        };
        let image = material.texture.and_then(|texture| model.textures()[texture.index()].image());
        match image.map_or(Alpha::Opaque, |image| image.alpha) {
            _ if most < Self::SOLID => Self::Translucent,
            Alpha::Opaque if least >= Self::SOLID => Self::Opaque,
            Alpha::Cutout if least >= Self::SOLID => Self::Cutout,
            _ => Self::PartlyTranslucent,
        }
    }

    /// The least alpha that rounds to 255.
    const SOLID: f32 = 254.5 / 255.0;

    /// Pixels with at least this alpha are drawn solid.
    pub fn cutoff(self, material: &Material) -> f32 {
        match material.blend {
            Blend::Masked { cutoff } => (f32::from(cutoff) - 0.5) / 255.0,
            _ if self == Self::Cutout => 0.5,
            _ => Self::SOLID,
        }
    }

    pub fn blends(self) -> bool {
        matches!(self, Self::PartlyTranslucent | Self::Translucent)
    }
}

/// One subset of one instance.
pub(crate) struct Part {
    pub instance: InstanceId,
    pub subset: usize,
    pub material: MaterialId,
    pub coverage: Coverage,
}

impl Part {
    /// In the order of instances, and then of subsets.
    pub fn all(model: &Model) -> Vec<Self> {
        let coverages = |mesh: &Mesh| mesh.subsets.iter().map(|subset| Coverage::of(model, mesh, subset)).collect();
        let coverages: Vec<Vec<Coverage>> = model.meshes().iter().map(coverages).collect();
        let mut parts = Vec::new();
        for (id, instance) in model.instances().iter().enumerate() {
            let subsets = model.meshes()[instance.mesh.index()].subsets.iter().zip(&coverages[instance.mesh.index()]);
            parts.extend(subsets.enumerate().map(|(subset, (run, &coverage))| Self {
                instance: InstanceId::new(id),
                subset,
                material: run.material,
                coverage,
            }));
        }
        parts
    }
}

pub(crate) struct Sorted<Owner> {
    pub owner: Owner,
    /// In its mesh's own vertex numbers.
    pub triangle: [u32; 3],
    depth: f32,
    part_depth: f32,
    /// Keeps triangles at one depth in file order.
    order: u32,
}

/// Sorts translucent triangles from back to front. It keeps its buffers from picture to picture.
pub(crate) struct Sorter<Owner> {
    triangles: Vec<Sorted<Owner>>,
}

impl<Owner: Copy + Ord> Sorter<Owner> {
    pub fn new() -> Self {
        Self { triangles: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.triangles.clear();
    }

    pub fn add(&mut self, owner: Owner, pose: &Pose, part: &Part, forward: DVec3) {
        let instance = &pose.model().instances()[part.instance.index()];
        let mesh = pose.parts(instance).0;
        let start = self.triangles.len();
        let forward = forward.as_vec3a();
        for (order, &triangle) in (start as u32..).zip(&mesh.triangles[mesh.subsets[part.subset].triangles()]) {
            let corners: Vec3A = triangle.iter().map(|&vertex| pose.position(instance, vertex as usize)).sum();
            self.triangles.push(Sorted { owner, triangle, depth: corners.dot(forward), part_depth: 0.0, order });
        }
        let added = &mut self.triangles[start..];
        let part_depth = added.iter().map(|sorted| sorted.depth).sum::<f32>() / added.len() as f32;
        for sorted in added {
            sorted.part_depth = part_depth;
        }
    }

    pub fn sort(&mut self) -> &[Sorted<Owner>] {
        let by_depth = |a: &Sorted<Owner>, b: &Sorted<Owner>| b.depth.total_cmp(&a.depth).then(a.order.cmp(&b.order));
        if self.triangles.len() <= SORTED_AS_ONE {
            self.triangles.sort_unstable_by(by_depth);
        } else {
            let by_part = |a: &Sorted<Owner>, b: &Sorted<Owner>| {
                b.part_depth.total_cmp(&a.part_depth).then(a.owner.cmp(&b.owner))
            };
            self.triangles.sort_unstable_by(|a, b| by_part(a, b).then_with(|| by_depth(a, b)));
        }
        &self.triangles
    }
}
