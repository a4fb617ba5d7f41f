//! Which parts of the window are shown.

use super::{Pane, Tab, Viewer};

/// The least widths, in points, at which the inspector opens by itself, and at which both side panes fit.
const ROOM_FOR_ONE: f32 = 700.0;
const ROOM_FOR_BOTH: f32 = 880.0;

pub(crate) struct Panes {
    /// Everything around the scene.
    pub shown: bool,
    pub help: bool,
    /// The window's, in points.
    pub width: f32,
    /// What the user wants, once they have said.
    browser: Option<bool>,
    inspector: Option<bool>,
    tab: Option<Tab>,
}

impl Panes {
    pub(super) fn new(shown: bool) -> Self {
        Self { shown, help: false, tab: None, width: f32::MAX, browser: None, inspector: None }
    }
}

impl Viewer {
    pub fn shows(&self, pane: Pane) -> bool {
        let Panes { shown, width, browser, inspector, .. } = self.panes;
        let unasked = self.browser.is_collection && width >= ROOM_FOR_ONE;
        let browser = browser.unwrap_or(unasked);
        let fits = !browser || width >= ROOM_FOR_BOTH;
        shown
            && match pane {
                Pane::Browser => browser,
                Pane::Inspector => !self.is_sprite() && fits && inspector.unwrap_or(width >= ROOM_FOR_ONE),
            }
    }

    pub(super) fn set_pane(&mut self, pane: Pane, open: bool) {
        self.panes.shown = true;
        match pane {
            Pane::Browser => self.panes.browser = Some(open),
            Pane::Inspector => self.panes.inspector = Some(open),
        }
        if pane == Pane::Inspector && open && self.panes.width < ROOM_FOR_BOTH {
            self.panes.browser = Some(false);
        }
    }

    /// In a narrow window it would cover the model, and list nothing.
    pub(super) fn close_empty_browser(&mut self) {
        if self.browser.entries.len() < 2 && self.panes.width < ROOM_FOR_ONE {
            self.panes.browser = None;
        }
    }

    pub(super) fn inspect(&mut self, tab: Tab) {
        self.set_pane(Pane::Inspector, true);
        self.panes.tab = Some(tab);
    }

    /// Until the user chooses, the tree, or the meshes of a model that has no frames.
    pub fn tab(&self) -> Tab {
        self.panes.tab.unwrap_or(if self.playback.model().frames().is_empty() { Tab::Meshes } else { Tab::Frames })
    }

    /// Whether the arrow keys walk the tree.
    pub fn is_in_tree(&self) -> bool {
        self.outline.focused && self.shows(Pane::Inspector) && self.tab() == Tab::Frames
    }
}
