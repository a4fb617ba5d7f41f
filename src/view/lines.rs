//! The overlays that consist of lines: skeleton, normals, grid and axes.

use glam::{Affine3A, Vec3};

use super::{Extent, Style, Up};
use crate::anim::Pose;
use crate::scene::InstanceId;

const BONE: [u8; 4] = [120, 235, 255, 255];
const SELECTED: [u8; 4] = [255, 160, 30, 255];
const NORMAL: [u8; 4] = [255, 240, 90, 255];
const GRID: [u8; 4] = [104, 104, 104, 255];
const AXES: [[u8; 4]; 3] = [[235, 60, 60, 255], [70, 215, 70, 255], [60, 110, 255, 255]];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct LineVertex {
    position: Vec3,
    color: [u8; 4],
}

/// Two vertices for each line. The buffers are kept from picture to picture.
#[derive(Default)]
pub(crate) struct Lines {
    pub vertices: Vec<LineVertex>,
    /// The vertices from here on are drawn over the model; those before it are hidden by it.
    pub on_top: usize,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
}

impl Lines {
    pub fn update(&mut self, pose: &Pose, style: &Style, extent: &Extent, up: Up) {
        let size = extent.radius as f32;
        self.vertices.clear();
        if style.overlays.grid {
            self.grid(extent, up);
        }
        if style.overlays.normals {
            self.normals(pose, style, 0.04 * size);
        }
        self.on_top = self.vertices.len();
        if style.overlays.axes {
            self.axes(&Affine3A::IDENTITY, 0.6 * size);
        }
        if style.overlays.skeleton || pose.model().instances().is_empty() {
            self.skeleton(pose, style, size);
        }
        if let Some(bone) = style.bone {
            self.axes(&pose.worlds[bone.index()], 0.15 * size);
        }
    }

    fn line(&mut self, from: Vec3, to: Vec3, color: [u8; 4]) {
        if from.is_finite() && to.is_finite() {
            self.vertices.extend([from, to].map(|position| LineVertex { position, color }));
        }
    }

    fn axes(&mut self, matrix: &Affine3A, length: f32) {
        let origin = Vec3::from(matrix.translation);
        for (axis, color) in Vec3::AXES.into_iter().zip(AXES) {
            self.line(origin, origin + matrix.transform_vector3(axis).normalize_or_zero() * length, color);
        }
    }

    /// Squares of 1, 2 or 5 times a power of ten, under the model's lowest point.
    fn grid(&mut self, extent: &Extent, up: Up) {
        let (to_world, radius) = (up.rotation().as_quat(), extent.radius as f32);
        let [min, max] = [extent.bounds.min, extent.bounds.max].map(|corner| to_world.inverse() * Vec3::from(corner));
        let power = 10_f32.powf((radius / 4.0).log10().floor());
        let step = power * [5.0, 2.0].into_iter().find(|factor| power * factor <= radius / 4.0).unwrap_or(1.0);
        let centre =
            (min.midpoint(max) / step).round().with_y(0.0) * step + Vec3::Y * (min.y.min(max.y) - 0.002 * radius);
        let squares = (1.25 * radius / step).ceil().min(32.0) as i32;
        for index in -squares..=squares {
            for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
                let (middle, half) = (centre + across * index as f32 * step, along * squares as f32 * step);
                self.line(to_world * (middle - half), to_world * (middle + half), GRID);
            }
        }
    }

    fn normals(&mut self, pose: &Pose, style: &Style, length: f32) {
        for (id, instance) in pose.model().instances().iter().enumerate() {
            let id = InstanceId::new(id);
            if (0..pose.parts(instance).0.subsets.len()).any(|subset| style.visible.shows(id, subset)) {
                pose.skin(id, &mut self.positions, &mut self.normals);
                for vertex in 0..self.positions.len() {
                    let from = Vec3::from(self.positions[vertex]);
                    self.line(from, from + Vec3::from(self.normals[vertex]) * length, NORMAL);
                }
            }
        }
    }

    /// A cross at each frame, and a slim double pyramid from it to each child.
    fn skeleton(&mut self, pose: &Pose, style: &Style, size: f32) {
        for (index, (frame, world)) in pose.model().frames().iter().zip(&pose.worlds).enumerate() {
            let color = |index| if style.bone.is_some_and(|bone| bone.index() == index) { SELECTED } else { BONE };
            let tip = Vec3::from(world.translation);
            for axis in Vec3::AXES.map(|axis| axis * 0.012 * size) {
                self.line(tip - axis, tip + axis, color(index));
            }
            let Some(parent) = frame.parent else { continue };
            let (root, color) = (Vec3::from(pose.worlds[parent.index()].translation), color(parent.index()));
            let Some(along) = (tip - root).try_normalize() else { continue };
            let ((side, other), width) = (along.any_orthonormal_pair(), (0.08 * root.distance(tip)).min(0.025 * size));
            let ring = [side, other, -side, -other].map(|out| root.lerp(tip, 0.2) + out * width);
            for (corner, &point) in ring.iter().enumerate() {
                for end in [root, tip, ring[(corner + 1) % 4]] {
                    self.line(point, end, color);
                }
            }
        }
    }
}
