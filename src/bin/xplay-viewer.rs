//! `xplay-viewer.exe` starts the `xplay.exe` beside it. It is not a console program, so Windows opens none for it.

#![windows_subsystem = "windows"]

#[cfg(not(windows))]
compile_error!("the launcher feature is only for Windows");

#[path = "xplay/windowless.rs"]
mod windowless;

fn main() -> std::process::ExitCode {
    windowless::run(std::env::current_exe().map(|own| own.with_file_name("xplay.exe")))
}
