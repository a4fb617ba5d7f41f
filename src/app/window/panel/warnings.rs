//! The tab of warnings.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use super::widgets::{self, heading, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Tab, without_flags};
use crate::diagnostic::{Cause, Place, Urgency, Warning, WarningCode};
use crate::edit::Edit;

/// Of one cause.
const MOST_WARNINGS: usize = 50;

impl Panel<'_> {
    pub(super) fn warnings(&mut self, ui: &mut Ui) {
        if self.viewer.session.error.is_some() {
            let text = "The file no longer loads. The model on the screen is its last good state.";
            return widgets::empty(ui, RichText::new(icons::FILE_X).color(theme::RED), text);
        }
        let warnings = self.viewer.playback.warnings.clone();
        if warnings.is_empty() {
            let icon = RichText::new(icons::CIRCLE_CHECK).color(theme::GREEN);
            return widgets::empty(ui, icon, "Nothing is wrong with this file.");
        }
        let (handled, pressing): (Vec<_>, Vec<_>) =
            Cause::within(&warnings).into_iter().partition(|cause| cause.urgency() == Urgency::Handled);
        ScrollArea::vertical().id_salt("warnings").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (title, causes) in [("For you to look at", pressing), ("Handled by xplay", handled)] {
                if !causes.is_empty() {
                    heading(ui, title);
                }
                for (index, cause) in causes.iter().enumerate() {
                    let card = Frame::new().fill(theme::FLOATING).corner_radius(6).inner_margin(8);
                    ui.push_id((title, index), |ui| card.show(ui, |ui| self.cause(ui, cause)));
                }
            }
        });
    }

    fn cause(&mut self, ui: &mut Ui, cause: &Cause<'_>) {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        let color = if cause.urgency() == Urgency::Handled { theme::TEXT } else { theme::AMBER };
        ui.add(Label::new(widgets::strong(cause.code().headline()).color(color)).wrap());
        let (first, others) = cause.warnings.split_at(1);
        self.warning(ui, first[0]);
        if !others.is_empty() {
            ui.collapsing(format!("{} more like it", others.len()), |ui| {
                for warning in others.iter().take(MOST_WARNINGS) {
                    self.warning(ui, warning);
                }
            });
        }
        let (text, action) = match cause.code() {
            WarningCode::InwardNormals => ("Flip the faces", Edit::FlipFaces.into()),
            _ if cause.urgency() == Urgency::MissingTexture => ("Mend it", Action::Inspect(Tab::Mend)),
            _ => return,
        };
        if self.viewer.can_mend() {
            self.on_click(ui.button(text), action);
        }
    }

    fn warning(&self, ui: &mut Ui, warning: &Warning) {
        let text = RichText::new(label(&without_flags(&warning.explanation()))).size(12.0);
        ui.add(Label::new(text).wrap().selectable(true));
        let other_file = warning.path().filter(|&path| Some(path) != self.viewer.playback.model().path());
        let place = Place(other_file.and_then(|path| path.file_name()).map(AsRef::as_ref), warning.location());
        let source = format!("{place}   {}", warning.code());
        ui.add(Label::new(RichText::new(source.trim_start()).font(theme::SMALL).weak()).wrap().selectable(true));
    }
}
