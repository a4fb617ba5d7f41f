//! What the readers of glTF, FBX and OBJ share.

mod clips;
mod curve;
mod faces;
mod leeway;
mod left_out;
mod neighbours;
pub(crate) mod space;
mod textures;

pub(crate) use crate::diagnostic::Budget;
pub(crate) use clips::{Motion, Take, add_clips};
pub(crate) use curve::Curve;
pub(crate) use faces::{NO_NORMAL, allow_for_mirrors, normals_by_corner};
pub(crate) use left_out::LeftOut;
pub(crate) use neighbours::Neighbours;
pub(crate) use textures::{UvMapping, add_uv_sets, embedded_texture};

use crate::diagnostic::{Error, ErrorKind};

pub(crate) fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

pub(crate) fn cut_off(message: &str) -> Error {
    Error::new(ErrorKind::CutOff, format!("the file is cut off: {message}"))
}
