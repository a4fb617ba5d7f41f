//! Exporters key all nine curves of every bone on every frame. `ufbx` takes 48 bytes for each key, and searches the
//! curve anew to evaluate it. So it is given a copy of the file in which such a curve has two keys.

use foldhash::HashMap;
use rayon::prelude::*;

use super::plain_curves::{LINEAR, PlainCurve};
use super::records::{HEADER_BYTES, Record, Records};
use crate::diagnostic::Budget;

/// So many bytes are copied in less time than `ufbx` takes for a key.
const BYTES_FOR_A_KEY: usize = 256;
/// Replacing a curve takes about as long as so many keys.
const KEYS_FOR_A_CURVE: usize = 12;
/// `ufbx` refuses a deeper tree.
const DEEPEST: usize = 32;
const CURVES_WORTH_A_THREAD: usize = 64;

/// A binary file's curves, in its order.
pub(super) struct Curves<'a> {
    records: Records<'a>,
    all: Vec<(Record<'a>, Option<PlainCurve<'a>>)>,
}

impl<'a> Curves<'a> {
    /// `None` if the file is unusual in any way.
    pub fn of(file: &'a [u8]) -> Option<Self> {
        let records = Records::of(file);
        let objects = records.sections().find(|section| section.name == b"Objects")?;
        let mut curves = Vec::new();
        for object in records.children(objects) {
            // About a pivot, the keys of a still translation tell that the turn is made of samples.
            let has_pivot =
                || file.get(object.start..object.end).is_none_or(|own| memchr::memmem::find(own, b"Pivot").is_some());
            if records.big_endian || (object.name == b"Model" && has_pivot()) {
                return None;
            }
            if object.name == b"AnimationCurve" {
                curves.push(object);
            }
        }
        let budget = Budget::for_input(file.len());
        let read = |curve: Record<'a>| (curve, PlainCurve::read(records, curve, &budget));
        let all = match curves.len() {
            ..CURVES_WORTH_A_THREAD => curves.into_iter().map(read).collect(),
            _ => curves.into_par_iter().map(read).collect(),
        };
        Some(Self { records, all })
    }

    /// The file without the keys of any curve, if all are plain.
    pub fn without_any_keys(&self) -> Option<Vec<u8>> {
        if self.all.iter().all(|(_, plain)| plain.is_some()) { self.without(|_| true) } else { None }
    }

    /// A file that plays just as this one does.
    pub fn without_still_keys(&self) -> Option<Vec<u8>> {
        self.without(PlainCurve::is_still)
    }

    pub fn plain(&self) -> impl Iterator<Item = &PlainCurve<'a>> {
        self.all.iter().filter_map(|(_, plain)| plain.as_ref())
    }

    pub fn into_plain(self) -> Vec<PlainCurve<'a>> {
        self.all.into_iter().filter_map(|(_, plain)| plain).collect()
    }

    /// `None` if there is little to gain.
    fn without(&self, is_lifted: impl Fn(&PlainCurve<'a>) -> bool) -> Option<Vec<u8>> {
        let Self { records, all } = self;
        let plain = all.iter().filter_map(|(record, plain)| Some((*record, plain.as_ref()?)));
        let lifted = plain.filter(|(_, plain)| plain.len() > 1 && is_lifted(plain));
        let keys: usize = lifted.clone().map(|(_, plain)| plain.len().saturating_sub(KEYS_FOR_A_CURVE)).sum();
        if keys.saturating_mul(BYTES_FOR_A_KEY) < records.file.len() {
            return None;
        }
        let parts = lifted.flat_map(|(curve, plain)| records.children(curve).map(move |part| (part, plain)));
        let new_values = parts.filter_map(|(part, plain)| Some((part.start, in_two_keys(part.name, plain)?))).collect();
        let mut copy = records.file[..HEADER_BYTES].to_vec();
        let mut end = HEADER_BYTES;
        for section in records.sections() {
            append(*records, section, &new_values, DEEPEST, &mut copy)?;
            end = section.end;
        }
        copy.extend(records.file.get(end..)?);
        Some(copy)
    }
}

/// The value of this record in a straight curve that has the same span of times and of values.
fn in_two_keys(name: &[u8], curve: &PlainCurve<'_>) -> Option<Vec<u8>> {
    let (kind, count, items) = match name {
        b"KeyTime" => (b'l', 2, [0, curve.len() - 1].map(|key| curve.time(key).to_le_bytes()).concat()),
        b"KeyValueFloat" => (b'f', 2, [curve.least, curve.most].map(f32::to_le_bytes).concat()),
        b"KeyAttrFlags" => (b'i', 1, LINEAR.to_le_bytes().into()),
        b"KeyAttrDataFloat" => (b'f', 4, vec![0; 16]),
        b"KeyAttrRefCount" => (b'i', 1, 2_u32.to_le_bytes().into()),
        _ => return None,
    };
    Some([&[kind], [count, 0, items.len() as u32].map(u32::to_le_bytes).as_flattened(), &items].concat())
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
