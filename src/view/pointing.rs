//! Finds the part of a model that a user points at, or has selected.

use glam::{DVec3, Vec3};

use super::{Camera, Style};
use crate::anim::{Hit, Pose};
use crate::scene::{FrameId, InstanceId};

impl Style {
    /// What a picture in this style shows at a pixel.
    pub fn pick(&self, pose: &Pose, camera: &Camera, pixel: [f32; 2], size: [u32; 2]) -> Option<Hit> {
        let shown = |instance, subset| self.visible.shows(instance, subset);
        pose.pick_where(camera.ray(pixel, size), self.overlays.two_sided, shown)
    }

    /// The point of the model at a pixel, or else the one that is nearest to it in the picture.
    pub fn point_near(&self, pose: &Pose, camera: &Camera, pixel: [f32; 2], size: [u32; 2]) -> Option<DVec3> {
        if let Some(hit) = self.pick(pose, camera, pixel, size) {
            return Some(Vec3::from(hit.point).as_dvec3());
        }
        let ray = camera.ray(pixel, size);
        let [origin, direction] = [ray.origin, ray.direction].map(|vector| Vec3::from(vector).as_dvec3());
        let aside = |point: DVec3| (point - origin).reject_from_normalized(direction);
        let mut nearest = None;
        let mut least = f64::INFINITY;
        self.each_edge(pose, |from, to| {
            let (start, along) = (aside(from), aside(to) - aside(from));
            let share = -start.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let point = from.lerp(to, share.clamp(0.0, 1.0));
            let depth = if camera.orthographic { 1.0 } else { (point - origin).dot(direction) };
            let miss = aside(point).length() / depth;
            if depth > 0.0 && miss < least {
                least = miss;
                nearest = Some(point);
            }
        });
        nearest
    }

    /// The edges of what is shown. For a model without a mesh, each frame is an edge of no length.
    fn each_edge(&self, pose: &Pose, mut visit: impl FnMut(DVec3, DVec3)) {
        let mut points = Vec::new();
        for (id, instance) in pose.model().instances().iter().enumerate() {
            pose.positions(instance, &mut points);
            let mesh = pose.parts(instance).0;
            for (index, subset) in mesh.subsets.iter().enumerate() {
                if !self.visible.shows(InstanceId::new(id), index) {
                    continue;
                }
                for triangle in &mesh.triangles[subset.triangles()] {
                    let [a, b, c] = triangle.map(|vertex| points[vertex as usize].as_dvec3());
                    visit(a, b);
                    visit(b, c);
                    visit(c, a);
                }
            }
        }
        if pose.model().instances().is_empty() {
            for world in &pose.worlds {
                visit(world.translation.as_dvec3(), world.translation.as_dvec3());
            }
        }
    }

    /// The vertices of the selected subset. For a frame, those that it and the frames below it mostly move, or where
    /// there are none, the places of those frames.
    pub fn selected_points(&self, pose: &Pose) -> Vec<Vec3> {
        let model = pose.model();
        if let Some((id, subset)) = self.subset {
            let instance = &model.instances()[id.index()];
            let mesh = pose.parts(instance).0;
            let vertices = mesh.triangles[mesh.subsets[subset].triangles()].as_flattened();
            return vertices.iter().map(|&vertex| pose.position(instance, vertex as usize).into()).collect();
        }
        let Some(bone) = self.bone else { return Vec::new() };
        let mut below = Vec::new();
        for (index, frame) in model.frames().iter().enumerate() {
            below.push(index == bone.index() || frame.parent.is_some_and(|parent| below[parent.index()]));
        }
        let mut points = Vec::new();
        for instance in model.instances() {
            let mesh = pose.parts(instance).0;
            let is_below = |frame: Option<FrameId>| frame.is_some_and(|frame| below[frame.index()]);
            for vertex in 0..mesh.positions.len() {
                let pulls = mesh.influences(vertex).iter().filter(|pull| is_below(instance.joints[pull.bone as usize]));
                if is_below(instance.frame) || pulls.map(|pull| pull.weight).sum::<f32>() >= 0.5 {
                    points.push(pose.position(instance, vertex).into());
                }
            }
        }
        if points.is_empty() {
            let frames = pose.worlds.iter().zip(below).filter(|&(_, is_below)| is_below);
            points.extend(frames.map(|(world, _)| Vec3::from(world.translation)));
        }
        points
    }
}
