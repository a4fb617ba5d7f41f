//! The `xplay` program.

#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    // Mesa's device selection layer complains on standard error when there is no desktop session.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet, so none can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    xplay::run_program()
}
