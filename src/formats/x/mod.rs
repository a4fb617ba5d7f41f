//! DirectX .x.

#[cfg(feature = "export")]
pub(crate) mod engine;
pub(crate) mod read;
#[cfg(feature = "export")]
pub(crate) mod write;
