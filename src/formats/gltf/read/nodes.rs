//! The tree of nodes, with the meshes and skins that they place.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::json::accessor::Type;
use gltf::json::{Index, Node, Root, Skin};

use super::materials::Paint;
use super::meshes::{self, JointWeights};
use super::{Source, item, name_of, within};
use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, MeshId, Placement, SkinWeights};
use crate::diagnostic::Result;
use crate::formats::import::{LeftOut, malformed, space};

pub(super) struct Tree {
    /// Of each node that has one: those of the scene, and the trees that hold their joints.
    pub frames: Vec<Option<FrameId>>,
    /// The nodes of the scene that are not hidden, in its order.
    visible: Vec<usize>,
}

pub(super) fn add_frames(root: &Root, asset: &mut Asset, left_out: &mut LeftOut) -> Result<Tree> {
    let parents = parents(root)?;
    let order = depth_first(root, &parents)?;
    let shown = shown(root, &parents, &order)?;
    left_out.add_if(root.scenes.len() > 1, "other scenes");

    let mut tops = vec![0; order.len()];
    let mut needed_trees = vec![false; order.len()];
    let mut needed_skins = vec![false; root.skins.len()];
    for &index in &order {
        tops[index] = parents[index].map_or(index, |parent| tops[parent]);
        needed_trees[tops[index]] |= shown[index];
        if let Some(skin) = root.nodes[index].skin.filter(|_| shown[index]) {
            item(&root.skins, skin, "skin").map_err(within("node", index))?;
            needed_skins[skin.value()] = true;
        }
    }
    for (index, skin) in root.skins.iter().enumerate().filter(|(index, _)| needed_skins[*index]) {
        for &joint in &skin.joints {
            item(&root.nodes, joint, "node").map_err(within("skin", index))?;
            needed_trees[tops[joint.value()]] = true;
        }
    }

    let mut frames = vec![None; order.len()];
    for &index in order.iter().filter(|&&index| needed_trees[tops[index]]) {
        let node = &root.nodes[index];
        frames[index] = Some(FrameId::new(asset.frames.len()));
        let parent = parents[index].and_then(|parent| frames[parent]);
        asset.frames.push(Frame::new(Label::named(name_of(&node.name)), parent, space::matrix(matrix(node))));
        left_out.add_if(node.camera.is_some(), "cameras");
        left_out.add_if(node.extensions.as_ref().is_some_and(|added| added.khr_lights_punctual.is_some()), "lights");
    }

    let mut hidden = vec![false; order.len()];
    for &index in order.iter().filter(|&&index| shown[index]) {
        let node = &root.nodes[index];
        hidden[index] = is_hidden(node) || parents[index].is_some_and(|parent| hidden[parent]);
        left_out.add_if(hidden[index] && node.mesh.is_some(), "hidden meshes");
    }
    Ok(Tree { frames, visible: order.into_iter().filter(|&index| shown[index] && !hidden[index]).collect() })
}

pub(super) fn add_meshes(
    source: &Source<'_>,
    Tree { frames, visible }: &Tree,
    paints: &[Paint],
    asset: &mut Asset,
    left_out: &mut LeftOut,
) -> Result<()> {
    let root = source.root;
    let mut placer = Placer { source, paints, frames, made: HashMap::new(), asset, left_out };
    for &index in visible {
        placer.place(&root.nodes[index], frames[index]).map_err(within("node", index))?;
    }
    if root.nodes.is_empty() {
        for index in 0..root.meshes.len() {
            placer.place(&Node { mesh: Some(Index::new(index as u32)), ..Node::default() }, None)?;
        }
    }
    Ok(())
}

fn is_hidden(node: &Node) -> bool {
    let visibility = node.extensions.as_ref().and_then(|added| added.others.get("KHR_node_visibility"));
    visibility.is_some_and(|visibility| visibility["visible"] == false)
}

fn children(node: &Node) -> &[Index<Node>] {
    node.children.as_deref().unwrap_or_default()
}

fn parents(root: &Root) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; root.nodes.len()];
    for (index, node) in root.nodes.iter().enumerate() {
        for &child in children(node) {
            item(&root.nodes, child, "node").map_err(within("node", index))?;
            if let Some(other) = parents[child.value()].replace(index) {
                return Err(malformed(format!("node {child} is a child of both node {other} and node {index}")));
            }
        }
    }
    Ok(parents)
}

fn depth_first(root: &Root, parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut order = Vec::with_capacity(parents.len());
    let mut reached = vec![false; parents.len()];
    let mut waiting: Vec<usize> = (0..parents.len()).rev().filter(|&index| parents[index].is_none()).collect();
    while let Some(index) = waiting.pop() {
        order.push(index);
        reached[index] = true;
        waiting.extend(children(&root.nodes[index]).iter().rev().map(Index::value));
    }
    match reached.iter().position(|reached| !reached) {
        Some(index) => Err(malformed(format!("node {index} lies in or below a cycle of nodes that hold each other"))),
        None => Ok(order),
    }
}

/// Whether each node is in the scene. Without a scene they all are.
fn shown(root: &Root, parents: &[Option<usize>], order: &[usize]) -> Result<Vec<bool>> {
    let mut shown = vec![root.scenes.is_empty(); order.len()];
    if !root.scenes.is_empty() {
        let scene = root.scene.unwrap_or(Index::new(0));
        for &node in &item(&root.scenes, scene, "scene")?.nodes {
            item(&root.nodes, node, "node").map_err(within("scene", scene.value()))?;
            shown[node.value()] = true;
        }
    }
    for &index in order {
        shown[index] |= parents[index].is_some_and(|parent| shown[parent]);
    }
    Ok(shown)
}

fn matrix(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

/// What makes one .x mesh differ from another.
#[derive(PartialEq, Eq, Hash)]
struct Variant {
    mesh: usize,
    skin: Option<usize>,
    morph_weights: Vec<u32>,
}

struct Placer<'a> {
    source: &'a Source<'a>,
    paints: &'a [Paint],
    frames: &'a [Option<FrameId>],
    made: HashMap<Variant, Placement>,
    asset: &'a mut Asset,
    left_out: &'a mut LeftOut,
}

impl Placer<'_> {
    fn place(&mut self, node: &Node, frame: Option<FrameId>) -> Result<()> {
        let Some(index) = node.mesh else { return Ok(()) };
        let root = self.source.root;
        let stated = item(&root.meshes, index, "mesh")?;
        let own_weights = node.weights.as_deref().unwrap_or_default();
        let variant = Variant {
            mesh: index.value(),
            skin: node.skin.map(|skin| skin.value()),
            morph_weights: bytemuck::cast_slice(own_weights).to_vec(),
        };
        let placement = match self.made.get(&variant) {
            Some(placement) => placement.clone(),
            None => {
                let morph_weights = node.weights.as_deref().or(stated.weights.as_deref()).unwrap_or_default();
                let shape =
                    meshes::Shape { morph_weights, joints: variant.skin.map(|skin| root.skins[skin].joints.len()) };
                let (mut mesh, weights) = meshes::read(self.source, stated, shape, self.paints, self.left_out)
                    .map_err(within("mesh", index.value()))?;
                let mut bones = Vec::new();
                if let Some(skin) = variant.skin {
                    (mesh.bones, bones) = self.bind(&root.skins[skin], weights).map_err(within("skin", skin))?;
                }
                let placement = Placement { mesh: MeshId::new(self.asset.meshes.len()), frame, bones };
                self.asset.meshes.push(Arc::new(mesh));
                self.made.insert(variant, placement.clone());
                placement
            }
        };
        self.source.budget.spend(placement.bones.len(), 1)?;
        if !self.asset.meshes[placement.mesh.index()].faces.sizes.is_empty() {
            self.asset.placements.push(Placement { frame, ..placement });
        }
        Ok(())
    }

    fn bind(&self, skin: &Skin, weights: JointWeights) -> Result<(Vec<SkinWeights>, Vec<FrameId>)> {
        let offsets = skin.inverse_bind_matrices.map(|index| self.source.accessor(index, &[Type::Mat4])).transpose()?;
        if offsets.as_ref().is_some_and(|offsets| offsets.count < skin.joints.len()) {
            return Err(malformed("it has fewer inverse bind matrices than joints"));
        }
        let used = weights.into_iter().enumerate().filter(|(_, (vertices, _))| !vertices.is_empty());
        let bones = used.map(|(joint, (vertices, weights))| {
            let node = skin.joints[joint];
            let frame = self.frames[node.value()].ok_or_else(|| malformed(format!("node {node} is in no scene")))?;
            let offset =
                offsets.as_ref().map_or(IDENTITY, |offsets| space::matrix(Mat4::from_cols_array(&offsets.get(joint))));
            let bone = self.asset.frames[frame.index()].label.name.clone();
            Ok((SkinWeights { label: Label::default(), bone, vertices, weights, offset }, frame))
        });
        bones.collect()
    }
}
