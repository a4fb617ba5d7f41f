//! The parts of a path, and names that every system accepts.

use std::path::Path;

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Any text as the name of one file or folder, on Windows too. There is room left for a number and an extension.
#[cfg(any(feature = "export", feature = "zip"))]
pub(crate) fn safe_name(text: &str) -> String {
    const MOST_BYTES: usize = 200;

    let is_forbidden = |letter: char| crate::diagnostic::steers_terminal(letter) || r#"/\:*?"<>|"#.contains(letter);
    let text = text[..text.floor_char_boundary(MOST_BYTES)].trim_end_matches(['.', ' ']);
    let name = text.replace(is_forbidden, "_");
    if name.is_empty() || is_device(&name) { format!("_{name}") } else { name }
}

/// Windows takes these names for devices in any folder, and with any extension.
#[cfg(any(feature = "export", feature = "zip"))]
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// `a2` comes before `a10`, and `a09` between them.
pub(crate) fn sort_naturally(paths: &mut [std::path::PathBuf]) {
    paths.sort_by_cached_key(|path| {
        let (text, mut padded) = (path.to_string_lossy().to_lowercase(), Vec::new());
        for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let zeros = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
            padded.resize(padded.len() + zeros, b'0');
            padded.extend(run);
        }
        (padded, path.clone())
    });
}
