//! The pairs of bones by which retargeted clips move the model. Each can be changed while the clip plays.

use std::path::PathBuf;

use egui::{ComboBox, Label, RichText, ScrollArea, Ui};

use super::widgets::{self, label};
use super::{Panel, theme};
use crate::app::viewer::{Action, BoneMatch, file_name};

#[derive(Default)]
pub(super) struct Form {
    pub is_open: bool,
    /// Counted from the latest.
    chosen: usize,
    /// The names of the bones in that file.
    source: Option<(PathBuf, Vec<String>)>,
}

impl Panel<'_> {
    pub(super) fn bone_match(&mut self, ui: &mut Ui, matches: &[BoneMatch]) {
        let form = &mut self.state.bone_match;
        let names: Vec<String> = matches.iter().rev().map(|each| label(&file_name(&each.source.path))).collect();
        form.chosen = form.chosen.min(matches.len() - 1);
        let menu = ComboBox::from_id_salt("source").width(ui.available_width()).truncate();
        menu.show_index(ui, &mut form.chosen, names.len(), |index| &names[index]).accessible_name("File of the clips");
        let shown = &matches[matches.len() - 1 - form.chosen];
        let path = &shown.source.path;
        form.source.take_if(|source| source.0 != *path);
        let (_, own) = form.source.get_or_insert_with(|| {
            let frames =
                self.viewer.session.wanted.loader.load_clips(path).map(|asset| asset.frames).unwrap_or_default();
            (path.clone(), frames.iter().map(|frame| frame.label.name.to_string()).collect())
        });
        let is_unpaired = |name: &&String| !name.is_empty() && shown.pairs.iter().all(|pair| pair.0 != **name);
        let unpaired = own.iter().filter(is_unpaired).map(|name| (name.clone(), String::new()));
        let rows: Vec<(String, String)> = shown.pairs.iter().cloned().chain(unpaired).collect();

        let mut in_place = shown.in_place;
        if ui.checkbox(&mut in_place, "Stay in place").changed() {
            self.perform(shown.with_in_place(in_place));
        }
        widgets::note(ui, "Each bone of the clips, and the model's bone that follows it.");
        let area = ScrollArea::vertical().id_salt("pairs").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ui.spacing().interact_size.y, rows.len(), |ui, range| {
            for (source, target) in rows.get(range).unwrap_or_default() {
                ui.columns_const(|[left, right]| {
                    let color = if target.is_empty() { theme::WEAK } else { theme::TEXT };
                    left.horizontal(|ui| ui.add(Label::new(RichText::new(label(source)).color(color)).truncate()));
                    self.partner(right, shown, source, target);
                });
            }
        });
    }

    fn partner(&mut self, ui: &mut Ui, shown: &BoneMatch, source: &str, target: &str) {
        let name = |bone: &str| if bone.is_empty() { "None".into() } else { label(bone) };
        let model = self.viewer.playback.model().clone();
        let menu = ComboBox::from_id_salt(("partner", source)).selected_text(name(target)).height(420.0);
        let menu = menu.width(ui.available_width()).truncate().show_ui(ui, |ui| {
            let bones = model.frames().iter().map(|frame| frame.name()).filter(|name| !name.is_empty());
            for bone in std::iter::once("").chain(bones) {
                let row = ui.selectable_label(bone == target, name(bone));
                if row.clicked() && bone != target {
                    self.perform(shown.paired(source, bone));
                    self.actions.extend(model.frame(bone).ok().map(Action::SelectFrame));
                }
            }
        });
        menu.response.accessible_name(format!("Partner of {}", label(source)));
    }
}
