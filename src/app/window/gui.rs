//! Joins the panel to winit's events and to the graphics device.

use std::time::Duration;

use super::host::Host;
use super::panel::{self, Workbench};
use super::screen::Screen;
use crate::app::viewer::{Action, Viewer};
use crate::render::{Gpu, Target};

/// With `RUST_LOG=controls=trace`, each frame's layout is logged, so that a script can find what to click.
const CONTROLS: &str = "controls";

pub(super) struct LaidOut {
    /// Left, top, width and height, in pixels, of the room that is left for the scene.
    pub viewport: [u32; 4],
    pub actions: Vec<Action>,
    pub repaint_after: Duration,
    shapes: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
}

pub(super) struct Gui {
    context: egui::Context,
    input: egui_winit::State,
    /// Made when there is first something to draw, which in the bare demo is never.
    renderer: Option<egui_wgpu::Renderer>,
    unsent: egui::TexturesDelta,
    format: wgpu::TextureFormat,
    workbench: Workbench,
}

impl Gui {
    pub fn new(screen: &Screen) -> Self {
        let context = panel::context();
        Host::add_fonts(&context);
        if log::log_enabled!(target: CONTROLS, log::Level::Trace) {
            context.enable_accesskit();
        }
        let scale = Some(screen.window.scale_factor() as f32);
        let largest = Some(screen.gpu.largest_texture() as usize);
        Self {
            input: egui_winit::State::new(
                context.clone(),
                egui::ViewportId::ROOT,
                &*screen.window,
                scale,
                None,
                largest,
            ),
            context,
            renderer: None,
            unsent: Default::default(),
            format: screen.format,
            workbench: Workbench::default(),
        }
    }

    /// Returns whether a frame is due.
    pub fn take_event(&mut self, screen: &Screen, event: &winit::event::WindowEvent) -> bool {
        #[cfg(target_family = "wasm")]
        self.input.egui_input_mut().events.extend(super::web::typed());
        self.input.on_window_event(&screen.window, event).repaint
    }

    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    pub fn has_menu_open(&self) -> bool {
        egui::Popup::is_any_open(&self.context)
    }

    pub fn close_menus(&self) {
        egui::Popup::close_all(&self.context);
    }

    pub fn paste(&mut self, text: Option<String>) {
        self.input.egui_input_mut().events.extend(text.map(egui::Event::Paste));
    }

    /// The side of a thumbnail, in pixels.
    pub fn thumbnail_side(&self) -> u32 {
        (panel::THUMBNAIL * self.context.pixels_per_point()).min(256.0) as u32
    }

    pub fn lay_out(
        &mut self,
        screen: &Screen,
        viewer: &mut Viewer,
        size: [u32; 2],
        background: [u8; 4],
        host: &mut Host,
    ) -> LaidOut {
        let mut actions = Vec::new();
        let mut room = egui::Rect::NOTHING;
        let output = self.context.run_ui(self.input.take_egui_input(&screen.window), |ui| {
            room = self.workbench.show(ui, viewer, background, &mut actions);
        });
        #[cfg(target_family = "wasm")]
        super::web::follow_frame(viewer, &output);
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                host.copy(text.clone());
            }
        }
        if let Some(tree) = &output.platform_output.accesskit_update {
            self.log_controls(tree, output.pixels_per_point);
        }
        self.input.handle_platform_output(&screen.window, output.platform_output);

        let pixels_per_point = output.pixels_per_point;
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let pixel = |points: f32| (points * pixels_per_point).round() as u32;
            let start = pixel(room.min[axis]).min(size[axis] - 1);
            (start, pixel(room.max[axis]).clamp(start + 1, size[axis]) - start)
        });
        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        self.unsent.append(output.textures_delta);
        LaidOut {
            viewport: [left, top, width, height],
            actions,
            repaint_after: root.map_or(Duration::MAX, |viewport| viewport.repaint_delay),
            shapes: self.context.tessellate(output.shapes, pixels_per_point),
            pixels_per_point,
        }
    }

    fn log_controls(&self, tree: &egui::accesskit::TreeUpdate, scale: f32) {
        let pixels =
            |rect: egui::Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|side| (side * scale) as i32);
        let controls: Vec<_> = panel::controls(tree).map(|(name, _, rect)| (name, pixels(rect))).collect();
        log::trace!(target: CONTROLS, "{}", serde_json::json!(controls));
    }

    /// Draws over what is in `target`.
    pub fn paint(&mut self, gpu: &Gpu, laid_out: &LaidOut, target: &Target<'_>, encoder: &mut wgpu::CommandEncoder) {
        if laid_out.shapes.is_empty() {
            return;
        }
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = self.renderer.get_or_insert_with(|| egui_wgpu::Renderer::new(&gpu.device, self.format, options));
        for (id, changes) in self.unsent.set.drain() {
            for change in &changes {
                renderer.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: target.size, pixels_per_point: laid_out.pixels_per_point };
        renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &laid_out.shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view: target.view, depth_slice: None, resolve_target: None, ops };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), &laid_out.shapes, &screen);
    }

    /// Call this once the frame is submitted.
    pub fn free_textures(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            for id in self.unsent.free.drain() {
                self.unsent.set.remove(&id);
                renderer.free_texture(&id);
            }
        }
    }
}

impl Drop for Gui {
    /// egui insists that every texture change is dealt with.
    fn drop(&mut self) {
        self.unsent.clear();
    }
}
