//! The tree of records in a binary file, for what is done before `ufbx` reads it. Damage ends a list early, and is left
//! for `ufbx` to name.

pub(super) const HEADER_BYTES: usize = 27;
const FIRST_WIDE_VERSION: usize = 7500;

#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    pub file: &'a [u8],
    pub big_endian: bool,
    /// Bytes in an offset or a count.
    pub width: usize,
}

/// It starts with its end, the count of its values and their length, and then has its name, values and children.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub start: usize,
    pub name: &'a [u8],
    pub values: &'a [u8],
    /// Where its values end.
    pub children: usize,
    pub end: usize,
}

impl<'a> Records<'a> {
    pub fn of(file: &'a [u8]) -> Self {
        let narrow = Self { file, big_endian: file.get(22).is_some_and(|&flag| flag != 0), width: 4 };
        let is_wide = narrow.number(23).is_some_and(|version| version >= FIRST_WIDE_VERSION);
        Self { width: if is_wide { 8 } else { 4 }, ..narrow }
    }

    pub fn sections(self) -> impl Iterator<Item = Record<'a>> {
        self.between(HEADER_BYTES, self.file.len())
    }

    pub fn children(self, parent: Record<'a>) -> impl Iterator<Item = Record<'a>> {
        self.between(parent.children, parent.end)
    }

    fn between(self, start: usize, end: usize) -> impl Iterator<Item = Record<'a>> {
        let record_at = move |at: usize| if at < end { self.record(at) } else { None };
        std::iter::successors(record_at(start), move |record| record_at(record.end))
    }

    fn number(self, at: usize) -> Option<usize> {
        let bytes = self.file.get(at..)?.get(..self.width)?.iter();
        let append = |number: u64, byte: &u8| (number << 8) | u64::from(*byte);
        usize::try_from(if self.big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) }).ok()
    }

    fn record(self, start: usize) -> Option<Record<'a>> {
        let end = self.number(start)?;
        let value_bytes = self.number(start + 2 * self.width)?;
        let name_start = start + 3 * self.width + 1;
        let name = self.file.get(name_start..)?.get(..usize::from(self.file[name_start - 1]))?;
        let values = self.file[name_start + name.len()..].get(..value_bytes)?;
        let children = name_start + name.len() + value_bytes;
        // A record of zeros ends a list.
        (end != 0 || !name.is_empty()).then_some(Record { start, name, values, children, end: end.max(children) })
    }
}
