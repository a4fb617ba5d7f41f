//! The clips and the rest pose, as a list or, where there is little room, a menu.

use egui::{Frame, ScrollArea, Ui};

use super::widgets::{self, Line, label};
use super::{Panel, icons, mends, theme};
use crate::app::viewer::{Action, Step};
use crate::asset::edit::Section;
use crate::scene::ClipId;

const REST: &str = "Rest pose";

impl Panel<'_> {
    /// `None` is the rest pose, which only models have.
    fn choices(&self) -> Vec<Option<ClipId>> {
        let rest = self.viewer.session.is_model().then_some(None);
        rest.into_iter().chain(self.viewer.playback.clips.iter().copied().map(Some)).collect()
    }

    fn clip_name(&self, clip: Option<ClipId>) -> String {
        clip.map_or(REST.into(), |clip| label(self.viewer.playback.model().clips()[clip.index()].name()))
    }

    pub(super) fn clip_list(&mut self, ui: &mut Ui, rows: f32) {
        let choices = self.choices();
        let current = self.viewer.playback.player.clip();
        let height = widgets::row_height(ui);
        let listed = (self.viewer.generation, current);
        Frame::new().fill(theme::SUNKEN).corner_radius(6).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt("clips").auto_shrink(false).max_height(rows * height);
            let area = area.min_scrolled_height(rows * height);
            area.show_rows(ui, height, choices.len(), |ui, range| {
                // In its first frame the timeline has not yet grown to its height.
                let is_laid_out = ui.clip_rect().height() > (rows - 0.5) * height;
                let is_new = is_laid_out && self.state.listed_clip.replace(listed) != Some(listed);
                if is_new && let Some(row) = choices.iter().position(|&clip| clip == current) {
                    widgets::scroll_to_row(ui, row, &range, height);
                }
                for &clip in &choices[range] {
                    let row = self.clip_row(ui, clip);
                    if clip.is_some() && self.viewer.can_mend() {
                        row.context_menu(|ui| super::menus::lines(ui, |ui| self.own_clip_entries(ui)));
                    }
                }
            });
        });
    }

    /// All clips in the inspector's whole height, with a filter.
    pub(super) fn clips_tab(&mut self, ui: &mut Ui) {
        if self.viewer.playback.clips.is_empty() {
            widgets::empty(ui, egui::RichText::new(icons::FILM).weak(), "This file has no clips.");
            return mends::entries(ui, |ui| self.clip_entries(ui));
        }
        let matches = self.viewer.bone_matches();
        if !matches.is_empty() {
            widgets::segments(ui, &mut self.state.bone_match.is_open, &[(false, "All clips"), (true, "Bone match")]);
            if self.state.bone_match.is_open {
                return self.bone_match(ui, &matches);
            }
        }
        if ui.available_height() > 300.0 {
            let bottom = egui::Panel::bottom("clip mends").frame(Frame::NONE);
            bottom.show(ui, |ui| mends::entries(ui, |ui| self.clip_entries(ui)));
        }
        widgets::search_field(ui, &mut self.state.clip_filter, "Filter the clips");
        let filter = self.state.clip_filter.trim().to_lowercase();
        let mut choices = self.choices();
        choices.retain(|&clip| self.clip_name(clip).to_lowercase().contains(&filter));
        let mut moves = self.viewer.moves().to_vec();
        moves.retain(|part| part.name.to_lowercase().contains(&filter));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("all clips").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, widgets::row_height(ui), choices.len() + moves.len(), |ui, range| {
            for row in range {
                if let Some(&clip) = choices.get(row) {
                    self.clip_row(ui, clip);
                } else if let Some(part) = moves.get(row - choices.len()) {
                    self.move_row(ui, part);
                }
            }
        });
    }

    fn move_row(&mut self, ui: &mut Ui, part: &Section) {
        let ticks = [*part.ticks.start(), *part.ticks.end()];
        let line = Line {
            indent: 12.0,
            icon: icons::PLAY,
            tint: theme::GREEN,
            name: &label(&part.name),
            detail: &format!("{} to {}", ticks[0], ticks[1]),
            selected: self.viewer.playback.player.span() == (ticks[0].into()..ticks[1].into()),
        };
        self.on_click(line.show(ui), Action::Time(Step::Move(ticks)));
    }

    pub(super) fn clip_menu(&mut self, ui: &mut Ui, width: f32) {
        let current = self.clip_name(self.viewer.playback.player.clip());
        ui.allocate_ui(egui::vec2(width, ui.spacing().interact_size.y), |ui| {
            let menu = egui::ComboBox::from_id_salt("clip menu").selected_text(current).width(width).height(400.0);
            let shown = menu.truncate().show_ui(ui, |ui| {
                ui.set_min_width(200.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                for clip in self.choices() {
                    self.clip_row(ui, clip);
                }
            });
            shown.response.accessible_name("Clip");
        });
    }

    fn clip_row(&mut self, ui: &mut Ui, clip: Option<ClipId>) -> egui::Response {
        let playback = &self.viewer.playback;
        let seconds = clip.map(|clip| playback.model().clips()[clip.index()].seconds());
        let selected = clip == playback.player.clip();
        let line = Line {
            indent: 0.0,
            icon: if clip.is_some() { icons::FILM } else { icons::PERSON_STANDING },
            tint: if selected { theme::ACCENT } else { theme::WEAK },
            name: &self.clip_name(clip),
            detail: &seconds.map_or(String::new(), |seconds| format!("{seconds:.2} s")),
            selected,
        };
        let row = line.show(ui);
        if row.clicked() || row.secondary_clicked() {
            self.step(clip.map_or(Step::RestPose, Step::Clip));
        }
        row
    }
}
