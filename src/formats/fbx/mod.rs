//! FBX.

#[cfg(feature = "fbx")]
pub(crate) mod read;
