//! Functions that change an asset. After an error the asset may be half changed: [`Loader::apply`](crate::Loader::apply)
//! works on a copy.

pub(crate) mod add_clips;
pub(crate) mod attach;
pub(crate) mod binds;
pub(crate) mod clips;
pub(crate) mod drop;
pub(crate) mod flatten;
pub(crate) mod join;
pub(crate) mod keys;
pub(crate) mod merge;
mod naming;
pub(crate) mod parts;
pub(crate) mod same_skeleton;
pub(crate) mod space;
pub(crate) mod split;
pub(crate) mod wear;
pub(crate) mod weights;

use std::sync::Arc;

pub use attach::Offset;
pub use naming::{ClipRef, Section, Take};
pub use space::Up;
pub(crate) use {flatten::flatten, join::join, keys::resample, weights::keep_strongest};

use super::Asset;
use crate::diagnostic::WarningCode;

/// Normals that had been turned to fit the wrong winding are thereby as they were written, and no longer a fault.
pub(crate) fn flip_faces(asset: &mut Asset) {
    for mesh in asset.meshes.iter_mut().map(Arc::make_mut) {
        mesh.faces.reverse();
        if let Some(faces) = mesh.normals.as_mut().and_then(|normals| normals.faces.as_mut()) {
            faces.reverse();
        }
        mesh.reverse_normals();
    }
    asset.origin.warnings.retain(|warning| warning.code() != WarningCode::InwardNormals);
}
