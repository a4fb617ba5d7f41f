//! The comment by which xplay knows the pictures that it drew, so that none is taken for a missing texture.

use std::path::Path;

use memchr::memmem;

const WORDS: &str = "Drawn by xplay";
/// The comment comes before the pixels, and after no more than a palette.
const SEARCHED_BYTES: usize = 2048;

/// The comment for a picture of the model in the file `subject`.
pub(crate) fn comment(subject: Option<&Path>) -> String {
    match subject.and_then(Path::file_name).map(|name| name.to_string_lossy()) {
        // A GIF splits a longer comment.
        Some(name) => format!("{WORDS} from \"{}\"", &name[..name.floor_char_boundary(200)]),
        None => WORDS.into(),
    }
}

/// Whether xplay drew the PNG or GIF: from `subject`, or without one from anything.
pub(crate) fn is_in(bytes: &[u8], subject: Option<&Path>) -> bool {
    memmem::find(&bytes[..bytes.len().min(SEARCHED_BYTES)], comment(subject).as_bytes()).is_some()
}
