//! What is selected, and what is hidden.

use super::{Direction, Row, Tab, Viewer};
use crate::edit::Edit;
use crate::scene::{FrameId, InstanceId};
use crate::view::Visible;

impl Viewer {
    fn select(&mut self, frame: Option<FrameId>, subset: Option<(InstanceId, usize)>) {
        self.playback.style.bone = frame;
        self.playback.style.subset = subset;
        self.hit = None;
        self.prop = None;
    }

    pub fn selected_row(&self) -> Option<Row> {
        self.prop.map(Row::Prop).or(self.playback.style.bone.map(Row::Frame))
    }

    /// A prop is selected with the bone that carries it.
    pub(super) fn select_row(&mut self, row: Row) {
        match row {
            Row::Frame(frame) => self.select(Some(frame), None),
            Row::Prop(prop) => {
                self.select(self.outline.parent(row), None);
                self.prop = Some(prop);
            }
        }
    }

    pub(super) fn select_subset(&mut self, instance: InstanceId, subset: usize) {
        self.select(self.playback.model().instances()[instance.index()].frame(), Some((instance, subset)));
    }

    pub(super) fn pick(&mut self, point: [f32; 2]) {
        let hit = self.playback.pick(point, self.viewport);
        if let Some(prop) = hit.and_then(|hit| hit.attachment) {
            self.select_row(Row::Prop(prop));
        } else {
            self.select(hit.and_then(|hit| hit.bone), hit.map(|hit| (hit.instance, hit.subset)));
            self.hit = hit;
        }
        if let Some(row) = self.selected_row() {
            self.outline.reveal(row);
        }
    }

    pub(super) fn walk(&mut self, direction: Direction) {
        if let Some(row) = self.outline.walk(self.selected_row(), direction) {
            self.inspect(Tab::Frames);
            self.select_row(row);
        }
    }

    /// The name of the selected surface's texture.
    pub(super) fn selected_texture(&self) -> Option<String> {
        let (instance, subset) = self.playback.style.subset?;
        let model = self.playback.model();
        let mesh = &model.meshes()[model.instances()[instance.index()].mesh().index()];
        let texture = model.materials()[mesh.subsets()[subset].material().index()].texture()?;
        Some(model.textures()[texture.index()].name().to_owned())
    }

    /// The edits that leave out what is hidden.
    pub fn edits_for_hidden(&self) -> Vec<Edit> {
        let model = self.playback.model();
        let Visible::AllBut(hidden) = &self.playback.style.visible else { return Vec::new() };
        let mut edits = Vec::new();
        // From the last mesh, so that each number still holds.
        for (index, instance) in model.instances().iter().enumerate().rev() {
            let mesh = instance.mesh().index();
            let subsets = model.meshes()[mesh].subsets().iter().enumerate();
            let subsets = subsets.filter(|&(subset, _)| hidden.contains(&(InstanceId::new(index), subset)));
            let slots: Vec<usize> = subsets.map(|(_, subset)| subset.slot).collect();
            if !slots.is_empty() {
                edits.push(Edit::DropFaces { mesh, frame: instance.frame().map(|frame| frame.index()), slots });
            }
        }
        edits
    }

    /// `None` is every subset of the instance.
    pub(super) fn set_shown(&mut self, instance: InstanceId, subset: Option<usize>, shown: bool) {
        let model = self.playback.player.model();
        let all = 0..model.meshes()[model.instances()[instance.index()].mesh().index()].subsets().len();
        let Visible::AllBut(hidden) = &mut self.playback.style.visible else { return };
        for subset in subset.map_or(all, |subset| subset..subset + 1) {
            if shown {
                hidden.remove(&(instance, subset));
            } else {
                hidden.insert((instance, subset));
            }
        }
    }
}
