//! Counts a file's objects, so that it is refused before `ufbx` makes them.

use super::records::Records;
use crate::diagnostic::{Budget, Result};
use crate::formats::import::cut_off;

/// `ufbx` holds each object twice while it loads.
pub(crate) const NODE_BYTES: usize = 2 * size_of::<ufbx::Node>();
pub(crate) const MESH_BYTES: usize = 2 * size_of::<ufbx::Mesh>();
pub(crate) const MATERIAL_BYTES: usize = 2 * size_of::<ufbx::Material>();
pub(crate) const TEXTURE_BYTES: usize = 2 * size_of::<ufbx::Texture>();
/// For a record inside an object. A text can spell one in two bytes.
const INNER_RECORD_BYTES: usize = 64;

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

pub(super) fn check_binary(file: &[u8], budget: &Budget) -> Result<()> {
    let records = Records::of(file);
    let mut all = records.sections().flat_map(|section| records.children(section));
    all.try_for_each(|record| spend_on_record(record.name, budget))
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
            _ => budget.spend_on_objects(1, INNER_RECORD_BYTES)?,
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
