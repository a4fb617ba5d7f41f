//! glTF 2.0.

pub(crate) mod write;
