//! Finds a graphics device, and makes what every part of the renderer needs from it.

use std::sync::{Arc, OnceLock};

use super::adapter::{attempts, no_driver};
use crate::diagnostic::{Error, ErrorKind, Result};

/// A device. Clones share it, and may be used on other threads.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The layouts of the shaders' three groups: the picture's, the model's and the texture's.
    pub(super) layouts: [wgpu::BindGroupLayout; 3],
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        let connect = |descriptor| Some((wgpu::Instance::new(descriptor), None));
        Self::open(connect).map(|(gpu, ..)| gpu)
    }

    /// `connect` makes an instance from a descriptor, and for a window its surface.
    pub fn open(
        mut connect: impl FnMut(wgpu::InstanceDescriptor) -> Option<(wgpu::Instance, Option<wgpu::Surface<'static>>)>,
    ) -> Result<(Self, wgpu::Instance, Option<wgpu::Surface<'static>>)> {
        let mut failure = no_driver();
        for attempt in attempts() {
            let Some((instance, surface)) = connect(attempt.descriptor()) else { continue };
            let Some(adapter) = attempt.adapter(&instance, surface.as_ref()) else { continue };
            match pollster::block_on(Self::on(adapter)) {
                Ok(gpu) => return Ok((gpu, instance, surface)),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// WebGPU where the browser has it and `allow_webgpu` is set, or else WebGL 2.
    #[cfg(all(feature = "cli", target_family = "wasm"))]
    pub async fn on_canvas(
        canvas: web_sys::HtmlCanvasElement,
        allow_webgpu: bool,
    ) -> Result<(Self, wgpu::Instance, wgpu::Surface<'static>)> {
        use super::adapter::descriptor;
        let canvas = wgpu::SurfaceTarget::Canvas(canvas);
        // A canvas keeps the first kind of context that it is asked for, so WebGPU must work before it gets one.
        if allow_webgpu && wgpu::util::is_browser_webgpu_supported().await {
            let instance = wgpu::Instance::new(descriptor(wgpu::Backends::BROWSER_WEBGPU));
            if let Ok(adapter) = instance.request_adapter(&Default::default()).await
                && let Ok(gpu) = Self::on(adapter).await
            {
                let surface = instance.create_surface(canvas).map_err(failed)?;
                return Ok((gpu, instance, surface));
            }
        }
        let instance = wgpu::Instance::new(descriptor(wgpu::Backends::GL));
        let surface = instance.create_surface(canvas).map_err(|_| no_driver())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| no_driver())?;
        Ok((Self::on(adapter).await?, instance, surface))
    }

    async fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(failed)?;
        if adapter.get_info().backend == wgpu::Backend::Dx12 {
            check_shader_compiler(&device).await?;
        }
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(on_loss.set(cause)));
        Ok(Self { layouts: layouts(&device), adapter, device, queue, failure })
    }

    /// wgpu reports errors by callback; this returns the first.
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }

    pub fn is_software_vulkan(&self) -> bool {
        let info = self.adapter.get_info();
        (info.device_type, info.backend) == (wgpu::DeviceType::Cpu, wgpu::Backend::Vulkan)
    }

    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(super) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        mip_level_count: u32,
        sample_count: u32,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Fills the top left `width` by `height` texels of one level.
    pub(super) fn write_texture(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        [width, height]: [u32; 2],
        bytes: &[u8],
    ) {
        let target = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        let bytes_per_row = Some((bytes.len() / height as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        self.queue.write_texture(target, bytes, layout, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
    }

    /// An empty buffer, never of size 0.
    pub(super) fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        let (size, most) = (size.max(64) as u64, self.device.limits().max_buffer_size);
        if size > most {
            return Err(Error::limit(most, "bytes that this graphics device takes in one buffer"));
        }
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Ok(self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false }))
    }

    pub(super) fn filled_buffer<T: bytemuck::Pod>(
        &self,
        items: &[T],
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer> {
        let buffer = self.buffer(size_of_val(items), usage)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        Ok(buffer)
    }

    pub(super) fn bind(&self, group: usize, resources: &[wgpu::BindingResource<'_>]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layouts[group],
            entries: &entries,
        })
    }
}

/// Direct3D 12 also starts where the system's shader compiler is too old for it, as under Wine.
async fn check_shader_compiler(device: &wgpu::Device) -> Result<()> {
    let errors = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl("@compute @workgroup_size(1) fn main() {}".into()),
    });
    let _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    errors.pop().await.map_or(Ok(()), |error| Err(failed(error)))
}

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Error::new(
        ErrorKind::Graphics,
        format!("the graphics device failed: {cause}; try a smaller size or a newer driver"),
    )
}

fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    use wgpu::{BindingType, ShaderStages, TextureSampleType};
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let uniform =
        BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let layout = |visibility, types: &[BindingType]| {
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    };
    [
        layout(ShaderStages::VERTEX, &[uniform]),
        layout(
            ShaderStages::VERTEX,
            &[texture(TextureSampleType::Float { filterable: false }), texture(TextureSampleType::Uint)],
        ),
        layout(ShaderStages::FRAGMENT, &[texture(TextureSampleType::Float { filterable: true }), sampler]),
    ]
}
