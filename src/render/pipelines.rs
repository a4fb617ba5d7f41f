//! Render pipelines, each built when a picture first needs it.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::device::Gpu;
use super::model::{PartData, Vertex};
use crate::view::LineVertex;

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The numbers are the shader's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Opaque = 0,
    /// The pixels whose alpha reaches the part's cutoff, drawn solid.
    Masked = 1,
    /// The other pixels.
    Blended = 2,
    Tint = 3,
    Wire = 4,
}

/// The fields of `Mesh` are the shader's constants. A software driver compiles a smaller shader much sooner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Mesh { pass: Pass, bones: u8, textured: bool, two_sided: bool, weights: bool },
    Lines { on_top: bool },
}

pub(super) struct Pipelines {
    format: wgpu::TextureFormat,
    mesh_shader: OnceCell<wgpu::ShaderModule>,
    line_shader: OnceCell<wgpu::ShaderModule>,
    built: HashMap<(Program, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, mesh_shader: OnceCell::new(), line_shader: OnceCell::new(), built: HashMap::new() }
    }

    pub fn get(&mut self, gpu: &Gpu, program: Program, samples: u32) -> &wgpu::RenderPipeline {
        if !self.built.contains_key(&(program, samples)) {
            let pipeline = self.build(gpu, program, samples);
            self.built.insert((program, samples), pipeline);
        }
        &self.built[&(program, samples)]
    }

    fn build(&self, gpu: &Gpu, program: Program, samples: u32) -> wgpu::RenderPipeline {
        use wgpu::{CompareFunction, PrimitiveTopology, VertexStepMode, vertex_attr_array};

        let vertex = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32x4, 5 => Float32x4, 6 => Uint32x2];
        let part = vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32];
        let point = vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
        let buffer = |stride: usize, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        };

        let mut primitive = wgpu::PrimitiveState { front_face: wgpu::FrontFace::Cw, ..Default::default() };
        let (module, entries, groups, buffers, constants, blended, depth_compare);
        match program {
            Program::Mesh { pass, bones, textured, two_sided, weights } => {
                module = self
                    .mesh_shader
                    .get_or_init(|| gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/mesh.wgsl")));
                (entries, groups) = (["light_vertex", "shade_pixel"], &gpu.layouts[..]);
                buffers = vec![
                    buffer(size_of::<Vertex>(), VertexStepMode::Vertex, &vertex[..]),
                    buffer(size_of::<PartData>(), VertexStepMode::Instance, &part[..]),
                ];
                let values = [pass as u8, bones, textured.into(), weights.into()].map(f64::from);
                constants = ["PASS", "BONES", "TEXTURED", "WEIGHTS"].into_iter().zip(values).collect();
                (blended, depth_compare) = (!matches!(pass, Pass::Opaque | Pass::Masked), CompareFunction::LessEqual);
                match pass {
                    Pass::Wire => primitive.topology = PrimitiveTopology::LineList,
                    _ => primitive.cull_mode = (!two_sided).then_some(wgpu::Face::Back),
                }
            }
            Program::Lines { on_top } => {
                module = self
                    .line_shader
                    .get_or_init(|| gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/lines.wgsl")));
                (entries, groups) = (["place_point", "color_pixel"], &gpu.layouts[..1]);
                (buffers, constants) =
                    (vec![buffer(size_of::<LineVertex>(), VertexStepMode::Vertex, &point[..])], Vec::new());
                (blended, depth_compare) =
                    (false, if on_top { CompareFunction::Always } else { CompareFunction::LessEqual });
                primitive.topology = PrimitiveTopology::LineList;
            }
        }

        let bind_group_layouts = &groups.iter().map(Some).collect::<Vec<_>>();
        let layout = gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets =
            &[Some(wgpu::ColorTargetState { format: self.format, blend, write_mask: wgpu::ColorWrites::ALL })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(entries[0]),
                compilation_options: options(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entries[1]),
                compilation_options: options(),
                targets,
            }),
            primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!blended),
                depth_compare: Some(depth_compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
