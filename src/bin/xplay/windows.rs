//! How the process starts on Windows.

use std::io::IsTerminal;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;

/// Graphics libraries are loaded by their bare names, and a double-click makes the model's folder the current one.
/// The folder that is named here takes the current one's place in the search. The program's own is searched anyway.
pub fn keep_dlls_out_of_current_folder() {
    let program = std::env::current_exe().unwrap_or_default();
    let folder = program.parent().unwrap_or(Path::new(""));
    let folder: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    // SAFETY: the string ends with a zero, and outlives the call.
    unsafe { SetDllDirectoryW(folder.as_ptr()) };
}

/// Whether nobody would read what is printed: Explorer passes only whole paths, and gives the program a console that
/// closes with it or, where Windows obeys the manifest, none.
pub fn started_by_explorer() -> bool {
    let only_paths = std::env::args_os().skip(1).all(|argument| Path::new(&argument).is_absolute());
    let mut process = 0;
    // SAFETY: there is room for the one number that is asked for.
    let sharing_console = unsafe { GetConsoleProcessList(&mut process, 1) };
    let messages = std::io::stderr();
    only_paths && sharing_console <= 1 && (messages.is_terminal() || messages.as_raw_handle().is_null())
}

pub fn close_console() {
    // SAFETY: nothing is printed afterwards, so the console's handles are not used again.
    unsafe { FreeConsole() };
}
