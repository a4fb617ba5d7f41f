//! Render pipelines, each built when a picture first needs it.

use std::collections::HashMap;

use wgpu::{BlendState, CompareFunction, PrimitiveTopology, VertexStepMode, vertex_attr_array};

use super::device::Gpu;
use super::model::{PartData, Vertex};
use crate::view::{Layer, ShapeVertex};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(super) const MASK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
const OVER: BlendState = BlendState::PREMULTIPLIED_ALPHA_BLENDING;

/// The numbers are the shader's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Opaque = 0,
    /// The pixels whose alpha reaches the part's cutoff, drawn solid.
    Masked = 1,
    /// The other pixels.
    Blended = 2,
    Added = 3,
    /// Into the mask from which the outline is drawn.
    Selection = 4,
    Wire = 5,
}

/// The numbers are the shader's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sphere {
    None = 0,
    Multiplied = 1,
    Added = 2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sides {
    Front,
    /// The back has the front's light, as in Direct3D 9 without culling.
    Both,
    EachLit,
}

/// The mesh shader's constants. A software driver compiles a smaller shader much sooner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MeshProgram {
    pub pass: Pass,
    pub bones: u8,
    pub textured: bool,
    pub sphere: Sphere,
    pub sides: Sides,
    pub weights: bool,
    pub studio: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Mesh(MeshProgram),
    Shapes(Layer),
    Outline,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shader {
    Mesh,
    Shapes,
    Outline,
}

/// What sets one pipeline apart from the others.
struct Recipe {
    shader: Shader,
    entries: [&'static str; 2],
    /// Indices into [`Gpu::layouts`].
    groups: &'static [usize],
    buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    constants: Vec<(&'static str, f64)>,
    topology: PrimitiveTopology,
    culls: bool,
    blend: Option<BlendState>,
    /// The test, and whether depth is written. `None` where there is no depth buffer.
    depth: Option<(CompareFunction, bool)>,
    /// In place of the picture's.
    format: Option<wgpu::TextureFormat>,
}

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Recipe {
    fn mesh(MeshProgram { pass, bones, textured, sphere, sides, weights, studio }: MeshProgram) -> Self {
        const VERTEX: &[wgpu::VertexAttribute] = &vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32x4, 5 => Float32x4, 6 => Uint32x2
        ];
        const PART: &[wgpu::VertexAttribute] =
            &vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32];
        let added = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..OVER.color };
        let blend = match pass {
            Pass::Opaque | Pass::Masked | Pass::Selection => None,
            Pass::Blended | Pass::Wire => Some(OVER),
            Pass::Added => Some(BlendState { color: added, ..OVER }),
        };
        Self {
            shader: Shader::Mesh,
            entries: ["light_vertex", "shade_pixel"],
            groups: &[0, 1, 2, 2],
            buffers: const {
                &[buffer::<Vertex>(VertexStepMode::Vertex, VERTEX), buffer::<PartData>(VertexStepMode::Instance, PART)]
            },
            constants: vec![
                ("PASS", (pass as u8).into()),
                ("BONES", bones.into()),
                ("TEXTURED", textured.into()),
                ("SPHERE", (sphere as u8).into()),
                ("LIT_BACK", (sides == Sides::EachLit).into()),
                ("WEIGHTS", weights.into()),
                ("STUDIO", studio.into()),
            ],
            topology: if pass == Pass::Wire { PrimitiveTopology::LineList } else { PrimitiveTopology::TriangleList },
            culls: sides == Sides::Front && pass != Pass::Wire,
            blend,
            depth: (pass != Pass::Selection).then_some((CompareFunction::LessEqual, blend.is_none())),
            format: (pass == Pass::Selection).then_some(MASK_FORMAT),
        }
    }

    fn shapes(layer: Layer) -> Self {
        const POINT: &[wgpu::VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32x2];
        let (fragment, blend, topology) = match layer {
            Layer::Backdrop | Layer::SolidBones => ("plain", None, PrimitiveTopology::TriangleList),
            Layer::FadingGrid => ("fading", Some(OVER), PrimitiveTopology::LineList),
            Layer::Shadow => ("shadowed", Some(OVER), PrimitiveTopology::TriangleList),
            Layer::Lines | Layer::LinesOnTop => ("plain", None, PrimitiveTopology::LineList),
        };
        let among_surfaces = layer == Layer::Lines;
        let test = if among_surfaces { CompareFunction::LessEqual } else { CompareFunction::Always };
        Self {
            shader: Shader::Shapes,
            entries: ["place_point", fragment],
            groups: if layer == Layer::Shadow { &[0, 2] } else { &[0] },
            buffers: const { &[buffer::<ShapeVertex>(VertexStepMode::Vertex, POINT)] },
            constants: Vec::new(),
            topology,
            culls: false,
            blend,
            depth: Some((test, among_surfaces)),
            format: None,
        }
    }

    fn outline() -> Self {
        Self {
            shader: Shader::Outline,
            entries: ["cover", "outline"],
            groups: &[2],
            buffers: &[],
            constants: Vec::new(),
            topology: PrimitiveTopology::TriangleList,
            culls: false,
            blend: Some(OVER),
            depth: None,
            format: None,
        }
    }
}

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
            let recipe = match program {
                Program::Mesh(mesh) => Recipe::mesh(mesh),
                Program::Shapes(layer) => Recipe::shapes(layer),
                Program::Outline => Recipe::outline(),
            };
            let pipeline = self.build(&recipe, samples);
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
