//! Generated .x files for the tests and benchmarks. They are written without the library's own writer.
#![allow(dead_code, reason = "each test program and benchmark uses its own part")]

pub mod counting;
pub mod document;
pub mod rig;
