//! The file or files that a movie goes to, by the name that the user gives.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::files::{has_extension, os_string};

const MOST_DIGITS: usize = 20;

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Still(PathBuf),
    Gif(PathBuf),
    Apng(PathBuf),
    /// The number goes between the two texts, padded with zeros to `digits`.
    Numbered {
        before: OsString,
        digits: usize,
        after: OsString,
        /// Pictures that xplay did not draw may be replaced.
        overwrite: bool,
    },
}

impl Destination {
    /// The error says which names are understood.
    pub fn parse(path: &Path) -> Result<Self, String> {
        let text = path.as_os_str().as_encoded_bytes();
        let is_png = has_extension(path, &["png"]);
        match braced_number(text).or_else(|| percent_number(text)) {
            Some((place, Some(digits @ ..=MOST_DIGITS))) if is_png => Ok(Self::Numbered {
                before: os_string(&text[..place.start]),
                digits,
                after: os_string(&text[place.end..]),
                overwrite: false,
            }),
            Some(_) => Err("numbered pictures are named like name_%03d.png or name_{frame:03}.png".into()),
            None if is_png => Ok(Self::Still(path.into())),
            None if has_extension(path, &["gif"]) => Ok(Self::Gif(path.into())),
            None if has_extension(path, &["apng"]) => Ok(Self::Apng(path.into())),
            None => Err("the name must end in .png, .gif or .apng, or be like name_%03d.png".into()),
        }
    }

    pub fn overwriting(mut self, is_allowed: bool) -> Self {
        if let Self::Numbered { overwrite, .. } = &mut self {
            *overwrite = is_allowed;
        }
        self
    }

    /// Browsers slow down a GIF whose frames are shorter than 2/100 s.
    pub fn most_fps(&self) -> f64 {
        if matches!(self, Self::Gif(_)) { 50.0 } else { 1000.0 }
    }

    pub(super) fn path(&self, frame: u32) -> PathBuf {
        match self {
            Self::Still(path) | Self::Gif(path) | Self::Apng(path) => path.clone(),
            Self::Numbered { before, digits, after, .. } => {
                let mut path = before.clone();
                path.push(format!("{frame:0digits$}"));
                path.push(after);
                path.into()
            }
        }
    }
}

/// The place of `{frame}` or `{frame:03}`, and its digits if it is well formed.
fn braced_number(text: &[u8]) -> Option<(Range<usize>, Option<usize>)> {
    const OPENING: &[u8] = b"{frame";
    let start = memmem::rfind(text, OPENING)?;
    let rest = &text[start + OPENING.len()..];
    let Some(length) = memchr::memchr(b'}', rest) else { return Some((start..text.len(), None)) };
    let digits = match &rest[..length] {
        [] => Some(0),
        [b':', digits @ ..] => number(digits),
        _ => None,
    };
    Some((start..start + OPENING.len() + length + 1, digits))
}

/// The same for `%d` or `%03d`. A name such as `my%20dog` or `100%done` has neither.
fn percent_number(text: &[u8]) -> Option<(Range<usize>, Option<usize>)> {
    memchr::memrchr_iter(b'%', text).find_map(|start| {
        let rest = &text[start + 1..];
        let (digits, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let is_number = matches!(digits, [] | [b'0', ..])
            && matches!(after, [b'd', next, ..] if !next.is_ascii_alphabetic())
            && !after.iter().any(|&byte| std::path::is_separator(byte.into()));
        is_number.then(|| (start..start + digits.len() + 2, Some(number(digits).unwrap_or(0))))
    })
}

fn number(digits: &[u8]) -> Option<usize> {
    str::from_utf8(digits).ok()?.parse().ok()
}
