//! `NODE`, with its bone, keys and timeline.

use std::sync::Arc;

use glam::{Affine3A, Quat};

use super::Names;
use super::chunks::Chunk;
use super::keys::WrittenKeys;
use super::mesh::WrittenMesh;
use crate::asset::{
    Asset, Clip, Frame, FrameId, IDENTITY, Label, MeshId, Placement, SkinWeights, Track, Transform, matrix_array,
    unit_rotation,
};
use crate::diagnostic::{Budget, Error, Result, WarningCode, Warnings, limits};
use crate::formats::b3d::rotation;

/// Frames a second, where the file gives none.
const USUAL_RATE: f64 = 60.0;
/// About what a node, a mesh or a bone takes in an asset and a scene.
const BYTES_EACH: usize = 1024;

/// A node whose chunk is being read.
struct Open<'a> {
    chunk: Chunk<'a>,
    frame: FrameId,
    /// The one that bones here and below move.
    mesh: Option<usize>,
    keys: WrittenKeys,
}

#[derive(Default)]
pub(super) struct Nodes {
    frames: Vec<Frame>,
    meshes: Vec<(WrittenMesh, Placement)>,
    keys: Vec<(FrameId, WrittenKeys)>,
    length: u32,
    rate: Option<f64>,
    bones_without_mesh: usize,
}

impl Nodes {
    /// Reads a node of the top level, with all that is below it.
    pub fn read(&mut self, chunk: Chunk<'_>, names: &mut Names, budget: &Budget) -> Result<()> {
        let mut open = vec![self.begin(chunk, None, names)?];
        while let Some(node) = open.last_mut() {
            let Some(mut chunk) = node.chunk.child()? else {
                self.keys.extend(open.pop().map(|node| (node.frame, node.keys)).filter(|own| !own.1.is_empty()));
                continue;
            };
            let at = chunk.at();
            if matches!(&chunk.tag, b"NODE" | b"MESH" | b"BONE") {
                budget.spend_on_objects(1, BYTES_EACH).map_err(|error| error.at(at))?;
            }
            match &chunk.tag {
                b"NODE" => {
                    let child = self.begin(chunk, Some(node), names)?;
                    open.push(child);
                }
                b"MESH" => {
                    let label = Label { at: Some(at), ..self.frames[node.frame.index()].label.clone() };
                    let mesh = MeshId::new(self.meshes.len());
                    node.mesh = Some(mesh.index());
                    let placement = Placement { mesh, frame: Some(node.frame), bones: Vec::new() };
                    self.meshes.push((WrittenMesh::read(chunk, label)?, placement));
                }
                b"BONE" => self.read_bone(chunk, node)?,
                b"KEYS" => node.keys.read(chunk)?,
                b"ANIM" => {
                    let (_flags, last_frame, [rate]) = (chunk.int()?, chunk.int()?, chunk.floats()?);
                    self.length = self.length.max(last_frame.max(1).cast_unsigned() - 1);
                    if self.rate.is_none() && (1e-3..1e6).contains(&rate) {
                        self.rate = Some(rate.into());
                    }
                }
                _ => {}
            }
            if open.len() > limits::DEPTH {
                return Err(Error::limit(limits::DEPTH, "nodes inside one another").at(at));
            }
        }
        Ok(())
    }

    fn begin<'a>(&mut self, mut chunk: Chunk<'a>, parent: Option<&Open<'_>>, names: &mut Names) -> Result<Open<'a>> {
        if self.frames.len() == limits::FRAMES {
            return Err(Error::limit(limits::FRAMES, "nodes").at(chunk.at()));
        }
        let label = names.label(&mut chunk)?;
        let (position, scale) = (chunk.floats()?.into(), chunk.floats()?.into());
        let turn = chunk.floats()?;
        let rotation = if turn == [0.0; 4] { Quat::IDENTITY } else { unit_rotation(rotation(turn)) };
        let matrix = matrix_array(&Transform { scale, rotation, position }.compose());
        self.frames.push(Frame::new(label, parent.map(|parent| parent.frame), matrix));
        let frame = FrameId::new(self.frames.len() - 1);
        Ok(Open { chunk, frame, mesh: parent.and_then(|parent| parent.mesh), keys: WrittenKeys::default() })
    }

    fn read_bone(&mut self, chunk: Chunk<'_>, node: &Open<'_>) -> Result<()> {
        let label = Label { at: Some(chunk.at()), ..Label::default() };
        let pairs = chunk.records(2)?.as_chunks::<2>().0;
        if pairs.is_empty() {
            return Ok(());
        }
        // Irrlicht takes the latest mesh, so some files have their bones beside it.
        let Some(index) = node.mesh.or(self.meshes.len().checked_sub(1)) else {
            self.bones_without_mesh += 1;
            return Ok(());
        };
        let (written, placement) = &mut self.meshes[index];
        placement.bones.push(node.frame);
        written.mesh.bones.push(SkinWeights {
            label,
            bone: self.frames[node.frame.index()].label.name.clone(),
            vertices: pairs.iter().map(|pair| u32::from_le_bytes(pair[0])).collect(),
            weights: pairs.iter().map(|pair| f32::from_le_bytes(pair[1])).collect(),
            offset: IDENTITY,
        });
        Ok(())
    }

    /// Without materials, of which there will be `brushes`.
    pub fn into_asset(mut self, brushes: usize, warnings: &mut Warnings) -> Asset {
        warnings.add(WarningCode::MissingReference, None, self.bones_without_mesh, || {
            "a bone has weights, and no mesh stands before it; they are dropped".into()
        });
        let mut asset = Asset { frames: self.frames, ..Asset::default() };
        let worlds = asset.rest_worlds();
        for (written, placement) in self.meshes {
            let mut mesh = written.finish(brushes, warnings);
            let own = placement.frame.map_or(Affine3A::IDENTITY, |frame| worlds[frame.index()]);
            for (bone, frame) in mesh.bones.iter_mut().zip(&placement.bones) {
                bone.offset = offset(&worlds[frame.index()], &own);
            }
            asset.meshes.push(Arc::new(mesh));
            asset.placements.push(placement);
        }
        if !self.keys.is_empty() {
            self.keys.sort_by_key(|own| own.0);
            let track = |(frame, keys): (FrameId, WrittenKeys)| Track {
                frame,
                animation: Arc::new(keys.into_channels().into()),
            };
            let tracks = self.keys.into_iter().map(track).collect();
            let rate = self.rate.unwrap_or(USUAL_RATE);
            asset.clips.push(Clip { rate, ticks: self.length, tracks, ..Clip::default() });
        }
        asset
    }
}

/// The rest pose is the bind pose.
fn offset(bone: &Affine3A, mesh: &Affine3A) -> [f32; 16] {
    let exact = bone.as_daffine3().inverse() * mesh.as_daffine3();
    matrix_array(&Affine3A::from_cols_array(&exact.to_cols_array().map(|value| value as f32)))
}
