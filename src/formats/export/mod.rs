//! What the glTF, FBX and OBJ writers share: the model in right-handed space, in the form that modern tools expect.
//!
//! Direct3D culls by the winding on the screen, whatever the matrix, and so a .x file may keep a whole model in a
//! mirror. Here no node mirrors at rest: the mirror goes into the vertices, and every face is reversed.

mod curve;
mod file_names;
mod losses;
mod materials;
mod pictures;
mod polygons;
mod rig;
mod shear;
mod skeleton;
mod skins;
mod space;
mod takes;

use crate::diagnostic::{Error, Result, limits};

pub(super) use curve::{Curve, Motion};
pub(super) use file_names::{portable_name, safe_stem};
pub(super) use losses::{warn_of, warn_of_additive, warn_of_light_maps, warn_of_losses, warn_of_plain_materials};
pub(super) use materials::{AlphaMode, Look, Looks};
pub(super) use pictures::{Map, Picture};
pub(super) use polygons::Polygons;
pub(super) use rig::{Node, NodeId, Rig, Shape, mesh_name};
pub(super) use skeleton::Role;
pub(super) use skins::Skin;
pub(super) use space::{Axes, Placing, finite, linear};
pub(super) use takes::{Take, takes};

/// What a file names as the program that wrote it.
pub(super) const GENERATOR: &str = concat!("xplay ", env!("CARGO_PKG_VERSION"));

/// Refuses a file that could not be read again.
pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > limits::FILE_BYTES { Err(Error::limit("1 GiB", "in a written file")) } else { Ok(()) }
}
