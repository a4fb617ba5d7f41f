//! Exporters key all nine curves of every bone on every frame, and most of those never change. `ufbx` takes 40 bytes
//! for each key and evaluates it, so it is given a copy of the file in which such a curve has two.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use super::records::{HEADER_BYTES, Record, Records};
use crate::diagnostic::Budget;

/// A copy is made if it saves more memory than it takes.
const BYTES_FOR_A_KEY: usize = size_of::<ufbx::Keyframe>();
/// `ufbx` refuses a deeper tree.
const DEEPEST: usize = 32;

/// `None` if there is little to gain, or the file is unusual in any way.
pub(super) fn without_still_keys(file: &[u8]) -> Option<Vec<u8>> {
    let records = Records::of(file);
    let objects = records.sections().find(|section| section.name == b"Objects")?;
    let budget = Budget::for_input(file.len());
    let mut new_values = HashMap::new();
    let mut keys = 0;
    for object in records.children(objects) {
        // About a pivot, the keys of a still translation tell that the turn is made of samples.
        let has_pivot =
            || file.get(object.start..object.end).is_none_or(|own| memchr::memmem::find(own, b"Pivot").is_some());
        if records.big_endian || (object.name == b"Model" && has_pivot()) {
            return None;
        }
        if object.name == b"AnimationCurve" {
            keys += shorten(records, object, &budget, &mut new_values).unwrap_or(0);
        }
    }
    if keys.saturating_mul(BYTES_FOR_A_KEY) < file.len() {
        return None;
    }
    let mut copy = file[..HEADER_BYTES].to_vec();
    let mut end = HEADER_BYTES;
    for section in records.sections() {
        append(records, section, &new_values, DEEPEST, &mut copy)?;
        end = section.end;
    }
    copy.extend(file.get(end..)?);
    Some(copy)
}

/// Notes new values for the records of a still curve, by where they start, and returns how many keys it had.
fn shorten(
    records: Records<'_>,
    curve: Record<'_>,
    budget: &Budget,
    new_values: &mut HashMap<usize, Vec<u8>>,
) -> Option<usize> {
    let part = |name: &[u8]| records.children(curve).find(|part| part.name == name);
    let (times, values) = (part(b"KeyTime")?, part(b"KeyValueFloat")?);
    // All keys have the same tangents, and those are flat.
    let tangents = array(part(b"KeyAttrDataFloat")?, b'f', 4, budget)?;
    if tangents.len() != 16 || tangents[..8] != [0; 8] {
        return None;
    }
    let all_values = array(values, b'f', 4, budget)?;
    let count = all_values.len() / 4;
    if count <= 2 || all_values[4..] != all_values[..all_values.len() - 4] {
        return None;
    }
    let all_times = array(times, b'l', 8, budget).filter(|times| times.len() == 8 * count)?;
    for (record, all, size) in [(times, &all_times, 8), (values, &all_values, 4)] {
        let header = [2, 0, 2 * size as u32].map(u32::to_le_bytes);
        let ends = [&record.values[..1], header.as_flattened(), &all[..size], &all[all.len() - size..]];
        new_values.insert(record.start, ends.concat());
    }
    Some(count)
}

/// The bytes of a record's one value, if that is an array of this kind.
fn array<'a>(record: Record<'a>, kind: u8, item_bytes: usize, budget: &Budget) -> Option<Cow<'a, [u8]>> {
    let (header, data) = record.values.strip_prefix(&[kind])?.split_first_chunk::<12>()?;
    let [count, encoding, stored] = [0, 1, 2].map(|word| u32::from_le_bytes(header.as_chunks().0[word]) as usize);
    budget.spend(count, item_bytes).ok()?;
    let length = count * item_bytes;
    let bytes: Cow<'a, [u8]> = match encoding {
        0 => data.into(),
        1 => {
            let mut inflated = Vec::with_capacity(length);
            flate2::bufread::ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut inflated).ok()?;
            inflated.into()
        }
        _ => return None,
    };
    (stored == data.len() && bytes.len() == length).then_some(bytes)
}

/// Adds a record and all below it to `copy`, with offsets that are right there.
fn append(
    records: Records<'_>,
    record: Record<'_>,
    new_values: &HashMap<usize, Vec<u8>>,
    levels_left: usize,
    copy: &mut Vec<u8>,
) -> Option<()> {
    let Records { file, width, .. } = records;
    let start = copy.len();
    let values = new_values.get(&record.start).map_or(record.values, Vec::as_slice);
    copy.extend(&file[record.start..record.children - record.values.len()]);
    copy.extend(values);
    let mut end = record.children;
    for child in records.children(record) {
        append(records, child, new_values, levels_left.checked_sub(1)?, copy)?;
        end = child.end;
    }
    copy.extend(file.get(end..record.end)?);
    for (at, number) in [(start, copy.len()), (start + 2 * width, values.len())] {
        copy[at..at + width].copy_from_slice(&(number as u64).to_le_bytes()[..width]);
    }
    Some(())
}
