//! The keys, and what they do.

use std::fmt;

use super::FileUse;
use super::action::*;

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
    Delete,
    Left,
    Right,
    Up,
    Down,
    F2,
    F12,
}

impl Key {
    /// While the tree has the keyboard, the arrows walk it.
    pub fn action(self, in_tree: bool) -> Option<Action> {
        match self {
            Self::Up if in_tree => Some(Action::Walk(Direction::Up)),
            Self::Left if in_tree => Some(Action::Walk(Direction::Left)),
            Self::Right if in_tree => Some(Action::Walk(Direction::Right)),
            Self::Letter('U') => Some(Action::File(Request::Undo)),
            Self::Control('U') => Some(Action::File(Request::Redo)),
            _ => bindings().find(|binding| binding.0 == self).map(|binding| binding.1.clone()),
        }
    }

    /// Whether holding it down repeats its action.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down | Self::Letter(',' | '.' | '+' | '-'))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => write!(out, "{letter}"),
            Self::Control(letter) => write!(out, "Ctrl+{letter}"),
            named => write!(out, "{named:?}"),
        }
    }
}

type Binding = (Key, Action, &'static str);

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| group.1)
}

impl Action {
    /// Its key, and its name in the list of keys.
    pub fn binding(&self) -> Option<(Key, &'static str)> {
        bindings().find(|binding| binding.1 == *self).map(|binding| (binding.0, binding.2))
    }
}

/// The keys are F3D's where it has one.
pub(crate) const GROUPS: &[(&str, &[Binding])] = &[
    (
        "Play",
        &[
            (Key::Space, Action::Time(Step::PlayOrPause), "Play or pause"),
            (Key::Letter('W'), Action::Time(Step::NextClip), "Next clip"),
            (Key::Letter('0'), Action::Time(Step::RestPose), "Rest pose"),
            (Key::Letter(','), Action::Time(Step::PreviousKey), "Previous key"),
            (Key::Letter('.'), Action::Time(Step::NextKey), "Next key"),
            (Key::Home, Action::Time(Step::Rewind), "Back to the start"),
            (Key::Letter('-'), Action::Time(Step::SpeedTimes(0.5)), "Half the speed"),
            (Key::Letter('+'), Action::Time(Step::SpeedTimes(2.0)), "Twice the speed"),
            (Key::Letter('R'), Action::Time(Step::Reverse), "Reverse"),
            (Key::Letter('L'), Action::Time(Step::LoopOrOnce), "Loop or play once"),
            (Key::Letter('Z'), Action::Time(Step::ZoomInOrOut), "Zoom the timeline in or out"),
        ],
    ),
    (
        "Camera",
        &[
            (Key::Enter, Action::Move(Movement::Reset), "Reset the camera"),
            (Key::Letter('F'), Action::Move(Movement::FrameSelection), "Frame the selection"),
            (Key::Letter('1'), Action::Move(Movement::From(Side::Front)), "Front view"),
            (Key::Letter('3'), Action::Move(Movement::From(Side::Right)), "Side view"),
            (Key::Letter('7'), Action::Move(Movement::From(Side::Top)), "Top view"),
            (Key::Letter('5'), Action::Move(Movement::Orthographic), "Orthographic"),
        ],
    ),
    (
        "Show",
        &[
            (Key::Letter('A'), Action::Toggle(Overlay::Skeleton), "Skeleton"),
            (Key::Letter('E'), Action::Toggle(Overlay::Wireframe), "Wireframe"),
            (Key::Letter('N'), Action::Toggle(Overlay::Normals), "Normals"),
            (Key::Letter('B'), Action::Toggle(Overlay::Weights), "Bone weights"),
            (Key::Letter('G'), Action::Toggle(Overlay::Grid), "Grid"),
            (Key::Letter('X'), Action::Toggle(Overlay::Axes), "Axes"),
            (Key::Letter('T'), Action::Toggle(Overlay::TwoSided), "Two-sided"),
            (Key::Letter('S'), Action::Look(LookChange::NextShading), "Lit, unlit or untextured"),
        ],
    ),
    (
        "Files",
        &[
            (Key::Control('O'), Action::Effect(Effect::Choose(FileUse::Open)), "Open a file"),
            (Key::Left, Action::File(Request::Previous), "Previous file"),
            (Key::Right, Action::File(Request::Next), "Next file"),
            (Key::Up, Action::File(Request::Reload), "Reload"),
            (Key::Control('F'), Action::Search, "Search the folder"),
            (Key::Control('E'), Action::Open(Dialog::Export), "Export"),
            (Key::Control('P'), Action::Open(Dialog::Picture), "Save a picture"),
            (Key::F12, Action::Screenshot, "Save a screenshot"),
        ],
    ),
    (
        "Mend",
        &[
            (Key::Letter('I'), Action::Time(Step::MarkIn(None)), "Mark in"),
            (Key::Letter('O'), Action::Time(Step::MarkOut(None)), "Mark out"),
            (Key::Letter('C'), Action::Clip(ClipEdit::Cut), "Make a clip"),
            (Key::F2, Action::Clip(ClipEdit::Rename), "Rename the clip"),
            (Key::Delete, Action::Clip(ClipEdit::Delete), "Delete the clip"),
            (Key::Control('Z'), Action::File(Request::Undo), "Undo"),
            (Key::Control('Y'), Action::File(Request::Redo), "Redo"),
            (Key::Control('K'), Action::Open(Dialog::Command), "Show the command"),
        ],
    ),
    (
        "Window",
        &[
            (Key::Tab, Action::TogglePanel, "Show or hide the panel"),
            (Key::Control('B'), Action::TogglePane(Pane::Browser), "Browser"),
            (Key::Control('I'), Action::TogglePane(Pane::Inspector), "Inspector"),
            (Key::Down, Action::Walk(Direction::Down), "Walk the tree"),
            (Key::Letter('H'), Action::ToggleHelp, "List the keys"),
            (Key::Escape, Action::Escape, "Close what is open, or exit"),
        ],
    ),
];
