//! Images to choose from, as pictures: the game's skins, and the likely ones for a missing texture.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Rect, Response, TextureHandle, Ui, pos2, vec2};

use super::widgets::{self, heading, label};
use super::{Panel, icons, theme};
use crate::app::viewer::Mend;
use crate::diagnostic::differing_parts;
use crate::edit::Edit;
use crate::images::ImageFile;

const SIDE: f32 = 84.0;
const CAPTION: f32 = 18.0;

/// What has been found and drawn for one playback.
#[derive(Default)]
pub(super) struct Choices {
    /// By the name of the missing texture.
    candidates: Option<HashMap<String, Vec<PathBuf>>>,
    /// `None` for an image that cannot be read.
    pictures: HashMap<PathBuf, Option<TextureHandle>>,
    /// The frame in which a picture was last decoded.
    decoded_in: u64,
}

impl Panel<'_> {
    pub(super) fn skins(&mut self, ui: &mut Ui, choices: &mut Choices) {
        let model = self.viewer.playback.model().clone();
        let Some(definition) = model.definition().filter(|definition| definition.skins.len() > 1) else { return };
        heading(ui, "The game's skins");
        ui.horizontal_wrapped(|ui| {
            for (index, skin) in definition.skins.iter().enumerate() {
                let is_worn = definition.worn == Some(index);
                if self.tile(ui, choices, &skin.image, &skin.name, is_worn).clicked() && !is_worn {
                    self.perform(Edit::Skin(skin.name.clone()));
                }
            }
        });
    }

    /// `missing` has every name that will be asked about.
    pub(super) fn candidates(&mut self, ui: &mut Ui, choices: &mut Choices, name: &str, missing: &[String]) {
        let candidates = choices.candidates.get_or_insert_with(|| {
            let names: Vec<&str> = missing.iter().map(String::as_str).collect();
            let origin = &self.viewer.playback.model().scene.origin;
            missing.iter().cloned().zip(self.viewer.session.wanted.loader.near_matches_of(origin, &names)).collect()
        });
        let Some(images) = candidates.get(name).filter(|images| !images.is_empty()).cloned() else { return };
        let names: Vec<_> = images.iter().map(|image| image.file_name()).collect();
        ui.horizontal_wrapped(|ui| {
            for (image, way) in images.iter().zip(differing_parts(&images)) {
                let has_namesake = names.iter().filter(|other| **other == image.file_name()).count() > 1;
                let caption = if has_namesake { way } else { crate::app::viewer::file_name(image) };
                if self.tile(ui, choices, image, &caption, false).clicked() {
                    self.perform(Mend::relink(vec![(name.to_owned(), image.clone())]));
                }
            }
        });
    }

    fn tile(&self, ui: &mut Ui, choices: &mut Choices, image: &Path, name: &str, selected: bool) -> Response {
        let response = widgets::pressable(ui, vec2(SIDE, SIDE + CAPTION - 4.0), &label(name), selected);
        if !ui.is_rect_visible(response.rect) {
            return response;
        }
        let square = Rect::from_min_size(response.rect.min, vec2(SIDE, SIDE)).shrink(4.0);
        widgets::chequer(ui, square, 10.0);
        match self.picture_of(ui, choices, image) {
            Some(picture) => widgets::picture(ui, picture, square),
            None => widgets::glyph(ui, square.center(), icons::IMAGE, 18.0, theme::WEAK),
        }
        let caption = widgets::cut_in_the_middle(ui, &label(name), theme::SMALL, SIDE);
        ui.painter().galley(
            pos2(square.center().x - caption.size().x / 2.0, square.bottom() + 2.0),
            caption,
            theme::TEXT,
        );
        response.on_hover_text(label(&image.to_string_lossy()))
    }

    /// One is decoded in each frame, so that many large ones do not hold up the window.
    fn picture_of<'c>(&self, ui: &Ui, choices: &'c mut Choices, image: &Path) -> Option<&'c TextureHandle> {
        if !choices.pictures.contains_key(image) {
            ui.ctx().request_repaint();
            let frame = ui.ctx().cumulative_frame_nr();
            if std::mem::replace(&mut choices.decoded_in, frame) == frame {
                return None;
            }
            let file = self.viewer.session.wanted.loader.files.read(image).and_then(ImageFile::new);
            let upload =
                |file: ImageFile| Some(widgets::upload(ui, file.pixels().ok()?, 192, egui::TextureOptions::LINEAR));
            choices.pictures.insert(image.to_owned(), file.ok().and_then(upload));
        }
        choices.pictures.get(image)?.as_ref()
    }
}
