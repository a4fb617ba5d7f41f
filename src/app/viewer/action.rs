//! Everything that a user can do.

use std::path::PathBuf;

use super::{Mend, Purpose, Task};
use crate::scene::{ClipId, FrameId, InstanceId, TextureId};
use crate::view::{Backdrop, Overlays, Shading, Up};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Effect(Effect),
    /// Closes what is open, or else quits.
    Escape,
    /// Exits, unless there are edits to ask about.
    Quit,
    Screenshot,
    CancelWork,
    TogglePanel,
    ToggleHelp,
    TogglePane(Pane),
    Inspect(Tab),
    Search,
    Open(Dialog),
    CloseDialog,
    Time(Step),
    Clip(ClipEdit),
    Move(Movement),
    File(Request),
    Toggle(Overlay),
    Look(LookChange),
    /// A pixel of the viewport.
    Pick([f32; 2]),
    SelectFrame(FrameId),
    SelectSubset(InstanceId, usize),
    SelectProp(usize),
    Walk(Direction),
    /// With no subset, the whole instance.
    Show {
        instance: InstanceId,
        subset: Option<usize>,
        shown: bool,
    },
}

/// Something that only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Exit,
    Choose(Purpose),
    Save(Task),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pane {
    Browser,
    Inspector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tab {
    Frames,
    Meshes,
    Materials,
    Warnings,
    Mend,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    Export,
    ExportFolder,
    Picture,
    Command,
    About,
    Unsaved,
    /// The latest task's.
    Report,
    /// Of the model, which is 0, or of a prop.
    Texture {
        owner: usize,
        texture: TextureId,
    },
    /// Asks for the name that completes a `Mend::Cut` or a `Mend::Rename`.
    Name(Mend),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    PlayOrPause,
    NextClip,
    Clip(ClipId),
    RestPose,
    /// Pauses at this tick.
    Seek(f64),
    Rewind,
    NextKey,
    PreviousKey,
    Speed(f64),
    SpeedTimes(f64),
    Reverse,
    LoopOrOnce,
    /// Ticks a second; `None` is the file's own.
    Rate(Option<f64>),
    /// At this tick, or else at the present one.
    MarkIn(Option<f64>),
    MarkOut(Option<f64>),
    ClearMarks,
}

/// What can be done to the current clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClipEdit {
    Cut,
    Rename,
    Delete,
}

/// Distances and points are pixels of the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Movement {
    Orbit([f32; 2]),
    Pan([f32; 2]),
    /// Above 1 moves closer to the point.
    Zoom(f32, [f32; 2]),
    Pivot([f32; 2]),
    FrameSelection,
    Reset,
    From(Side),
    Orthographic,
    Up(Up),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Front,
    Back,
    Right,
    Left,
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Next,
    Previous,
    /// A file of the browser.
    Show(PathBuf),
    Reload,
    /// Models, folders, files of clips and images that were dropped or chosen together.
    Take(Vec<PathBuf>),
    Mend(Mend),
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LookChange {
    Backdrop(Backdrop),
    Shading(Shading),
    NextShading,
    Shadow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overlay {
    Skeleton,
    Wireframe,
    Normals,
    Weights,
    Grid,
    Axes,
    TwoSided,
}

impl Overlay {
    pub fn flag(self, overlays: &mut Overlays) -> &mut bool {
        match self {
            Self::Skeleton => &mut overlays.skeleton,
            Self::Wireframe => &mut overlays.wireframe,
            Self::Normals => &mut overlays.normals,
            Self::Weights => &mut overlays.weights,
            Self::Grid => &mut overlays.grid,
            Self::Axes => &mut overlays.axes,
            Self::TwoSided => &mut overlays.two_sided,
        }
    }
}

impl From<Mend> for Action {
    fn from(mend: Mend) -> Self {
        Self::File(Request::Mend(mend))
    }
}

impl From<Purpose> for Action {
    fn from(purpose: Purpose) -> Self {
        Self::Effect(Effect::Choose(purpose))
    }
}
