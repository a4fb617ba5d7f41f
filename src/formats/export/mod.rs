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
pub(super) mod shear;
mod skeleton;
mod skins;
mod space;
mod takes;

pub(crate) use curve::{NodeChannel, NodeCurve};
pub(crate) use file_names::{portable_name, safe_stem};
pub(crate) use losses::{
    warn_of, warn_of_additive, warn_of_light_maps, warn_of_losses, warn_of_objects, warn_of_plain_materials,
};
pub(crate) use materials::{AlphaMode, ExportedMaterial, Looks};
pub(crate) use pictures::{ExportedImage, Map};
pub(crate) use polygons::{Polygons, renumber_vertices};
pub(crate) use rig::{Node, NodeId, Rig, Shape, mesh_name};
pub(crate) use skeleton::Role;
pub(crate) use skins::{Skin, invert, rigid};
pub(crate) use space::{Axes, Placing, finite, linear, size_of};
pub(crate) use takes::{NodeClip, takes};

/// What a file names as the program that wrote it.
pub(super) const GENERATOR: &str = concat!("xplay ", env!("CARGO_PKG_VERSION"));
