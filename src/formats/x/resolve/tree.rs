//! Expands references into one tree, and finds the frames of each mesh's bones in it.

use super::frame_names;
use crate::asset::names::Names;
use crate::asset::repair::{Spent, check_matrix};
use crate::asset::{FrameId, MeshId, Placement};
use crate::diagnostic::{Error, Location, Result, WarningCode, Warnings, limits, quoted};
use crate::formats::x::document::{Document, FrameIndex, WrittenMesh};

/// How many frames of one name, on each side of a mesh, are weighed as its bone.
const NEIGHBOURS: usize = 8;

pub(super) struct Node {
    /// The frame that this is, or is an instance of.
    pub source: FrameIndex,
    pub parent: Option<FrameId>,
    pub depth: usize,
}

/// What a frame holds, written in it or referred to.
#[derive(Clone, Default)]
struct Contents {
    frames: Vec<(FrameIndex, Option<Location>)>,
    meshes: Vec<MeshId>,
}

pub(super) fn expand(document: &mut Document, warnings: &mut Warnings) -> Result<(Vec<Node>, Vec<Placement>)> {
    for written in &mut document.frames {
        check_matrix(&mut written.frame, warnings);
    }
    let (top, contents) = contents(document, warnings);
    let mut tree = Tree { document, nodes: Vec::new(), placements: Vec::new(), spent: Spent::default() };
    tree.place(&top.meshes, None)?;
    let mut steps = 0;
    let mut on_path = vec![false; contents.len()];
    let mut path = vec![(None, top.frames.iter())];
    while let Some((parent, children)) = path.last_mut() {
        let parent: Option<FrameId> = *parent;
        let Some(&(source, at)) = children.next() else {
            if let Some(done) = parent {
                on_path[tree.nodes[done.index()].source.index()] = false;
            }
            path.pop();
            continue;
        };
        steps += 1;
        if steps > limits::FRAMES {
            return Err(Error::limit(limits::FRAMES, "frames, with instances counted").at(at));
        }
        if on_path[source.index()] {
            warnings.add(WarningCode::ReferenceCycle, at, 1, || {
                format!(
                    "frame {} would hold itself; ignored",
                    quoted(&document.frames[source.index()].frame.label.name)
                )
            });
            continue;
        }
        if path.len() > limits::DEPTH {
            return Err(Error::limit(limits::DEPTH, "frames above one another").at(at));
        }
        let id = FrameId::new(tree.nodes.len());
        tree.nodes.push(Node { source, parent, depth: path.len() });
        tree.place(&contents[source.index()].meshes, Some(id)).map_err(|error| error.at(at))?;
        on_path[source.index()] = true;
        path.push((Some(id), contents[source.index()].frames.iter()));
    }
    tree.find_bones(warnings);
    tree.placements.sort_by_key(|placement| placement.mesh);
    Ok((tree.nodes, tree.placements))
}

/// The contents of the top level, and of each frame.
fn contents(document: &Document, warnings: &mut Warnings) -> (Contents, Vec<Contents>) {
    let meshes =
        Names::new(document.meshes.iter().enumerate().map(|(id, written)| (MeshId::new(id), &written.mesh.label)));
    let materials = Names::new(document.materials.iter().map(|written| ((), &written.material.label)));
    let frames = frame_names(&document.frames);
    let (mut top, mut all) = (Contents::default(), vec![Contents::default(); document.frames.len()]);
    let mut referred = vec![false; document.meshes.len()];
    for (index, frame) in document.frames.iter().enumerate() {
        let owner = frame.parent.map_or(&mut top, |parent| &mut all[parent.index()]);
        owner.frames.push((FrameIndex::new(index), frame.frame.label.at));
        for wanted in &frame.references {
            // A frame and its mesh often share a name, so a mesh is tried first.
            let is_frame = meshes.exactly(wanted).is_none() && frames.exactly(wanted).is_some();
            if !is_frame && let Some(found) = meshes.find(wanted, warnings) {
                let before = found.partition_point(|id| document.meshes[id.index()].mesh.label.order < wanted.order);
                let mesh = found[before.saturating_sub(1)];
                referred[mesh.index()] = true;
                all[index].meshes.push(mesh);
            } else if let Some(found) = frames.find(wanted, warnings) {
                all[index].frames.push((found[0], wanted.at));
            } else if materials.exactly(wanted).is_none() {
                warnings.add(WarningCode::MissingReference, wanted.at, 1, || {
                    format!("no mesh or frame is called {}; ignored", quoted(&wanted.name))
                });
            }
        }
    }
    for (id, WrittenMesh { mesh, frame, .. }) in document.meshes.iter().enumerate() {
        match frame {
            Some(frame) => all[frame.index()].meshes.push(MeshId::new(id)),
            None if !referred[id] => top.meshes.push(MeshId::new(id)),
            None => warnings.add(WarningCode::InstancedTopLevelMesh, mesh.label.at, 1, || {
                format!("frames refer to the top-level mesh {}; drawn only in them", quoted(&mesh.label.name))
            }),
        }
    }
    (top, all)
}

struct Tree<'a> {
    document: &'a Document,
    nodes: Vec<Node>,
    placements: Vec<Placement>,
    spent: Spent,
}

impl Tree<'_> {
    fn place(&mut self, meshes: &[MeshId], frame: Option<FrameId>) -> Result<()> {
        for &mesh in meshes {
            self.spent.place(mesh, &self.document.meshes[mesh.index()].mesh)?;
            self.placements.push(Placement { mesh, frame, bones: Vec::new() });
        }
        Ok(())
    }

    fn find_bones(&mut self, warnings: &mut Warnings) {
        let Self { document, nodes, placements, .. } = self;
        if document.meshes.iter().all(|written| written.mesh.bones.is_empty()) {
            return;
        }
        let label = |node: &Node| &document.frames[node.source.index()].frame.label;
        let names = Names::new(nodes.iter().enumerate().map(|(id, node)| (FrameId::new(id), label(node))));
        for placement in placements {
            for bone in &document.meshes[placement.mesh.index()].mesh.bones {
                // `name_bones` has dropped the bones that have no frame.
                let named = names.called(&bone.bone).unwrap_or_default();
                let next = named.partition_point(|&id| Some(id) < placement.frame);
                let near = &named[next.saturating_sub(NEIGHBOURS)..named.len().min(next + NEIGHBOURS)];
                let nearest = match near {
                    [only] => Some(only),
                    _ => near.iter().min_by_key(|&&id| steps_between(nodes, Some(id), placement.frame)),
                };
                placement.bones.extend(nearest);
                let differ = near.array_windows().any(|[a, b]| nodes[a.index()].source != nodes[b.index()].source);
                warnings.add(WarningCode::DuplicateFrameName, bone.label.at, differ.into(), || {
                    format!("several frames are called {}; the one nearest the mesh is used", quoted(&bone.bone))
                });
            }
        }
    }
}

/// The steps up from `to` to the common ancestor, and down from there to `from`. `None` is the top level.
fn steps_between(nodes: &[Node], mut from: Option<FrameId>, mut to: Option<FrameId>) -> (usize, usize) {
    let depth = |id: Option<FrameId>| id.map_or(0, |id| nodes[id.index()].depth);
    let (mut up, mut down) = (0, 0);
    while from != to {
        let (deeper, steps) = if depth(from) > depth(to) { (&mut from, &mut down) } else { (&mut to, &mut up) };
        *deeper = deeper.and_then(|id| nodes[id.index()].parent);
        *steps += 1;
    }
    (up, down)
}
