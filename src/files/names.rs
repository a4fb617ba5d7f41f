//! The parts of a path, and names that every system accepts.

use std::path::{Component, Path, PathBuf};

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What follows the last slash of either kind, whichever system the name is from.
pub(crate) fn without_folders(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// `folder.join(name)`, without a leading `./`.
pub(crate) fn join(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    if folder == Path::new(".") { name.as_ref().into() } else { folder.join(name) }
}

/// Without its root, `.` and `..`.
pub(crate) fn from_root(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    plain
}

/// A part of a name, cut from [`OsStr::as_encoded_bytes`](std::ffi::OsStr::as_encoded_bytes) at an ASCII character.
pub(crate) fn os_string(bytes: &[u8]) -> std::ffi::OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// Any text as the name of one file or folder, on Windows too. There is room left for a number and an extension.
pub(crate) fn safe_name(text: &str) -> String {
    const MOST_BYTES: usize = 200;
    harmless_name(&text[..text.floor_char_boundary(MOST_BYTES)])
}

/// Text as a name that leads to no other folder and to no device, and that Windows keeps as it is.
pub(crate) fn harmless_name(text: &str) -> String {
    let is_forbidden = |letter: char| {
        matches!(letter, '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|')
            || crate::diagnostic::steers_terminal(letter)
    };
    let name = text.trim_end_matches(['.', ' ']).replace(is_forbidden, "_");
    if name.is_empty() || is_device(&name) { format!("_{name}") } else { name }
}

/// The way from `folder` to `path`, with `/`, if the two paths tell it. Otherwise `path`.
pub(crate) fn way_to(path: &std::path::Path, folder: &std::path::Path) -> String {
    use std::path::Component;
    let [to, from]: [Vec<Component>; 2] =
        [path, folder].map(|path| path.components().filter(|part| *part != Component::CurDir).collect());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let is_plain = |part: &Component| matches!(part, Component::Normal(_));
    if !from[shared..].iter().all(is_plain) || (shared == 0 && path.has_root()) {
        return path.to_string_lossy().into_owned();
    }
    let way = from[shared..].iter().map(|_| Component::ParentDir).chain(to[shared..].iter().copied());
    way.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Windows takes these names for devices in any folder, and with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// `a2` comes before `a10`, and `a09` between them.
pub(crate) fn sort_naturally(paths: &mut [PathBuf]) {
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

#[cfg(all(test, feature = "export"))]
mod tests {
    use super::safe_name;

    #[test]
    fn a_safe_name_is_one_ordinary_file_on_windows() {
        for (text, name) in [
            ("木目 1.png", "木目 1.png"),
            ("con", "_con"),
            ("Aux .tar.gz", "_Aux .tar.gz"),
            ("COM¹.x", "_COM¹.x"),
            ("COM10", "COM10"),
            ("console", "console"),
            ("..", "_"),
            ("../a:b\u{1b}. ", ".._a_b_"),
        ] {
            assert_eq!(safe_name(text), name);
        }
        assert_eq!(safe_name(&"木".repeat(99)), "木".repeat(66));
    }
}
