//! The `xplay` program, run as a user runs it. The tests need a graphics driver, and those of the window need Xvfb,
//! openbox and xdotool. `scripts/test` installs all of them.

mod catalog;
mod common;
mod convert;
mod demo;
#[cfg(target_os = "linux")]
mod desktop;
mod files;
mod models;
mod movies;
mod outputs;
mod reports;
mod shell;
mod sprites;
mod studio;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod workbench;
#[path = "../support/zip.rs"]
mod zip;
