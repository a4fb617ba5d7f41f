//! The tab of warnings.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use super::plain_words::headline;
use super::widgets::{self, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Tab};
use crate::diagnostic::{Place, Warning, WarningCode};

/// More are left to `xplay check`.
const MOST_WARNINGS: usize = 100;

impl Panel<'_> {
    pub(super) fn warnings(&mut self, ui: &mut Ui) {
        let count = self.viewer.playback.warnings.len();
        if self.viewer.session.error.is_some() {
            let text = "The file no longer loads. The model on the screen is its last good state.";
            return widgets::empty(ui, RichText::new(icons::FILE_X).color(theme::RED), text);
        }
        if count == 0 {
            let icon = RichText::new(icons::CIRCLE_CHECK).color(theme::GREEN);
            return widgets::empty(ui, icon, "Nothing is wrong with this file.");
        }
        ScrollArea::vertical().id_salt("warnings").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for index in 0..count.min(MOST_WARNINGS) {
                let warning = self.viewer.playback.warnings[index].clone();
                let card = Frame::new().fill(theme::FLOATING).corner_radius(6).inner_margin(8);
                card.show(ui, |ui| self.warning(ui, &warning));
            }
            if count > MOST_WARNINGS {
                widgets::note(ui, format!("xplay check lists all {count}."));
            }
        });
    }

    fn warning(&mut self, ui: &mut Ui, warning: &Warning) {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Label::new(widgets::strong(headline(warning.code())).color(theme::AMBER)).wrap());
        ui.add(Label::new(RichText::new(label(&warning.explanation())).size(12.0)).wrap().selectable(true));
        let other_file = warning.path().filter(|&path| Some(path) != self.viewer.playback.model().path());
        let place = Place(other_file.and_then(|path| path.file_name()).map(AsRef::as_ref), warning.location());
        let source = format!("{place}   {}", warning.code());
        ui.add(Label::new(RichText::new(source.trim_start()).font(theme::SMALL).weak()).wrap().selectable(true));
        if matches!(warning.code(), WarningCode::TextureNotFound | WarningCode::TextureUnreadable)
            && self.viewer.can_mend()
        {
            self.on_click(ui.button("Mend it"), Action::Inspect(Tab::Mend));
        }
    }
}
