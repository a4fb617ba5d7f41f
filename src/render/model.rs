//! A model's vertices and textures on the device. After this, only its matrices are uploaded.

use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::{Mat4, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::device::Gpu;
use super::programs::SecondMap;
use super::textures::Textures;
use crate::anim::Pose;
use crate::diagnostic::{Error, Result};
use crate::scene::{Blend, FrameId, Influence, Mesh, Model, Scene, Skin};
use crate::view::Part;

/// The width of the shader's tables.
const ROW: usize = 1024;
pub(super) const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: Vec3,
    normal: Vec3,
    uvs: [Vec2; 2],
    color: [u8; 4],
    bones: [u32; 4],
    weights: [f32; 4],
    more: [u32; 2],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct PartData {
    diffuse: [f32; 4],
    specular: [f32; 3],
    power: f32,
    emissive: [f32; 3],
    cutoff: f32,
    first_matrix: u32,
}

pub(super) struct GpuPart {
    pub part: Part,
    pub indices: Range<u32>,
    /// Where its mesh starts in the vertex buffer.
    pub first_vertex: u32,
    /// These two are indices into [`GpuModel::textures`].
    pub texture: usize,
    pub second_texture: usize,
    pub second_map: SecondMap,
    pub unlit: bool,
    pub two_sided: bool,
    pub additive: bool,
}

pub(crate) struct GpuModel {
    pub(super) scene: Weak<Scene>,
    pub(super) parts: Vec<GpuPart>,
    /// `BONES` in the shader.
    pub(super) bones: u8,
    pub(super) vertices: wgpu::Buffer,
    pub(super) part_data: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    /// Two indices for each of `indices`, made when a wireframe is first drawn.
    pub(super) edges: Option<wgpu::Buffer>,
    pub(super) tables: wgpu::BindGroup,
    pub(super) textures: Vec<wgpu::BindGroup>,
    palette: wgpu::Texture,
    palette_texels: Vec<Vec4>,
}

impl GpuModel {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self> {
        Self::with_textures_within(gpu, model, u32::MAX)
    }

    /// Textures of more than `side` pixels are scaled down.
    pub fn with_textures_within(gpu: &Gpu, model: &Model, side: u32) -> Result<Self> {
        Self::upload(gpu, model, side.min(gpu.largest_texture())).map_err(|error| model.blame(error))
    }

    fn upload(gpu: &Gpu, model: &Model, texture_side: u32) -> Result<Self> {
        let mut vertices = Vec::with_capacity(model.meshes().iter().map(|mesh| mesh.positions.len()).sum());
        let mut more = Vec::new();
        let mut starts = Vec::new();
        let mut triangles = 0;
        for mesh in model.meshes() {
            crate::turns::offer();
            starts.push((vertices.len() as u32, triangles));
            triangles += mesh.triangles.len();
            add_vertices(mesh, &mut vertices, &mut more);
        }
        let influences = model.meshes().iter().flat_map(|mesh| &mesh.skin).flat_map(Skin::iter);
        let bones = influences.map(<[_]>::len).max().unwrap_or(1).min(5) as u8;

        let mut textures = Textures::new(gpu, model, texture_side);
        let (mut parts, mut part_data) = (Vec::new(), Vec::new());
        for part in Part::all(model) {
            crate::turns::offer();
            let instance = &model.instances()[part.instance.index()];
            let material = &model.materials()[part.material.index()];
            let mesh = &model.meshes()[instance.mesh.index()];
            let (first_vertex, first_triangle) = starts[instance.mesh.index()];
            part_data.push(PartData {
                // Vertex colours take the place of the diffuse colour.
                diffuse: if mesh.colors.is_empty() { material.diffuse } else { [1.0; 4] },
                specular: if material.power > 0.0 && !material.unlit { material.specular } else { [0.0; 3] },
                power: material.power.clamp(1.0, 1e4),
                emissive: material.emissive,
                cutoff: part.coverage.cutoff(material),
                first_matrix: instance.first_matrix as u32,
            });
            let Range { start, end } = mesh.subsets[part.subset].triangles;
            let indices = 3 * (first_triangle + start) as u32..3 * (first_triangle + end) as u32;
            let (second_texture, second_map) = textures.second_map(material);
            parts.push(GpuPart {
                part,
                indices,
                first_vertex,
                texture: textures.diffuse(material),
                second_texture,
                second_map,
                unlit: material.unlit,
                two_sided: material.two_sided,
                additive: material.blend == Blend::Additive,
            });
        }

        let (palette, palette_texels) =
            table(gpu, vec![Vec4::ZERO; 4 * model.scene.matrix_count()], TextureFormat::Rgba32Float)?;
        let (more, _) = table(gpu, more, TextureFormat::Rg32Uint)?;
        let views = [&palette, &more].map(|texture| texture.create_view(&Default::default()));
        Ok(Self {
            scene: Arc::downgrade(&model.scene),
            parts,
            bones,
            vertices: gpu.filled_buffer(&vertices, BufferUsages::VERTEX)?,
            part_data: gpu.filled_buffer(&part_data, BufferUsages::VERTEX)?,
            indices: gpu.filled_buffer(&all_triangles(model).collect::<Vec<_>>(), BufferUsages::INDEX)?,
            edges: None,
            tables: gpu.bind(1, &views.each_ref().map(BindingResource::TextureView)),
            textures: textures.groups,
            palette,
            palette_texels,
        })
    }

    pub(super) fn is_of(&self, model: &Model) -> bool {
        self.scene.as_ptr() == Arc::as_ptr(&model.scene)
    }

    pub(super) fn upload_edges(&mut self, gpu: &Gpu, model: &Model) -> Result<()> {
        if self.edges.is_none() {
            let edges: Vec<[u32; 6]> = all_triangles(model).map(|[a, b, c]| [a, b, b, c, c, a]).collect();
            self.edges = Some(gpu.filled_buffer(&edges, BufferUsages::INDEX)?);
        }
        Ok(())
    }

    pub(super) fn upload_pose(&mut self, gpu: &Gpu, pose: &Pose, marked: Option<FrameId>) {
        let joints = pose.model().instances().iter().flat_map(|instance| &instance.joints);
        for ((texels, matrix), joint) in self.palette_texels.as_chunks_mut().0.iter_mut().zip(&pose.palette).zip(joints)
        {
            let rows = Mat4::from(*matrix).transpose();
            *texels =
                [rows.x_axis, rows.y_axis, rows.z_axis, Vec4::splat(f32::from(marked.is_some() && *joint == marked))];
        }
        gpu.write_texture(
            &self.palette,
            0,
            [self.palette.width(), self.palette.height()],
            bytemuck::cast_slice(&self.palette_texels),
        );
    }
}

/// The triangles of every mesh, numbered as in the vertex buffer.
fn all_triangles(model: &Model) -> impl Iterator<Item = [u32; 3]> {
    let mut next = 0;
    model.meshes().iter().flat_map(move |mesh| {
        let first = next;
        next += mesh.positions.len() as u32;
        mesh.triangles.iter().map(move |triangle| triangle.map(|vertex| first + vertex))
    })
}

fn add_vertices(mesh: &Mesh, vertices: &mut Vec<Vertex>, more: &mut Vec<Influence>) {
    vertices.extend(mesh.positions.iter().zip(&mesh.normals).enumerate().map(|(index, (&position, &normal))| {
        let influences = mesh.influences(index);
        let four = [0, 1, 2, 3].map(|slot| influences.get(slot).copied().unwrap_or(Influence { bone: 0, weight: 0.0 }));
        let start = more.len() as u32;
        more.extend(influences.iter().skip(4));
        Vertex {
            position,
            normal,
            uvs: [0, usize::from(mesh.uv_sets.len() > 1)]
                .map(|set| mesh.uv_sets.get(set).map_or(Vec2::ZERO, |uvs| uvs[index])),
            color: mesh
                .colors
                .get(index)
                .map_or([255; 4], |color| color.map(|channel| (channel * 255.0).round() as u8)),
            bones: four.map(|influence| influence.bone),
            weights: four.map(|influence| influence.weight),
            more: [start, more.len() as u32],
        }
    }));
}

/// A texture that holds `texels` in rows of [`ROW`], and those texels padded to fill it.
fn table<T: bytemuck::Pod>(gpu: &Gpu, mut texels: Vec<T>, format: TextureFormat) -> Result<(wgpu::Texture, Vec<T>)> {
    let (width, height) = (texels.len().clamp(1, ROW), texels.len().div_ceil(ROW).max(1));
    if height > gpu.largest_texture() as usize {
        return Err(Error::limit(
            ROW * gpu.largest_texture() as usize,
            "matrix rows or extra weights on this graphics device",
        ));
    }
    texels.resize(width * height, T::zeroed());
    let size = [width as u32, height as u32];
    let texture = gpu.texture(size, format, SAMPLED, 1, 1);
    gpu.write_texture(&texture, 0, size, bytemuck::cast_slice(&texels));
    Ok((texture, texels))
}
