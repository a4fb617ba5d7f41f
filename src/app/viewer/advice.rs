//! What the viewer suggests about the model on the screen.

use std::path::Path;

use super::{Tab, Viewer, missing_textures};
use crate::edit::Edit;

pub(crate) enum Advice<'a> {
    Empty,
    OnlyClips,
    OnlyBones,
    MissingTextures(usize),
    /// An image with the model's name, which a bare mesh could wear.
    Namesake(&'a Path),
    /// The game has this many for it.
    Skins(usize),
}

impl Viewer {
    pub fn advice(&self) -> Option<Advice<'_>> {
        if self.is_advised || !self.panes.shown || !self.can_mend() {
            return None;
        }
        let model = self.playback.model();
        let skins = model.definition().map_or(0, |definition| definition.skins.len());
        let has_chosen = self.session.wanted.loader.edits.iter().any(|edit| matches!(edit, Edit::Skin(_)));
        match (model.instances(), model.frames(), model.clips(), missing_textures(model).count()) {
            ([], [], [], _) => Some(Advice::Empty),
            ([], [], ..) => Some(Advice::OnlyClips),
            ([], ..) => Some(Advice::OnlyBones),
            (.., 0) if skins > 1 && !has_chosen && self.tab() != Tab::Mend => Some(Advice::Skins(skins)),
            (.., 0) => model.scene.origin.namesake_image.as_deref().map(Advice::Namesake),
            (.., missing) => Some(Advice::MissingTextures(missing)),
        }
    }
}
