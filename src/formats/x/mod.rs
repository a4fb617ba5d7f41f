//! DirectX .x.

pub(crate) mod read;
#[cfg(feature = "export")]
pub(crate) mod write;
