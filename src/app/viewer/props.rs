//! Moving, mending and detaching a prop. Each is a mend that replaces the edit which attached it.

use super::{Mend, Viewer, file_name};
use crate::app::playback::is_prop;
use crate::asset::edit::Offset;
use crate::edit::{Edit, OtherModel};

/// A prop, as the loader's edit at `place` attaches it.
pub(crate) struct Prop {
    place: usize,
    model: OtherModel,
    bone: String,
    pub offset: Offset,
}

impl Prop {
    pub fn moved(&self, offset: Offset) -> Mend {
        self.replaced(format!("Moved {}", self.name()), self.model.clone(), offset)
    }

    pub fn mended(&self, edit: Edit) -> Mend {
        let label = format!("{} ({})", Mend::from(edit.clone()).label, self.name());
        self.replaced(label, self.model.clone().edit(edit), self.offset)
    }

    pub fn detached(&self) -> Mend {
        Mend::replacing(format!("Detached {}", self.name()), self.place, None)
    }

    fn name(&self) -> String {
        file_name(&self.model.path)
    }

    fn replaced(&self, label: String, prop: OtherModel, offset: Offset) -> Mend {
        Mend::replacing(label, self.place, Some(Edit::Attach { prop, bone: self.bone.clone(), offset }))
    }
}

impl Viewer {
    /// By its place among the props. `None` also where nothing can be mended.
    pub fn attached(&self, prop: usize) -> Option<Prop> {
        let edits = self.session.wanted.loader.edits.iter().enumerate();
        match edits.filter(|(_, edit)| is_prop(edit)).nth(prop)? {
            (place, Edit::Attach { prop, bone, offset }) if self.can_mend() => {
                Some(Prop { place, model: prop.clone(), bone: bone.clone(), offset: *offset })
            }
            _ => None,
        }
    }
}
