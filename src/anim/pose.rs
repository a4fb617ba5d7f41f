//! Where every frame and vertex of a model is at one moment.

use glam::{Affine3A, Mat4, Vec3A};

use super::{batched, skinning};
use crate::scene::{Bounds, FrameId, Instance, InstanceId, Mesh, Model, affine, matrix_array};

/// A model at one moment, with whatever it carries. A [`Player`](crate::Player) makes these.
#[derive(Clone, Debug)]
pub struct Pose {
    model: Model,
    pub(super) placement: Affine3A,
    locals: Vec<Affine3A>,
    pub(crate) worlds: Vec<Affine3A>,
    /// For each joint of each instance, from the mesh's space to the world. Always finite.
    pub(crate) palette: Vec<Affine3A>,
    /// `palette` in the layout that an engine uploads.
    skin_matrices: Vec<Mat4>,
    pub(super) attachments: Vec<(FrameId, Pose)>,
}

impl Pose {
    /// The model as its frame matrices place it.
    pub fn rest(model: &Model) -> Self {
        let mut pose = Self {
            model: model.clone(),
            placement: Affine3A::IDENTITY,
            locals: Vec::with_capacity(model.frames().len()),
            worlds: Vec::with_capacity(model.frames().len()),
            palette: Vec::with_capacity(model.scene.matrix_count()),
            skin_matrices: Vec::with_capacity(model.scene.matrix_count()),
            attachments: Vec::new(),
        };
        pose.update(model.frames().iter().map(|frame| frame.matrix));
        pose
    }

    pub(super) fn update(&mut self, locals: impl Iterator<Item = Affine3A>) {
        self.locals.clear();
        self.locals.extend(locals);
        self.follow_locals();
    }

    fn follow_locals(&mut self) {
        // Finite matrices can overflow when multiplied.
        let finite = |matrix: Affine3A| if matrix.is_finite() { matrix } else { Affine3A::ZERO };
        let Self { model, placement, locals, worlds, palette, skin_matrices, attachments } = self;
        worlds.clear();
        for (frame, &local) in model.frames().iter().zip(&*locals) {
            worlds.push(finite(frame.parent.map_or(*placement, |parent| worlds[parent.index()]) * local));
        }
        palette.clear();
        for instance in model.instances() {
            let joints = instance.joints.iter().map(|joint| joint.map_or(*placement, |frame| worlds[frame.index()]));
            match &model.meshes()[instance.mesh.index()].skin {
                Some(skin) => palette.extend(joints.zip(&skin.offsets).map(|(world, offset)| finite(world * *offset))),
                None => palette.extend(joints.map(finite)),
            }
        }
        skin_matrices.clear();
        skin_matrices.extend(palette.iter().map(|&matrix| Mat4::from(matrix)));
        for (bone, prop) in attachments {
            prop.placement = worlds[bone.index()];
            prop.follow_locals();
        }
    }

    /// The model that is posed.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// A frame's world matrix.
    pub fn world(&self, frame: FrameId) -> [f32; 16] {
        matrix_array(&self.worlds[frame.index()])
    }

    /// A frame's matrix relative to its parent.
    pub fn local(&self, frame: FrameId) -> [f32; 16] {
        matrix_array(&self.locals[frame.index()])
    }

    /// Gives frames other matrices relative to their parents, as for aiming a head. All that hangs on them follows.
    pub fn set_locals(&mut self, locals: impl IntoIterator<Item = (FrameId, [f32; 16])>) {
        for (frame, matrix) in locals {
            self.locals[frame.index()] = affine(&matrix);
        }
        self.follow_locals();
    }

    /// For each of an instance's [`joints`](Instance::joints), the matrix from its mesh's space to the world. A vertex
    /// lies at the sum of these by its [`Skin`](crate::Skin)'s weights. A mesh without a skin has one.
    pub fn palette(&self, instance: InstanceId) -> &[[f32; 16]] {
        let instance = &self.model.instances()[instance.index()];
        bytemuck::cast_slice(&self.skin_matrices[instance.first_matrix..][..instance.joints.len()])
    }

    /// The props, in the order in which they were attached, each with the bone that carries it.
    pub fn attachments(&self) -> impl ExactSizeIterator<Item = (FrameId, &Pose)> {
        self.attachments.iter().map(|(bone, prop)| (*bone, prop))
    }

    /// This pose, and then those of its props.
    pub(crate) fn with_props(&self) -> impl Iterator<Item = &Pose> + Clone {
        std::iter::once(self).chain(self.attachments.iter().map(|(_, prop)| prop))
    }

    /// An instance's mesh, and its part of the palette.
    pub(crate) fn parts(&self, instance: &Instance) -> (&Mesh, &[Affine3A]) {
        (&self.model.meshes()[instance.mesh.index()], &self.palette[instance.first_matrix..][..instance.joints.len()])
    }

    /// The box around the posed vertices that faces use, props included; `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(|bounds| self.each_point(|point| bounds.add(point)))
    }

    /// Every posed vertex, props included.
    #[inline]
    pub(crate) fn each_point(&self, mut visit: impl FnMut(Vec3A)) {
        for pose in self.with_props() {
            for instance in pose.model.instances() {
                let (mesh, palette) = pose.parts(instance);
                skinning::each_vertex(mesh, palette, |vertex, matrix| {
                    visit(matrix.transform_point3a(mesh.positions[vertex].into()));
                });
            }
        }
    }

    /// Skins one instance on the CPU. Both buffers end up with an item for each vertex of its mesh, in world space;
    /// they allocate only if they must grow. Normals have unit length, except where a matrix flattens the mesh.
    ///
    /// ```
    /// # let model = xplay::Model::load("data/knight.x")?;
    /// let (mut positions, mut normals) = (Vec::new(), Vec::new());
    /// xplay::Pose::rest(&model).skin(xplay::InstanceId::new(0), &mut positions, &mut normals);
    /// assert_eq!(positions.len(), model.meshes()[0].positions().len());
    /// # Ok::<(), xplay::Error>(())
    /// ```
    pub fn skin(&self, instance: InstanceId, positions: &mut Vec<[f32; 3]>, normals: &mut Vec<[f32; 3]>) {
        let (mesh, palette) = self.parts(&self.model.instances()[instance.index()]);
        positions.resize(mesh.positions.len(), [0.0; 3]);
        normals.resize(mesh.positions.len(), [0.0; 3]);
        batched::skin(mesh, palette, positions, normals);
    }

    /// One posed vertex of `instance`.
    pub(crate) fn position(&self, instance: &Instance, vertex: usize) -> Vec3A {
        let (mesh, palette) = self.parts(instance);
        let matrix = skinning::blend(mesh.influences(vertex), palette);
        matrix.transform_point3a(mesh.positions[vertex].into())
    }

    /// Replaces the contents of `positions` with the posed vertices of `instance`.
    pub(crate) fn positions(&self, instance: &Instance, positions: &mut Vec<Vec3A>) {
        let (mesh, palette) = self.parts(instance);
        positions.clear();
        skinning::each_vertex(mesh, palette, |vertex, matrix| {
            positions.push(matrix.transform_point3a(mesh.positions[vertex].into()));
        });
    }
}
