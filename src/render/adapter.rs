//! Chooses among the graphics drivers.

use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor, Surface};

use crate::diagnostic::{Error, ErrorKind};

/// One way to look for a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Attempt {
    backends: Backends,
    takes_software: bool,
}

/// In the order in which to try them. `WGPU_BACKEND` overrides it.
pub(super) fn attempts() -> Vec<Attempt> {
    match Backends::from_env() {
        Some(backends) => vec![Attempt { backends, takes_software: true }],
        None => usual_attempts(cfg!(windows)),
    }
}

fn usual_attempts(on_windows: bool) -> Vec<Attempt> {
    if on_windows {
        // Common Intel drivers crash in Vulkan. Direct3D 12 always offers a software device, which must come last.
        let order = [Backends::DX12, Backends::VULKAN, Backends::GL];
        let pass = |takes_software| order.map(|backends| Attempt { backends, takes_software });
        [pass(false), pass(true)].concat()
    } else {
        // OpenGL is slow to start and noisy, so it is tried only when nothing else is there.
        [Backends::PRIMARY, Backends::GL].map(|backends| Attempt { backends, takes_software: true }).to_vec()
    }
}

impl Attempt {
    pub fn descriptor(self) -> InstanceDescriptor {
        descriptor(self.backends)
    }

    /// The system's first choice, unless that is software and there is a real GPU.
    pub fn adapter(self, instance: &Instance, surface: Option<&Surface<'_>>) -> Option<Adapter> {
        let is_software = |adapter: &Adapter| adapter.get_info().device_type == DeviceType::Cpu;
        pollster::block_on(instance.enumerate_adapters(self.backends))
            .into_iter()
            .filter(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)))
            .filter(|adapter| self.takes_software || !is_software(adapter))
            .min_by_key(is_software)
    }
}

pub(super) fn descriptor(backends: Backends) -> InstanceDescriptor {
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    descriptor.backends = backends;
    descriptor.flags = wgpu::InstanceFlags::empty().with_env();
    // FXC is part of Windows. The default would load any dxcompiler.dll that the DLL search comes upon.
    descriptor.backend_options.dx12.shader_compiler = wgpu::Dx12Compiler::Fxc;
    if cfg!(target_family = "wasm") {
        // WebGL cannot wait for a fence, but reading a buffer there waits by itself.
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    }
    descriptor
}

pub(super) fn no_driver() -> Error {
    let advice = if cfg!(target_os = "linux") {
        "install your card's Vulkan driver, or Mesa's software one: sudo apt install libvulkan1 mesa-vulkan-drivers"
    } else if cfg!(target_family = "wasm") {
        "use a browser with WebGPU or WebGL 2, and turn its hardware acceleration on"
    } else {
        "update the graphics driver; xplay needs Direct3D 12, Vulkan, Metal or OpenGL 3.3"
    };
    Error::new(ErrorKind::Graphics, format!("there is no graphics driver that xplay can use; {advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_tries_every_real_gpu_before_software_and_direct3d_first() {
        let attempts = usual_attempts(true);
        let order: Vec<_> = attempts.iter().map(|attempt| attempt.backends).collect();
        assert_eq!(order, [Backends::DX12, Backends::VULKAN, Backends::GL].repeat(2));
        assert_eq!(attempts.iter().position(|attempt| attempt.takes_software), Some(3));
    }
}
