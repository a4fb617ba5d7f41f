//! The dialogs that make and rename clips.

use std::collections::HashSet;

use egui::{DragValue, ScrollArea, TextEdit, Ui};

use super::dialogs::{first_field, is_keyboard_free};
use super::widgets::{label, note};
use super::{Panel, theme};
use crate::app::viewer::{Dialog, Mend, TypedRanges};
use crate::asset::edit::Section;
use crate::diagnostic::{counted, listed, quoted};
use crate::edit::Edit;

impl Panel<'_> {
    pub(super) fn cut_dialog(&mut self, ui: &mut Ui, mut name: String, mut ticks: [u32; 2]) {
        self.title(ui, "Make a clip");
        first_field(ui, "Name", &mut name);
        // Neither end limits the other while it is typed.
        ui.horizontal(|ui| {
            ui.label("Ticks");
            ui.add(DragValue::new(&mut ticks[0])).accessible_name("First tick");
            ui.label("to");
            ui.add(DragValue::new(&mut ticks[1])).accessible_name("Last tick");
        });
        let part = Section::new(name.trim(), ticks[0]..=ticks[1]);
        let fault = self.viewer.fault_of_cut(&part);
        if let Some(fault) = &fault {
            ui.colored_label(theme::AMBER, fault);
        }
        let mend = Mend::cut(self.viewer.clip_name().unwrap_or_default(), vec![part]);
        self.viewer.dialog = Some(Dialog::Cut { name, ticks });
        self.confirm_from_field(ui, "Make it", fault.is_none().then(|| mend.into()));
    }

    pub(super) fn ranges_dialog(&mut self, ui: &mut Ui, mut text: String, mut deletes_source: bool) {
        let clip = self.viewer.clip_name().unwrap_or_default().to_owned();
        self.title(ui, &format!("Make clips of {}", label(&clip)));
        note(ui, "Type or paste a line for each clip: its name, its first tick and its last.");
        ScrollArea::vertical().id_salt("ranges").max_height(0.4 * self.window.height()).show(ui, |ui| {
            let field = TextEdit::multiline(&mut text).hint_text("Walk=168..187\nanim2 = 20,70").desired_rows(8);
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Ranges");
            if is_keyboard_free(ui) {
                field.request_focus();
            }
        });
        let TypedRanges { parts, other_lines } = TypedRanges::of(&text);
        let mut names = HashSet::new();
        let fault = parts.iter().find_map(|part| {
            let twice = || (!names.insert(&part.name)).then(|| format!("Two lines are called {}.", quoted(&part.name)));
            self.viewer.fault_of_cut(part).or_else(twice)
        });
        if let Some(fault) = &fault {
            ui.colored_label(theme::AMBER, label(fault));
        } else if !other_lines.is_empty() {
            let lines = listed(other_lines.iter().map(usize::to_string), 8);
            ui.colored_label(theme::AMBER, format!("These lines have no range, and are passed over: {lines}"));
        }
        ui.checkbox(&mut deletes_source, format!("Then delete {}", label(&clip)));
        let button = format!("Make {}", counted(parts.len(), "clip", "clips"));
        let is_valid = fault.is_none() && !parts.is_empty();
        let mut mend = Mend::cut(&clip, parts);
        mend.edits.extend(deletes_source.then(|| Edit::RemoveClip(clip.into())));
        self.viewer.dialog = Some(Dialog::Ranges { text, deletes_source });
        self.confirm(ui, &button, is_valid.then(|| mend.into()));
    }

    pub(super) fn rename_dialog(&mut self, ui: &mut Ui, mut name: String) {
        self.title(ui, "Rename the clip");
        first_field(ui, "Name", &mut name);
        let old = self.viewer.clip_name().unwrap_or_default().to_owned();
        let new = name.trim().to_owned();
        if new != old && self.viewer.has_clip(&new) {
            ui.colored_label(theme::AMBER, "Another clip has this name.");
        }
        let is_valid = !new.is_empty() && !self.viewer.has_clip(&new);
        self.viewer.dialog = Some(Dialog::Rename(name));
        self.confirm_from_field(ui, "Rename", is_valid.then(|| Edit::RenameClip { old: old.into(), new }.into()));
    }
}
