//! Brings an edited copy of a model back into its original. What the artist did not change stays the original's.
//!
//! | Step | Finds |
//! |---|---|
//! | `outward` | The nodes that the original became when it was exported |
//! | `links` | The node that each frame of the copy stands for |
//! | `fit` | The copy's scale and rest pose, and the spaces of its skins |
//! | `axes`, `pairs`, `frames` | Each frame's axes, which a modelling tool may have turned, and the frames that are moved or new |
//! | `materials`, `mesh`, `clips` | What differs once all is in the original's spaces |

#[cfg(feature = "export")]
mod account;
#[cfg(feature = "export")]
mod axes;
#[cfg(feature = "export")]
mod clips;
#[cfg(feature = "export")]
mod copy;
#[cfg(feature = "export")]
mod fit;
#[cfg(feature = "export")]
mod frames;
#[cfg(feature = "export")]
mod keys;
#[cfg(feature = "export")]
mod links;
#[cfg(feature = "export")]
mod materials;
#[cfg(feature = "export")]
mod mesh;
#[cfg(feature = "export")]
mod motion;
#[cfg(feature = "export")]
mod outward;
#[cfg(feature = "export")]
mod pairs;
#[cfg(feature = "export")]
mod repaint;
#[cfg(feature = "export")]
mod takes;
#[cfg(feature = "export")]
mod textures;

#[cfg(feature = "export")]
pub(crate) use account::NO_CHANGES;
#[cfg(feature = "export")]
pub(crate) use copy::{Known, restore};
#[cfg(feature = "export")]
pub(crate) use mesh::{give_weights_of_neighbours, indexed_normals};

use crate::asset::Asset;
use crate::diagnostic::Result;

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
#[cfg(feature = "export")]
pub(crate) fn make_like(edited: &mut Asset, original: Asset, take: Take) -> Result<()> {
    *edited = restore(edited.clone(), original, take, None)?;
    Ok(())
}

#[cfg(not(feature = "export"))]
pub(crate) fn make_like(_: &mut Asset, _: Asset, _: Take) -> Result<()> {
    Err(crate::diagnostic::Error::argument("a copy is brought back only with the `export` feature"))
}
