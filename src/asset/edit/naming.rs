//! How an edit names a clip, a part of one, or the parts of a model.

use std::fmt;
use std::ops::RangeInclusive;

use crate::asset::ClipId;
use crate::asset::names::position_of;
use crate::diagnostic::Result;

/// One of a model's clips. Text becomes a name, and a `usize` or a [`ClipId`] a number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
pub enum ClipRef {
    /// Its place, from 0. Past the last clip, the one that has this number for its name.
    Number(usize),
    /// Its name, in any letter case if none matches exactly.
    Name(String),
}

impl ClipRef {
    /// As a user types it, where digits are a number.
    pub(crate) fn typed(text: &str) -> Self {
        match text.parse::<usize>() {
            Ok(number) if number.to_string() == text => Self::Number(number),
            _ => text.into(),
        }
    }

    /// The error lists the names there are.
    pub(crate) fn position_among<'a>(&self, names: impl ExactSizeIterator<Item = &'a str> + Clone) -> Result<usize> {
        match self {
            Self::Number(number) if *number < names.len() => Ok(*number),
            _ => position_of("clip", &self.to_string(), names),
        }
    }
}

impl From<&str> for ClipRef {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for ClipRef {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for ClipRef {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl From<ClipId> for ClipRef {
    fn from(clip: ClipId) -> Self {
        Self::Number(clip.index())
    }
}

impl fmt::Display for ClipRef {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

/// A named stretch of a timeline. It shows as `NAME=FIRST..LAST`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Section {
    /// The name.
    pub name: String,
    /// The first and the last tick.
    pub ticks: RangeInclusive<u32>,
}

impl Section {
    /// The ticks from the first to the last, both included.
    pub fn new(name: impl Into<String>, ticks: RangeInclusive<u32>) -> Self {
        Self { name: name.into(), ticks }
    }

    /// As it shows, or with `:` or `-` between the ticks.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        let (name, range) = text.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let (first, last) = range.split_once("..").or_else(|| range.split_once([':', '-']))?;
        let whole = |text: &str| text.trim().parse().ok().filter(|&tick: &f64| f64::from(tick as u32) == tick);
        let ticks = whole(first)? as u32..=whole(last)? as u32;
        (!ticks.is_empty()).then(|| Self::new(name.trim(), ticks))
    }
}

impl fmt::Display for Section {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}..{}", self.name, self.ticks.start(), self.ticks.end())
    }
}

/// What [`Edit::Like`](crate::Edit::Like) takes from the edited copy. The rest is the original's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Take {
    /// Meshes, with their materials and weights.
    Meshes,
    /// Clips.
    Clips,
    /// Both.
    #[default]
    All,
}
