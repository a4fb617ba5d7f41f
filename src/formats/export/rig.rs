//! The hierarchy: nodes with different names, each with at most one mesh.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};

use super::shear;
use super::skeleton::{Role, Skeleton};
use super::skins::{Binder, Skin};
use super::space::{Axes, Conversion, finite};
use crate::asset::{FrameId, MeshId, Transform};
use crate::scene::{Instance, Model};
use crate::unique::UniqueNames;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) struct Node {
    pub name: String,
    /// It comes earlier.
    pub parent: Option<NodeId>,
    pub rest: Transform,
    pub role: Role,
    /// One of [`Rig::shapes`]. Only an object has one.
    pub shape: Option<usize>,
    /// One of [`Rig::skins`]. Such a node is a child of the armature, in the same place.
    pub skin: Option<usize>,
}

/// A mesh in one way of being placed.
pub(crate) struct Shape {
    pub mesh: MeshId,
    pub name: String,
    /// From the mesh's space to its node's.
    pub matrix: Affine3A,
    /// For each of the mesh's bones, its joint in the skins of this shape, if it moves anything. Empty if rigid.
    pub joints: Vec<Option<u32>>,
}

/// What became of a frame.
#[derive(Clone, Copy)]
pub(crate) struct FrameNodes {
    /// Takes the frame's keys.
    pub outer: NodeId,
    /// Has the frame's name, world matrix and children. It is `outer` itself unless the frame is sheared.
    pub inner: NodeId,
    pub conversion: Conversion,
}

#[derive(Default)]
pub(crate) struct Rig {
    /// At least one.
    pub nodes: Vec<Node>,
    pub shapes: Vec<Shape>,
    pub skins: Vec<Skin>,
    pub armature: Option<NodeId>,
    /// For each node, where it stands in the armature's space when the meshes are bound. Only bones have a use for it.
    pub binds: Vec<Affine3A>,
    /// For each frame. `None` for one that only held a skinned mesh.
    pub frames: Vec<Option<FrameNodes>>,
    /// For each instance, the node that has its shape.
    pub holders: Vec<NodeId>,
    names: UniqueNames,
}

impl Rig {
    pub fn new(model: &Model) -> Self {
        let skeleton = Skeleton::new(model);
        let worlds = model.scene.rest_worlds();
        let mut rig = Self::default();
        rig.add_frames(model, &skeleton, &worlds);
        let mut binder = Binder::new(model, &rig, &worlds);
        let mut rigid_shapes = HashMap::new();
        for instance in model.instances() {
            if skeleton.is_skinned(model, instance) {
                binder.bind(&mut rig, instance);
                continue;
            }
            let axes = instance.frame.map_or(Axes::WORLD, |frame| Axes::of(&worlds[frame.index()]));
            let shape = *rigid_shapes
                .entry((instance.mesh, axes))
                .or_insert_with(|| rig.add_shape(model, instance, axes.matrix(), Vec::new()));
            rig.place(shape, instance.frame);
        }
        if rig.nodes.is_empty() {
            rig.add(&file_stem(model), None, Role::Object, &Affine3A::IDENTITY);
        }
        rig.binds = binder.finish(&rig);
        rig
    }

    pub fn ids(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (0..).map(NodeId).zip(&self.nodes)
    }

    fn add_frames(&mut self, model: &Model, skeleton: &Skeleton, worlds: &[Affine3A]) {
        for (frame, role) in model.frames().iter().zip(&skeleton.roles) {
            if role.is_some() {
                self.names.reserve(frame.name());
            }
        }
        if skeleton.needs_armature {
            self.armature = Some(self.add("Armature", None, Role::Armature, &Affine3A::IDENTITY));
        }
        let mut first_meshes = vec![None; worlds.len()];
        for instance in model.instances().iter().rev() {
            if let Some(frame) = instance.frame {
                first_meshes[frame.index()] = Some(instance);
            }
        }
        for (index, frame) in model.frames().iter().enumerate() {
            let Some(role) = skeleton.roles[index] else {
                self.frames.push(None);
                continue;
            };
            let above = self.nodes_of(frame.parent);
            let parent_axes = above.map_or(Axes::WORLD, |above| above.conversion.own);
            let conversion = Conversion { parent: parent_axes, own: Axes::of(&worlds[index]) };
            let parent = above.map(|above| above.inner).or(self.armature.filter(|_| role == Role::Bone));
            let name = match (frame.name(), first_meshes[index]) {
                ("", None) => self.names.invent("Frame"),
                ("", Some(instance)) => self.names.invent(&mesh_name(model, instance)),
                (own, _) => self.names.claim(own),
            };
            let parts = conversion.transform(frame.rest);
            let (outer, inner) = self.add_split(name, parent, role, &conversion.matrix(&frame.matrix), parts);
            if role == Role::Armature {
                self.armature = Some(inner);
            }
            self.frames.push(Some(FrameNodes { outer, inner, conversion }));
        }
    }

    pub(super) fn nodes_of(&self, frame: Option<FrameId>) -> Option<FrameNodes> {
        self.frames[frame?.index()]
    }

    /// Adds a node that no frame stands for.
    pub(super) fn add(&mut self, name: &str, parent: Option<NodeId>, role: Role, matrix: &Affine3A) -> NodeId {
        let name = self.names.invent(name);
        self.add_split(name, parent, role, matrix, Transform::decompose(matrix)).1
    }

    fn add_split(
        &mut self,
        name: String,
        parent: Option<NodeId>,
        role: Role,
        matrix: &Affine3A,
        parts: Transform,
    ) -> (NodeId, NodeId) {
        if shear::parts_are_exact(matrix, &parts) {
            let node = self.push(name, parent, role, parts);
            return (node, node);
        }
        let (parts, rotation) = shear::split(matrix);
        let outer_name = self.names.invent(&format!("{name}_shear"));
        let outer = self.push(outer_name, parent, role, parts);
        let turn = Transform { scale: Vec3::ONE, rotation, position: Vec3::ZERO };
        (outer, self.push(name, Some(outer), role, turn))
    }

    fn push(&mut self, name: String, parent: Option<NodeId>, role: Role, parts: Transform) -> NodeId {
        let rest = Transform { scale: parts.scale.map(finite), position: parts.position.map(finite), ..parts };
        self.nodes.push(Node { name, parent, rest, role, shape: None, skin: None });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(super) fn add_shape(
        &mut self,
        model: &Model,
        instance: &Instance,
        matrix: Affine3A,
        joints: Vec<Option<u32>>,
    ) -> usize {
        self.shapes.push(Shape { mesh: instance.mesh, name: mesh_name(model, instance), matrix, joints });
        self.shapes.len() - 1
    }

    /// Puts a rigid shape on its frame's node if that is free, and else on a node of its own.
    fn place(&mut self, shape: usize, frame: Option<FrameId>) {
        let holder = self.nodes_of(frame).map(|nodes| nodes.inner);
        match holder.map(|id| (id, &mut self.nodes[id.index()])) {
            Some((id, node)) if node.role == Role::Object && node.shape.is_none() => {
                node.shape = Some(shape);
                self.holders.push(id);
            }
            _ => self.add_holder(shape, holder, None),
        }
    }

    pub(super) fn add_holder(&mut self, shape: usize, parent: Option<NodeId>, skin: Option<usize>) {
        let name = self.shapes[shape].name.clone();
        let node = self.add(&name, parent, Role::Object, &Affine3A::IDENTITY);
        self.nodes[node.index()].shape = Some(shape);
        self.nodes[node.index()].skin = skin;
        self.holders.push(node);
    }

    /// The matrix of each node at rest. With an `origin`, those of the nodes below it are in its space.
    pub fn rest_worlds(&self, origin: Option<NodeId>) -> Vec<Affine3A> {
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for (id, node) in self.ids() {
            let above = node.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.index()]);
            worlds.push(if Some(id) == origin { Affine3A::IDENTITY } else { above * node.rest.compose() });
        }
        worlds
    }
}

/// The mesh's own name, or else its frame's or its file's.
pub(crate) fn mesh_name(model: &Model, instance: &Instance) -> String {
    let frame = instance.frame.map_or("", |frame| model.frames()[frame.index()].name());
    match (model.meshes()[instance.mesh.index()].name(), frame) {
        ("", "") => file_stem(model),
        ("", name) | (name, _) => name.to_owned(),
    }
}

fn file_stem(model: &Model) -> String {
    model.path().and_then(|path| path.file_stem()).map_or("Model".into(), |stem| stem.to_string_lossy().into_owned())
}
