//! The mends, as a menu and as the inspector's tab.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::menus::submenu;
use super::widgets::{self, heading, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, ClipEdit, Dialog, Mend, Purpose, Request, last_part, missing_textures};
use crate::view::Up;

/// The Materials tab has the others.
const MOST_MISSING: usize = 12;

impl Panel<'_> {
    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        self.viewer
            .session
            .history()
            .map_or([false; 2], |history| [!history.done.is_empty(), !history.undone.is_empty()])
    }

    /// The names of the model's textures that were not found.
    pub(super) fn missing_textures(&self) -> Vec<String> {
        missing_textures(self.viewer.playback.model()).map(|texture| texture.name().to_owned()).collect()
    }

    pub(super) fn mend_menu(&mut self, ui: &mut Ui) {
        self.history_entries(ui);
        ui.separator();
        if !self.missing_textures().is_empty() {
            submenu(ui, icons::IMAGE_OFF, "Locate a missing texture", |ui| self.locate_entries(ui));
        }
        self.texture_entries(ui);
        ui.separator();
        self.shape_entries(ui);
        ui.separator();
        self.clip_entries(ui);
    }

    pub(super) fn mend_tab(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt("mends").auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().button_padding.x = 4.0;
                heading(ui, "Textures");
                self.locate_entries(ui);
                self.texture_entries(ui);
                heading(ui, "Shape");
                self.shape_entries(ui);
                heading(ui, "Clips");
                self.clip_entries(ui);
                if let Some(history) = self.viewer.session.history().filter(|history| !history.done.is_empty()) {
                    heading(ui, if history.is_unsaved() { "Done, and not yet exported" } else { "Done" });
                    for (index, mend) in history.done.iter().enumerate() {
                        let text = RichText::new(format!("{}.  {}", index + 1, label(&mend.label())));
                        ui.add(Label::new(text.color(theme::GREEN)).wrap());
                    }
                    self.history_entries(ui);
                }
                ui.add_space(6.0);
                widgets::note(ui, "Mends never change the file. Export to keep them.");
            });
        });
    }

    fn history_entries(&mut self, ui: &mut Ui) {
        let [can_undo, can_redo] = self.can_undo_and_redo();
        self.entry(ui, icons::UNDO_2, "Undo", can_undo, Action::File(Request::Undo));
        self.entry(ui, icons::REDO_2, "Redo", can_redo, Action::File(Request::Redo));
        self.entry(ui, icons::TERMINAL, "Show the command…", self.viewer.can_mend(), Action::Open(Dialog::Command));
    }

    fn locate_entries(&mut self, ui: &mut Ui) {
        for name in self.missing_textures().into_iter().take(MOST_MISSING) {
            let text = format!("Locate {}…", label(last_part(&name)));
            self.entry(ui, icons::IMAGE_OFF, &text, self.viewer.can_mend(), Purpose::Relink(name));
        }
    }

    fn texture_entries(&mut self, ui: &mut Ui) {
        let can_mend = self.viewer.can_mend();
        self.entry(ui, icons::FOLDER_SEARCH, "Add a texture folder…", can_mend, Purpose::TextureFolder);
        self.entry(ui, icons::WAND_SPARKLES, "Use the image with the model's name", can_mend, Mend::GuessTextures);
    }

    fn shape_entries(&mut self, ui: &mut Ui) {
        let can_mend = self.viewer.can_mend();
        self.entry(ui, icons::ARROW_LEFT_RIGHT, "Flip the faces", can_mend, Mend::FlipFaces);
        self.entry(ui, icons::ROTATE_CCW, "Stand up: Z becomes up", can_mend, Mend::Stand(Up::Z));
        self.entry(ui, icons::ROTATE_CW, "Stand up: −Z becomes up", can_mend, Mend::Stand(Up::MinusZ));
        self.entry(ui, icons::ARROW_UP_DOWN, "Turn upside down", can_mend, Mend::Stand(Up::MinusY));
        let bone = self.selected_bone().filter(|_| can_mend);
        let text = bone
            .as_ref()
            .map_or("Attach a prop (select a bone first)".into(), |bone| format!("Attach a prop to {}…", label(bone)));
        self.entry(ui, icons::PAPERCLIP, &text, bone.is_some(), Purpose::Prop(bone.unwrap_or_default()));
    }

    fn clip_entries(&mut self, ui: &mut Ui) {
        self.entry(
            ui,
            icons::SCISSORS,
            "Make a clip of the marks…",
            self.viewer.can_edit_clip(),
            Action::Clip(ClipEdit::Cut),
        );
        self.own_clip_entries(ui);
        self.entry(ui, icons::FILE_PLUS, "Add clips from a file…", self.viewer.can_mend(), Purpose::Clips);
    }

    pub(super) fn own_clip_entries(&mut self, ui: &mut Ui) {
        let can_edit = self.viewer.can_edit_clip();
        self.entry(ui, icons::PENCIL, "Rename the clip…", can_edit, Action::Clip(ClipEdit::Rename));
        self.entry(ui, icons::TRASH, "Delete the clip", can_edit, Action::Clip(ClipEdit::Delete));
    }

    /// The name of the selected frame, if it has one.
    pub(super) fn selected_bone(&self) -> Option<String> {
        let playback = &self.viewer.playback;
        let name = playback.model().frames()[playback.style.bone?.index()].name();
        (!name.is_empty()).then(|| name.to_owned())
    }
}
