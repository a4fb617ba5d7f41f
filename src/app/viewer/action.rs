//! Everything that a user can do, and the keys for it.

use std::path::PathBuf;

use super::Effect;
use crate::scene::{ClipId, FrameId, InstanceId};
use crate::view::{Overlays, Up};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Effect(Effect),
    TogglePanel,
    ToggleHelp,
    TimeArgs(Step),
    Move(Movement),
    File(Request),
    Toggle(Overlay),
    /// A pixel of the viewport.
    Pick([f32; 2]),
    SelectFrame(FrameId),
    SelectSubset(InstanceId, usize),
    /// With no subset, the whole instance.
    Playback {
        instance: InstanceId,
        subset: Option<usize>,
        shown: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    PlayOrPause,
    NextClip,
    Clip(ClipId),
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
}

/// Distances are pixels of the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Movement {
    Orbit([f32; 2]),
    Pan([f32; 2]),
    /// Above 1 moves closer.
    Zoom(f32),
    Reset,
    From(Side),
    Orthographic,
    Up(Up),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Front,
    Right,
    Top,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Next,
    Previous,
    Reload,
    /// A model, a folder, a file of clips or an image, dropped or chosen in the dialog.
    Take(PathBuf),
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Key {
    /// In upper case.
    Letter(char),
    Control(char),
    Space,
    Enter,
    Tab,
    Escape,
    Home,
    Left,
    Right,
    Up,
    F12,
}

impl Key {
    pub fn action(self) -> Option<Action> {
        BINDINGS.iter().find(|binding| binding.0 == self).map(|binding| binding.1.clone())
    }

    /// Whether holding it down repeats its action.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Letter(',' | '.' | '+' | '-'))
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Letter(letter) => write!(out, "{letter}"),
            Self::Control(letter) => write!(out, "Ctrl+{letter}"),
            named => write!(out, "{named:?}"),
        }
    }
}

/// The keys are F3D's where it has one.
pub(crate) const BINDINGS: &[(Key, Action, &str)] = &[
    (Key::Space, Action::TimeArgs(Step::PlayOrPause), "Play or pause"),
    (Key::Letter('W'), Action::TimeArgs(Step::NextClip), "Next clip"),
    (Key::Letter(','), Action::TimeArgs(Step::PreviousKey), "Previous key"),
    (Key::Letter('.'), Action::TimeArgs(Step::NextKey), "Next key"),
    (Key::Home, Action::TimeArgs(Step::Rewind), "Back to the start"),
    (Key::Letter('-'), Action::TimeArgs(Step::SpeedTimes(0.5)), "Half the speed"),
    (Key::Letter('+'), Action::TimeArgs(Step::SpeedTimes(2.0)), "Twice the speed"),
    (Key::Letter('R'), Action::TimeArgs(Step::Reverse), "Reverse"),
    (Key::Letter('L'), Action::TimeArgs(Step::LoopOrOnce), "Loop or play once"),
    (Key::Enter, Action::Move(Movement::Reset), "Reset the camera"),
    (Key::Letter('1'), Action::Move(Movement::From(Side::Front)), "Front view"),
    (Key::Letter('3'), Action::Move(Movement::From(Side::Right)), "Side view"),
    (Key::Letter('7'), Action::Move(Movement::From(Side::Top)), "Top view"),
    (Key::Letter('5'), Action::Move(Movement::Orthographic), "Orthographic"),
    (Key::Control('Y'), Action::Move(Movement::Up(Up::Y)), "Y is up"),
    (Key::Control('Z'), Action::Move(Movement::Up(Up::Z)), "Z is up"),
    (Key::Letter('A'), Action::Toggle(Overlay::Skeleton), "Skeleton"),
    (Key::Letter('E'), Action::Toggle(Overlay::Wireframe), "Wireframe"),
    (Key::Letter('N'), Action::Toggle(Overlay::Normals), "Normals"),
    (Key::Letter('B'), Action::Toggle(Overlay::Weights), "Bone weights"),
    (Key::Letter('G'), Action::Toggle(Overlay::Grid), "Grid"),
    (Key::Letter('X'), Action::Toggle(Overlay::Axes), "Axes"),
    (Key::Letter('T'), Action::Toggle(Overlay::TwoSided), "Two-sided"),
    (Key::Left, Action::File(Request::Previous), "Previous file"),
    (Key::Right, Action::File(Request::Next), "Next file"),
    (Key::Up, Action::File(Request::Reload), "Reload"),
    (Key::Control('O'), Action::Effect(Effect::OpenDialog), "Open a file"),
    (Key::F12, Action::Effect(Effect::Screenshot), "Save a screenshot"),
    (Key::Tab, Action::TogglePanel, "Show or hide the panel"),
    (Key::Letter('H'), Action::ToggleHelp, "List the keys"),
    (Key::Escape, Action::Effect(Effect::Exit), "Exit"),
];
