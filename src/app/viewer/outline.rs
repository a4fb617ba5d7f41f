//! The rows of the frame tree, after folding and filtering.

use crate::scene::{FrameId, Model};

pub(crate) struct Outline {
    model: Model,
    pub depths: Vec<usize>,
    pub folded: Vec<bool>,
    filter: String,
    rows: Vec<FrameId>,
    /// A frame that the panel should scroll to, once.
    pub wanted: Option<FrameId>,
}

impl Outline {
    pub fn new(model: &Model) -> Self {
        let (depths, folded) = (model.scene.depths(), vec![false; model.frames().len()]);
        let mut outline =
            Self { model: model.clone(), depths, folded, filter: String::new(), rows: Vec::new(), wanted: None };
        outline.refresh();
        outline
    }

    /// The outline of a reloaded model, with the same filter.
    pub fn renewed(&self, model: &Model) -> Self {
        let mut outline = Self::new(model);
        outline.set_filter(self.filter.clone());
        outline
    }

    pub fn rows(&self) -> &[FrameId] {
        &self.rows
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    /// With a filter, the rows are the frames whose name holds it in any letter case, folded or not.
    pub fn set_filter(&mut self, filter: String) {
        self.filter = filter;
        self.refresh();
    }

    pub fn has_children(&self, frame: FrameId) -> bool {
        self.model.frames().get(frame.index() + 1).is_some_and(|next| next.parent() == Some(frame))
    }

    pub fn toggle(&mut self, frame: FrameId) {
        self.folded[frame.index()] ^= true;
        self.refresh();
    }

    pub fn reveal(&mut self, frame: FrameId) {
        let parent = |frame: &FrameId| self.model.frames()[frame.index()].parent();
        std::iter::successors(parent(&frame), parent).for_each(|above| self.folded[above.index()] = false);
        self.wanted = Some(frame);
        self.refresh();
    }

    fn refresh(&mut self) {
        let filter = self.filter.trim().to_lowercase();
        let mut open: Vec<bool> = Vec::new();
        self.rows.clear();
        for (index, frame) in self.model.frames().iter().enumerate() {
            let unfolded = frame.parent().is_none_or(|parent| open[parent.index()]);
            open.push(unfolded && !self.folded[index]);
            if if filter.is_empty() { unfolded } else { frame.name().to_lowercase().contains(&filter) } {
                self.rows.push(FrameId::new(index));
            }
        }
    }
}
