//! The `xplay` program. What needs `unsafe` is here, since the library forbids it.

#[cfg(target_family = "wasm")]
mod c_heap;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
#[cfg(windows)]
mod windowless;
#[cfg(windows)]
mod windows;

// The unwinder is a part of the program, which so has one library less to load.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "+whole-archive")]
unsafe extern "C" {}

#[cfg(unix)]
fn main() -> std::process::ExitCode {
    // Mesa's device selection layer complains on standard error when there is no desktop session.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet, so none can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    let enlarge_heap = cfg_select! {
        all(target_os = "linux", target_env = "gnu") => heap::start(),
        _ => || {},
    };
    let code = xplay::run_program(enlarge_heap);
    // On an orderly exit mimalloc gives its memory back piece by piece, which the system does faster.
    if code == std::process::ExitCode::SUCCESS && std::io::Write::flush(&mut std::io::stdout()).is_ok() {
        signal_hook::low_level::exit(0);
    }
    code
}

#[cfg(windows)]
fn main() -> std::process::ExitCode {
    windows::keep_dlls_out_of_current_folder();
    if windows::started_by_explorer() {
        windows::close_console();
        return windowless::run(std::env::current_exe());
    }
    xplay::run_program(|| {})
}

#[cfg(target_family = "wasm")]
fn main() {
    // The browser pauses only in a function that is imported as it is, without the JavaScript of wasm-bindgen.
    #[link(wasm_import_module = "./turns.js")]
    // SAFETY: `web/page/turns.js` gives a function without arguments or result, and says why the stack stays whole.
    unsafe extern "C" {
        safe fn pause();
    }
    xplay::run_page(|| pause());
}
