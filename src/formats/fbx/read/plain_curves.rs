//! Curves that are read straight from a binary file: those of straight lines, and those of samples.

use std::borrow::Cow;
use std::io::Read;

use super::records::{Record, Records};
use crate::diagnostic::Budget;
use crate::formats::fbx::time::seconds;

/// Keys at least this frequent are samples that an exporter took, and what lies between them means nothing.
pub(super) const SAMPLED_RATE: f64 = 19.5;
const INTERPOLATION: u32 = 0xe;
pub(super) const LINEAR: u32 = 0x4;
const CUBIC: u32 = 0x8;

/// It has at least one key, and its times rise.
pub(crate) struct PlainCurve<'a> {
    times: Cow<'a, [u8]>,
    values: Cow<'a, [u8]>,
    pub least: f32,
    pub most: f32,
}

impl<'a> PlainCurve<'a> {
    /// `None` for any other kind of curve.
    pub(super) fn read(records: Records<'a>, curve: Record<'a>, budget: &Budget) -> Option<Self> {
        let array =
            |name: &[u8], kind: u8| array(records.children(curve).find(|part| part.name == name)?, kind, budget);
        let values = array(b"KeyValueFloat", b'f')?;
        let times = array(b"KeyTime", b'l').filter(|times| times.len() == 2 * values.len())?;
        let each = || values.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let (least, most) = (each().reduce(f32::min)?, each().reduce(f32::max)?);
        let pairs = times.as_chunks().0.array_windows().map(|pair| pair.map(i64::from_le_bytes));
        let mut gaps = pairs.map(|[earlier, later]| later.saturating_sub(earlier));
        let longest_gap = gaps.try_fold(0, |longest, gap| (gap > 0).then_some(gap.max(longest)))?;

        let flags = array(b"KeyAttrFlags", b'i')?;
        let mut kinds = flags.as_chunks().0.iter().map(|&flags| u32::from_le_bytes(flags) & INTERPOLATION);
        let is_sampled = seconds(longest_gap) <= 1.0 / SAMPLED_RATE;
        let has_flat_tangents = || {
            let tangents = array(b"KeyAttrDataFloat", b'f');
            tangents.is_some_and(|all| all.as_chunks::<16>().0.iter().all(|own| own[..8] == [0; 8]))
        };
        let is_plain =
            kinds.all(|kind| kind == LINEAR || (kind == CUBIC && is_sampled)) || (least == most && has_flat_tangents());
        (is_plain && each().all(f32::is_finite)).then_some(Self { times, values, least, most })
    }

    pub fn len(&self) -> usize {
        self.values.len() / 4
    }

    pub fn is_still(&self) -> bool {
        self.least == self.most
    }

    pub fn time(&self, key: usize) -> i64 {
        i64::from_le_bytes(self.times.as_chunks().0[key])
    }

    /// How many keys are no later than `time`.
    pub fn keys_until(&self, time: i64) -> usize {
        self.times.as_chunks().0.partition_point(|&key| i64::from_le_bytes(key) <= time)
    }

    /// `passed` is [`Self::keys_until`] that time.
    pub fn value_at(&self, time: i64, passed: usize) -> f64 {
        let value = |key: usize| f64::from(f32::from_le_bytes(self.values.as_chunks().0[key]));
        let before = passed.saturating_sub(1);
        if passed == 0 || passed == self.len() || self.time(before) == time {
            return value(before);
        }
        let since = |time: i64| time.abs_diff(self.time(before)) as f64;
        value(before) + (value(passed) - value(before)) * since(time) / since(self.time(passed))
    }
}

/// The bytes of a record's one value, if that is an array of this kind.
fn array<'a>(record: Record<'a>, kind: u8, budget: &Budget) -> Option<Cow<'a, [u8]>> {
    let item_bytes = if kind == b'l' { 8 } else { 4 };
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
