//! Readers fill an asset, and writers turn one into named bytes. Only these change handedness.

#[cfg(feature = "export")]
pub(crate) mod gltf;
pub(crate) mod x;
