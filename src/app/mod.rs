//! The program. The library does not depend on anything here.

mod catalog;
pub(crate) mod cli;
mod command_line;
mod movie;
mod playback;
mod thumbnail;
mod viewer;
pub(crate) mod window;
