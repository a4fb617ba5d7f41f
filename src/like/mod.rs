//! Brings an edited copy of a model back into its original.

use crate::asset::Asset;
use crate::diagnostic::{Error, Result};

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

/// Makes `edited` the original with the edits in it.
pub(crate) fn make_like(_edited: &mut Asset, _original: Asset, _take: Take) -> Result<()> {
    Err(Error::argument("this is not built yet"))
}
