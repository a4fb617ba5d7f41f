//! Names of files that other files name.

use std::ffi::OsStr;
use std::fmt::Write;

/// `name` as text. Bytes that are not UTF-8, control characters and the characters in `reserved` are spelled as `%83`,
/// so that different names stay different.
pub(crate) fn portable_name(name: &OsStr, reserved: &[char]) -> String {
    let mut text = String::new();
    let escape = |text: &mut String, bytes: &[u8]| {
        for byte in bytes {
            _ = write!(text, "%{byte:02X}");
        }
    };
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        for letter in chunk.valid().chars() {
            if letter.is_control() || reserved.contains(&letter) {
                escape(&mut text, letter.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                text.push(letter);
            }
        }
        escape(&mut text, chunk.invalid());
    }
    text
}

/// One word of letters and digits, which means nothing special to a file system or in an OBJ file.
pub(crate) fn safe_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '.');
    let stem: String = name.chars().take(60).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    if stem.starts_with(char::is_alphanumeric) { stem } else { format!("_{stem}") }
}
