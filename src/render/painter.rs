//! Records the passes of one picture.

use glam::{DVec3, Mat4, Vec4};
use wgpu::{BufferUsages, TextureUsages};

use super::attachments::{Attachments, color_pass};
use super::device::Gpu;
use super::mask::Mask;
use super::model::GpuModel;
use super::pipelines::Pipelines;
use super::plan::Plan;
use super::programs::{Pass, Program};
use crate::diagnostic::Result;
use crate::view::{DrawList, Layer, SHADOW_SIDE, Shapes};

/// `Picture` in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    to_clip: Mat4,
    eye: Vec4,
    right_and_up: [Vec4; 2],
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

#[derive(Clone, Copy)]
enum Meshes {
    Surfaces { samples: u32 },
    Selection,
}

pub(crate) struct Painter {
    gpu: Gpu,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    picture: wgpu::BindGroup,
    attachments: Attachments,
    /// The models of the latest picture in its order, and then any others that are still loaded.
    models: Vec<GpuModel>,
    plan: Plan,
    sorted_buffer: wgpu::Buffer,
    shape_buffer: wgpu::Buffer,
    shadow: Option<Mask>,
    selection: Option<Mask>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self> {
        let uniforms = gpu.buffer(size_of::<Uniforms>(), BufferUsages::UNIFORM)?;
        Ok(Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, format),
            picture: gpu.bind(0, &[uniforms.as_entire_binding()]),
            uniforms,
            attachments: Attachments::new(gpu, format),
            models: Vec::new(),
            plan: Plan::new(),
            sorted_buffer: gpu.buffer(0, BufferUsages::INDEX)?,
            shape_buffer: gpu.buffer(0, BufferUsages::VERTEX)?,
            shadow: None,
            selection: None,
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
        self.plan.update(list, &self.models);
        refill(&self.gpu, &mut self.sorted_buffer, &self.plan.sorted)?;
        refill(&self.gpu, &mut self.shape_buffer, &list.shapes.vertices)?;
        let mut pass = self.attachments.begin(target, list.background, encoder);
        self.aim(&mut pass, target);
        self.draw_shapes(&mut pass, list.shapes, |layer| layer < Layer::SolidBones, target.samples);
        self.draw_meshes(&mut pass, Meshes::Surfaces { samples: target.samples });
        self.draw_shapes(&mut pass, list.shapes, |layer| layer >= Layer::SolidBones, target.samples);
        drop(pass);
        self.attachments.finish(target, encoder);
        if !self.plan.selection.is_empty() {
            self.draw_outline(target, encoder);
        }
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
            right_and_up: [DVec3::X, DVec3::Y].map(|axis| (list.rotation * axis).as_vec3().extend(0.0)),
            ambient: light.ambient.extend(light.normalize_normals.into()),
            lights: lights.map(|vector| vector.extend(light.specular)),
        };
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        Ok(())
    }

    fn aim(&self, pass: &mut wgpu::RenderPass<'_>, target: &Target<'_>) {
        let [left, top, width, height] = target.viewport.map(|pixels| pixels as f32);
        pass.set_viewport(left, top, width, height, 0.0, 1.0);
        pass.set_bind_group(0, &self.picture, &[]);
    }

    fn draw_shapes(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        shapes: &Shapes,
        wanted: impl Fn(Layer) -> bool,
        samples: u32,
    ) {
        for (layer, vertices) in shapes.layers.iter().filter(|(layer, _)| wanted(*layer)) {
            pass.set_pipeline(self.pipelines.get(Program::Shapes(*layer), samples));
            if *layer == Layer::Shadow {
                let side = SHADOW_SIDE as u32;
                let map = self.shadow.get_or_insert_with(|| Mask::new(&self.gpu, [side; 2], TextureUsages::COPY_DST));
                let size = shapes.shadow.size.map(|cells| cells as u32);
                self.gpu.write_texture(&map.texture, 0, size, &shapes.shadow.darkness);
                pass.set_bind_group(1, &map.group, &[]);
            }
            pass.set_vertex_buffer(0, self.shape_buffer.slice(..));
            pass.draw(vertices.clone(), 0..1);
        }
    }

    fn draw_meshes(&mut self, pass: &mut wgpu::RenderPass<'_>, meshes: Meshes) {
        let (draws, samples) = match meshes {
            Meshes::Surfaces { samples } => (&self.plan.surfaces, samples),
            Meshes::Selection => (&self.plan.selection, 1),
        };
        for run in draws.chunk_by(|a, b| (a.program, a.id.model) == (b.program, b.id.model)) {
            let model = &self.models[run[0].id.model as usize];
            let indices = match (run[0].program.pass, &model.edges) {
                (Pass::Blended | Pass::Added, _) => &self.sorted_buffer,
                (Pass::Wire, Some(edges)) => edges,
                _ => &model.indices,
            };
            pass.set_pipeline(self.pipelines.get(Program::Mesh(run[0].program), samples));
            pass.set_bind_group(1, &model.tables, &[]);
            pass.set_vertex_buffer(0, model.vertices.slice(..));
            pass.set_vertex_buffer(1, model.part_data.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for draw in run {
                let part = &model.parts[draw.id.part as usize];
                pass.set_bind_group(2, &model.textures[part.texture], &[]);
                pass.set_bind_group(3, &model.textures[part.second_texture], &[]);
                pass.draw_indexed(draw.indices.clone(), 0, draw.id.part..draw.id.part + 1);
            }
        }
    }

    /// Nothing hides the outline, so a selection can be found inside a model.
    fn draw_outline(&mut self, target: &Target<'_>, encoder: &mut wgpu::CommandEncoder) {
        let kept = self.selection.take().filter(|mask| mask.size() == target.size);
        let mask = kept.unwrap_or_else(|| Mask::new(&self.gpu, target.size, TextureUsages::RENDER_ATTACHMENT));
        let mut pass = color_pass(encoder, &mask.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        self.aim(&mut pass, target);
        self.draw_meshes(&mut pass, Meshes::Selection);
        drop(pass);

        let mut pass = color_pass(encoder, target.view, wgpu::LoadOp::Load);
        let [left, top, width, height] = target.viewport.map(|pixels| pixels as f32);
        pass.set_viewport(left, top, width, height, 0.0, 1.0);
        pass.set_pipeline(self.pipelines.get(Program::Outline, 1));
        pass.set_bind_group(0, &mask.group, &[]);
        pass.draw(0..3, 0..1);
        self.selection = Some(mask);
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
