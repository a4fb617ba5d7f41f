//! Cutting, renaming and deleting the current clip.

use super::{ClipEdit, Dialog, Mend, Notice, Request, Viewer};

impl Viewer {
    pub fn can_edit_clip(&self) -> bool {
        self.can_mend() && self.playback.player.clip().is_some()
    }

    pub(super) fn edit_clip(&mut self, edit: ClipEdit) {
        let Some(current) = self.playback.player.clip().filter(|_| self.can_mend()) else { return };
        let clips = self.playback.model().clips();
        let name = clips[current.index()].name().to_owned();
        let clip = self.clip_reference(current.index());
        match edit {
            ClipEdit::Cut => {
                let Some([first, last]) = self.timeline.marked(&self.playback) else {
                    self.notice =
                        Some(Notice::Plain("Mark where the clip starts and ends first, with I and O.".into()));
                    return;
                };
                let name = (2..).map(|number| format!("{name}_{number}")).find(|name| !self.has_clip(name));
                self.dialog = Some(Dialog::Name(Mend::Cut { clip, name: name.unwrap_or_default(), first, last }));
            }
            ClipEdit::Rename => self.dialog = Some(Dialog::Name(Mend::Rename { clip, name })),
            ClipEdit::Delete => {
                let others = (0..clips.len()).filter(|&index| index != current.index());
                let others = others.map(|index| self.clip_reference(index)).collect();
                self.request(Request::Mend(Mend::Delete { name, others }));
            }
        }
    }

    pub fn has_clip(&self, name: &str) -> bool {
        self.playback.model().clips().iter().any(|clip| clip.name() == name)
    }

    /// A clip's name, or its number where the name would not tell it from another.
    fn clip_reference(&self, index: usize) -> String {
        let model = self.playback.model();
        let name = model.clips()[index].name();
        let is_clear = name.parse::<usize>().is_err() && model.clip(name).is_ok_and(|clip| clip.index() == index);
        if is_clear { name.to_owned() } else { index.to_string() }
    }
}
