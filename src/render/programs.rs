//! The programs that a picture is drawn with, and the state that each needs.

use wgpu::{BlendState, CompareFunction, PrimitiveTopology, VertexStepMode, vertex_attr_array};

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

/// A sphere map or a light map. The numbers are the shader's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SecondMap {
    None = 0,
    SphereMultiplied = 1,
    SphereAdded = 2,
    LightMultiplied = 3,
    LightDoubled = 4,
    LightAdded = 5,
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
    pub second_map: SecondMap,
    pub unlit: bool,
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
pub(super) enum Shader {
    Mesh,
    Shapes,
    Outline,
}

/// What sets one pipeline apart from the others.
pub(super) struct Recipe {
    pub shader: Shader,
    pub entries: [&'static str; 2],
    /// Indices into the device's layouts.
    pub groups: &'static [usize],
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub constants: Vec<(&'static str, f64)>,
    pub topology: PrimitiveTopology,
    pub culls: bool,
    pub blend: Option<BlendState>,
    /// The test, and whether depth is written. `None` where there is no depth buffer.
    pub depth: Option<(CompareFunction, bool)>,
    /// In place of the picture's.
    pub format: Option<wgpu::TextureFormat>,
}

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Recipe {
    pub fn of(program: Program) -> Self {
        match program {
            Program::Mesh(mesh) => Self::mesh(mesh),
            Program::Shapes(layer) => Self::shapes(layer),
            Program::Outline => Self::outline(),
        }
    }

    fn mesh(MeshProgram { pass, bones, textured, second_map, unlit, sides, weights, studio }: MeshProgram) -> Self {
        const VERTEX: &[wgpu::VertexAttribute] = &vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm8x4, 4 => Uint32x4, 5 => Float32x4, 6 => Uint32x2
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
                ("SECOND_MAP", (second_map as u8).into()),
                ("UNLIT", unlit.into()),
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
