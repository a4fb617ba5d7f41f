//! Wavefront OBJ.

#[cfg(feature = "fbx")]
pub(crate) mod read;
