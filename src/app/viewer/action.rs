//! Everything that a user can do.

use std::path::PathBuf;

use super::{FileUse, Mend, Task};
use crate::edit::Edit;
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
    /// Undoes the latest mend that was made to many models.
    UndoSpread,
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
    Choose(FileUse),
    Save(Task),
    /// Makes a mend to the other models that the browser lists.
    Spread(Mend),
    /// The answer to [`Dialog::Path`].
    Typed(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pane {
    Browser,
    Inspector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tab {
    Frames,
    Clips,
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
    /// A new clip of the first to the last tick of the current one.
    Cut {
        name: String,
        ticks: [u32; 2],
    },
    /// New clips of the current one, one for each line.
    Ranges {
        text: String,
        deletes_source: bool,
    },
    /// With the current clip's new name.
    Rename(String),
    /// In place of a file dialog that the desktop lacks.
    Path(PathQuestion),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PathQuestion {
    pub title: &'static str,
    pub usage: PathUse,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PathUse {
    /// A file or a folder.
    Read,
    Folder,
    Write,
}

impl Dialog {
    /// Whether it means nothing once another model is shown.
    pub(super) fn is_about_the_model(&self) -> bool {
        matches!(self, Self::Texture { .. } | Self::Cut { .. } | Self::Ranges { .. } | Self::Rename(_))
    }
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
    /// Ticks a second for sprites and the demo; `None` is their own. A model's rate is a mend.
    Rate(Option<f64>),
    /// The first and last tick that the ruler shows, and that are played.
    Range([f64; 2]),
    /// Plays the first to the last tick from their start.
    Move([u32; 2]),
    /// To the marks; or else out to the whole clip; or else in on the present tick.
    ZoomInOrOut,
    /// At this tick, or else at the present one.
    MarkIn(Option<f64>),
    MarkOut(Option<f64>),
    ClearMarks,
}

/// What can be done to the current clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClipEdit {
    Cut,
    CutMany,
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
    UndoAll,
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

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Mend::from(edit).into()
    }
}

impl From<FileUse> for Action {
    fn from(purpose: FileUse) -> Self {
        Self::Effect(Effect::Choose(purpose))
    }
}
