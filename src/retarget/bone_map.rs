//! Bone maps: lines of `SOURCE=TARGET`.

use std::io::Read;
use std::path::Path;

use crate::asset::names::{Names, unknown};
use crate::asset::{Asset, Label};
use crate::diagnostic::{Error, ErrorKind, Location, Result, Warnings, quoted, steers_terminal};
use crate::files::{self, CodePage};

const MOST_BYTES: usize = 1 << 20;

/// The pairs of a file. Empty lines and those that start with `#` are passed over, and one side may be empty.
pub(crate) fn read_bone_map(path: &Path) -> Result<Vec<(String, String)>> {
    let mut input = files::disk().open(path)?;
    if input.size > MOST_BYTES {
        return Err(Error::limit("1 MiB", "in a bone map").in_file(path));
    }
    let mut bytes = Vec::new();
    input.reader.read_to_end(&mut bytes).map_err(|cause| Error::io("read the file", path, &cause))?;
    let text = CodePage::text(&bytes).replace("\r\n", "\n");
    let mut pairs = Vec::new();
    for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let name = |text: &str| text.trim().trim_matches('"').to_owned();
        let Some((source, target)) = line.split_once(['=', '＝']) else {
            let cause = format!("{} is no pair of bones; write SOURCE=TARGET", quoted(line));
            return Err(Error::new(ErrorKind::Malformed, cause).at(Location::Line(number)).in_file(path));
        };
        pairs.push((name(source), name(target)));
    }
    Ok(pairs)
}

/// What a bone map calls the frames of a model: by name, or as `@12` where that would not lead back to the frame.
pub(super) struct BoneNames<'a> {
    asset: &'a Asset,
    names: Names<'a, usize>,
}

impl<'a> BoneNames<'a> {
    pub fn new(asset: &'a Asset) -> Self {
        Self { asset, names: Names::of_frames(asset) }
    }

    pub fn name(&self, bone: usize) -> String {
        let name = &self.asset.frames[bone].label.name;
        let breaks = |letter: char| steers_terminal(letter) || "=＝\"".contains(letter);
        let is_plain = name.trim() == &**name && !name.starts_with('#') && !name.contains(breaks);
        if is_plain && self.find(name).is_ok_and(|found| found == Some(bone)) {
            name.to_string()
        } else {
            format!("@{bone}")
        }
    }

    /// An empty name is no bone.
    pub fn find(&self, name: &str) -> Result<Option<usize>> {
        if name.is_empty() {
            return Ok(None);
        }
        let number = name.strip_prefix('@').and_then(|number| number.parse().ok());
        let numbered = number.filter(|number| *number < self.asset.frames.len());
        let found = numbered.or_else(|| Some(self.names.find(&Label::named(name), &mut Warnings::default())?[0]));
        found.map(Some).ok_or_else(|| {
            let error = unknown("bone", &quoted(name), self.asset.frames.iter().map(|frame| &*frame.label.name));
            self.asset.origin.blame(Error::argument(format!("the bone map does not fit: {}", error.message())))
        })
    }
}
