//! Render pipelines, each built when a picture first needs it.

use std::collections::HashMap;

use super::device::Gpu;
use super::programs::{DEPTH_FORMAT, Program, Recipe, Shader};

pub(super) struct Pipelines {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    shaders: HashMap<Shader, wgpu::ShaderModule>,
    built: HashMap<(Program, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), format, shaders: HashMap::new(), built: HashMap::new() }
    }

    pub fn get(&mut self, program: Program, samples: u32) -> &wgpu::RenderPipeline {
        if !self.built.contains_key(&(program, samples)) {
            let pipeline = self.build(&Recipe::of(program), samples);
            self.built.insert((program, samples), pipeline);
        }
        &self.built[&(program, samples)]
    }

    fn build(&mut self, recipe: &Recipe, samples: u32) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let module = self.shaders.entry(recipe.shader).or_insert_with(|| {
            device.create_shader_module(match recipe.shader {
                Shader::Mesh => wgpu::include_wgsl!("../../shaders/mesh.wgsl"),
                Shader::Shapes => wgpu::include_wgsl!("../../shaders/shapes.wgsl"),
                Shader::Outline => wgpu::include_wgsl!("../../shaders/outline.wgsl"),
            })
        });
        let bind_group_layouts = &recipe.groups.iter().map(|&group| Some(&self.gpu.layouts[group])).collect::<Vec<_>>();
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let options = || wgpu::PipelineCompilationOptions { constants: &recipe.constants, ..Default::default() };
        let format = recipe.format.unwrap_or(self.format);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.entries[0]),
                compilation_options: options(),
                buffers: recipe.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.entries[1]),
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState { blend: recipe.blend, ..format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: recipe.topology,
                front_face: wgpu::FrontFace::Cw,
                cull_mode: recipe.culls.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: recipe.depth.map(|(test, writes)| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
