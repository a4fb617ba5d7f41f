//! The depth buffer and the samples behind a picture, and the pass that draws into them.

use super::device::Gpu;
use super::painter::Target;
use super::programs::DEPTH_FORMAT;

pub(super) struct Attachments {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    buffers: Option<Buffers>,
    resolver: Option<wgpu::RenderPipeline>,
    /// Mesa's software driver compiles its own way to average samples anew in each process, which takes nearly as
    /// long as all the rest of a picture. It keeps our shader in its disk cache.
    resolves_by_shader: bool,
}

struct Buffers {
    size: [u32; 2],
    samples: u32,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Attachments {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let resolves_by_shader = gpu.is_software_vulkan();
        Self { gpu: gpu.clone(), format, buffers: None, resolver: None, resolves_by_shader }
    }

    /// Starts a picture on `background`, which has straight alpha. Call [`Self::finish`] after the pass.
    pub fn begin<'e>(
        &mut self,
        target: &Target<'_>,
        background: [u8; 4],
        encoder: &'e mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'e> {
        let &Target { size, samples, .. } = target;
        self.buffers.take_if(|kept| (kept.size, kept.samples) != (size, samples));
        let attachment = |format, sampled| {
            let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            usage.set(wgpu::TextureUsages::TEXTURE_BINDING, sampled);
            self.gpu.texture(size, format, usage, 1, samples).create_view(&Default::default())
        };
        let buffers = self.buffers.get_or_insert_with(|| {
            let multisampled = (samples > 1).then(|| attachment(self.format, self.resolves_by_shader));
            Buffers { size, samples, depth: attachment(DEPTH_FORMAT, false), multisampled }
        });
        let [r, g, b, a] = background.map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
        let (view, resolve_target, store) = match &buffers.multisampled {
            Some(view) if self.resolves_by_shader => (view, None, wgpu::StoreOp::Store),
            Some(view) => (view, Some(target.view), wgpu::StoreOp::Discard),
            None => (target.view, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load, store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &buffers.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Averages the samples into `target`, unless the pass has done so.
    pub fn finish(&mut self, target: &Target<'_>, encoder: &mut wgpu::CommandEncoder) {
        let samples = self.buffers.as_ref().and_then(|buffers| buffers.multisampled.as_ref());
        let Some(samples) = samples.filter(|_| self.resolves_by_shader) else { return };
        let pipeline = self.resolver.get_or_insert_with(|| resolver(&self.gpu.device, self.format));
        let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(samples) }],
        });
        let mut pass = color_pass(encoder, target.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// A pass with one sample and no depth.
pub(super) fn color_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

fn resolver(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/resolve.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
