//! A texture of one channel that a shader samples: the selection, or the shadow.

use super::device::Gpu;
use super::programs::MASK_FORMAT;

pub(super) struct Mask {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl Mask {
    /// `usage` says how it is filled.
    pub fn new(gpu: &Gpu, size: [u32; 2], usage: wgpu::TextureUsages) -> Self {
        let texture = gpu.texture(size, MASK_FORMAT, usage | wgpu::TextureUsages::TEXTURE_BINDING, 1, 1);
        let view = texture.create_view(&Default::default());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let group = gpu.bind(2, &[wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)]);
        Self { texture, view, group }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }
}
