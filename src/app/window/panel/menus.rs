//! The File, Mend, View and Help menus.

use egui::containers::menu::{MenuButton, SubMenuButton};
use egui::{Button, RichText, Ui};

use super::widgets::label;
use super::{Panel, icons, theme};
use crate::app::viewer::{
    Action, Dialog, Effect, FileUse, LookChange, Movement, Overlay, Pane, Request, Side, Size, Task, file_name,
};
use crate::app::window::host::Host;
use crate::view::{Backdrop, Shading, Up};

pub(super) const OVERLAYS: [(Overlay, &str, &str); 7] = [
    (Overlay::Grid, icons::GRID_3X3, "Grid"),
    (Overlay::Wireframe, icons::PYRAMID, "Wireframe"),
    (Overlay::Skeleton, icons::BONE, "Skeleton"),
    (Overlay::Weights, icons::WEIGHT, "Bone weights"),
    (Overlay::Normals, icons::ARROW_UP_FROM_LINE, "Normals"),
    (Overlay::TwoSided, icons::SQUARES_UNITE, "Two-sided"),
    (Overlay::Axes, icons::AXIS_3D, "Axes"),
];

type Menu<'a> = fn(&mut Panel<'a>, &mut Ui);

/// A menu's lines, which scroll in a window that is too short for them.
pub(super) fn lines(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().interact_size.y -= 2.0;
    let most = (ui.ctx().content_rect().height() - 64.0).max(60.0);
    egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, add);
}

pub(super) fn submenu(ui: &mut Ui, icon: &str, name: &str, add: impl FnOnce(&mut Ui)) {
    let arrow = RichText::new(icons::CHEVRON_RIGHT).color(theme::WEAK);
    let button = Button::new((RichText::new(icon).color(theme::WEAK), name)).gap(8.0).right_text(arrow);
    SubMenuButton::from_button(button).ui(ui, |ui| lines(ui, add)).0.accessible_name(name);
}

impl<'a> Panel<'a> {
    /// When `folded`, all are behind one button.
    pub(super) fn menus(&mut self, ui: &mut Ui, folded: bool) {
        let menus: [(&str, &str, Menu<'a>); 4] = [
            (icons::FILE, "File", Self::file_menu),
            (icons::WRENCH, "Mend", Self::mend_menu),
            (icons::EYE, "View", Self::view_menu),
            (icons::INFO, "Help", Self::help_menu),
        ];
        let title = |text| MenuButton::from_button(Button::new(text).frame_when_inactive(false));
        if folded {
            let add = |ui: &mut Ui| {
                for (icon, name, menu) in menus {
                    submenu(ui, icon, name, |ui| menu(self, ui));
                }
            };
            title(icons::MENU).ui(ui, |ui| lines(ui, add)).0.accessible_name("Menu");
            return;
        }
        let titles = menus.map(|(_, name, menu)| title(name).ui(ui, |ui| lines(ui, |ui| menu(self, ui))).0);
        // With one menu open, pointing at another opens that.
        let popup = egui::Popup::default_response_id;
        if titles.iter().any(|title| egui::Popup::is_id_open(ui.ctx(), popup(title)))
            && let Some(pointed) = titles.iter().find(|title| title.hovered())
            && !egui::Popup::is_id_open(ui.ctx(), popup(pointed))
            && !ui.input(|input| input.pointer.any_down())
        {
            egui::Popup::open_id(ui.ctx(), popup(pointed));
            ui.ctx().request_repaint();
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.entry(ui, icons::FILE, "Open…", true, FileUse::Open);
        self.entry(ui, icons::FOLDER_OPEN, "Open a folder…", true, FileUse::OpenFolder);
        if !self.viewer.session.recent.is_empty() {
            submenu(ui, icons::CLOCK, "Recent", |ui| self.recent(ui));
        }
        self.entry(ui, icons::REFRESH_CW, "Reload", true, Action::File(Request::Reload));
        ui.separator();
        self.entry(ui, icons::DOWNLOAD, "Export…", self.viewer.can_mend(), Action::Open(Dialog::Export));
        let several = self.viewer.browser.entries.len() > 1;
        self.entry(ui, icons::FOLDER_DOWN, "Export the folder…", several, Action::Open(Dialog::ExportFolder));
        let save_mends = Action::Effect(Effect::Save(Task::Mends(Size::Own)));
        self.entry(ui, icons::SAVE, "Save the mends…", self.viewer.has_any_mends(), save_mends);
        if Host::CAN_EXIT {
            self.entry(ui, icons::WRENCH, "Load mends…", self.viewer.session.is_model(), FileUse::Mends);
        }
        let drawn = !self.viewer.is_broken();
        self.entry(ui, icons::IMAGE, "Save a picture, GIF or sheet…", drawn, Action::Open(Dialog::Picture));
        self.entry(ui, icons::CAMERA, "Save a screenshot", drawn, Action::Screenshot);
        if Host::CAN_EXIT {
            ui.separator();
            self.entry(ui, icons::LOG_OUT, "Exit", true, Action::Quit);
        }
    }

    pub(super) fn recent(&mut self, ui: &mut Ui) {
        for path in self.viewer.session.recent.clone() {
            let folder = label(&path.parent().map(file_name).unwrap_or_default());
            let name = label(&file_name(&path));
            let line = ui.add(Button::new(&name).shortcut_text(folder)).accessible_name(name);
            self.on_click(line.on_hover_text(label(&path.to_string_lossy())), Action::File(Request::Take(vec![path])));
        }
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.entry(ui, icons::HOUSE, "Reset the camera", true, Action::Move(Movement::Reset));
        if let Some(camera) = self.viewer.camera() {
            self.entry(ui, icons::SCAN, "Frame the selection", true, Action::Move(Movement::FrameSelection));
            submenu(ui, icons::CAMERA, "Camera", |ui| {
                for side in [Side::Front, Side::Back, Side::Right, Side::Left, Side::Top, Side::Bottom] {
                    self.switch(ui, &format!("{side:?}"), false, Action::Move(Movement::From(side)));
                }
                ui.separator();
                self.switch(ui, "Orthographic", camera.orthographic, Action::Move(Movement::Orthographic));
                ui.separator();
                for (up, name) in [(Up::Y, "Y"), (Up::Z, "Z"), (Up::MinusY, "−Y"), (Up::MinusZ, "−Z")] {
                    self.switch(ui, &format!("{name} is up"), camera.up == up, Action::Move(Movement::Up(up)));
                }
            });
            ui.separator();
            submenu(ui, icons::SUN, "Shading", |ui| self.shadings(ui));
            submenu(ui, icons::PALETTE, "Background", |ui| self.backdrops(ui));
            let mut overlays = self.viewer.playback.style.overlays;
            for (overlay, _, name) in OVERLAYS {
                self.switch(ui, name, *overlay.flag(&mut overlays), Action::Toggle(overlay));
            }
        }
        ui.separator();
        for pane in [Pane::Browser, Pane::Inspector] {
            self.switch(ui, &format!("{pane:?}"), self.viewer.shows(pane), Action::TogglePane(pane));
        }
        self.entry(ui, icons::MAXIMIZE, "Hide the panel", true, Action::TogglePanel);
    }

    pub(super) fn shadings(&mut self, ui: &mut Ui) {
        for shading in Shading::ALL {
            let on = self.viewer.playback.style.look.shading == shading;
            self.switch(ui, shading.label(), on, Action::Look(LookChange::Shading(shading)));
        }
    }

    pub(super) fn backdrops(&mut self, ui: &mut Ui) {
        let look = self.viewer.playback.style.look;
        for backdrop in Backdrop::ALL {
            self.switch(ui, backdrop.label(), look.backdrop == backdrop, Action::Look(LookChange::Backdrop(backdrop)));
        }
        ui.separator();
        self.switch(ui, "Shadow", look.shadow, Action::Look(LookChange::Shadow));
    }

    fn help_menu(&mut self, ui: &mut Ui) {
        self.entry(ui, icons::KEYBOARD, "Keys and gestures", true, Action::ToggleHelp);
        self.entry(ui, icons::INFO, "About xplay", true, Action::Open(Dialog::About));
    }
}
