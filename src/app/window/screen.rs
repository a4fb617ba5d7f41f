//! A window with its surface.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::no_window;
#[cfg(target_family = "wasm")]
use super::web::{connect, create_window};
use crate::diagnostic::Result;
use crate::render::Gpu;

pub(super) type Connection = (Gpu, wgpu::Instance, Option<wgpu::Surface<'static>>);

pub(super) struct Screen {
    /// `None` after it was lost, until it is made again.
    surface: Option<wgpu::Surface<'static>>,
    instance: wgpu::Instance,
    pub gpu: Gpu,
    pub window: Arc<Window>,
    pub format: wgpu::TextureFormat,
    /// The size for which the surface is configured; `None` if it must be configured again.
    configured: Option<[u32; 2]>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        Self::on(event_loop, create_window(event_loop, attributes)?)
    }

    /// Makes a new device and surface for the same window.
    pub fn renew(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // A window can have only one surface.
        self.drop_surface();
        *self = Self::on(event_loop, self.window.clone())?;
        Ok(())
    }

    fn on(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let (gpu, instance, surface) = connect(event_loop, &window)?;
        let formats =
            surface.as_ref().map(|surface| surface.get_capabilities(&gpu.adapter).formats).unwrap_or_default();
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|plain| formats.contains(plain));
        let format = plain.or_else(|| formats.into_iter().find(|format| !format.is_srgb()));
        let format = format.ok_or_else(|| no_window("the display offers no colour format that xplay can draw in"))?;
        Ok(Self { surface, instance, gpu, window, format, configured: None })
    }

    fn drop_surface(&mut self) {
        self.surface = None;
        self.configured = None;
    }

    /// `None` while there is nothing to draw into.
    pub fn size(&self) -> Option<[u32; 2]> {
        let size: [u32; 2] = self.window.inner_size().into();
        (!size.contains(&0)).then(|| size.map(|side| side.min(self.gpu.largest_texture())))
    }

    /// The texture for the next frame, or `None` if it should be asked for again shortly.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match &self.surface {
            Some(surface) => surface,
            None => self.surface.insert(self.instance.create_surface(self.window.clone()).map_err(no_window)?),
        };
        if self.configured.replace(size) != Some(size) {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: Default::default(),
                width: size[0],
                height: size[1],
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            if !configure(surface, &self.gpu.device, &configuration) {
                self.drop_surface();
                return self.gpu.check().map(|()| None);
            }
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured = None;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.configured = None,
            CurrentSurfaceTexture::Lost => self.drop_surface(),
        }
        self.gpu.check().map(|()| None)
    }
}

#[cfg(not(target_family = "wasm"))]
fn create_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Arc<Window>> {
    // Linux desktops find the program's entry, and so its icon, by this name. Wayland takes the same attribute.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "xplay", "xplay");
    Ok(Arc::new(event_loop.create_window(attributes).map_err(no_window)?))
}

#[cfg(not(target_family = "wasm"))]
fn connect(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Connection> {
    Gpu::open(|descriptor| {
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(descriptor.with_display_handle(display));
        let surface = instance.create_surface(window.clone()).ok()?;
        Some((instance, Some(surface)))
    })
}

/// It can fail for a window that is changing, and the next frame tries again. A browser cannot wait for the answer.
fn configure(surface: &wgpu::Surface<'_>, device: &wgpu::Device, configuration: &wgpu::SurfaceConfiguration) -> bool {
    let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
    surface.configure(device, configuration);
    cfg!(target_family = "wasm") || pollster::block_on(errors.pop()).is_none()
}
