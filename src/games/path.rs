//! A path from a game's root, as its definitions spell it: in any letter case, and with either slash.

use crate::asset::SourceFormat;

#[derive(Clone, Debug, Default)]
pub(super) struct GamePath(Vec<String>);

impl GamePath {
    pub fn of(name: &str) -> Self {
        Self::default().joined(name)
    }

    /// `..` never climbs above the root.
    pub fn joined(&self, name: &str) -> Self {
        let mut parts = self.0.clone();
        for part in name.split(['\\', '/']).map(str::trim) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                part => parts.push(part.into()),
            }
        }
        Self(parts)
    }

    /// The rest of a path that starts in `folder`.
    pub fn after(&self, folder: &str) -> Option<Self> {
        let (first, rest) = self.0.split_first()?;
        first.eq_ignore_ascii_case(folder).then(|| Self(rest.to_vec()))
    }

    pub fn file_name(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    /// What its extension says, if it is a model's.
    pub fn format(&self) -> Option<SourceFormat> {
        SourceFormat::of(self.file_name().as_ref())
    }

    /// Without a model's extension. Other endings are part of the name.
    pub fn without_format(&self) -> String {
        let mut text = self.0.join("/");
        if let (Some(_), Some(point)) = (self.format(), text.rfind('.')) {
            text.truncate(point);
        }
        text
    }

    /// The same for all spellings of one model.
    pub fn key(&self) -> String {
        self.without_format().to_lowercase()
    }

    /// The way to it from `folder`.
    pub fn seen_from(&self, folder: &Self) -> String {
        let own_folders = &self.0[..self.0.len().saturating_sub(1)];
        let pairs = own_folders.iter().zip(&folder.0);
        let shared = pairs.take_while(|(own, other)| own.to_lowercase() == other.to_lowercase()).count();
        "../".repeat(folder.0.len() - shared) + &self.0[shared..].join("/")
    }
}
