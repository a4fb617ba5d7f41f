//! Nodes, skins and the bind pose.

use glam::Affine3A;

use super::curves::degrees;
use super::document::Property::{Choice, Integer, Local};
use super::document::Value::{Id, Int, Real, Text};
use super::document::{Document, ObjectId, Written};
use crate::formats::export::{Node, Polygons, Rig, Role, Shape, Skin};

/// A child takes its parent's whole matrix, scale and all.
const PLAIN_INHERITANCE: i32 = 1;

/// Returns the object of each node.
pub(super) fn write(out: &mut Document<'_>, rig: &Rig) -> Written<Vec<ObjectId>> {
    let mut models: Vec<ObjectId> = Vec::with_capacity(rig.nodes.len());
    for node in &rig.nodes {
        let (kind, flags) = match (node.role, node.shape) {
            (Role::Bone, _) => ("LimbNode", Some("Skeleton")),
            (_, Some(_)) => ("Mesh", None),
            (_, None) => ("Null", Some("Null")),
        };
        let model = write_model(out, node, kind)?;
        out.connect(model, node.parent.map_or(ObjectId::ROOT, |parent| models[parent.index()]));
        if let Some(flags) = flags {
            let attribute = out.object(["NodeAttribute", "NodeAttribute", kind], &node.name, |out| {
                out.leaf("TypeFlags", Text(flags))
            })?;
            out.connect(attribute, model);
        }
        models.push(model);
    }
    Ok(models)
}

fn write_model(out: &mut Document<'_>, node: &Node, kind: &str) -> Written<ObjectId> {
    out.object(["Model", "Model", kind], &node.name, |out| {
        out.leaf("Version", Int(232))?;
        out.properties(&[
            ("InheritType", Choice(PLAIN_INHERITANCE)),
            ("DefaultAttributeIndex", Integer(0)),
            ("Lcl Translation", Local(node.rest.position.as_dvec3().into())),
            ("Lcl Rotation", Local(degrees(node.rest.rotation).into())),
            ("Lcl Scaling", Local(node.rest.scale.as_dvec3().into())),
        ])?;
        out.leaf("Culling", Text("CullingOff"))
    })
}

/// The armature, its bones and its meshes, as they stand in the world when they are bound.
pub(super) struct BindPose<'a> {
    rig: &'a Rig,
    models: &'a [ObjectId],
    armature: Affine3A,
}

impl<'a> BindPose<'a> {
    pub fn new(rig: &'a Rig, models: &'a [ObjectId]) -> Self {
        let armature = rig.armature.map_or(Affine3A::IDENTITY, |node| rig.rest_worlds(None)[node.index()]);
        Self { rig, models, armature }
    }

    pub fn write(&self, out: &mut Document<'_>) -> Written {
        let is_armature_or_below =
            |id, node: &Node| node.role == Role::Bone || node.skin.is_some() || Some(id) == self.rig.armature;
        let bound = || self.rig.ids().filter(|&(id, node)| is_armature_or_below(id, node));
        out.object(["Pose", "Pose", "BindPose"], "BindPose", |out| {
            out.leaves(&[
                ("Type", Text("BindPose")),
                ("Version", Int(100)),
                ("NbPoseNodes", Int(bound().count() as i32)),
            ])?;
            for (id, _) in bound() {
                out.record("PoseNode", &[], |out| {
                    out.leaf("Node", Id(self.models[id.index()]))?;
                    out.matrix("Matrix", &(self.armature * self.rig.binds[id.index()]))
                })?;
            }
            Ok(())
        })
        .map(drop)
    }

    pub fn write_skin(
        &self,
        out: &mut Document<'_>,
        skin: &Skin,
        shape: &Shape,
        polygons: &Polygons,
    ) -> Written<ObjectId> {
        let mut clusters: Vec<Vec<(i32, f32)>> = vec![Vec::new(); skin.joints.len()];
        for vertex in 0..polygons.positions.len() {
            for influence in polygons.influences(vertex) {
                if let Some(joint) = shape.joints[influence.bone as usize] {
                    clusters[joint as usize].push((vertex as i32, influence.weight));
                }
            }
        }
        let deformer = out.object(["Deformer", "Deformer", "Skin"], &shape.name, |out| {
            out.leaves(&[("Version", Int(101)), ("Link_DeformAcuracy", Real(50.0))])
        })?;
        for (joint, weights) in skin.joints.iter().zip(clusters) {
            let bone = joint.bone.index();
            let cluster = out.object(["Deformer", "SubDeformer", "Cluster"], &self.rig.nodes[bone].name, |out| {
                out.leaf("Version", Int(100))?;
                out.ints("Indexes", weights.iter().map(|weight| weight.0))?;
                out.doubles("Weights", weights.iter().map(|weight| weight.1))?;
                out.matrix("Transform", &joint.inverse_bind)?;
                out.matrix("TransformLink", &(self.armature * self.rig.binds[bone]))
            })?;
            out.connect(cluster, deformer);
            out.connect(self.models[bone], cluster);
        }
        Ok(deformer)
    }
}
