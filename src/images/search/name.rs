//! A texture's name as a model spells it, and how it compares with the names of files.

use std::ffi::OsStr;

use crate::files::{CodePage, harmless_name};
use crate::images::EXTENSIONS;

/// A name that is split into its parts, each as [`fold`] gives it.
pub(super) struct TextureName {
    /// It starts at a drive, a root or a server.
    pub is_absolute: bool,
    /// The folders that it climbs before it descends.
    pub ups: usize,
    pub folders: Vec<String>,
    pub file: String,
    /// The file's name in its own letter case.
    pub spelled: String,
}

/// How a file's name answers to a texture's, the better first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Same,
    /// With the place of the file's extension in [`EXTENSIONS`].
    OtherExtension(usize),
}

impl TextureName {
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.trim();
        let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        let path = if has_drive { &name[2..] } else { name };
        let mut ups = 0;
        let mut parts = Vec::new();
        for part in path.split(['\\', '/']).map(str::trim) {
            match part {
                "" | "." => {}
                ".." => ups += usize::from(parts.pop().is_none()),
                part => parts.push(part),
            }
        }
        let spelled = parts.pop()?;
        Some(Self {
            is_absolute: path.starts_with(['\\', '/']),
            ups,
            folders: parts.into_iter().map(fold).collect(),
            file: fold(spelled),
            spelled: spelled.into(),
        })
    }

    /// The stems of the files that may answer to it: `a.tga` may have become `a.png` or `a.tga.png`.
    pub fn stems(&self) -> impl Iterator<Item = &str> {
        let (stem, extension) = split(&self.file);
        std::iter::once(stem).chain(extension.map(|_| self.file.as_str()))
    }

    /// `file` is folded.
    pub fn likeness(&self, file: &str) -> Option<Likeness> {
        if file == self.file {
            return Some(Likeness::Same);
        }
        let (stem, extension) = split(file);
        // A sphere map often shares its stem with the colours that it shines on.
        let is_sphere_map = matches!(split(&self.file).1, Some("sph" | "spa"));
        let place = EXTENSIONS.iter().position(|&known| Some(known) == extension)?;
        (!is_sphere_map && self.stems().any(|own| own == stem)).then_some(Likeness::OtherExtension(place))
    }
}

/// Names that Windows takes for one are the same after this.
pub(super) fn fold(name: &str) -> String {
    harmless_name(name).to_lowercase()
}

/// A file's name that is not Unicode is in the model's code page, as an old archive left it.
pub(super) fn fold_file(name: &OsStr, page: CodePage) -> String {
    name.to_str().map_or_else(|| fold(&page.decode(name.as_encoded_bytes())), fold)
}

/// The stem and the extension.
pub(super) fn split(file: &str) -> (&str, Option<&str>) {
    file.rsplit_once('.').map_or((file, None), |(stem, extension)| (stem, Some(extension)))
}
