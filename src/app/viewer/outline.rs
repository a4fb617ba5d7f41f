//! The rows of the frame tree, after folding and filtering.

use super::{Direction, file_name};
use crate::anim::Pose;
use crate::scene::{FrameId, Model};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Row {
    Frame(FrameId),
    /// By its place in the pose's attachments.
    Prop(usize),
}

pub(crate) struct Outline {
    model: Model,
    /// Each with the bone that carries it.
    pub props: Vec<(FrameId, Model)>,
    depths: Vec<usize>,
    folded: Vec<bool>,
    filter: String,
    rows: Vec<Row>,
    /// A row that the panel should scroll to, once.
    pub wanted: Option<Row>,
    /// The tree has the arrow keys.
    pub focused: bool,
}

impl Outline {
    pub(super) fn new(pose: &Pose) -> Self {
        let model = pose.model();
        let mut outline = Self {
            model: model.clone(),
            props: pose.attachments().map(|(bone, prop)| (bone, prop.model().clone())).collect(),
            depths: model.scene.depths(),
            folded: vec![false; model.frames().len()],
            filter: String::new(),
            rows: Vec::new(),
            wanted: None,
            focused: false,
        };
        outline.refresh();
        outline
    }

    /// The outline of a reloaded model, with the same filter.
    pub(super) fn renewed(&self, pose: &Pose) -> Self {
        let mut outline = Self::new(pose);
        if outline.depths == self.depths {
            outline.folded.clone_from(&self.folded);
        }
        outline.set_filter(self.filter.clone());
        outline
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    /// With a filter, the rows are those whose name holds it in any letter case, folded or not.
    pub fn set_filter(&mut self, filter: String) {
        self.filter = filter;
        self.refresh();
    }

    pub fn name(&self, row: Row) -> String {
        match row {
            Row::Frame(frame) => self.model.frames()[frame.index()].name().to_owned(),
            Row::Prop(prop) => self.props[prop].1.path().map(file_name).unwrap_or_default(),
        }
    }

    pub fn parent(&self, row: Row) -> Option<FrameId> {
        match row {
            Row::Frame(frame) => self.model.frames()[frame.index()].parent(),
            Row::Prop(prop) => self.props.get(prop).map(|prop| prop.0),
        }
    }

    pub fn depth(&self, row: Row) -> usize {
        self.parent(row).map_or(0, |parent| self.depths[parent.index()] + 1)
    }

    /// `None` for a row that has nothing below it.
    pub fn is_folded(&self, row: Row) -> Option<bool> {
        let Row::Frame(frame) = row else { return None };
        let has_frames = self.model.frames().get(frame.index() + 1).is_some_and(|next| next.parent() == Some(frame));
        (has_frames || self.props.iter().any(|prop| prop.0 == frame)).then(|| self.folded[frame.index()])
    }

    pub fn toggle(&mut self, row: Row) {
        if let Row::Frame(frame) = row {
            self.folded[frame.index()] ^= true;
            self.refresh();
        }
    }

    pub(super) fn reveal(&mut self, row: Row) {
        let mut above = self.parent(row);
        while let Some(frame) = above {
            self.folded[frame.index()] = false;
            above = self.parent(Row::Frame(frame));
        }
        self.wanted = Some(row);
        self.refresh();
    }

    /// The row to select after an arrow key. Left and right fold and unfold first.
    pub(super) fn walk(&mut self, from: Option<Row>, direction: Direction) -> Option<Row> {
        let place = self.rows.iter().position(|&row| Some(row) == from);
        let row = *self.rows.get(place.unwrap_or(0))?;
        let to = match (place, direction, self.is_folded(row)) {
            (None, ..) => None,
            (_, Direction::Left, Some(false)) | (_, Direction::Right, Some(true)) => {
                self.toggle(row);
                None
            }
            (_, Direction::Right, None) => None,
            (_, Direction::Left, _) => self.parent(row).map(Row::Frame),
            (Some(place), Direction::Up, _) => self.rows.get(place.saturating_sub(1)).copied(),
            (Some(place), Direction::Down | Direction::Right, _) => self.rows.get(place + 1).copied(),
        };
        self.focused = true;
        self.wanted = to.or(Some(row));
        self.wanted
    }

    fn refresh(&mut self) {
        let filter = self.filter.trim().to_lowercase();
        let mut open: Vec<bool> = Vec::new();
        let mut rows = Vec::new();
        for (index, frame) in self.model.frames().iter().enumerate() {
            let mut add = |row, unfolded| {
                let shown = if filter.is_empty() { unfolded } else { self.name(row).to_lowercase().contains(&filter) };
                if shown {
                    rows.push(row);
                }
            };
            let unfolded = frame.parent().is_none_or(|parent| open[parent.index()]);
            open.push(unfolded && !self.folded[index]);
            add(Row::Frame(FrameId::new(index)), unfolded);
            for prop in (0..self.props.len()).filter(|&prop| self.props[prop].0.index() == index) {
                add(Row::Prop(prop), open[index]);
            }
        }
        self.rows = rows;
    }
}
