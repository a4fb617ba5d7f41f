//! The draw calls for the meshes of one picture, in their order.

use std::ops::Range;

use glam::DVec3;

use super::model::{GpuModel, GpuPart};
use super::programs::{MeshProgram, Pass, SecondMap, Sides};
use crate::view::{Coverage, DrawList, Shading, Sorter, Style};

/// A part of one of the picture's models.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PartId {
    pub model: u32,
    pub part: u32,
}

pub(super) struct Draw {
    pub program: MeshProgram,
    pub id: PartId,
    /// In the model's indices or edges, or for translucent triangles in [`Plan::sorted`].
    pub indices: Range<u32>,
}

/// It keeps its buffers from picture to picture.
pub(super) struct Plan {
    /// Solid surfaces in file order, then translucent triangles from back to front, then the wireframe.
    pub surfaces: Vec<Draw>,
    pub selection: Vec<Draw>,
    pub sorted: Vec<[u32; 3]>,
    sorter: Sorter<PartId>,
}

impl Plan {
    pub fn new() -> Self {
        Self { surfaces: Vec::new(), selection: Vec::new(), sorted: Vec::new(), sorter: Sorter::new() }
    }

    /// `models` are those of the list's pose and its props.
    pub fn update(&mut self, list: &DrawList<'_>, models: &[GpuModel]) {
        let Self { surfaces, selection, sorted, sorter } = self;
        let style = list.style;
        let shown = || {
            let parts = (0..).zip(models.iter().zip(list.pose.with_props())).flat_map(|(model, (uploaded, pose))| {
                (0..).zip(&uploaded.parts).map(move |(part, uploaded)| (PartId { model, part }, uploaded, pose))
            });
            parts
                .filter(|(id, GpuPart { part, .. }, _)| id.model > 0 || style.visible.shows(part.instance, part.subset))
        };
        let draw = |pass, id: PartId, indices| {
            let model = &models[id.model as usize];
            Draw { program: program(pass, model, &model.parts[id.part as usize], style), id, indices }
        };
        surfaces.clear();
        selection.clear();
        sorter.clear();
        sorted.clear();
        for (id, GpuPart { part, indices, .. }, pose) in shown() {
            let coverage = if style.overlays.weights { Coverage::Opaque } else { part.coverage };
            match coverage {
                Coverage::Opaque => surfaces.push(draw(Pass::Opaque, id, indices.clone())),
                Coverage::Translucent => {}
                _ => surfaces.push(draw(Pass::Masked, id, indices.clone())),
            }
            if coverage.blends() {
                sorter.add(id, pose, part, list.rotation * DVec3::Z);
            }
            if id.model == 0 && style.outlines(pose.model(), part.instance, part.subset) {
                selection.push(draw(Pass::Selection, id, indices.clone()));
            }
        }
        for run in sorter.sort().chunk_by(|a, b| a.owner == b.owner) {
            let id = run[0].owner;
            let part = &models[id.model as usize].parts[id.part as usize];
            let start = 3 * sorted.len() as u32;
            sorted.extend(run.iter().map(|entry| entry.triangle.map(|vertex| part.first_vertex + vertex)));
            let pass = if part.additive { Pass::Added } else { Pass::Blended };
            surfaces.push(draw(pass, id, start..3 * sorted.len() as u32));
        }
        if style.overlays.wireframe {
            surfaces.extend(
                shown().map(|(id, part, _)| draw(Pass::Wire, id, 2 * part.indices.start..2 * part.indices.end)),
            );
        }
    }
}

/// What makes no difference to a pass is left off, so that few pipelines are built.
fn program(pass: Pass, model: &GpuModel, part: &GpuPart, style: &Style) -> MeshProgram {
    let lit = !matches!(pass, Pass::Selection | Pass::Wire);
    let weights = lit && style.overlays.weights;
    let images = lit && !weights && style.look.shading != Shading::Untextured;
    let sides = match (part.two_sided, style.overlays.two_sided) {
        (false, false) => Sides::Front,
        _ if lit && (part.two_sided || style.look.studio) => Sides::EachLit,
        _ => Sides::Both,
    };
    MeshProgram {
        pass,
        bones: model.bones,
        textured: images && model.textures.len() > 1,
        second_map: if images { part.second_map } else { SecondMap::None },
        unlit: lit && !weights && part.unlit,
        sides,
        weights,
        studio: lit && style.look.studio && style.look.shading != Shading::Unlit,
    }
}
