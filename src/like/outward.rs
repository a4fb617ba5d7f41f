//! The nodes that a model becomes when it is exported, in the left-handed space into which a copy is read.

use glam::Affine3A;

use crate::asset::{Asset, FrameId};
use crate::formats::export::{Axes, Rig, Role, size_of};
use crate::scene::Model;

/// Of a model's size. Below it, a frame has not been moved.
const TOLERANCE: f32 = 5e-4;

/// A modelling tool shows a skeleton at rest as its meshes were bound. Other programs leave it as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Bound,
    Resting,
}

pub(super) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub role: Role,
    /// The frame whose world matrix and name it has, with the matrix from its own space to that frame's.
    pub frame: Option<(FrameId, Affine3A)>,
    pub shape: Option<Shape>,
    bound: Affine3A,
    resting: Affine3A,
}

pub(super) struct Shape {
    pub placement: usize,
    pub name: String,
    /// From the mesh's space to its node's.
    pub matrix: Affine3A,
    /// Empty if it is rigid.
    pub joints: Vec<Joint>,
}

pub(super) struct Joint {
    pub node: usize,
    /// One of the mesh's bones, or past them for the vertices that follow the mesh's frame.
    pub slot: usize,
    /// From the mesh's space to the node's.
    pub offset: Affine3A,
}

pub(super) struct Outward {
    pub model: Model,
    pub nodes: Vec<Node>,
    /// For each frame. `None` for one that only holds a skinned mesh.
    pub of_frames: Vec<Option<usize>>,
    pub armature: Option<usize>,
    pub size: f32,
    rest_worlds: Vec<Affine3A>,
}

impl Node {
    pub fn world(&self, stance: Stance) -> Affine3A {
        if stance == Stance::Bound { self.bound } else { self.resting }
    }

    pub fn is_skinned(&self) -> bool {
        self.shape.as_ref().is_some_and(|shape| !shape.joints.is_empty())
    }
}

impl Outward {
    pub fn new(original: &Asset) -> Self {
        let model = original.to_model();
        let rig = Rig::new(&model);
        let mirror = Axes::WORLD.matrix();
        let mut nodes: Vec<Node> = Vec::with_capacity(rig.nodes.len());
        for (id, node) in rig.ids() {
            let parent = node.parent.map(|parent| parent.index());
            let local = mirror * node.rest.compose() * mirror;
            let below_parent = |stance| parent.map_or(local, |parent| nodes[parent].world(stance) * local);
            let bound = match rig.armature {
                Some(armature) if node.role == Role::Bone => {
                    nodes[armature.index()].resting * mirror * rig.binds[id.index()] * mirror
                }
                _ => below_parent(Stance::Bound),
            };
            let resting = below_parent(Stance::Resting);
            nodes.push(Node {
                name: node.name.clone(),
                parent,
                role: node.role,
                frame: None,
                shape: None,
                bound,
                resting,
            });
        }
        for (index, own) in rig.frames.iter().enumerate() {
            if let Some(own) = own {
                nodes[own.inner.index()].frame = Some((FrameId::new(index), own.conversion.own.matrix() * mirror));
            }
        }
        let has_faces = |&index: &usize| !model.meshes()[original.placements[index].mesh.index()].triangles.is_empty();
        for (placement, holder) in (0..original.placements.len()).filter(has_faces).zip(&rig.holders) {
            nodes[holder.index()].shape = shape(&rig, holder.index(), placement);
        }
        let rest_worlds = original.rest_worlds();
        let size = size_of(&model);
        let of_frames = rig.frames.iter().map(|own| own.map(|own| own.inner.index())).collect();
        Self { model, nodes, of_frames, armature: rig.armature.map(|armature| armature.index()), size, rest_worlds }
    }

    /// A distance in the world below which nothing has moved.
    pub fn tolerance(&self) -> f32 {
        TOLERANCE * self.size
    }

    /// The identity for the top level, and for a frame that the original lacks.
    pub fn frame_world(&self, frame: Option<FrameId>, stance: Stance) -> Affine3A {
        let Some(frame) = frame.filter(|frame| frame.index() < self.of_frames.len()) else { return Affine3A::IDENTITY };
        match self.of_frames[frame.index()].map(|node| &self.nodes[node]) {
            Some(node @ Node { frame: Some((_, axes)), .. }) if stance == Stance::Bound => node.bound * *axes,
            _ => self.rest_worlds[frame.index()],
        }
    }
}

fn shape(rig: &Rig, holder: usize, placement: usize) -> Option<Shape> {
    let mirror = Axes::WORLD.matrix();
    let node = &rig.nodes[holder];
    let shape = &rig.shapes[node.shape?];
    let slots = shape.joints.iter().enumerate().filter(|(_, joint)| joint.is_some()).map(|(slot, _)| slot);
    let joints = node.skin.iter().flat_map(|&skin| &rig.skins[skin].joints).zip(slots);
    let joints = joints.map(|(joint, slot)| Joint {
        node: joint.bone.index(),
        slot,
        offset: mirror * joint.inverse_bind * shape.matrix,
    });
    Some(Shape { placement, name: shape.name.clone(), matrix: mirror * shape.matrix, joints: joints.collect() })
}
