//! The program. The library does not depend on anything here.

pub(crate) mod cli;
mod movie;
mod playback;
mod thumbnail;
mod viewer;
pub(crate) mod window;
