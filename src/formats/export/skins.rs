//! One bind pose for all skins.
//!
//! A .x file gives each mesh its own offset for a bone, which may scale, shear or mirror. A modelling tool gives a
//! bone one bind matrix, which only turns and moves. So each mesh is brought into the armature's space, and where an
//! offset still does not fit, a child of the bone takes up the difference.

use std::collections::{HashMap, HashSet};

use glam::{Affine3A, Mat3A, Vec3};

use super::rig::{NodeId, Rig};
use super::skeleton::Role;
use super::space::{Axes, finite};
use crate::asset::{MeshId, Transform};
use crate::scene::{Instance, Mesh, Model};

/// How far a bind matrix may be from what a tool makes of it, as a share of the mesh's size.
const TOLERANCE: f32 = 2e-3;

pub(crate) struct Skin {
    /// No bone is there twice.
    pub joints: Vec<Joint>,
}

pub(crate) struct Joint {
    pub bone: NodeId,
    /// From the shape's space to the bone's.
    pub inverse_bind: Affine3A,
}

/// A bone as one mesh names it.
struct Link {
    /// `None` for the top level.
    bone: Option<NodeId>,
    /// From the mesh's left-handed space to the bone's right-handed one.
    offset: Affine3A,
}

#[derive(Clone, Copy)]
struct BoundShape {
    shape: usize,
    size: f32,
}

pub(super) struct Binder<'a> {
    model: &'a Model,
    frame_worlds: &'a [Affine3A],
    /// Each bone at rest, in the armature's space.
    rests: Vec<Affine3A>,
    world_to_armature: Affine3A,
    binds: HashMap<NodeId, Affine3A>,
    /// By the mesh, and whether it is mirrored.
    shapes: HashMap<(MeshId, bool), BoundShape>,
}

impl<'a> Binder<'a> {
    pub fn new(model: &'a Model, rig: &Rig, frame_worlds: &'a [Affine3A]) -> Self {
        let mut binder = Self {
            model,
            frame_worlds,
            rests: Vec::new(),
            world_to_armature: Axes::WORLD.matrix(),
            binds: HashMap::new(),
            shapes: HashMap::new(),
        };
        if let Some(armature) = rig.armature {
            binder.rests = rig.rest_worlds(rig.armature);
            binder.world_to_armature = invert(&rig.rest_worlds(None)[armature.index()]) * Axes::WORLD.matrix();
        }
        binder
    }

    pub fn bind(&mut self, rig: &mut Rig, instance: &Instance) {
        let mesh = &self.model.meshes()[instance.mesh.index()];
        let offsets = mesh.skin.as_ref().map_or(&[Affine3A::IDENTITY][..], |skin| &skin.offsets);
        let link = |(&frame, &offset)| {
            let nodes = rig.nodes_of(frame);
            let axes = nodes.map_or(Axes::WORLD, |nodes| nodes.conversion.own);
            Link { bone: nodes.map(|nodes| nodes.inner), offset: axes.matrix() * offset }
        };
        let links: Vec<Link> = instance.joints.iter().zip(offsets).map(link).collect();
        let key = (instance.mesh, self.model.scene.is_mirrored(instance, self.frame_worlds));
        let bound = match self.shapes.get(&key) {
            Some(&bound) => bound,
            None => self.add_shape(rig, instance, &links),
        };
        self.shapes.insert(key, bound);

        let to_mesh = invert(&rig.shapes[bound.shape].matrix);
        let mut joints = Vec::new();
        let mut used = HashSet::new();
        for (slot, link) in links.iter().enumerate() {
            if rig.shapes[bound.shape].joints[slot].is_none() {
                continue;
            }
            let inverse_bind = link.offset * to_mesh;
            let bind = invert(&inverse_bind);
            joints.push(match link.bone {
                Some(bone) if used.insert(bone) && self.takes(bone, bind, bound.size) => Joint { bone, inverse_bind },
                _ => self.add_joint(rig, link.bone, inverse_bind),
            });
        }
        rig.skins.push(Skin { joints });
        rig.add_holder(bound.shape, rig.armature, Some(rig.skins.len() - 1));
    }

    fn add_shape(&self, rig: &mut Rig, instance: &Instance, links: &[Link]) -> BoundShape {
        let mesh = &self.model.meshes()[instance.mesh.index()];
        let joints = number_joints(mesh, links.len());
        let weighted: Vec<&Link> =
            links.iter().zip(&joints).filter(|pair| pair.1.is_some()).map(|pair| pair.0).collect();
        let main = &links[mesh.skin.as_ref().map_or(0, |skin| skin.main_bone)];
        let least = mesh.positions.iter().fold(Vec3::MAX, |least, &position| least.min(position));
        let most = mesh.positions.iter().fold(Vec3::MIN, |most, &position| most.max(position));
        let size = |matrix: &Affine3A| matrix.transform_vector3(most - least).length();

        let at_rest = |link: &Link| link.bone.map_or(Affine3A::IDENTITY, |bone| self.rests[bone.index()]);
        let by_rest = rigid(&at_rest(main)) * main.offset;
        let rests_as_bound = |link: &&Link| is_near(&(at_rest(link) * link.offset), &by_rest, size(&by_rest));
        let in_frame = instance.frame.map_or(Affine3A::IDENTITY, |frame| self.frame_worlds[frame.index()]);
        let by_frame = self.world_to_armature * in_frame;
        let matrix = match weighted.iter().find_map(|link| Some(*self.binds.get(&link.bone?)? * link.offset)) {
            Some(by_earlier_skin) => by_earlier_skin,
            // A model that rests in some pose was bound where its mesh's frame is.
            None if !weighted.iter().all(rests_as_bound) && is_rigid(&(by_frame * invert(&main.offset))) => by_frame,
            None => by_rest,
        };
        let matrix = if is_invertible(&matrix) { matrix } else { Axes::WORLD.matrix() };
        BoundShape { shape: rig.add_shape(self.model, instance, matrix, joints), size: size(&matrix) }
    }

    /// Gives the bone this bind matrix, unless it cannot have it.
    fn takes(&mut self, bone: NodeId, bind: Affine3A, size: f32) -> bool {
        is_rigid(&bind) && is_near(self.binds.entry(bone).or_insert(bind), &bind, size)
    }

    fn add_joint(&mut self, rig: &mut Rig, parent: Option<NodeId>, inverse_bind: Affine3A) -> Joint {
        let bind = rigid(&invert(&inverse_bind));
        let name = format!("{}_joint", parent.map_or("World", |parent| &rig.nodes[parent.index()].name));
        let bone = rig.add(&name, parent.or(rig.armature), Role::Bone, &(inverse_bind * bind));
        self.binds.insert(bone, bind);
        Joint { bone, inverse_bind: bind.inverse() }
    }

    /// The bind matrix of each node. A bone without weights stands to its parent as it does at rest.
    pub fn finish(self, rig: &Rig) -> Vec<Affine3A> {
        let mut binds: Vec<Affine3A> = Vec::with_capacity(rig.nodes.len());
        for (id, node) in rig.ids() {
            binds.push(match (self.binds.get(&id), node.parent) {
                (Some(&bind), _) => bind,
                (None, Some(parent)) if node.role == Role::Bone => {
                    rigid(&(binds[parent.index()] * node.rest.compose()))
                }
                _ => Affine3A::IDENTITY,
            });
        }
        binds
    }
}

/// Numbers the bones that move some vertex.
fn number_joints(mesh: &Mesh, bones: usize) -> Vec<Option<u32>> {
    let mut joints = vec![None; bones];
    for influence in (0..mesh.positions.len()).flat_map(|vertex| mesh.influences(vertex)) {
        joints[influence.bone as usize] = Some(0);
    }
    for (number, joint) in (0..).zip(joints.iter_mut().flatten()) {
        *joint = number;
    }
    joints
}

/// Not finite if there is no inverse.
pub(crate) fn invert(matrix: &Affine3A) -> Affine3A {
    let inverse = matrix.as_daffine3().inverse();
    Affine3A::from_cols_array(&inverse.to_cols_array().map(|value| value as f32))
}

fn is_invertible(matrix: &Affine3A) -> bool {
    (*matrix * invert(matrix)).matrix3.abs_diff_eq(Mat3A::IDENTITY, 1e-4) && matrix.is_finite()
}

/// Its rotation and translation alone.
pub(crate) fn rigid(matrix: &Affine3A) -> Affine3A {
    let Transform { rotation, position, .. } = Transform::decompose(matrix);
    Affine3A::from_rotation_translation(rotation, position.map(finite))
}

fn is_rigid(matrix: &Affine3A) -> bool {
    matrix.is_finite() && matrix.matrix3.abs_diff_eq(rigid(matrix).matrix3, TOLERANCE)
}

fn is_near(a: &Affine3A, b: &Affine3A, size: f32) -> bool {
    a.matrix3.abs_diff_eq(b.matrix3, TOLERANCE * a.x_axis.length())
        && a.translation.abs_diff_eq(b.translation, TOLERANCE * size)
}
