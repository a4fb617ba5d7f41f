//! The `xplay` program, run as a user runs it. The tests need a graphics driver, and those of the window need Xvfb,
//! openbox and xdotool. `scripts/test` installs all of them.

#[cfg(target_os = "linux")]
mod browser;
mod catalog;
mod common;
mod convert;
mod demo;
#[cfg(target_os = "linux")]
mod desktop;
mod engines;
mod files;
mod games;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
#[cfg(target_os = "linux")]
mod mending;
mod models;
mod movies;
mod outputs;
mod reports;
mod retarget;
mod shell;
mod sprites;
mod streaming;
mod studio;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod workbench;
#[path = "../support/zip.rs"]
mod zip;
