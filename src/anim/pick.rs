//! Finds what a ray hits.

use glam::{DVec3, Vec3};

use super::pose::Pose;
use crate::scene::{FrameId, Instance, InstanceId, Mesh, MeshId};

/// A half-line in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: [f32; 3],
    /// Which way it goes; any length but 0.
    pub direction: [f32; 3],
}

/// The nearest surface on a [`Ray`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// If a prop was hit, its place in [`Pose::attachments`]. The ids below are then those of the prop's model.
    pub attachment: Option<usize>,
    /// The placed mesh.
    pub instance: InstanceId,
    /// Its mesh.
    pub mesh: MeshId,
    /// An index into [`Mesh::subsets`].
    pub subset: usize,
    /// An index into [`Mesh::triangles`].
    pub triangle: usize,
    /// The point, in world space.
    pub point: [f32; 3],
    /// The distance from the ray's origin, in world units.
    pub distance: f32,
    /// The bone with the most weight at the point. For a mesh without a skin, its frame.
    pub bone: Option<FrameId>,
}

impl Pose {
    /// The nearest face that `ray` hits, from a side that the picture would show. Texture alpha is not considered.
    ///
    /// ```
    /// # let model = xplay::Model::load("data/knight.x")?;
    /// let at_eye_level = xplay::Ray { origin: [0.0, 1.7, -5.0], direction: [0.0, 0.0, 1.0] };
    /// let hit = xplay::Pose::rest(&model).pick(at_eye_level).expect("the helmet is in the way");
    /// assert_eq!(hit.bone, Some(model.frame("Head")?));
    /// # Ok::<(), xplay::Error>(())
    /// ```
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        self.pick_where(ray, false, |_, _| true)
    }

    /// `shown` says whether a subset of one of the model's own instances can be hit.
    pub(crate) fn pick_where(
        &self,
        ray: Ray,
        two_sided: bool,
        shown: impl Fn(InstanceId, usize) -> bool,
    ) -> Option<Hit> {
        let (origin, direction) =
            (Vec3::from(ray.origin).as_dvec3(), Vec3::from(ray.direction).as_dvec3().try_normalize()?);
        let (mut nearest, mut limit) = (None, f64::INFINITY);
        let mut points = Vec::new();
        for (number, pose) in self.with_props().enumerate() {
            for (id, instance) in pose.model().instances().iter().enumerate() {
                let (id, (mesh, _)) = (InstanceId::new(id), pose.parts(instance));
                pose.positions(instance, &mut points);
                let subsets = mesh.subsets.iter().enumerate().filter(|&(subset, _)| number > 0 || shown(id, subset));
                for (subset, triangle) in
                    subsets.flat_map(|(subset, run)| run.triangles().map(move |triangle| (subset, triangle)))
                {
                    let corners = mesh.triangles[triangle].map(|vertex| points[vertex as usize].as_dvec3());
                    let material = &pose.model().materials()[mesh.subsets[subset].material.index()];
                    let two_sided = two_sided || material.two_sided;
                    let Some((distance, shares)) = intersect(origin, direction, corners, two_sided) else { continue };
                    if distance < limit {
                        limit = distance;
                        nearest = Some(Hit {
                            attachment: number.checked_sub(1),
                            instance: id,
                            mesh: instance.mesh,
                            subset,
                            triangle,
                            point: (origin + direction * distance).as_vec3().into(),
                            distance: distance as f32,
                            bone: strongest_bone(mesh, instance, triangle, shares),
                        });
                    }
                }
            }
        }
        nearest
    }
}

/// The distance to a triangle, and each corner's share of the point, by Cramer's rule.
fn intersect(origin: DVec3, direction: DVec3, [a, b, c]: [DVec3; 3], two_sided: bool) -> Option<(f64, [f64; 3])> {
    /// Keeps a ray from slipping between two triangles along their shared edge.
    const SLACK: f64 = 1e-9;
    let (ab, ac, to_origin) = (b - a, c - a, origin - a);
    let normal = ab.cross(ac);
    let facing = -direction.dot(normal);
    if facing == 0.0 || (facing < 0.0 && !two_sided) {
        return None;
    }
    let moment = to_origin.cross(direction);
    let (of_b, of_c, distance) = (ac.dot(moment) / facing, -ab.dot(moment) / facing, to_origin.dot(normal) / facing);
    let shares = [1.0 - of_b - of_c, of_b, of_c];
    (distance >= 0.0 && shares.iter().all(|&share| share >= -SLACK)).then_some((distance, shares))
}

fn strongest_bone(mesh: &Mesh, instance: &Instance, triangle: usize, shares: [f64; 3]) -> Option<FrameId> {
    let Some(skin) = &mesh.skin else { return instance.frame };
    let mut totals = std::collections::BTreeMap::new();
    for (vertex, share) in mesh.triangles[triangle].into_iter().zip(shares) {
        for influence in skin.of(vertex as usize) {
            *totals.entry(instance.joints[influence.bone as usize]).or_insert(0.0) +=
                share * f64::from(influence.weight);
        }
    }
    totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0
}
