//! Readers fill an asset, and writers turn one into named bytes. Only these change handedness.

#[cfg(feature = "export")]
pub(crate) mod gltf;
#[cfg(feature = "export")]
pub(crate) mod package;
#[cfg(feature = "export")]
pub(crate) mod shelf;
pub(crate) mod x;
