//! The mends, as a menu and as the inspector's tab.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::choices::Choices;
use super::menus::submenu;
use super::widgets::{self, heading, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, ClipEdit, Dialog, Effect, FileUse, Request, missing_textures};
use crate::diagnostic::{counted, last_part};
use crate::edit::Edit;
use crate::like::Take;
use crate::view::Up;

/// The Materials tab has the others.
const MOST_MISSING: usize = 12;
/// The latest are listed.
const MOST_DONE: usize = 8;

/// Lays out a menu's lines in a pane.
pub(super) fn entries(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        add(ui);
    });
}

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
            submenu(ui, icons::IMAGE_OFF, "Locate a missing texture", |ui| self.locate_entries(ui, None));
        }
        self.texture_entries(ui);
        ui.separator();
        self.shape_entries(ui);
        ui.separator();
        self.clip_entries(ui);
        ui.separator();
        submenu(ui, icons::GIT_COMPARE, "Put back into its original", |ui| self.original_entries(ui));
    }

    pub(super) fn mend_tab(&mut self, ui: &mut Ui, choices: &mut Choices) {
        ScrollArea::vertical().id_salt("mends").auto_shrink(false).show(ui, |ui| {
            entries(ui, |ui| {
                self.skins(ui, choices);
                heading(ui, "Textures");
                self.locate_entries(ui, Some(choices));
                self.texture_entries(ui);
                heading(ui, "Shape");
                self.shape_entries(ui);
                heading(ui, "Clips");
                self.clip_entries(ui);
                heading(ui, "Put back into its original");
                self.original_entries(ui);
                if let Some(history) = self.viewer.session.history().filter(|history| !history.done.is_empty()) {
                    heading(ui, if history.is_unsaved() { "Done, and not yet exported" } else { "Done" });
                    let hidden = history.done.len().saturating_sub(MOST_DONE);
                    for (index, mend) in history.done.iter().enumerate().skip(hidden) {
                        let text = RichText::new(format!("{}.  {}", index + 1, label(&mend.label)));
                        ui.add(Label::new(text.color(theme::GREEN)).wrap());
                    }
                    self.history_entries(ui);
                }
                ui.add_space(6.0);
                widgets::note(ui, "Mends never change the file. Export to get a mended one.");
            });
        });
    }

    fn history_entries(&mut self, ui: &mut Ui) {
        let [can_undo, can_redo] = self.can_undo_and_redo();
        self.entry(ui, icons::UNDO_2, "Undo", can_undo, Action::File(Request::Undo));
        self.entry(ui, icons::REDO_2, "Redo", can_redo, Action::File(Request::Redo));
        if let Some((mend, others)) = self.viewer.repeatable() {
            let text = format!("Repeat on {}", counted(others, "other listed model", "other listed models"));
            self.entry(ui, icons::COPY_CHECK, &text, true, Action::Effect(Effect::Spread(mend)));
        }
        if let Some(spread) = &self.viewer.spread {
            let text =
                format!("Undo on {}: {}", counted(spread.helped.len(), "model", "models"), label(&spread.mend.label));
            self.entry(ui, icons::UNDO_2, &text, true, Action::UndoSpread);
        }
        self.entry(ui, icons::TERMINAL, "Show the command…", self.viewer.can_mend(), Action::Open(Dialog::Command));
    }

    /// With `choices`, each has pictures of the images that it may mean.
    fn locate_entries(&mut self, ui: &mut Ui, mut choices: Option<&mut Choices>) {
        let mut missing = self.missing_textures();
        missing.truncate(MOST_MISSING);
        for name in &missing {
            let text = format!("Locate {}…", label(last_part(name)));
            let purpose = FileUse::Image { owner: 0, texture: Some(name.clone()) };
            self.entry(ui, icons::IMAGE_OFF, &text, self.viewer.can_mend(), purpose);
            if let Some(choices) = &mut choices {
                self.candidates(ui, choices, name, &missing);
            }
        }
    }

    fn texture_entries(&mut self, ui: &mut Ui) {
        let can_mend = self.viewer.can_mend();
        let is_bare = self.viewer.playback.model().textures().is_empty();
        let choose = if is_bare { "Choose an image…" } else { "Choose one image for all surfaces…" };
        self.entry(ui, icons::IMAGE_PLUS, choose, can_mend, FileUse::Image { owner: 0, texture: None });
        self.entry(ui, icons::FOLDER_SEARCH, "Add a texture folder…", can_mend, FileUse::TextureFolder);
        self.entry(ui, icons::WAND_SPARKLES, "Use the image with the model's name", can_mend, Edit::GuessTextures);
        self.entry(ui, icons::PAINTBRUSH, "Take the tint off the textures", can_mend && !is_bare, Edit::NoTint);
    }

    fn shape_entries(&mut self, ui: &mut Ui) {
        let can_mend = self.viewer.can_mend();
        self.entry(ui, icons::ARROW_LEFT_RIGHT, "Flip the faces", can_mend, Edit::FlipFaces);
        self.entry(ui, icons::ROTATE_CCW, "Stand up: Z becomes up", can_mend, Edit::Up(Up::Z));
        self.entry(ui, icons::ROTATE_CW, "Stand up: −Z becomes up", can_mend, Edit::Up(Up::MinusZ));
        self.entry(ui, icons::ARROW_UP_DOWN, "Turn upside down", can_mend, Edit::Up(Up::MinusY));
        let bone = if can_mend { self.selected_bone() } else { None };
        let text = match &bone {
            Some(bone) => format!("Attach a prop to {}…", label(bone)),
            None => "Attach a prop (select a bone first)".into(),
        };
        self.entry(ui, icons::PAPERCLIP, &text, bone.is_some(), FileUse::Prop(bone.unwrap_or_default()));
        let has_bones = !self.viewer.playback.model().frames().is_empty();
        self.entry(ui, icons::SHIRT, "Put on a garment or hair…", can_mend && has_bones, FileUse::Garment);
    }

    fn original_entries(&mut self, ui: &mut Ui) {
        let takes = [(Take::All, "All changes…"), (Take::Meshes, "Only the meshes…"), (Take::Clips, "Only the clips…")];
        for (take, name) in takes {
            self.entry(ui, icons::GIT_COMPARE, name, self.viewer.can_mend(), FileUse::Original(take));
        }
    }

    pub(super) fn clip_entries(&mut self, ui: &mut Ui) {
        self.entry(ui, icons::SCISSORS, "Make a clip…", self.viewer.can_edit_clip(), Action::Clip(ClipEdit::Cut));
        self.entry(
            ui,
            icons::LIST_PLUS,
            "Make clips from a list…",
            self.viewer.can_edit_clip(),
            Action::Clip(ClipEdit::CutMany),
        );
        self.own_clip_entries(ui);
        self.entry(ui, icons::FILE_PLUS, "Add clips from a file…", self.viewer.can_mend(), FileUse::Clips);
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
