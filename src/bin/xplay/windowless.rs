//! Runs the program without a console, and shows in a box why it failed. From outside, even a driver's crash is seen.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Output, Stdio};

use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

/// More would not fit on a screen. The cause is at the end, after any warnings.
const MOST_LINES: usize = 12;

/// Passes this process's arguments on to `program`.
pub fn run(program: io::Result<PathBuf>) -> ExitCode {
    let outcome = program.and_then(|program| {
        let mut command = Command::new(program);
        command.args(std::env::args_os().skip(1)).creation_flags(CREATE_NO_WINDOW);
        command.stdout(Stdio::null()).output()
    });
    match outcome {
        Ok(output) if output.status.success() => return ExitCode::SUCCESS,
        Ok(output) => show(&explain(&output)),
        Err(cause) => show(&format!("Cannot start xplay.exe: {cause}\n\nUnpack the whole zip into one folder.")),
    }
    ExitCode::FAILURE
}

fn explain(output: &Output) -> String {
    let printed = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<&str> = printed.lines().collect();
    let last = lines[lines.len().saturating_sub(MOST_LINES)..].join("\n");
    match output.status.code() {
        Some(1 | 2) if !last.is_empty() => last,
        _ => format!("xplay stopped ({}). A newer graphics driver may help.\n\n{last}", output.status),
    }
}

fn show(text: &str) {
    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // SAFETY: both strings end with a zero, and outlive the call.
    unsafe {
        MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("xplay"), MB_ICONERROR | MB_SETFOREGROUND)
    };
}
