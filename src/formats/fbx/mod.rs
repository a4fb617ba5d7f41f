//! FBX.

#[cfg(feature = "fbx")]
pub(crate) mod read;
mod time;
#[cfg(feature = "export")]
pub(crate) mod write;
