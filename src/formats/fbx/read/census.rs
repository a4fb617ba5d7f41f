//! Counts a file's objects, so that it is refused before `ufbx` makes them.

use crate::diagnostic::{Budget, Result};
use crate::formats::import::cut_off;

/// `ufbx` holds each object twice while it loads.
pub(crate) const NODE_BYTES: usize = 2 * size_of::<ufbx::Node>();
pub(crate) const MESH_BYTES: usize = 2 * size_of::<ufbx::Mesh>();
pub(crate) const MATERIAL_BYTES: usize = 2 * size_of::<ufbx::Material>();
pub(crate) const TEXTURE_BYTES: usize = 2 * size_of::<ufbx::Texture>();

/// For a record in one of the file's sections.
fn spend_on_record(name: &[u8], budget: &Budget) -> Result<()> {
    let bytes = match name {
        b"C" | b"Connect" => 2 * size_of::<ufbx::Connection>(),
        b"AnimationCurve" | b"AnimationCurveNode" => 2 * size_of::<ufbx::AnimCurve>(),
        b"Material" => MATERIAL_BYTES,
        b"Model" => NODE_BYTES,
        _ => MESH_BYTES,
    };
    budget.spend_on_objects(1, bytes)
}

/// Damage is left for `ufbx` to name.
pub(super) fn check_binary(file: &[u8], budget: &Budget) -> Result<()> {
    const HEADER_BYTES: usize = 27;
    const FIRST_WIDE_VERSION: u64 = 7500;
    let Some(header) = file.get(..HEADER_BYTES) else { return Ok(()) };
    let mut layout = Layout { file, big_endian: header[22] != 0, width: 4 };
    if layout.number(23).is_some_and(|version| version >= FIRST_WIDE_VERSION) {
        layout.width = 8;
    }
    for section in layout.records(HEADER_BYTES, file.len()) {
        for record in layout.records(section.children, section.end) {
            spend_on_record(record.name, budget)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Layout<'a> {
    file: &'a [u8],
    big_endian: bool,
    /// Bytes in an offset or a count.
    width: usize,
}

struct Record<'a> {
    name: &'a [u8],
    children: usize,
    end: usize,
}

impl<'a> Layout<'a> {
    fn number(self, at: usize) -> Option<u64> {
        let bytes = self.file.get(at..)?.get(..self.width)?.iter();
        let append = |number: u64, byte: &u8| (number << 8) | u64::from(*byte);
        Some(if self.big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    fn record(self, at: usize) -> Option<Record<'a>> {
        let end = usize::try_from(self.number(at)?).ok()?;
        let value_bytes = usize::try_from(self.number(at + 2 * self.width)?).ok()?;
        let name_start = at + 3 * self.width + 1;
        let name = self.file.get(name_start..)?.get(..usize::from(self.file[name_start - 1]))?;
        let children = (name_start + name.len()).saturating_add(value_bytes);
        // A record of zeros ends a list. Any other has its end after its values.
        (end != 0 || !name.is_empty()).then_some(Record { name, children, end: end.max(children) })
    }

    fn records(self, start: usize, end: usize) -> impl Iterator<Item = Record<'a>> {
        let record_at = move |at: usize| if at < end { self.record(at) } else { None };
        std::iter::successors(record_at(start), move |record| record_at(record.end))
    }
}

/// Also refuses a text that is cut off, whose end `ufbx` would take for the end of every open object.
pub(super) fn check_text(text: &str, budget: &Budget) -> Result<()> {
    let bytes = text.as_bytes();
    let mut has_connections = false;
    let mut section: &[u8] = b"";
    let mut depth = 0_isize;
    let mut skipped_to = 0;
    let signs = (0..bytes.len()).filter(|&at| matches!(bytes[at], b'"' | b';' | b'{' | b'}' | b':'));
    for at in signs {
        if at < skipped_to {
            continue;
        }
        let after = |end: u8| memchr::memchr(end, &bytes[at + 1..]).map_or(bytes.len(), |found| at + found + 2);
        match bytes[at] {
            b'"' => skipped_to = after(b'"'),
            b';' => skipped_to = after(b'\n'),
            b'{' => {
                has_connections |= depth == 0 && section == b"Connections";
                depth += 1;
            }
            b'}' => depth -= 1,
            _ if depth == 0 => section = last_word(&bytes[..at]),
            _ if depth == 1 => spend_on_record(last_word(&bytes[..at]), budget)?,
            _ => {}
        }
    }
    if depth > 0 || (!has_connections && text.contains("FBX")) {
        return Err(cut_off("it ends inside an object, or before its connections"));
    }
    Ok(())
}

fn last_word(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default()
}
