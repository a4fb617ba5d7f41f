//! Readers fill an asset, and writers turn one into named bytes. Only these change handedness.

#[cfg(feature = "export")]
mod export;
#[cfg(any(feature = "export", feature = "fbx"))]
pub(crate) mod fbx;
#[cfg(any(feature = "export", feature = "gltf"))]
pub(crate) mod gltf;
#[cfg(any(feature = "fbx", feature = "gltf"))]
pub(crate) mod import;
#[cfg(any(feature = "export", feature = "fbx"))]
pub(crate) mod obj;
#[cfg(feature = "export")]
pub(crate) mod package;
#[cfg(feature = "export")]
pub(crate) mod shelf;
pub(crate) mod x;
