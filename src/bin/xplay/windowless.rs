//! Runs the program without a console, and shows in a box why it failed. From outside, even a driver's crash is seen.

use std::io::{self, Read, Seek};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

/// More would not fit on a screen. The cause is at the end, after any warnings.
const MOST_LINES: usize = 12;

/// Passes this process's arguments on to `program`.
pub fn run(program: io::Result<PathBuf>) -> ExitCode {
    match program.and_then(run_to_end) {
        Ok((status, _)) if status.success() => return ExitCode::SUCCESS,
        Ok((status, messages)) => show(&explain(status, &messages)),
        Err(cause) => show(&format!("Cannot start xplay.exe: {cause}\n\nUnpack the whole zip into one folder.")),
    }
    ExitCode::FAILURE
}

fn run_to_end(program: PathBuf) -> io::Result<(ExitStatus, String)> {
    // A pipe would stay open as long as any process that inherits it.
    let mut log = tempfile::tempfile()?;
    let status = Command::new(program)
        .args(std::env::args_os().skip(1))
        .creation_flags(CREATE_NO_WINDOW)
        // The handles of a console that has been closed cannot be passed on.
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(log.try_clone()?)
        .status()?;
    let mut messages = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut messages)?;
    Ok((status, String::from_utf8_lossy(&messages).into_owned()))
}

fn explain(status: ExitStatus, messages: &str) -> String {
    let lines: Vec<&str> = messages.lines().collect();
    let last = lines[lines.len().saturating_sub(MOST_LINES)..].join("\n");
    match status.code() {
        Some(1 | 2) if !last.is_empty() => last,
        _ => format!("xplay stopped ({status}). A newer graphics driver may help.\n\n{last}"),
    }
}

fn show(text: &str) {
    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // SAFETY: both strings end with a zero, and outlive the call.
    unsafe {
        MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("xplay"), MB_ICONERROR | MB_SETFOREGROUND)
    };
}
