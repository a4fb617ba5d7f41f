//! Everything around and over the scene, in egui. It reads the viewer's state and returns actions.

mod bone_match;
mod browser;
mod choices;
mod clip_dialogs;
mod clips;
mod dialogs;
mod export;
mod frames;
mod gizmo;
mod help;
mod icons;
mod inspector;
mod materials;
mod mends;
mod menus;
mod meshes;
mod messages;
mod picture;
mod prop;
mod ruler;
mod selection;
#[cfg(test)]
mod tests;
mod texture;
mod theme;
mod timeline;
mod toolbar;
mod typed_path;
mod viewport;
mod warnings;
mod widgets;

use egui::accesskit::{Role, TreeUpdate};
use egui::{Button, Context, Rect, Response, RichText, Ui};

pub(super) use browser::THUMBNAIL;

use crate::app::viewer::{Action, Pane, Viewer};

pub(super) const ICON_PNG: &[u8] = include_bytes!("../../../../data/icon.png");

pub(super) fn context() -> Context {
    let context = Context::default();
    theme::install(&context);
    context
}

/// The named parts of a frame's layout.
pub(super) fn controls(tree: &TreeUpdate) -> impl Iterator<Item = (&str, Role, Rect)> {
    tree.nodes.iter().filter(|(_, node)| node.role() != Role::TextRun).filter_map(|(_, node)| {
        let bounds = node.bounds()?;
        let rect = Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32);
        Some((node.label().or(node.value())?, node.role(), rect))
    })
}

/// What the panel keeps from one frame to the next.
#[derive(Default)]
pub(super) struct Workbench {
    thumbnails: browser::Thumbnails,
    /// With the generation of the playback that it is for.
    facts: Option<(u64, inspector::Facts)>,
    messages: messages::Messages,
    export: export::Form,
    picture: picture::Form,
    texture: Option<texture::Shown>,
    space: selection::Space,
    /// The generation and the clip that the list last scrolled to.
    listed_clip: Option<(u64, Option<crate::scene::ClipId>)>,
    clip_filter: String,
    bone_match: bone_match::Form,
    icon: Option<egui::TextureHandle>,
    /// The window has been touched, so everything is drawn large enough for a finger.
    touched: bool,
    /// A field had the keyboard in the frame before, so Enter was meant for it.
    was_typing: bool,
}

impl Workbench {
    /// Returns the room that is left for the scene, which is drawn on `background`.
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, background: [u8; 4], actions: &mut Vec<Action>) -> Rect {
        if !self.touched && ui.input(|input| input.any_touches()) {
            self.touched = true;
            theme::suit_fingers(ui.ctx());
        }
        if ui.input(|input| input.pointer.any_pressed()) {
            viewer.outline.focused = false;
        }
        let window = ui.max_rect();
        viewer.panes.width = window.width();
        let mut panel = Panel { viewer, state: self, actions, window, background };
        if panel.viewer.panes.shown {
            panel.bars(ui);
        }
        let room = egui::CentralPanel::no_frame().show(ui, |ui| panel.viewport(ui)).inner;
        panel.messages(ui, room);
        panel.help(ui);
        panel.dialog(ui);
        self.was_typing = ui.ctx().text_edit_focused();
        room
    }
}

/// What the parts of the panel work with during one frame.
struct Panel<'a> {
    viewer: &'a mut Viewer,
    state: &'a mut Workbench,
    actions: &'a mut Vec<Action>,
    window: Rect,
    background: [u8; 4],
}

impl Panel<'_> {
    fn bars(&mut self, ui: &mut Ui) {
        egui::Panel::top("toolbar").frame(theme::bar(6, 4)).show(ui, |ui| self.toolbar(ui));
        if !self.viewer.playback.clips.is_empty() {
            egui::Panel::bottom("timeline").frame(theme::bar(8, 6)).show(ui, |ui| self.timeline(ui));
        }
        let both = self.viewer.shows(Pane::Browser) && self.viewer.shows(Pane::Inspector);
        let widths = 220.0..=(self.window.width() * if both { 0.36 } else { 0.7 }).max(220.0);
        if self.viewer.shows(Pane::Browser) {
            let side = egui::Panel::left("browser").frame(theme::bar(8, 8)).default_size(244.0);
            side.size_range(widths.clone()).show(ui, |ui| self.browser(ui));
        }
        if self.viewer.shows(Pane::Inspector) {
            let side = egui::Panel::right("inspector").frame(theme::bar(10, 8)).default_size(304.0);
            side.size_range(widths).show(ui, |ui| self.inspector(ui));
        }
    }

    fn perform(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn on_click(&mut self, widget: Response, action: impl Into<Action>) {
        if widget.clicked() {
            self.perform(action);
        }
    }

    /// A button with only an icon. Its tip has its name and its key.
    fn tool(&mut self, ui: &mut Ui, icon: &str, name: &str, on: bool, action: Action) {
        let tip = action.binding().map_or(name.to_owned(), |(key, _)| format!("{name} ({key})"));
        self.on_click(widgets::icon_button(ui, icon, name, on).on_hover_text(tip), action);
    }

    /// A line of a menu, with its key if it has one.
    fn entry(&mut self, ui: &mut Ui, icon: &str, name: &str, enabled: bool, action: impl Into<Action>) {
        let action = action.into();
        let key = action.binding().map_or(String::new(), |(key, _)| key.to_string());
        let color = if icon == icons::CHECK { theme::ACCENT } else { theme::WEAK };
        let glyph = RichText::new(if icon.is_empty() { icons::CHECK } else { icon });
        let glyph = glyph.color(if icon.is_empty() { egui::Color32::TRANSPARENT } else { color });
        let button = Button::new((glyph, name)).gap(8.0).shortcut_text(key);
        self.on_click(ui.add_enabled(enabled, button).accessible_name(name), action);
    }

    /// A line of a menu that is on or off.
    fn switch(&mut self, ui: &mut Ui, name: &str, on: bool, action: Action) {
        self.entry(ui, if on { icons::CHECK } else { "" }, name, true, action);
    }
}
