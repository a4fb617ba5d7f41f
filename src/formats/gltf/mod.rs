//! glTF 2.0.

#[cfg(feature = "gltf")]
pub(crate) mod read;
#[cfg(feature = "export")]
pub(crate) mod write;
