//! The panel, in egui. It reads the viewer's state and returns actions.

mod frames;
mod inspector;
mod messages;
mod surfaces;
mod timeline;
mod toolbar;
mod viewport;

use std::time::Duration;

use egui::{Rect, Ui};
use web_time::Instant;

use super::screen::Screen;
use crate::app::viewer::{Action, BINDINGS, Viewer};
use crate::render::{Gpu, Target};
use inspector::Inspector;

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What the parts of the panel work with during one frame.
struct Panel<'a> {
    viewer: &'a mut Viewer,
    actions: Vec<Action>,
}

impl Panel<'_> {
    /// Gives a widget the tip of its action's key, and performs the action on a click.
    fn bind(&mut self, widget: egui::Response, action: Action) {
        let tip = BINDINGS.iter().find(|binding| binding.1 == action).map(|(key, _, text)| format!("{text} ({key})"));
        if tip.into_iter().fold(widget, egui::Response::on_hover_text).clicked() {
            self.actions.push(action);
        }
    }

    fn button(&mut self, ui: &mut Ui, label: &str, action: Action) {
        self.bind(ui.button(label), action);
    }
}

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
    inspector: Inspector,
    /// With the time at which it goes.
    notice: Option<(String, Instant)>,
}

impl Gui {
    pub fn new(screen: &Screen) -> Self {
        let context = egui::Context::default();
        super::host::Host::add_fonts(&context);
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(190);
            style.visuals.widgets.inactive.fg_stroke.color = egui::Color32::from_gray(215);
        });
        let (scale, largest) = (screen.window.scale_factor() as f32, screen.gpu.largest_texture() as usize);
        let input = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            &*screen.window,
            Some(scale),
            None,
            Some(largest),
        );
        Self {
            context,
            input,
            renderer: None,
            unsent: Default::default(),
            format: screen.format,
            inspector: Inspector::default(),
            notice: None,
        }
    }

    /// Returns whether a frame is due.
    pub fn take_event(&mut self, screen: &Screen, event: &winit::event::WindowEvent) -> bool {
        self.input.on_window_event(&screen.window, event).repaint
    }

    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some((text, Instant::now() + NOTICE_TIME));
    }

    pub fn lay_out(&mut self, screen: &Screen, viewer: &mut Viewer, size: [u32; 2]) -> LaidOut {
        self.notice.take_if(|notice| notice.1 <= Instant::now());
        let (mut panel, mut room) = (Panel { viewer, actions: Vec::new() }, Rect::NOTHING);
        let output = self.context.run_ui(self.input.take_egui_input(&screen.window), |ui| {
            if panel.viewer.panel {
                let inspecting = self.inspector.is_open(ui, panel.viewer);
                egui::Panel::top("toolbar").show(ui, |ui| panel.toolbar(ui, inspecting, &mut self.inspector));
                if panel.viewer.playback.player.clip().is_some() {
                    egui::Panel::bottom("timeline").show(ui, |ui| panel.timeline(ui));
                }
                if inspecting {
                    let widths = 150.0..=(0.6 * ui.available_width()).max(150.0);
                    egui::Panel::right("inspector")
                        .default_size(324.0)
                        .size_range(widths)
                        .show(ui, |ui| self.inspector.show(ui, &mut panel));
                }
            }
            room = egui::CentralPanel::no_frame().show(ui, |ui| panel.viewport(ui)).inner;
            panel.messages(ui, room, self.notice.as_ref().map(|notice| notice.0.as_str()));
        });
        self.input.handle_platform_output(&screen.window, output.platform_output);

        let pixels_per_point = output.pixels_per_point;
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let pixel = |points: f32| (points * pixels_per_point).round() as u32;
            let start = pixel(room.min[axis]).min(size[axis] - 1);
            (start, pixel(room.max[axis]).clamp(start + 1, size[axis]) - start)
        });
        let asked = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        let notice =
            self.notice.as_ref().map_or(Duration::MAX, |notice| notice.1.saturating_duration_since(Instant::now()));
        self.unsent.append(output.textures_delta);
        LaidOut {
            viewport: [left, top, width, height],
            actions: panel.actions,
            repaint_after: asked.min(notice),
            shapes: self.context.tessellate(output.shapes, pixels_per_point),
            pixels_per_point,
        }
    }

    /// Draws over what is in `target`.
    pub fn paint(&mut self, gpu: &Gpu, laid_out: &LaidOut, target: &Target<'_>, encoder: &mut wgpu::CommandEncoder) {
        if laid_out.shapes.is_empty() {
            return;
        }
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = self.renderer.get_or_insert_with(|| egui_wgpu::Renderer::new(&gpu.device, self.format, options));
        for (id, changes) in self.unsent.set.drain() {
            changes.iter().for_each(|change| renderer.update_texture(&gpu.device, &gpu.queue, id, change));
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
            self.unsent.free.drain().for_each(|id| renderer.free_texture(&id));
        }
    }
}

impl Drop for Gui {
    /// egui insists that every texture change is dealt with.
    fn drop(&mut self) {
        self.unsent.clear();
    }
}
