//! Brings an edited copy of a model back into its original. What the artist did not change stays the original's.
//!
//! | Step | Finds |
//! |---|---|
//! | `outward` | The nodes that the original became when it was exported |
//! | `links` | The node that each frame of the copy stands for |
//! | `fit` | The copy's scale and rest pose, and the spaces of its skins |
//! | `axes`, `pairs`, `frames` | Each frame's axes, which a modelling tool may have turned, and the frames that are moved or new |
//! | `materials`, `mesh`, `clips` | What differs once all is in the original's spaces |

mod account;
mod axes;
mod clips;
mod copy;
mod fit;
mod frames;
mod keys;
mod links;
mod materials;
mod mesh;
mod motion;
mod outward;
mod pairs;
mod repaint;
mod takes;
mod textures;

pub(crate) use account::NO_CHANGES;
pub(crate) use copy::{Known, restore};
pub(crate) use mesh::{give_weights_of_neighbours, indexed_normals};

use crate::asset::Asset;
pub(crate) use crate::asset::edit::Take;
use crate::diagnostic::Result;

/// Makes `edited` the original with the edits in it.
pub(crate) fn make_like(edited: &mut Asset, original: Asset, take: Take) -> Result<()> {
    *edited = restore(edited.clone(), original, take, None)?;
    Ok(())
}
