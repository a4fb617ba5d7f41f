//! Cutting, renaming and deleting the current clip.

use super::{ClipEdit, Dialog, Request, Viewer};
use crate::asset::edit::Section;
use crate::diagnostic::quoted;
use crate::edit::Edit;

impl Viewer {
    pub fn can_edit_clip(&self) -> bool {
        self.can_mend() && self.playback.player.clip().is_some()
    }

    pub fn clip_name(&self) -> Option<&str> {
        Some(self.playback.model().clips()[self.playback.player.clip()?.index()].name())
    }

    /// The stretches of the current clip that the game's own definition names.
    pub fn moves(&self) -> &[Section] {
        let is_first = self.playback.player.clip().is_some_and(|clip| clip.index() == 0);
        let moves_it = |edit: &Edit| {
            matches!(edit, Edit::RemoveClip(_) | Edit::KeepClips(_) | Edit::Split { .. } | Edit::SplitFrom { .. })
        };
        let ticks = self.playback.clip_ticks();
        let Some(definition) = self.playback.model().definition() else { return &[] };
        let is_cut_up = self.session.wanted.loader.edits.iter().any(moves_it)
            && definition.moves.iter().any(|part| f64::from(*part.ticks.end()) > ticks);
        if is_first && !is_cut_up { &definition.moves } else { &[] }
    }

    pub(super) fn edit_clip(&mut self, edit: ClipEdit) {
        if !self.can_mend() {
            return;
        }
        let Some(clip) = self.clip_name().map(str::to_owned) else { return };
        match edit {
            ClipEdit::Cut => {
                let span = self.playback.player.span();
                let ticks = self.timeline.marked(&self.playback).unwrap_or([span.start.ceil() as u32, span.end as u32]);
                let name = (2..).map(|number| format!("{clip}_{number}")).find(|name| !self.has_clip(name));
                self.dialog = Some(Dialog::Cut { name: name.unwrap_or_default(), ticks });
            }
            ClipEdit::CutMany => {
                let moves = self.moves().iter().filter(|part| self.fault_of_cut(part).is_none());
                let text = moves.map(|part| format!("{part}\n")).collect();
                self.dialog = Some(Dialog::Ranges { text, deletes_source: false });
            }
            ClipEdit::Rename => self.dialog = Some(Dialog::Rename(clip)),
            ClipEdit::Delete => self.request(Request::Mend(Edit::RemoveClip(clip.into()).into())),
        }
    }

    /// Why `part` cannot be cut from the current clip.
    pub fn fault_of_cut(&self, part: &Section) -> Option<String> {
        let end = self.playback.clip_ticks();
        if part.name.is_empty() {
            Some("A clip needs a name.".into())
        } else if self.has_clip(&part.name) {
            Some(format!("Another clip is called {}.", quoted(&part.name)))
        } else if part.ticks.is_empty() {
            Some(format!("{} would end before it starts.", quoted(&part.name)))
        } else if f64::from(*part.ticks.end()) > end {
            Some(format!("{} would end after this clip's last tick, which is {end}.", quoted(&part.name)))
        } else {
            None
        }
    }

    pub fn has_clip(&self, name: &str) -> bool {
        self.playback.model().clips().iter().any(|clip| clip.name() == name)
    }
}
