//! A model's frames as bones: a mark at each frame, and a slim double pyramid from it to each child.

use glam::Vec3;

use super::{Camera, Shapes};
use crate::anim::Pose;
use crate::scene::FrameId;

const WIRE: [u8; 4] = [120, 235, 255, 255];
const SOLID: [u8; 4] = [125, 205, 245, 255];
const SELECTED: [u8; 4] = [255, 160, 30, 255];

/// Two pyramids on one square.
struct Spindle {
    ends: [Vec3; 2],
    ring: [Vec3; 4],
}

impl Spindle {
    /// `size` is the model's. `None` if the two points are one.
    fn bone(root: Vec3, tip: Vec3, size: f32) -> Option<Self> {
        let (side, other) = (tip - root).try_normalize()?.any_orthonormal_pair();
        let width = (0.08 * root.distance(tip)).min(0.025 * size);
        Some(Self {
            ends: [root, tip],
            ring: [side, other, -side, -other].map(|out| root.lerp(tip, 0.2) + out * width),
        })
    }

    fn joint(centre: Vec3, radius: f32) -> Self {
        Self {
            ends: [Vec3::NEG_Z, Vec3::Z].map(|out| centre + out * radius),
            ring: [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|out| centre + out * radius),
        }
    }

    /// Clockwise from outside.
    fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let [root, tip] = self.ends;
        (0..4).flat_map(move |corner| {
            let (this, next) = (self.ring[corner], self.ring[(corner + 1) % 4]);
            [[root, next, this], [tip, this, next]]
        })
    }
}

fn origin(pose: &Pose, frame: FrameId) -> Vec3 {
    pose.worlds[frame.index()].translation.into()
}

pub(super) fn wire(shapes: &mut Shapes, pose: &Pose, selected: Option<FrameId>, size: f32) {
    let color = |frame| if selected == Some(frame) { SELECTED } else { WIRE };
    for (id, frame) in pose.model().frames().iter().enumerate() {
        let id = FrameId::new(id);
        let tip = origin(pose, id);
        for axis in Vec3::AXES.map(|axis| axis * 0.012 * size) {
            shapes.add([tip - axis, tip + axis], color(id));
        }
        let Some(parent) = frame.parent else { continue };
        let Some(Spindle { ends, ring }) = Spindle::bone(origin(pose, parent), tip, size) else { continue };
        for (corner, &point) in ring.iter().enumerate() {
            for end in [ends[0], ends[1], ring[(corner + 1) % 4]] {
                shapes.add([point, end], color(parent));
            }
        }
    }
}

/// They are drawn over the model with no depth test, so this leaves out back faces and puts the nearest bones last.
pub(super) fn solid(shapes: &mut Shapes, pose: &Pose, selected: Option<FrameId>, size: f32, camera: &Camera) {
    let mut spindles = Vec::new();
    for (id, frame) in pose.model().frames().iter().enumerate() {
        let id = FrameId::new(id);
        spindles.push((Spindle::joint(origin(pose, id), 0.012 * size), id));
        if let Some(parent) = frame.parent {
            spindles.extend(Spindle::bone(origin(pose, parent), origin(pose, id), size).map(|bone| (bone, parent)));
        }
    }
    let rotation = camera.rotation().as_quat();
    let forward = rotation * Vec3::Z;
    let towards_light = rotation * Vec3::new(-0.5, 0.6, -0.6);
    let depth = |spindle: &Spindle| (spindle.ends[0] + spindle.ends[1]).dot(forward);
    spindles.sort_by(|a, b| depth(&b.0).total_cmp(&depth(&a.0)));
    let eye = camera.eye().as_vec3();
    for (spindle, frame) in &spindles {
        let [color @ .., alpha] = if selected == Some(*frame) { SELECTED } else { SOLID };
        for [a, b, c] in spindle.faces() {
            let normal = (b - a).normalize_or_zero().cross(c - a).normalize_or_zero();
            if normal.dot(if camera.orthographic { forward } else { a - eye }) < 0.0 {
                let light = 0.62 + 0.38 * normal.dot(towards_light);
                let [red, green, blue] = color.map(|channel| (f32::from(channel) * light) as u8);
                shapes.add([a, b, c], [red, green, blue, alpha]);
            }
        }
    }
}
