//! Records the passes of one picture.

use std::ops::Range;

use glam::{Mat4, Vec4};
use wgpu::BufferUsages;

use super::attachments::Attachments;
use super::device::Gpu;
use super::model::{GpuModel, GpuPart};
use super::pipelines::{Pass, Pipelines, Program};
use crate::diagnostic::Result;
use crate::view::{Coverage, DrawList, Sorter};

/// `Picture` in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    to_clip: Mat4,
    eye: Vec4,
    ambient: Vec4,
    lights: [Vec4; 4],
}

/// Where a picture goes.
pub(crate) struct Target<'a> {
    /// In the painter's format, which must not be sRGB: Direct3D 9 blends in gamma space.
    pub view: &'a wgpu::TextureView,
    pub size: [u32; 2],
    /// Left, top, width and height of the part that shows the scene. The rest gets the background.
    pub viewport: [u32; 4],
    /// 1 or 4.
    pub samples: u32,
}

/// A part of one of `Painter::models`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PartId {
    model: u32,
    part: u32,
}

struct Draw {
    pass: Pass,
    id: PartId,
    /// In the model's indices or edges, or for the blended pass in the sorted indices.
    indices: Range<u32>,
}

pub(crate) struct Painter {
    gpu: Gpu,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    picture: wgpu::BindGroup,
    attachments: Attachments,
    /// The models of the latest picture in its order, and then any others that are still loaded.
    models: Vec<GpuModel>,
    draws: Vec<Draw>,
    sorter: Sorter<PartId>,
    sorted: Vec<[u32; 3]>,
    sorted_buffer: wgpu::Buffer,
    line_buffer: wgpu::Buffer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self> {
        let uniforms = gpu.buffer(size_of::<Uniforms>(), BufferUsages::UNIFORM)?;
        Ok(Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(format),
            picture: gpu.bind(0, &[uniforms.as_entire_binding()]),
            uniforms,
            attachments: Attachments::new(gpu, format),
            models: Vec::new(),
            draws: Vec::new(),
            sorter: Sorter::new(),
            sorted: Vec::new(),
            sorted_buffer: gpu.buffer(0, BufferUsages::INDEX)?,
            line_buffer: gpu.buffer(0, BufferUsages::VERTEX)?,
        })
    }

    /// Takes a model that was uploaded on another thread.
    pub fn adopt(&mut self, model: GpuModel) {
        self.models.push(model);
    }

    pub fn paint(
        &mut self,
        list: &DrawList<'_>,
        target: &Target<'_>,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        self.upload(list)?;
        self.plan(list);
        refill(&self.gpu, &mut self.sorted_buffer, &self.sorted)?;
        refill(&self.gpu, &mut self.line_buffer, &list.lines.vertices)?;
        let mut pass = self.attachments.begin(target, list.background, encoder);
        let [left, top, width, height] = target.viewport.map(|pixels| pixels as f32);
        pass.set_viewport(left, top, width, height, 0.0, 1.0);
        pass.set_bind_group(0, &self.picture, &[]);
        let (on_top, all) = (list.lines.on_top as u32, list.lines.vertices.len() as u32);
        self.draw_lines(&mut pass, 0..on_top, false, target.samples);
        self.draw_meshes(&mut pass, list, target.samples);
        self.draw_lines(&mut pass, on_top..all, true, target.samples);
        drop(pass);
        self.attachments.finish(target, encoder);
        Ok(())
    }

    fn upload(&mut self, list: &DrawList<'_>) -> Result<()> {
        self.models.retain(|model| model.scene.strong_count() > 0);
        for (slot, pose) in list.pose.with_props().enumerate() {
            let found = self.models[slot..].iter().position(|model| model.is_of(pose.model()));
            if found.is_none() {
                self.models.push(GpuModel::new(&self.gpu, pose.model())?);
            }
            let from = found.map_or(self.models.len() - 1, |further| slot + further);
            self.models.swap(slot, from);
            self.models[slot].upload_pose(&self.gpu, pose, list.style.bone.filter(|_| slot == 0));
            if list.style.overlays.wireframe {
                self.models[slot].upload_edges(&self.gpu, pose.model())?;
            }
        }
        let light = &list.light;
        let lights = [light.key.towards, light.key.color, light.fill.towards, light.fill.color];
        let uniforms = Uniforms {
            to_clip: list.to_clip.as_mat4(),
            eye: list.eye.as_vec3().extend(1.0),
            ambient: light.ambient.extend(light.normalize_normals.into()),
            lights: lights.map(|vector| vector.extend(light.specular)),
        };
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        Ok(())
    }

    /// Solid surfaces in file order, then translucent triangles from back to front, then overlays.
    fn plan(&mut self, list: &DrawList<'_>) {
        let Self { models, draws, sorter, sorted, .. } = self;
        let style = list.style;
        let shown = || {
            let parts = (0..).zip(models.iter().zip(list.pose.with_props())).flat_map(|(model, (uploaded, pose))| {
                (0..).zip(&uploaded.parts).map(move |(part, uploaded)| (PartId { model, part }, uploaded, pose))
            });
            parts
                .filter(|(id, GpuPart { part, .. }, _)| id.model > 0 || style.visible.shows(part.instance, part.subset))
        };
        draws.clear();
        sorter.clear();
        sorted.clear();
        for (id, GpuPart { part, indices, .. }, pose) in shown() {
            let coverage = if style.overlays.weights { Coverage::Opaque } else { part.coverage };
            match coverage {
                Coverage::Opaque => draws.push(Draw { pass: Pass::Opaque, id, indices: indices.clone() }),
                Coverage::Translucent => {}
                _ => draws.push(Draw { pass: Pass::Masked, id, indices: indices.clone() }),
            }
            if coverage.blends() {
                sorter.add(id, pose, part, list.forward);
            }
        }
        for run in sorter.sort().chunk_by(|a, b| a.owner == b.owner) {
            let (id, start) = (run[0].owner, 3 * sorted.len() as u32);
            let first = models[id.model as usize].parts[id.part as usize].first_vertex;
            sorted.extend(run.iter().map(|entry| entry.triangle.map(|vertex| first + vertex)));
            draws.push(Draw { pass: Pass::Blended, id, indices: start..3 * sorted.len() as u32 });
        }
        for (id, GpuPart { part, indices, .. }, _) in shown() {
            if id.model == 0 && style.subset == Some((part.instance, part.subset)) && !style.overlays.weights {
                draws.push(Draw { pass: Pass::Tint, id, indices: indices.clone() });
            }
            if style.overlays.wireframe {
                draws.push(Draw { pass: Pass::Wire, id, indices: 2 * indices.start..2 * indices.end });
            }
        }
    }

    fn draw_lines(&mut self, pass: &mut wgpu::RenderPass<'_>, vertices: Range<u32>, on_top: bool, samples: u32) {
        if !vertices.is_empty() {
            pass.set_pipeline(self.pipelines.get(&self.gpu, Program::Lines { on_top }, samples));
            pass.set_vertex_buffer(0, self.line_buffer.slice(..));
            pass.draw(vertices, 0..1);
        }
    }

    fn draw_meshes(&mut self, pass: &mut wgpu::RenderPass<'_>, list: &DrawList<'_>, samples: u32) {
        let overlays = list.style.overlays;
        for run in self.draws.chunk_by(|a, b| (a.pass, a.id.model) == (b.pass, b.id.model)) {
            let (kind, model) = (run[0].pass, &self.models[run[0].id.model as usize]);
            let lit = !matches!(kind, Pass::Tint | Pass::Wire);
            let (textured, weights) = (lit && !overlays.weights && model.textures.len() > 1, lit && overlays.weights);
            let program =
                Program::Mesh { pass: kind, bones: model.bones, textured, two_sided: overlays.two_sided, weights };
            let indices = match (kind, &model.edges) {
                (Pass::Blended, _) => &self.sorted_buffer,
                (Pass::Wire, Some(edges)) => edges,
                _ => &model.indices,
            };
            pass.set_pipeline(self.pipelines.get(&self.gpu, program, samples));
            pass.set_bind_group(1, &model.tables, &[]);
            pass.set_vertex_buffer(0, model.vertices.slice(..));
            pass.set_vertex_buffer(1, model.part_data.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for Draw { id, indices, .. } in run {
                pass.set_bind_group(2, &model.textures[model.parts[id.part as usize].texture], &[]);
                pass.draw_indexed(indices.clone(), 0, id.part..id.part + 1);
            }
        }
    }
}

/// Writes `items`, growing the buffer if they do not fit.
fn refill<T: bytemuck::Pod>(gpu: &Gpu, buffer: &mut wgpu::Buffer, items: &[T]) -> Result<()> {
    if size_of_val(items) as u64 > buffer.size() {
        *buffer = gpu.filled_buffer(items, buffer.usage())?;
    } else if !items.is_empty() {
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }
    Ok(())
}
