//! Fills the shapes that are drawn with a model: backdrop, floor, normals, axes and bones.

use glam::{Affine3A, DVec2, Vec2, Vec3};

use super::floor::Floor;
use super::{Extent, Layer, ShapeVertex, Shapes, Sight, Style, bones};
use crate::anim::Pose;
use crate::scene::InstanceId;

const NORMAL: [u8; 4] = [255, 240, 90, 255];
/// For x, y and z.
pub(crate) const AXIS_COLORS: [[u8; 4]; 3] = [[235, 60, 60, 255], [70, 215, 70, 255], [60, 110, 255, 255]];

impl Shapes {
    pub fn update(&mut self, pose: &Pose, style: &Style, extent: &Extent, sight: &Sight) {
        let (look, overlays) = (style.look, style.overlays);
        let size = extent.radius as f32;
        let floor = Floor::under(extent, sight.camera.up);
        let has_skeleton = overlays.skeleton || pose.model().instances().is_empty();
        self.vertices.clear();
        self.layers.clear();

        if let Some(colors) = look.backdrop.gradient() {
            self.backdrop(sight, colors);
        }
        self.end(Layer::Backdrop);
        if overlays.grid && look.studio {
            floor.fading_grid(self, look.backdrop.is_light(sight.background));
        }
        self.end(Layer::FadingGrid);
        if look.shadow && floor.faces(&sight.camera) {
            self.caster.update(&mut self.shadow, pose, &style.visible, &floor);
            self.vertices.extend(self.caster.triangles(&self.shadow).into_iter().flatten());
        }
        self.end(Layer::Shadow);
        if overlays.grid && !look.studio {
            floor.plain_grid(self);
        }
        if overlays.normals {
            self.normals(pose, style, 0.04 * size);
        }
        self.end(Layer::Lines);
        if has_skeleton && look.studio {
            bones::solid(self, pose, style.bone, size, &sight.camera);
        }
        self.end(Layer::SolidBones);
        if overlays.axes {
            self.axes(&Affine3A::IDENTITY, 0.6 * size);
        }
        if has_skeleton && !look.studio {
            bones::wire(self, pose, style.bone, size);
        }
        if let Some(bone) = style.bone {
            self.axes(&pose.worlds[bone.index()], 0.15 * size);
        }
        self.end(Layer::LinesOnTop);
    }

    /// The vertices since the last layer are this one's.
    fn end(&mut self, layer: Layer) {
        let vertices = self.layers.last().map_or(0, |(_, last)| last.end)..self.vertices.len() as u32;
        if !vertices.is_empty() {
            self.layers.push((layer, vertices));
        }
    }

    /// Adds a line or a triangle.
    pub(super) fn add<const CORNERS: usize>(&mut self, corners: [Vec3; CORNERS], color: [u8; 4]) {
        if corners.iter().all(|corner| corner.is_finite()) {
            self.vertices.extend(corners.map(|position| ShapeVertex { position, color, uv: Vec2::ZERO }));
        }
    }

    /// It stands in the world, so that each tile of a large picture gets its own part of it.
    fn backdrop(&mut self, sight: &Sight, [top, bottom]: [[u8; 4]; 2]) {
        let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| ShapeVertex {
            position: sight.camera.far_point(1.1 * DVec2::new(x, y), sight.size).as_vec3(),
            color: if y > 0.0 { top } else { bottom },
            uv: Vec2::ZERO,
        });
        self.vertices.extend([0, 1, 2, 2, 1, 3].map(|corner| corners[corner]));
    }

    fn axes(&mut self, matrix: &Affine3A, length: f32) {
        let origin = Vec3::from(matrix.translation);
        for (axis, color) in Vec3::AXES.into_iter().zip(AXIS_COLORS) {
            self.add([origin, origin + matrix.transform_vector3(axis).normalize_or_zero() * length], color);
        }
    }

    fn normals(&mut self, pose: &Pose, style: &Style, length: f32) {
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        for (id, instance) in pose.model().instances().iter().enumerate() {
            let id = InstanceId::new(id);
            if (0..pose.parts(instance).0.subsets.len()).any(|subset| style.visible.shows(id, subset)) {
                pose.skin(id, &mut positions, &mut normals);
                for (&position, &normal) in positions.iter().zip(&normals) {
                    let from = Vec3::from(position);
                    self.add([from, from + Vec3::from(normal) * length], NORMAL);
                }
            }
        }
    }
}
