//! The frame tree. Only the rows in sight are laid out.

use egui::{Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use super::widgets::{self, Line, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Movement, Row};

const INDENT: f32 = 12.0;
const FOLD: f32 = 16.0;

impl Panel<'_> {
    pub(super) fn frames(&mut self, ui: &mut Ui) {
        if self.viewer.playback.model().frames().is_empty() {
            return widgets::empty(ui, RichText::new(icons::LIST_TREE).weak(), "This file has no frames.");
        }
        let outline = &mut self.viewer.outline;
        let mut filter = outline.filter().to_owned();
        if widgets::search_field(ui, &mut filter, "Filter by name").changed() {
            outline.set_filter(filter);
        }
        if outline.rows().is_empty() {
            widgets::note(ui, "No frame has that in its name.");
        }
        let wanted = outline.wanted.take().and_then(|wanted| outline.rows().iter().position(|&row| row == wanted));
        let height = widgets::row_height(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("frames").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, height, outline.rows().len(), |ui, range| {
            if let Some(row) = wanted {
                widgets::scroll_to_row(ui, row, &range, height);
            }
            let rows = self.viewer.outline.rows().get(range).unwrap_or_default().to_vec();
            let deepest = rows.iter().map(|&row| self.viewer.outline.depth(row)).max().unwrap_or(0);
            // Deep trees close up, so that names keep their room.
            let step = (0.5 * ui.available_width() / deepest.next_multiple_of(4).max(1) as f32).min(INDENT);
            for row in rows {
                self.frame_row(ui, row, step);
            }
        });
    }

    fn frame_row(&mut self, ui: &mut Ui, row: Row, step: f32) {
        let selected = self.viewer.selected_row() == Some(row);
        let instances = self.viewer.playback.model().instances();
        let (icon, tint, action) = match row {
            Row::Prop(prop) => (icons::PAPERCLIP, theme::GREEN, Action::SelectProp(prop)),
            Row::Frame(frame) if instances.iter().any(|instance| instance.frame() == Some(frame)) => {
                (icons::BOX, theme::ACCENT, Action::SelectFrame(frame))
            }
            Row::Frame(frame) if instances.iter().any(|instance| instance.joints.contains(&Some(frame))) => {
                (icons::BONE, theme::AMBER, Action::SelectFrame(frame))
            }
            Row::Frame(frame) => (icons::AXIS_3D, theme::WEAK, Action::SelectFrame(frame)),
        };
        let outline = &mut self.viewer.outline;
        let is_tree = outline.filter().is_empty();
        let depth = if is_tree { outline.depth(row) } else { 0 };
        let indent = if is_tree { step * depth as f32 + FOLD - 4.0 } else { 0.0 };
        let name = label(&outline.name(row));
        let response = Line { indent, icon, tint, name: &name, detail: "", selected }.show(ui);
        let rect = response.rect;
        let x_of = |level: usize| rect.left() + step * level as f32 + FOLD / 2.0;
        if step >= 3.0 {
            for level in 0..depth {
                ui.painter().vline(x_of(level).round() + 0.5, rect.y_range(), (1.0, theme::HOVERED));
            }
        }
        if selected && outline.focused {
            ui.painter().rect_stroke(rect, 5.0, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
        if is_tree && let Some(folded) = outline.is_folded(row) {
            let centre = pos2(x_of(depth), rect.center().y);
            let area = Rect::from_center_size(centre, vec2(FOLD, rect.height()));
            widgets::glyph(
                ui,
                centre,
                if folded { icons::CHEVRON_RIGHT } else { icons::CHEVRON_DOWN },
                11.0,
                theme::WEAK,
            );
            if ui.interact(area, response.id.with("fold"), Sense::CLICK).clicked() {
                outline.toggle(row);
            }
        }
        if response.clicked() {
            outline.focused = true;
            self.perform(action);
        }
        if response.double_clicked() {
            self.perform(Action::Move(Movement::FrameSelection));
        }
    }
}
